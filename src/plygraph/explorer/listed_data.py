"""What a page needs to play a game without its rules: each state's text and mover, and every move."""

import numpy as np

from plygraph.explorer.graph_data import Data
from plygraph.explorer.packing import Column
from plygraph.explorer.state_data import whole_column
from plygraph.game.outcomes import SIGNS
from plygraph.game.python.texts import in_reading_order
from plygraph.layout.icons import text_setting
from plygraph.tables.view import View


def listed_data(view: View) -> Data:
    source, setting = view.source, text_setting(view.presenter)
    edges = source.read("edges", range(source.summary["edges"]), source.schema("edges").names).to_pydict()
    others = edges.get("other_moves") or [""] * len(edges["move"])
    own_names = [(move, *more.split()) for move, more in zip(edges["move"], others, strict=True)]
    names = sorted({name for own in own_names for name in own}, key=in_reading_order)
    numbers = {name: number for number, name in enumerate(names)}
    codes = np.array([numbers[name] for own in own_names for name in own], int)
    sources, targets = (np.repeat(np.array(edges[end], int), [*map(len, own_names)]) for end in ("source", "target"))
    order = np.lexsort((codes, sources))
    facts = {
        "names": names,
        "texts": source.read("states", range(sum(view.sizes)), ["board"])[0].to_pylist(),
        "lettering": {"isGrid": setting.is_grid, **setting._asdict()},
        **{"firstPly": 0, "drawings": [], "puzzle": view.presenter.is_puzzle},
    }
    columns = {
        "mover": Column(whole_column(view, "to_move") == SIGNS["O"]),
        "moveSource": Column(sources[order], True),
        "moveTarget": Column(targets[order], True),
        "moveName": Column(codes[order]),
    }
    return facts, columns


def rulebook_of(view: View) -> dict[str, str]:
    """The little that the page can say, beyond the game's own description."""
    summary, rules = view.source.summary, {}
    if summary["symmetry"] == "canonical":
        rules["Symmetry"] = "After each move, the position is replaced by the symmetric one that stands for its state."
    if summary["cyclic"] and not view.presenter.is_puzzle:
        rules["Repetition"] = "Play that never ends is a draw."
    return rules
