"""The checker, on proofs that are damaged in ways that keep them well formed, and on forged ones."""

import contextlib
import dataclasses
import json
import os
import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import plygraph
from plygraph.games.outcomes import Goal
from plygraph.games.pieces.game import MovingGame
from plygraph.games.pieces.movement import Movement
from plygraph.games.position import Position, read_board
from plygraph.games.variants.definition import from_keys
from plygraph.proof.certificate import Case, Claim, Step
from plygraph.proof.checker import Checker
from plygraph.proof.checker_rules import FlawError
from plygraph.proof.result import Proved, check
from plygraph.proof.stored_proof import write_proof
from plygraph.store import folders
from plygraph.support.fingerprint import modules_used
from tests.helpers import brute_force
from tests.helpers.parameters import slow_but
from tests.helpers.proofs import endings, forged, prove
from tests.helpers.random_variants import random_variant
from tests.helpers.running import command

X_WINS, O_HOLDS = Claim("X", "make", None), Claim("O", "block", None)
# These two lines have the pairs 1-2 and 4-5.
TWO_LINES = {"lines": ["1-2-3", "3-4-5"], "goal": "maker-breaker"}
SCORED = {"cells": 9, "lines": ["1-2-3", "1-7-8"], "goal": "most-lines"}


def test_the_checker_uses_only_the_games_definition():
    packages = {module.split(".")[1] for module in modules_used(["plygraph.proof.checker"])}
    proof = {module for module in modules_used(["plygraph.proof.checker"]) if ".proof." in module}
    assert packages <= {"games", "support", "proof"}
    assert proof == {f"plygraph.proof.{name}" for name in ("checker", "checker_rules", "runs", "certificate", "model")}


@pytest.mark.parametrize(
    ("keys", "claim", "step", "root"),
    [
        (TWO_LINES, O_HOLDS, Step((), "pairing", pairs=((0, 1), (3, 4))), None),
        (TWO_LINES, O_HOLDS, Step((), "potential"), None),
        (SCORED, X_WINS, Step((), "ahead"), "XXXO.O..."),
        (SCORED, Claim("X", "block", None), Step((), "harmless"), "XXXO.O..."),
        ({"grid": "3x3"}, X_WINS, Step((), "threats", run=(3, 4)), "XO......."),
        ({"grid": "2x4", "k": 4, "gravity": True, "remove_lines": ["5-6-7-8"]}, O_HOLDS, Step((), "follow-up"), None),
    ],
)
def test_a_lemma_that_is_used_rightly_passes(keys, claim, step, root):
    check(forged(keys, claim, step, root))


ROW = {"grid": "2x4", "k": 4, "remove_lines": ["5-6-7-8"]}
PAIRED = Step((), "pairing", pairs=((0, 1),))


@pytest.mark.parametrize(
    ("keys", "claim", "step", "root", "words"),
    [
        (SCORED | {"lines": ["1-2-3", "4-6-7"]}, X_WINS, Step((), "ahead"), "XXXO.O...", "as many lines"),
        (SCORED | {"goal": "normal"}, X_WINS, Step((), "ahead"), "XX.O.O...", "as many lines"),
        (SCORED, O_HOLDS, Step((), "harmless"), "XXXO.O...", "can still win"),
        (TWO_LINES | {"goal": "most-lines"}, O_HOLDS, Step((), "potential"), None, "not sound"),
        (TWO_LINES | {"goal": "normal", "marks": "shared"}, O_HOLDS, Step((), "potential"), None, "not sound"),
        (TWO_LINES | {"marks": "either"}, O_HOLDS, Step((), "harmless"), "XO...", "can still win"),
        ({"grid": "3x3", "marks": "either"}, X_WINS, Step((), "threats", run=(6, 8)), "XO.......", "not sound"),
        (TWO_LINES, O_HOLDS, Step((), "pairing", pairs=((1, 2), (2, 3))), None, "two pairs overlap"),
        (TWO_LINES, O_HOLDS, PAIRED, None, "a line has no pair"),
        (TWO_LINES, O_HOLDS, Step((), "pairing", pairs=((0, 3), (1, 4), (2, 2))), None, "not two empty cells"),
        (TWO_LINES | {"lines": ["1-2", "2-3"]}, O_HOLDS, Step((), "potential"), None, "too large"),
        (TWO_LINES, X_WINS, Step((2,), "pairing"), None, "can't win"),
        (TWO_LINES, O_HOLDS, Step((), "harmless"), None, "can still win"),
        (TWO_LINES, X_WINS, Step((2,), "end"), None, "not over"),
        (TWO_LINES, O_HOLDS, Step((2,), "pairing"), None, "out of turn"),
        (ROW | {"gravity": True}, O_HOLDS, PAIRED, None, "not sound"),
        (ROW | {"goal": "misere"}, O_HOLDS, PAIRED, None, "not sound"),
        (ROW | {"turns": "XXO"}, O_HOLDS, PAIRED, None, "not sound"),
        (ROW, O_HOLDS, Step((), "follow-up"), None, "not sound"),
        ({"grid": "2x4", "k": 4, "gravity": True}, O_HOLDS, Step((), "follow-up"), None, "leaves the opponent a line"),
        ({"grid": "3x3", "goal": "misere"}, X_WINS, Step((), "threats", run=(3, 4)), "XO.......", "not sound"),
        # X's 3 forces O's 2, which threatens 8. X's 7 would then threaten twice, but too late.
        ({"grid": "3x3"}, X_WINS, Step((), "threats", run=(2, 6)), "X...O....", "counter-threat"),
        ({"grid": "3x3"}, X_WINS, Step((), "threats", run=(3,)), "XO.......", "does not end in a win"),
        ({"grid": "3x3"}, Claim("X", "make", 6), Step((), "threats", run=(3, 4)), "XO.......", "threatens nothing"),
        ({"grid": "3x3", "k": 2, "banned_openings": 5}, X_WINS, Step((), "threats", run=(4,)), None, "not legal"),
    ],
)
def test_a_lemma_that_is_misused_is_caught(keys, claim, step, root, words):
    with pytest.raises(FlawError, match=words):
        check(forged(keys, claim, step, root))


