"""Results as text for a terminal."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from plygraph.analysis.moves import JudgedMove, before, judge
from plygraph.games import rulebook
from plygraph.games.board_game import BoardGame, PlacingRules, with_cells
from plygraph.games.game import Game
from plygraph.games.joins import has_only_chains, line_noun
from plygraph.games.outcomes import SIDES, opponent
from plygraph.games.position import Position, cells_of
from plygraph.graphs.source import Source
from plygraph.proof.result import Proved, is_settled, is_unchecked, what_is_known
from plygraph.support import phrases
from plygraph.support.phrases import FURTHER_HEADINGS, count, further_text, percent
from plygraph.support.vocabulary import Openings, Vocabulary, any_of

_WIDTH, _LABEL_WIDTH = 100, 15  # in characters
_MOST_PLIES, _FIRST_PLIES = 70, 40  # of a game with more plies than the first, only the second many are listed


def table(rows: Sequence[Sequence[object]], align: str) -> str:
    """Returns the rows as columns of text. `align` has a < or a > for each."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [f"{cell!s:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)]
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def _facts(game: Game, facts: Mapping[str, str]) -> list[str]:
    """Returns the lines that introduce the game, and then each fact beside its label."""
    lines = [game.title, *textwrap.wrap(game.description, _WIDTH)]
    if game.introduction:
        lines.append(game.introduction)
    lines.append("")
    for label, fact in facts.items():
        layout: dict[str, Any] = {"initial_indent": label.ljust(_LABEL_WIDTH), "subsequent_indent": " " * _LABEL_WIDTH}
        lines.append(textwrap.fill(fact, _WIDTH, break_long_words=False, break_on_hyphens=False, **layout))
    return lines


def _good_openings(game: Game, moves: Sequence[JudgedMove], value: str) -> str:
    first = game.move(moves[0].name)
    openings = Openings(
        game.mover(game.start),
        value,
        legal=[game.as_shown(move.name) for move in moves],
        good=[game.as_shown(move.name) for move in moves if move.keeps_value],
        best=[game.as_shown(move.name) for move in moves if move.best_by_length],
        are_cells=first.cell is not None and first.left is None,
    )
    return ". ".join(filter(None, [game.words.good_openings(openings), game.remark]))


def _has_swap_rule(game: Game) -> bool:
    """Tells whether the second player could take over the first move, which needs the two to be alike."""
    if game.board is None or game.first_ply:
        return False
    game = with_cells(game)
    goal = game.goal
    mirrored = goal.o_line == (goal.x_line and opponent(goal.x_line)) and goal.full_board == "draw"
    return mirrored and game.alternates and game.lines_of("X") == game.lines_of("O")


def _swap_rule(game: Game, moves: Sequence[JudgedMove]) -> str:
    """Gives the value if the second player may take over the first move. Only an opening that draws is then safe."""
    drawn = [game.as_shown(move.name) for move in moves if move.value == "draw"]
    rule = "if the second player may take over the first move"
    if not drawn:
        return f"{rule}, the second player wins"
    openings = "any opening" if len(drawn) == len(moves) else f"an opening at {phrases.listed(drawn, 'or')}"
    return f"{rule}, it is a draw, after {openings}"


def _fairness(words: Vocabulary, summary: dict[str, Any]) -> str:
    if summary["p_x"] is None:
        return "not worked out: the game is too large, or its random play too long, for that"
    drawn = "are drawn"
    if summary["cyclic"]:
        drawn = "are drawn or never end" if summary["endings_draw"] else "never end"
    return words.random_play(summary["p_x"], summary["p_o"], summary["p_draw"], drawn)


def _verdict(game: Game, summary: Mapping[str, Any]) -> str:
    value, plies = summary["value"], summary["plies_to_end"]
    verdict = game.words.perfect_play(value, plies, game.first_ply)
    if value != "draw" or game.is_puzzle:
        return verdict
    if plies and not game.only_places:  # only a draw that fills a board has just one length
        return f"a draw, after at most {count(plies, 'move')}"
    if summary["cyclic"] and not summary["endings_draw"]:
        return f"{verdict}: play goes on for ever"
    return verdict


def _further_facts(source: Source, openings: Sequence[JudgedMove]) -> dict[str, str]:
    """Returns the score and the nim-value of a game that has them."""
    summary, facts = source.summary, {}
    if summary.get("score") is not None:
        facts["Score"] = source.game.words.margin(summary["score"])
        if best := [move.name for move in openings if move.best]:
            moves = "Every first move keeps" if len(best) == len(openings) else f"Only {any_of(best)} keeps"
            facts["Score"] += f". {moves} that score"
    elif "score" in summary:
        facts["Score"] = "none, as play can go round in a cycle"
    if summary.get("grundy") is not None:
        facts["Nim-value"] = f"{summary['grundy']:,}, so it plays as one heap of that size does in Nim"
    elif "grundy" in summary and summary["cyclic"]:
        facts["Nim-value"] = "none, as play can go round in a cycle"
    elif "grundy" in summary:
        facts["Nim-value"] = "none, as that needs turns to alternate, and the player to move to lose at every ending"
    return facts


def _dead_cells(game: BoardGame) -> dict[str, str]:
    dead = [game.names[cell] for cell in cells_of(game.dead_cells)]
    if not dead or not game.lines:
        return {}
    noun = line_noun(game) + (" that has no cell to spare" if has_only_chains(game) else "")
    return {"Dead cells": f"{phrases.listed(dead)} {'lies' if len(dead) == 1 else 'lie'} on no {noun}"}


