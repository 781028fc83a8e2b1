"""How a game can end, by name and as a number. A value, the outcome of perfect play, is written the same way."""

PLAYERS = ("X", "O")
OUTCOMES = (*PLAYERS, "draw")
SIDES = tuple(outcome.lower() for outcome in OUTCOMES)  # the suffixes of columns that are given for each outcome

SIGNS = {"X": 1, "O": -1, "draw": 0}
NAMES = {sign: name for name, sign in SIGNS.items()}
SIGNS_IN_ORDER = tuple(SIGNS[outcome] for outcome in OUTCOMES)
UNFINISHED = 2  # in place of a sign, where play goes on


def opponent(player: str) -> str:
    return "O" if player == "X" else "X"
