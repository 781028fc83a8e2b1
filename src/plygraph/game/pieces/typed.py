"""Reads a position of a game in which pieces move: moves such as X5 O1 X5-2, or a board and who is to move."""

import re
from typing import TYPE_CHECKING, Any

from plygraph.game.masks import cells_of
from plygraph.game.outcomes import PLAYERS, opponent
from plygraph.game.pieces.movement import Hand, Shift, Stance
from plygraph.game.position import Position
from plygraph.game.presenter import Played
from plygraph.game.typed_boards import looks_like_a_board, read_typed_board, uses_usual_signs
from plygraph.game.typed_moves import Token, meanings, words_of
from plygraph.game.typed_positions import as_text
from plygraph.text.errors import VariantError, quote
from plygraph.text.phrases import count, listed

if TYPE_CHECKING:
    from plygraph.game.pieces.play import MovingPieces

_ARROW = re.compile(r"(?<=[\w)])\s*(?:->|[-‐‑–—−→>])\s*(?=[\w(])")
_MOVER = re.compile(r"(.*\S)[\s,;:]+([XOxo])(?: to (?:move|play))?\.?", re.DOTALL)
_SHOWN_MOVES = 12


def _tokens(rules: "MovingPieces", name: str, mover: str) -> list[Token]:
    """A cell's own name, with or without the player, comes before a square that is spelled alike."""
    tokens = [token for token in meanings(rules.game, name) if not token.letter] if name else []
    named = [token for token in tokens if token.cell is not None and name.endswith(rules.game.names[token.cell])]
    return [token for token in named or tokens if token.player in ("", mover)]


def _matches(rules: "MovingPieces", word: str, mover: str, shift: Shift) -> bool:
    """Under `oldest`, a move may also be typed as the slide that it amounts to."""
    ends = [[token.cell for token in _tokens(rules, name, mover)] for name in word.split("-")]
    if len(ends) == 1:
        return shift.cell in ends[0] and (shift.left is None or rules.movement.ordered)
    return len(ends) == 2 and shift.left in ends[0] and shift.cell in ends[1]


def _as_moves(rules: "MovingPieces", text: str) -> Played:
    game, position, steps = rules.game, rules.start, list[tuple[str, Any]]()
    words = " ".join(words_of(game, _ARROW.sub(" - ", text))).replace(" - ", "-").split()
    if len(words) == 1 and not meanings(game, words[0]) and set(words[0]) <= set(game.names):
        words = list(words[0]) if all(len(name) == 1 for name in game.names) else words
    for number, word in enumerate(words, 1):
        mover, legal = position.mover, rules.shifts(position)
        meant = [shift for shift in legal if _matches(rules, word, mover, shift)]
        if not legal:
            raise VariantError(
                f"move {number}, {quote(word)}, is not legal: {rules.outcome(position)} has already won."
            )
        if len(meant) != 1:
            names = [mover + rules.name_of(shift) for shift in meant or legal]
            shown = listed(names, "or") if len(names) <= _SHOWN_MOVES else f"a move such as {names[0]}"
            fault = "is ambiguous" if meant else "is not legal"
            raise VariantError(f"move {number}, {quote(word)}, {fault}. It is {mover}'s turn: write {shown}.")
        position = legal[meant[0]]
        steps.append((mover + rules.name_of(meant[0]), position))
    return Played(position, " ".join(move for move, _ in steps), steps)


def _hand(rules: "MovingPieces", marks: Position, player: str) -> Hand:
    cells, first = marks.marks(player), rules.start.hand(player)
    if not rules.movement.ordered or cells.bit_count() < 2:
        return Hand(cells, tuple(cells_of(cells)) if rules.movement.ordered else ())
    added = cells_of(cells & ~first.cells)
    if len(added) > 1 or cells & first.cells != first.cells or marks.ply == 2 * rules.movement.pieces:
        raise VariantError("a board doesn't say which marks are the oldest. Write the moves, such as 'X5 O1 X9'.")
    return Hand(cells, (*first.order, *added))


def _could_be_to_move(rules: "MovingPieces", position: Stance) -> bool:
    """Whether the other player can just have moved."""
    marks, last = position.marks, position.hand(opponent(position.mover))
    if marks.ply < 2 * rules.movement.pieces:
        return position.mover == rules.game.mover(marks.ply)
    empty = rules.game.playable & ~marks.taken
    has_moved = position.mover == "X" or any(rules.movement.reach(cell, empty) for cell in cells_of(last.cells))
    return has_moved and not rules.has_line(position, position.mover)


def _as_board(rules: "MovingPieces", text: str, mover: str | None) -> Played:
    marks, *others = read_typed_board(rules.game, text)
    if any(other != marks for other in others):
        raise VariantError(f"{quote(text)} is ambiguous. Write it as one row, with a dot for each empty cell.")
    board, (x, o), pieces = rules.game.spell(marks), (cells.bit_count() for cells in marks), rules.movement.pieces
    if x > pieces or x - o not in (0, 1):
        turns = f"each player has {count(pieces, 'piece')}, and X places first"
        raise VariantError(f"play in {rules.name} does not reach {board}: it has {x} X and {o} O, but {turns}.")
    hands = _hand(rules, marks, "X"), _hand(rules, marks, "O")
    possible = [each for each in PLAYERS if mover in (None, each) and _could_be_to_move(rules, Stance(*hands, each))]
    if not possible:
        raise VariantError(f"play in {rules.name} does not reach {board}{f' with {mover} to move' if mover else ''}.")
    if len(possible) > 1:
        raise VariantError(f"either player could be to move on {board}. Write '{board} X' or '{board} O'.")
    return Played(Stance(*hands, possible[0]), f"{board} {possible[0]}", None)


def read(rules: "MovingPieces", typed: Any) -> Played:
    """Whether play reaches a board is known only once the game is solved."""
    text = as_text(typed)
    found, faults = list[Played](), list[VariantError]()
    boards: list[tuple[str, str | None]] = [(text, None)]
    if with_mover := _MOVER.fullmatch(text.rstrip()):
        boards.insert(0, (with_mover[1], with_mover[2].upper()))
    for board, mover in boards:
        if looks_like_a_board(board) and uses_usual_signs(board) and _has_every_cell(rules, board):
            try:
                found.append(_as_board(rules, board, mover))
            except VariantError as fault:
                faults.append(fault)
    try:
        found.insert(0, _as_moves(rules, text))
    except VariantError as fault:
        faults.append(fault)
    if not found:
        if len(faults) == 1 and looks_like_a_board(text) and uses_usual_signs(text):
            read_typed_board(rules.game, boards[0][0])  # which says what is wrong with it as a board
        raise faults[0]
    if other := next((each for each in found if each.position != found[0].position), None):
        raise VariantError(f"{quote(text)} is ambiguous: it could be '{found[0].text}' or '{other.text}'.")
    return found[0]


def _has_every_cell(rules: "MovingPieces", text: str) -> bool:
    try:
        return bool(read_typed_board(rules.game, text))
    except VariantError:
        return False
