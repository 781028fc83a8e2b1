"""The look of every figure.

The three values differ in lightness as well as hue (O dark, X middling, a draw pale), so they stay apart
in greyscale and to colour-blind eyes. A finished game always has the same mark: a black bar after it.
"""

import math

from matplotlib.colors import to_rgb

from plygraph.game.outcomes import UNFINISHED

FONTS = ["STIXGeneral", "DejaVu Serif", "DejaVu Sans"]  # all ship with matplotlib
DPI = 300

INK, MUTED, FAINT, PAPER = "#1b1d21", "#5a5f66", "#d3d5d8", "#ffffff"
X, O, DRAW, OPEN = "#e0552f", "#17498a", "#b3b7bd", "#8d9bab"  # noqa: E741
BLUNDER, STIPPLE = "#f0bd2a", "#b98a08"  # an area of blunders is stippled, to tell it from a draw in greyscale
CELL, HOLE = "#f5f3ec", "#1b1d21"

VALUE_COLOURS = {1: X, 0: DRAW, -1: O, UNFINISHED: OPEN}
# A thin line needs a darker grey than a filled shape does.
EDGE_COLOURS = {**VALUE_COLOURS, 0: "#999ea6"}
VALUE_NAMES = {1: "X wins", 0: "draw", -1: "O wins", UNFINISHED: "play goes on"}

LINE_COLOURS = {"side": "#11786b", "diagonal": "#e9a820", "added": "#9a4fb5"}
LINE_NAMES = {"side": "line across sides", "diagonal": "diagonal line", "added": "added line"}
# For lines that have no kind, and for series in charts.
SERIES = ["#11786b", "#e9a820", "#9a4fb5", "#4d9fd6", "#7a5230", "#7fb539", "#e377ab", "#444a52"]

Colour = str | tuple[float, float, float] | tuple[float, float, float, float]


def font_size(width: float) -> float:
    """In points, for a figure this many points wide: 7 in a journal's column, 9.5 across a page."""
    return min(max(7 + (width - 230) / 110, 6.5), 9.5) * math.pow(max(1, width / 560), 0.7)


def tint(colour: Colour, strength: float) -> tuple[float, float, float]:
    """The colour thinned with white."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return red, green, blue
