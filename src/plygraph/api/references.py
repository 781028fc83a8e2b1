"""Finds what a user refers to: a game by its name or its path, and a state by its id."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, TypeGuard

from plygraph.games.board_game import BoardGame
from plygraph.games.game import Game
from plygraph.games.python.checked_rules import Program
from plygraph.games.variants.definition import Definition, file_of, from_file, from_stored
from plygraph.games.variants.layers import catalog, is_python
from plygraph.games.variants.python_families import PythonFamily, game_or_family
from plygraph.games.variants.python_files import load_class
from plygraph.graphs.families import source_for
from plygraph.graphs.source import Source
from plygraph.proof.proving import Attempt
from plygraph.store.folders import holds_proof
from plygraph.support.errors import NotApplicableError, VariantError, check_count, warn

# A variant or a family of them, a game or a family in Python, a game of any other kind, or a graph.
GameOrGraph = Definition | Program | PythonFamily | Game | Source


def definition_of(game: BoardGame) -> Definition:
    """Returns keys from which the game can be made again, or changed."""
    return from_stored(game.stored_keys())


def _rules_of(graph: Source) -> Definition | Program:
    """Returns what a graph was made from, in order to change it."""
    try:
        rules = graph.origin
    except NotApplicableError:
        cause = f"the graph of {graph.name} holds no rules to change."
        raise VariantError(cause, "Name the game's .py file instead.") from None
    return rules if isinstance(rules, Program) else definition_of(rules)


def swept(given: GameOrGraph, sweep: Mapping[str, Any]) -> GameOrGraph:
    """Returns the family in which a variant's keys take these values or, if there are none, the variant itself."""
    if not sweep:
        return given
    rules = _rules_of(given) if isinstance(given, Source) else given
    if not isinstance(rules, Definition):
        raise VariantError(f"{rules.name} has its arguments already. To sweep them, give its class or its file.")
    return rules.swept(sweep)


def open_reference(
    reference: str | os.PathLike[str], assignments: Sequence[str] = (), sweep: Mapping[str, Any] = {}
) -> GameOrGraph:
    """Opens a catalog name, a variant file, a game in Python or a folder. `assignments` are those of --set.

    The folder of a proof gives only its variant, and so does that of a graph if anything is set or swept.
    """
    in_catalog = isinstance(reference, str) and reference in catalog()
    if in_catalog and os.path.isdir(reference):  # noqa: PTH112
        warn(f"'{reference}' is the catalog's game. For the folder of that name, write ./{reference}")
    if in_catalog or not reference or not os.path.isdir(reference):  # noqa: PTH112
        file = file_of(reference)
        if is_python(file):
            return game_or_family(load_class(file), assignments, sweep)
        return swept(from_file(file).overridden(assignments), sweep)
    return swept(_open_folder(reference, assignments), sweep)


def _open_folder(reference: str | os.PathLike[str], assignments: Sequence[str]) -> GameOrGraph:
    if holds_proof(reference):
        from plygraph.proof.stored_proof import StoredProof

        return definition_of(StoredProof(reference).game).overridden(assignments)
    from plygraph.graphs.stored import StoredGraph

    graph = StoredGraph(reference)
    if not assignments:
        return graph
    rules = _rules_of(graph)
    assert isinstance(rules, Definition)  # no folder holds a game's code
    return rules.overridden(assignments)


def stored_proof(reference: str, assignments: Sequence[str] = ()) -> Attempt | None:
    """Returns the proof in the folder that is named, if it is one, unless --set makes it another game's."""
    if assignments or reference in catalog() or not holds_proof(reference or os.devnull):
        return None
    from plygraph.proof.stored_proof import StoredProof

    return Attempt.of(StoredProof(reference).read())


def to_depth(given: GameOrGraph, depth: int) -> GameOrGraph:
    """Returns the same game, followed for only this many moves."""
    check_count("depth", depth, 0)
    rules = _rules_of(given) if isinstance(given, Source) else given
    if isinstance(rules, PythonFamily):
        raise rules.as_one_game()
    if isinstance(rules, Program):
        return replace(rules, depth=int(depth))
    if isinstance(rules, Game):
        raise VariantError(f"depth: {rules.name} has its own, which can't be changed here.")
    return rules.overridden([f"depth={depth}"])


def source_of(
    given: GameOrGraph, threads: int | None = None, max_memory: str | int | None = None, needs_lines: bool = True
) -> Source:
    """Returns the game's graph, of which nothing is solved yet. A board with no lines is no game, but can be drawn."""
    if isinstance(given, Source):
        return given
    if isinstance(given, PythonFamily):
        raise given.as_one_game()
    if isinstance(given, Definition):
        given = given.game if needs_lines else given.assembled(needs_lines=False)
    return source_for(given, threads, max_memory)


def game_of(given: GameOrGraph) -> Game:
    return source_of(given).game


def _is_id(position: Any) -> TypeGuard[int]:
    return isinstance(position, Integral) and not isinstance(position, bool)


def path_to(source: Source, state: Any, cleanly: bool = True) -> str:
    """Returns moves that reach an id or a board and, if `cleanly`, have the fewest blunders."""
    from plygraph.graphs.routes import play_to

    position = source.position_of(int(state)) if _is_id(state) else source.game.read(state).position
    return " ".join(play_to(source, position, cleanly))


def as_moves(source: Source, position: Any) -> Any:
    """Returns moves in place of an id, and anything else as it is. Text is never an id."""
    return path_to(source, position, cleanly=False) if _is_id(position) else position
