"""Sets a state's text in an icon: as a grid with a character in each cell, or as a label."""

import re
from functools import lru_cache
from typing import NamedTuple

from plygraph.games.game import Game

_WORDS = re.compile(r"[a-z]{3}|[,=(){}\[\]]")
_MARKS = re.compile(r"[XO.#_|/ -]*[XO.][XO.#_|/ -]*|[^\s.]*\.[^\s]*")
_NARROW = 0.56  # the width of a character in a label, or in a grid that has spaces between its cells


class Setting(NamedTuple):
    """How all the texts of one game are set. Lengths are in rows."""

    is_grid: bool
    pitch: float  # from one character to the next
    width: float
    rows: int
    wrap: int  # the most characters in a row of a label


def rows_of(text: str, wrap: int) -> list[str]:
    """Returns a text's rows. A long row is broken at its spaces."""
    return [
        part
        for row in text.splitlines() or [""]
        for part in re.findall(rf"\S.{{0,{wrap - 1}}}(?=\s|$)|\S+", row) or [""]
    ]


@lru_cache(maxsize=32)
def setting_for(texts: tuple[str, ...], cell_width: float | None = None) -> Setting:
    """Returns the setting that suits these texts. A `cell_width` says that they are pictures."""
    rows = [row for text in texts for row in text.splitlines()] or [""]
    longest, tallest = max(map(len, rows)), max(len(text.splitlines()) for text in texts)
    if cell_width:
        return Setting(True, cell_width, max(longest, 1) * cell_width, max(tallest, 1), longest)
    is_picture = tallest > 1 or any(_MARKS.fullmatch(text) and not re.search(r"\d", text) for text in texts)
    if is_picture and not any(_WORDS.search(row) and not set(row) <= set("xo. ") for row in rows):
        is_spaced = longest > 2 and not any(row[1::2].strip(" |") for row in rows)
        full_pitch = 0.8 if tallest == 1 else 1.0
        pitch = _NARROW if is_spaced else full_pitch
        return Setting(True, pitch, max(longest * pitch, 1), max(tallest, 1), longest)
    wrap = max(14, round((3 * longest) ** 0.5 * 1.4))
    wrapped = [rows_of(text, wrap) for text in texts]
    width = _NARROW * max(len(row) for own in wrapped for row in own)
    return Setting(False, _NARROW, max(width, 1), max(map(len, wrapped)), wrap)


def text_setting(game: Game) -> Setting:
    return setting_for(tuple(game.some_texts), game.picture["cell_width"] if game.picture else None)
