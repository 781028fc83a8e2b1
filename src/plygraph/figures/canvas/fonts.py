"""Finds fonts for any text: matplotlib's own where they serve, and otherwise one that is installed."""

import contextlib
from functools import cache, lru_cache
from pathlib import Path

from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

_OWN = ("STIXGeneral", "DejaVu Serif", "DejaVu Sans")  # all ship with matplotlib
MISSING = "□"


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


def font_for(text: str, size: float, weight: str = "normal", italic: bool = False) -> FontProperties:
    others = sorted({_family_with(sign) or _OWN[0] for sign in text if not sign.isascii()}.difference(_OWN))
    if others:  # it may have no bold or italic face, and matplotlib would complain of that for every text
        weight, italic = "normal", False
    return FontProperties(family=[*_OWN, *others], size=size, weight=weight, style="italic" if italic else "normal")


@lru_cache(maxsize=1 << 16)  # a page is often laid out several times, to find a size that fits
def width_of(text: str, size: float, weight: str) -> float:
    """Returns the text's width in points."""
    text = drawable(text)
    return float(text_to_path.get_text_width_height_descent(text, font_for(text, size, weight), ismath=False)[0])
