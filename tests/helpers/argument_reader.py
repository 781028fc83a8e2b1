"""Reads an argument back from its text, and plays it against every reply. It uses the rules, and no proof code."""

import itertools
import math
import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

import numpy as np

from plygraph.games.boards import Grid
from plygraph.games.position import Position, cells_of


@dataclass(eq=False)
class Case:
    text: str
    children: list = field(default_factory=list)


def paragraphs(text):
    """The text with its wrapped lines joined again."""
    found = []
    for block in text.split("\n\n")[1:]:
        found += [
            " ".join(part.split()) for part in re.split(r"\n(?=\s*[AB]?[0-9][0-9.]*\. [XO] (?:takes|makes))", block)
        ]
    return found


def names(listed):
    return re.split(r", | or | and ", listed)


class Reader:
    def __init__(self, game, text, value_of=None):
        """`value_of` solves the positions at which an outline stops."""
        self.value_of = value_of
        self.game, self.text, self.cases, self.halves = game, " ".join(text.split()), {}, {}
        for paragraph in paragraphs(text):
            if head := re.match(r"([XO]) (wins|does not lose)[^.]*\.(?: |$)(.*)", paragraph):
                first = self.halves[head[1]] = Case(head[3])
            elif item := re.match(r"([AB]?[0-9][0-9.]*)\. (.*)", paragraph):
                self.cases[item[1]] = Case(item[2])
                self.cases.get(item[1].rpartition(".")[0], first).children.append(self.cases[item[1]])
        self.number = {name: move for move, name in enumerate(game.move_names)}

    @cache  # noqa: B019
    def symmetry(self, name):
        """Where each move goes, from its name alone."""
        game, board = self.game, self.game.board
        if cycles := re.search(
            rf"{name.capitalize()} moves each cell to the next in its bracket: (.*?\))\.", self.text
        ):
            image = list(range(len(game.names)))
            for cycle in map(str.split, re.findall(r"\((.*?)\)", cycles[1])):
                for one, other in zip(cycle, cycle[1:] + cycle[:1], strict=True):
                    image[game.cell(one)] = game.cell(other)
        elif isinstance(board, Grid) and len(board.sides) > 2:
            middle = np.array(board.points) - np.mean(board.points, axis=0)
            if corners := re.fullmatch(r"the turn or reflection that takes (.*) to (.*) respectively", name):
                before, after = ([game.cell(each) for each in names(part)] for part in corners.groups())
                (image,) = {motion for motion in self.solid_motions() if [motion[c] for c in before] == after}
            else:
                assert name == "the reflection through the centre"
                image = [middle.tolist().index(point) for point in (-middle).tolist()]
        else:
            points = np.array(
                [p[-1] - 1j * sum(p[:-1]) for p in board.points]
                if isinstance(board, Grid)
                else board.centres @ (1, 1j, 0)
            )
            points = points - points.mean()
            turns = {"the half turn": "1/2", "third turns": "1/3", "quarter turns": "1/4"}
            if turn := re.search(r"\d+/\d+", turns.get(name, name)):
                moved = points * np.exp(-2j * math.pi * Fraction(turn[0]))
            else:
                axis = {"the left–right reflection": 1j, "the top–bottom reflection": 1}.get(name)
                if axis is None:
                    verb, one, other = re.fullmatch(r"the reflection that (\w+) (\S+) and (\S+)", name).groups()
                    axis = (points[game.cell(one)] - points[game.cell(other)]) * (1 if verb == "keeps" else 1j)
                moved = axis * np.conj(points / axis)
            image = [int(np.abs(points - point).argmin()) for point in moved]
        return [move for cell in image for move in game.moves_on(cell)]

    def solid_motions(self):
        sides, points = self.game.board.sides, [tuple(point) for point in self.game.board.points]
        return [
            tuple(
                points.index(tuple(sides[a] - 1 - p[a] if f else p[a] for a, f in zip(axes, flips, strict=True)))
                for p in points
            )
            for axes in itertools.permutations(range(len(sides)))
            if [sides[a] for a in axes] == list(sides)
            for flips in itertools.product((0, 1), repeat=len(sides))
        ]

    def generators(self, text, position, real):
        """As they act on the moves of the text."""
        game, found = self.game, []
        for name in re.split(r", | and (?=the |symmetry|\w+ turns|turns)", text):
            if name != "symmetry":
                found.append(self.symmetry(name))
                continue
            board = [game.spell(position).replace("/", "")[game.cell_of(m)] for m in real[:: game.moves_per_cell]]
            keeping = [image for image in self.solid_motions() if [board[cell] for cell in image] == board]
            lines = [set(map(frozenset, map(cells_of, game.lines_of(letter)))) for letter in "XO"]
            keeping = [g for g in keeping if all({frozenset(g[c] for c in n) for n in own} == own for own in lines)]
            found += [[move for cell in image for move in game.moves_on(cell)] for image in keeping]
        return found

    def cells_named(self, text):
        if not text.startswith("any other "):
            return [self.number[name] for name in names(text)]
        faces, board = ["inner cell", "face cell", "edge cell", "corner"].index(text[10:]), self.game.board
        outer = (sum(at in (0, side - 1) for at, side in zip(p, board.sides, strict=True)) for p in board.points)
        return [cell for cell, count in enumerate(outer) if count == faces]

    def copy(self, position, mirror, seizing):
        """The opponent is to move, and the holder answers with images."""
        game = self.game
        if self.over(position) or (position, mirror) in self.seen:
            return
        self.seen.add((position, mirror))
        for move in game.legal(position):
            if not self.over(after := game.after(position, move)):
                wins = [own for own in game.legal(after) if game.outcome(game.after(after, own)) == self.holder]
                assert mirror[move] in game.legal(after)
                self.copy(game.after(after, wins[0] if seizing and wins else mirror[move]), mirror, seizing)

    def ends(self, holder, root):
        """The outcomes, when the holder follows the text."""
        self.holder, self.outcomes, self.seen = holder, set(), set()
        self.follow(self.halves[holder].text, self.halves[holder], root, tuple(range(len(self.game.move_names))))
        return self.outcomes

    def over(self, position):
        game = self.game
        stopped = game.depth is not None and position.ply >= game.start.ply + game.depth
        if game.outcome(position) or stopped:
            self.outcomes.add(game.outcome(position))
        return game.outcome(position) or stopped

    def wins_at_once(self, position):
        game = self.game
        if game.mover_at(position.ply) == self.holder and not self.over(position):
            assert any(game.outcome(game.after(position, move)) == self.holder for move in game.legal(position))
        else:
            assert game.outcome(position) == self.holder
        self.outcomes.add(self.holder)

    def follow(self, text, case, position, real):
        """`real` gives the move on the board for each move in the text."""
        game = self.game
        run = re.match(r"((?:[XO] must take .*?\. ?)?(?:[XO] takes .*?(?:\.(?: |$)))?)(.*)", text)
        moves = re.split(r", which (?:threatens|completes)|, and (?:answers|from then on)", run[1])[0]
        for name in re.findall(r"(?:takes?|then|forces|and) ([^\s,;]+?)(?=[,; ]|\.?$|\. )", moves):
            move = real[self.number[name]]
            assert move in game.legal(position), text
            if game.mover_at(position.ply) != self.holder:
                for other in set(game.legal(position)) - {move}:
                    self.wins_at_once(game.after(position, other))
            position = game.after(position, move)
        if threats := re.search(r"threatens both (.*)\.", text):
            for name in names(threats[1]):
                move = real[self.number[name]]
                assert game.outcome(position.marked(game.letter_of(move, position.ply + 1), game.cell_of(move)))
        self.require_said_of_lines(text, position, real)
        if "The proof goes on" in text:
            self.outcomes.add(self.value_of(position))
        elif "threatens both" in text or "now loses at once" in text:
            for move in game.legal(position):
                self.wins_at_once(game.after(position, move))
        elif "That loses at once" in text:
            self.wins_at_once(position)
        elif cited := re.search(r"Go on as in case ([\w.]+?)(?:, after (.*))?\.$", text):
            image = self.symmetry(cited[2]) if cited[2] else range(len(real))
            self.split(self.cases[cited[1]], position, tuple(real[move] for move in np.argsort(image)))
        elif copying := re.search(r"its image under (.*?)(?:, with the (same|other) mark)?\.$", text):
            image, back = self.symmetry(copying[1]), np.argsort(real)
            mirror = tuple(real[image[move] ^ (copying[2] == "other")] for move in back)
            self.copy(position, mirror, "whenever that is possible" in text)
        elif "plays as" in text:
            self.steal(position)
        elif case.children:
            self.split(case, position, real)
        else:
            listed = re.findall(r"(\S+) with (\S+?)(?=[, ]|\.)", text)
            pairs = tuple(frozenset(real[self.number[name]] for name in pair) for pair in listed)
            self.play_out(position, pairs, "weigh" in text, "follows up" in text, None)

    def lines_left(self, position, in_time):
        """The opponent's: all that the holder has no mark on, unless the words leave out those that are too slow."""
        game, other = self.game, "XO".replace(self.holder, "")
        lines = [line for line in game.ending_lines(other) if not line & position.marks(self.holder)]
        if not in_time:
            return lines
        moves = [game.mover_at(ply) for ply in range(position.ply, game.start.ply + game.depth)].count(other)
        return [line for line in lines if (line & ~position.taken).bit_count() <= moves]

    def require_said_of_lines(self, text, position, real):
        """Playing it out shows that a plan works. These show that its reasons are true, word for word."""
        listed = [] if "its image" in text else re.findall(r"(\S+) with (\S+?)(?=[, ]|\.)", text)
        pairs = [sum(1 << real[self.number[name]] for name in pair) for pair in listed]
        in_time = "in time" in (self.text.partition("Every line left")[2].partition(" holds")[0] if pairs else text)
        unpaired = [line for line in self.lines_left(position, in_time) if all(line & p != p for p in pairs)]
        if "has no line left" in text or (pairs and "weigh" not in text):
            assert not unpaired, text
        elif total := re.search(r"together (\S+)\.", text):
            needs = [line & ~position.taken & ~sum(pairs) for line in unpaired]
            weights = {cell: sum(Fraction(n >> cell & 1, 1 << n.bit_count()) for n in needs) for cell in real}
            found = sum(Fraction(1, 1 << need.bit_count()) for need in needs) + max(weights.values())
            assert found <= Fraction(total[1]) < 1 and (found == Fraction(total[1]) or "At most" in text), text
        elif "follows up" in text:
            assert "except the one that is now the lowest empty cell" in self.text
            columns = [[cell for cell in stack if not position.taken >> cell & 1] for stack in self.game.stacks]
            gets = sum(1 << cell for column in columns for cell in column[::-2] if cell != column[0])
            assert all(line & gets for line in unpaired), text

    def split(self, case, position, real):
        meant = {}
        for child in case.children:
            head = re.match(
                r"[XO] (?:makes any (?:other )?move|takes (.*?)(?: \(or (.*?), by (.*?)\))?)\.(?: |$)(.*)", child.text
            )
            replies = [self.number[name] for name in names(head[1])] if head[1] else [None]
            meant |= dict.fromkeys(replies, (head[4], child, real))
            if head[2]:
                generators = self.generators(head[3], position, real)
                reached = {replies[0]: list(range(len(real)))}
                while new := {
                    g[move]: [g[m] for m in reached[move]]
                    for move in reached
                    for g in generators
                    if g[move] not in reached
                }:
                    reached |= new
                for reply in self.cells_named(head[2]):
                    meant[reply] = (head[4], child, tuple(real[move] for move in reached[reply]))
        for move in self.game.legal(position):
            text, child, turned = meant.get(real.index(move)) or meant[None]
            self.follow(text, child, self.game.after(position, move), turned)

    def steal(self, position):
        """The other half, with the marks exchanged, holds without the first move; so it holds with it."""
        game, holder = self.game, self.holder
        assert position.ply == 1 and game.lines_of("X") == game.lines_of("O") and game.goal.name == "normal"
        assert game.alternates and not game.gravity and not game.banned
        (other,) = set(self.halves) - {holder}
        found = Reader.ends(self, other, Position())
        self.outcomes = {{holder: other, other: holder}.get(outcome, outcome) for outcome in found}

    def play_out(self, position, pairs, weighing, following, last):
        """Answer in the pairs, take the heaviest cell, or follow up. Where the text says nothing, try every move."""
        game = self.game
        owed = [cell for pair in pairs if last in pair for cell in pair if not position.taken >> cell & 1]
        if self.over(position) or (position, pairs, tuple(owed), following and last) in self.seen:
            return
        self.seen.add((position, pairs, tuple(owed), following and last))
        only_own_lines_win = game.goal.name in ("normal", "maker-breaker") and game.marks == "own"
        if only_own_lines_win and not following and not self.lines_left(position, in_time=game.cut_short):
            self.outcomes.add(game.goal.full_board if game.depth is None else None)
            return
        legal = game.legal(position)
        if game.mover_at(position.ply) == self.holder:
            if owed:
                legal = owed
            elif weighing:
                left = [
                    line & ~position.taken
                    for line in self.lines_left(position, in_time=False)
                    if not any(all(line >> c & 1 for c in pair) for pair in pairs)
                ]
                legal = [max(legal, key=lambda c: sum(Fraction(need >> c & 1, 1 << need.bit_count()) for need in left))]
            elif following:
                empty = [[cell for cell in stack if not position.taken >> cell & 1] for stack in game.stacks]
                odd = [
                    (last not in stack, cells[0])
                    for stack, cells in zip(game.stacks, empty, strict=True)
                    if len(cells) % 2
                ]
                legal = [min(odd)[1]]
            elif pairs:
                legal = legal[:1]
        for move in legal:
            self.play_out(game.after(position, move), pairs, weighing, following, move)
