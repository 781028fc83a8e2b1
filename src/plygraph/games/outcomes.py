"""How a game can end, and the goals that decide it. A value, the outcome of perfect play, is written as an outcome is.

Each goal is one piece of data, which the rules, every solver and the explorer read.
"""

from dataclasses import dataclass, replace

PLAYERS = ("X", "O")
OUTCOMES = (*PLAYERS, "draw")
SIDES = tuple(outcome.lower() for outcome in OUTCOMES)  # the suffixes of columns that are given for each outcome

SIGNS = {"X": 1, "O": -1, "draw": 0}
NAMES = {sign: name for name, sign in SIGNS.items()}
SIGNS_IN_ORDER = tuple(SIGNS[outcome] for outcome in OUTCOMES)
UNFINISHED = 2  # in place of a sign, where play goes on


def opponent(player: str) -> str:
    return "O" if player == "X" else "X"


@dataclass(frozen=True)
class Goal:
    """What ends a game, and how. A line that ends it always gives it a winner, so a draw needs a full board."""

    name: str
    x_line: str | None  # the winner when X completes a line; None if play goes on
    o_line: str | None
    full_board: str  # the outcome when the board fills first
    phrase: str = ""  # how it differs from tic-tac-toe's
    scored: bool = False  # whether a full board goes to the player with more lines, and to `full_board` only on a tie

    def line_outcome(self, player: str) -> str | None:
        """Returns who wins when this player completes a line, or None if play goes on."""
        return self.x_line if player == "X" else self.o_line


GOALS = {
    goal.name: goal
    for goal in (
        Goal("normal", x_line="X", o_line="O", full_board="draw"),
        Goal("misere", x_line="O", o_line="X", full_board="draw", phrase="a line loses"),
        Goal("maker-breaker", x_line="X", o_line=None, full_board="O", phrase="X wins by a line, O by preventing one"),
        Goal("avoider-enforcer", x_line="O", o_line=None, full_board="X", phrase="X loses by a line, and else wins"),
        Goal("most-lines", x_line=None, o_line=None, full_board="draw", phrase="more lines win", scored=True),
    )
}

# The marks that X may place, and those that O may.
MARKS = {"own": ("X", "O"), "shared": ("X", "X"), "either": ("XO", "XO")}
_ORDER_AND_CHAOS = replace(GOALS["maker-breaker"], o_line="X", phrase="any line wins for X, and a full board for O")


def goals_with(marks: str) -> dict[str, Goal]:
    """Returns, by name, the goals that have a meaning with this value of `marks`.

    Where a mark is nobody's own, a line belongs to whoever completes it.
    """
    if marks == "own":
        return GOALS
    goals = {name: GOALS[name] for name in ("normal", "misere")}
    if marks == "either":
        goals["maker-breaker"] = _ORDER_AND_CHAOS
    return goals
