"""Pages as the frames of a GIF."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from plygraph.figure.page import Page
from plygraph.runtime.files import replacing

DPI = 150  # a GIF is for a screen
STEP_MS, LAST_STEP_MS = 1300, 3000


def frame_of(page: Page, dpi: int) -> Image.Image:
    data = io.BytesIO()
    page.figure.savefig(data, format="png", dpi=min(dpi, DPI), facecolor=page.theme.paper)
    return Image.open(data).convert("RGB")


def padded(pictures: Sequence[Image.Image], across: bool = False) -> list[Image.Image]:
    """All at the height of the tallest or, with `across`, side by side in one."""
    height = max(picture.height for picture in pictures)
    sheets = []
    for row in [pictures] if across else [[picture] for picture in pictures]:
        sheet, left = Image.new("RGB", (sum(picture.width for picture in row), height), row[0].getpixel((0, 0))), 0
        for picture in row:
            sheet.paste(picture, (left, (height - picture.height) // 2 if across else 0))
            left += picture.width
        sheets.append(sheet)
    return sheets


def _palette(frame: Image.Image) -> Image.Image:
    """The commonest colours are kept exactly, with none so near that the paper could be given it instead."""
    counted = sorted(frame.getcolors(frame.width * frame.height) or [], reverse=True)
    commonest: list[Any] = [colour for _, colour in counted[:3]]
    others = np.reshape(frame.quantize(250, Image.Quantize.MAXCOVERAGE).getpalette() or [], (-1, 3)).tolist()
    kept: list[Any] = []
    for colour in [*commonest, *others]:
        if all(np.abs(np.subtract(colour, exact)).max() > 8 for exact in kept[: len(commonest)]):
            kept.append(colour)
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.ravel(kept).tolist())
    return palette


def save_gif(pictures: Iterable[Image.Image], path: Path, step_ms: int = STEP_MS, last_ms: int = LAST_STEP_MS) -> None:
    # A longer legend makes a taller frame. All take the last one's colours too, so that nothing flickers.
    frames = padded(list(pictures))
    palette = _palette(frames[-1])
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    with replacing(path) as temporary:
        first.save(
            temporary, "GIF", save_all=True, append_images=rest, duration=[*[step_ms] * len(rest), last_ms], loop=0
        )