def test_a_circle_of_cases_wins_nothing():
    """With no line left for X, each reply could be answered by citing the same case for ever."""
    again = Step((), "case", target=0)
    case = Case(X_WINS, read_board("O.O.."), 1, False, {None: again})
    with pytest.raises(FlawError):
        check(forged(TWO_LINES, X_WINS, again._replace(answers=(1,)), cases=[case]))


def altered(step, chooser, certificate):
    cell, cases = chooser.randrange(len(certificate.game.names)), len(certificate.cases)
    return chooser.choice(
        [
            step._replace(answers=(cell,)),
            step._replace(reason=chooser.choice(["end", "harmless", "pairing", "potential", "follow-up"]), target=None),
            step._replace(reason="threats", run=(*step.run[:-1], cell), target=None),
            step._replace(reason="case", target=chooser.randrange(cases + 1), symmetry=None, run=()),
            step._replace(pairs=step.pairs[1:]),
        ]
    )


@pytest.mark.parametrize("seed", slow_but(range(15), range(40)))
def test_a_changed_proof_is_refused_or_still_works(seed):
    """Whatever the checker passes is played against every reply."""
    chooser = random.Random(seed)
    keys = chooser.choice([{"grid": [3, 3]}, {"grid": [3, 3], "goal": "maker-breaker"}, random_variant(seed)])
    proof = prove(**keys | {"depth": None})
    certificate, value = proof.proved.certificate, proof.summary["value"]

    def assert_refused_or_works():
        with contextlib.suppress(FlawError):
            check(certificate)
            for player in "XO" if value == "draw" else value:
                assert set(dict(endings(proof, player))) <= {player, value}

    if certificate.claims:  # a game that is over has none
        assert_refused_or_works()
    for steps in [certificate.claims, *(case.steps for case in certificate.cases)][:8]:
        for reply, step in list(steps.items()):
            steps[reply] = altered(step, chooser, certificate)
            if steps[reply] != step:
                assert_refused_or_works()
            steps[reply] = step


def test_a_proof_of_one_game_does_not_prove_a_false_value_of_another():
    false_claims = 0
    for seed in range(30):
        keys = random_variant(seed) | {"depth": None, "start": "", "symmetry": "none"}
        certificate = prove(**keys).proved.certificate
        wins = {claim: step for claim, step in certificate.claims.items() if claim.aim == "make"}
        for change in ({"goal": "misere"}, {"goal": "normal"}, {"turns": "XXO"}, {"turns": "OX"}) if wins else ():
            other = {key: value for key, value in (keys | change).items() if value is not None}
            if brute_force.solve(other)[1]["value"] not in {claim.holder for claim in wins}:
                false_claims += 1
                with pytest.raises(FlawError):
                    check(dataclasses.replace(certificate, game=from_keys(other).game, claims=wins))
    assert false_claims >= 30


