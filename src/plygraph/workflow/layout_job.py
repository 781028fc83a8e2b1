"""The layout stage. Its file is private to one run of the workflow, and is remade whenever the code changes."""

import pickle
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from pkgutil import resolve_name

from plygraph.figures.canvas.sizes import inner_width
from plygraph.figures.subject import Scene, Subject
from plygraph.graphs.source import Source
from plygraph.support.files import replacing


def lay_out(source: Source, functions: Mapping[str, str], width: float, out: Path) -> None:
    """Writes each kind's scene to one file. `functions` names the one that lays out each kind."""
    subject = Subject(source, inner_width(72 * width))
    with replacing(out) as temporary, temporary.open("wb") as file:
        for kind, function in functions.items():
            pickle.dump((kind, replace(resolve_name(function)(subject), view=None)), file)


def read_layouts(path: Path) -> Iterator[tuple[str, Scene]]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)
