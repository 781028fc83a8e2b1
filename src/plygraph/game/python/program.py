"""A user's `Rules`, with each of its answers checked."""

import contextlib
import difflib
import hashlib
import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from plygraph.game import limits
from plygraph.game.outcomes import OUTCOMES, PLAYERS, opponent
from plygraph.game.python.base_class import Rules
from plygraph.game.python.folder import GameFolder
from plygraph.game.python.mistakes import RulesError, raised, users_code
from plygraph.game.python.texts import in_reading_order, steady_text
from plygraph.text.errors import check_count, quote, warn
from plygraph.text.markup import printable

# Each with the names that other programs have for it.
_METHODS: dict[str, set[str]] = {"moves": set(), "show": set(), "to_move": {"current_player", "whose_turn"}}
_METHODS |= {"outcome": {"winner", "result", "is_terminal", "game_over"}, "canonical": {"canonicalize", "normalize"}}
_MISSING = object()
_SHOWN = 300  # characters of a position, in a message


class Turn(NamedTuple):
    """A user's position, with the player who is to move in it."""

    position: Any
    player: str

    def __str__(self) -> str:
        return f"{_short(self.position)}, with {self.player} to move"


def _short(position: Any) -> str:
    try:
        text = repr(position) if isinstance(position, str) else steady_text(position)
    except Exception:  # it is wanted for a message about another mistake
        text = f"<{type(position).__name__}>"
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


@lru_cache(maxsize=1 << 14)
def is_a_name(text: str) -> bool:
    return text.split() == [text] and printable(text) == text


