"""The render stage."""

from collections.abc import Sequence
from pathlib import Path

from plygraph.figures import drawing
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.charts import comparisons, family
from plygraph.figures.settings import FigureSettings
from plygraph.games.game import Game
from plygraph.workflow.layout_job import read_layouts
from plygraph.workflow.statistics import read_rows


@plain()
def render_variant(game: Game, layouts: Path, settings: FigureSettings, files: Sequence[str]) -> None:
    for kind, scene in read_layouts(layouts):
        settings.save(drawing.render(kind, settings.page(game.title), game, scene), kind, files)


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
def render_family(title: str, batches: Sequence[str], settings: FigureSettings, files: Sequence[str]) -> None:
    page = settings.page(title)
    family.draw_family(page, read_rows(batches))
    settings.save(page.figure, "family", files)
