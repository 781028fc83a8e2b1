"""The layout stage. Its file is private to one run of the workflow, and is remade whenever the code changes."""

import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path

from plygraph.game.rules import Game
from plygraph.layout.sizes import inner_width
from plygraph.layout.subject import LaidOut, Subject
from plygraph.runtime.files import replacing
from plygraph.tables.computed import Computed
from plygraph.tables.stored import Stored


def lay_out(game: Game, folder: Path, kinds: Sequence[str], width: float, out: Path) -> None:
    """The board needs no graph, so a variant that is too large to solve still gets it."""
    source = Stored(folder) if set(kinds) - {"board"} else Computed(game)
    subject = Subject(source, inner_width(72 * width))
    with replacing(out) as temporary, temporary.open("wb") as file:
        for kind in kinds:
            pickle.dump(subject.lay_out(kind), file)


def read_layouts(path: Path) -> Iterator[LaidOut]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)
