"""Limits on what a variant may ask for. Input past them is refused before any work is done."""

CELLS = 256  # holes included
LINES = 20_000
CORNERS = 256  # of one polygon
DIMENSIONS = 8
RINGS = 10
FILE_BYTES = 1024 * 1024
NESTING = 8  # of lists and mappings within each other
VALUES = 200_000  # in one file, with its YAML aliases expanded
BASES = 20  # in a chain of files, each the `base` of the last
DEPTH = 1_000_000
NAME_LENGTH = 40  # of a cell
TITLE_LENGTH = 300
DESCRIPTION_LENGTH = 2_000
SHAPES = 100
SWEEP_MEMBERS = 100_000
GROUP_ORDER = 60_000  # the engine numbers a group's elements in 16 bits
