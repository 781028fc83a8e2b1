"""A user's `Rules`, with each of its answers checked, and each mistake told by the user's own lines."""

import contextlib
import difflib
import hashlib
import inspect
import itertools
import numbers
import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from plygraph.games import limits
from plygraph.games.outcomes import NAMES, OUTCOMES, PLAYERS, opponent
from plygraph.games.python.imports import GameFolder
from plygraph.games.python.picture import Picture
from plygraph.games.python.positions import Keyed, stable_text
from plygraph.games.python.rules import Rules
from plygraph.support.errors import VariantError, check_count, quote, warn
from plygraph.support.markup import printable
from plygraph.support.phrases import in_reading_order

_INNER_FRAMES = 3  # that are shown after the first; a runaway recursion has a thousand
_MACHINERY = ("plygraph", "runpy", "contextlib", "importlib")  # the packages whose frames are left out


class RulesError(VariantError):
    """A game in Python raised an exception, or gave an answer that can't be right."""


def _own_lines(error: BaseException) -> list[str]:
    """Returns the lines of the traceback that are neither plygraph's nor Python's machinery for running a file."""
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in _MACHINERY
    ]
    first, rest = frames[:1], frames[1:]  # the first is the user's own, even where the rest are a library's
    entries = traceback.StackSummary.extract(iter(first + rest[-_INNER_FRAMES:])).format()
    return [entry for entry, _repeats in itertools.groupby(entries)]


def raised(where: str, error: BaseException) -> RulesError:
    """Returns the error to show for an exception in a user's code.

    `where` is such as "nim: moves failed on the position (1, 2)".
    """
    lines = [*_own_lines(error), *traceback.format_exception_only(error)]
    return RulesError(f"{where}:\n{''.join(lines).rstrip()}")


@contextlib.contextmanager
def users_code(where: str) -> Iterator[None]:
    """Turns any exception in the block, but for a lack of memory, into a RulesError."""
    try:
        yield
    except MemoryError:
        raise
    except (Exception, SystemExit) as error:
        raise raised(where, error) from None


# The methods of Rules, each with the names that other programs have for it.
_METHODS: dict[str, set[str]] = {
    "moves": set(),
    "show": set(),
    "to_move": {"current_player", "whose_turn"},
    "outcome": {"winner", "result", "is_terminal", "game_over"},
    "canonical": {"canonicalize", "normalize"},
    "position_key": set(),
}
_MISSPELT = 0.8  # a name that is this like a method's, by difflib's ratio, is taken for a slip
_MISSING = object()
_SHOWN = 300  # characters of a position, in a message
_LARGEST_SCORE = 2**53  # past this, a table's numbers can't tell neighbours apart

Ending = str | float | None  # what `outcome` gives: a winner, "draw", a score, or None while play goes on


class Turn(NamedTuple):
    """A user's position, with the player who is to move in it."""

    position: Any
    player: str

    def __str__(self) -> str:
        return f"{_short(self.position)}, with {self.player} to move"


def _short(position: Any) -> str:
    """Returns a position as it appears in a message."""
    try:
        text = repr(position) if isinstance(position, str) else stable_text(position)
    except Exception:  # it is wanted for a message about another mistake
        text = f"<{type(position).__name__}>"
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}..."


@lru_cache(maxsize=1 << 14)
def is_a_name(text: str) -> bool:
    """Returns whether the text can name a move: it is one printable word."""
    return text.split() == [text] and printable(text) == text


def is_a_score(ending: Any) -> bool:
    """Tells whether this is a number that can be a score. NaN fails the comparison."""
    is_a_number = isinstance(ending, numbers.Real) and not isinstance(ending, bool)
    return is_a_number and bool(abs(ending) < _LARGEST_SCORE)


def outcome_of(ending: Ending) -> str | None:
    """Returns who has won at an ending, which for a score is told by its sign."""
    if ending is None or isinstance(ending, str):
        return ending
    return NAMES[int(ending > 0) - int(ending < 0)]


