"""Writes the explorer: one file that holds a solved graph, or else a proof, and the code that shows it."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from plygraph.analysis.heuristics.steps import Step, read_steps
from plygraph.explorer import board_data, capacity, graph_data, state_data
from plygraph.explorer.listed_data import listed_data, rulebook_of
from plygraph.explorer.packing import Column, pack
from plygraph.explorer.state_data import heuristic_data
from plygraph.explorer.templating import render
from plygraph.games.board_game import BoardGame, PlacingRules, with_cells, with_placing
from plygraph.games.boards import Grid
from plygraph.games.game import Game
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.rulebook import name_for_lines, rulebook
from plygraph.graphs.source import Source
from plygraph.graphs.view import View, view_of
from plygraph.proof.result import Proved, as_found, is_settled, what_is_known
from plygraph.support import phrases
from plygraph.support.errors import TooLargeError, VariantError, warn
from plygraph.support.files import write_text

_LINES_AT_FIRST = 40  # more than this on a hypergraph are a tangle


def _board_facts(game: BoardGame) -> dict[str, Any]:
    return {**board_data.rules_data(game), **board_data.board_data(game)}


def _board_data(view: View) -> graph_data.Data:
    game = with_cells(view.game)
    facts = {**_board_facts(game), "chain": state_data.group_chain(game)}
    if game.movement:
        return facts, state_data.piece_columns(view, game.movement.pieces)
    return facts, state_data.position_columns(view)


def _with_graph(play: graph_data.Data, view: View, whole: bool, steps: Sequence[Step]) -> graph_data.Data:
    """Adds the values, the edges and the layouts to the data by which a page plays."""
    summary, (facts, columns) = view.source.summary, play
    facts |= {
        "sizes": view.sizes,
        "edgeCounts": view.source.edges_per_ply(),
        "solved": view.solved,
        "whole": whole,
        "percents": None,
        "cyclic": summary.get("cyclic", False),
        "endsDrawn": summary.get("p_draw") != 0,
    }
    columns |= graph_data.edge_columns(view, whole)
    columns["evaluation"] = state_data.evaluation_column(view)
    if view.solved and sum(view.sizes) <= capacity.CHANCE_STATES and summary.get("p_x") is not None:
        facts["percents"], chances = state_data.chance_columns(view)
        columns |= chances
    parts = [graph_data.layered_data(view, whole)]
    if whole:
        parts.append(graph_data.balloon_data(view))
    if steps:
        parts.append(heuristic_data(view, steps))
    for more_facts, more_columns in parts:
        facts |= more_facts
        columns |= more_columns
    return facts, columns


def _proved_sides(facts: Mapping[str, Any]) -> list[str]:
    """Returns the sides for which the page holds a proof's strategy."""
    if "proof" not in facts:
        return []
    return [half["holder"] for half in facts["argument"]] if "argument" in facts else list(facts["proof"]["plays"])


def _offered_players(facts: Mapping[str, Any], side: str) -> list[str]:
    players = ["human", "perfect"] if facts["solved"] else ["human"]
    if side in facts.get("heuristicPlays", ()):
        players.append("heuristic")
    if side in _proved_sides(facts):
        players.append("proof")
    return [*players, "random"]


def _offered_hints(facts: Mapping[str, Any]) -> dict[str, bool]:
    """Returns each hint that the page has, and whether it is shown at first."""
    hints = {"value": True, "left": True} if facts["solved"] else {}
    if facts.get("percents"):
        hints["chance"] = True
    if facts.get("lines") and not facts["areChains"]:
        hints["lines"] = facts["threaded"] and len(facts["lines"]) <= _LINES_AT_FIRST and not facts["movement"]
    return hints


def _offered_layouts(facts: Mapping[str, Any]) -> list[str]:
    """Returns the layouts of the graph, the first of which is shown at first."""
    layouts = ["layered"] if "sizes" in facts else []
    if facts.get("whole"):
        layouts += ["balloon", "balloon3d"]
    if facts["solved"] and (facts.get("movement") or facts["cyclic"]):
        layouts.insert(0 if facts.get("movement") else 1, "countdown")
    return layouts


def _offer(facts: Mapping[str, Any]) -> dict[str, Any]:
    """Returns what a page's settings may be, as `web/settings.js` takes it."""
    sides = ["X"] if facts.get("puzzle") else PLAYERS
    return {
        "players": {side: _offered_players(facts, side) for side in sides},
        "hints": _offered_hints(facts),
        "layouts": _offered_layouts(facts),
    }


