"""The scoring rules, against a slow player that scores every move on the real board."""

from functools import cache, partial

import pandas as pd
import pytest

from plygraph.analysis.scoring_rules import assess, strategy_table
from plygraph.figures.canvas.page import Page
from plygraph.figures.charts.scoring_chart import draw_strategies
from plygraph.figures.settings import FigureSettings
from plygraph.games.position import cells_of
from plygraph.games.symmetry import group_of
from plygraph.games.variants.definition import from_keys
from plygraph.graphs.placement import PlacementGraph
from plygraph.papers import scoring
from plygraph.support.errors import PlygraphWarning, VariantError
from tests.helpers.expected import assert_matches
from tests.helpers.running import command

VARIANTS = {
    "flat": {"base": "flat"},
    "sphere": {"base": "spherical"},
    "misere": {"grid": "2x4", "k": 3, "goal": "misere"},
    "maker-breaker": {"grid": "2x3", "k": 2, "goal": "maker-breaker", "turns": "OX", "holes": [2]},
    "breaker blocks": {"grid": "3x3", "goal": "maker-breaker", "start": "X2"},
    "gravity": {"grid": "3x3", "gravity": True, "banned_openings": [8]},
    "thue-morse": {"base": "thue-morse", "start": "X2"},
    "one player": {"grid": "2x3", "k": 3, "turns": "X"},
    "uneven lines": {"lines": [["a", "b"], ["b", "c", "d"], ["a", "d", "e", "f"], ["c", "f", "g"]], "turns": "XOOX"},
    # Here moves that no symmetry of the position exchanges can share an edge.
    "cylinder": {"grid": "1x8", "k": 3, "wrap": "cylinder"},
}


def solved(**keys):
    return PlacementGraph(from_keys(keys).game)


def score(game, rule, position, cell):
    own, other = (set(cells_of(marks)) for marks in position[:: 1 if game.mover_at(position.ply) == "X" else -1])
    through = [set(line) for line in game.lines if cell in line]
    if rule == "line-count":
        return len(through)
    if rule == "erdos-selfridge":
        return sum(0 if line & own else 2 if line & other else 1 for line in through)
    return len({c for line in game.lines if set(line) & (own | {cell}) for c in line} - own - other - {cell})


def slow_rows(game):
    legal, outcome, after = cache(game.legal), cache(game.outcome), cache(game.after)
    score_of = cache(partial(score, game))

    @cache
    def value(position):
        values = [value(after(position, cell)) for cell in legal(position)]
        return outcome(position) or max(values, key=lambda v: (v == game.mover_at(position.ply), v == "draw"))

    positions, states = [game.start], set()
    while positions:
        states |= {group_of(game).canonical(p) for p in positions if legal(p)}
        positions = {after(p, cell) for p in positions for cell in legal(p)}

    def row(rule, win_or_block, player):
        opponent = "O" if player == "X" else "X"
        order = [opponent, "draw", player]

        @cache
        def top(position):
            cells = legal(position)
            if win_or_block:
                ends = {cell: outcome(position.marked(player, cell)) for cell in cells}
                theirs = {cell: position.marked(opponent, cell) for cell in cells}
                cells = (
                    [c for c in cells if ends[c] == player]
                    or [c for c in cells if game.completed_lines(theirs[c]) and outcome(theirs[c]) == opponent]
                    or [c for c in cells if ends[c] != opponent]
                    or cells
                )
            scores = {cell: score_of(rule, position, cell) for cell in cells}
            return [cell for cell in cells if scores[cell] == max(scores.values())]

        @cache
        def follow(position):
            if end := outcome(position):
                return order.index(end), order.index(end), [float(end == result) for result in order]
            own = game.mover_at(position.ply) == player
            cells = top(position) if own else legal(position)
            unlucky, lucky, chances = zip(*(follow(after(position, cell)) for cell in cells), strict=True)
            return min(unlucky), (max if own else min)(lucky), [sum(c) / len(c) for c in zip(*chances, strict=True)]

        def keeping(cells):
            mine = (p for p in states if game.mover_at(p.ply) == player)
            return [{value(after(p, cell)) == value(p) for cell in cells(p)} for p in mine]

        kept, (unlucky, lucky, chances) = keeping(top), follow(game.start)
        return {
            "states": len(kept),
            "critical_states": sum(False in each for each in keeping(legal)),
            "states_all": kept.count({True}),
            "states_some": kept.count({True, False}),
            "states_none": kept.count({False}),
            "share_all": kept.count({True}) / len(kept) if kept else None,
            "worst_outcome": order[unlucky],
            "worst_outcome_best_ties": order[lucky],
            "exploitable": unlucky < order.index(value(game.start)),
            "exploitable_best_ties": lucky < order.index(value(game.start)),
            **dict(zip(("p_loss", "p_draw", "p_win"), chances, strict=True)),
        }

    return row


@pytest.mark.parametrize("keys", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.quick_cases(3)
def test_every_row_agrees_with_the_slow_player(keys):
    source = solved(**keys)
    rows, slow = assess(source), slow_rows(source.game)
    assert len({(row["rule"], row["win_or_block"], row["player"]) for row in rows}) == 12
    for row in rows:
        assert_matches(row, slow(row["rule"], row["win_or_block"], row["player"]))


def test_a_graph_without_values_is_refused():
    with pytest.raises(VariantError, match="needs values"):
        assess(solved(base="flat", depth=2))


def test_built_graphs_are_scored_unless_cut_off_or_too_large(tmp_path):
    for folder, arguments in {"a": ["holed"], "b": ["flat"], "c": ["spherical", "--set", "depth=1"]}.items():
        assert command("build", *arguments, "--out", tmp_path / folder).exit_code == 0
    parquet, picture = tmp_path / "strategies.parquet", tmp_path / "strategies.png"
    with pytest.warns(PlygraphWarning) as warnings:
        scoring.compare([tmp_path / f for f in "abc"], 500, {}, parquet, [str(picture)], FigureSettings(7, 40, True))
    assert [str(warning.message) for warning in warnings] == [
        "flat is left out of the strategies: over 500 states.",
        "spherical__depth=1 is left out of the strategies: a scoring rule needs values, "
        "and in spherical__depth=1 'depth: 1' cuts off unfinished play.",
    ]
    table = pd.read_parquet(parquet)
    assert table["name"].tolist() == ["holed"] * 12
    assert table["p_win"].tolist() == [row["p_win"] for row in assess(solved(base="holed"))]
    assert picture.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("count", [0, 1, 14])
def test_the_figure_names_what_it_shows_and_what_it_leaves_out(count):
    table = strategy_table(solved(name=f"$v_{i}$", grid="1x3", k=2, turns="X") for i in range(count))
    page = Page("Strategies")
    draw_strategies(page, table, {"huge": "too large"})
    texts = [text.get_text() for text in page.ax.texts]
    assert [text for text in texts if text.startswith("$")] == [f"$v_{i}$" for i in range(min(count, 12))]
    assert "huge (too large)" in " ".join(texts)
    assert ("2 more" in " ".join(texts)) == (count == 14)
