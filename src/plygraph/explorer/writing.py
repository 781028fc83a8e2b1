"""Writes the explorer: one file that holds a solved graph, or else a proof, and the code that shows it."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from plygraph.explorer import board_data, capacity, graph_data, state_data
from plygraph.explorer.packing import Column, pack
from plygraph.explorer.proof_data import proof_data
from plygraph.explorer.templating import render
from plygraph.game.rulebook import name_for_lines, rulebook
from plygraph.game.rules import Game
from plygraph.proof.result import Proved, as_found, verify
from plygraph.runtime.files import write_text
from plygraph.tables.source import Source
from plygraph.tables.view import View, view_of
from plygraph.text import phrases
from plygraph.text.errors import OutOfTimeError, TooLargeError, VariantError, warn


def _data(view: View, whole: bool) -> str:
    facts: dict[str, Any] = {
        **board_data.rules_data(view.source.game),
        **board_data.board_data(view.source.game),
        "chain": state_data.group_chain(view.source.game),
        "sizes": view.sizes,
        "edgeCounts": view.source.edges_per_ply(),
        "solved": view.solved,
        "whole": whole,
        "percents": None,
    }
    columns = state_data.position_columns(view) | graph_data.edge_columns(view, whole)
    columns["evaluation"] = state_data.evaluation_column(view)
    if view.solved and sum(view.sizes) <= capacity.CHANCE_STATES:
        facts["percents"], chances = state_data.chance_columns(view)
        columns |= chances
    for more_facts, more_columns in (
        graph_data.layered_data(view, whole),
        graph_data.balloon_data(view) if whole else ({}, {}),
    ):
        facts |= more_facts
        columns |= more_columns
    return pack(facts, columns)


def check_format(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise VariantError(f"{path}: the explorer is a web page. End the name with .html.")


def _write(game: Game, path: str | os.PathLike[str], index: str | None, **context: Any) -> None:
    words: dict[str, Any] = {"rulebook": rulebook(game), "lines_are": name_for_lines(game), "phrases": phrases}
    write_text(path, render("explorer.html", game=game, index=index, capacity=capacity, **words, **context))


def write_explorer(source: Source, path: str | os.PathLike[str], index: str | None = None) -> None:
    """For a game whose states have room. `index` is the address of a page to link back to."""
    summary = source.summary
    whole = summary["states"] <= capacity.WHOLE_STATES and summary["edges"] <= capacity.WHOLE_EDGES
    _write(source.game, path, index, summary=summary, whole=whole, data=_data(view_of(source), whole), players=[])


def write_proof_explorer(
    game: Game, proved: Proved | None, found: Mapping[str, Any], path: str | os.PathLike[str], index: str | None = None
) -> None:
    """For any other game. `found` is the summary of the search; without a proof that fits, the page is the board."""
    facts, columns = (
        {**board_data.rules_data(game), **board_data.board_data(game), "solved": False},
        dict[str, Column](),
    )
    known, players = as_found(game, found), []
    steps = sum(len(case.steps) for case in proved.certificate.cases) if proved else 0
    if proved and steps <= capacity.PROOF_STEPS:
        more, columns = proof_data(proved)
        facts, players = facts | more, list(more["proof"]["plays"])
        status = f"With perfect play, by proof: {known}."
    elif None in (found["x_wins"], found["o_wins"]):
        status = f"It was not settled in the time allowed: {known}."
    else:
        status = f"With perfect play: {known}. The proof is too large for a page, or was not written down in time."
    if not players:
        warn(f"{game.name}: the page has the board alone. {status}")
    cases = len(proved.certificate.cases) if proved else 0
    _write(game, path, index, summary=None, status=status, players=players, cases=cases, data=pack(facts, columns))


def search_for_page(game: Game, seconds: float, threads: int | None = None) -> tuple[Proved | None, Mapping[str, Any]]:
    from plygraph.proof.prover import Prover

    prover = Prover(game, game.start, threads)
    with contextlib.suppress(OutOfTimeError, TooLargeError):
        if prover.settle(seconds):
            proved = prover.written_down(seconds)
            verify(proved)
            return proved, proved.summary
    prover.check()
    return None, prover.summary()