def _solved_facts(source: Source) -> dict[str, str]:
    game, summary, words = source.game, source.summary, source.game.words
    facts = {words.value_label: _verdict(game, summary)}
    moves = judge(source, game.start)
    facts |= _further_facts(source, moves)
    if moves:
        facts["Good openings"] = _good_openings(game, moves, summary["value"])
        if _has_swap_rule(game):
            facts["Swap rule"] = _swap_rule(game, moves)
    if summary["longest_win"] is not None:
        facts |= words.longest_win(summary["longest_win"], bool(summary["states_o"]))
    return facts | {"Random play": _fairness(words, summary)}


def _counting(words: Vocabulary, summary: Mapping[str, Any]) -> str:
    rows: list[list[object]] = [["Counting", *words.counted_endings]]
    for counted, unit in (("endings", "endings"), ("final_positions", "positions"), ("games", "games")):
        if summary[f"tie_fraction_{unit}"] is not None:
            counts = [f"{summary[f'{counted}_{side}']:,}" for side in SIDES]
            rows.append([phrases.TIE_FRACTIONS[unit], *counts, percent(summary[f"tie_fraction_{unit}"])])
    if summary["p_x"] is not None and not summary.get("puzzle"):
        rows.append([phrases.TIE_FRACTIONS["random"], *(percent(summary[f"p_{side}"]) for side in (*SIDES, "draw"))])
    return table(rows, "<>>>>") if len(rows) > 1 else ""


def summary_text(source: Source) -> str:
    """Returns what 'plygraph solve' prints."""
    game, summary = source.game, source.summary
    cut = f"'depth: {game.depth}' cuts off unfinished play, so there are counts but no values"
    facts = _solved_facts(source) if summary["complete"] else {"Not solved": cut}
    if game.board:
        facts |= _dead_cells(with_cells(game))
    positions = "" if summary["positions"] is None else f"{count(summary['positions'], 'position')}; as a graph, "
    facts["Size"] = positions + phrases.size(summary)
    sizes = [f"{states:,}" for states in summary["states_per_ply"]]
    if len(sizes) > _MOST_PLIES:
        sizes = [*sizes[:_FIRST_PLIES], f"… and so on, to ply {len(sizes) - 1:,}"]
    facts["States by ply"] = " ".join(sizes)
    parts = ["\n".join(_facts(game, facts))]
    if summary["complete"]:
        parts.append(_counting(game.words, summary))
        if summary["cyclic"]:
            parts.append("Play can go round in a cycle, so games are not counted.")
    return "\n\n".join(filter(None, parts))


def proof_text(game: PlacingRules, root: Position, summary: Mapping[str, Any], **more: str) -> str:
    """Returns what 'plygraph prove' prints. `more` adds facts by their labels, or replaces them."""
    facts = {"Position": rulebook.marks_in_words(game, root)} if root != game.start else {}
    if summary["value"] and (summary["plies_to_end"] is not None or not game.cut_short):
        facts["Perfect play"] = game.words.perfect_play(summary["value"], summary["plies_to_end"], root.ply)
    else:
        facts["Perfect play" if is_settled(summary) else "Not settled"] = what_is_known(game, summary)
    if summary["move"] is not None:
        facts["A good move"] = f"{game.mover_at(root.ply)} takes {game.as_shown(summary['move'])}"
    if summary["checked"]:
        facts["Checked"] = "yes, by a checker that is independent of the search"
    elif is_unchecked(summary):
        facts["Checked"] = (
            "no: the proof is too large to check in the time allowed, so this rests on the search alone. "
            "'plygraph check DIR' takes the time that it needs, on a proof that was stored with --out DIR"
        )
    facts["Search"] = f"{count(summary['nodes'], 'visit')} to positions, in {summary['seconds']:.2f} s"
    return "\n".join(_facts(game, facts | more))


def proof_size(proved: Proved) -> str:
    cases = proved.certificate.cases
    replies = count(sum(len(case.steps) for case in cases), "step")
    return f"{count(len(cases), 'case')} and {replies}, with {count(proved.summary['choices'], 'choice')}"


def moves_text(game: Game, position: Any, moves: Sequence[JudgedMove]) -> str:
    """Returns what 'plygraph moves' prints."""
    from plygraph.report.characters import picture

    words, lines = game.words, [game.title, "", picture(game, position), ""]
    if not moves:
        over = words.ending(game.outcome(position) or "")
        return "\n".join([*lines, f"{over[0].upper()}{over[1:]}."])
    value, left = before(moves)
    played = game.ply_of(position) if game.only_places else None
    lines.append(words.outlook(game.turn(position), value, left, played))
    further = [key for key, number in moves[0].further.items() if number is not None]
    if "score" in further:
        score = next(move.further["score"] for move in moves if move.best)
        lines.append(f"Score: {words.margin(score)}. A best move keeps it.")
    rows: list[list[object]] = [
        [game.move_columns[0], "value", "plies to end", *map(FURTHER_HEADINGS.get, further), ""]
    ]
    for move in moves:
        plies = "-" if move.plies_to_end is None else f"{move.plies_to_end:,}"
        numbers = [further_text(key, move.further[key]) for key in further]
        merit = "best" if move.keeps_score else words.merit(value, bool(move.best), move.keeps_value)
        if move.keeps_score is False and merit == "keeps the value":
            merit += ", but not the score"
        rows.append([game.as_shown(move.name), words.values[move.value], plies, *numbers, merit])
    align = "><>" + ">" * len(further) + "<"
    return "\n\n".join(filter(None, ["\n".join([*lines, "", table(rows, align)]), game.remark]))
