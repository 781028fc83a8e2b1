import plygraph


class SOS(plygraph.Rules):
    """Write an S or an O in any empty cell of the row. Whoever first completes SOS wins."""

    def __init__(self, cells: int = 7) -> None:
        self.start = "." * cells

    def moves(self, position: str, player: str) -> dict[str, str]:
        return {
            f"{letter}{cell + 1}": position[:cell] + letter + position[cell + 1 :]
            for cell, mark in enumerate(position)
            for letter in "SO"
            if mark == "."
        }

    def outcome(self, position: str, player: str) -> str | None:
        if "SOS" in position:
            return "O" if player == "X" else "X"  # the one who has just moved
        return None if "." in position else "draw"

    def canonical(self, position: str) -> str:
        return min(position, position[::-1])
