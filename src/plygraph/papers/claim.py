"""A claim of a paper, with what was computed about it. Its verdict follows from that and is never given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from plygraph.games.position import Position, cells_of
from plygraph.papers.graphs import Solved, describe

VERDICTS = {
    "holds": "true as stated",
    "differs": "reproduced only under another reading, which is stated",
    "fails": "there is a counterexample",
    "unchecked": "qualitative, or resting on a source that we lack",
}
TERMS = {
    "V(k)": "Chen and Suri's score for a move by X on cell k. It counts the cells that are still empty, once k is "
    "taken, on the lines through k or through any other mark of X's.",
}


@dataclass(frozen=True)
class Example:
    """A position to draw, with the value of each move from it."""

    graph: Solved
    position: Position
    caption: str
    scores: Mapping[int, int] = field(default_factory=dict)
    picked: Sequence[int] = ()
    in_brief: str = ""  # what the ledger's summary says of it, if that is not the caption


class Reading(NamedTuple):
    """Another way to understand a claim, or a further measurement, with its result."""

    words: str
    result: str
    agrees: bool | None = None  # with the paper; None for what is shown only to compare


@dataclass(frozen=True)
class Statement:
    """One claim: where the paper makes it, what it states, and what was computed."""

    key: str
    place: str
    claim: str
    stated: str
    computed: str
    agrees: bool | None  # as stated; None where there is nothing exact to check
    evidence: str
    readings: Sequence[Reading] = ()
    examples: Sequence[Example] = ()  # shown unless the claim holds; the first is a smallest
    cause: str = ""  # of a difference, where one can be seen

    @property
    def verdict(self) -> str:
        """How the claim fares, as one of VERDICTS."""
        if self.agrees is None:
            return "unchecked"
        if self.agrees:
            return "holds"
        return "differs" if any(reading.agrees for reading in self.readings) else "fails"

    @property
    def counterexamples(self) -> Sequence[Example]:
        """The examples, unless the claim holds."""
        return () if self.agrees else self.examples


class Instance(NamedTuple):
    """One position that a claim covers, and whether it is as the paper says."""

    position: Position
    agrees: bool


def smallness(position: Position) -> tuple[int, list[int], list[int]]:
    """Returns a key that sorts positions by their number of marks, and then by their cells' numbers."""
    return position.ply, cells_of(position.x), cells_of(position.o)


def the_start(graph: Solved) -> list[Example]:
    """Returns the counterexample to a claim about a whole game, which is its empty board."""
    return [Example(graph, graph.game.start, "The empty board.")]


def for_all(
    key: str,
    place: str,
    claim: str,
    stated: str,
    graph: Solved,
    cases: Sequence[Instance],
    evidence: str,
    readings: Sequence[Reading] = (),
) -> Statement:
    """Returns the claim that each of these positions is as the paper says, with a smallest one that is not."""
    wrong = sorted((case.position for case in cases if not case.agrees), key=smallness)
    examples = [Example(graph, p, f"The board with {describe(graph.game, p)}.") for p in wrong[:1]]
    return Statement(key, place, claim, stated, tally(cases), not wrong, evidence, readings, examples)


def tally(cases: Sequence[Instance]) -> str:
    """Returns a phrase that says how many of the cases agree with the paper."""
    return f"true in {sum(case.agrees for case in cases):,} of {len(cases):,} cases"
