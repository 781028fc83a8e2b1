"""Writes the explorer: one file that holds a solved graph, or else a proof, and the code that shows it."""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from plygraph.explorer import board_data, capacity, graph_data, state_data
from plygraph.explorer.listed_data import listed_data, rulebook_of
from plygraph.explorer.packing import Column, pack
from plygraph.explorer.proof_data import proof_data
from plygraph.explorer.templating import render
from plygraph.game.presenter import Presenter
from plygraph.game.presenters import presenter_of
from plygraph.game.rulebook import name_for_lines, rulebook
from plygraph.game.rules import Game
from plygraph.proof.result import Proved, as_found, verify
from plygraph.runtime.files import write_text
from plygraph.tables.source import Source
from plygraph.tables.view import View, view_of
from plygraph.text import phrases
from plygraph.text.errors import OutOfTimeError, TooLargeError, VariantError, warn


def _board_data(view: View) -> graph_data.Data:
    game = view.source.game
    facts = {**board_data.rules_data(game), **board_data.board_data(game), "chain": state_data.group_chain(game)}
    return facts, state_data.position_columns(view)


def _data(view: View, whole: bool) -> str:
    facts, columns = _board_data(view) if view.presenter.has_cells else listed_data(view)
    facts |= {
        "sizes": view.sizes,
        "edgeCounts": view.source.edges_per_ply(),
        "solved": view.solved,
        "whole": whole,
        "percents": None,
    }
    columns |= graph_data.edge_columns(view, whole)
    columns["evaluation"] = state_data.evaluation_column(view)
    if view.solved and sum(view.sizes) <= capacity.CHANCE_STATES and view.source.summary.get("p_x") is not None:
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


def _words(game: Game) -> dict[str, Any]:
    return {"rulebook": rulebook(game), "lines_are": name_for_lines(game)}


def _write(
    presenter: Presenter,
    path: str | os.PathLike[str],
    index: str | None,
    template: str = "explorer.html",
    **context: Any,
) -> None:
    page = render(template, presenter=presenter, index=index, capacity=capacity, phrases=phrases, **context)
    write_text(path, page)


def write_explorer(source: Source, path: str | os.PathLike[str], index: str | None = None, **more: Any) -> None:
    """For a game whose states have room. `index` is the address of a page to link back to.

    `more` may name a `template` that extends the explorer's, and give what that needs.
    """
    summary, view = source.summary, view_of(source)
    if not source.presenter.has_cells and not capacity.has_room_for_moves(summary):
        raise TooLargeError(
            f"{source.name} is too large for a page, which lists up to {capacity.LISTED_STATES:,} states and "
            f"{capacity.LISTED_EDGES:,} edges. It has {phrases.size(summary)}. List fewer with --set depth=N."
        )
    words = _words(source.game) if source.presenter.has_cells else {"rulebook": rulebook_of(view), "lines_are": ""}
    whole = summary["states"] <= capacity.WHOLE_STATES and summary["edges"] <= capacity.WHOLE_EDGES
    _write(
        source.presenter, path, index, summary=summary, whole=whole, data=_data(view, whole), players=[], **words | more
    )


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
    known_of_it: dict[str, Any] = {"summary": None, "status": status, "players": players, "cases": cases}
    _write(presenter_of(game), path, index, data=pack(facts, columns), **known_of_it, **_words(game))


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
