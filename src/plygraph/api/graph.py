"""A solved graph, as users hold it."""

import copy
import html
import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from plygraph.analysis import compare as comparing
from plygraph.analysis.moves import judge
from plygraph.analysis.solvers import quickest
from plygraph.api import report
from plygraph.game.outcomes import OUTCOMES, PLAYERS
from plygraph.game.typed_positions import read_position
from plygraph.runtime.files import as_path
from plygraph.tables.source import Source
from plygraph.tables.view import view_of
from plygraph.text import phrases

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Graph:
    """A solved game graph, from `solve` or `load`. Its tables are made, or read, when first touched."""

    def __init__(
        self, _source: Source, _plies: Sequence[int] | None = None, _columns: Sequence[str] | None = None
    ) -> None:
        self._source, self._plies, self._columns = _source, _plies, _columns
        self.summary: dict[str, Any] = copy.deepcopy(_source.summary)

    def _frame(self, table: str) -> "pd.DataFrame":
        from plygraph.tables.frames import frame

        return frame(self._source, table, self._source.plies if self._plies is None else self._plies, self._columns)

    @cached_property
    def states(self) -> "pd.DataFrame":
        """A row for each state, with the columns of `values` joined on."""
        return self._frame("states")

    @cached_property
    def edges(self) -> "pd.DataFrame":
        """A row for each edge."""
        return self._frame("edges")

    def state(self, position: str | Iterable[str] = "") -> int:
        """The id of the state after these moves ("X1 O13"), or of this board ("X...O....")."""
        return self._source.find(read_position(self._source.game, position))

    def moves(self, position: str | Iterable[str] = "") -> "pd.DataFrame":
        """A row for each legal move after these moves, or on this board, as it was typed."""
        game = self._source.game
        board = read_position(game, position)
        types = {"cell": "str", **({"mark": PLAYERS} if game.marks == "either" else {}), "value": OUTCOMES}
        types |= {"plies_to_end": "int", "keeps_value": "bool", "best": "bool"}
        return comparing.typed([move.row for move in judge(quickest(self._source), board)], types)

    def draw(
        self,
        kind: str = "layered",
        *,
        ax: "Axes | None" = None,
        after: str | None = None,
        depth: int | None = None,
        title: bool | str = True,
        legend: bool = True,
        width: float | str | None = None,
    ) -> "Figure":
        """Draw one kind of figure, on a new Figure `width` inches wide, or in `ax`.

        `after` and `depth` select a part of the graph. `title` may be False, or a title of your own.
        """
        from plygraph.figure import drawing

        return drawing.draw(
            self._source, kind, ax=ax, after=after, depth=depth, title=title, legend=legend, width=width
        )

    def to_networkx(self, *, after: str | None = None, depth: int | None = None) -> "nx.DiGraph[int]":
        """A DiGraph on state ids, with the columns as attributes. `after` and `depth` select a part."""
        from plygraph.tables.export import to_networkx

        return to_networkx(view_of(self._source, after, depth), self._plies, self._columns)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the whole graph. The folder must be new, empty, or hold only a graph built earlier."""
        from plygraph.tables.build import save

        save(self._source, as_path(folder))

    def __repr__(self) -> str:
        s = self.summary
        value = f"value {s['value']}" if s["complete"] else "cut off by depth"
        return f"<Graph {s['name']}: {phrases.size(s)}; {value}>"

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(report.summary_text(self._source))}</pre>"
