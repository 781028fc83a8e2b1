"""What `Graph` and `Variant` both take: the options of `draw`, and an id in place of a position."""

from collections.abc import Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, TypeGuard

from plygraph.api.proof import Proof
from plygraph.tables.routes import play_to
from plygraph.tables.source import Source

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw(source: Source, kind: str, **options: Any) -> "Figure":
    from plygraph.figure import drawing

    if isinstance(options.get("highlight"), Proof):
        options["highlight"] = options["highlight"].proved
    options |= {"after": as_moves(source, options.get("after")), "numbers": options.get("numbers") or None}
    options["thumbnails"] = None if options.get("thumbnails", True) else False
    return drawing.draw(source, kind, **options)


def draw_together(sources: Sequence[Source], kind: str, **options: Any) -> "Figure":
    if len(sources) == 1:
        return draw(sources[0], kind, **options)
    from plygraph.figure.side_by_side import draw_side_by_side

    return draw_side_by_side(sources, kind, **options)


def is_id(position: Any) -> TypeGuard[int]:
    """Text is never an id."""
    return isinstance(position, Integral) and not isinstance(position, bool)


def path(source: Source, state: Any, cleanly: bool = True) -> str:
    """Moves that reach an id or a board."""
    position = source.position_of(int(state)) if is_id(state) else source.game.read(state).position
    return " ".join(play_to(source, position, cleanly))


def as_moves(source: Source, position: Any) -> Any:
    return path(source, position, cleanly=False) if is_id(position) else position
