"""Whether the board can fill with no line made. In Hex, Sim and Notakto it can't, so no rule for that is needed."""

from plygraph.game.masks import cells_of
from plygraph.game.outcomes import PLAYERS
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules

_TRIES = 200_000  # a fraction of a second


def can_fill(game: PlacingRules) -> bool | None:
    """None if trying ways to fill it does not soon tell. The order in which play could fill them is not considered."""
    empty = cells_of(game.playable & ~game.start.taken)
    letters = [game.letters(ply) for ply in range(game.start.ply, game.start.ply + len(empty))]
    most = {letter: sum(letter in own for own in letters) for letter in PLAYERS}
    through = {
        (letter, cell): [line for line in game.ending_lines(letter) if line >> cell & 1]
        for letter in PLAYERS
        for cell in empty
    }
    pending: list[tuple[Position, int]] = [(game.start, 0)]
    for _ in range(_TRIES):
        if not pending:
            return False
        position, filled = pending.pop()
        if filled == len(empty):
            return True
        for letter in PLAYERS[:: -1 if filled % 2 else 1]:
            made = position.marked(letter, empty[filled])
            marks = made.marks(letter)
            is_allowed = (marks & ~game.start.taken).bit_count() <= most[letter]
            if is_allowed and all(line & ~marks for line in through[letter, empty[filled]]):
                pending.append((made, filled + 1))
    return None
