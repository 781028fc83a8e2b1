"""Looks for places for a small hypergraph's cells at which every line is straight.

Many random starts are relaxed at once. In each round every line pulls its cells on to a straight line, at first evenly
spaced too, while cells push each other apart and off the lines that they are not on. Newton's method then makes them
exact. That seldom finds the best drawing of a grid whose cells are out of order, so cells are also shuffled on a square
lattice. The roomiest result is taken. It is a search, and may miss a drawing. Points are complex numbers here.
"""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from plygraph.figures.boards.sketch import Points
from plygraph.support.arrays import Array

Lines = Sequence[tuple[int, ...]]

_MOST_CELLS, _MOST_LINES = 25, 24
_STARTS, _ROUNDS = 40, 130
_SWAPS = 8  # that are tried on the lattice, for each square of the number of cells
_CROOKED = 1e-3  # of a line's length: a cell that is further from it than this is not on it
_CLEARANCE = 0.4  # between a line and another cell, as a share of the least distance between cells
_LEAST_TURN = 0.15  # the sine of the angle at which two lines may meet
_LEAST_ROOM = 0.45  # the share of their spacing that cells must keep


def _members(count: int, lines: Lines) -> Array:
    return np.array([[cell in line for cell in range(count)] for line in lines])


def _along_lines(points: Array, members: Array) -> tuple[Array, Array]:
    """Returns [..., line, cell]: each cell's place along and across the line's best fit; and that fit's direction."""
    offsets = points[..., None, :] - (points @ members.T / members.sum(axis=1))[..., None]
    heading = np.exp(0.5j * np.angle((offsets * offsets * members).sum(axis=-1, keepdims=True)))
    return offsets * heading.conj(), heading


def _beside(seen: Array, members: Array) -> Array:
    """Returns the step from the nearest point of each line's stretch to each cell."""
    own = seen.real * members  # the others count as 0, which is the middle of the stretch
    return np.asarray(seen - np.clip(seen.real, own.min(axis=-1, keepdims=True), own.max(axis=-1, keepdims=True)))


def _rounded(points: Array) -> Array:
    """Returns the places, stretched until they spread equally in all directions, which bends no line, and keeps them
    from collapsing.
    """
    points = points - points.mean(axis=-1, keepdims=True)
    spread, skew = (np.abs(points) ** 2).mean(axis=-1, keepdims=True), (points**2).mean(axis=-1, keepdims=True)
    points = points - points.conj() * skew / (spread + np.sqrt(np.maximum(spread**2 - np.abs(skew) ** 2, 1e-12)))
    return np.asarray(points / np.sqrt((np.abs(points) ** 2).mean(axis=-1, keepdims=True) + 1e-12))


def _pushes(offsets: Array, reach: float) -> Array:
    distances = np.abs(offsets)
    return np.asarray(offsets * (np.maximum(reach - distances, 0) / (distances + 1e-9)))


def _relaxed(members: Array, chance: np.random.Generator) -> Array:
    """Returns relaxed places, as [start, cell]."""
    count, sizes = members.shape[1], members.sum(axis=1, keepdims=True)
    points = _rounded(chance.normal(size=(_STARTS, count, 2)) @ (1, 1j))
    pitch, degrees = 2.4 / count**0.5, np.maximum(members.sum(axis=0), 1)
    for left in np.linspace(1, 0, _ROUNDS):
        seen, heading = _along_lines(points, members)
        ranks = np.where(members, seen.real, np.inf).argsort(axis=-1).argsort(axis=-1)
        steps = (ranks - (sizes - 1) / 2) * members
        even = steps * (steps * seen.real).sum(axis=-1, keepdims=True) / (steps**2).sum(axis=-1, keepdims=True)
        pulls = (left * (even - seen.real) - 1j * seen.imag) * members
        off_lines = _pushes(_beside(seen, members), 0.4 * pitch) * ~members
        apart = _pushes(points[:, :, None] - points[:, None], 0.85 * pitch).sum(axis=2)
        pushes = apart + (off_lines * heading).sum(axis=1) * (left < 0.4)
        shakes = 0.6 * pitch * max(left - 0.3, 0) * chance.normal(size=(_STARTS, count, 2)) @ (1, 1j)
        points = _rounded(points + 1.5 * (pulls * heading).sum(axis=1) / degrees + (0.03 + left) * pushes + shakes)
    return points


def _lattice(count: int) -> Array:
    """Returns the smallest square of points that has this many, in reading order."""
    side = math.ceil(count**0.5)
    return np.asarray(np.column_stack(np.divmod(np.arange(side**2), side)) @ (1j, 1))


