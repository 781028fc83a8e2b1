"""Turns a variant's resolved keys into a game, checking each key against the others."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from plygraph.games import limits, rulebook
from plygraph.games.automorphisms import AutomorphismSearch
from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Board, EdgeBoard, Grid, Hypergraph, Surface
from plygraph.games.joins import JOIN_KEYS
from plygraph.games.notation.placements import read_marks, read_stored_marks, why_unreachable
from plygraph.games.outcomes import Goal, goals_with
from plygraph.games.permutations import stabiliser
from plygraph.games.placement import PlacementGame
from plygraph.games.position import Position, known_name, mask_of
from plygraph.games.variants import movement
from plygraph.games.variants.boards import cells_in, lines_in, make_board, polygons_in
from plygraph.games.variants.files import Origin
from plygraph.games.variants.joins import chains_by_key, groups_in
from plygraph.games.variants.keys import KEY_READERS
from plygraph.games.variants.layers import OWN_LINE_KEYS, WORD_KEYS, ResolvedKeys, Setting, board_key
from plygraph.support.errors import NoLinesError, VariantError, warn
from plygraph.support.phrases import listed

Line = tuple[int, ...]  # its cells in drawing order
Lines = dict[int, Line]  # by their masks


def assemble(name: str, spec: ResolvedKeys, origin: Origin, needs_lines: bool = True) -> BoardGame:
    """Returns the game that the keys describe, or raises a VariantError that names the key at fault."""
    kind = board_key(spec.settings)
    if kind is None:
        raise origin.error(
            "", "no board. Give one of 'grid', 'tiling', 'hexagons', 'tiles', 'graph' or 'lines', or a 'base'."
        )
    board = make_board(kind, spec)
    holes = mask_of(cells_in(board.names, spec.settings.get("holes")))

    chains = chains_by_key(board, holes, spec)
    built_in = _by_mask([*board.lines, *chains.get("joins", ())])
    common = _apply_edits(board, holes, built_in, spec.edits)  # the lines that count for both players
    drawn = common  # only `moving: drawn` remembers a line that was added and then removed
    if spec.get("moving") == "drawn":
        drawn = _apply_edits(board, holes, built_in, [edit for edit in spec.edits if edit.key != "remove_lines"])
    x_lines, o_lines = (_lines_by_mask(board.names, spec.settings.get(key)) for key in OWN_LINE_KEYS)
    x_lines, o_lines = _by_mask(chains.get("x_joins", ())) | x_lines, _by_mask(chains.get("o_joins", ())) | o_lines
    every = common | {mask: line for mask, line in (o_lines | x_lines).items() if mask not in common}
    if len(every) > limits.LINES:
        raise _source_of_lines(kind, spec).error(f"more than {limits.LINES:,} lines, the limit.")
    kept = [mask for mask in dict.fromkeys([*common, *x_lines, *o_lines]) if not mask & holes]
    has_pieces = "pieces" in spec.settings or "moving" in spec.settings  # then a player can also win by blocking
    if needs_lines and not kept and not has_pieces:
        raise NoLinesError(str(_why_no_lines(_source_of_lines(kind, spec), spec, board, every)))

    def owners_of(mask: int) -> str:
        if mask in common or (mask in x_lines and mask in o_lines):
            return "XO"
        return "X" if mask in x_lines else "O"

    symmetry = _symmetry(spec, board)
    game = PlacementGame(
        name=name,
        title=spec.get("title") or name,
        description=spec.get("description") or "",
        keys=_flat_keys(spec, board, built_in, common, drawn),
        board=board,
        lines=tuple(every[mask] for mask in kept),
        owners=tuple(map(owners_of, kept)),
        holes=holes,
        turns=spec.get("turns", "alternate"),
        goal=_goal(spec),
        marks=spec.get("marks", "own"),
        gravity=spec.get("gravity", False),
        banned=mask_of(cells_in(board.names, spec.settings.get("banned_openings"))) & ~holes,
        start_marks=Position(),
        depth=spec.get("depth"),
        symmetry=symmetry,
    )
    _check_play(game, spec, needs_lines)
    if game.turns in ("X", "O") and game.goal.name == "misere" and game.marks == "own":
        warn(
            f"with 'turns: {game.turns}' the other player never moves, and so can't lose. For a game in which both "
            "place X marks, as in Notakto, leave out 'turns' and write 'marks: shared'."
        )
    if spec.get("start"):
        game = _with_start(game, spec.settings["start"])
    if "pieces" in spec.settings:
        return movement.with_movement(game, spec, _listings(board, holes, spec))
    return game


def _by_mask(lines: Iterable[Line]) -> Lines:
    return {mask_of(line): line for line in lines}


def _source_of_lines(kind: str, spec: ResolvedKeys) -> Setting:
    """Returns the key to blame if a board of this kind has too many lines, or none."""
    likeliest_first = ("shapes", "k", *JOIN_KEYS, kind, *OWN_LINE_KEYS, "moving", "cells")
    return next(spec.settings[key] for key in likeliest_first if key in spec.settings)


def _symmetry(spec: ResolvedKeys, board: Board) -> str:
    symmetry: str = spec.get("symmetry", "full" if isinstance(board, Hypergraph) else "geometric")
    if isinstance(board, Hypergraph) and symmetry == "geometric":
        raise spec.settings["symmetry"].error(
            "'geometric' needs a grid or a tiling; a board of lines has no geometry. Use 'full' or 'none'."
        )
    return symmetry


def _check_play(game: PlacementGame, spec: ResolvedKeys, needs_a_move: bool) -> None:
    """Raises VariantError for rules that contradict each other, or that leave no first move."""
    movement.check_rules(game, spec)
    bans = spec.settings.get("banned_openings")
    if game.gravity and bans and not bans.origin.stored:
        _check_bans(game, bans)
    if needs_a_move and not game.legal(Position()):
        culprit = bans or spec.settings["holes"]
        raise culprit.error("there is no legal first move; allow at least one.")


def _listings(board: Board, holes: int, spec: ResolvedKeys) -> Iterator[movement.ListedLine]:
    """Yields each line as often as the board or a key gives it, even if it is later removed."""
    if "lines" not in spec.settings:
        yield from (movement.ListedLine(line, spec.settings["pieces"]) for line in board.lines)
    own = [spec.settings[key] for key in ("lines", *OWN_LINE_KEYS) if key in spec.settings]
    for setting in (*own, *(edit for edit in spec.edits if edit.key != "remove_lines")):
        lines = [cells_in(board.names, setting, line) for line in lines_in(setting, board.names).listed]
        if setting.key == "add_symmetric_lines":
            lines = _with_symmetric_copies(board, holes, lines, setting)
        yield from (movement.ListedLine(line, setting) for line in lines)


def _check_bans(game: BoardGame, bans: Setting) -> None:
    """Refuses a ban that does nothing. With gravity, only banning the cell at its foot closes a column."""
    assert isinstance(game.board, Grid)
    width = game.board.sides[1]
    open_feet = {stack[0] % width: stack[0] for stack in game.stacks if not game.banned >> stack[0] & 1}
    idle = [cell for cell in cells_in(game.names, bans) if cell % width in open_feet]
    if idle:
        feet = dict.fromkeys(game.names[open_feet[cell % width]] for cell in idle)
        raise bans.error(
            f"with gravity, {listed([game.names[cell] for cell in idle])} can't be played first anyway. To ban an "
            f"opening in a column, name the cell at its foot: [{', '.join(feet)}]."
        )


def _goal(spec: ResolvedKeys) -> Goal:
    """Returns the goal, after checking that it and any lines for one player have a meaning with `marks`."""
    marks, name = spec.get("marks", "own"), spec.get("goal", "normal")
    goals = goals_with(marks)
    if name not in goals:
        raise spec.settings["goal"].error(
            f"'{name}' has no meaning with 'marks: {marks}', which goes with {listed(list(goals), 'or')}."
        )
    for key in (*OWN_LINE_KEYS, "x_joins", "o_joins"):
        if marks != "own" and spec.get(key):
            raise spec.settings[key].error(f"has no meaning with 'marks: {marks}', where a line is nobody's own.")
    return goals[name]


def _lines_by_mask(names: Sequence[str], setting: Setting | None) -> Lines:
    if setting is None:
        return {}
    return _by_mask(cells_in(names, setting, line) for line in lines_in(setting, names).lines)


def _with_symmetric_copies(board: Board, holes: int, lines: Sequence[Line], edit: Setting) -> list[Line]:
    """Returns the lines, and then their images under the board's symmetries.

    Those are the motions of a grid or a tiling. On any other board, they are all that keep its lines. Holes stay holes.
    """
    if not isinstance(board, Hypergraph) and (motions := board.symmetries()) is not None:
        elements, is_whole = stabiliser(motions, [holes]), True
    else:
        elements, is_whole = AutomorphismSearch(len(board.names), [[*map(mask_of, board.lines)], [holes]]).group()
    if not is_whole:
        raise edit.error("this board has too many symmetries to list. Give every line under 'add_lines'.")
    copies = (tuple(image) for line in lines for image in elements[:, list(line)].tolist())
    return list(dict.fromkeys([*lines, *copies]))


def _apply_edits(board: Board, holes: int, built_in: Lines, edits: Iterable[Setting]) -> Lines:
    """Returns the board's built-in lines with each addition and removal made in turn."""
    lines, names = dict(built_in), board.names
    for edit in edits:
        edited = _lines_by_mask(names, edit)
        if edit.key == "add_symmetric_lines":
            copies = _with_symmetric_copies(board, holes, list(edited.values()), edit)
            first_of_each = {mask_of(line): line for line in reversed(copies)}
            edited = dict(sorted(first_of_each.items()))
        for mask, line in edited.items():
            if edit.key != "remove_lines":
                lines.setdefault(mask, line)
            elif lines.pop(mask, None) is None:
                raise edit.error(
                    f"{'-'.join(names[cell] for cell in line)} is not a line of this board, for both players. "
                    "'plygraph draw --kind board' shows the lines that are."
                )
        if len(lines) > limits.LINES:
            raise edit.error(f"more than {limits.LINES:,} lines, the limit.")
    return lines