@pytest.fixture
def stored(tmp_path):
    assert command("prove", "flat", "--out", tmp_path / "proof").exit_code == 0
    return tmp_path / "proof"


def assert_fails(folder, words):
    result = command("check", folder)
    assert (result.exit_code, result.stdout) == (1, "")
    assert words in result.stderr and re.search(r", [XO.]{9}: ", result.stderr)


def test_a_dropped_reply_is_named(stored):
    assert "the proof holds" in command("check", stored).stdout
    steps = pd.read_parquet(stored / "steps.parquet")
    steps.drop(steps.index[(steps.case == 0) & (steps.reply == "5")]).to_parquet(stored / "steps.parquet")
    assert_fails(stored, "X5 has no answer")


def test_a_false_symmetry_is_named(tmp_path):
    certificate, summary = prove(grid="3x3", goal="misere", banned_openings=5).proved
    assert certificate.symmetries
    certificate.symmetries[:] = [(1, 0, *range(2, 9))] * len(certificate.symmetries)
    write_proof(Proved(certificate, summary), tmp_path)
    assert_fails(tmp_path, "not as good as case")


@pytest.mark.parametrize(
    "change",
    [{"value": "X"}, {"plies_to_end": 5}, {"x_wins": True}, {"move": None}, {"choices": 1}, {"board": "X........"}],
)
def test_a_summary_that_says_more_than_the_strategies_is_caught(change, stored):
    certificate, summary = plygraph.load_proof(stored).proved
    write_proof(Proved(certificate, summary | change), stored)
    assert_fails(stored, f"its summary gives {next(iter(change))}")


def test_half_of_a_draw_is_not_a_proof(stored):
    manifest = json.loads((stored / "manifest.json").read_text())
    steps = pd.read_parquet(stored / "steps.parquet")
    steps.drop(steps.index[steps.case.isna()][0]).to_parquet(stored / "steps.parquet")
    assert len(manifest["claims"]) == 2
    assert "no first step" in command("check", stored).stderr
    certificate, summary = prove(grid="3x3").proved
    certificate.claims.pop(next(claim for claim in certificate.claims if claim.holder == "X"))
    write_proof(Proved(certificate, summary), stored)
    assert_fails(stored, "don't settle")


@pytest.mark.parametrize(
    ("keys", "root", "words"),
    [
        ({}, "XX.......", "does not reach its root"),
        ({"start": "X1 O2"}, ".........", "does not reach its root"),
        ({"banned_openings": [5]}, "....X....", "does not reach its root"),
        ({"gravity": True}, "X........", "does not reach its root"),
        ({"depth": 1}, "XO.......", "past 'depth: 1'"),
    ],
)
def test_the_root_must_be_a_position_of_the_game(keys, root, words, stored):
    certificate, summary = plygraph.load_proof(stored).proved
    game = from_keys({"name": "flat", "grid": "3x3", **keys}).game
    write_proof(
        Proved(dataclasses.replace(certificate, game=game, root=read_board(root)), summary | {"board": root}), stored
    )
    result = command("check", stored)
    assert (result.exit_code, result.stdout) == (1, "") and words in result.stderr


def test_the_folder_holds_the_lines_and_they_must_be_the_variants(stored, copy):
    lines = pd.read_parquet(stored / "lines.parquet")
    assert {"".join(sorted(cells.split())) for cells in lines.cells} == {
        "123",
        "456",
        "789",
        "147",
        "258",
        "369",
        "159",
        "357",
    }
    assert set(lines.marks) == {"XO"}
    del copy.rows["lines"][1:]
    copy.manifest["parts"]["lines"][0]["rows"] = 1
    assert "its lines are not those of its variant" in command("check", copy.signed()).stderr


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original") / "proof"
    plygraph.prove("flat", threads=1).save(folder)
    return folder