def _on_a_lattice(members: Array, chance: np.random.Generator) -> Array:
    """Returns places as [start, cell], found by annealing, in which two lattice points exchange their cells."""
    count, sizes, weights = members.shape[1], members.sum(axis=1), members.T.astype(complex)
    lattice, starts = _lattice(count), np.arange(_STARTS)[:, None]
    points, bend = chance.permuted(np.tile(lattice, (_STARTS, 1)), axis=1), np.full(_STARTS, np.inf)
    for heat in np.geomspace(0.5, 0.1, _SWAPS * count**2):
        tried, pairs = points.copy(), chance.integers(len(lattice), size=(_STARTS, 2))
        tried[starts, pairs] = points[starts, pairs[:, ::-1]]
        own = tried[:, :count]
        sums = own @ weights
        spread, skew = (own * own.conj()) @ weights - sums * sums.conj() / sizes, own**2 @ weights - sums**2 / sizes
        new = np.sqrt(np.abs(spread.real - np.abs(skew))).sum(axis=1)  # 0 if every line is straight
        taken = new < bend + heat * chance.exponential(size=_STARTS)
        points[taken], bend[taken] = tried[taken], new[taken]
    return np.asarray(points[:, :count])


def _exact(points: Array, lines: Lines) -> Array:
    """Returns the nearest places at which each cell of a line makes no area with its first two."""
    triples = np.array([(*line[:2], cell) for line in lines for cell in line[2:]])
    for _ in range(8):
        a, b, c = points[triples.T]
        slopes = np.zeros((len(triples), len(points)), complex)
        np.put_along_axis(slopes, triples, 1j * np.column_stack([c - b, a - c, b - a]), axis=1)
        step = np.linalg.lstsq(slopes.view(float), ((b - a).conj() * (c - a)).imag, rcond=1e-4)[0]
        points = points - step.view(complex)
    return points


def _spacing(points: Array) -> float:
    """Returns the least distance between cells, as a share of the greatest."""
    distances = np.abs(points[:, None] - points)[np.triu_indices(len(points), 1)]
    return float(distances.min() / max(distances.max(), 1e-12))


def _room(points: Array, members: Array) -> float:
    """Returns the cells' spacing, or 0 if a line is bent, grazes another cell, or runs on into another line."""
    seen, heading = _along_lines(points, members)
    own, size = seen * members, np.abs(points[:, None] - points).max()
    is_bent = (np.abs(own.imag).max(axis=1) > _CROOKED * np.ptp(own.real, axis=1)).any()
    grazes = (np.abs(_beside(seen, members))[~members] < _CLEARANCE * _spacing(points) * size).any()
    runs_on = np.triu((members @ members.T) & (np.abs((heading * heading.conj().T).imag) < _LEAST_TURN), 1).any()
    return 0 if is_bent or grazes or runs_on else _spacing(points)


def _upright(points: Array, members: Array) -> Array:
    """Returns the places with a line level, in the smallest box, and with the first cell towards the north-west."""
    levelled = [points * heading.conj() for heading in _along_lines(points, members)[1]]
    points = min(levelled, key=lambda each: round(np.ptp(each.real) * np.ptp(each.imag), 6))
    turns = (1, -1, 1j, -1j) if np.ptp(points.imag) > 0.99 * np.ptp(points.real) else (1, -1)
    images = [turn * each for each in (points, points.conj()) for turn in turns]
    return np.asarray(min(images, key=lambda each: (round(each[0].real + each[0].imag, 6), each[1].imag)))


def are_straight(points: Points, lines: Lines) -> bool:
    """Returns whether every line is straight, and clear of the cells that are not on it."""
    if not lines or len(lines) > _MOST_LINES or min(map(len, lines)) < 2:
        return False
    return _room(points @ (1, 1j), _members(len(points), lines)) > 0


def straightened(places: Points, lines: Lines) -> Points:
    """Returns places at which every line is straight.

    These places are kept if they will do, if the board is large, or if no roomy drawing is found.
    """
    count, lines = len(places), [line for line in lines if len(line) > 1]
    if count > _MOST_CELLS or not 1 < len(lines) <= _MOST_LINES or max(map(len, lines)) < 3:
        return places
    if any(len(set(one) & set(other)) > 1 for one, other in itertools.combinations(lines, 2)):
        return places  # if both were straight, one would hide the other
    members, chance, given = _members(count, lines), np.random.default_rng(0), places @ (1, 1j)
    if _room(given, members):
        return places
    best = _lattice(count)[:count]  # in reading order, which is how a square board is usually numbered
    if not _room(best, members):
        starts = [given, *_relaxed(members, chance)]
        found = [*_on_a_lattice(members, chance), *(_exact(points, lines) for points in starts)]
        best = max(found, key=lambda points: round(_room(points, members), 6))
        if _room(best, members) < _LEAST_ROOM * _spacing(given):
            return places
        best = _upright(best - best.mean(), members)
    return np.column_stack([best.real, best.imag])
