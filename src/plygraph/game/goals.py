"""The goals."""

# For each goal: the outcome when X makes a line, when O does (None: play goes on), and when the board fills.
GOALS: dict[str, tuple[str, str | None, str]] = {
    "normal": ("X", "O", "draw"),
    "misere": ("O", "X", "draw"),
    "maker-breaker": ("X", None, "O"),
}
