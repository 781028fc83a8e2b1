"""The notebook's graphs, the ledger of claims, and the page of the docs that reports them.

Stated values are the papers'. Other expected numbers are from an independent brute-force solver.
"""

import re

import pandas as pd
import pytest

import plygraph
from plygraph.analysis.scoring_rules import RULE_NAMES, assess
from plygraph.figures.settings import FigureSettings
from plygraph.games.notation.placements import read_marks
from plygraph.games.position import read_board
from plygraph.graphs.view import view_of
from plygraph.papers import claims_boards, claims_gustafson, claims_theorems, ledger, their_proofs
from plygraph.papers.claim import VERDICTS
from plygraph.papers.graphs import Graphs, describe
from plygraph.support.phrases import percent
from tests.helpers.running import ROOT


@pytest.fixture(scope="module")
def graphs():
    return Graphs()


@pytest.fixture(scope="module")
def checked(graphs):
    return ledger.check(graphs)


@pytest.fixture(scope="module")
def claims(checked):
    return by_key(claim for claims in checked.values() for claim in claims)


def by_key(claims):
    return {claim.key: claim for claim in claims}


def results(claim):
    return [reading.result for reading in claim.readings]


def counts(summary):
    return [summary[key] for key in ("states", "edges", "endings_x", "endings_o", "endings_draw")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("flat", [3505, 8451, 499, 239, 16]),
        ("holed", [1106, 2496, 69, 28, 32]),
        ("thue-morse", [3140, 7278, 450, 242, 15]),
    ],
)
def test_the_notebooks_reduction(graphs, name, expected):
    assert counts(graphs.notebook(name).summary) == expected


def test_the_notebooks_nodes_have_the_values_that_the_engine_finds(graphs):
    view, signs = view_of(graphs.notebook("holed")), {"X": 1, "draw": 0, "O": -1}
    for layer in view.layers:
        boards = map(read_board, view.column(layer, "board"))
        assert view.values(layer).tolist() == [signs[graphs.solved("holed").value(board)] for board in boards]


def test_verdicts(claims):
    found = {verdict: {key for key in claims if claims[key].verdict == verdict} for verdict in VERDICTS}
    assert found["fails"] == {"cell-count-later", "cell-count-flat"}
    assert found["differs"] == {"symmetry-removed", "ties-flat", "ties-holed", "thue-morse-wins", "cell-count-strategy"}
    assert found["unchecked"] == {"4x4-similar", "holed-density", "flat-clusters", "centre-power", "reference-5"}
    assert found["holds"] > {"theorem-1", "theorem-2", "theorem-3a", "theorem-3b", "remark", "proof-1", "proof-2"}


def test_the_notebooks_percentages(claims):
    assert (claims["ties-flat"].computed, claims["ties-holed"].computed) == ("2.1% (16 of 754)", "24.8% (32 of 129)")
    agreeing = [r.result for key in ("ties-flat", "ties-holed") for r in claims[key].readings if r.agrees]
    assert agreeing == ["9.8% (74 of 754)", "31.8% (41 of 129)"]
    assert "inference" in claims["ties-flat"].evidence
    assert claims["thue-morse-wins"].computed == "from 28.8% to 52.1%"
    assert results(claims["thue-morse-wins"])[0] == "from 32.4% (239 of 738) to 35.0% (242 of 692)"


@pytest.mark.parametrize(
    ("key", "cases"),
    [("theorem-1", 12), ("theorem-2", 12 * 11), ("theorem-3a", 8 * 11), ("theorem-3b", 4 * 11), ("remark", 11)],
)
def test_a_theorem_is_checked_in_every_case(claims, key, cases):
    assert claims[key].computed == f"true in {cases} of {cases} cases"


def test_other_readings_of_the_boards(claims):
    assert results(claims["sphere-draw"]) == ["X wins", "X wins"]
    assert results(claims["centre-power"])[1:] == ["O wins", "X wins", "draw"]


def test_cell_counts_later_in_the_game(claims):
    later = claims["cell-count-later"]
    assert re.findall(r"\d[\d,]*", results(later)[0]) == ["21,826", "24", "0"]
    shown = [describe(example.graph.game, example.position) for example in later.counterexamples]
    assert shown[1:] == ["X on 1, 4 and O on 7, 13", "X on 1, 8 and O on 2, 4"]
    # The rule is right at X's second move, so no counterexample can be earlier than its third.
    smallest = later.counterexamples[0]
    assert smallest.position.ply == 4
    assert smallest.graph.value(smallest.position) not in map(
        smallest.graph.replies(smallest.position).get, smallest.picked
    )


def test_cell_counts_on_3x3(claims):
    (example,) = claims["cell-count-flat"].counterexamples
    assert "with X on 1 and O on 9, V(k) picks 5. The value (X wins) is kept only by 3, 7." in example.caption


def test_verdicts_follow_the_hyperbolic_lines():
    changed = Graphs({"hyperbolic": {"add_lines": ["1-13-6", "3-13-10", "4-13-9", "7-13-12"]}})
    claims = by_key([*claims_boards.claims(changed), *claims_theorems.claims(changed)])
    assert claims["hyperbolic-draw"].computed == "O wins"
    for key in ("lines", "centre-lines", "hyperbolic-draw", "theorem-3a", "proof-1", "several-choices"):
        assert claims[key].verdict == "fails"
        assert claims[key].counterexamples
    assert claims["sphere-draw"].verdict == "holds"


def test_verdicts_follow_the_holed_lines():
    # Any two neighbours on the rim now win, so X always does.
    changed = Graphs({"holed": {"k": 2}})
    claims = by_key(claims_gustafson.claims(changed))
    assert [claims[key].verdict for key in ("ties-holed", "holed-harder", "ties-flat")] == ["fails", "fails", "differs"]
    assert "inference" not in claims["ties-holed"].evidence


