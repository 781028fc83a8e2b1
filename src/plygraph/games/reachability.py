"""Decides whether legal play leads to an arrangement of marks, by taking the moves back.

Each of the game's stacks is written as a *pile*: its marks from the bottom, such as "XOX". Without gravity, a pile is
one mark. A move can be taken back only from the top of a pile. A mark in lower case is on a cell that is banned as an
opening, so it can't have been the first.
"""

from collections.abc import Iterable, Sequence

from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position, cells_of


def reachable(game: PlacingRules, position: Position, origin: Position | None = None) -> bool:
    """Returns whether legal play leads here from the empty board, or from `origin`, which is a part of the position."""
    given = origin.taken if origin else 0
    movers = "".join(game.mover_at(ply) for ply in range(position.ply))
    board = game.spell(position)
    if game.marks != "own":  # any mark that is in use may have come at any time, so all count as one player's
        movers = "X" * position.ply
    if game.marks == "either":
        board = board.replace("O", "X")
    if board.count("X") != movers.count("X"):
        return False
    if given and origin and game.outcome(origin):
        return position == origin

    movers = movers[given.bit_count() :]
    banned = 0 if given else game.banned
    stacks = [rest for stack in game.stacks if (rest := [cell for cell in stack if not given >> cell & 1])]
    piles = []
    for stack in stacks:
        pile = "".join(board[cell] for cell in stack).rstrip(".")
        if "." in pile:  # a mark is above an empty cell
            return False
        if banned >> stack[0] & 1:
            pile = pile[:1].lower() + pile[1:]
        piles.append(pile)

    lines = [] if game.goal.scored else game.completed_lines(position)
    if not lines:
        return can_unstack(piles, movers, {})
    # A line ends the game, so the last move must have completed every line that there is.
    for i, (pile, stack) in enumerate(zip(piles, stacks, strict=True)):
        if not pile:
            continue
        top_cell = stack[len(pile) - 1]
        top_mark = pile[-1].upper() if len(movers) > 1 else pile[-1]  # a ban holds only for the first move
        could_be_last = top_mark == movers[-1] and all(line >> top_cell & 1 for line in lines)
        if could_be_last and can_unstack(_without_top(piles, i), movers[:-1], {}):
            return True
    return False


def _without_top(piles: Sequence[str], i: int) -> list[str]:
    """Returns the piles with the top mark taken off pile i."""
    return [*piles[:i], piles[i][:-1], *piles[i + 1 :]]


def reached_from_start(game: PlacingRules, position: Position) -> bool:
    """Returns whether legal play leads here from the game's own start."""
    start = game.start
    holds_start = not (start.x & ~position.x or start.o & ~position.o)
    return position == start or (holds_start and reachable(game, position, start))


def moves_to(game: PlacingRules, position: Position) -> list[int]:
    """Returns legal moves from the start to a position. Raises ValueError if play does not reach it."""
    moves: list[int] = []
    while position != game.start:
        for cell in reversed(cells_of(position.taken & ~game.start.taken)):
            before = Position(position.x & ~(1 << cell), position.o & ~(1 << cell))
            last = [move for move in game.legal(before) if game.after(before, move) == position]
            if last and (before == game.start or reachable(game, before, game.start)):
                moves, position = [*last, *moves], before
                break
        else:
            raise ValueError(f"play does not reach {game.spell(position)}")
    return moves


def can_unstack(piles: Iterable[str], movers: str, known: dict[tuple[str, ...], bool]) -> bool:
    """Returns whether taking marks off the tops of the piles can undo the movers' moves, last first.

    `known` keeps the answers, and may be shared between questions about one turn order.
    """
    key = tuple(sorted(filter(None, piles), key=lambda pile: (-len(pile), pile)))
    if len(movers) <= 1:
        return "".join(key) == movers
    if key not in known:
        has_a_first_move = any(pile[0] == movers[0] for pile in key)
        known[key] = has_a_first_move and any(
            can_unstack(_without_top(key, i), movers[:-1], known)
            for i, pile in enumerate(key)
            if pile[-1].upper() == movers[-1]
        )
    return known[key]
