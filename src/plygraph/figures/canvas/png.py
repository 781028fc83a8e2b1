"""A matplotlib backend that draws as Agg does, and writes the same pixels as a PNG in under half the time.

Pillow tries several filters on each row before it compresses it. A figure is flat colours and thin lines, which
compress as well with no filter, and Pillow has no option to leave them out.
"""

# Matplotlib's backends have no type annotations.
# mypy: allow-untyped-calls

import struct
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from plygraph.support.arrays import Array

BACKEND = f"module://{__name__}"

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_COLOUR_TYPES = {"RGB": 2, "RGBA": 6}
_METRES_PER_INCH = 0.0254
_LEVEL = 1  # zlib's fastest; level 3 takes a third longer, for a file that is a twentieth smaller


def _chunk(name: bytes, content: bytes) -> bytes:
    return struct.pack(">I", len(content)) + name + content + struct.pack(">I", zlib.crc32(name + content))


def _encoded(rgba: Array, dpi: float, texts: Mapping[str, str]) -> bytes:
    """Returns a PNG file, which has an alpha channel only if some pixel needs one."""
    height, width, _ = rgba.shape
    mode = "RGB" if rgba[..., 3].min() == 255 else "RGBA"
    pixels = Image.fromarray(rgba).tobytes("raw", mode)
    rows = np.zeros((height, 1 + width * len(mode)), np.uint8)  # each begins with its filter's number, 0 for none
    rows[:, 1:] = np.frombuffer(pixels, np.uint8).reshape(height, -1)
    per_metre, notes = round(dpi / _METRES_PER_INCH), PngInfo()
    for key, text in texts.items():
        notes.add_text(key, text)
    chunks = [
        # 8 bits to a channel, the only methods of compressing and filtering, and no interlacing
        _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[mode], 0, 0, 0)),
        *(_chunk(name, content) for name, content, *_ in notes.chunks),
        _chunk(b"pHYs", struct.pack(">II?", per_metre, per_metre, True)),
        _chunk(b"IDAT", zlib.compress(rows.data, _LEVEL)),
        _chunk(b"IEND", b""),
    ]
    return b"".join([_SIGNATURE, *chunks])


class FigureCanvas(FigureCanvasAgg):
    def print_png(self, filename_or_obj: Any, *, metadata: Any = None, **applied_by_savefig: Any) -> None:
        self.draw()
        Path(filename_or_obj).write_bytes(_encoded(np.asarray(self.buffer_rgba()), self.figure.dpi, metadata or {}))