@dataclass(frozen=True, eq=False)
class Program:
    rules: Rules
    name: str
    title: str
    description: str
    depth: int | None = None
    arguments: Mapping[str, str] = field(default_factory=dict)  # of its constructor, as they were typed
    code: str = ""  # a hash of its file, if it came from one
    folder: GameFolder | contextlib.nullcontext[None] = field(default_factory=contextlib.nullcontext)  # to call it in

    def __post_init__(self) -> None:
        check_count("depth", self.depth, 0)
        if self._first_position is _MISSING:
            raise RulesError(f"{self.name} has no start.", "Set start, or self.start, to the first position.")
        if not self.defines("moves"):
            raise RulesError(f"{self.name} has no moves.", "Define moves(self, position, player).")
        if inspect.ismethod(self._first_position):
            raise RulesError(f"{self.name}: start is a method.", "It must be the first position itself: start = ...")
        for method in _METHODS:
            self._check_method(method)

    @cached_property
    def _first_position(self) -> Any:
        with users_code(f"{self.name}: start failed"), self.folder:  # it may be a property
            return getattr(self.rules, "start", _MISSING)

    def _check_method(self, method: str) -> None:
        parameters = list(inspect.signature(getattr(Rules, method)).parameters)
        if not self.defines(method):
            others = [
                name
                for name in dir(self.rules)
                if not hasattr(Rules, name) and callable(getattr(type(self.rules), name, None))
            ]
            if near := [*difflib.get_close_matches(method, others, 1, 0.8), *sorted(_METHODS[method] & set(others))]:
                warn(f"{self.name} defines {near[0]}, which plygraph never calls. Did you mean {method}?")
            return
        try:
            inspect.signature(getattr(self.rules, method)).bind(*parameters[1:])
        except TypeError:
            usage = f"Write def {method}({', '.join(parameters)})."
            raise RulesError(f"{self.name}: {method} is not a method that takes the right arguments.", usage) from None
        except ValueError:  # one of Python's own functions, which has no signature
            return

    @property
    def keys(self) -> dict[str, Any]:
        """What is stored with its graph. It is no code, and the game can't be made again from it."""
        words = {"name": self.name, "title": self.title, "description": self.description}
        return {**words, "class": type(self.rules).__name__, "arguments": dict(self.arguments), "depth": self.depth}

    @property
    def digest(self) -> str:
        return hashlib.sha256(ascii([self.keys, self.code]).encode()).hexdigest()

    @cached_property
    def _defined(self) -> set[str]:
        return {
            name
            for name in _METHODS
            if getattr(getattr(self.rules, name), "__func__", None) is not getattr(Rules, name)
        }

    def defines(self, method: str) -> bool:
        return method in self._defined

    def method(self, name: str) -> Callable[..., Any] | None:
        """Returns the user's own method, unchecked, or None if the class leaves it to the default."""
        return getattr(self.rules, name) if self.defines(name) else None

    @cached_property
    def puzzle(self) -> bool | None:
        """What the class says, if anything. A member of that name that is no bool is the user's own business."""
        said = getattr(self.rules, "puzzle", None)
        return said if isinstance(said, bool) else None

    @cached_property
    def alternates(self) -> bool:
        return not self.defines("to_move") and not self.puzzle

    def _ask(self, method: str, position: Any, *player: str) -> Any:
        try:
            with self.folder:
                return getattr(self.rules, method)(position, *player)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            where = Turn(position, *player) if player else _short(position)
            raise raised(f"{self.name}: {method} failed on the position {where}", error) from None

    def _wrong(self, method: str, position: object, fault: str) -> RulesError:
        """It names the line on which the method begins."""
        code = getattr(inspect.unwrap(getattr(self.rules, method)), "__code__", None)
        place = f'\n  File "{code.co_filename}", line {code.co_firstlineno}, in {method}' if code else ""
        return RulesError(f"{self.name}: on the position {position}, {method} {fault}{place}")

    def turn(self, position: Any, next_player: str) -> Turn:
        """`next_player` is to move, unless the rules say who is."""
        if self.alternates:
            return Turn(position, next_player)
        player = self._ask("to_move", position) if self.defines("to_move") else "X"
        if not (isinstance(player, str) and player in PLAYERS):
            raise self._wrong("to_move", _short(position), f'gave {quote(player)}. It must give "X" or "O".')
        if player == "O" and self.puzzle:
            raise self._wrong("to_move", _short(position), 'gave "O", but puzzle = True says that X plays alone.')
        return Turn(position, player)

    @cached_property
    def start(self) -> Turn:
        if fault := _unhashable(self._first_position):
            raise RulesError(f"{self.name}: start is {fault}")
        return self.turn(self._first_position, "X")

    def outcome(self, turn: Turn) -> str | None:
        """As the rules state it. A player may also be stuck."""
        outcome: str | None = self._ask("outcome", *turn)
        if outcome is not None and not (isinstance(outcome, str) and outcome in OUTCOMES):
            allowed = '"X", "O" or "draw" if the game is over, and otherwise None'
            raise self._wrong("outcome", turn, f"gave {quote(outcome)}. It must give {allowed}.")
        return outcome

    def moves(self, turn: Turn) -> dict[str, Turn]:
        """In order of name. There are none once the game is over."""
        moves = {} if self.outcome(turn) else self._ask("moves", *turn)
        if not isinstance(moves, Mapping):
            wanted = "a dict from each move's name to the position that it makes, or {} if there is no move"
            raise self._wrong("moves", turn, f"gave {quote(moves)}. It must give {wanted}.")
        named = {str(name): position for name, position in moves.items()}
        if len(named) < len(moves):
            raise self._wrong("moves", turn, "gave two moves whose names are the same as text.")
        for name, position in named.items():
            if not is_a_name(name):
                rule = "A name can't be empty, or hold a space or a control character: spaces separate typed moves."
                raise self._wrong("moves", turn, f"named a move {quote(name)}. {rule}")
            if fault := _unhashable(position):
                raise self._wrong("moves", turn, f"gave for the move {name} {fault}")
        return {name: self.turn(named[name], opponent(turn.player)) for name in sorted(named, key=in_reading_order)}

    def canonical(self, turn: Turn) -> Turn:
        """The position that stands for this one's state."""
        if not self.defines("canonical"):
            return turn
        position = self._ask("canonical", turn.position)
        if fault := _unhashable(position):
            raise self._wrong("canonical", turn, f"gave {fault}")
        if position is None and turn.position is not None:
            raise self._wrong("canonical", turn, "gave None. It must give a position.")
        return self.turn(position, turn.player)

    def show(self, position: Any) -> str:
        text = self._ask("show", position)
        if not isinstance(text, str):
            raise self._wrong("show", _short(position), f"gave {quote(text)}. It must give a str, with a line a row.")
        return text if text.isprintable() else printable("\n".join(text.expandtabs().splitlines()).strip("\n"))


def _unhashable(position: Any) -> str | None:
    try:
        hash(position)
    except Exception as error:
        mend = "A position must be hashable: use a tuple for a list, and a frozenset for a set."
        return f"{_short(position)}, which can't be hashed ({error}). {mend}"
    return None


def program_of(rules: Rules, name: str | None = None, **more: Any) -> Program:
    """`name` is for rules that don't give their own."""
    kind = type(rules)

    def words(member: str, default: str) -> str:
        given = getattr(rules, member, None)
        return printable(" ".join((given if isinstance(given, str) and given.strip() else default).split()))

    title = words("title", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__))[: limits.TITLE_LENGTH]
    description = words("description", inspect.cleandoc(kind.__doc__ or "").partition("\n\n")[0])
    return Program(rules, words("name", name or kind.__name__), title, description, **more)
