"""A game, as users describe it."""

from typing import TYPE_CHECKING, Any

from plygraph.analysis.compare import PROOF_SECONDS
from plygraph.api.drawing import draw
from plygraph.api.families import draw_family
from plygraph.api.references import definition_of, source_of
from plygraph.figures.kinds import FAMILY_KIND
from plygraph.games.board_game import BoardGame, keys_of
from plygraph.games.symmetry import group_of
from plygraph.games.variants.definition import from_keys
from plygraph.proof.proving import Budget

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Variant:
    """A game, described by the keys of a variant file, and perhaps a `name`.

    >>> Variant(grid="3x4", k=3)
    >>> Variant(base="hyperbolic", start="X1 O13")

    With `sweep`, it stands for a family, which `compare` takes.
    """

    def __init__(self, **keys: Any) -> None:
        self.definition = from_keys(keys)
        if self.definition.sweep:
            self.definition.members()
        else:
            self.definition.game  # noqa: B018  a mistake is reported where it was made

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def title(self) -> str:
        return self.definition.title

    @property
    def cells(self) -> "pd.DataFrame":
        """The cells by name, with `playable`, and `x` and `y` as on the axes of "board" and "position"."""
        import pandas as pd

        from plygraph.figures.boards.sketching import sketch_of

        game = self.definition.game
        x, down = sketch_of(game, wide=True).centres.T
        playable = [bool(game.playable >> cell & 1) for cell in range(len(game.names))]
        return pd.DataFrame({"x": x, "y": 0 - down, "playable": playable}, pd.Index(game.names, name="name"))

    @property
    def lines(self) -> list[tuple[str, ...]]:
        """The lines, each as the names of its cells."""
        game = self.definition.game
        return [tuple(game.names[cell] for cell in line) for line in game.lines]

    @property
    def symmetries(self) -> list[tuple[str, ...]]:
        """The symmetries, each as the names of the cells to which `cells` go, in order. The identity is first."""
        game = self.definition.game
        return [tuple(game.names[cell] for cell in element) for element in group_of(game).elements.tolist()]

    def draw(self, kind: str = "board", **options: Any) -> "Figure":
        """Draw a figure, as `Graph.draw` does. "board" and "position" solve nothing, and "family" is of a sweep."""
        if kind == FAMILY_KIND:
            return draw_family([self.definition], Budget(PROOF_SECONDS), **options)
        return draw([source_of(self.definition)], kind, **options)

    def __repr__(self) -> str:
        if self.definition.sweep:
            keys = {key: setting.value for key, setting in self.definition.layer.items()}
        else:
            keys = keys_of(self.definition.game)
        return f"Variant({', '.join(f'{key}={value!r}' for key, value in keys.items())})"

    def _repr_png_(self) -> bytes | None:
        if self.definition.sweep:
            return None
        from plygraph.figures.canvas.picture import as_png

        return as_png(self.draw(width=4.5))


def variant_of(game: BoardGame) -> Variant:
    variant = Variant.__new__(Variant)
    variant.definition = definition_of(game)
    return variant
