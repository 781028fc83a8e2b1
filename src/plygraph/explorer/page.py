"""Writes the explorer: one file that holds a solved graph, its layouts, and the code that shows them."""

import os
from pathlib import Path
from typing import Any

from plygraph.explorer import boards, capacity, layouts, states
from plygraph.explorer.markup import render
from plygraph.explorer.packing import pack
from plygraph.figure.theme import LIGHT, Theme
from plygraph.game import description
from plygraph.runtime.files import write_text
from plygraph.tables.source import Source
from plygraph.tables.view import View, view_of
from plygraph.text import phrases
from plygraph.text.errors import VariantError


def _data(view: View, whole: bool) -> str:
    facts: dict[str, Any] = {
        **boards.rules_data(view.game),
        **boards.board_data(view.game),
        "chain": states.group_chain(view.game),
        "firstPly": view.ply(0),
        "sizes": view.sizes,
        "edgeCounts": view.edge_counts,
        "solved": view.solved,
        "whole": whole,
        "percents": None,
    }
    columns = states.position_columns(view) | layouts.edge_columns(view, whole)
    columns["evaluation"] = states.evaluation_column(view)
    if view.solved and sum(view.sizes) <= capacity.CHANCE_STATES:
        facts["percents"], chances = states.chance_columns(view)
        columns |= chances
    for more_facts, more_columns in (
        layouts.layered_data(view, whole),
        layouts.balloon_data(view) if whole else ({}, {}),
    ):
        facts |= more_facts
        columns |= more_columns
    return pack(facts, columns)


def write_explorer(source: Source, path: str | os.PathLike[str], theme: Theme = LIGHT) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise VariantError(f"{path}: the explorer is a web page. End the name with .html.")
    game = source.game
    capacity.require_room(game)
    summary = source.summary
    whole = summary["states"] <= capacity.WHOLE_STATES and summary["edges"] <= capacity.WHOLE_EDGES
    page = render(
        "explorer.html",
        theme=theme,
        game=game,
        rules=description.rules(game),
        summary=summary,
        phrases=phrases,
        capacity=capacity,
        whole=whole,
        data=_data(view_of(source), whole),
    )
    write_text(path, page)
