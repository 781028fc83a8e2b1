"""A game, as users describe it."""

from typing import Any

from plygraph.game.identity import keys_of
from plygraph.tables.computed import Computed
from plygraph.variant.definition import from_keys


class Variant:
    """A game, described by the keys of a variant file, and perhaps a `name`.

    >>> Variant(grid="3x4", k=3)
    >>> Variant(base="hyperbolic", start="X1 O13")

    With `sweep`, it stands for a family, which `compare` takes.
    """

    def __init__(self, **keys: Any) -> None:
        self._definition = from_keys(keys)
        if self._definition.sweep:
            self._definition.members()
        else:
            self._definition.game  # noqa: B018  a mistake is reported where it was made

    @property
    def name(self) -> str:
        return self._definition.name

    @property
    def title(self) -> str:
        return self._definition.title

    def __repr__(self) -> str:
        definition = self._definition
        keys = {key: s.value for key, s in definition.layer.items()} if definition.sweep else keys_of(definition.game)
        return f"Variant({', '.join(f'{key}={value!r}' for key, value in keys.items())})"

    def _repr_png_(self) -> bytes | None:
        if self._definition.sweep:
            return None
        from plygraph.figure import drawing
        from plygraph.figure.page import as_png

        return as_png(drawing.draw(Computed(self._definition.game), "board", width=4.5))
