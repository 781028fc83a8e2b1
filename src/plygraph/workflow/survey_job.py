"""A survey's table and figure, from the batches that proved it."""

import json
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.charts.grid_chart import draw_grids
from plygraph.figures.settings import FigureSettings
from plygraph.papers.gallery import page_wide
from plygraph.papers.surveys import CAPTION, SURVEYS
from plygraph.support.files import write_csv, write_parquet


@plain()
def show_survey(
    name: str, batches: Sequence[str], seconds: float, files: Sequence[str], settings: FigureSettings
) -> None:
    """Writes the table and the figure. Each batch is a file of rows, with their numbers in the survey."""
    parquet, csv, *figures = files
    numbered = dict(each for batch in batches for each in json.loads(Path(batch).read_bytes()))
    rows, survey = [numbered[number] for number in sorted(numbered)], SURVEYS[name]
    table = pd.DataFrame(rows).astype({"plies_to_end": "Int64", "cases": "Int64"})
    write_parquet(parquet, table)
    write_csv(csv, table)
    page = page_wide(settings).page(survey.title)
    note = survey.note
    if any(table.status == "open"):
        note += f" Open: not proved in {seconds:g} s of search and as long of writing."
    draw_grids(page, survey.grids(rows), CAPTION, note)
    settings.save(page.figure, "values", figures)
