"""Reads a case analysis back from its text, and checks each claim by a slow solver that knows no symmetry."""

import random
import re
from functools import cache

import pytest

import plygraph
from plygraph.catalog.hexapawn import Hexapawn
from plygraph.catalog.sos import SOS
from plygraph.explain import case_analysis
from plygraph.explain.explanation import explain
from plygraph.explain.words import paragraphs, statement
from plygraph.proof.proving import Budget
from tests.helpers import brute_force, brute_moving
from tests.helpers.parameters import slow_for
from tests.helpers.python_games import SlowRules, TwoNames
from tests.helpers.running import command

OTHER = {"X": "O", "O": "X"}
LINES = [[cell + 1 for cell in line] for line in brute_force.grid_lines((3, 3), 3, "none")]
SQUARE = brute_force.symmetries(9, [brute_force.grid_lines((3, 3), 3, "none")])


class SlowPieces(brute_moving.Solved):
    def __init__(self, moving, misere=False):
        paths = moving if moving == "oldest" else brute_moving.grid_paths(3, 3, LINES, moving)
        super().__init__(range(1, 10), {"X": LINES, "O": LINES}, 3, paths, misere)

    def state(self, position):
        arrange = list if self.moving == "oldest" else sorted
        images = ([arrange(each[cell - 1] for cell in hand) for hand in position[:2]] for each in SQUARE)
        return min(images), position[2]


class Again(plygraph.Rules):
    """Take one to three, and move again after taking three. Whoever takes the last wins, but to leave 2 is a draw."""

    start = (17, "X")

    def to_move(self, position):
        return position[1]

    def moves(self, position, player):
        return {str(n): (position[0] - n, player if n == 3 else OTHER[player]) for n in (1, 2, 3) if n <= position[0]}

    def outcome(self, position, player):
        return "draw" if position[0] == 2 else None


class Merging(plygraph.Rules):
    """Both first moves lead by way of c to a forced line, at whose end X is stuck."""

    start = "s"

    def moves(self, position, player):
        onward = {"s": "ab", "a": "c", "b": "c", "c": "d", "d": "e", "e": "f", "f": "g", "g": ""}
        return {name: name for name in onward[position]}


GAMES = {
    "picaria": lambda: ("picaria", SlowPieces("touching")),
    "three-mens-morris": lambda: ("three-mens-morris", SlowPieces("lines")),
    "misere": lambda: (plygraph.Variant(base="three-mens-morris", goal="misere"), SlowPieces("lines", misere=True)),
    "vanishing": lambda: ("vanishing", SlowPieces("oldest")),
    "hexapawn": lambda: (Hexapawn(3, 4), SlowRules(Hexapawn(3, 4))),
    "sos": lambda: (SOS(6), SlowRules(SOS(6))),
    "mu-torere": lambda: ("mu-torere", SlowRules(plygraph.solve("mu-torere").source.program.rules)),
    "two-names": lambda: (TwoNames(), SlowRules(TwoNames())),
    "merging": lambda: (Merging(), SlowRules(Merging())),
    "again": lambda: (Again(), SlowRules(Again())),
}


@cache
def solved(name):
    game, slow = GAMES[name]()
    return plygraph.solve(game), slow


