import plygraph

RING = 8  # the points of the ring are 0 to 7
CENTRE = 8


def can_move(position: str, point: int) -> bool:
    """Returns whether the piece on this point may slide to the empty one."""
    if point == CENTRE:
        return True
    neighbours = (position[(point - 1) % RING], position[(point + 1) % RING])
    if position[CENTRE] == ".":
        return any(neighbour != position[point] for neighbour in neighbours)
    return "." in neighbours


class MuTorere(plygraph.Rules):
    """Slide a piece to the empty point: round the ring, out of the centre, or into the centre from beside an opposing
    piece. A player who can't move loses."""

    title = "Mū Tōrere"
    start = "XXXXOOOO."  # the eight points of the ring, and then the centre
    picture = plygraph.Picture(discs={"X": "X", "O": "O"}, widths={"XO": 0.8}, cells=["123", "8c4", "765"])

    def moves(self, position: str, player: str) -> dict[str, str]:
        """A move is named by the point that it leaves: 1 to 8 clockwise from the top left, or c for the centre."""
        empty, moves = position.index("."), {}
        for point, mark in enumerate(position):
            if mark == player and can_move(position, point):
                board = list(position)
                board[point], board[empty] = ".", player
                moves["12345678c"[point]] = "".join(board)
        return moves

    def canonical(self, position: str) -> str:
        """Returns the least of the position's rotations and reflections."""
        rings = (position[:RING], position[:RING][::-1])
        return min(ring[turn:] + ring[:turn] for ring in rings for turn in range(RING)) + position[CENTRE]

    def show(self, position: str) -> str:
        return "{0}{1}{2}\n{7}{8}{3}\n{6}{5}{4}".format(*position)
