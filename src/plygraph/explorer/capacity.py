"""How large a graph a page holds. It is judged without solving, so that a workflow can ask beforehand."""

from collections.abc import Mapping
from typing import Any

from plygraph.games.board_game import BoardGame, with_cells
from plygraph.graphs.families import solver_for
from plygraph.graphs.source import Source
from plygraph.support.errors import TooLargeError

PAGE_STATES = 4_000_000  # as estimated; a page takes about 2 bytes for each
MOVING_STATES = 1_500_000  # likewise, where pieces move and each takes about 5
CHANCE_STATES = 500_000  # beyond this, the chances in random play are left out
WHOLE_STATES, WHOLE_EDGES = 100_000, 600_000  # beyond either, a neighbourhood is drawn over the density
LISTED_STATES, LISTED_EDGES = 500_000, 2_500_000  # of a game in Python; also of its real positions and moves
PROOF_STEPS = 1_000_000  # a page takes about 8 bytes for each


def has_room(game: BoardGame) -> bool:
    """Tells whether a page can hold the game's states. If not, it has the board, and perhaps a proof."""
    try:
        expected = solver_for(game).estimate("tables")
    except TooLargeError:
        return False
    return expected is not None and expected.states <= (PAGE_STATES if game.only_places else MOVING_STATES)


def has_room_for_moves(summary: Mapping[str, Any]) -> bool:
    """Tells whether a page can list every move of a game without a board, which must be solved first."""
    return bool(summary["states"] <= LISTED_STATES and summary["edges"] <= LISTED_EDGES)


def can_play(source: Source) -> bool:
    """Tells whether a page can hold the states of this solved game, and let them be played."""
    return has_room(with_cells(source.game)) if source.game.board else has_room_for_moves(source.summary)
