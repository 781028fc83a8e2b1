"""Says which symmetry is meant: by what it does to the picture where that tells it apart, and else by a letter."""

import math
from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from plygraph.explain.plans import Symmetry
from plygraph.games.board_game import PlacingRules
from plygraph.games.boards import Grid, Surface
from plygraph.games.permutations import Permutations
from plygraph.support.arrays import Array
from plygraph.support.phrases import listed

_SOLID = "symmetry"  # any of a solid grid's motions, which are too many to tell apart by name
_SOLID_NOTE = "By symmetry means by a turn or reflection of the whole board that leaves the marks as they are."
_KINDS = {3: "corner", 2: "edge cell", 1: "face cell", 0: "inner cell"}  # by the faces that a cell lies on
_TURNS = {2: "the half turn", 3: "third turns", 4: "quarter turns"}


def _points(game: PlacingRules) -> Array | None:
    """Returns the cells about their middle: in the plane, with y upwards, or in a solid grid's own dimensions."""
    board = game.board
    if isinstance(board, Grid) and len(board.sides) > 2:
        points = np.array(board.points, float)
    elif isinstance(board, Grid):
        points = np.array([(point[-1], -sum(point[:-1])) for point in board.points], float)
    elif isinstance(board, Surface) and board.geometry in ("plane", "hyperbolic"):
        points = board.centres[:, :2]
    else:
        return None
    return np.asarray(points - points.mean(axis=0))


def _cycles(game: PlacingRules, image: Symmetry) -> str:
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
    def __init__(self, game: PlacingRules) -> None:
        self.game, self.points = game, _points(game)
        self.lettered: dict[Symmetry, str] = {}
        self.has_solid = False

    def _matrix(self, image: Symmetry) -> Array | None:
        """Returns the matrix of the turn or reflection that does the same to the cells, if one does."""
        if self.points is None:
            return None
        cells = [cell for cell in range(len(image)) if self.game.playable >> cell & 1]
        before, after = self.points[cells], self.points[[image[cell] for cell in cells]]
        same = np.eye(before.shape[1])  # as far as the cells leave it open, nothing moves
        matrix = same + np.linalg.lstsq(before, after - before, rcond=None)[0].T
        is_motion = np.allclose(before @ matrix.T, after, atol=1e-5) and np.allclose(matrix @ matrix.T, same)
        moved = {tuple(point) for point in (self.points @ matrix.T).round(4).tolist()}
        keeps_the_box = len(matrix) == 2 or moved == {tuple(point) for point in self.points.round(4).tolist()}
        return matrix if is_motion and keeps_the_box else None

    def _of_solid(self, matrix: Array) -> str:
        assert self.points is not None
        points, names = self.points, self.game.names
        if np.allclose(points @ matrix.T, -points):
            return "the reflection through the centre"
        first = points[0]  # a corner, which with the corners next to it fixes a motion
        corners = np.array([first, *(first * np.where(np.arange(len(first)) == i, -1, 1) for i in first.nonzero()[0])])
        before, after = (
            listed([names[np.abs(points - place).sum(axis=1).argmin()] for place in places])
            for places in (corners, corners @ matrix.T)
        )
        return f"the turn or reflection that takes {before} to {after} respectively"

    def _motion(self, image: Symmetry, once: bool) -> str | None:
        if self.points is None or (matrix := self._matrix(image)) is None:
            return None
        if len(matrix) > 2:
            self.has_solid |= not once
            return self._of_solid(matrix) if once else _SOLID
        cells = [cell for cell in range(len(image)) if self.game.playable >> cell & 1]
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
        """Returns the name of a symmetry that is applied `once`, or else as often as needed."""
        image = self._on_cells(image)
        motion = self._motion(image, once)
        return motion or self.lettered.setdefault(image, f"symmetry s{len(self.lettered) + 1}")

    def generating(self, fixing: Permutations, reply: int, others: Iterable[int]) -> list[str]:
        """Returns the names of a few of the position's symmetries that together carry the reply to the others."""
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

    def kind(self, moves: Iterable[int]) -> str:
        """Returns the word for these cells, if they are just the cells of one kind in a box of three dimensions."""
        board, cells = self.game.board, sorted(moves)
        if not isinstance(board, Grid) or len(board.sides) != 3 or min(board.sides) < 2 or self.game.moves_per_cell > 1:
            return ""
        faces = [
            sum(at in (0, side - 1) for at, side in zip(point, board.sides, strict=True)) for point in board.points
        ]
        of_its_kind = [cell for cell, number in enumerate(faces) if number == faces[cells[0]]]
        return _KINDS[faces[cells[0]]] if cells == of_its_kind else ""

    def definitions(self) -> list[str]:
        """Returns a sentence for each name that was given and does not explain itself."""
        sentences = [_SOLID_NOTE] if self.has_solid else []
        for image, name in self.lettered.items():
            cycles = _cycles(self.game, image)
            sentences.append(f"{name.capitalize()} moves each cell to the next in its bracket: {cycles}.")
        return sentences
