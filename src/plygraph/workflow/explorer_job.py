"""The stage that writes the explorer of a game that needs more than its stored graph: its rules, or a proof."""

import json
import math
from pathlib import Path

from plygraph.analysis.case_analysis import analyse
from plygraph.analysis.case_words import paragraphs
from plygraph.explorer.writing import (
    NO_SEARCH,
    search_for_page,
    write_board_explorer,
    write_explorer,
    write_proof_explorer,
)
from plygraph.game.rules import BoardGame, with_placing
from plygraph.proof.argument.arguing import whole_argument
from plygraph.proof.stored_proof import StoredProof
from plygraph.store.folders import UNSETTLED
from plygraph.tables.source import Source

_INDEX = "../index.html"


def write_explorer_by_rules(source: Source, out: str) -> None:
    """Writes the page of a game in Python, on which each case of the index's argument opens its real position."""
    sections = paragraphs(analyse(source)) if source.has_values else []
    write_explorer(source, out, _INDEX, games=[paragraph.moves for section in sections for paragraph in section])


def write_large_explorer(game: BoardGame, folder: Path, seconds: float, out: str) -> None:
    """`folder` is that of its proof, if it is a folder."""
    if game.movement:
        write_board_explorer(game, NO_SEARCH, out, _INDEX)
        return
    game = with_placing(game)
    if not folder.is_dir():
        proved, found = search_for_page(game, seconds, threads=1)
    elif (folder / UNSETTLED).exists():
        proved, found = None, json.loads((folder / UNSETTLED).read_bytes())
    else:
        proved = StoredProof(folder).read()
        found = proved.summary | {"checked": True}  # by the job that this one waits for
    # The author's own limit on effort comes first, so this is the argument that the index has.
    write_proof_explorer(game, proved, found, out, _INDEX, whole_argument(game, found, math.inf))
