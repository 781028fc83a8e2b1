"""The render stage."""

from collections.abc import Sequence
from pathlib import Path

from plygraph.figure import comparisons, drawing, family
from plygraph.figure.settings import Look
from plygraph.game.rules import Game
from plygraph.workflow.layouts import read_plans
from plygraph.workflow.statistics import read_rows


def render_variant(game: Game, layouts: Path, look: Look, files: Sequence[str]) -> None:
    for plan in read_plans(layouts):
        look.save(drawing.render(look.page(game.title), game, plan), plan.kind, files)


def render_comparisons(stats: str, plies: str, look: Look, files: Sequence[str]) -> None:
    import pandas as pd

    by_ply = pd.read_parquet(plies)
    table = pd.read_parquet(stats)
    table = table[table["name"].isin(by_ply["name"])]  # members of a family have their own figure
    for stem, (title, draw) in comparisons.FIGURES.items():
        page = look.page(title)
        draw(page, table, by_ply)
        look.save(page.figure, stem, files)


def render_family(title: str, batches: Sequence[str], look: Look, files: Sequence[str]) -> None:
    page = look.page(title)
    family.draw_family(page, read_rows(batches))
    look.save(page.figure, "family", files)
