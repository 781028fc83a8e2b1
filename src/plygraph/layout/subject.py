"""Chooses and computes the layout for each kind of figure, with the words that say what it shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from plygraph.analysis.moves import judge
from plygraph.figure.kinds import BALLOON_STATES, NEED_VALUES
from plygraph.game import description
from plygraph.game.outcomes import NAMES
from plygraph.layout import balloon, icons
from plygraph.layout.board import sketch_of
from plygraph.layout.flow import flow
from plygraph.layout.layered import layered
from plygraph.tables.source import Source
from plygraph.tables.view import View, view_of
from plygraph.text import phrases
from plygraph.text.errors import NotApplicableError, TooLargeError
from plygraph.text.phrases import count

_ICON_STATES = 600


@dataclass(frozen=True)
class LaidOut:
    kind: str
    layout: Any
    subtitle: str = ""
    note: str = ""


class Subject:
    """Lays out figures of one graph, or one part of it, for a body `width` points wide."""

    def __init__(self, source: Source, width: float, after: str | None = None, depth: int | None = None) -> None:
        self.source, self.width, self.after, self.depth = source, width, after, depth
        self.root = source.game.play(after)

    @cached_property
    def view(self) -> View:
        return view_of(self.source, self.after, self.depth)

    @cached_property
    def tree(self) -> balloon.Tree:
        if sum(self.view.sizes) > BALLOON_STATES:
            raise TooLargeError(
                f"a balloon holds at most {BALLOON_STATES:,} states, and this has {sum(self.view.sizes):,}. "
                "Take a part with --after and --depth, or draw 'layered'."
            )
        return balloon.spanning_tree(self.view)

    def lay_out(self, kind: str) -> LaidOut:
        if kind == "board":
            return LaidOut(kind, self.root)
        if kind in NEED_VALUES and not is_complete(self.source):
            raise NotApplicableError(
                f"'{kind}' shows values, and {self.source.game.name} has none: 'depth' cuts off unfinished play."
            )
        if kind == "moves":
            return LaidOut(kind, (self.root, judge(self.source, self.root)))
        if kind == "opening":
            return self._opening()
        if kind == "perfect-play":
            return self._perfect_play()
        if kind == "flow":
            return LaidOut(
                kind, flow(self.view), "Where games go when each legal move is equally likely.", _part(self.view)
            )
        rules = description.rules(self.source.game)
        if kind == "layered":
            return LaidOut(
                kind, self._rows(self.view), f"The game graph, a row for each ply. {rules}", _scope(self.view)
            )
        layout = balloon.balloon(self.view, self.tree, hanging=kind == "balloon3d")
        return LaidOut(kind, layout, f"A balanced spanning tree of the game graph. {rules}", _scope(self.view))

    def _rows(self, view: View) -> Any:
        sketch = sketch_of(view.game)
        if self.width * icons.row_icon(view.sizes) >= icons.legible_icon(sketch):
            return icons.in_rows(icons.board_graph(view), sketch.extent)
        return layered(view)

    def _perfect_play(self) -> LaidOut:
        kept = self.view.without_blunders()
        subtitle = f"What play reaches when every move keeps the value: {phrases.result(NAMES[kept.values(0)[0]])}."
        others = sum(self.view.sizes) - sum(kept.sizes)
        unreached = f", and the {count(others, 'state')} that only blunders reach" * bool(others)
        note = f"{_scope(kept)} Left out: every blunder{unreached}."
        return LaidOut("perfect-play", self._rows(kept), subtitle, note)

    def _opening(self) -> LaidOut:
        sketch = sketch_of(self.source.game)

        def legibility(view: View) -> float:
            largest = max(icons.row_icon(view.sizes), icons.ring_icon(view.sizes))
            return self.width * largest / icons.legible_icon(sketch)

        def arranged(view: View) -> icons.IconLayout:
            return icons.arrange(icons.board_graph(view), sketch.extent, icons.legible_icon(sketch) / self.width)

        if self.depth is None:
            whole = view_of(self.source, self.after, 4) if self.after else self.view
            for layers in (5, 4, 3, 2):
                view = whole.first(layers)
                if layers == 2 or legibility(view) >= 0.85:
                    layout = arranged(view)
                    if not layout.tangled:
                        break
        else:
            view = self.view
            if len(view.sizes) > 2 and (legibility(view) < 0.3 or sum(view.sizes) > _ICON_STATES):
                raise TooLargeError(
                    f"{count(sum(view.sizes), 'board')} can't be read at this width. "
                    "Use a smaller --depth, a larger --width, or the kind 'layered'."
                )
            layout = arranged(view)
        moves = "move" if len(view.sizes) == 2 else count(len(view.sizes) - 1, "move")
        subtitle = f"The {'next' if view.root.ply else 'first'} {moves}." if len(view.sizes) > 1 else "One position."
        return LaidOut("opening", layout, f"{subtitle} {description.rules(view.game)}", _scope(view))


def is_complete(source: Source) -> bool:
    return not source.game.cut_short or bool(source.summary["complete"])


def _part(view: View) -> str:
    """What was left out by `after`, `depth` or the variant's own depth."""
    last = view.ply(len(view.sizes) - 1)
    cut = not view.endings(len(view.sizes) - 1).all()
    parts = [
        f"Only what follows {view.after} is shown." * bool(view.after),
        f"Play after ply {last} is left out." * cut,
    ]
    return " ".join(part for part in parts if part)


def _scope(view: View) -> str:
    counts = {"states": sum(view.sizes), "edges": sum(view.edge_counts)}
    colour = "Colour is the value under perfect play." if view.solved else "Values are not known."
    return f"{colour} {phrases.size(view.source.summary | counts)}. {_part(view)}".strip()