class Reader:
    """Each sentence is checked, and one of an unknown form fails."""

    def __init__(self, slow, root, has_cells):
        self.slow, self.has_cells, self.root = slow, has_cells, root
        self.value = slow.value(root)[0]
        self.holder = "O" if self.value == "O" else "X"
        self.ends, self.met = {}, {}  # by a case's label: its last position, and the replies to it that have a case
        self.others = {}  # and what it says of the replies that have none
        self.passed = {}  # and the positions on its way
        self.closed = set()  # the labels of the cases that are won, or that cite another
        self.may_blunder = self.is_outline = False

    def after(self, position, moves):
        for move in moves:
            position = self.slow.moves[position][move[1:] if self.has_cells else move]
        return position

    def quick_loss(self, made):
        if self.slow.endings.get(made) == self.holder:
            return "loses at once"
        wins = made[2] == self.holder and self.holder in map(self.slow.endings.get, self.slow.moves[made].values())
        return f"lets {self.holder} win next move" if wins else None

    def answer(self, position, move):
        assert position[2] == self.holder
        made = self.slow.moves[position][move]
        assert self.slow.value(made)[0] == self.slow.value(position)[0]
        return made

    def replies(self, position, first, asides):
        """Returns the names of the replies, and what the first makes."""
        moves, names = self.slow.moves[position], [first]
        assert position[2] == OTHER[self.holder]
        for aside in asides.split("; ") if asides else ():
            listed, kind = re.fullmatch(r"or (.*), (to the same effect|by symmetry)", aside).groups()
            for name in re.split(", | or ", listed):
                assert self.slow.state(moves[name]) == self.slow.state(moves[first])
                assert (moves[name] == moves[first]) == (kind == "to the same effect")
                names.append(name)
        return names, moves[first]

    def line(self, label, position, sentence):
        """Returns the position after a sentence of answers and forced replies."""
        move = rf"({self.holder} plays|; then|. must play|, which forces| and) ([^\s,;]+)(?: \(([^)]*)\))?"
        assert not re.sub(move, "", sentence), sentence
        for lead, name, asides in re.findall(move, sentence):
            if lead.endswith(("plays", "then")):
                position = self.answer(position, name)
                continue
            self.passed[label].append(position)
            names, made = self.replies(position, name, asides)
            assert {name for name, p in self.slow.moves[position].items() if not self.quick_loss(p)} == set(names)
            position = made
        return position

    def cited(self, position, label, moves, symmetry):
        known = self.after(self.slow.start, moves.split()) if moves else self.ends[label]
        assert known in self.passed[label] if moves else self.met[label]
        assert self.slow.state(known) == self.slow.state(position)
        assert (known == position) == (not symmetry)

    def case(self, label, text, moves, played):
        label, linked = label.removesuffix("."), self.after(self.slow.start, [*played, *moves])
        parent, sentences = label.rpartition(".")[0], re.split(r"\. (?=[A-Z])", text.removesuffix("."))
        position, is_blunder, self.passed[label] = self.root, False, []
        if label and re.fullmatch(r". makes any (other )?move", sentences[0]):
            (how,) = sentences[1:]
            self.others[parent] = set(re.fullmatch("That (.*)", how)[1].split(" or "))
            assert ("other" in sentences[0]) == bool(self.met.setdefault(parent, []))
            assert linked in self.slow.moves[self.ends[parent]].values() and self.quick_loss(linked)
            return
        if label:
            reply = re.fullmatch(rf"{OTHER[self.holder]} plays (\S+)(?: \((.*)\))?", sentences.pop(0))
            names, position = self.replies(self.ends[parent], *reply.groups())
            self.met.setdefault(parent, []).extend(names)
            is_blunder = self.slow.value(position)[0] != self.value
        for sentence in sentences:
            if re.match(r". (plays|must play) ", sentence):
                position = self.line(label, position, sentence)
            elif sentence == "The game is drawn":
                assert self.slow.endings[position] == "draw"
            elif sentence.endswith("turn again"):
                assert position[2] == OTHER[self.holder] and self.slow.moves[position]
            elif found := re.fullmatch(
                r".'s reply is a blunder, and (.) (?:has won|then wins within (\d+).*)", sentence
            ):
                assert is_blunder and self.may_blunder and self.slow.value(position) == (found[1], int(found[2] or 0))
                is_blunder = False
            elif found := re.fullmatch(r"(That|Each answer below) keeps the (draw|win)(, unless .*)?", sentence):
                assert self.slow.value(position)[0] == self.value == {"draw": "draw", "win": self.holder}[found[2]]
                self.may_blunder, self.met[label], self.is_outline = bool(found[3]), [], True
            elif sentence.endswith("replies follow"):
                self.met[label] = []
            elif found := re.fullmatch(r"Every move of .'s now (.*)", sentence):
                self.others[label], self.met[label] = set(found[1].split(" or ")), []
            elif found := re.fullmatch(
                r"Go on as in case ([\d.]+)(?:, from the position after ([^,]*))?(, after a symmetry)?", sentence
            ):
                self.cited(position, *found.groups())
                self.closed.add(label)
            else:
                assert sentence == f"{self.holder} has won" and self.slow.endings[position] == self.holder
                self.closed.add(label)
        assert not is_blunder and position == linked, text
        self.ends[label] = position

    def finish(self):
        assert self.is_outline or set(self.ends) == self.closed | set(self.met)
        for label, met in self.met.items():
            left = [made for name, made in self.slow.moves[self.ends[label]].items() if name not in met]
            assert set(map(self.quick_loss, left)) == self.others.get(label, set())


@pytest.mark.parametrize("most_states", [case_analysis.MOST_STATES, 2], ids=["whole", "outline"])
@pytest.mark.parametrize("name", slow_for(["misere", "vanishing"], GAMES))
@pytest.mark.quick_cases(6)
def test_every_claim_is_true(name, most_states, monkeypatch):
    monkeypatch.setattr(case_analysis, "MOST_STATES", most_states)
    (graph, slow), chooser = solved(name), random.Random(name)
    has_cells = isinstance(slow, SlowPieces)
    for _ in range(2):
        root, played = slow.start, []
        while slow.moves[root] and len(played) < 8:
            analysis, (value, plies) = case_analysis.analyse(graph.source, played), slow.value(root)
            draw = "erfect play is a draw" if "draw" in slow.endings.values() else "either player can force a win"
            claim = draw if value == "draw" else f"{value} wins within {plies} "
            assert claim in statement(analysis)
            reader = Reader(slow, root, has_cells)
            for _, label, text, moves in paragraphs(analysis)[0]:
                reader.case(label, text, moves, played)
            reader.finish()
            move = chooser.choice(sorted(slow.moves[root]))
            root, played = slow.moves[root][move], [*played, root[2] + move if has_cells else move]


def test_a_case_may_go_on_from_the_middle_of_another():
    (cases,) = paragraphs(explain(solved("merging")[0].source, None, Budget()))
    assert cases[-1].text == "X plays b. O plays c. Go on as in case 1, from the position after a c."


def test_a_reply_that_loses_a_drawn_game_is_called_a_blunder():
    slow = solved("picaria")[1]
    assert slow.value(((1, 5), (6,), "O")) == ("X", 6)
    text = " ".join(command("explain", "picaria").stdout.split())
    assert "X plays 5. O's reply is a blunder, and X then wins within 6 more moves." in text


@pytest.mark.parametrize("most_states", [case_analysis.MOST_STATES, 2], ids=["whole", "outline"])
def test_a_stored_graph_claims_no_more_than_it_knows_of_real_positions(most_states, monkeypatch, tmp_path):
    monkeypatch.setattr(case_analysis, "MOST_STATES", most_states)
    plygraph.solve(TwoNames()).save(tmp_path / "graph")
    text = " ".join(command("explain", tmp_path / "graph").stdout.split())
    assert "the same or symmetric to it" in text and "named as on the canonical position" in text
    assert all(cited.endswith("after a symmetry") for cited in re.findall(r"Go on as in (.*?)\. ", text))
