"""Reads the moves of any game: one loop, which matches the typed words against the spellings of the legal moves.

Each family of games gives a `Notation`, which has its spellings and its reasons for refusing a move. The numbers of a
game record, as in "1. b2 a1 2. c1", are skipped here. A word that spells a legal move is never taken for a number.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from plygraph.games.game import TypedPosition
from plygraph.support.errors import VariantError, quote
from plygraph.support.phrases import listed

P = TypeVar("P")  # a position
M = TypeVar("M")  # a move
S = TypeVar("S", bound=Hashable)  # a spelling

# A move may follow its number with no space, unless it starts with a digit: 1.5 could be two cells, or a name.
_NUMBERED = re.compile(r"([0-9]{1,6}[.):])(\D.*)")
_NUMBER = re.compile(r"([0-9]{1,6})[.):]")
_SGF = re.compile(r"\(\s*;\s*[A-Z]+\[|;\s*[BW]\[")
_MOST_RECORDS = 64  # words may have several meanings, and this many of the games that result are followed at once


@dataclass(frozen=True)
class Word(Generic[S]):
    """A word as it was typed, with each spelling that it could be."""

    text: str
    meanings: Sequence[S] = ()


class Step(NamedTuple, Generic[P, M]):
    """A move, with the position from which it is made."""

    before: P
    move: M


@dataclass(frozen=True)
class Record(Generic[P, M]):
    """Some moves from the start, and the position that they reach."""

    position: P
    steps: tuple[Step[P, M], ...] = ()
    numbers: int = 0  # how many move numbers were skipped
    open_number: str | None = None  # the last of them, until a move follows it


class Notation(ABC, Generic[P, M, S]):
    """How the moves of one family of games are typed."""

    start: P

    @abstractmethod
    def readings(self, text: str) -> list[list[Word[S]]]:
        """Returns each way to cut the text into words. It may raise VariantError."""

    @abstractmethod
    def moves(self, position: P) -> Mapping[M, P]:
        """Returns the position that each legal move makes."""

    @abstractmethod
    def name(self, position: P, move: M) -> str:
        """Returns the move as plygraph writes it."""

    @abstractmethod
    def spellings(self, position: P, move: M) -> Collection[S]:
        """Returns the ways to type the move in full."""

    def loose_spellings(self, position: P, move: M) -> Collection[S]:
        """Returns shorter ways to type the move.

        They count only if the word is no move's full spelling, and fits no other legal move.
        """
        return ()

    @abstractmethod
    def refusal(self, position: P, word: Word[S], number: int) -> VariantError:
        """Says why the word, which was to be the move with this number, is no legal move."""

    def parted(self, word: Word[S]) -> list[Word[S]]:
        """Returns the words to try in place of one that is no legal move, where only the position can tell."""
        return []


def is_move_number(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word))


def number_apart(word: str) -> list[str]:
    """Returns "1." and "b2" for "1.b2", and any other word alone."""
    numbered = _NUMBERED.fullmatch(word)
    return list(numbered.groups()) if numbered else [word]


def is_sgf(text: str) -> bool:
    """Returns whether the text is in Smart Game Format, in which other programs record games."""
    return bool(_SGF.search(text))


def ambiguous(text: str, one: str, other: str) -> VariantError:
    """Returns the error for a text that has these two readings."""
    return VariantError(f"{quote(text)} is ambiguous: it could be '{one}' or '{other}'. Write the one that you mean.")


def _moved(notation: Notation[P, M, S], record: Record[P, M], word: Word[S]) -> list[Record[P, M]]:
    """Returns the record with each legal move that the word spells."""
    position, meanings = record.position, set(word.meanings)
    legal = notation.moves(position)
    meant = [move for move in legal if not meanings.isdisjoint(notation.spellings(position, move))]
    if not meant:
        meant = [move for move in legal if not meanings.isdisjoint(notation.loose_spellings(position, move))]
        if len(meant) > 1:
            names = listed([notation.name(position, move) for move in meant], "or")
            raise VariantError(f"move {len(record.steps) + 1}, {quote(word.text)}, is ambiguous: write {names}.")
    return [Record(legal[move], (*record.steps, Step(position, move)), record.numbers) for move in meant]


def _require_a_move_after_the_number(record: Record[P, M]) -> None:
    if record.open_number:
        raise VariantError(f"no move follows the move number {quote(record.open_number)}. Write one, or leave it out.")


def _numbered(record: Record[P, M], number: str) -> Record[P, M]:
    """Returns the record with a move number skipped."""
    _require_a_move_after_the_number(record)
    due = record.numbers + 1
    if int(number[:-1]) != due:
        raise VariantError(
            f"{quote(number)} is not a move. Move numbers must count up from 1, so the next is '{due}{number[-1]}'."
        )
    return replace(record, numbers=due, open_number=number)


def _after_word(notation: Notation[P, M, S], record: Record[P, M], word: Word[S]) -> list[Record[P, M]]:
    """Returns the records that one more word can make. Raises VariantError if there is none."""
    if moved := _moved(notation, record, word):
        return moved
    if is_move_number(word.text):
        return [_numbered(record, word.text)]
    if parts := notation.parted(word):
        return _after_words(notation, record, parts)
    raise notation.refusal(record.position, word, len(record.steps) + 1)


def _after_words(notation: Notation[P, M, S], start: Record[P, M], words: Sequence[Word[S]]) -> list[Record[P, M]]:
    """Returns a record for each position that the words can reach from `start`, or raises the first fault."""
    records = [start]
    for word in words:
        onward: list[Record[P, M]] = []
        faults = []
        for record in records[:_MOST_RECORDS]:
            try:
                made = _after_word(notation, record, word)
            except VariantError as fault:
                faults.append(fault)
                continue
            for each in made:
                if all(each.position != other.position for other in onward):
                    onward.append(each)
        if not onward:
            raise faults[0]
        records = onward
    return records


def follow(notation: Notation[P, M, S], words: Sequence[Word[S]]) -> list[Record[P, M]]:
    """Returns a record for each position to which the words can lead. Raises VariantError if there is none."""
    records = _after_words(notation, Record(notation.start), words)
    _require_a_move_after_the_number(records[0])
    return records


def read_moves(notation: Notation[P, M, S], text: str) -> tuple[list[Record[P, M]], list[VariantError]]:
    """Returns the records of the text's legal readings, and the faults of the others."""
    records: list[Record[P, M]] = []
    faults = []
    try:
        readings = notation.readings(text)
    except VariantError as fault:
        readings, faults = [], [fault]
    for words in readings:
        try:
            records += follow(notation, words)
        except VariantError as fault:
            faults.append(fault)
    if not records and is_sgf(text):
        mend = "Write its moves in order, with spaces between them, as 'plygraph moves' names them."
        faults = [VariantError(f"{quote(text)} is an SGF record, which plygraph does not read. {mend}")]
    return records, faults


def as_played(notation: Notation[P, M, S], record: Record[P, M]) -> TypedPosition:
    """Returns the record with its moves named, each beside the position that it made."""
    names = [notation.name(*step) for step in record.steps]
    positions = [*(step.before for step in record.steps), record.position]
    made = positions[1:]
    return TypedPosition(record.position, " ".join(names), list(zip(names, made, strict=True)))
