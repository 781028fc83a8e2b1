"""The sequences of moves in Chen and Suri's proofs of Theorems 1 and 2, and how they are replayed.

A move with ! is said to be forced; O! stands for whichever cell that is. Where a proof says that play goes
on as before, or likewise, the moves are written out.
"""

from collections.abc import Sequence
from typing import NamedTuple

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import opponent
from plygraph.games.position import Position
from plygraph.papers.graphs import Solved, motions_of

# What a proof may say of the position in which a sequence ends.
FORK = "X has two ways to win, and O has none"
FORK_NEXT = "X has a move that makes two ways to win"
FREE = "X is under no threat, and wins"


class Passage(NamedTuple):
    """A sequence of moves from a proof, and what is said to hold at its end."""

    moves: str
    end: str


class Replay(NamedTuple):
    """What happened when a passage was played. `fault` is None if all went as the proof says."""

    step: Passage
    played: tuple[int, ...]
    position: Position  # where it ended, or went wrong
    fault: str | None


_FINISH = "X4 O10! X5"
THEOREM_1 = [Passage(f"X13 O{m} {_FINISH}", FORK) for m in (1, 2)]

_AFTER_O1 = [
    THEOREM_1[0],
    *(Passage(f"X13 O1 X{k} O!", FORK_NEXT) for k in (5, 6, 10, 11, 12)),
    *(
        Passage(f"X13 O1 {moves} {_FINISH}", FORK)
        for moves in (
            *("X2 O8!", "X3 O9!", "X8 O2! X3! O9!", "X9 O3! X2! O8!"),
            *("X7 O2 X3! O9!", "X7 O3 X2! O8!", "X7 O8", "X7 O9"),
        )
    ),
    *(Passage(f"X13 O1 X7 O{m} X9", FORK) for m in (4, 5, 6, 10, 11, 12)),
]
# The proof gets the rest of these from their mirror images.
_AFTER_O2 = [
    *(Passage(f"X13 O2 X{k} O!", FREE) for k in (3, 4, 5, 6)),
    Passage(f"X13 O2 X7 O1! X3! O9! {_FINISH}", FORK),
    Passage(f"X13 O2 X8 O1 X3! O9! {_FINISH}", FORK),
    *(Passage(f"X13 O2 X8 O{m}", FREE) for m in (4, 5, 6, 7)),
]


def theorem_2(game: PlacingRules) -> list[Passage]:
    """Returns the passages of the proof of Theorem 2, with the mirror images that it leaves to the reader."""
    north = game.cell("2")
    # The reflection that fixes that cell is the only symmetry that does so and yet moves the first cell.
    mirror = next(row for row in motions_of(game) if row[north] == north and row[0] != 0)

    def mirrored(move: str) -> str:
        name = move[1:].rstrip("!")
        return move.replace(name, game.names[mirror[game.cell(name)]]) if name else move

    images = [Passage(" ".join(map(mirrored, step.moves.split())), step.end) for step in _AFTER_O2]
    return [*_AFTER_O1, *_AFTER_O2, *images]


def _winning(game: PlacingRules, position: Position, player: str) -> list[int]:
    """Returns the cells that would win for this player at once, whoever is to move."""
    return [c for c in game.legal(position) if game.outcome(position.marked(player, c)) == player]


def _forks(game: PlacingRules, position: Position) -> bool:
    """Returns whether X has two ways to win at once, and O has none."""
    return len(_winning(game, position, "X")) > 1 and not _winning(game, position, "O")


def _holds(end: str, game: PlacingRules, position: Position) -> bool:
    """Returns whether the threats in a position are as a passage's end says."""
    if end == FORK:
        return _forks(game, position)
    if end == FORK_NEXT:
        return any(_forks(game, game.after(position, cell)) for cell in game.legal(position))
    return not _winning(game, position, "O")


def replay(graph: Solved, step: Passage) -> Replay:
    """Plays a passage, and returns how far it went and any fault that was found in it."""
    game, position = graph.game, graph.game.start
    played: tuple[int, ...] = ()
    for move in step.moves.split():
        player, name = move[0], move[1:].rstrip("!")
        cells = [game.cell(name)] if name else []
        if move.endswith("!"):
            threats = _winning(game, position, opponent(player))
            cells = cells or threats[:1]
            if not cells or threats != cells or _winning(game, position, player):
                return Replay(step, played, position, f"{move.rstrip('!')} is not forced")
        if reason := game.why_illegal(position, player, cells[0]):
            return Replay(step, played, position, reason)
        position, played = game.after(position, cells[0]), (*played, cells[0])
    reached = _holds(step.end, game, position) and graph.value(position) == "X"
    return Replay(step, played, position, None if reached else f"it is not so that {step.end}")


def missing_cases(game: PlacingRules, replays: Sequence[Replay]) -> list[Position]:
    """Returns the positions that the proof of Theorem 2 skips, of X's second moves and the replies not forced."""
    # The proof branches at the third move, and again at the fourth unless that one is forced.
    played = {replay.played[:plies] for replay in replays for plies in (3, 4)}
    branches = {replay.played[:2] for replay in replays}
    branches |= {replay.played[:3] for replay in replays if "!" not in replay.step.moves.split()[3]}
    missing = []
    for branch in sorted(branches):
        position = game.start
        for cell in branch:
            position = game.after(position, cell)
        missing += [game.after(position, c) for c in game.legal(position) if (*branch, c) not in played]
    return missing
