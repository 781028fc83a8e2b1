"""How a game can end, by name and as a number. A value, the outcome of perfect play, is written the same way."""

OUTCOMES = ("X", "O", "draw")

UNFINISHED = 2  # in place of an outcome
SIGNS = {"X": 1, "O": -1, "draw": 0}
NAMES = {sign: name for name, sign in SIGNS.items()}
