"""The figures of several variants together: the comparisons, and a sweep's or a survey's values."""

from collections.abc import Sequence

from plygraph.analysis.compare import Row
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.charts import comparisons, family
from plygraph.figures.charts.grid_chart import draw_grids
from plygraph.figures.settings import FigureSettings
from plygraph.papers.surveys import CAPTION, SURVEYS


@plain()
def render_comparisons(stats: str, plies: str, settings: FigureSettings, files: Sequence[str]) -> None:
    import pandas as pd

    by_ply = pd.read_parquet(plies)
    table = pd.read_parquet(stats)
    table = table[table["name"].isin(by_ply["name"])]  # members of a family have their own figure
    for stem, (title, draw) in comparisons.FIGURES.items():
        page = settings.page(title)
        draw(page, table, by_ply)
        settings.save(page.figure, stem, files)


@plain()
def render_family(title: str, rows: Sequence[Row], settings: FigureSettings, files: Sequence[str]) -> None:
    page = settings.page(title)
    family.draw_family(page, rows)
    settings.save(page.figure, "family", files)


@plain()
def render_survey(
    name: str, rows: Sequence[Row], seconds: float, settings: FigureSettings, files: Sequence[str]
) -> None:
    """Draws the values of a survey's boards, each of which had this many seconds of search."""
    from plygraph.papers.gallery import page_wide

    survey = SURVEYS[name]
    page, note = page_wide(settings).page(survey.title), survey.note
    if any(row["status"] == "open" for row in rows):
        note += f" Open: not proved in {seconds:g} s of search and as long of writing."
    draw_grids(page, survey.grids(rows), CAPTION, note)
    settings.save(page.figure, "values", files)
