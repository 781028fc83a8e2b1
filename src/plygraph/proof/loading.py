"""Writes a game, a question and a position into a kernel's workspace, and reads sets of cells back."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np

from plygraph.games.board_game import PlacingRules
from plygraph.games.limits import CELLS
from plygraph.games.permutations import Permutations
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.proof.certificate import Case
from plygraph.proof.kernels.workspace import ATTACKER, DEFENDER, STYLE, Workspace, layout
from plygraph.proof.question import Lemmas, Question, lemmas_for
from plygraph.proof.search_settings import Style
from plygraph.support.arrays import Array

_SYMMETRIC_PLIES = 8  # deeper than this, positions are seldom symmetric to each other
_CHEAP_ORDER, _COSTLY_PLIES = 400, 4  # a group of a larger order is used in only so many plies
_MIRRORED_ORDER = 16  # but a mirror keeps positions symmetric, and a group this large is then used at every ply
_MOVES = 2 * CELLS  # the most that a game has, where the mover chooses the mark
_WORD = (1 << 64) - 1
# Zobrist keys: a fixed random word for each side's mark on each move.
_MARK_KEYS = np.frombuffer(hashlib.shake_128(b"marks").digest(2 * _MOVES * 8), np.int64).reshape(2, _MOVES)
_LONGEST_WEIGHED_NEED = 24  # longer needs are all as good as nothing, and weigh the same


def _as_words(masks: Iterable[int], words: int) -> Array:
    """Returns sets of cells as an array, with a row of 64-bit words for each."""
    return np.frombuffer(b"".join(mask.to_bytes(8 * words, "little") for mask in masks), "<u8").reshape(-1, words)


def from_words(words: Sequence[int]) -> int:
    """Returns the set of cells that these signed words hold, the lowest first."""
    cells = 0
    for word in reversed(words):
        cells = (cells << 64) | (word & _WORD)
    return cells


@cache
def _hashed(*facts: object) -> int:
    """Returns a signed 64-bit hash that is the same in every process."""
    return int.from_bytes(hashlib.sha256(repr(facts).encode()).digest()[:8], "little", signed=True)


def words_for(game: PlacingRules) -> int:
    """Returns how many words a set of this game's moves takes. The search is compiled once for each width."""
    return next(words for words in (1, CELLS // 64, _MOVES // 64) if len(game.move_names) <= 64 * words)


def new_workspace(game: PlacingRules, group: Permutations, mirrors: Permutations, root_ply: int) -> Workspace:
    """Returns a workspace that holds the game's board and symmetries. The group and the mirrors act on moves."""
    cells, words, stacks = len(game.move_names), words_for(game), game.move_stacks
    work = np.zeros(1, layout(words))[0]
    work["playable"] = _as_words([game.as_moves(game.playable)], words)
    work["openings"] = _as_words([game.as_moves(game.allowed(0))], words)
    work["floor"] = _as_words([mask_of(stack[0] for stack in stacks)], words)
    work["followers"] = _as_words([mask_of(cell for stack in stacks for cell in stack[::-2])], words)
    work["above"] = -1
    for stack in stacks:
        work["above"][list(stack[:-1])] = stack[1:]
    work["maker"] = (ATTACKER, DEFENDER if game.marks == "own" else ATTACKER)
    work["chooses_mark"], work["scored"] = game.moves_per_cell > 1, game.goal.scored
    work["mirrors"][: len(mirrors), :cells], work["mirror_count"] = mirrors, len(mirrors)
    for number, image in enumerate(mirrors.tolist()):
        unmoved = mask_of(move for move, to in enumerate(image) if game.cell_of(move) == game.cell_of(to))
        work["unmoved"][number] = _as_words([unmoved], words)[0]
    work["root_ply"] = root_ply
    work["order"] = len(group)
    work["mark_keys"][:, :cells, : len(group)] = _MARK_KEYS[:, group.T]
    if len(mirrors) and _MIRRORED_ORDER <= len(group) <= _CHEAP_ORDER:
        work["symmetric_until"] = cells
    elif len(group) > 1:
        work["symmetric_until"] = root_ply + (_SYMMETRIC_PLIES if len(group) <= _CHEAP_ORDER else _COSTLY_PLIES)
    return work


def load_question(work: Workspace, game: PlacingRules, question: Question) -> None:
    """Writes a question into the workspace: each side's lines, the lemmas that are sound, and the turns."""
    lemmas = lemmas_for(game, question)
    _load_lines(work, game, question)
    _load_turns(work, game, question, lemmas)
    work["last_ply"] = question.last_ply
    work["lemmas_from"] = lemmas.lemmas_from
    work["racing"], work["race_in_turns"] = lemmas.racing, lemmas.tempo
    work["exchanges"], work["crossing"], work["follow_up"] = lemmas.exchanges, lemmas.crossing, lemmas.follow_up


def _load_lines(work: Workspace, game: PlacingRules, question: Question) -> None:
    """Writes each side's lines, and for each cell the numbers of those that pass through it."""
    players, words = (question.attacker, question.defender), work["lines"].shape[1]
    attacking, defending = ([game.as_moves(line, letter) for line in game.deciding_lines(letter)] for letter in players)
    if game.marks != "own":
        attacking, defending = attacking + defending, []
    if game.goal.scored and question.last_ply < game.playable.bit_count():  # nobody wins before the board is full
        attacking, defending = [], []
    work["lines"][: len(attacking) + len(defending)] = _as_words(attacking + defending, words)
    work["line_counts"] = len(attacking), len(defending)
    work["line_wins"] = [game.goal.line_outcome(player) in (player, None) for player in players]

    top = 0
    for side, lines, first_number in ((ATTACKER, attacking, 0), (DEFENDER, defending, len(attacking))):
        incidence = np.unpackbits(_as_words(lines, words).view(np.uint8), axis=1, bitorder="little")  # [line, cell]
        cells, numbers = np.nonzero(incidence.T)
        work["through"][top : top + len(numbers)] = first_number + numbers
        work["through_start"][side] = top + np.searchsorted(cells, np.arange(work["through_start"].shape[1]))
        top += len(numbers)


def _load_turns(work: Workspace, game: PlacingRules, question: Question, lemmas: Lemmas) -> None:
    """Writes, for each ply, who moves, how many marks each side can still gain, and the ply's part of a key."""
    players = question.attacker, question.defender
    sides = np.array([players.index(game.mover_at(ply)) for ply in range(len(work["side_to_move"]))])
    work["side_to_move"] = sides
    work["moves_left"] = CELLS
    if question.last_ply < game.playable.bit_count():
        for side in (ATTACKER, DEFENDER):
            adds = work["maker"][sides] == side
            work["moves_left"][:, side] = [adds[ply : question.last_ply].sum() for ply in range(len(sides))]
    # With time for everything and turns alternating, two plies with one mover are alike.
    moments = [
        ("mover", side) if lemmas.exchanges and ply >= lemmas.lemmas_from else ply
        for ply, side in enumerate(sides.tolist())
    ]
    work["ply_keys"] = [_hashed(question.attacker, question.last_ply, moment) for moment in moments]


def position_from(game: PlacingRules, question: Question, attacker: int, defender: int) -> Position:
    """Returns the position that has a node's marks. It undoes `_marks`."""
    if game.marks != "own":
        position = Position()
        for move in cells_of(attacker):
            position = position.marked(game.letter_of(move, 0), game.cell_of(move))
        return position
    return Position(attacker, defender) if question.attacker == "X" else Position(defender, attacker)


def _marks(game: PlacingRules, question: Question, position: Position) -> tuple[int, int]:
    """Returns a position as a node holds it: the attacker's marks and the defender's."""
    if game.marks == "own":
        return position.marks(question.attacker), position.marks(question.defender)
    made = game.as_moves(position.x, "X") | game.as_moves(position.o, "O")
    return made, game.as_moves(position.taken) & ~made  # the moves that were made, and those that they rule out


def load_position(work: Workspace, game: PlacingRules, question: Question, position: Position) -> None:
    """Writes the position to search from."""
    work["marks"] = _as_words(_marks(game, question, position), work["marks"].shape[1])
    work["ply"], work["one_sided"] = position.ply, False


def load_cases(work: Workspace, game: PlacingRules, question: Question, cases: Sequence[Case]) -> None:
    """Writes the cases whose steps the search is to write out."""
    marks = [each for case in cases for each in _marks(game, question, case.position)]
    work["case_marks"][: len(marks)] = _as_words(marks, work["marks"].shape[1])
    work["case_ply"][: len(cases)] = [case.ply for case in cases]
    work["case_one_sided"][: len(cases)] = [case.one_sided for case in cases]
    work["case_count"] = len(cases)
    work["cases_begun"] = work["open_replies"] = 0


def load_style(work: Workspace, style: Style, worker: int) -> None:
    """Writes the style to search in, and the number under which this worker's guesses go into the table."""
    *fields, growth = style
    work["style"], work["worker"] = np.array(tuple(fields), STYLE), worker
    # A need of three cells has its Erdős–Selfridge weight of 1/8, and each cell less multiplies that by `growth`.
    sizes = np.minimum(np.arange(len(work["need_weights"])), _LONGEST_WEIGHED_NEED)
    work["need_weights"] = growth ** (3.0 - sizes) / 8
