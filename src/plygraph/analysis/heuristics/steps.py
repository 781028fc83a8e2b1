"""The steps of a heuristic, by name and in words. `docs/heuristics.md` defines them."""

import math
import numbers
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from plygraph.analysis.heuristics import scores
from plygraph.analysis.heuristics.scores import Boards
from plygraph.games.board_game import PlacingRules
from plygraph.games.joins import line_noun
from plygraph.games.notation.placements import read_cell
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.position import Position, cells_of
from plygraph.games.symmetry import group_of
from plygraph.games.variants.values import choose
from plygraph.support.arrays import Array
from plygraph.support.errors import NotApplicableError, VariantError, quote
from plygraph.support.phrases import listed

_FEW_KINDS_OF_CELL = 4  # with no more than these, naming the cells is easier to follow than counting lines

HOW_TO_FOLLOW = (
    "Go down this list, keeping at each step only the moves that do best by it and passing over a step that none "
    "can follow, and then play any move that is left"
)

Score = Callable[[Boards], Array]
Rule = Callable[[PlacingRules, Array, Array], Array]  # from the mover's marks and the opponent's, as in the papers


class Step(NamedTuple):
    name: str
    score: Score
    words: str  # what it tells a player to do. Until it is for some game, {line} stands for its word for a line
    against: str  # and what its negative does
    is_negated: bool = False
    is_symmetric: bool = True  # whether it is known to treat symmetric positions alike

    def negated(self) -> "Step":
        name = self.name.removeprefix("not-") if self.is_negated else f"not-{self.name}"
        return self._replace(name=name, words=self.against, against=self.words, is_negated=not self.is_negated)

    def for_game(self, game: PlacingRules) -> "Step":
        words, against = (text.replace("{line}", line_noun(game)) for text in (self.words, self.against))
        return self._replace(words=words, against=against)

    def of(self, boards: Boards) -> Array:
        return self.score(boards) * (-1.0 if self.is_negated else 1.0)


def _of_rule(rule: Rule) -> Score:
    return lambda boards: rule(boards.game, *boards.marks)


def _flag(name: str, score: Score, words: str) -> Step:
    return Step(name, score, words, f"do not {words}")


def _most(name: str, score: Score, words: str) -> Step:
    """Returns a step that counts something. `words` has {} where "most" or "fewest" goes."""
    return Step(name, score, words.replace("{}", "most"), words.replace("{}", "fewest"))


def _highest(name: str, score: Score, words: str) -> Step:
    return Step(name, score, words.replace("{}", "highest"), words.replace("{}", "lowest"))


def step_for(rule: Rule) -> Step:
    return _highest(rule.__name__, _of_rule(rule), "take the cell whose score is {}")


STEPS = {
    step.name: step
    for step in (
        _flag("win", lambda b: b.gains(b.mover), "complete a {line} that counts for you"),
        _flag("block", lambda b: b.gains(b.other), "take a cell that would complete a {line} for your opponent"),
        Step("survive", Boards.survives, "avoid any move that loses at once", "make a move that loses at once"),
        _flag("fork", lambda b: b.forks(b.mover), "make a fork, which threatens two different cells at once"),
        _flag(
            "block-fork", lambda b: b.forks(b.other), "take a cell where your opponent could threaten two cells at once"
        ),
        _flag("threat", lambda b: b.threatened[b.mover] != 0, "leave a {line} of yours one empty cell short"),
        _flag(
            "safe-threat",
            Boards.safe_threats,
            "leave a {line} of yours one empty cell short, provided that by taking that cell your opponent would not "
            "threaten to complete {line}s on two different cells",
        ),
        _most(
            "own-lines", lambda b: b.live_lines(b.mover), "take a cell on the {} {line}s that you can still complete"
        ),
        _most(
            "their-lines",
            lambda b: b.live_lines(b.other),
            "take a cell on the {} {line}s that your opponent can still complete",
        ),
        _most("open-lines", Boards.open_lines, "take a cell on the {} {line}s that don't hold both marks"),
        _most("line-count", _of_rule(scores.line_count), "take a cell on the {} {line}s"),
        _highest(
            "potential",
            Boards.potential,
            "take the cell with the {} total over the {line}s through it that your opponent can still complete, where "
            "a {line} counts 1/2 with one empty cell, 1/4 with two, 1/8 with three, and so on",
        ),
        _highest(
            "erdos-selfridge",
            _of_rule(scores.erdos_selfridge),
            "take the cell with the {} total over the {line}s through it that have no mark of yours, where an empty "
            "{line} counts 1 and any other 2",
        ),
        _most(
            "cell-count",
            _of_rule(scores.cell_count),
            "leave the {} empty cells in line with any of your marks, the new one included, counting each cell once "
            "and counting blocked {line}s too",
        ),
    )
}