class Copy:
    """A proof's folder, to be edited and then given checksums that match."""

    def __init__(self, original, folder):
        self.folder = shutil.copytree(original, folder)
        self.manifest, self.summary = (json.loads((folder / f"{n}.json").read_text()) for n in ("manifest", "summary"))
        self.rows = {table: pq.read_table(folder / f"{table}.parquet").to_pylist() for table in self.manifest["parts"]}

    def signed(self):
        for table, parts in self.manifest["parts"].items():
            path = self.folder / f"{table}.parquet"
            pq.write_table(pa.Table.from_pylist(self.rows[table]), path)
            parts[0] |= {"bytes": path.stat().st_size, "sha256": folders.file_checksum(path)}
        self.manifest["summary_checksum"] = folders.json_checksum(self.summary)
        del self.manifest["checksum"]
        (self.folder / "manifest.json").write_text(json.dumps(folders.signed(self.manifest)))
        (self.folder / "summary.json").write_text(json.dumps(self.summary))
        return self.folder

    def add_row(self, table, **changes):
        """Puts a copy of the table's first row before it, where a reader that keeps the last of two would miss it."""
        self.rows[table].insert(0, self.rows[table][0] | changes)
        self.manifest["parts"][table][0]["rows"] += 1

    def step(self, reason):
        return next(row for row in self.rows["steps"] if row["reason"] == reason)


@pytest.fixture
def copy(original, tmp_path):
    return Copy(original, tmp_path / "copy")


def test_a_copy_that_is_signed_again_unchanged_holds(copy):
    assert "the proof holds" in command("check", copy.signed()).stdout


def assert_refused(folder, words):
    result = command("check", folder)
    assert result.exit_code and not result.stdout and words in result.stderr
    with pytest.raises(plygraph.VariantError, match=re.escape(words)):
        plygraph.load_proof(folder).check()


EDITS = {
    # With three pieces each, X wins: this is three men's morris.
    "the key 'pieces'": lambda c: c.manifest["variant"].update(pieces=3),
    "the key 'Pieces'": lambda c: c.manifest["variant"].update(Pieces=3),
    "the key 'base'": lambda c: c.manifest["variant"].update(base="three-mens-morris"),
    "has 'value'": lambda c: c.manifest.update(value="X"),
    "has 'rules'": lambda c: c.manifest.update(format=1),
    "a kind or a format": lambda c: c.manifest.update(format=1.5),
    "lacks 'steps'": lambda c: c.manifest["parts"].pop("steps"),
    "does not describe cases.parquet": lambda c: c.manifest["parts"]["cases"][0].update(rows=1000),
    "its rules are not": lambda c: c.manifest["rules"].update(full_board="X"),
    "its cell_names are not": lambda c: c.manifest["cell_names"].reverse(),
    "no first step": lambda c: c.manifest["claims"].append(X_WINS._asdict()),
    "repeats a claim.": lambda c: c.manifest["claims"].append(O_HOLDS._asdict()),
    "don't form a proof": lambda c: c.manifest["claims"][0].update(last_ply=10),
    "has 'p_x'": lambda c: c.summary.update(p_x=1.0),
    "gives x_wins as 0": lambda c: c.summary.update(x_wins=0),
    "nodes or seconds": lambda c: c.summary.update(nodes="X wins"),
    "lines.parquet repeats or skips an id": lambda c: c.add_row("lines"),
    "its lines are not": lambda c: c.add_row("lines", id=8),
    "lines are not those": lambda c: c.rows["lines"][0].update(cells=f"{c.rows['lines'][0]['cells']} " * 2),
    "cases.parquet repeats or skips an id": lambda c: c.add_row("cases", board="XX......."),
    "symmetries.parquet repeats or skips an id": lambda c: c.add_row("symmetries"),
    "repeats a claim's first step": lambda c: c.add_row("steps"),
    "repeats a reply": lambda c: c.add_row("steps", **c.step("pairing") | {"pairs": ""}),
    "gives a reply to": lambda c: c.rows["steps"][0].update(reply="1"),
    "another claim": lambda c: c.step("pairing").update(claim=1 - c.step("pairing")["claim"]),
    "a null in one_sided": lambda c: c.rows["cases"][0].update(one_sided=None),
    "cases.parquet has 'value'": lambda c: c.rows["cases"][0].update(value="X"),
    # `Proof.move` would play the run, or follow the case, though the checker had verified only the pairing.
    "its reason, pairing, does not use": lambda c: c.step("pairing").update(target=0),
    "a part that its reason, pairing": lambda c: c.step("pairing").update(run="9"),
    "its reason, threats, does not use": lambda c: c.step("threats").update(pairs="1-2"),
    "its reason, case, does not use": lambda c: c.rows["steps"][0].update(run="9"),
}


@pytest.mark.parametrize("words", EDITS)
def test_an_edit_that_is_signed_again_is_refused(words, copy):
    EDITS[words](copy)
    assert_refused(copy.signed(), words)


