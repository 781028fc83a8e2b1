"""Adds `pieces` and `moving` to a game, and refuses the keys that have no meaning with them."""

from dataclasses import replace

from plygraph.game.board import EdgeBoard, Grid, Tiling
from plygraph.game.masks import cells_of
from plygraph.game.outcomes import PLAYERS
from plygraph.game.pieces.movement import WAYS, Movement, along, joining, pairs_of
from plygraph.game.position import Position
from plygraph.game.rules import Game
from plygraph.game.typed_positions import read_arrangement
from plygraph.text.errors import quote, suggest
from plygraph.text.phrases import count
from plygraph.variant.boards import cells_in, lines_in
from plygraph.variant.keys import TIDY
from plygraph.variant.layers import Resolved, Setting, lists_lines


def check_rules(game: Game, spec: Resolved) -> None:
    if "pieces" not in spec.settings:
        if "moving" in spec.settings:
            raise spec.settings["moving"].error(
                "has no meaning without 'pieces', the number that each player has. Give that, or set 'moving' to null."
            )
        return
    allowed = {
        "goal": (game.goal.name in ("normal", "misere"), "'normal' or 'misere'"),
        "marks": (game.marks == "own", "'own'"),
        "gravity": (not game.gravity, "false"),
        "turns": (game.mover(0) == "X" and all(game.mover(i) != game.mover(i + 1) for i in range(600)), "'alternate'"),
    }
    for key, (is_allowed, mend) in allowed.items():
        if not is_allowed:
            raise spec.settings[key].error(f"{quote(spec.get(key))} has no meaning with 'pieces'. Use {mend}.")


def _listed_paths(game: Game, setting: Setting) -> list[list[str]]:
    if isinstance(word := setting.value, str) and word.isalnum():
        raise setting.error(f"{quote(word)} is not a way of moving, nor a path such as 1-2-3. {suggest(word, WAYS)}")
    paths = lines_in(setting, game.names).lines
    if not paths or min(map(len, paths)) < 2:
        raise setting.error(f"give paths of two cells or more, such as 1-2-3, or one of: {', '.join(WAYS)}.")
    return paths


def _check_way(game: Game, way: str, setting: Setting) -> None:
    mend = "Write 'moving: anywhere' or 'moving: oldest', or list the paths under 'moving'."
    if way in ("sides", "touching") and not isinstance(game.board, Grid | Tiling):
        raise setting.error(f"'{way}' needs a grid or a tiling. {mend}")
    if way == "lines" and isinstance(game.board, EdgeBoard):
        raise setting.error(f"'moving: lines' has no meaning with 'graph', whose lines have no order. {mend}")
    if way == "lines" and not game.lines:
        raise setting.error(f"'moving: lines' needs lines, and this board has none. {mend}")


def _start_order(game: Game, setting: Setting) -> list[int]:
    """The cells of `start`, as they were listed."""
    if setting.origin.stored:
        return [game.cell(mark[1:]) for mark in setting.value.split()]
    listed = read_arrangement(game, setting.value, Position()).moves
    if listed is None and game.start.x.bit_count() > 1:
        raise setting.error("a board doesn't say which marks are the oldest. List them in order, such as X5 O1 X9.")
    return cells_of(game.start.taken) if listed is None else listed


def with_movement(game: Game, spec: Resolved) -> Game:
    """Where the pieces would fill the board, none ever moves, and the game stays as it is."""
    pieces, setting, keys = spec.get("pieces"), spec.settings.get("moving"), dict(game.keys)
    if setting and lists_lines(setting):
        way, keys["moving"] = "paths", _listed_paths(game, setting)
        pairs = along([cells_in(game.names, setting, path) for path in keys["moving"]])
    else:
        way = spec.get("moving", "lines")
        _check_way(game, way, setting or spec.settings["pieces"])
        pairs = pairs_of(way, game.board, game.lines)
    if game.start.x.bit_count() > pieces:
        raise spec.settings["start"].error(f"it has too many marks: each player has {count(pieces, 'piece')}.")
    if 2 * pieces >= game.playable.bit_count():
        if not game.lines:
            raise spec.settings["pieces"].error("they would fill the board, and it has no lines. Use fewer.")
        return replace(game, keys=keys)
    movement = Movement(pieces, way, joining(pairs, game.playable))
    if movement.ordered and game.start.ply:
        cells = _start_order(game, spec.settings["start"])
        x, o = (tuple(cell for cell in cells if marks >> cell & 1) for marks in game.start)
        movement = replace(movement, start_order=(x, o))
        keys["start"] = " ".join(PLAYERS[game.start.o >> cell & 1] + game.names[cell] for cell in cells)
    return replace(game, movement=movement, keys={key: keys[key] for key in TIDY if key in keys})
