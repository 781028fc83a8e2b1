"""The kinds of figure. The command, the API, the workflow's settings, its report and its index all read this list.

Their functions are named, not imported, so that listing the kinds loads no library.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from plygraph.games.boards import Surface
from plygraph.graphs.needs import Need
from plygraph.graphs.source import Source

_TANGLED_STATES = 250_000  # of a whole graph; a larger one's strategy is not worth drawing unasked


@dataclass(frozen=True)
class Kind:
    caption: str
    lay_out: str  # a function from a Subject to a Scene
    draw: str  # a function of a page, the game, the layout, a subtitle and a note
    needs: tuple[Need, ...] = ()  # of the game
    made_from: Literal["board", "graph", "proof"] = "graph"  # "proof" is for `strategy`, which has its own job
    holds_every_state: bool = False  # in memory, which limits the size of the graph
    takes: tuple[str, ...] = ()  # of a user's Additions
    in_workflow: bool = True
    shares_a_scale: bool = False  # whether several games can be drawn side by side
    is_worth_drawing: Callable[[Source], bool] | None = None  # if the workflow draws it for only some games
    lay_out_unasked: str | None = None  # if the workflow shows something other than what `lay_out` does


def _has_a_small_strategy(graph: Source) -> bool:
    is_decided = graph.game.is_puzzle or graph.summary["value"] in ("X", "O")
    return is_decided and bool(graph.summary["states"] <= _TANGLED_STATES)


def _is_curved(graph: Source) -> bool:
    board = graph.game.board
    return isinstance(board, Surface) and board.geometry != "plane" and not board.warped


_ON_GRAPHS = ("color", "cmap", "states", "highlight")


KINDS = {
    "board": Kind(
        "The numbered cells and the winning lines, in the board's own geometry.",
        lay_out="plygraph.figures.numbered_board.scene:board",
        draw="plygraph.figures.numbered_board.drawing:draw_board",
        needs=(Need.CELLS,),
        made_from="board",
        takes=("thumbnails",),
    ),
    "blank": Kind(
        "A board to play on, which fills a page, with the rules beneath.",
        lay_out="plygraph.figures.blank:blank",
        draw="plygraph.figures.blank:draw_blank",
        needs=(Need.CELLS,),
        made_from="board",
        in_workflow=False,
    ),
    "net": Kind(
        "The board to print, cut out and glue, with tabs and a letter on each pair of sides that join.",
        lay_out="plygraph.figures.net:net",
        draw="plygraph.figures.net:draw_net",
        needs=(Need.CELLS, Need.POLYGONS),
        made_from="board",
        is_worth_drawing=_is_curved,
    ),
    "position": Kind(
        "Any arrangement of marks, as a plain diagram.",
        lay_out="plygraph.figures.position:position",
        draw="plygraph.figures.position:draw_position",
        needs=(Need.CELLS,),
        made_from="board",
        takes=("lines", "labels", "shade", "numbers"),
        in_workflow=False,
    ),
    "moves": Kind(
        "What each legal move leads to under perfect play, and how many plies are then left.",
        lay_out="plygraph.figures.moves.scene:moves",
        draw="plygraph.figures.moves.drawing:draw_moves",
        needs=(Need.CELLS, Need.VALUES),
    ),
    "opening": Kind(
        "The first moves, a board for each state.",
        lay_out="plygraph.figures.opening:opening",
        draw="plygraph.figures.layered.drawing:draw_rows",
        takes=_ON_GRAPHS,
    ),
    "layered": Kind(
        "The whole graph, a row for each ply, grouped by value.",
        lay_out="plygraph.figures.layered.scene:whole_graph",
        draw="plygraph.figures.layered.drawing:draw_rows",
        shares_a_scale=True,
        takes=(*_ON_GRAPHS, "boards"),
    ),
    "balloon": Kind(
        "A spanning tree of the graph, each subtree in its own disc.",
        lay_out="plygraph.figures.balloon.scene:flat_balloon",
        draw="plygraph.figures.balloon.drawing:draw_balloon",
        shares_a_scale=True,
        takes=_ON_GRAPHS,
        holds_every_state=True,
    ),
    "balloon3d": Kind(
        "The same spanning tree in three dimensions, each subtree in its own cone.",
        lay_out="plygraph.figures.balloon.scene:hanging_balloon",
        draw="plygraph.figures.balloon.drawing:draw_balloon",
        shares_a_scale=True,
        takes=(*_ON_GRAPHS, "camera"),
        holds_every_state=True,
    ),
    "spring": Kind(
        "A puzzle, or the winner's strategy, with each state as near to another as the moves between them are few.",
        lay_out="plygraph.figures.spring.scene:springs",
        draw="plygraph.figures.spring.drawing:draw_spring",
        is_worth_drawing=_has_a_small_strategy,
        lay_out_unasked="plygraph.figures.spring.scene:strategy_springs",
        shares_a_scale=True,
        takes=(*_ON_GRAPHS, "boards"),
    ),
    "flow": Kind(
        "Where games of random play go, by ply and by value.",
        lay_out="plygraph.figures.flow.scene:random_play",
        draw="plygraph.figures.flow.drawing:draw_flow",
        shares_a_scale=True,
        needs=(Need.LAYERS, Need.VALUES),
    ),
    "perfect-play": Kind(
        "The states that play reaches when every move keeps the value.",
        lay_out="plygraph.figures.perfect_play:perfect_play",
        draw="plygraph.figures.layered.drawing:draw_rows",
        shares_a_scale=True,
        takes=(*_ON_GRAPHS, "boards"),
        needs=(Need.VALUES,),
    ),
    "countdown": Kind(
        "The won states by the moves that are left, joined by the best moves.",
        lay_out="plygraph.figures.countdown.scene:countdown",
        draw="plygraph.figures.countdown.drawing:draw_countdown",
        shares_a_scale=True,
        needs=(Need.VALUES,),
    ),
    "strategy": Kind(
        "Why that is the value: a proof or a strategy, as a tree of boards.",
        lay_out="plygraph.figures.strategy.scene:strategy",
        draw="plygraph.figures.strategy.drawing:draw_strategy",
        made_from="proof",
    ),
}
WORKFLOW_KINDS = [name for name, kind in KINDS.items() if kind.in_workflow]
GRAPHS = [name for name, kind in KINDS.items() if "color" in kind.takes]  # those that give each state a place

# The figures in figures/compare/, and the one figure of a sweep.
COMPARISONS = {
    "ties": "The share of draws among endings, final positions, games, and games of random play.",
    "outcomes": "Each variant's value under perfect play, beside how its random play ends.",
    "states-by-ply": "How many states each variant has at each ply.",
    "measures": "What each variant is like to play: its essential states, its random games, and its foresight.",
}
FAMILY_KIND = "family"
FAMILY = "Who wins each member of the family, with its nim-value or its score, or else how fair its random play is."
