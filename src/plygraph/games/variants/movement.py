"""Adds `pieces` and `moving` to a game, and refuses the keys that have no meaning with them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from plygraph.games import limits
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import EdgeBoard, Grid, Surface
from plygraph.games.joins import joins_of
from plygraph.games.notation.placements import read_arrangement
from plygraph.games.pieces.game import MovingGame
from plygraph.games.pieces.movement import (
    ALONG_LINES,
    WAYS,
    Movement,
    Path,
    consecutive_pairs,
    distinct_paths,
    joined_cells,
)
from plygraph.games.position import Position, cells_of, mask_of
from plygraph.games.variants.boards import cells_in, lines_in
from plygraph.games.variants.keys import KEY_READERS, LINE_KEYS
from plygraph.games.variants.layers import ResolvedKeys, Setting, lists_lines
from plygraph.support.errors import quote, suggest
from plygraph.support.phrases import count

_OTHER_WAYS = "Write 'moving: anywhere' or 'moving: oldest', or list the paths under 'moving'."
# A pattern of turns has at most CELLS movers before its bracket and CELLS within it, so by this ply it has repeated.
_PLIES_TO_REPEAT = 2 * limits.CELLS


class ListedLine(NamedTuple):
    """A line, in the order in which a key gives its cells."""

    cells: tuple[int, ...]
    setting: Setting


def check_rules(game: BoardGame, spec: ResolvedKeys) -> None:
    """Raises VariantError for `moving` without `pieces`, and for a rule that moving pieces can't follow."""
    if "pieces" not in spec.settings:
        if "moving" in spec.settings:
            raise spec.settings["moving"].error(
                "has no meaning without 'pieces', the number that each player has. Give that, or set 'moving' to null."
            )
        return
    alternates = all(game.mover_at(ply) != game.mover_at(ply + 1) for ply in range(_PLIES_TO_REPEAT))
    allowed = {
        "goal": (game.goal.name in ("normal", "misere"), "'normal' or 'misere'"),
        "marks": (game.marks == "own", "'own'"),
        "gravity": (not game.gravity, "false"),
        "turns": (game.mover_at(0) == "X" and alternates, "'alternate'"),
    }
    for key, (is_allowed, mend) in allowed.items():
        if not is_allowed:
            raise spec.settings[key].error(f"{quote(spec.get(key))} has no meaning with 'pieces'. Use {mend}.")


def _listed_paths(game: BoardGame, setting: Setting) -> list[list[str]]:
    """Returns the paths under `moving`, as the names of their cells."""
    if isinstance(word := setting.value, str) and word.isalnum():
        raise setting.error(f"{quote(word)} is not a way of moving, nor a path such as 1-2-3. {suggest(word, WAYS)}")
    paths = lines_in(setting, game.names).lines
    if not paths or min(map(len, paths)) < 2:
        raise setting.error(f"give paths of two cells or more, such as 1-2-3, or one of: {', '.join(WAYS)}.")
    return paths


def _check_way(game: BoardGame, way: str, setting: Setting) -> None:
    """Raises VariantError if this way of moving has no meaning on the board."""
    if way in ("sides", "touching") and not isinstance(game.board, Grid | Surface):
        raise setting.error(f"'{way}' needs a grid, a tiling, hexagons or tiles. {_OTHER_WAYS}")
    if way in ALONG_LINES and joins_of(game):
        raise setting.error(f"'moving: {way}' has no meaning with chains, which may branch. Use 'sides' or 'touching'.")
    if way in ALONG_LINES and isinstance(game.board, EdgeBoard):
        raise setting.error(f"'moving: {way}' has no meaning with 'graph', whose lines have no order. {_OTHER_WAYS}")


def _paths(game: BoardGame, lines: Sequence[Sequence[int]]) -> set[Path]:
    """Returns the paths that moving along these lines would give."""
    return set(distinct_paths(joined_cells("lines", game.board, lines), game.playable))


def _spelled(game: BoardGame, cells: Sequence[int]) -> str:
    return "-".join(game.names[cell] for cell in cells)


def _refuse_lost_paths(game: BoardGame, drawn: Sequence[Sequence[int]], removal: Setting) -> None:
    """Raises VariantError if removing a line, which changes what wins, would also change where pieces go."""
    if lost := _paths(game, drawn) - _paths(game, game.lines):
        raise removal.error(
            f"pieces move along the lines, so this would also take away the path {_spelled(game, min(lost))}. "
            "Write 'moving: drawn' to keep the paths of the lines that are removed, or 'moving: lines' to move only "
            "along those that are left."
        )


