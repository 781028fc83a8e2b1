"""Draws more points or edges than could be told apart, by how many fall on each pixel."""

from collections.abc import Callable

import numpy as np
from matplotlib.colors import to_rgb

from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import Page
from plygraph.support.arrays import Array


def _pixels(points: Array, box: Box, shape: tuple[int, int]) -> Array:
    column = np.clip(((points[:, 0] - box.left) / box.width * shape[1]).astype(np.intp), 0, shape[1] - 1)
    row = np.clip(((points[:, 1] - box.top) / box.height * shape[0]).astype(np.intp), 0, shape[0] - 1)
    return np.asarray(row * shape[1] + column)


def _blurred(image: Array) -> Array:
    for axis in (0, 1):
        image = 0.5 * image + 0.25 * (np.roll(image, 1, axis) + np.roll(image, -1, axis))
    return image


def speckle(page: Page, box: Box, points: Array, colours: Array) -> None:
    """Draws points by their density.

    Each pixel takes the mean colour of its points, and is the more opaque the more it has.
    """
    shape = (page.pixels(box.height), page.pixels(box.width))
    pixels = _pixels(points, box, shape)
    count, *sums = (
        _blurred(np.bincount(pixels, weights, shape[0] * shape[1]).reshape(shape).astype(np.float32))
        for weights in (None, *colours[:, :3].T)
    )
    channels = [np.where(count > 0, total / np.maximum(count, 1e-9), 1) for total in sums]
    opacity = 1 - np.exp(-count * 4 * (shape[1] / box.width / 4) ** 2)
    page.image((np.dstack([*channels, opacity]).clip(0, 1) * 255).astype(np.uint8), box)


def nearest(page: Page, box: Box, points: Array, colours: Array) -> None:
    """Draws points, given from back to front, as small opaque specks."""
    shape = (round(2.2 * box.height) + 1, round(2.2 * box.width) + 1)
    front = np.full(shape[0] * shape[1], -1)
    np.maximum.at(front, _pixels(points, box, shape), np.arange(len(points)))
    image = np.where(front[:, None] >= 0, colours[front], (1, 1, 1, 0))
    page.image((255 * image).astype(np.uint8).reshape(*shape, 4), box)


def mosaic(page: Page, box: Box, points: Array, side: float, pool: Callable[[Array], tuple[Array, Array]]) -> None:
    """Draws tiles of this side. From each point's tile, `pool` gives the tiles that hold any, and their colours."""
    shape = (round(box.height / side) + 1, round(box.width / side) + 1)
    tiles, colours = pool(_pixels(points, box, shape))
    image = np.zeros((shape[0] * shape[1], 4), np.uint8)
    image[tiles] = np.rint(255 * colours)
    page.image(image.reshape(*shape, 4), box, smooth=False)


def haze(page: Page, box: Box, starts: Array, ends: Array, colour: str, strength: float) -> None:
    """Draws straight edges as a faint wash, darker where more of them pass."""
    shape = (max(2, round(box.height)), max(2, round(box.width)))
    lengths = np.linalg.norm(ends - starts, axis=1)
    generator, count = np.random.default_rng(0), np.zeros(shape[0] * shape[1])
    rounds = max(8, 6_000_000 // len(starts))
    for i in range(rounds):
        along = ((i + generator.random(len(starts), np.float32)) / rounds)[:, None]
        count += np.bincount(_pixels(starts + along * (ends - starts), box, shape), lengths, len(count))
    image = _blurred(_blurred(count.reshape(shape)))
    opacity = strength * np.minimum(image / max(np.percentile(image[image > 0], 99), 1e-9), 1) ** 0.7
    page.image(np.dstack([*(np.full(shape, part) for part in to_rgb(colour)), opacity]), box)