def test_a_key_that_is_given_twice_is_refused(copy):
    path = copy.signed() / "summary.json"
    path.write_text(path.read_text().replace("{", '{"value": "X", ', 1))
    assert_refused(copy.folder, "gives a key twice")


@pytest.mark.parametrize(
    "keys",
    [
        {"goal": "misere"},
        {"goal": "maker-breaker"},
        {"marks": "shared"},
        {"turns": "XXO"},
        {"k": 2},
        {"wrap": "torus"},
        {"add_lines": [["1", "2", "4"], ["2", "3", "6"]]},
        {"x_lines": [["2", "4"], ["2", "6"]]},
        {"gravity": True, "k": 2},
    ],
)
def test_a_draw_is_not_certified_for_a_variant_that_is_won(keys, original, tmp_path):
    """All of the folder is rewritten to agree with the other variant, so only the strategies can fail."""
    keys = {"grid": [3, 3], "banned_openings": [5] if keys == {"goal": "misere"} else []} | keys
    if keys.get("marks"):
        assert plygraph.solve("notakto").summary["value"] == "X"  # Plambeck and Whitehead (2013)
    else:
        assert brute_force.solve(keys)[1]["value"] != "draw"
    certificate, summary = plygraph.load_proof(original).proved
    game = from_keys(keys | {"name": "flat"}).game
    write_proof(Proved(dataclasses.replace(certificate, game=game), summary), tmp_path)
    assert_refused(tmp_path, "the proof of flat fails")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"keys": {"grid": "3x3", "captures": True}}, "the key 'captures'"),
        ({"turns": "random"}, "'turns: random'"),
        ({"marks": "borrowed"}, "'marks: borrowed'"),
        ({"goal": Goal("fewest-lines", "O", "X", "draw", scored=True)}, "'goal: fewest-lines'"),
    ],
)
def test_a_game_that_the_checker_does_not_model_is_refused(change, words, original):
    certificate = plygraph.load_proof(original).proved.certificate
    with pytest.raises(FlawError, match=words):
        check(dataclasses.replace(certificate, game=dataclasses.replace(certificate.game, **change)))


def test_a_loaded_proof_is_checked_only_once_it_has_passed_here(original):
    proof = plygraph.load_proof(original)
    assert proof.summary["checked"] is False and "not checked" in repr(proof)
    assert re.search("Checked +no: call check", proof._repr_html_())
    proof.check()
    assert proof.summary["checked"] is True and repr(proof) == "<Proof flat: a draw>"
    assert re.search("Checked +yes", proof._repr_html_())

    proof.proved.certificate.cases[0].steps.clear()
    with pytest.raises(plygraph.VariantError, match="has no answer"):
        proof.check()
    assert proof.summary["checked"] is False and repr(proof) == "<Proof flat: it failed its check>"
    assert "has no answer" in proof._repr_html_() and "draw" not in proof._repr_html_()


@pytest.mark.parametrize(
    ("keys", "after", "value"),
    [({}, None, "X"), ({}, "X1 O4 X2 O5 X3", "O"), ({"depth": 2}, "X1 O2", "X"), ({"depth": 2}, None, "draw")],
)
def test_a_false_value_in_a_folder_is_not_explained(keys, after, value, tmp_path):
    certificate, summary = prove(after, grid="3x3", **keys).proved
    write_proof(Proved(certificate, summary | {"value": value}), tmp_path)
    result = command("explain", tmp_path)
    assert (result.exit_code, result.stdout) == (1, "")


@pytest.mark.parametrize(("after", "choices"), [("X1 O4 X2 O5", 0), ("X1 O2 X5 O9", 0), ("X5 O1 X9 O3 X2 O8", 1)])
def test_choices_are_the_moves_that_were_not_forced(after, choices):
    """A win at once and a run of threats have none. In the draw, X picks among three cells, and all else is forced."""
    assert check(prove(after, grid="3x3").proved.certificate) == choices


def test_a_step_may_cite_an_earlier_choice_but_not_one_that_differs_or_itself():
    certificate = prove(grid="3x4", k=3, goal="misere").proved.certificate
    number, reply, step = next(
        (number, reply, step)
        for number, case in enumerate(certificate.cases)
        for reply, step in case.steps.items()
        if step.reason == "alike" and step.symmetry is not None
    )
    check(certificate)
    for wrong, words in (
        (step._replace(symmetry=None), "not as good as"),
        (step._replace(target=number, run=(reply,), symmetry=None), "no answer of its own"),
        (step._replace(run=()), "no answer of its own"),
    ):
        certificate.cases[number].steps[reply] = wrong
        with pytest.raises(FlawError, match=words):
            check(certificate)