def _on_keyed_positions(rules: Rules) -> dict[str, Callable[..., Any]]:
    """Returns the methods of rules that have `position_key`, so that they take and give Keyed positions."""

    def keyed(position: Any) -> Keyed:
        return Keyed(rules.position_key(position), position)

    def moves(position: Keyed, player: str) -> Any:
        made = rules.moves(position.own, player)
        return {name: keyed(child) for name, child in made.items()} if isinstance(made, Mapping) else made

    def show(position: Keyed) -> str:
        is_default = getattr(rules.show, "__func__", None) is Rules.show
        has_no_text = is_default and str(position.own) == object.__repr__(position.own)
        return str(position) if has_no_text else rules.show(position.own)

    return {
        "moves": moves,
        "show": show,
        "to_move": lambda position: rules.to_move(position.own),
        "outcome": lambda position, player: rules.outcome(position.own, player),
        "canonical": lambda position: keyed(rules.canonical(position.own)),
        "position_key": keyed,
    }


@dataclass(frozen=True, eq=False)
class Program:
    """A user's rules, with their name and arguments. Its methods call the rules, and raise RulesError for a mistake."""

    rules: Rules
    name: str
    title: str
    description: str
    depth: int | None = None
    arguments: Mapping[str, str] = field(default_factory=dict)  # of its constructor, as they were typed
    code: str = ""  # a hash of its file, if it came from one
    folder: GameFolder | contextlib.nullcontext[None] = field(
        default_factory=contextlib.nullcontext
    )  # its code runs here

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
        _ = self._picture  # a mistake in it is told before the game is solved

    def _check_method(self, method: str) -> None:
        """Checks the arguments of a method that is defined. For one that is not, it warns of any similar name."""
        if self.defines(method):
            self._check_signature(method)
            return
        extra_methods = [
            name
            for name in dir(self.rules)
            if not hasattr(Rules, name) and callable(getattr(type(self.rules), name, None))
        ]
        misspellings = difflib.get_close_matches(method, extra_methods, n=1, cutoff=_MISSPELT)
        synonyms = sorted(_METHODS[method] & set(extra_methods))
        if similar := misspellings or synonyms:
            warn(f"{self.name} defines {similar[0]}, which plygraph never calls. Did you mean {method}?")

    @cached_property
    def _first_position(self) -> Any:
        with users_code(f"{self.name}: start failed"), self.folder:  # it may be a property
            return getattr(self.rules, "start", _MISSING)

    def _check_signature(self, method: str) -> None:
        """Raises RulesError unless the user's method can be called as that of `Rules` is."""
        parameters = list(inspect.signature(getattr(Rules, method)).parameters)
        try:
            inspect.signature(getattr(self.rules, method)).bind(*parameters[1:])  # all but `self`
        except TypeError:
            usage = f"Write def {method}({', '.join(parameters)})."
            raise RulesError(f"{self.name}: {method} is not a method that takes the right arguments.", usage) from None
        except ValueError:  # one of Python's own functions, which has no signature
            return

    @property
    def keys(self) -> dict[str, Any]:
        """Returns what is stored with its graph. It is no code, and the game can't be made again from it."""
        words = {"name": self.name, "title": self.title, "description": self.description}
        made = {"class": type(self.rules).__name__, "arguments": dict(self.arguments), "depth": self.depth}
        shown = {"picture": self._picture, "moves": _first_paragraph(self.rules.moves.__doc__)}
        return words | made | shown | {"has_outcome": self.defines("outcome")}

    @cached_property
    def _picture(self) -> dict[str, Any] | None:
        """Returns the class's `picture`. A member of that name that is no Picture is the user's own business."""
        with users_code(f"{self.name}: picture failed"), self.folder:
            picture = getattr(self.rules, "picture", None)
            return picture.as_data() if isinstance(picture, Picture) else None

    @property
    def digest(self) -> str:
        """Returns a hash of its keys and its code."""
        return hashlib.sha256(ascii([self.keys, self.code]).encode()).hexdigest()

    @cached_property
    def _defined(self) -> set[str]:
        """Returns the names of the methods that the user's class overrides."""
        return {
            name
            for name in _METHODS
            if getattr(getattr(self.rules, name), "__func__", None) is not getattr(Rules, name)
        }

    def defines(self, method: str) -> bool:
        return method in self._defined

    def method(self, name: str) -> Callable[..., Any] | None:
        """Returns the user's own method, unchecked, or None if the class leaves it to the default."""
        return self._methods[name] if self.defines(name) else None

    @cached_property
    def _methods(self) -> dict[str, Callable[..., Any]]:
        if self.defines("position_key"):
            return _on_keyed_positions(self.rules)
        return {name: getattr(self.rules, name) for name in _METHODS}

    @property
    def unchecked_moves(self) -> Callable[[Any, str], Mapping[Any, Any]]:
        return self._methods["moves"]

    def held(self, position: Any, called: str) -> Any:
        """Returns a position of the user's as plygraph holds it. Raises RulesError unless that can be hashed."""
        if self.defines("position_key"):
            position = self._call("position_key", position)
        if fault := _why_unhashable(position):
            raise RulesError(f"{self.name}: {called} is {fault}")
        return position

    @property
    def is_impartial(self) -> bool:
        """Whether the class says that it is. Any member of that name but True is the user's own business."""
        return getattr(self.rules, "impartial", None) is True

    @cached_property
    def puzzle(self) -> bool | None:
        """Returns the class's `puzzle`, or None. A member of that name that is no bool is the user's own business."""
        said = getattr(self.rules, "puzzle", None)
        return said if isinstance(said, bool) else None

    @cached_property
    def alternates(self) -> bool:
        return not self.defines("to_move") and not self.puzzle

    def _call(self, method: str, position: Any, *player: str) -> Any:
        """Calls one of the user's methods, and reports any exception as theirs."""
        try:
            with self.folder:
                return self._methods[method](position, *player)
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            where = Turn(position, *player) if player else _short(position)
            raise raised(f"{self.name}: {method} failed on the position {where}", error) from None

    def _wrong_answer(self, method: str, position: object, fault: str) -> RulesError:
        """Returns the error for a method's impossible answer. It names the line on which the method begins."""
        code = getattr(inspect.unwrap(getattr(self.rules, method)), "__code__", None)
        place = f'\n  File "{code.co_filename}", line {code.co_firstlineno}, in {method}' if code else ""
        return RulesError(f"{self.name}: on the position {position}, {method} {fault}{place}")

    def turn(self, position: Any, next_player: str) -> Turn:
        """Returns the position with its mover, who is `next_player` unless the rules say who is."""
        if self.alternates:
            return Turn(position, next_player)
        player = self._call("to_move", position) if self.defines("to_move") else "X"
        if not (isinstance(player, str) and player in PLAYERS):
            raise self._wrong_answer("to_move", _short(position), f'gave {quote(player)}. It must give "X" or "O".')
        if player == "O" and self.puzzle:
            raise self._wrong_answer(
                "to_move", _short(position), 'gave "O", but puzzle = True says that X plays alone.'
            )
        return Turn(position, player)

    @cached_property
    def start(self) -> Turn:
        return self.turn(self.held(self._first_position, "start"), "X")

    def ending(self, turn: Turn) -> Ending:
        """Returns the outcome or the score that the rules state. If it is None, the mover may still have no move."""
        ending: Ending = self._call("outcome", *turn)
        if not (ending is None or is_a_score(ending) or (isinstance(ending, str) and ending in OUTCOMES)):
            allowed = '"X", "O" or "draw" if the game is over, and otherwise None'
            scores = "A game with scores gives X's score less O's, as an int, a float or a Fraction under 2**53 in size"
            raise self._wrong_answer("outcome", turn, f"gave {quote(ending)}. It must give {allowed}. {scores}.")
        return ending

    def moves(self, turn: Turn) -> dict[str, Turn]:
        """Returns what each legal move makes, in order of name. There are none once the game is over."""
        moves = self._call("moves", *turn) if self.ending(turn) is None else {}
        if not isinstance(moves, Mapping):
            wanted = "a dict from each move's name to the position that it makes, or {} if there is no move"
            raise self._wrong_answer("moves", turn, f"gave {quote(moves)}. It must give {wanted}.")
        named = {str(name): position for name, position in moves.items()}
        if len(named) < len(moves):
            raise self._wrong_answer("moves", turn, "gave two moves whose names are the same as text.")
        for name, position in named.items():
            if not is_a_name(name):
                rule = "A name can't be empty, or hold a space or a control character: spaces separate typed moves."
                raise self._wrong_answer("moves", turn, f"named a move {quote(name)}. {rule}")
            if fault := _why_unhashable(position):
                raise self._wrong_answer("moves", turn, f"gave for the move {name} {fault}")
        return {name: self.turn(named[name], opponent(turn.player)) for name in sorted(named, key=in_reading_order)}

    def canonical(self, turn: Turn) -> Turn:
        """Returns the position that stands for this one's state."""
        if not self.defines("canonical"):
            return turn
        position = self._call("canonical", turn.position)
        if fault := _why_unhashable(position):
            raise self._wrong_answer("canonical", turn, f"gave {fault}")
        if position is None and turn.position is not None:
            raise self._wrong_answer("canonical", turn, "gave None. It must give a position.")
        return self.turn(position, turn.player)

    def show(self, position: Any) -> str:
        """Returns the user's text for a position, made printable."""
        text = self._call("show", position)
        if not isinstance(text, str):
            raise self._wrong_answer(
                "show", _short(position), f"gave {quote(text)}. It must give a str, with a line a row."
            )
        if text.isprintable():
            return text
        rows = "\n".join(text.expandtabs().splitlines())
        return printable(rows.rstrip("\n") if self._picture else rows.strip("\n"))  # a picture's rows have their places


