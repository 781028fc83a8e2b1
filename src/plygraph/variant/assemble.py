"""Turns a variant's resolved keys into a game, checking each key against the others."""

from collections.abc import Iterable, Sequence
from typing import Any

from plygraph.game import limits
from plygraph.game.board import Board, Grid, Hypergraph, Tiling
from plygraph.game.board.hypergraph import natural_order
from plygraph.game.goals import GOALS
from plygraph.game.masks import mask_of
from plygraph.game.notation import find_cell, split_moves
from plygraph.game.position import Position
from plygraph.game.reachability import reachable
from plygraph.game.rules import Game
from plygraph.text.errors import VariantError, quote
from plygraph.variant.keys import TIDY
from plygraph.variant.layers import BOARD_KEYS, Resolved, Setting
from plygraph.variant.reading import Origin

Lines = dict[int, tuple[int, ...]]  # each line's cells in drawing order, by its mask

_BOARDS_FOR = {
    "rings": ("tiling",),
    "cells": ("lines",),
    "coordinates": ("lines",),
    "k": ("grid", "tiling"),
    "wrap": ("grid",),
    "gravity": ("grid",),
}


def assemble(name: str, spec: Resolved, origin: Origin) -> Game:
    kind = next((key for key in BOARD_KEYS if key in spec.settings), None)
    if kind is None:
        raise origin.error("", "no board. Give one of 'grid', 'tiling' or 'lines', or a 'base'.")
    board = _board(kind, spec)
    holes = mask_of(_cells(board.names, spec.settings.get("holes")))
    own = {mask_of(line): line for line in board.lines}
    if len(own) > limits.LINES:
        raise spec.settings.get("k", spec.settings[kind]).error(f"more than {limits.LINES:,} lines, the limit.")
    edited = _edited(board.names, own, spec.edits)
    lines = tuple(line for mask, line in edited.items() if not mask & holes)
    if not lines:
        raise _no_lines(kind, spec, board, edited)
    symmetry = spec.get("symmetry", "full" if kind == "lines" else "geometric")
    if kind == "lines" and symmetry == "geometric":
        raise spec.settings["symmetry"].error(
            "'geometric' needs a grid or a tiling; a board of lines has no geometry. Use 'full' or 'none'."
        )
    game = Game(
        name=name,
        title=spec.get("title") or name,
        keys=_flat_keys(spec, board.names, own, edited),
        board=board,
        lines=lines,
        holes=holes,
        turns=spec.get("turns", "alternate"),
        goal=GOALS[spec.get("goal", "normal")],
        gravity=spec.get("gravity", False),
        banned=mask_of(_cells(board.names, spec.settings.get("banned_openings"))) & ~holes,
        start=_start(board.names, holes, spec.settings.get("start")),
        depth=spec.get("depth"),
        symmetry=symmetry,
    )
    if not game.legal(Position()):
        raise spec.settings["banned_openings"].error("there is no legal first move; allow at least one.")
    if game.start.ply:
        _check_start(game, spec.settings["start"])
    return game


def _board(kind: str, spec: Resolved) -> Board:
    in_use = [key for key in _BOARDS_FOR if spec.get(key) not in (None, False, "none")]
    for key in in_use:
        if kind not in _BOARDS_FOR[key]:
            needs = " or ".join(f"'{board}'" for board in _BOARDS_FOR[key])
            raise spec.settings[key].error(f"has no meaning with '{kind}'; it goes with {needs}. Remove it.")
    if kind == "grid":
        sides = tuple(map(int, spec.get("grid").split("x")))
        for key in ("wrap", "gravity"):
            if key in in_use and len(sides) != 2:
                raise spec.settings[key].error(f"needs a 2-D grid, not {spec.get('grid')}. Remove it.")
        return Grid(sides, spec.get("k", min(sides)), spec.get("wrap", "none"))
    if kind == "lines":
        return _hypergraph(spec)
    p, q = spec.get("tiling")
    tiling = Tiling(p, q, spec.get("rings"), spec.get("k", 3))
    try:
        tiling.frames  # noqa: B018
    except VariantError as error:
        culprit = spec.settings.get("rings", spec.settings["tiling"])
        raise culprit.error(f"{error} Use fewer rings, or a smaller p or q.") from None
    return tiling


