"""Reads a position of a game in which pieces move: moves such as X5 O1 X5-2, or a board and who is to move."""

import itertools
import re
from typing import Any, NamedTuple

from plygraph.games import limits
from plygraph.games.board_game import BoardGame
from plygraph.games.game import TypedPosition
from plygraph.games.notation.boards import (
    looks_like_a_board,
    read_typed_board,
    refuse_a_board_of_numbers,
    uses_usual_signs,
)
from plygraph.games.notation.cells import (
    Token,
    is_number,
    meanings,
    refuse_numbers_among_squares,
    squares_in,
    why_no_cell,
    words_of,
)
from plygraph.games.notation.moves import Notation, Word, ambiguous, as_played, read_moves
from plygraph.games.notation.placements import as_text
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.pieces.movement import Hand, MovingPosition, PieceMove
from plygraph.games.pieces.rules import PieceRules
from plygraph.games.position import Position, cells_of
from plygraph.support.errors import VariantError, quote
from plygraph.support.phrases import count, listed

_ARROW = re.compile(r"(?<=[\w)])\s*(?:->|[-‐‑–—−→>])\s*(?=[\w(])")
_BOARD_AND_MOVER = re.compile(r"(.*\S)[\s,;:]+([XOxo])(?: to (?:move|play))?\.?", re.DOTALL)
_SHOWN_MOVES = 12  # a message lists the legal moves if there are no more than this
_JOINTS = ("-", "_", "x", "")  # what may stand between the two cells of a slide
_LONGEST_SLIDE = 2 * (limits.NAME_LENGTH + len("X-"))


class _Spelling(NamedTuple):
    """A move as it was typed. What was left out is empty."""

    player: str
    left: int | None
    cell: int | None
    has_dash: bool = False


def _tokens(game: BoardGame, name: str) -> list[Token]:
    """Returns the cells that a name could mean. A cell's own name comes before a square that is spelled alike."""
    tokens = [token for token in meanings(game, name) if not token.letter]
    named = [token for token in tokens if token.cell is not None and name.endswith(game.names[token.cell])]
    return named or tokens


def _meanings(game: BoardGame, word: str) -> list[_Spelling]:
    """Returns the word as one cell, and as each pair of cells into which it can be cut."""
    found = [_Spelling(token.player, None, token.cell) for token in _tokens(game, word)]
    for cut, joint in itertools.product(range(1, min(len(word), _LONGEST_SLIDE)), _JOINTS):
        if not word.startswith(joint, cut):
            continue
        origins, targets = _tokens(game, word[:cut]), _tokens(game, word[cut + len(joint) :])
        for origin, target in itertools.product(origins, targets):
            names_both_players = {origin.player, target.player} == set(PLAYERS)
            if not names_both_players:
                found.append(_Spelling(origin.player or target.player, origin.cell, target.cell, joint == "-"))
    return found


def _cells_in(game: BoardGame, word: str) -> list[str]:
    """Returns the cells of a word such as b2a3 or 51, and any other word alone."""
    names_are_characters = all(len(name) == 1 for name in game.names)
    if names_are_characters and set(word) <= set(game.names) and not meanings(game, word):
        return list(word)
    return [word] if "-" in word else squares_in(game, word)


def _moves_in(game: BoardGame, words: list[str], placements: int) -> list[str]:
    """Cuts the words into moves. Cells that run together are a move each while pieces are placed, and then pair up."""
    moves = []
    for word in words:
        if is_number(game, word):
            moves.append(word)
            continue
        cells = _cells_in(game, word)
        placed, rest = cells[:placements], cells[placements:]
        placements -= len(placed)
        slides = ["".join(rest[first : first + 2]) for first in range(0, len(rest), 2)]
        moves += [*placed, *slides]
    return moves


class _SlideNotation(Notation[MovingPosition, PieceMove, _Spelling]):
    """The notation of a game whose pieces move, in which a move is a cell or a slide such as 5-2."""

    def __init__(self, rules: PieceRules) -> None:
        self.rules, self.start = rules, rules.start

    def readings(self, text: str) -> list[list[Word[_Spelling]]]:
        game, movement = self.rules, self.rules.movement
        # The ends of a slide are read as words of their own, and are then joined by a plain dash.
        parts = words_of(game, _ARROW.sub(" - ", text))
        words = " ".join(parts).replace(" - ", "-").split()
        refuse_numbers_among_squares(game, words)
        cuts = [_moves_in(game, words, placements=2 * movement.pieces - game.first_ply)]
        if movement.ordered:  # every move marks a cell, though it may be typed as the slide that it amounts to
            cuts.insert(0, _moves_in(game, words, placements=len(text)))
        return [[Word(word, _meanings(game, word)) for word in cut] for cut in cuts]

    def moves(self, position: MovingPosition) -> dict[PieceMove, MovingPosition]:
        return self.rules.shifts(position)

    def name(self, position: MovingPosition, move: PieceMove) -> str:
        return position.mover + self.rules.name_of(move)

    def spellings(self, position: MovingPosition, move: PieceMove) -> list[_Spelling]:
        players = ("", position.mover)
        found: list[_Spelling] = []
        if move.left is None or self.rules.movement.ordered:
            found += [_Spelling(player, None, move.cell) for player in players]
        if move.left is not None:
            found += [_Spelling(player, move.left, move.cell, has_dash=True) for player in players]
        return found

    def loose_spellings(self, position: MovingPosition, move: PieceMove) -> list[_Spelling]:
        return [_Spelling(player, move.left, move.cell) for player in ("", position.mover)]

    def refusal(self, position: MovingPosition, word: Word[_Spelling], number: int) -> VariantError:
        game, mover = self.rules, position.mover
        fault = f"move {number}, {quote(word.text)}, is not legal"
        names = [self.name(position, shift) for shift in self.moves(position)]
        if not names:
            return VariantError(f"{fault}: {self.rules.outcome(position)} has already won.")
        shown = listed(names, "or") if len(names) <= _SHOWN_MOVES else f"a move such as {names[0]}"
        mend = f"It is {mover}'s turn: write {shown}."
        if not word.meanings:
            ends = (end for part in word.text.split("-") if part for end in squares_in(game, part))
            unknown = next((end for end in ends if not _tokens(game, end)), word.text)
            return VariantError(f"{fault}{why_no_cell(game, unknown)} {mend}")
        if not position.marks.ply and word.meanings[0].player == "O":
            mend += " Where pieces move, 'turns' can't let O move first, so swap the players' letters."
        return VariantError(f"{fault}. {mend}")


