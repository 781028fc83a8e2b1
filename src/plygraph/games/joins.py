"""What the players must join, where a game's lines are chains. It is read from the game's own keys."""

from collections.abc import Sequence
from typing import NamedTuple

from plygraph.games.board_game import BoardGame
from plygraph.games.boards import Board, Hypergraph
from plygraph.games.position import find_cell, mask_of
from plygraph.support.phrases import listed

JOIN_KEYS = {"joins": "XO", "x_joins": "X", "o_joins": "O"}  # with the marks for which each one's chains count
BORDERS = ("top", "bottom", "left", "right")
_LISTING_KEYS = ("add_lines", "x_lines", "o_lines")

Group = str | Sequence[str]  # a named side of the board, or some cells


def cells_of_group(board: Board, group: Group) -> tuple[int, ...]:
    if isinstance(group, str):
        assert not isinstance(board, Hypergraph)
        return board.borders[group].cells
    return tuple(find_cell(board.names, name) for name in group)


def _group_in_words(group: Group) -> str:
    if isinstance(group, str):
        return f"the {group}"
    return f"cell {group[0]}" if len(group) == 1 else f"one of {listed(list(group), 'or')}"


class Join(NamedTuple):
    owners: str  # XO, X or O
    groups: Sequence[Group]

    @property
    def in_words(self) -> str:
        """Words such as "the top to the bottom"."""
        first, *others = map(_group_in_words, self.groups)
        if all(isinstance(group, str) for group in self.groups) and len(others) > 1:
            return listed([first, *others])
        return f"{first} to {' and to '.join(others)}"


def joins_of(game: BoardGame) -> list[Join]:
    return [Join(owners, game.keys[key]) for key, owners in JOIN_KEYS.items() if key in game.keys]


def chains_of(game: BoardGame) -> set[int]:
    """Returns the masks of the lines that are there only because they join what a player must."""
    if not joins_of(game):
        return set()
    given = (cells_of_group(game.board, line) for key in _LISTING_KEYS for line in game.keys.get(key, ()))
    return set(game.line_masks).difference(map(mask_of, game.board.lines), map(mask_of, given))


def has_only_chains(game: BoardGame) -> bool:
    """Tells whether its lines are all the least chains and nothing else, so that no text need speak of lines."""
    return bool(game.lines) and not game.keys.get("remove_lines") and len(chains_of(game)) == len(game.lines)


def line_noun(game: BoardGame) -> str:
    """Returns what a text calls one of the game's lines."""
    return "chain" if has_only_chains(game) else "line"
