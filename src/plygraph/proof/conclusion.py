"""What some claims, once proved, say about a position: who wins, and how soon."""

import math
from collections.abc import Collection
from typing import NamedTuple

from plygraph.game.outcomes import PLAYERS, opponent
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.proof.certificate import Claim


class Conclusion(NamedTuple):
    """Each is None where the claims leave it open."""

    x_wins: bool | None
    o_wins: bool | None
    value: str | None
    plies_to_end: int | None

    @property
    def settled(self) -> bool:
        return self.x_wins is not None and self.o_wins is not None


def horizon(game: PlacingRules) -> int | None:
    """The ply by which a win must come, if `depth` stops before the board is full."""
    return game.start.ply + game.depth if game.cut_short and game.depth is not None else None


def line_plies(game: PlacingRules, root: Position, winner: str) -> list[int]:
    """The plies at which a line could end the game in this player's favour."""
    plies = range(root.ply, game.playable.bit_count() if horizon(game) is None else horizon(game) or 0)
    if game.goal.scored:  # lines count only once the board is full
        return [plies.stop] if horizon(game) is None else []
    return [ply + 1 for ply in plies if game.goal.line_outcome(game.mover_at(ply)) == winner]


def conclude(game: PlacingRules, root: Position, claims: Collection[Claim]) -> Conclusion:
    if outcome := game.outcome(root):
        return Conclusion(outcome == "X", outcome == "O", outcome, 0)
    cells, cut = game.playable.bit_count(), horizon(game)
    end = cells if cut is None else cut

    def plies(holder: str, aim: str) -> list[int]:
        return [cells if c.last_ply is None else c.last_ply for c in claims if (c.holder, c.aim) == (holder, aim)]

    # By when each player forces a line, and up to when each is kept from one.
    makes = {player: min(plies(player, "make"), default=cells + 1) for player in PLAYERS}
    blocked = {player: max(plies(opponent(player), "block"), default=root.ply) for player in PLAYERS}
    open_plies = {player: [p for p in line_plies(game, root, player) if p > blocked[player]] for player in PLAYERS}
    by_default = game.goal.full_board if cut is None else None

    def wins(player: str) -> bool:
        return makes[player] <= end or (by_default == player and blocked[opponent(player)] >= end)

    for winner in filter(wins, PLAYERS):
        soonest, latest = min(open_plies[winner], default=end), min(makes[winner], end)
        return Conclusion(winner == "X", winner == "O", winner, latest - root.ply if soonest >= latest else None)
    x_wins, o_wins = (False if blocked[player] >= end and by_default != player else None for player in PLAYERS)
    if x_wins is None or o_wins is None or cut is not None:
        return Conclusion(x_wins, o_wins, None, None)
    return Conclusion(False, False, "draw", cells - root.ply)


def claim_to_play(game: PlacingRules, root: Position, claims: Collection[Claim], player: str) -> Claim | None:
    """The claim whose strategy keeps the value for this player. None if they are lost, or if that is not settled."""
    known = conclude(game, root, claims)
    if not known.settled or known.value == opponent(player):
        return None
    own = [claim for claim in claims if claim.holder == player]
    if makes := [claim for claim in own if claim.aim == "make"]:
        return min(makes, key=lambda claim: claim.last_ply or math.inf)
    return next((claim for claim in own if claim.last_ply == horizon(game)), None)