def like(game: PlacingRules, cell: int) -> Step:
    if game.holes >> cell & 1:
        raise VariantError(f"the step 'like-{game.names[cell]}' names a hole. Choose a cell that can be played.")
    alike = np.isin(np.arange(len(game.names)), group_of(game).elements[:, cell])
    names = listed([game.names[each] for each in np.flatnonzero(alike)], "or")
    return _flag(
        f"like-{game.names[cell]}", lambda b: np.broadcast_to(alike, (len(b.x), len(alike))), f"take cell {names}"
    )


def _of_function(function: Callable[[str, str], Any]) -> Step:
    name = getattr(function, "__name__", type(function).__name__)

    def score(boards: Boards) -> Array:
        game, found = boards.game, np.zeros((len(boards.x), len(boards.game.names)))
        for row, position in enumerate(map(Position, boards.x.tolist(), boards.o.tolist())):
            board = game.spell(position)
            for cell in game.legal(position):
                value = function(board, game.names[cell])
                if not isinstance(value, numbers.Real | np.bool_) or math.isnan(value):
                    raise VariantError(
                        f"on the board {board}, {name} gave {quote(value)} for cell {game.names[cell]}. Give a number."
                    )
                found[row, cell] = value
        return found

    plain = name.replace("{", "").replace("}", "")
    return _highest(name, score, f"take the cell for which {plain} is {{}}")._replace(is_symmetric=False)


def lines_lose(game: PlacingRules) -> bool:
    return game.goal.x_line == "O"


def _why_meaningless(game: PlacingRules, name: str) -> str | None:
    if game.marks == "either":
        return "a move there is a mark as well as a cell"
    if game.marks == "shared" and name.removeprefix("not-") not in ("win", "survive", "like"):
        return "the marks there are nobody's own"
    return "a line loses there; begin with 'survive'" if name in ("win", "block") and lines_lose(game) else None


def _read(game: PlacingRules, given: Any) -> Step:
    if callable(given):
        kind, step = "like", _of_function(given)
    elif not isinstance(given, str):
        raise VariantError(f"{quote(given)} is not a step. Give a name such as 'fork', or a function of (board, cell).")
    else:
        bare = re.sub(r"(?i)\A(not[-_])+", "", given.strip())
        cell = re.fullmatch(r"(?i)like[-_](.+)", bare)
        step = like(game, read_cell(game, cell[1])) if cell else STEPS[choose(bare, STEPS, "step")].for_game(game)
        step = step.negated() if (len(given.strip()) - len(bare)) // len("not-") % 2 else step
        kind = "like" if cell else step.name
    if reason := _why_meaningless(game, kind):
        raise NotApplicableError(f"the step '{step.name}' has no meaning in {game.name}: {reason}.")
    return step


def read_steps(game: PlacingRules, given: Any) -> list[Step]:
    """Reads steps from names and functions, or from one text with spaces or commas between the names."""
    items = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    parts = (item.replace(",", " ").split() if isinstance(item, str) else [item] for item in items)
    return [_read(game, each) for part in parts for each in part]


def first_steps(game: PlacingRules) -> list[Step]:
    """Returns the steps with which any sensible list begins."""
    may_win, may_lose = not lines_lose(game), any(game.goal.line_outcome(p) == opponent(p) for p in PLAYERS)
    applies = {"win": may_win, "survive": may_lose, "block": may_win}
    return read_steps(game, [name for name in applies if applies[name]])


def every_step(game: PlacingRules) -> list[Step]:
    """Returns the steps that a search may add, the easiest to follow first. Their negatives are not listed."""
    firsts = sorted({int(group_of(game).elements[:, cell].min()) for cell in cells_of(game.playable)})
    likes = [like(game, cell) for cell in firsts] if len(firsts) > 1 else []
    named = [step.for_game(game) for name, step in STEPS.items() if name not in ("win", "survive")]
    return [*likes, *named] if len(likes) <= _FEW_KINDS_OF_CELL else [*named, *likes]


def in_words(steps: Sequence[Step]) -> str:
    if not steps:
        return "Play any legal move."
    numbered = "; ".join(f"({number}) {step.words}" for number, step in enumerate(steps, 1))
    return f"{HOW_TO_FOLLOW}: {numbered}."
