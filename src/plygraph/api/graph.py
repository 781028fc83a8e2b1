"""A solved graph, as users hold it."""

import copy
import html
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from plygraph.analysis.compare import typed
from plygraph.api.drawing import draw
from plygraph.api.proof import Proof
from plygraph.api.references import as_moves, path_to
from plygraph.api.solving import judged_moves
from plygraph.api.variant import Variant, variant_of
from plygraph.games.board_game import with_cells
from plygraph.games.outcomes import OUTCOMES, PLAYERS
from plygraph.games.variants.values import choose
from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.report import terminal
from plygraph.support import phrases
from plygraph.support.amounts import read_seconds
from plygraph.support.files import as_path

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from plygraph.analysis.players import Player


class Graph:
    """A solved game graph, from `solve` or `load`. Its tables are made, or read, when first touched."""

    def __init__(
        self, source: Source, plies: Sequence[int] | None = None, columns: Sequence[str] | None = None
    ) -> None:
        self.source = source  # for the rest of plygraph; users have the members below
        self._plies, self._columns = plies, columns

    @cached_property
    def summary(self) -> dict[str, Any]:
        return copy.deepcopy(self.source.summary)

    def _frame(self, table: str) -> "pd.DataFrame":
        from plygraph.graphs.frames import frame

        return frame(self.source, table, self.source.plies if self._plies is None else self._plies, self._columns)

    @cached_property
    def states(self) -> "pd.DataFrame":
        """A row for each state, with the columns of `values` joined on."""
        return self._frame("states")

    @cached_property
    def edges(self) -> "pd.DataFrame":
        """A row for each edge."""
        return self._frame("edges")

    @cached_property
    def positions(self) -> "pd.Series[Any]":
        """The position of each state, by id: as the rules of a game in Python made it, or else as a board."""
        import numpy as np
        import pandas as pd

        own = self.source.own_positions()
        return pd.Series(np.fromiter(own, object, len(own)), pd.RangeIndex(len(own), name="id"), name="position")

    def id_of(self, position: Any, player: str | None = None) -> int:
        """Return the id of the state that has this position, with this player to move; by default X, if it can be."""
        return self.source.find_own(position, None if player is None else choose(str(player), PLAYERS, "player"))

    @cached_property
    def variant(self) -> Variant:
        """The game that was solved."""
        return variant_of(with_cells(self.source.game))

    def _touched(self, table: str) -> "pd.DataFrame | None":
        """Returns the table, if the user has had it, and so may have added to it."""
        touched: pd.DataFrame | None = vars(self).get(table)
        return touched

    def state(self, position: str | Iterable[str] = "") -> int:
        """Return the id of the state after these moves ("X1 O13"), or of this board ("X...O....")."""
        return self.source.find(self.source.game.read(position).position)

    def path(self, state: int | str | Iterable[str]) -> str:
        """Return moves, such as "X1 O5", that reach this id or board with the fewest blunders, and then moves."""
        return path_to(self.source, state)

    def moves(self, position: int | str | Iterable[str] = "") -> "pd.DataFrame":
        """Return a row for each legal move after these moves, on this board as typed, or on the board of this id."""
        game = self.source.game
        _, judged = judged_moves(self.source, as_moves(self.source, position))
        names = [name for name in game.move_columns if name != "move"] or ["move"]
        types: dict[str, Any] = {name: OUTCOMES if name == "mark" else "str" for name in names}
        types |= {"value": OUTCOMES, "plies_to_end": "int", "keeps_value": "bool", "best": "bool", "move": "str"}
        types |= dict.fromkeys(self.source.further_columns, "number")
        return typed([move.row(game) for move in judged], types)

    def policy(self) -> "pd.DataFrame":
        """Return a row for each legal move in each unfinished position, on that position's own board.

        It has `board`, `to_move`, the `id` of the position's state, and the columns of `moves`.
        """
        from plygraph.analysis.policy import policy

        return policy(self.source, self.source.plies if self._plies is None else self._plies)

    def strategy(self, player: str | None = None) -> list[int]:
        """Return the ids that play reaches when this player keeps to one good move in each state, against every reply.

        By default the player is the winner or, in a draw, X. The ids serve as `states=` and `highlight=`.
        """
        from plygraph.analysis.strategy import strategy

        return list(strategy(self.source, player).ids.tolist())

    def match(self, x: "Player" = "random", o: "Player" = "random") -> dict[str, Any]:
        """Return the exact chances `p_x`, `p_o` and `p_draw` when these two play.

        A player is "random", "perfect", "lookahead", "line-count", "erdos-selfridge", "cell-count", a list of a
        heuristic's steps, or a function from a board ("X...O....") to the names of the cells among which it picks
        evenly, or to a dict of their weights. The player "adversary" makes the most of the other's weaknesses, and the
        result then has an `example` of a game that it wins.
        """
        from plygraph.analysis.players import match

        return match(self.source, x, o)

    def heuristic(
        self, steps: Any = None, player: str | None = None, *, perfect: bool = False, time_limit: float | str = 60
    ) -> dict[str, Any]:
        """Judge a list of steps, such as ["win", "block", "fork"] or, given none, find a shortest one that is safe.

        With no `player`, one list must serve both. With `perfect`, it must also never let a win go. The result has
        `steps`, `safe`, `perfect`, `words`, `counterexample` and `exceptions`.
        """
        from plygraph.analysis.heuristics.search import heuristic

        return heuristic(self.source, steps, player, read_seconds(time_limit, "time_limit"), perfect=bool(perfect))

    def puzzles(self, count: int = 12, seed: int = 0) -> "pd.DataFrame":
        """Return positions in which only one move keeps a win or a draw, from the easiest to the hardest."""
        from plygraph.analysis.puzzles import COLUMNS, puzzles

        return typed([puzzle._asdict() for puzzle in puzzles(self.source, count, seed)], COLUMNS)

    def draw(
        self,
        kind: str = "layered",
        *,
        ax: "Axes | None" = None,
        after: int | str | None = None,
        depth: int | None = None,
        title: bool | str = True,
        legend: bool = True,
        note: bool = True,
        width: float | str | None = None,
        theme: str = "light",
        color: "str | pd.Series[Any] | None" = None,
        cmap: Any = None,
        highlight: "str | Iterable[int] | Proof | None" = None,
        states: Any = None,
        view: tuple[float, float] | None = None,
        lines: Any = None,
        labels: Mapping[Any, str] | None = None,
        shade: Any = None,
        numbers: bool = False,
        thumbnails: bool = True,
        boards: bool | None = None,
    ) -> "Figure":
        """Draw one kind of figure, on a new Figure `width` inches wide, or in `ax`.

        `after` and `depth` select a part of the graph. `title` may be False, or a title of your own. The figure's
        `caption` has the text of its note. On a graph, `color` is a column of `states` or a Series by id, `highlight`
        is moves, ids or a proof, and `states` is a mask or ids to keep; "spring" lays out only those.
        `view` is the azimuth and elevation of "balloon3d". `lines`, `labels`, `shade` and `numbers` are for
        "position", and `thumbnails` is for "board". `boards=True` draws a graph's states as boards, on a page that
        grows to fit, and False as dots.
        """
        touched = self._touched("states")
        if isinstance(color, str) and touched is not None and color in touched:
            color = touched[color]
        options: dict[str, Any] = {"ax": ax, "title": title, "legend": legend, "note": note, "width": width}
        options |= {"theme": theme, "after": after, "depth": depth, "view": view}
        options |= {"color": color, "cmap": cmap, "states": states, "highlight": highlight, "boards": boards}
        options |= {"lines": lines, "labels": labels, "shade": shade, "numbers": numbers, "thumbnails": thumbnails}
        return draw([self.source], kind, **options)

    def layout(
        self,
        kind: str = "layered",
        *,
        after: int | str | None = None,
        depth: int | None = None,
        width: float | str | None = None,
        view: tuple[float, float] | None = None,
        states: Any = None,
    ) -> "pd.DataFrame":
        """Return x and y by id, and z for "balloon3d", as in the axes that `draw` gives for the same arguments."""
        import pandas as pd

        from plygraph.figures import drawing

        ids, points = drawing.coordinates(
            self.source, kind, after=as_moves(self.source, after), depth=depth, width=width, view=view, states=states
        )
        return pd.DataFrame(points.astype(float), pd.Index(ids, name="id"), list("xyz"[: points.shape[1]]))

    def to_networkx(self, *, after: int | str | None = None, depth: int | None = None) -> "nx.DiGraph[int]":
        """Return a DiGraph on ids, with the columns, yours too, as attributes. `after` and `depth` select a part."""
        from plygraph.graphs.export import to_networkx

        own = {table: rows for table in ("states", "edges") if (rows := self._touched(table)) is not None}
        return to_networkx(view_of(self.source, as_moves(self.source, after), depth), self._plies, self._columns, own)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the whole graph. The folder must be new, empty, or hold only a graph built earlier."""
        from plygraph.api.building import build

        build(self.source, as_path(folder))

    def __repr__(self) -> str:
        summary = self.summary
        value = f"value {summary['value']}" if summary["complete"] else "cut off by depth"
        return f"<Graph {summary['name']}: {phrases.size(summary)}; {value}>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(terminal.summary_text(self.source))}</pre>"
