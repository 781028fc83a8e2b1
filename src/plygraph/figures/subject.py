"""What a figure is asked to show, which is a `Subject`, and what laying that out gives, which is a `Scene`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any

from plygraph.analysis.evaluators import TIME_LIMIT, Quickest, quickest
from plygraph.explain.cases import Argument
from plygraph.figures import captions
from plygraph.figures.balloon import layout as balloon
from plygraph.figures.captions import Remark
from plygraph.figures.graphs.geometry import Coordinates, Layout
from plygraph.games.game import Evaluator
from plygraph.graphs.rearranged import each_position_once, has_twins
from plygraph.graphs.source import Source
from plygraph.graphs.view import View, view_of
from plygraph.proof.proving import Budget
from plygraph.proof.result import Proved
from plygraph.support.errors import TooLargeError, VariantError, check_count

if TYPE_CHECKING:
    from plygraph.figures.graphs.highlight import Highlight
    from plygraph.figures.graphs.overlay import Overlay

MOST_BOARDS = 600
BALLOON_STATES = 6_000_000  # a balloon's layout holds every state in memory, at about 300 bytes each


@dataclass(frozen=True, eq=False)
class Additions:
    """What a user asks to have added to a figure, or None. `docs/figures.md` gives the forms of each."""

    color: Any = None  # a column's name, or a Series by id
    cmap: Any = None
    states: Any = None
    highlight: Any = None  # moves, ids or a Proved
    camera: Any = None  # which users call `view`
    lines: Any = None
    labels: Any = None
    shade: Any = None
    numbers: bool | None = None
    thumbnails: bool | None = None  # False to leave them off
    boards: bool | None = None  # whether a graph's states are boards, and not dots; by default, if they can be read

    @property
    def asked(self) -> list[str]:
        return [field.name for field in fields(self) if getattr(self, field.name) is not None]


@dataclass(frozen=True)
class Scene:
    """A layout, with the words that say what it shows."""

    layout: Any
    subtitle: str = ""
    note: str = ""
    wording: Mapping[str, str] = field(default_factory=dict)  # in place of the usual words of a legend
    view: View | None = None  # the states that it has places for
    overlay: "Overlay | None" = None
    highlight: "Highlight | None" = None
    has_own_overlay: bool = False  # whether it has already taken the user's colours and states
    remarks: Sequence[Remark] = ()  # which follow the note
    topic: str = ""  # the subtitle without the game's rules, for graphs side by side
    as_icons: bool = False  # whether the graph is small enough to be drawn as icons, in place of its kind's dots
    least_width: float = 0  # in points, at which its boards can be read
    widest: int = 0  # the states in a row that would fill the width, if it is drawn as rows of dots

    def places(self) -> Coordinates:
        """Returns where a graph's states are drawn."""
        layout: Layout = self.layout
        return layout.places(self.view)


class Subject:
    """A game, or a part of one, for figures `width` points wide. Nothing is solved until a figure asks."""

    def __init__(
        self,
        source: Source,
        width: float,
        after: Any = None,
        depth: int | None = None,
        solver: Evaluator | None = None,
        proof: Callable[[], Proved] | None = None,
        argue: Callable[[], Argument] | None = None,
        additions: Additions | None = None,
        widest: int | None = None,
    ) -> None:
        """Given a `proof`, the graph that is drawn is that proof's.

        Beside other graphs, `widest` is the most states in a row of any of them, or 0 until that is known.
        """
        self.has_neighbours, self.widest = widest is not None, widest or 0
        self.proof, self._argue = proof, argue
        self.source, self.width, self.after, self.depth = source, width, after, depth
        self.game, self.solver = source.game, solver or quickest(source)
        self.additions = additions or Additions()

    def graph_scene(self, layout: Layout, view: View, topic: str, remarks: Sequence[Remark]) -> Scene:
        """Returns the scene of a graph, whose subtitle is the topic and then the game's rules."""
        wording = captions.wording_for(view)
        return Scene(layout, f"{topic} {self.game.rules}", wording=wording, view=view, remarks=remarks, topic=topic)

    def as_drawn(self, view: View) -> View:
        """Returns the view with each position of an impartial game once, unless the options tell its states apart."""
        asked = self.additions
        if not has_twins(view) or asked.states is not None:
            return view
        if asked.color is not None:
            from plygraph.figures.graphs.overlay import is_alike_for_twins

            if not is_alike_for_twins(view, asked.color):
                return view
        return each_position_once(view)

    def wants_boards(self, view: View) -> bool | None:
        """Tells whether the view's states are to be boards, or gives None if that depends on their room."""
        if self.has_neighbours:
            if self.additions.boards:
                raise VariantError("boards: graphs side by side are drawn as dots. Draw each by itself.")
            return False
        if self.additions.boards and sum(view.sizes) > MOST_BOARDS:
            raise TooLargeError(
                f"at most {MOST_BOARDS} states can be drawn as boards, and this has {sum(view.sizes):,}.",
                "Take a part with --after and --depth.",
            )
        return self.additions.boards

    def describe(self, view: View) -> list[Remark]:
        """Returns the usual remarks under a graph: what its colours mean, and how much of the game it shows."""
        return captions.colour_meaning(view, self.additions.color is not None) + captions.scope(view)

    @cached_property
    def root(self) -> Any:
        return self.game.read(self.after).position

    @cached_property
    def argument(self) -> Argument:
        if self._argue:
            return self._argue()
        from plygraph.explain.explanation import explain

        return explain(self.source, self.after, Budget(TIME_LIMIT))

    @cached_property
    def view(self) -> View:
        return self.as_drawn(view_of(self.source, self.after)) if self.depth is None else self.within(self.depth)

    def within(self, depth: int, or_fewer: bool = False) -> View:
        """Returns the next few moves.

        Where only their values are wanted, a search may find those sooner than enumeration.
        """
        check_count("depth", depth, 0)
        plain = set(self.additions.asked) <= {"camera", "boards"}
        opening = self.solver.opening(self.root, depth) if plain and isinstance(self.solver, Quickest) else None
        if opening is None or (opening.is_cut_by_size and not or_fewer):
            return self.as_drawn(view_of(self.source, self.after, depth))
        return View(opening, self.root, opening.plies.start, None, self.game.read(self.after).text, depth)

    @cached_property
    def tree(self) -> balloon.Tree:
        if sum(self.view.sizes) > BALLOON_STATES:
            raise TooLargeError(
                f"a balloon holds at most {BALLOON_STATES:,} states, and this has {sum(self.view.sizes):,}. "
                "Take a part with --after and --depth, or draw 'layered'."
            )
        return balloon.spanning_tree(self.view)
