"""Lays out a proof: as an argument's tree of boards, or as the graph of its cases."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from plygraph.game import description
from plygraph.game.outcomes import SIGNS, UNFINISHED
from plygraph.layout import balloon
from plygraph.layout.camera import read_camera
from plygraph.layout.layered import layered
from plygraph.proof.argument import words
from plygraph.proof.argument.cases import Argument
from plygraph.proof.certificate import Step
from plygraph.proof.result import Proved, as_found
from plygraph.runtime.arrays import Array
from plygraph.scene.subject import Scene, Subject
from plygraph.tables.view import Links, View
from plygraph.text.phrases import count

_WORDING = {
    "X wins": "a case of X's strategy",
    "O wins": "a case of O's strategy",
    "draw": "the start",
    "play goes on": "the start",
    "game over": "lemmas meet every reply",
    "ply": "level",
    "plies": "levels",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class CaseGraph(View):
    """The start, and then each case at the level of the shortest chain of citations that reaches it."""

    proved: Proved

    @cached_property
    def _cited(self) -> dict[int, list[int]]:
        """By case; the start is -1."""

        def targets(steps: Iterator[Step]) -> list[int]:
            return sorted({step.target for step in steps if step.target is not None})

        certificate = self.proved.certificate
        cited = {number: targets(iter(case.steps.values())) for number, case in enumerate(certificate.cases)}
        return {-1: targets(iter(certificate.claims.values())), **cited}

    @cached_property
    def _levels(self) -> list[list[int]]:
        levels, seen = [[-1]], {-1}
        while new := sorted({target for case in levels[-1] for target in self._cited[case]} - seen):
            levels.append(new)
            seen.update(new)
        return levels

    @property
    def citations(self) -> int:
        return sum(map(len, self._cited.values()))

    @property
    def solved(self) -> bool:
        return False

    @property
    def noun(self) -> str:
        return "case"

    @cached_property
    def sizes(self) -> list[int]:
        return list(map(len, self._levels))

    @cached_property
    def edge_counts(self) -> list[int]:
        return [len(self.all_links(layer).source) for layer in self.layers]

    def ply(self, layer: int) -> int:
        return layer

    def ids(self, layer: int) -> Array:
        return np.array(self._levels[layer])

    def values(self, layer: int) -> Array:
        cases, start = self.proved.certificate.cases, SIGNS.get(self.proved.summary["value"], UNFINISHED)
        return np.array(
            [start if case < 0 else SIGNS[cases[case].claim.holder] for case in self._levels[layer]], np.int8
        )

    def endings(self, layer: int) -> NDArray[np.bool_]:
        return np.array([not self._cited[case] for case in self._levels[layer]])

    def links(self, layer: int) -> Iterator[Links]:
        if layer + 1 < len(self._levels):
            below = {case: place for place, case in enumerate(self._levels[layer + 1])}
            cases = enumerate(self._levels[layer])
            edges = np.array([(i, below[to]) for i, case in cases for to in self._cited[case] if to in below])
            yield Links(edges[:, 0], edges[:, 1], np.ones(len(edges), np.int64))

    def first(self, layers: int) -> View:
        """A case's board may be imagined, so only the start is ever drawn as one."""
        return _StartAlone(self.source, self.root, proved=self.proved)


class _StartAlone(CaseGraph):
    @cached_property
    def _levels(self) -> list[list[int]]:
        return [[-1]]


def case_graph(subject: Subject, shape: str) -> Scene:
    """`shape` is layered, balloon or balloon3d."""
    assert subject.proof is not None
    proved = subject.proof()
    graph = CaseGraph(subject.source, proved.certificate.root, proved=proved)
    subtitle = f"A proof, as a graph: {as_found(subject.game, proved.summary)}. {description.rules(subject.game)}"
    left_out = graph.citations - sum(graph.edge_counts)
    note = (
        f"The start and {count(sum(graph.sizes) - 1, 'case')}, in each of which the strategy's opponent is to move. "
        "An edge is a reply, with its answer and any forced moves, that leads to another case."
    ) + (f" Left out: {count(left_out, 'edge')} to cases of no deeper a level." if left_out else "")
    if shape == "layered":
        return Scene(layered(graph), subtitle, note, _WORDING)
    layout = balloon.balloon(graph, balloon.spanning_tree(graph), shape == "balloon3d")
    camera = layout.camera and read_camera(subject.additions.view)
    return Scene(replace(layout, camera=camera), subtitle, note, _WORDING)


def of_argument(argument: Argument) -> Scene:
    game, several = argument.game, len(argument.halves) > 1
    halves = [(words.heading(game, half) if several else "", half) for half in argument.halves]
    size = f" The whole proof has {count(argument.certificate_cases, 'case')}." if argument.certificate_cases else ""
    return Scene(halves, description.rules(game), f"{words.statement(argument)}{size}")


def strategy(subject: Subject) -> Scene:
    return of_argument(subject.argument)