def _refuse_two_orders(game: BoardGame, listings: Sequence[ListedLine]) -> None:
    """Raises VariantError if a path depends on which order of some line's cells is taken."""
    if isinstance(game.board, Grid):  # there the cells that touch give the paths, in any order
        return
    by_line: dict[int, dict[tuple[int, ...], ListedLine]] = {}  # by a line's mask, and then by the order of its cells
    for listing in listings:
        either_way = min(listing.cells, listing.cells[::-1])
        by_line.setdefault(mask_of(listing.cells), {}).setdefault(either_way, listing)
    # A path is certain if it is there whichever order of each line is taken.
    certain = _paths(game, [cells for orders in by_line.values() if len(orders) == 1 for cells in orders])
    repeated = [
        [(listing, _paths(game, [listing.cells])) for listing in orders.values()]
        for orders in by_line.values()
        if len(orders) > 1
    ]
    for orders in repeated:
        certain |= set.intersection(*(paths for _, paths in orders))
    for (first, first_paths), *others in repeated:
        for other, paths in others:
            if (paths ^ first_paths) - certain:
                raise other.setting.error(
                    f"one line is given as both {_spelled(game, first.cells)} and {_spelled(game, other.cells)}. "
                    "Pieces move along it, and the two orders give different paths. Give it in one order, or list the "
                    "paths under 'moving'."
                )


def _lines_to_move_along(
    game: BoardGame, spec: ResolvedKeys, way: str, listings: Iterable[ListedLine]
) -> list[tuple[int, ...]]:
    """Returns the lines that give the paths, for a way that is one of ALONG_LINES.

    Doubtful paths are refused, unless the keys were stored: those keep the meaning that they had.
    """
    playable = [listing for listing in listings if not mask_of(listing.cells) & game.holes]
    first_of_each = {mask_of(listing.cells): listing.cells for listing in reversed(playable)}
    drawn = list(first_of_each.values())
    lines = drawn if way == "drawn" else list(game.lines)
    deciding = [*spec.edits, *(setting for key, setting in spec.settings.items() if key in ("pieces", *LINE_KEYS))]
    were_stored = all(setting.origin.stored for setting in deciding)
    if _pieces_move(game, spec) and not were_stored:
        masks = set(map(mask_of, lines))
        _refuse_two_orders(game, [listing for listing in playable if mask_of(listing.cells) in masks])
        removals = [edit for edit in spec.edits if edit.key == "remove_lines"]
        if removals and "moving" not in spec.settings:
            _refuse_lost_paths(game, drawn, removals[-1])
    if not lines:
        setting = spec.settings.get("moving", spec.settings["pieces"])
        raise setting.error(f"'moving: {way}' needs lines, and this board has none. {_OTHER_WAYS}")
    return lines


def _pieces_move(game: BoardGame, spec: ResolvedKeys) -> bool:
    """Returns whether a cell is still empty once all the pieces are placed."""
    return bool(2 * spec.get("pieces") < game.playable.bit_count())


def _start_order(game: BoardGame, setting: Setting) -> list[int]:
    """Returns the cells of `start`, as they were listed."""
    if setting.origin.stored:
        return [game.cell(mark[1:]) for mark in setting.value.split()]
    listed = read_arrangement(game.placing, setting.value, Position()).moves
    if listed is None and game.start_marks.x.bit_count() > 1:
        raise setting.error("a board doesn't say which marks are the oldest. List them in order, such as X5 O1 X9.")
    return cells_of(game.start_marks.taken) if listed is None else listed


def with_movement(game: BoardGame, spec: ResolvedKeys, listings: Iterable[ListedLine]) -> BoardGame:
    """Returns the game with moving pieces. If they would fill the board, none ever moves, and it stays as it is."""
    pieces, setting = spec.get("pieces"), spec.settings.get("moving")
    keys = dict(game.keys)
    if setting and lists_lines(setting):
        way = "paths"
        keys["moving"] = _listed_paths(game, setting)
        pairs = consecutive_pairs([cells_in(game.names, setting, path) for path in keys["moving"]])
    else:
        way = spec.get("moving", "sides" if joins_of(game) else "lines")
        _check_way(game, way, setting or spec.settings["pieces"])
        lines = _lines_to_move_along(game, spec, way, listings) if way in ALONG_LINES else []
        pairs = joined_cells(way, game.board, lines)
    if game.start_marks.x.bit_count() > pieces:
        raise spec.settings["start"].error(f"it has too many marks: each player has {count(pieces, 'piece')}.")
    if not _pieces_move(game, spec):
        if not game.lines:
            raise spec.settings["pieces"].error("they would fill the board, and it has no lines. Use fewer.")
        return replace(game, keys=keys)
    movement = Movement(pieces, way, distinct_paths(pairs, game.playable))
    if movement.ordered and game.first_ply:
        cells = _start_order(game, spec.settings["start"])
        x, o = (tuple(cell for cell in cells if marks >> cell & 1) for marks in game.start_marks)
        movement = replace(movement, start_order=(x, o))
        keys["start"] = " ".join(("O" if cell in o else "X") + game.names[cell] for cell in cells)
    keys_in_order = {key: keys[key] for key in KEY_READERS if key in keys}
    return MovingGame.on(replace(game, keys=keys_in_order), movement)
