"""The papers' figures, and the page that lists them. The Snakefile reads this, so it imports nothing heavy."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

TITLES = {
    "gustafson": "Henry Gustafson, “Visualizing the game graphs of Tic-Tac-Toe-like games”",
    "chen-suri": "Sarah Chen and Manil Suri, “A Hyperbolic Variant of Tic-Tac-Toe” (Bridges 2023)",
}
NAMES = {"gustafson": "Gustafson", "chen-suri": "Chen and Suri"}
GAMES = ("flat", "holed", "4x4", "thue-morse", "hyperbolic", "spherical")  # by their names in the catalog
NOTEBOOK = "-notebook"  # ends the stem of a graph drawn only as the notebook built it


@dataclass(frozen=True)
class PaperFigure:
    """One figure that is drawn again from a paper. `stem` names its files."""

    paper: str
    stem: str
    place: str  # in the paper
    caption: str
    animated: bool = False

    def files(self, formats: Sequence[str]) -> list[str]:
        """Returns its paths within the papers' folder of figures."""
        return [f"{self.paper}/{self.stem}.{suffix}" for suffix in (["gif"] if self.animated else formats)]


def _gustafson(stem: str, place: str, caption: str) -> PaperFigure:
    """Returns a still figure from Gustafson's notebook."""
    return PaperFigure("gustafson", stem, place, caption)


def _both_ways(stem: str, place: str, subject: str, animated: bool = False) -> list[PaperFigure]:
    """Returns the two figures of one graph: as the notebook built it, and under the true group."""
    return [
        PaperFigure("gustafson", stem + NOTEBOOK, place, f"{subject}, as the notebook built it.", animated),
        PaperFigure("gustafson", stem, place, f"{subject}, under the true symmetry group.", animated),
    ]


def _chen_suri(stem: str, place: str, caption: str) -> PaperFigure:
    """Returns a figure from Chen and Suri's paper."""
    return PaperFigure("chen-suri", stem, place, caption)


_BOTH = "as the notebook built it and under the true symmetry group."

FIGURES: tuple[PaperFigure, ...] = (
    _gustafson("first-moves", "Creating the game", "Every first move on the 3x3 board."),
    _gustafson("flips", "Removing symmetries", "A board beside its vertical, horizontal and diagonal flips."),
    _gustafson("openings", "Removing symmetries", "The first moves that remain when mirror images go."),
    _gustafson("sample-board", "Creating a graph", "A sample board, in the notebook's colours and in ours."),
    _gustafson("one-move", "Creating a graph", f"The graph after one move, {_BOTH}"),
    *_both_ways("three-moves", "Creating a graph", "The graph after three moves"),
    *_both_ways("animation", "Creating a graph", "The graph growing from one move to three", animated=True),
    *_both_ways("flat-layered", "Creating a graph", "The whole 3x3 game in layers"),
    _gustafson("4x4-opening", "Larger squares", "The 4x4 opening beside the 3x3 one, with vertex counts."),
    _gustafson("holed-board", "Different shapes", "The board without its centre, and the lines left."),
    _gustafson("holed-two-moves", "Different shapes", f"The holed graph after two moves, {_BOTH}"),
    *_both_ways("holed-layered", "Different shapes", "The whole holed game in layers"),
    _gustafson("ties", "Different shapes", "The share of ties with and without the centre, by each count."),
    *_both_ways("flat-balloon", "Different shapes", "A balloon embedding of the 3x3 graph"),
    *_both_ways("flat-balloon3d", "Different shapes", "A 3-D balloon embedding of the 3x3 graph"),
    *_both_ways("holed-balloon", "Different shapes", "A balloon embedding of the holed graph"),
    *_both_ways("holed-balloon3d", "Different shapes", "A 3-D balloon embedding of the holed graph"),
    *_both_ways("thue-morse-opening", "Thue-Morse move sequence", "The Thue–Morse graph after three moves"),
    _gustafson(
        "thue-morse-wins",
        "Thue-Morse move sequence",
        "The second player's rate of wins with alternating and with Thue–Morse turns, by each count.",
    ),
    _gustafson(
        "thue-morse-layered",
        "Thue-Morse move sequence",
        f"The whole graph with alternating and with Thue–Morse turns, each {_BOTH}",
    ),
    _chen_suri(
        "surfaces",
        "Figure 1",
        "The hyperbolic and spherical boards as surfaces in space. The paper shows them crocheted.",
    ),
    _chen_suri("board", "Figure 2", "The hyperbolic board's numbered cells, in the Poincaré disk."),
    _chen_suri(
        "lines",
        "Description of Hyperbolic Tic-Tac-Toe (not drawn there)",
        "The lines that the paper allows, and the diagonals that it disallows.",
    ),
    _chen_suri(
        "sphere",
        "Analysis (not drawn there)",
        "The value of each reply on the sphere, under three readings of its lines.",
    ),
    _chen_suri("theorem-1", "Theorem 1 (not drawn there)", "The value of each reply to X13."),
    _chen_suri(
        "theorem-1-proof", "Theorem 1 (argued there in words)", "Our own proof of it, found by search and checked."
    ),
    _chen_suri("theorem-2", "Theorem 2 (not drawn there)", "The value of each reply to X1 and to X2."),
    _chen_suri(
        "theorem-2-proof", "Theorem 2 (argued there in words)", "Our own proof of it, found by search and checked."
    ),
    _chen_suri("theorem-3", "Theorem 3 (not drawn there)", "The value of each second move of X."),
    _chen_suri(
        "theorem-3-proof",
        "Theorem 3 (argued there in words)",
        "Our own proof that the game is a draw, found by search and checked.",
    ),
    _chen_suri(
        "scores",
        "Strategy (not drawn there)",
        "Line counts, Erdős–Selfridge weights and V(k) on the board, against the value of each move.",
    ),
)


def embedded(caption: str, files: Sequence[str]) -> str:
    """Returns Markdown that shows a figure, if one of its files can be shown, and links to each file."""
    links = " · ".join(f"[{Path(file).suffix[1:].upper()}]({file})" for file in files)
    images = [file for file in files if not file.endswith(".pdf")]
    return f"![{caption}]({images[0]})\n\n{links}" if images else links


def contents_page(formats: Sequence[str]) -> str:
    """Returns the Markdown page that lists every figure."""
    parts = [
        "# The papers' figures",
        "Every figure of the two papers, drawn again from the rules, with its place in the paper. "
        "[claims.md](claims.md) checks what the papers say.",
        "Gustafson's notebook removes a symmetric board only among one board's children, so its graphs have more "
        "nodes than the game has states. Each graph is drawn *as the notebook built it* and *under the true "
        "group*, where a node is a whole class of symmetric positions.",
    ]
    for paper, title in TITLES.items():
        parts.append(f"## {title}")
        for entry in (entry for entry in FIGURES if entry.paper == paper):
            parts += [
                f"### {entry.stem}",
                f"{entry.caption}\n\nPlace in the paper: {entry.place}.",
                embedded(entry.caption, entry.files(formats)),
            ]
    return "\n\n".join(parts) + "\n"
