"""The one question that the search answers, and which lemmas are sound for it."""

from dataclasses import dataclass

from plygraph.games.board_game import PlacingRules
from plygraph.games.crossing import lines_cross
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.proof.certificate import Claim


@dataclass(frozen=True)
class Question:
    """Can the attacker force the game to end by a line that wins for them, no later than `last_ply`?"""

    attacker: str
    last_ply: int

    @property
    def defender(self) -> str:
        """The attacker's opponent."""
        return opponent(self.attacker)


@dataclass(frozen=True)
class Lemmas:
    """Which lemmas are sound for a question. `docs/lemmas.md` states and proves them."""

    lemmas_from: int  # none is used at a ply where a cell is banned
    racing: bool  # an extra mark never hurts: a cell may dominate another, and only the lines' needs matter
    tempo: bool  # and turns alternate: runs of threats, pairings and potentials
    exchanges: bool  # and there is time for everything: the attacker makes the exchanges that cost nothing
    crossing: bool  # and the players' lines cross: only the attacker's least needs matter
    follow_up: bool  # with gravity, a player can answer each move in its own column
    mirror: bool  # a player can answer each move with its image, and that may do more than a pairing


def lemmas_for(game: PlacingRules, question: Question) -> Lemmas:
    """Returns which lemmas the search may use on this question."""
    cells = game.playable.bit_count()
    # Each player's own lines, and no others, end the game in their favour.
    never_losing = all(game.goal.line_outcome(player) in (player, None) for player in PLAYERS)
    lines_win = never_losing and game.marks == "own" and not game.goal.scored
    alternating = game.alternates
    gravity = len(game.stacks) < cells
    racing = lines_win and not gravity
    return Lemmas(
        lemmas_from=1 if game.banned else 0,
        racing=racing,
        tempo=racing and alternating,
        exchanges=racing and alternating and question.last_ply >= cells,
        crossing=lines_cross(game),
        follow_up=lines_win and alternating and gravity,
        mirror=alternating and not lines_win and not (gravity and game.marks != "own"),
    )


def question_of(game: PlacingRules, claim: Claim) -> Question:
    """Returns the question that a claim answers."""
    attacker = claim.holder if claim.aim == "make" else opponent(claim.holder)
    return Question(attacker, game.playable.bit_count() if claim.last_ply is None else claim.last_ply)
