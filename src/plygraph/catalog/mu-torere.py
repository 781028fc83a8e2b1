import plygraph

CENTRE = 8


class MuTorere(plygraph.Rules):
    """Slide a piece to the empty point: round the ring, out of the centre, or into the centre from beside an opposing
    piece. A player who can't move loses."""

    title = "Mū Tōrere"
    start = "XXXXOOOO."  # the eight points of the ring, and then the centre

    def moves(self, position: str, player: str) -> dict[str, str]:
        """A move is named by the point that it leaves: 1 to 8 clockwise from the top left, or c for the centre."""
        empty, moves = position.index("."), {}
        for point in (point for point, mark in enumerate(position) if mark == player):
            neighbours = position[(point - 1) % 8] + position[(point + 1) % 8]
            if point == CENTRE or (neighbours != 2 * player if empty == CENTRE else "." in neighbours):
                board = list(position)
                board[point], board[empty] = ".", player
                moves["12345678c"[point]] = "".join(board)
        return moves

    def canonical(self, position: str) -> str:
        rings = (position[:CENTRE], position[:CENTRE][::-1])
        return min(ring[turn:] + ring[:turn] for ring in rings for turn in range(8)) + position[CENTRE]

    def show(self, position: str) -> str:
        return "{0}{1}{2}\n{7}{8}{3}\n{6}{5}{4}".format(*position)