@pytest.fixture
def always_shared(monkeypatch):
    monkeypatch.setattr("plygraph.support.processes.TRIAL_SECONDS", 0)
    monkeypatch.setattr("plygraph.support.processes.WORTH_SHARING_SECONDS", 0)


@pytest.mark.slow
def test_proofs_are_checked_from_several_threads_without_a_fork(always_shared, monkeypatch):
    """A process with threads can't fork safely, and on Python 3.13 filelock makes it an error."""
    certificate = prove(grid="4x7", k=4).proved.certificate
    monkeypatch.delattr(os, "fork", raising=False)
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(lambda _: check(certificate, processes=2), range(3))) == {check(certificate)}


def test_several_processes_find_the_same_choices_and_the_same_first_flaw(always_shared):
    certificate = prove(grid="4x7", k=4).proved.certificate
    assert len(certificate.cases) > 600 and check(certificate, processes=3) == check(certificate)
    for number in (590, 333):
        certificate.cases[number].steps.update(dict.fromkeys(certificate.cases[number].steps, Step((), "end")))
    with pytest.raises(FlawError, match="in case 333"):
        check(certificate, processes=3)


def test_a_cited_choice_does_not_get_round_a_banned_opening():
    """X wins by taking 1 after X4 O5, but may not open there; and the brute-force solver gives the game to O."""
    keys = {"lines": ["1-2", "1-3", "4-5"], "goal": "maker-breaker", "banned_openings": [1, 4, 5]}
    fork = Step((), "threats", run=(0,))
    case = Case(X_WINS, read_board("...X."), 1, False, {4: fork})
    with pytest.raises(FlawError, match="banned opening"):
        check(forged(keys, X_WINS, Step((), "alike", run=(4,), target=0), cases=[case]))


def forces_a_line(lines, x, o, moves):
    """By trying everything: whether X, to move, completes a line within so many of X's moves, before O does."""
    empty = [cell for cell in range(12) if cell not in x | o]

    def holds(x, reply):
        return not any(line <= o | {reply} for line in lines) and forces_a_line(lines, x, o | {reply}, moves - 1)

    return any(
        any(line <= x | {cell} for line in lines)
        or (moves > 1 and len(empty) > 1 and all(holds(x | {cell}, reply) for reply in empty if reply != cell))
        for cell in empty
    )


def test_a_run_after_a_reply_passes_only_where_it_wins_and_just_where_it_passes_once_the_reply_is_played():
    game, chooser, verdicts = from_keys({"grid": "3x4", "k": 3}).game, random.Random(1), []
    checker, lines = Checker(forged({"grid": "3x4", "k": 3}, X_WINS, Step((), "end"))), list(map(set, game.lines))

    def passes(function, *arguments):
        try:
            function(*arguments)
        except FlawError:
            return False
        return True

    for _ in range(3000):
        x1, x2, o, reply, *others = chooser.sample(range(12), 12)
        claim, run = X_WINS._replace(last_ply=chooser.choice([None, 5, 7, 9])), tuple(others[: chooser.randint(1, 3)])
        state = checker.state(claim, Position(1 << x1 | 1 << x2, 1 << o), 3)
        verdicts.append(passes(checker.runs_from(state).check, run, state.moves_left - 1, reply))
        assert verdicts[-1] == passes(checker.check_step, checker.play(state, reply), Step((), "threats", run))
        moves = min(len(run) + 1, ((claim.last_ply or 12) - 3) // 2)
        assert not verdicts[-1] or forces_a_line(lines, {x1, x2}, {o, reply}, moves)
    assert 100 < sum(verdicts) < 2000


@pytest.mark.slow
def test_the_proof_of_qubic_has_fewer_choices_than_patashniks():
    """In Patashnik (1980), X wins with 2,929 strategic moves, and there are seven positions after three moves."""
    proof = prove(base="qubic")
    assert proof.summary["value"] == "X"
    proof.check()
    certificate = proof.proved.certificate
    assert check(certificate, processes=2) < 2929
    assert sum(case.ply == 3 for case in certificate.cases) == 7


def test_a_rule_that_no_key_names_is_refused(original):
    certificate = plygraph.load_proof(original).proved.certificate
    moving = MovingGame.on(certificate.game, Movement(3, "anywhere", ()))
    with pytest.raises(FlawError, match="has piece_movement"):
        check(dataclasses.replace(certificate, game=moving))
