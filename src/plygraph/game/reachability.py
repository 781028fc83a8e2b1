"""Whether legal play leads to an arrangement of marks."""

from collections.abc import Iterable

from plygraph.game.position import Position
from plygraph.game.rules import Game


def reachable(game: Game, position: Position) -> bool:
    """Whether legal play from the empty board leads here. The marks must fit the turn order."""
    movers = "".join(game.mover(ply) for ply in range(position.ply))
    marks = game.spell(position)
    piles = ["".join(marks[cell] for cell in stack).rstrip(".") for stack in game.stacks]
    if any("." in pile for pile in piles):
        return False
    # Lower case stands for a mark that can't have been the first.
    piles = [
        pile[:1].lower() + pile[1:] if game.banned >> stack[0] & 1 else pile
        for pile, stack in zip(piles, game.stacks, strict=True)
    ]
    lines = game.completed_lines(position)
    if not lines:
        return can_unstack(piles, movers, {})
    return any(
        can_unstack([*piles[:i], pile[:-1], *piles[i + 1 :]], movers[:-1], {})
        for i, (pile, stack) in enumerate(zip(piles, game.stacks, strict=True))
        if pile
        and (pile[-1].upper() if len(movers) > 1 else pile[-1]) == movers[-1]
        and all(line >> stack[len(pile) - 1] & 1 for line in lines)
    )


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