@pytest.mark.parametrize(
    ("moves", "end", "fault"),
    [
        ("X13 O1 X4 O9! X5", their_proofs.FORK, "O9 is not forced"),
        ("X13 O1 X7 O!", their_proofs.FREE, "O is not forced"),
        ("X13 O1 X4 O2 X5 O10!", their_proofs.FREE, "O10 is not forced"),
        ("X13 O1 X1", their_proofs.FORK, "cell 1 is taken"),
        ("X13 O1 X4 O10! X7", their_proofs.FORK, f"it is not so that {their_proofs.FORK}"),
        ("X13 O1 X8 O2!", their_proofs.FREE, f"it is not so that {their_proofs.FREE}"),
    ],
)
def test_a_wrong_sequence_does_not_replay(graphs, moves, end, fault):
    assert their_proofs.replay(graphs.every_position(ban=False), their_proofs.Passage(moves, end)).fault == fault


def test_a_case_that_a_proof_skips_is_found(graphs):
    graph = graphs.every_position(ban=False)
    steps = [s for s in their_proofs.theorem_2(graph.game) if not s.moves.startswith(("X13 O1 X3 ", "X13 O1 X7 O5 "))]
    missing = their_proofs.missing_cases(graph.game, [their_proofs.replay(graph, step) for step in steps])
    assert missing == [read_marks(graph.game, moves) for moves in ("X13 O1 X3", "X13 O1 X7 O5")]


def test_the_ledger_is_written_with_a_picture_for_each_failure(checked, claims, tmp_path):
    ledger.write(checked, tmp_path / "claims.parquet", tmp_path / "claims.md", ["png"], FigureSettings(7, 40, True))
    table, page = pd.read_parquet(tmp_path / "claims.parquet"), (tmp_path / "claims.md").read_text()
    assert list(table.columns[:6]) == ["paper", "claim", "stated", "computed", "verdict", "evidence"]
    assert table["key"].tolist() == list(claims) == re.findall(r"^### (.*)", page, re.M)
    assert table.loc[table["verdict"] == "fails", "picture"].notna().all()
    assert table.loc[table["verdict"] == "holds", "picture"].isna().all()
    pictures = sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.glob("*/*.png"))
    assert sorted(table["picture"].dropna()) == pictures == sorted(re.findall(r"!\[.*?\]\((.*?)\)", page))


def docs_table(heading, page="papers.md"):
    """The rows of the first table under a heading of the docs' page."""
    section = (ROOT / "docs" / page).read_text().split(f"# {heading}\n")[1]
    rows = re.search(r"(^\|.*\n)+", section, re.M)[0].splitlines()[2:]
    return [[cell.strip(" `") for cell in row.strip("|").split("|")] for row in rows]


def test_the_docs_give_the_computed_verdicts(claims):
    verdicts = [claim.verdict for claim in claims.values()]
    assert docs_table("Verdicts") == [[v, meaning, str(verdicts.count(v))] for v, meaning in VERDICTS.items()]
    assert [[row[0], *row[2:]] for row in docs_table("Every claim that does not simply hold")] == [
        [key, claim.computed, claim.verdict] for key, claim in claims.items() if claim.verdict != "holds"
    ]
    held = {row[0]: row[2] for row in docs_table("What holds")}
    assert held == {key: claims[key].computed for key in held if claims[key].verdict == "holds"}


def test_the_docs_give_the_computed_readings(graphs, claims):
    names = ("flat", "holed", "thue-morse")
    assert [row[2:] for row in docs_table("The notebook's graphs")] == [
        [f"{count:,}" for count in counts(graph(name).summary)]
        for name in names
        for graph in (graphs.notebook, graphs.solved)
    ]
    ties = [[claims[key].computed, *results(claims[key])] for key in ("ties-flat", "ties-holed")]
    assert [tuple(row[1:]) for row in docs_table("The 10% and 32% of ties")] == list(zip(*ties, strict=True))
    wins = claims["thue-morse-wins"]
    assert [row[1] for row in docs_table("Thue–Morse turns")] == [wins.computed, *results(wins)]
    later, flat = claims["cell-count-later"], claims["cell-count-flat"]
    trials = [text for c in (later, flat) for text in (c.evidence.split("As written, ")[1], results(c)[0])]
    trials.insert(2, results(later)[2])
    assert [row[2:] for row in docs_table("V(k) later in the game")] == [
        re.findall(r"\d(?:[\d,]*\d)?", trial) for trial in trials
    ]


def test_the_docs_give_the_computed_strategies(graphs):
    assert docs_table("On the hyperbolic board", "scoring-rules.md") == [
        [
            row["player"],
            RULE_NAMES[row["rule"]],
            "yes" if row["win_or_block"] else "no",
            *(percent(row[f"share_{kind}"]) for kind in ("all", "some", "none")),
            "yes" if row["exploitable"] else "no",
            percent(row["p_win"]),
        ]
        for row in sorted(assess(graphs.solved("hyperbolic")), key=lambda row: row["player"] == "O")
    ]


def test_a_built_graph_is_read_and_one_of_another_game_is_not(tmp_path):
    plygraph.solve("holed").save(tmp_path / "holed")
    plygraph.solve(plygraph.Variant(name="flat", grid="3x4")).save(tmp_path / "flat")
    graphs = Graphs(built=[tmp_path / "holed", tmp_path / "flat"])
    assert graphs.solved("flat").summary["states"] == 765  # the published count of positions up to symmetry
    (tmp_path / "holed/values.parquet").unlink()
    with pytest.raises(plygraph.VariantError, match=r"values\.parquet"):
        graphs.solved("holed").value(graphs.solved("holed").game.start)