def _hand(rules: PieceRules, marks: Position, player: str) -> Hand:
    """Returns a player's hand on a typed board. Raises VariantError if its order matters and can't be told."""
    cells = marks.marks(player)
    if not rules.movement.ordered:
        return Hand(cells)
    if cells.bit_count() < 2:
        return Hand(cells, tuple(cells_of(cells)))
    at_start = rules.start.hand(player)
    added = cells_of(cells & ~at_start.cells)
    has_lost_a_mark = cells & at_start.cells != at_start.cells
    all_are_placed = marks.ply == 2 * rules.movement.pieces
    if len(added) > 1 or has_lost_a_mark or all_are_placed:
        raise VariantError("a board doesn't say which marks are the oldest. Write the moves, such as 'X5 O1 X9'.")
    return Hand(cells, (*at_start.order, *added))


def _could_be_to_move(rules: PieceRules, position: MovingPosition) -> bool:
    """Returns whether the other player can just have moved."""
    marks, last = position.marks, position.hand(opponent(position.mover))
    if marks.ply < 2 * rules.movement.pieces:
        return position.mover == rules.mover_at(marks.ply)
    empty = rules.playable & ~marks.taken
    # O's last move may have placed the last piece. X's must have been a slide, from a cell that is now empty.
    has_moved = position.mover == "X" or any(rules.movement.reach(cell, empty) for cell in cells_of(last.cells))
    return has_moved and not rules.has_line(position, position.mover)


def _as_board(rules: PieceRules, text: str, mover: str | None) -> TypedPosition:
    """Reads the text as a board. If no mover was typed, only one player must be able to be the mover."""
    marks, *others = read_typed_board(rules, text)
    if any(other != marks for other in others):
        raise VariantError(f"{quote(text)} is ambiguous. Write it as one row, with a dot for each empty cell.")
    board, pieces = rules.spell_marks(marks), rules.movement.pieces
    unreached = f"play in {rules.name} does not reach {board}"
    x, o = marks.x.bit_count(), marks.o.bit_count()
    if x > pieces or x - o not in (0, 1):
        turns = f"each player has {count(pieces, 'piece')}, and X places first"
        raise VariantError(f"{unreached}: it has {x} X and {o} O, but {turns}.")
    hands = _hand(rules, marks, "X"), _hand(rules, marks, "O")
    candidates = [mover] if mover else list(PLAYERS)
    movers = [player for player in candidates if _could_be_to_move(rules, MovingPosition(*hands, player))]
    if not movers:
        raise VariantError(f"{unreached} with {mover} to move." if mover else f"{unreached}.")
    if len(movers) > 1:
        raise VariantError(f"either player could be to move on {board}. Write '{board} X' or '{board} O'.")
    return TypedPosition(MovingPosition(*hands, movers[0]), f"{board} {movers[0]}", None)


def read(rules: PieceRules, typed: Any) -> TypedPosition:
    """Reads a position, as moves or as a board. Whether play reaches a board is known only once the game is solved."""
    text = as_text(typed)
    boards: list[tuple[str, str | None]] = [(text, None)]  # each with the mover that was typed after it
    if with_mover := _BOARD_AND_MOVER.fullmatch(text.rstrip()):
        boards.insert(0, (with_mover[1], with_mover[2].upper()))
    as_boards, board_faults = [], []
    for board, mover in boards:
        if looks_like_a_board(board) and uses_usual_signs(board) and _has_every_cell(rules, board):
            try:
                as_boards.append(_as_board(rules, board, mover))
            except VariantError as fault:
                board_faults.append(fault)

    notation = _SlideNotation(rules)
    records, move_faults = read_moves(notation, text)
    found = [as_played(notation, record) for record in records] + as_boards
    if not found:
        board, _ = boards[0]
        example = rules.spell_marks(rules.start.marks)
        refuse_a_board_of_numbers(rules, board, f"Write X, O and a dot for each cell: the start is '{example}'.")
        if not board_faults and looks_like_a_board(text) and uses_usual_signs(text):
            read_typed_board(rules, board)  # which raises an error that says what is wrong with it as a board
        raise (board_faults or move_faults)[0]
    for other in found[1:]:
        if other.position != found[0].position:
            raise ambiguous(text, found[0].text, other.text)
    return found[0]


def _has_every_cell(rules: PieceRules, text: str) -> bool:
    try:
        return bool(read_typed_board(rules, text))
    except VariantError:
        return False
