"""Results as text for a terminal."""

import itertools
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from plygraph.analysis.compare import SHOWN_MEASURES, error_notes, sampling_notes, why_unsolved
from plygraph.analysis.moves import JudgedMove, before, judge
from plygraph.analysis.value_grids import ValueGrid, sweep_grid
from plygraph.game import description
from plygraph.game.outcomes import SIDES
from plygraph.game.position import Position
from plygraph.game.presenter import Presenter
from plygraph.game.presenters import presenter_of
from plygraph.game.rules import BoardGame
from plygraph.game.squares import with_square
from plygraph.proof.result import Proved, is_unchecked, what_is_known
from plygraph.tables.source import Source
from plygraph.text import phrases
from plygraph.text.phrases import count, measure_text, percent

_LISTED_MOVES = 64
_COMPARED = ("name", "value", "plies_to_end", "p_x", "p_o", "p_draw", "positions", "states", "symmetry")
_PROOF_NOTES = {
    True: "* By proof, which has been checked. The game is too large to enumerate, so it has no counts.",
    False: "† By a search that was not checked, as its proof is too large for the time allowed. To check it, use "
    "'plygraph prove --out' and 'plygraph check'.",
}


def table(rows: Sequence[Sequence[object]], align: str) -> str:
    """Columns of text. `align` has a < or a > for each."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = ("  ".join(f"{c!s:{a}{w}}" for c, a, w in zip(row, align, widths, strict=True)) for row in rows)
    return "\n".join(line.rstrip() for line in lines)


def _known(number: int | None) -> str:
    return "-" if number is None else f"{number:,}"


def _perfect_play(value: str, plies: int | None, played: int = 0) -> str:
    """`plies` are left, after those that were played."""
    if plies is None:
        return "a draw" if value == "draw" else f"{value} wins"
    if not plies:
        return "the game is over: " + ("it is a draw" if value == "draw" else f"{value} has won")
    length = f"{count(plies, 'more move')}, {played + plies} in all" if played else f"{count(plies, 'move')} in all"
    return f"a draw, after {length}" if value == "draw" else f"{value} wins, within {length}"


def _from_here(value: str, plies: int | None) -> str:
    """Where the position doesn't say how many moves have been played."""
    return "a draw" if value == "draw" else f"{value} wins, within {count(plies or 0, 'more move')}"


def _solution(value: str, plies: int | None, move: str = "move") -> str:
    return f"the shortest solution takes {count(plies or 0, move)}" if value == "X" else "there is no solution"


def _facts(presenter: Presenter, facts: Mapping[str, str]) -> list[str]:
    lines = [presenter.title, *textwrap.wrap(presenter.description, 100), *filter(None, [presenter.introduction]), ""]
    for label, fact in facts.items():
        layout: dict[str, Any] = {"initial_indent": f"{label:<15}", "subsequent_indent": " " * 15}
        lines.append(textwrap.fill(fact, 100, break_long_words=False, break_on_hyphens=False, **layout))
    return lines


def _named(presenter: Presenter, move: str) -> str:
    return with_square(presenter.game, move) if presenter.has_cells else move


def _any_of(names: Sequence[str]) -> str:
    more = [f"{len(names) - _LISTED_MOVES:,} others"] if len(names) > _LISTED_MOVES + 1 else names[_LISTED_MOVES:]
    return phrases.listed([*names[:_LISTED_MOVES], *more], "or")


def _good_openings(presenter: Presenter, moves: Sequence[JudgedMove], value: str) -> str:
    mover = presenter.mover(presenter.start)
    good = [_named(presenter, move.name) for move in moves if move.keeps_value]
    best = [_named(presenter, move.name) for move in moves if move.best]
    if presenter.is_puzzle:
        return f"a shortest solution begins with {_any_of(best)}" if value == "X" else "none"
    if value not in (mover, "draw"):
        return f"none; {mover} loses after any" + ("" if best == good else f", most slowly after {_any_of(best)}")
    keeps = "keeps the " + ("draw" if value == "draw" else "win")
    if len(good) == len(moves):
        return f"every legal first move by {mover} {keeps}"
    if "-" in moves[0].name or not presenter.has_cells:
        return f"{mover} {keeps} by {_any_of(good)}, and by no other move"
    return f"{mover} {keeps} at {_any_of(good)}, and at no other cell"


def _players_alike(game: BoardGame) -> bool:
    goal = game.goal
    mirrored = {"X": "O", "O": "X", None: None}[goal.x_line] == goal.o_line and goal.full_board == "draw"
    return mirrored and game.lines_of("X") == game.lines_of("O")


def _swap_rule(game: BoardGame, moves: Sequence[JudgedMove]) -> str:
    """The second player may take over the first move, so only an opening that draws is safe."""
    drawn = [with_square(game, move.name) for move in moves if move.value == "draw"]
    rule = "if the second player may take over the first move"
    if not drawn:
        return f"{rule}, the second player wins"
    openings = "any opening" if len(drawn) == len(moves) else f"an opening at {phrases.listed(drawn, 'or')}"
    return f"{rule}, it is a draw, after {openings}"


