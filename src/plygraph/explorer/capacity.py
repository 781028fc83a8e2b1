"""How large a graph a page holds. It is judged without solving, so that a workflow can ask beforehand."""

from plygraph.engine.estimate import estimate
from plygraph.game.rules import Game
from plygraph.text.amounts import count_text
from plygraph.text.errors import TooLargeError

PAGE_STATES = 4_000_000  # as estimated; a page takes about 2 bytes for each
CHANCE_STATES = 500_000  # beyond this, the chances in random play are left out
WHOLE_STATES, WHOLE_EDGES = 100_000, 600_000  # beyond either, a neighbourhood is drawn over the density


def require_room(game: Game) -> None:
    states = estimate(game, "tables").states
    if states > PAGE_STATES:
        raise TooLargeError(
            f"{game.name} is too large for a page: it has about {count_text(states)} states, and a page holds "
            f"{PAGE_STATES:,}. Explore a part of it: give it a 'start' with more marks, with "
            "--set start=MOVES or in its file."
        )