def _has_lines(board: Surface) -> bool:
    try:
        return bool(board.lines)
    except VariantError:  # it has too many
        return False


def _why_no_lines(culprit: Setting, spec: ResolvedKeys, board: Board, every: Lines) -> VariantError:
    """Returns the error for a board without lines, with the advice that suits its cause."""
    if every:
        return spec.settings["holes"].error("the board has no lines left: each passes through a hole.")
    if board.lines or (spec.edits and culprit.key in JOIN_KEYS):
        return spec.edits[-1].error("the board has no lines left; remove fewer.")
    if culprit.key in JOIN_KEYS:
        return culprit.error("no chain of cells that share sides meets every group. Use fewer holes, or other groups.")
    by_hand = "give 'add_lines'; 'plygraph draw --kind board' shows the cells' numbers."
    if spec.get("directions") == "none":
        return spec.settings["directions"].error(f"with 'none' the board has no lines of its own, so {by_hand}")
    if isinstance(board, EdgeBoard):
        return culprit.error(
            f"the board has no lines: no {board.k} points are all joined. Use a smaller 'k', or {by_hand}"
        )
    if isinstance(board, Hypergraph):
        return culprit.error("the board has no lines; give at least one.")
    if isinstance(board, Grid) and board.shapes:
        return culprit.error(f"the board has no lines: no shape fits on {board.label}. Use a larger board.")
    bent = ""
    if isinstance(board, Surface):
        if board.k > 1 and not board.neighbours(corners=True):
            return culprit.error("the board has no lines: no two tiles touch. Give those that should the same corners.")
        others = ["bent"] if board.geometry == "space" else ["all", "bent"]
        with_lines = [way for way in others if _has_lines(replace(board, directions=way))]
        bent = "".join(f"'directions: {way}', " for way in with_lines)
    return culprit.error(
        f"the board has no lines: on {board.label}, no {board.k} cells are in a row. "
        f"Use {bent}a smaller 'k' or a larger board, or {by_hand}"
    )