def _hypergraph(spec: Resolved) -> Hypergraph:
    lines = spec.settings["lines"]
    names = spec.get("cells") or natural_order(cell for line in lines.value for cell in line)
    if len(names) > limits.CELLS:
        raise lines.error(f"{len(names)} cells is more than {limits.CELLS}, the limit.")
    points = None
    if coordinates := spec.settings.get("coordinates"):
        _cells(names, coordinates)
        if missing := [name for name in names if name not in coordinates.value]:
            raise coordinates.error(f"the cell {quote(missing[0])} has no point; give every cell one.")
        points = tuple((x, y) for x, y in (coordinates.value[name] for name in names))
        if shared := [name for name, point in zip(names, points, strict=True) if points.count(point) > 1]:
            raise coordinates.error(f"the cell {quote(shared[0])} shares its point with another; move one.")
    return Hypergraph(tuple(names), tuple(_cells(names, lines, line) for line in lines.value), points)


def _cells(names: Sequence[str], setting: Setting | None, chosen: Iterable[str] | None = None) -> tuple[int, ...]:
    """The cells that a setting names, or those chosen from it."""
    if setting is None:
        return ()
    try:
        return tuple(find_cell(names, name) for name in (setting.value if chosen is None else chosen))
    except VariantError as error:
        raise setting.error(error) from None


def _edited(names: Sequence[str], own: Lines, edits: Iterable[Setting]) -> Lines:
    lines = dict(own)
    for edit in edits:
        for written in edit.value:
            line = _cells(names, edit, written)
            if edit.key == "add_lines":
                lines.setdefault(mask_of(line), line)
            elif lines.pop(mask_of(line), None) is None:
                raise edit.error(
                    f"{'-'.join(written)} is not a line of this board. "
                    "'plygraph draw --kind board' shows the lines that are."
                )
        if len(lines) > limits.LINES:
            raise edit.error(f"more than {limits.LINES:,} lines, the limit.")
    return lines


def _no_lines(kind: str, spec: Resolved, board: Board, edited: Lines) -> VariantError:
    if edited:
        return spec.settings["holes"].error("the board has no lines left: each passes through a hole.")
    if board.lines:
        return spec.edits[-1].error("the board has no lines left; remove fewer.")
    if isinstance(board, Hypergraph):
        return spec.settings[kind].error("the board has no lines; give at least one.")
    return spec.settings.get("k", spec.settings[kind]).error(
        f"the board has no lines: on {board.label}, no {board.k} cells are in a row. "
        "Use a smaller 'k' or a larger board, or give 'add_lines'."
    )


def _start(names: Sequence[str], holes: int, setting: Setting | None) -> Position:
    position = Position()
    if setting is None:
        return position
    for player, name in split_moves(setting.value):
        (cell,) = _cells(names, setting, [name])
        if holes >> cell & 1:
            raise setting.error(f"the cell {name} is a hole; choose another.")
        if (position.x | position.o) >> cell & 1:
            raise setting.error(f"the cell {name} is marked twice; keep one.")
        position = position.marked(player, cell)
    return position


def _check_start(game: Game, setting: Setting) -> None:
    start = game.start
    x_due = sum(game.mover(ply) == "X" for ply in range(start.ply))
    if start.x.bit_count() != x_due:
        raise setting.error(
            f"{start.x.bit_count()} X and {start.o.bit_count()} O don't fit the turn order, which gives "
            f"{x_due} X and {start.ply - x_due} O by then. Change the marks or 'turns'."
        )
    if not reachable(game, start):
        faults = [
            ("plays on after a line has ended the game", game.completed_lines(start)),
            ("opens on a banned cell", game.banned),
            ("defies gravity", game.gravity),
        ]
        reason = " or ".join(fault for fault, possible in faults if possible)
        raise setting.error(f"play can't reach this position: every order of its marks {reason}.")


def _flat_keys(spec: Resolved, names: Sequence[str], own: Lines, edited: Lines) -> dict[str, Any]:
    """Keys that give the same game with no base: all the edits are folded into one of each kind."""
    keys = {key: setting.value for key, setting in spec.settings.items()}
    for key, lines, without in (("add_lines", edited, own), ("remove_lines", own, edited)):
        if changed := [[names[cell] for cell in lines[mask]] for mask in lines if mask not in without]:
            keys[key] = changed
    return {key: keys[key] for key in TIDY if key in keys and key not in ("title", "sweep")}