def _why_unhashable(position: Any) -> str | None:
    """Returns the end of a message if the position can't be hashed, and otherwise None."""
    try:
        hash(position)
    except Exception as error:
        if isinstance(position, Keyed):
            return f"a position whose position_key, {_short(position)}, can't be hashed ({error}). Make it a tuple."
        mend = (
            "A position must be hashable: use a tuple for a list, and a frozenset for a set. "
            "Or define position_key(self, position), which gives a hashable value for it."
        )
        return f"{_short(position)}, which can't be hashed ({error}). {mend}"
    return None


def _first_paragraph(docstring: str | None) -> str:
    return printable(" ".join(inspect.cleandoc(docstring or "").partition("\n\n")[0].split()))


def words_of(rules: Rules | type[Rules], name: str | None = None) -> tuple[str, str, str]:
    """Returns the name, the title and the description of a game, or of a class of them."""
    kind = rules if isinstance(rules, type) else type(rules)

    def text_of(member: str, default: str) -> str:
        given = getattr(rules, member, None)
        text = given if isinstance(given, str) and given.strip() else default
        return printable(" ".join(text.split()))

    spaced_class_name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind.__name__)
    title = text_of("title", spaced_class_name)[: limits.TITLE_LENGTH]
    return text_of("name", name or kind.__name__), title, text_of("description", _first_paragraph(kind.__doc__))


def program_of(rules: Rules, name: str | None = None, **more: Any) -> Program:
    """Returns the rules as a checked Program. `name` is used if they don't give their own."""
    return Program(rules, *words_of(rules, name), **more)