def _fairness(summary: dict[str, Any]) -> str:
    if summary["p_x"] is None:
        return "not worked out: the game is too large, or its random play too long, for that"
    x, o, draw = (summary[f"p_{side}"] for side in SIDES)
    if summary.get("puzzle"):
        return f"with no limit on their number, random moves solve it {percent(x)} of the time"
    gap = f"{100 * abs(x - o):.1f}" if abs(x - o) >= 0.0005 else "under 0.1"
    lean = "That favours neither" if abs(x - o) < 1e-12 else f"That favours {'X' if x > o else 'O'} by {gap} points"
    drawn = "are drawn or never end" if summary["endings_draw"] else "never end"
    drawn = drawn if summary["cyclic"] else "are drawn"
    return f"X wins {percent(x)}, O wins {percent(o)}, and {percent(draw)} {drawn}. {lean}"


def _solved_facts(source: Source) -> dict[str, str]:
    presenter, s = source.presenter, source.summary
    if presenter.is_puzzle:
        facts = {"Puzzle": f"X plays alone, and {_solution(s['value'], s['plies_to_end'])}"}
    elif s["value"] == "draw" and s["plies_to_end"] and not presenter.has_cells:
        facts = {"Perfect play": f"a draw, after at most {count(s['plies_to_end'], 'move')}"}
    else:
        is_endless = s["cyclic"] and s["value"] == "draw" and not s["endings_draw"]
        verdict = _perfect_play(s["value"], s["plies_to_end"], presenter.first_ply)
        facts = {"Perfect play": verdict + ": play goes on for ever" * bool(is_endless)}
    if moves := judge(source, presenter.start):
        facts["Good openings"] = (
            f"{_good_openings(presenter, moves, s['value'])}{presenter.remark and '. '}{presenter.remark}"
        )
        if presenter.has_cells and source.game.alternates and _players_alike(source.game) and not presenter.first_ply:
            facts["Swap rule"] = _swap_rule(source.game, moves)
    if s["longest_win"] is not None and presenter.is_puzzle and not s["states_o"]:
        facts["Hardest state"] = f"{count(s['longest_win'], 'move')} from a solution, of those that have one"
    elif s["longest_win"] is not None and not presenter.is_puzzle:
        facts["Longest win"] = f"{count(s['longest_win'], 'move')}, over all states, if the loser delays"
    return facts | {"Random play": _fairness(s)}


def _counting(s: Mapping[str, Any]) -> str:
    headings = (
        ["solved", "lost", "stuck", "share stuck"]
        if s.get("puzzle")
        else ["X wins", "O wins", "draws", "share of draws"]
    )
    rows: list[list[object]] = [["Counting", *headings]]
    for counted, unit in (("endings", "endings"), ("final_positions", "positions"), ("games", "games")):
        if s[f"tie_fraction_{unit}"] is not None:
            counts = [f"{s[f'{counted}_{side}']:,}" for side in SIDES]
            rows.append([phrases.TIE_FRACTIONS[unit], *counts, percent(s[f"tie_fraction_{unit}"])])
    if s["p_x"] is not None and not s.get("puzzle"):
        rows.append([phrases.TIE_FRACTIONS["random"], *(percent(s[f"p_{side}"]) for side in (*SIDES, "draw"))])
    return table(rows, "<>>>>") if len(rows) > 1 else ""


def summary_text(source: Source) -> str:
    presenter, s = source.presenter, source.summary
    cut = f"'depth: {presenter.depth}' cuts off unfinished play, so there are counts but no values"
    facts = _solved_facts(source) if s["complete"] else {"Not solved": cut}
    positions = "" if s["positions"] is None else f"{count(s['positions'], 'position')}; as a graph, "
    facts["Size"] = positions + phrases.size(s)
    sizes = [f"{states:,}" for states in s["states_per_ply"]]
    facts["States by ply"] = " ".join(
        sizes if len(sizes) <= 70 else [*sizes[:40], f"… and so on, to ply {len(sizes) - 1:,}"]
    )
    parts = ["\n".join(_facts(presenter, facts))]
    if s["complete"]:
        parts += [_counting(s), "Play can go round in a cycle, so games are not counted." if s["cyclic"] else ""]
    return "\n\n".join(filter(None, parts))


def proof_text(game: BoardGame, root: Position, summary: Mapping[str, Any], **more: str) -> str:
    facts = {"Position": description.marks(game, root)} if root != game.start else {}
    if summary["value"] and (summary["plies_to_end"] is not None or not game.cut_short):
        facts["Perfect play"] = _perfect_play(summary["value"], summary["plies_to_end"], root.ply)
    else:
        settled = None not in (summary["x_wins"], summary["o_wins"])
        facts["Perfect play" if settled else "Not settled"] = what_is_known(game, summary)
    if summary["move"] is not None:
        facts["A good move"] = f"{game.mover_at(root.ply)} takes {with_square(game, summary['move'])}"
    if summary["checked"]:
        facts["Checked"] = "yes, by a checker that is independent of the search"
    elif is_unchecked(summary):
        facts["Checked"] = (
            "no: the proof is too large to check in the time allowed, so this rests on the search alone. "
            "'plygraph check DIR' takes the time that it needs, on a proof that was stored with --out DIR"
        )
    facts["Search"] = f"{count(summary['nodes'], 'visit')} to positions, in {summary['seconds']:.2f} s"
    return "\n".join(_facts(presenter_of(game), facts | more))


