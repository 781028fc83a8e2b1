"""The colours of a figure. Drawing code names none: it takes them all from its page's theme.

The three values differ in lightness as well as hue (O dark, X middling, a draw pale), so they stay apart
in greyscale and to colour-blind eyes.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from matplotlib.colors import to_rgb, to_rgba_array

from plygraph.figures.graphs.geometry import BLUNDER
from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.support.arrays import Array

Colour = str | tuple[float, float, float] | tuple[float, float, float, float]
Palette = Mapping[int, str]  # by a value's sign, or UNFINISHED, or BLUNDER


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str
    muted: str  # notes and axes
    faint: str
    guide: str  # the rings behind a graph
    outline: str  # of the cells of a small board
    cell: str
    hole: str
    x: str
    o: str
    draw: str
    draw_edge: str  # a thin line needs a stronger grey than a filled shape does
    open: str  # where the value is not known
    blunder: str
    blunder_edge: str  # an area of blunders is outlined, to tell it from a draw in greyscale
    back_edge: str  # an edge that goes back or sideways
    lines: Mapping[str, str]  # by a stroke's kind
    series: tuple[str, ...]  # for lines that have no kind, and for series in charts

    @property
    def fills(self) -> Palette:
        return {
            SIGNS["X"]: self.x,
            SIGNS["draw"]: self.draw,
            SIGNS["O"]: self.o,
            UNFINISHED: self.open,
            BLUNDER: self.blunder,
        }

    @property
    def edges(self) -> Palette:
        return {**self.fills, SIGNS["draw"]: self.draw_edge}

    def of(self, player: str) -> str:
        return self.x if player == "X" else self.o

    def tint(self, colour: Colour, strength: float) -> tuple[float, float, float]:
        """Returns the colour thinned with the paper's."""
        pairs = zip(to_rgb(self.paper), to_rgb(colour), strict=True)
        red, green, blue = (paper - strength * (paper - part) for paper, part in pairs)
        return red, green, blue


def painted(codes: Array, palette: Palette) -> Array:
    """Returns an RGBA row for each of the palette's codes."""
    known = sorted(palette)
    return np.asarray(to_rgba_array([palette[code] for code in known])[np.searchsorted(known, codes)])


LIGHT = Theme(
    paper="#ffffff",
    ink="#1b1d21",
    muted="#5a5f66",
    faint="#d3d5d8",
    guide="#ebecee",
    outline="#8b8f95",
    cell="#f5f3ec",
    hole="#1b1d21",
    x="#e0552f",
    o="#17498a",
    draw="#b3b7bd",
    draw_edge="#999ea6",
    open="#8d9bab",
    blunder="#f0bd2a",
    blunder_edge="#b98a08",
    back_edge="#11786b",
    lines={
        **dict.fromkeys(("side", "shape", "clique", "chain"), "#11786b"),
        **{"diagonal": "#e9a820", "added": "#9a4fb5", "x-only": "#e0552f", "o-only": "#17498a"},
        **{"x-chain": "#e0552f", "o-chain": "#17498a"},
    },
    series=("#11786b", "#e9a820", "#9a4fb5", "#4d9fd6", "#7a5230", "#7fb539", "#e377ab", "#444a52"),
)

DARK = Theme(
    paper="#15171b",
    ink="#f1f2f4",
    muted="#aab0b8",
    faint="#454a52",
    guide="#272b31",
    outline="#737981",
    cell="#24272d",
    hole="#d9dbdf",
    x="#ff8f66",
    o="#4a8fe7",
    draw="#5f656e",
    draw_edge="#7b828c",
    open="#8d9bab",
    blunder="#e8c552",
    blunder_edge="#a8872a",
    back_edge="#3cc2b0",
    lines={
        **dict.fromkeys(("side", "shape", "clique", "chain"), "#3cc2b0"),
        **{"diagonal": "#f0bb4b", "added": "#c88be0", "x-only": "#ff8f66", "o-only": "#4a8fe7"},
        **{"x-chain": "#ff8f66", "o-chain": "#4a8fe7"},
    },
    series=("#3cc2b0", "#f0bb4b", "#c88be0", "#6fb9ea", "#c29468", "#9fd15c", "#f094c1", "#b9bfc8"),
)
THEMES = {"light": LIGHT, "dark": DARK}
