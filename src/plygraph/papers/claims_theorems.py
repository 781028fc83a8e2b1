"""Chen and Suri's three theorems, their proofs, and what is said to follow from them."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from plygraph.games.notation.placements import read_marks
from plygraph.games.position import Position, mask_of
from plygraph.games.symmetry import group_of
from plygraph.papers import their_proofs
from plygraph.papers.claim import Example, Instance, Reading, Statement, for_all, smallness, the_start
from plygraph.papers.graphs import (
    CENTRE,
    Graphs,
    Solved,
    answered_at_the_centre,
    cell_list,
    motions_of,
)
from plygraph.support import phrases

_NO_SYMMETRY = "The game was solved under no symmetry"
# For each part of Theorem 3: X's opening, and the second moves that the paper says lose.
_LOSING_SECOND_MOVES = {"a": ("1", "2 3 7 8 9"), "b": ("2", "1 3 7 8 9")}


def _replayed(number: int, graph: Solved, steps: Sequence[their_proofs.Passage]) -> Statement:
    """Returns the claim that the sequences in the proof of this theorem are right, and cover every case."""
    replays = [their_proofs.replay(graph, step) for step in steps]
    faults = sorted((r for r in replays if r.fault), key=lambda r: smallness(r.position))
    game, group = graph.game, group_of(replace(graph.game, symmetry="geometric"))
    centre = read_marks(game, f"X{CENTRE}")
    treated = {group.canonical(read_marks(game, " ".join(step.moves.split()[:2]))) for step in steps}
    replies = [game.after(centre, cell) for cell in game.legal(centre)]
    missing = [position for position in replies if group.canonical(position) not in treated]
    if number == 2 and not faults:
        missing += their_proofs.missing_cases(game, replays)
    forced = sum(step.moves.count("!") for step in steps)
    examples = [Example(graph, r.position, f"In {r.step.moves}, {r.fault}.") for r in faults[:1]]
    examples += [Example(graph, p, "The proof does not cover this case.") for p in missing[:1]]
    return Statement(
        f"proof-{number}",
        f"Proof of Theorem {number}",
        f"The sequences in the proof of Theorem {number} are forced where it says, win for X, and cover every case.",
        "X wins each",
        f"{len(replays) - len(faults)} of {len(replays)} sequences replay; cases not covered: {len(missing)}",
        not faults and not missing,
        f"Each sequence was replayed, with its “likewise” and mirror cases written out. Its forced moves, marked !, "
        f"number {forced} in all: such a move must be the one cell that stops a win, by a player who has no win "
        "at hand. Every reply to X13 must be symmetric to one that the proof treats.",
        [Reading(r.step.moves, r.fault or r.step.end) for r in replays],
        examples,
    )


def _theorems_1_and_2(graphs: Graphs) -> Iterator[Statement]:
    """Yields the first two theorems, and their proofs."""
    graph, lifted = graphs.every_position(), graphs.every_position(ban=False)
    game, centre = graph.game, graph.game.cell(CENTRE)
    opened = read_marks(game, f"X{CENTRE}")
    yield for_all(
        "theorem-1",
        "Theorem 1",
        "If X may open at 13, X wins whatever O replies.",
        "X wins",
        lifted,
        [Instance(game.after(opened, cell), value == "X") for cell, value in lifted.replies(opened).items()],
        f"Every reply, with the ban lifted. {_NO_SYMMETRY}.",
    )
    yield _replayed(1, lifted, their_proofs.THEOREM_1)
    rim = [cell for cell in range(len(game.names)) if cell != centre]
    pairs = [Position(1 << k, 1 << m) for k, m in itertools.permutations(rim, 2)]
    yield for_all(
        "theorem-2",
        "Theorem 2",
        "If O's first move is not 13, X wins, and does so by taking 13.",
        "X wins",
        graph,
        [Instance(p, graph.value(game.after(p, centre)) == "X") for p in pairs],
        f"Every opening with every reply but 13. {_NO_SYMMETRY}.",
    )
    yield _replayed(2, lifted, their_proofs.theorem_2(game))


def _theorem_3(graphs: Graphs, part: str) -> Statement:
    """Returns part "a" or "b" of Theorem 3, checked together with its symmetric images."""
    graph = graphs.every_position()
    game, centre = graph.game, graph.game.cell(CENTRE)
    opening, losing_cells = _LOSING_SECOND_MOVES[part]
    first, losing = game.cell(opening), losing_cells.split()
    seconds = [cell for cell in range(len(game.names)) if cell not in (first, centre)]
    # For each pair of X's moves, whether the paper says that it loses.
    stated = {
        (int(image[first]), int(image[k])): game.names[k] in losing for image in motions_of(game) for k in seconds
    }
    positions = {moves: Position(mask_of(moves), 1 << centre) for moves in stated}
    values = graph.replies(Position(1 << first, 1 << centre))
    found = "; ".join(
        f"{phrases.result(value)} for {cell_list(game, (k for k in values if values[k] == value))}"
        for value in sorted(set(values.values()))
    )
    return for_all(
        f"theorem-3{part}",
        f"Theorem 3({part})",
        f"After X{game.names[first]} O13, X's second move loses at {', '.join(losing)}, and holds the draw elsewhere.",
        f"O wins for {len(losing)} moves, X draws with {len(seconds) - len(losing)}",
        graph,
        [Instance(p, (graph.value(p) == "O") == stated[moves]) for moves, p in positions.items()],
        f"Here: {found}. The cases are these and their images under the board's rotations and reflections. "
        f"{_NO_SYMMETRY}.",
    )


def _around_theorem_3(graphs: Graphs) -> Iterator[Statement]:
    """Yields Theorem 3, the remarks that come before and after it, and the draw that follows from it."""
    graph = graphs.solved("hyperbolic")
    game, group = graph.game, group_of(graph.game)
    full = group_of(graphs.solved("hyperbolic", symmetry="full").game)
    one, two = read_marks(game, "X1 O13"), read_marks(game, "X2 O13")
    answered = answered_at_the_centre(game)
    evidence = f"Under {phrases.symmetry(graph.summary)}."
    if full.canonical(one) == full.canonical(two):
        evidence += (
            f" Under the full group, of order {full.order}, X1 and X2 "
            "are the same opening too, so Theorem 3(b) is 3(a)."
        )
    yield for_all(
        "two-openings",
        "Before Theorem 3",
        "Every opening, answered at 13, is symmetric to X1 or X2.",
        "two cases",
        graph,
        [Instance(p, group.canonical(p) in map(group.canonical, (one, two))) for p in answered],
        evidence,
    )
    yield _theorem_3(graphs, "a")
    yield _theorem_3(graphs, "b")
    from_a = {group.canonical(game.after(one, k)) for k in game.legal(one)}
    known = from_a | {group.canonical(game.after(two, game.cell(name))) for name in ("5", "8")}
    after = {k: game.after(two, k) for k in game.legal(two)}
    new = cell_list(game, (k for k, p in after.items() if group.canonical(p) not in from_a))
    yield for_all(
        "remark",
        "Remark on Theorem 3",
        "In Theorem 3(b), symmetry and part (a) leave only k = 5 and 8.",
        "only 5 and 8",
        graph,
        [Instance(p, group.canonical(p) in known) for p in after.values()],
        "Each position must be symmetric to one of part (a), or to that of 5 or 8. "
        f"Those that are symmetric to none of part (a): {new or 'none'}.",
    )
    choices = {p: sum(value != "O" for value in graph.replies(p).values()) for p in answered}
    yield for_all(
        "several-choices",
        "After Theorem 3",
        "After any opening and O13, several moves hold X's draw.",
        "several",
        graph,
        [Instance(p, count > 1) for p, count in choices.items()],
        f"The fewest such moves after any opening is {min(choices.values())}.",
    )
    openings = graph.replies(game.start)
    yield for_all(
        "o-draws",
        "After Theorem 3",
        "O can force a draw after any opening.",
        "O is safe",
        graph,
        [Instance(game.after(game.start, k), value != "X") for k, value in openings.items()],
        "Every legal opening.",
    )
    value = graph.summary["value"]
    turned = graphs.solved("hyperbolic", turns="thue-morse").summary["value"]
    yield Statement(
        "hyperbolic-draw",
        "Abstract",
        "With perfect play, the hyperbolic game is a draw.",
        "draw",
        phrases.result(value),
        value == "draw",
        f"All {graph.summary['positions']:,} positions were solved. Beyond the paper, with Thue–Morse turns: "
        f"{phrases.result(turned)}.",
        examples=the_start(graph),
    )


def claims(graphs: Graphs) -> Iterator[Statement]:
    """Yields each of these claims, checked."""
    yield from _theorems_1_and_2(graphs)
    yield from _around_theorem_3(graphs)