def proof_size(proved: Proved) -> str:
    cases = proved.certificate.cases
    replies = count(sum(len(case.steps) for case in cases), "step")
    return f"{count(len(cases), 'case')} and {replies}, with {count(proved.summary['choices'], 'choice')}"


def moves_text(presenter: Presenter, position: Any, moves: Sequence[JudgedMove]) -> str:
    from plygraph.report.characters import picture

    is_puzzle, lines = presenter.is_puzzle, [presenter.title, "", picture(presenter, position), ""]
    if not moves:
        outcome = presenter.outcome(position) or ""
        over = (
            {"X": "it is solved", "draw": "it is stuck", "O": "it is lost"}[outcome]
            if is_puzzle
            else _perfect_play(outcome, 0)
        )
        return "\n".join([*lines, f"{over[0].upper()}{over[1:]}."])
    value, left = before(moves)
    if is_puzzle:
        lines += [f"From here, {_solution(value, left)}.", ""]
    else:
        verdict = _perfect_play(value, left, position.ply) if presenter.only_places else _from_here(value, left)
        lines += [f"{presenter.turn(position)} With perfect play: {verdict}.", ""]
    rows: list[list[object]] = [["cell" if presenter.only_places else "move", "value", "plies to end", ""]]
    for move in moves:
        remark = "best" if move.best else "keeps the value" if move.keeps_value else "blunder"
        remark = "" if is_puzzle and (value != "X" or remark == "keeps the value") else remark
        rows.append(
            [_named(presenter, move.name), phrases.result(move.value, is_puzzle), _known(move.plies_to_end), remark]
        )
    return "\n\n".join(filter(None, ["\n".join([*lines, table(rows, "><><")]), presenter.remark]))


def _family(row: Mapping[str, Any]) -> tuple[str, list[str]]:
    swept = [key.removeprefix("sweep_") for key in row if key.startswith("sweep_")]
    return row["name"].partition(f"__{swept[0]}=")[0] if swept else row["name"], swept


def _grid_text(grid: ValueGrid) -> str:
    words = {place: entry.word for place, entry in grid.entries.items()}
    rows = [[row, *(words.get((row, column), "") for column in grid.columns)] for row in grid.rows]
    return table([[f"{grid.down} \\ {grid.across}", *grid.columns], *rows], "<" * (1 + len(grid.columns)))


def _measures_text(rows: Sequence[dict[str, Any]], sort: str | None) -> str:
    """The measures of play, and the column that the rows are sorted by, unless it is shown anyway."""
    measured = any("tree_hash" in row for row in rows)
    columns = [*(SHOWN_MEASURES if measured else ())]
    columns += [sort] if sort and sort not in (*columns, *_COMPARED) else []
    lines = [["name", *columns], *([row["name"], *(measure_text(row.get(key)) for key in columns)] for row in rows)]
    return table(lines, "<" + ">" * len(columns)) if columns else ""


def comparison_text(rows: Sequence[dict[str, Any]], sort: str | None = None) -> str:
    lines: list[list[object]] = [
        ["", "perfect", "", "random", "play", "", "", "", ""],
        ["name", "play", "plies", "X wins", "O wins", "draws", "positions", "states", "symmetry"],
    ]
    notes = [*sampling_notes(rows), *error_notes(rows)]
    for row in rows:
        if row["error"]:
            lines.append([row["name"], why_unsolved(row), *[""] * 7])
            continue
        value = phrases.result(row["value"], row.get("puzzle", False)) if row["value"] else "cut off"
        chances = ["-" if row[f"p_{side}"] is None else percent(row[f"p_{side}"]) for side in SIDES]
        size = [_known(row["positions"]), _known(row["states"])]
        symmetry = f"{row['symmetry']} ({row['symmetry_order']:,})" if row["symmetry_order"] else row["symmetry"] or "-"
        by_proof = {True: " *", False: " †", None: ""}[row["checked"]]
        lines.append([row["name"], value + by_proof, _known(row["plies_to_end"]), *chances, *size, symmetry])
    checks = {row["checked"] for row in rows if not row["error"]}
    notes = [*(note for checked, note in _PROOF_NOTES.items() if checked in checks), *notes]
    families = itertools.groupby(() if sort else rows, _family)
    grids = [_grid_text(grid) for _, members in families if (grid := sweep_grid(list(members)))]
    return "\n\n".join(filter(None, [table(lines, "<<>>>>>><"), _measures_text(rows, sort), "\n".join(notes), *grids]))
