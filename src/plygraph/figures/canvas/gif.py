"""Pages as the frames of a GIF."""

import gc
import io
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from plygraph.figures.canvas.page import Page
from plygraph.support.files import replacing

DPI = 150  # a GIF is for a screen
STEP_MS, LAST_STEP_MS = 1300, 3000


def frame_of(page: Page, dpi: int) -> Image.Image:
    data = io.BytesIO()
    page.figure.savefig(data, format="tiff", dpi=min(dpi, DPI), facecolor=page.theme.paper)
    return Image.open(data).convert("RGB")


def side_by_side(pictures: Sequence[Image.Image]) -> Image.Image:
    size = sum(picture.width for picture in pictures), max(picture.height for picture in pictures)
    sheet, left = Image.new("RGB", size, pictures[0].getpixel((0, 0))), 0
    for picture in pictures:
        sheet.paste(picture, (left, (sheet.height - picture.height) // 2))
        left += picture.width
    return sheet


def _padded(picture: Image.Image, height: int) -> Image.Image:
    sheet = Image.new("RGB", (picture.width, height), picture.getpixel((0, 0)))
    sheet.paste(picture)
    return sheet


def _palette(frame: Image.Image) -> Image.Image:
    """Returns a palette for a frame.

    The commonest colours are kept exactly, with none so near that the paper could be given it instead.
    """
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
    """Saves pictures as a GIF. A longer legend makes a taller frame, and all take the last one's colours so that
    nothing flickers.

    So the frames wait on disk until the last is known, and only two are ever in memory.
    """
    with tempfile.TemporaryDirectory(prefix="plygraph-") as folder, replacing(path) as temporary:
        waiting, height = list[Path](), 0
        for picture in pictures:
            waiting.append(Path(folder, f"{len(waiting)}.png"))
            picture.save(waiting[-1], compress_level=1)
            height = max(height, picture.height)
            gc.collect()  # the figure that it was drawn from is a web of cycles
        palette, previous = _palette(_padded(Image.open(waiting[-1]), height)), None
        with temporary.open("wb") as file:
            for stored in waiting:
                frame = _padded(Image.open(stored), height).quantize(palette=palette, dither=Image.Dither.NONE)
                if previous is None:
                    file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0})[0])
                changed = ImageChops.difference(frame, previous).getbbox() if previous else (0, 0, *frame.size)
                box, duration = changed or (0, 0, 1, 1), last_ms if stored == waiting[-1] else step_ms
                file.writelines(GifImagePlugin.getdata(frame.crop(box), box[:2], duration=duration))
                previous = frame
            file.write(b";")
