"""Reads the groups under `joins`, `x_joins` and `o_joins`, and lists the chains that they ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from plygraph.games import limits
from plygraph.games.boards import Board, Grid, Hypergraph, Surface, hexagons
from plygraph.games.boards.chains import Chain, TooManyChainsError, least_chains
from plygraph.games.joins import JOIN_KEYS, Group, cells_of_group
from plygraph.games.position import mask_of
from plygraph.games.variants.boards import cells_in
from plygraph.games.variants.layers import ResolvedKeys, Setting
from plygraph.support.phrases import listed


def groups_in(board: Board, setting: Setting) -> list[Group]:
    """Returns a key's groups, with each cell under the board's own name for it."""
    assert not isinstance(board, Hypergraph)
    groups: list[Group] = []
    for group in setting.value:
        if not isinstance(group, str):
            groups.append([board.names[cell] for cell in dict.fromkeys(cells_in(board.names, setting, group))])
        elif group in board.borders:
            groups.append(group)
        elif board.borders:
            raise setting.error(f"{board.label} has no side '{group}'. Its sides are {listed(list(board.borders))}.")
        else:
            raise setting.error(
                f"'{group}' names a side only of 'hexagons' or of a plain 2-D grid. On {board.label}, list the "
                "group's cells, as in [1-2-3, 7-8-9]; 'plygraph draw --kind board' shows their numbers."
            )
    return groups


def _chains(board: Grid | Surface, holes: int, groups: Mapping[str, Sequence[Group]]) -> dict[str, list[Chain]]:
    """Returns the chains for each key, or raises TooManyChainsError."""
    playable, neighbours = (1 << len(board.names)) - 1 & ~holes, board.neighbours(corners=False)
    chains = {}
    for key, own in groups.items():
        chains[key] = least_chains(neighbours, playable, [mask_of(cells_of_group(board, group)) for group in own])
        if len({mask_of(chain) for each in chains.values() for chain in each}) > limits.LINES:
            raise TooManyChainsError
    return chains


def _with_equal_sides(board: Grid | Surface, side: int) -> Grid | Surface:
    """Returns a board of the same kind and another size."""
    if isinstance(board, Grid):
        return replace(board, sides=(side, side))
    return hexagons.rhombus(side, side) if "top" in board.borders else hexagons.triangle(side)


def _largest_that_works(board: Grid | Surface, groups: Mapping[str, Sequence[Group]]) -> str:
    """Returns advice on a board that has too many chains. If only sides are joined, it tries ever larger boards."""
    if not all(isinstance(group, str) for own in groups.values() for group in own):
        return "Use a smaller board, or more holes."
    side, counts = 1, [1, 1]
    while len((larger := _with_equal_sides(board, side + 1)).names) <= limits.CELLS:
        # The chains multiply by more at each size, so a board that is far past the limit at the last rate isn't tried.
        if counts[-1] ** 2 / counts[-2] > 2 * limits.LINES:
            break
        try:
            counts.append(sum(map(len, _chains(larger, 0, groups).values())))
        except TooManyChainsError:
            break
        side += 1
    key, _, size = _with_equal_sides(board, side).label.partition(" ")
    return f"With equal sides, the largest board that works is '{key}: {size}'."


def chains_by_key(board: Board, holes: int, spec: ResolvedKeys) -> dict[str, list[Chain]]:
    """Returns the least chains for each of JOIN_KEYS that is given."""
    settings = [spec.settings[key] for key in JOIN_KEYS if key in spec.settings]
    if not settings:
        return {}
    assert not isinstance(board, Hypergraph)
    groups = {setting.key: groups_in(board, setting) for setting in settings}
    try:
        return _chains(board, holes, groups)
    except TooManyChainsError:
        raise settings[0].error(
            f"{board.label} has too many chains to list; the limit is {limits.LINES:,}. "
            + _largest_that_works(board, groups)
        ) from None
