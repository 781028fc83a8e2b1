"""A board that is nothing but named cells and lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Hypergraph:
    names: tuple[str, ...]
    lines: tuple[tuple[int, ...], ...]
    coordinates: tuple[tuple[float, float], ...] | None = None

    @property
    def label(self) -> str:
        return "hypergraph"


def natural_order(names: Iterable[str]) -> list[str]:
    """Returns the distinct names, sorted so that the numbers in them count up: a2 comes before a10."""

    def key(name: str) -> tuple[list[str | int], str]:
        pieces = re.split(r"([0-9]+)", name)
        return [int(piece) if i % 2 else piece for i, piece in enumerate(pieces)], name

    return sorted(set(names), key=key)