def _with_start(game: PlacementGame, setting: Setting) -> PlacementGame:
    """Returns the game with the marks of `start` on the board, if play could have put them there."""
    read = read_stored_marks if setting.origin.stored else read_marks
    try:
        start = read(game, setting.value)
    except VariantError as error:
        raise setting.error(error) from None
    if reason := why_unreachable(game, start):
        x, o = (marks.bit_count() for marks in start)
        o_began = game.turns == "alternate" and game.marks == "own" and o == x + 1 and "pieces" not in game.keys
        mend = " To let O move first, write 'turns: OX'." if o_began else ""
        raise setting.error(f"play can't reach this position: {reason}.{mend}")
    # It is kept as it was typed only if that names each mark's cell.
    plain = rulebook.marks_in_words(game, start) if game.marks == "own" else game.spell(start)
    typed = setting.value if sorted(setting.value.split()) == sorted(plain.split()) else plain
    return replace(game, start_marks=start, keys={**game.keys, "start": typed})


def _flat_keys(spec: ResolvedKeys, board: Board, built_in: Lines, common: Lines, drawn: Lines) -> dict[str, Any]:
    """Returns keys that give the same game with no base: all the edits are folded into one of each kind."""
    names = board.names
    keys = {key: setting.value for key, setting in spec.settings.items()}
    for key in {"lines", *OWN_LINE_KEYS} & set(keys):
        keys[key] = lines_in(spec.settings[key], names).lines
    for key in JOIN_KEYS.keys() & keys:
        keys[key] = groups_in(board, spec.settings[key])
    if "tiles" in keys:
        keys["tiles"] = polygons_in(spec.settings["tiles"])
    for key in {"holes", "banned_openings"} & set(keys):
        cells = list(dict.fromkeys(known_name(names, name) for name in keys[key]))
        means_no_cell = cells == ["none"] and "none" not in names
        keys[key] = [] if means_no_cell else cells
    if type(board) is Hypergraph and board.coordinates:  # an EdgeBoard's coordinates are not those of its cells
        keys.setdefault("coordinates", dict(zip(names, map(list, board.coordinates), strict=True)))
    added = [line for mask, line in drawn.items() if mask not in built_in]
    removed = [line for mask, line in (built_in | drawn).items() if mask not in common]
    for key, lines in (("add_lines", added), ("remove_lines", removed)):
        if lines:
            keys[key] = [[names[cell] for cell in line] for line in lines]
    return {key: keys[key] for key in KEY_READERS if key in keys and key not in WORD_KEYS}
