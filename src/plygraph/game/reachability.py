"""Whether legal play leads to an arrangement of marks."""

from collections.abc import Iterable

from plygraph.game.masks import cells_of
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules


def reachable(game: PlacingRules, position: Position, origin: Position | None = None) -> bool:
    """Whether legal play leads here from the empty board, or from a part of the position."""
    before = origin.taken if origin else 0
    movers = "".join(game.mover_at(ply) for ply in range(position.ply))
    marks = game.spell(position)
    if game.marks != "own":  # then any mark that is in use may have come at any time
        movers, marks = "X" * position.ply, marks.replace("O", "X" if game.marks == "either" else "O")
    if marks.count("X") != movers.count("X"):
        return False
    if before and origin and game.outcome(origin):
        return position == origin
    movers, banned = movers[before.bit_count() :], 0 if before else game.banned
    stacks = [rest for stack in game.stacks if (rest := [cell for cell in stack if not before >> cell & 1])]
    piles = ["".join(marks[cell] for cell in stack).rstrip(".") for stack in stacks]
    if any("." in pile for pile in piles):
        return False
    # Lower case stands for a mark that can't have been the first.
    piles = [
        pile[:1].lower() + pile[1:] if banned >> stack[0] & 1 else pile
        for pile, stack in zip(piles, stacks, strict=True)
    ]
    lines = [] if game.goal.scored else game.completed_lines(position)
    if not lines:
        return can_unstack(piles, movers, {})
    return any(
        can_unstack([*piles[:i], pile[:-1], *piles[i + 1 :]], movers[:-1], {})
        for i, (pile, stack) in enumerate(zip(piles, stacks, strict=True))
        if pile
        and (pile[-1].upper() if len(movers) > 1 else pile[-1]) == movers[-1]
        and all(line >> stack[len(pile) - 1] & 1 for line in lines)
    )


def reached_from_start(game: PlacingRules, position: Position) -> bool:
    start = game.start
    holds_start = not (start.x & ~position.x or start.o & ~position.o)
    return position == start or (holds_start and reachable(game, position, start))


def moves_to(game: PlacingRules, position: Position) -> list[int]:
    """Legal moves from the start to a position that play reaches."""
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
    """Whether taking marks off the tops of the piles can undo the movers' moves, last first.

    `known` keeps the answers, and may be shared between questions about one turn order.
    """
    key = tuple(sorted(filter(None, piles), key=lambda pile: (-len(pile), pile)))
    if len(movers) <= 1:
        return "".join(key) == movers
    if key not in known:
        known[key] = any(pile[0] == movers[0] for pile in key) and any(
            can_unstack((*key[:i], pile[:-1], *key[i + 1 :]), movers[:-1], known)
            for i, pile in enumerate(key)
            if pile[-1].upper() == movers[-1]
        )
    return known[key]