def check_format(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise VariantError(f"{path}: the explorer is a web page. End the name with .html.")


def _words(game: BoardGame) -> dict[str, Any]:
    shapes = [picture.split("/") for picture in game.keys.get("shapes", ())] if isinstance(game.board, Grid) else []
    return {"rulebook": rulebook(game), "lines_are": name_for_lines(game), "shapes": shapes}


def _write(
    game: Game,
    path: str | os.PathLike[str],
    data: graph_data.Data,
    argument: Mapping[str, Any] | None,
    template: str = "explorer.html",
    **context: Any,
) -> None:
    facts, columns = data
    if argument:
        facts |= argument["facts"]
        columns |= {name: Column(np.array(numbers)) for name, numbers in argument["columns"].items()}
    offer = _offer(facts)
    context |= {"argument": argument and argument["text"], "sides": _proved_sides(facts)}
    context |= {"offer": offer, "data": pack(facts | {"offer": offer}, columns), "capacity": capacity}
    write_text(path, render(template, game=game, phrases=phrases, **context))


def write_explorer(
    source: Source,
    path: str | os.PathLike[str],
    index: str | None = None,
    heuristic: Mapping[str, Any] | None = None,
    games: Iterable[Sequence[str]] = (),
    argument: Mapping[str, Any] | None = None,
    **more: Any,
) -> None:
    """Writes the page of a game whose states have room. `index` is the address of a page to link back to.

    A `heuristic` that was found to be safe plays each side that doesn't lose.
    `games` are the moves of the links to this page, which must work even if it can't hold every real position.
    `argument` is from `argument_data`. `more` may name a `template` that extends the explorer's, and give what that
    needs, such as its `puzzles`.
    """
    summary, view = source.summary, view_of(source)
    if source.game.board is None and not capacity.has_room_for_moves(summary):
        raise TooLargeError(
            f"{source.name} is too large for a page, which lists up to {capacity.LISTED_STATES:,} states and "
            f"{capacity.LISTED_EDGES:,} edges. It has {phrases.size(summary)}. List fewer with --set depth=N."
        )
    if source.game.board:
        play, context = _board_data(view), _words(with_cells(source.game))
    else:
        play = listed_data(view, games)
        context = {"rulebook": rulebook_of(view, play), "lines_are": "", "shapes": []}
    whole = summary["states"] <= capacity.WHOLE_STATES and summary["edges"] <= capacity.WHOLE_EDGES
    steps = read_steps(with_placing(source.game), heuristic["steps"]) if heuristic and heuristic["safe"] else []
    facts, columns = _with_graph(play, view, whole, steps)
    facts["heuristicPlays"] = [side for side in PLAYERS if steps and summary["value"] != opponent(side)]
    facts["puzzles"] = [puzzle["listing"] for puzzle in more.get("puzzles", ())]
    context |= {"index": index, "summary": summary, "whole": whole, "steps": steps}
    _write(source.game, path, (facts, columns), argument, **context | more)


def write_board_explorer(game: BoardGame, status: str, path: str | os.PathLike[str], index: str | None = None) -> None:
    """Writes the board alone, for a game of which a page can hold neither the states nor a proof."""
    warn(f"{game.name}: the page has the board alone. {status}")
    data: graph_data.Data = _board_facts(game) | {"solved": False}, {}
    _write(game, path, data, None, index=index, summary=None, status=status, **_words(game))


def write_proof_explorer(
    game: PlacingRules,
    proved: Proved | None,
    found: Mapping[str, Any],
    path: str | os.PathLike[str],
    index: str | None = None,
    argument: Mapping[str, Any] | None = None,
) -> None:
    """Writes a page that plays by a proof or, if there is none that fits, has the board alone.

    `found` is the summary of the search. A whole `argument` is shown, and is the proof that the page plays by.
    """
    status = f"With perfect play, by proof: {what_is_known(game, found)}." if argument or proved else ""
    context = {"index": index, "summary": None, "status": status, **_words(game)}
    board_facts = _board_facts(game) | {"solved": False}
    if argument:
        _write(game, path, (board_facts, {}), argument, **context)
    elif proved and sum(len(case.steps) for case in proved.certificate.cases) <= capacity.PROOF_STEPS:
        from plygraph.explorer.proof_data import borrowers, proof_data  # which loads the search

        (facts, columns), cases = proof_data(proved), proved.certificate.cases
        holders = [side for side in PLAYERS if any(case.claim.holder == side for case in cases)]
        context |= {"cases": len(cases), "holders": holders, "borrowers": borrowers(proved.certificate)}
        _write(game, path, (facts | board_facts, columns), None, **context)
    elif is_settled(found):
        too_large = "The proof is too large for a page, or was not written down in time."
        write_board_explorer(game, f"With perfect play: {as_found(game, found)}. {too_large}", path, index)
    else:
        write_board_explorer(game, f"It was not settled in the time allowed: {as_found(game, found)}.", path, index)
