"""What some claims, once proved, say about a position: who wins, and how soon."""

import math
from collections.abc import Collection
from typing import NamedTuple

from plygraph.games.board_game import PlacingRules
from plygraph.games.crossing import wins_by_blocking
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.position import Position
from plygraph.proof.certificate import Claim


class Conclusion(NamedTuple):
    """What is known of a position. A field is None where the claims leave it open."""

    x_wins: bool | None
    o_wins: bool | None
    value: str | None
    plies_to_end: int | None

    @property
    def settled(self) -> bool:
        """Whether it is known of each player if they win."""
        return self.x_wins is not None and self.o_wins is not None


def horizon(game: PlacingRules) -> int | None:
    """Returns the ply by which a win must come, or None unless `depth` stops play before the board is full."""
    return game.start.ply + game.depth if game.cut_short and game.depth is not None else None


def line_plies(game: PlacingRules, root: Position, winner: str) -> list[int]:
    """Returns the plies at which a line could end the game in this player's favour."""
    cut = horizon(game)
    end = game.playable.bit_count() if cut is None else cut
    if game.goal.scored:  # lines count only once the board is full
        return [end] if cut is None else []
    return [ply + 1 for ply in range(root.ply, end) if game.goal.line_outcome(game.mover_at(ply)) == winner]


def conclude(game: PlacingRules, root: Position, claims: Collection[Claim]) -> Conclusion:
    """Returns what these claims, if they hold, show of the root."""
    if outcome := game.outcome(root):
        return Conclusion(outcome == "X", outcome == "O", outcome, 0)
    cells, cut = game.playable.bit_count(), horizon(game)
    end = cells if cut is None else cut

    def plies(holder: str, aim: str) -> list[int]:
        """Returns the last plies of a player's claims with this aim."""
        own = [claim for claim in claims if (claim.holder, claim.aim) == (holder, aim)]
        return [cells if claim.last_ply is None else claim.last_ply for claim in own]

    # By when each player forces a line, and up to when each is kept from one.
    makes = {player: min(plies(player, "make"), default=cells + 1) for player in PLAYERS}
    blocked = {player: max(plies(opponent(player), "block"), default=root.ply) for player in PLAYERS}
    by_default = game.goal.full_board if cut is None else None  # the outcome if no line is made

    for winner in PLAYERS:
        if makes[winner] <= end or (blocked[opponent(winner)] >= end and wins_by_blocking(game, winner)):
            soonest = min((ply for ply in line_plies(game, root, winner) if ply > blocked[winner]), default=end)
            latest = min(makes[winner], end)
            plies_to_end = latest - root.ply if soonest >= latest else None
            return Conclusion(winner == "X", winner == "O", winner, plies_to_end)

    def cannot_win(player: str) -> bool:
        return blocked[player] >= end and by_default != player

    x_wins = False if cannot_win("X") else None
    o_wins = False if cannot_win("O") else None
    if x_wins is None or o_wins is None or cut is not None:
        return Conclusion(x_wins, o_wins, None, None)
    return Conclusion(False, False, "draw", cells - root.ply)


def claim_to_play(game: PlacingRules, root: Position, claims: Collection[Claim], player: str) -> Claim | None:
    """Returns the claim whose strategy keeps the value for this player, or None if they lose or it is unsettled."""
    known = conclude(game, root, claims)
    if not known.settled or known.value == opponent(player):
        return None
    own = [claim for claim in claims if claim.holder == player]
    if makes := [claim for claim in own if claim.aim == "make"]:
        return min(makes, key=lambda claim: claim.last_ply or math.inf)
    return next((claim for claim in own if claim.last_ply == horizon(game)), None)
