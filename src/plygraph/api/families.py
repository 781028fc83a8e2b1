"""Draws the figure of a sweep."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from plygraph.analysis.compare import Options, Row
from plygraph.api.comparing import family_of, rows_of
from plygraph.api.drawing import as_asked
from plygraph.api.references import GameOrGraph
from plygraph.figures.kinds import FAMILY_KIND
from plygraph.proof.proving import Budget
from plygraph.support.errors import VariantError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_SUFFIXES = (".png", ".pdf", ".svg")
_PAGE_OPTIONS = ("ax", "title", "width", "legend", "note", "dpi", "theme")


def family_title(given: Sequence[GameOrGraph]) -> str:
    """Returns the title of the one family that is given, or raises VariantError."""
    if len(given) != 1 or not (family := family_of(given[0])):
        raise VariantError(
            "that figure is of one family of games.", "Name one variant, with a sweep such as --sweep k=3..5."
        )
    return family.title


def family_figure(title_of_family: str, rows: Sequence[Row], **options: Any) -> "Figure":
    """Returns the figure of a sweep's rows. The options are those of a page."""
    from plygraph.figures import drawing
    from plygraph.figures.charts import family

    page = drawing.page_for(title_of_family, **options)
    family.draw_family(page, rows)
    return page.figure


def draw_family(given: Sequence[GameOrGraph], budget: Budget, **options: Any) -> "Figure":
    """Solves the members of one family, and returns their figure."""
    title = family_title(given)
    for name, value in as_asked(options).items():
        if name not in _PAGE_OPTIONS and value is not None:
            raise VariantError(f"{name} has no meaning for '{FAMILY_KIND}'.")
    of_page = {name: options[name] for name in _PAGE_OPTIONS if name in options}
    return family_figure(title, rows_of(given, Options(budget)), **of_page)
