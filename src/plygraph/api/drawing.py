"""Draws one game, or several side by side, as a figure or into a file."""

from collections.abc import Callable, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from plygraph.analysis.evaluators import quickest
from plygraph.api.proof import Proof
from plygraph.api.references import as_moves
from plygraph.graphs.source import Source
from plygraph.proof.proving import Attempt, Budget
from plygraph.support.errors import VariantError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from plygraph.figures.settings import FigureSettings


def as_asked(options: dict[str, Any]) -> dict[str, Any]:
    """Returns a user's options as the figures take them, in which None is what was not asked for."""
    asked = dict(options)
    asked["numbers"] = options.get("numbers") or None
    asked["thumbnails"] = None if options.get("thumbnails", True) else False
    if isinstance(options.get("highlight"), Proof):
        asked["highlight"] = options["highlight"].proved
    return asked


def draw(sources: Sequence[Source], kind: str, **options: Any) -> "Figure":
    """Returns a figure of one game, or of several side by side. The options are those of `Graph.draw`."""
    options = as_asked(options)
    if len(sources) != 1:
        from plygraph.figures.side_by_side import draw_side_by_side

        return draw_side_by_side(sources, kind, **options)
    from plygraph.figures import drawing

    options["after"] = as_moves(sources[0], options.get("after"))
    return drawing.draw(sources[0], kind, **options)


def save(out: Path, make: Callable[[], "Figure"], dpi: int) -> str | None:
    """Makes a figure without the user's own settings of matplotlib, and writes it. Returns its caption."""
    from plygraph.figures import drawing
    from plygraph.figures.canvas.global_settings import plain

    drawing.check_format(out)
    with plain():
        figure = make()
        drawing.save(figure, out, dpi)
    return vars(figure).get("caption")


def within_budget(source: Source, budget: Budget, known: Attempt | None, after: Any, depth: Any) -> dict[str, Any]:
    """Returns the options by which one game's figure keeps to a budget, and uses a proof that is already known.

    That proof's own graph is what is drawn, unless `after` or `depth` asks for a part of the game's.
    """

    def argue() -> Any:
        from plygraph.explain.explanation import explain

        return explain(source, after, budget, known)

    is_whole_game = after is None and depth is None
    return {
        "solver": quickest(source) if budget.seconds is None else quickest(source, budget.seconds),
        "argue": argue,
        "proof": known.strategies if known and is_whole_game else None,
    }


def draw_into(out: Path, sources: Sequence[Source], kind: str, dpi: int, **options: Any) -> str | None:
    """Writes a figure, and returns its caption. A .gif is an animation, which has none."""
    if out.suffix.lower() != ".gif":
        return save(out, lambda: draw(sources, kind, dpi=dpi, **options), dpi)
    from plygraph.figures import animation
    from plygraph.figures.canvas.global_settings import plain

    if len(sources) != 1:
        raise VariantError(f"{out}: an animation is of one game, and here there are {len(sources)}.")
    with plain():
        animation.animate(sources[0], kind, out, dpi=dpi, **as_asked(options))
    return None


def draw_each(source: Source, kinds: Sequence[str], settings: "FigureSettings", files: Sequence[str]) -> None:
    """Draws kinds of figure that share their work, and saves each as every file whose stem is its name."""
    from plygraph.figures import drawing
    from plygraph.figures.canvas.global_settings import plain
    from plygraph.figures.canvas.sizes import inner_width
    from plygraph.figures.kinds import KINDS
    from plygraph.figures.subject import Subject

    subject = Subject(source, inner_width(72 * settings.width))
    with plain():
        for kind in kinds:
            scene = resolve_name(KINDS[kind].lay_out_unasked or KINDS[kind].lay_out)(subject)
            settings.save(drawing.render(kind, settings.page(source.game.title), source.game, scene), kind, files)
