"""Finds fonts for any text: matplotlib's own where they serve, and otherwise one that is installed."""

import contextlib
import itertools
from functools import cache, lru_cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

_OWN = ("STIXGeneral", "DejaVu Serif", "DejaVu Sans")  # all ship with matplotlib
MISSING = "□"
_MEASURED_SIZE = 100  # points; an unhinted width is in proportion to the size
_USUAL_WIDTH = 0.41  # of a character of prose, in type sizes


@cache
def _characters(path: str) -> frozenset[int]:
    return frozenset(FT2Font(path).get_charmap())


@cache
def _installed() -> list[font_manager.FontEntry]:
    """Returns the upright fonts, first those that a PDF embeds best.

    It adds any that are newer than matplotlib's list.
    """
    manager = font_manager.fontManager
    for path in sorted(set(font_manager.findSystemFonts()) - {entry.fname for entry in manager.ttflist}):
        with contextlib.suppress(OSError, RuntimeError, ValueError):
            manager.addfont(path)
    usable = (e for e in manager.ttflist if e.style == "normal" and "Last Resort" not in e.name)
    return sorted(usable, key=lambda entry: (Path(entry.fname).suffix.lower() != ".ttf", entry.name, entry.fname))


@cache
def _family_with(character: str) -> str | None:
    for family in _OWN:
        if ord(character) in _characters(font_manager.findfont(FontProperties(family=[family]))):
            return family
    for entry in _installed():
        with contextlib.suppress(OSError, RuntimeError):
            if FT2Font(entry.fname).get_char_index(ord(character)):
                return entry.name
    return None


def drawable(text: str) -> str:
    """Returns the text, with MISSING for each character that no font has."""
    return text if text.isascii() else "".join(sign if _family_with(sign) else MISSING for sign in text)


@lru_cache(maxsize=1 << 10)
def _font(families: tuple[str, ...], size: float, weight: str, italic: bool) -> FontProperties:
    return FontProperties(family=list(families), size=size, weight=weight, style="italic" if italic else "normal")


def font_for(text: str, size: float, weight: str = "normal", italic: bool = False) -> FontProperties:
    """Returns a font that has the text's characters. It is shared, and must not be changed."""
    others = sorted({_family_with(sign) or _OWN[0] for sign in text if not sign.isascii()}.difference(_OWN))
    if others:  # it may have no bold or italic face, and matplotlib would complain of that for every text
        weight, italic = "normal", False
    return _font((*_OWN, *others), size, weight, italic)


@lru_cache(maxsize=1 << 16)  # a page is often laid out several times, to find a size that fits
def _measured_width(text: str, weight: str) -> float:
    text = drawable(text)
    font = font_for(text, _MEASURED_SIZE, weight)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def width_of(text: str, size: float, weight: str) -> float:
    """Returns the text's width in points."""
    return _measured_width(text, weight) * (max(size, 1) / _MEASURED_SIZE)  # matplotlib sets no type under 1 point


def _words_that_fit(words: list[str], width: float, size: float, weight: str) -> int:
    """Returns how many of the words make the first line, which is at least one.

    Measuring is slow, so the search starts from a guess.
    """

    def fits(count: int) -> bool:
        return width_of(" ".join(words[:count]), size, weight) <= width

    characters = itertools.accumulate(len(word) + 1 for word in words)
    count = max(sum(total * _USUAL_WIDTH * size <= width for total in characters), 1)
    while count < len(words) and fits(count + 1):
        count += 1
    while count > 1 and not fits(count):
        count -= 1
    return count


def wrapped(text: str, width: float, size: float, weight: str) -> list[str]:
    """Returns the text in lines of at most this width. A word that is wider than that is cut."""
    lines, words = [], text.split()
    while words:
        word, needed = words[0], width_of(words[0], size, weight)
        if needed > width and len(word) > 1:
            cut = max(1, int(0.9 * len(word) * width / needed))
            lines.append(word[:cut])
            words[0] = word[cut:]
        else:
            count = _words_that_fit(words, width, size, weight)
            lines.append(" ".join(words[:count]))
            del words[:count]
    return lines
