"""The goals. Each is one piece of data, which the rules, every solver and the explorer read."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Goal:
    """What ends a game, and how. A line that ends it always gives it a winner, so a draw needs a full board."""

    name: str
    x_line: str | None  # the winner when X completes a line; None if play goes on
    o_line: str | None
    full_board: str  # the outcome when the board fills first
    phrase: str = ""  # how it differs from tic-tac-toe's

    def line_outcome(self, player: str) -> str | None:
        return self.x_line if player == "X" else self.o_line


GOALS = {
    goal.name: goal
    for goal in (
        Goal("normal", x_line="X", o_line="O", full_board="draw"),
        Goal("misere", x_line="O", o_line="X", full_board="draw", phrase="a line loses"),
        Goal("maker-breaker", x_line="X", o_line=None, full_board="O", phrase="X wins by a line, O by preventing one"),
    )
}
