"""Says which symmetry is meant: by what it does to the picture where that tells it apart, and else by a letter."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from plygraph.game.board import Grid, Tiling
from plygraph.game.permutations import Permutations
from plygraph.game.rules import Game
from plygraph.proof.argument.plans import Symmetry
from plygraph.runtime.arrays import Array

_TURNS = {2: "the half turn", 3: "third turns", 4: "quarter turns"}


def _points(game: Game) -> Array | None:
    """The cells in the plane, about their middle, with y upwards."""
    board = game.board
    if isinstance(board, Grid) and len(board.sides) == 2:
        points = np.array([(column, -row) for row, column in board.points], float)
    elif isinstance(board, Tiling) and board.curvature <= 0:
        points = board.centres[:, :2]
    else:
        return None
    return np.asarray(points - points.mean(axis=0))


def _cycles(game: Game, image: Symmetry) -> str:
    cycles, seen = [], set()
    for cell in range(len(image)):
        cycle = []
        while cell not in seen:
            seen.add(cell)
            cycle.append(game.names[cell])
            cell = image[cell]
        cycles += [f"({' '.join(cycle)})"] if len(cycle) > 1 else []
    return " ".join(cycles)


class SymmetryNames:
    def __init__(self, game: Game) -> None:
        self.game, self.points = game, _points(game)
        self.lettered: dict[Symmetry, str] = {}

    def _motion(self, image: Symmetry, once: bool) -> str | None:
        if self.points is None or np.linalg.matrix_rank(self.points) < 2:
            return None
        cells = [cell for cell in range(len(image)) if self.game.playable >> cell & 1]
        before, after = self.points[cells], self.points[[image[cell] for cell in cells]]
        matrix = np.linalg.lstsq(before, after, rcond=None)[0].T
        if not np.allclose(before @ matrix.T, after, atol=1e-5) or not np.allclose(matrix @ matrix.T, np.eye(2)):
            return None
        degrees = math.degrees(math.atan2(matrix[1, 0], matrix[0, 0])) % 360
        if np.linalg.det(matrix) > 0:
            turn = Fraction(1 - degrees / 360).limit_denominator(len(image))
            if once and turn.denominator > 2:
                return f"{turn} of a turn clockwise"
            return _TURNS.get(turn.denominator, f"turns of 1/{turn.denominator} of a circle")
        if np.allclose(matrix, np.diag(np.diag(matrix))):
            return f"the {'top–bottom' if matrix[0, 0] > 0 else 'left–right'} reflection"
        places = self.points.round(4).tolist()
        kept = sorted((cell for cell in cells if image[cell] == cell), key=places.__getitem__)
        if len(kept) > 1:
            return f"the reflection that keeps {' and '.join(self.game.names[c] for c in sorted((kept[0], kept[-1])))}"
        cell = next(cell for cell in cells if image[cell] != cell)
        return f"the reflection that swaps {self.game.names[cell]} and {self.game.names[image[cell]]}"

    def _on_cells(self, image: Symmetry) -> Symmetry:
        return tuple(self.game.cell_of(move) for move in image[:: self.game.moves_per_cell])

    def name(self, image: Symmetry, once: bool = False) -> str:
        """Of a symmetry that is applied `once`, or else as often as needed."""
        image = self._on_cells(image)
        motion = self._motion(image, once)
        return motion or self.lettered.setdefault(image, f"symmetry s{len(self.lettered) + 1}")

    def generating(self, fixing: Permutations, reply: int, others: Iterable[int]) -> list[str]:
        """The names of a few of the position's symmetries that, between them, carry the reply to all the others."""
        elements: list[Symmetry] = [tuple(image) for image in fixing[1:].tolist()]
        wanted, chosen = set(others), list[Symmetry]()

        def orbit(generators: list[Symmetry]) -> set[int]:
            reached = [reply]
            for move in reached:
                reached += {image[move] for image in generators}.difference(reached)
            return set(reached)

        def worth(image: Symmetry) -> tuple[int, bool, int]:
            known = self._on_cells(image) in self.lettered
            return len(orbit([*chosen, image]) & wanted), known, sum(move == to for move, to in enumerate(image))

        while not wanted <= (reached := orbit(chosen)):
            chosen.append(max((image for image in elements if {image[move] for move in reached} != reached), key=worth))
        return list(dict.fromkeys(map(self.name, chosen)))

    def definitions(self) -> list[str]:
        return [
            f"{name.capitalize()} moves each cell to the next in its bracket: {_cycles(self.game, image)}."
            for image, name in self.lettered.items()
        ]
