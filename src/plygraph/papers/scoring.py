"""Chen and Suri's scoring rules tried on built graphs, for the workflow."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from plygraph.analysis.scoring_rules import strategy_table, why_left_out
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.charts.scoring_chart import TITLE, draw_strategies
from plygraph.figures.settings import FigureSettings
from plygraph.graphs.stored import StoredGraph
from plygraph.papers.gallery import page_wide
from plygraph.support.errors import warn
from plygraph.support.files import write_parquet


@plain()
def compare(
    folders: Iterable[Path],
    max_states: int,
    unscored: Mapping[str, str],
    parquet: Path,
    figures: Sequence[str],
    settings: FigureSettings,
) -> None:
    """Writes a table and a chart of how the scoring rules fare on the graphs in these folders.

    `unscored` gives the reason for each variant that is not among the folders.
    """
    reasons = {graph: why_left_out(graph, max_states) for graph in map(StoredGraph, folders)}
    left_out = {graph.name: reason for graph, reason in reasons.items() if reason} | dict(unscored)
    for name, reason in left_out.items():
        warn(f"{name} is left out of the strategies: {reason}.")
    table = strategy_table(graph for graph, reason in reasons.items() if not reason)
    write_parquet(parquet, table)
    page = page_wide(settings).page(TITLE)
    draw_strategies(page, table, left_out)
    settings.save(page.figure, "strategies", figures)
