"""A matplotlib backend that writes the PDFs that matplotlib's own does, but is quicker at what a graph is made of.

Matplotlib compares two whole graphics states for each shape of a collection, and makes each image into a PNG at
Pillow's usual level. Here a collection is written in one loop, which is three times as fast, and an image is
compressed as any other stream is. Text, hatching, dashes and all else are left to matplotlib.
"""

# Matplotlib's backends have no type annotations.
# mypy: allow-untyped-calls

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.path
import numpy as np
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_pdf import Name, Op, PdfFile, Reference, RendererPdf
from PIL import Image

from plygraph.support.arrays import Array

BACKEND = f"module://{__name__}"

_POINTS_PER_INCH = 72


class _File(PdfFile):
    def __init__(self, path: Path, metadata: dict[str, Any]) -> None:
        self._pictures: dict[Name, tuple[Reference, Array]] = {}
        super().__init__(path, metadata)

    def imageObject(self, image: Array) -> Name:
        """Keeps an image, in RGBA from its bottom row up, to be written after the pages. Returns its name."""
        name = Name(f"Picture{len(self._pictures)}")
        self._pictures[name] = self.reserveObject("image"), image
        return name

    def writeObject(self, object: Reference, contents: Any) -> None:
        """Writes an object, and adds the images to the one that lists what pages may name."""
        if self._pictures and object is self.XObjectObject:
            contents = contents | {name: reference for name, (reference, _) in self._pictures.items()}
        super().writeObject(object, contents)

    def writeImages(self) -> None:
        for reference, rgba in self._pictures.values():
            image = Image.fromarray(rgba[::-1])
            header = {"Type": Name("XObject"), "Subtype": Name("Image"), "BitsPerComponent": 8}
            header |= {"Width": image.width, "Height": image.height}
            if rgba[..., 3].min() < 255:
                mask = self.reserveObject("mask")
                self.outputStream(mask, image.tobytes("raw", "A"), extra=header | {"ColorSpace": Name("DeviceGray")})
                header |= {"SMask": mask}
            self.outputStream(reference, image.tobytes("raw", "RGB"), extra=header | {"ColorSpace": Name("DeviceRGB")})


def _for_each(values: Any, count: int, columns: int) -> Array:
    """Returns a row for each shape: these in turn, as a collection takes them, or zeros if there are none."""
    return np.resize(np.asarray(values, float), (count, columns))


def _outline(path: matplotlib.path.Path, matrix: Array, is_filled: bool) -> bytes:
    (operations,) = PdfFile.pathOperations(path, matrix, simplify=path.should_simplify and not is_filled)
    return bytes(operations.pdfRepr())


class _Renderer(RendererPdf):
    def draw_path_collection(
        self,
        gc: Any,
        master_transform: Any,
        paths: Sequence[matplotlib.path.Path],
        all_transforms: Any,
        offsets: Any,
        offset_trans: Any,
        facecolors: Any,
        edgecolors: Any,
        linewidths: Any,
        linestyles: Any,
        *others: Any,
        **options: Any,
    ) -> None:
        if not len(paths):
            return
        places = offset_trans.transform(offsets)
        is_dashed = any(dashes is not None for _, dashes in linestyles)
        if is_dashed or gc.get_hatch() or gc.get_sketch_params() or not np.isfinite(places).all():
            shapes = master_transform, paths, all_transforms, offsets, offset_trans
            super().draw_path_collection(
                gc, *shapes, facecolors, edgecolors, linewidths, linestyles, *others, **options
            )
            return
        count = max(len(paths), len(places))
        matrices = master_transform.get_matrix() @ (all_transforms if len(all_transforms) else [np.identity(3)])
        fills, edges = _for_each(facecolors, count, 4), _for_each(edgecolors, count, 4)
        styles = np.hstack([fills, edges, _for_each(linewidths, count, 1)])
        self.check_gc(gc)  # which sets the clipping, the caps and the joins
        self.file.output(Op.gsave)
        self.file.write(b"".join(self._shapes(paths, matrices, _for_each(places, count, 2), styles)))
        self.file.output(Op.grestore)

    def _shapes(
        self, paths: Sequence[matplotlib.path.Path], matrices: Array, places: Array, styles: Array
    ) -> Iterator[bytes]:
        """Yields the operators that paint each shape. A style is the fill's RGBA, the edge's RGBA, and its width."""
        last_style, last_form = None, None
        for number, (style, (x, y)) in enumerate(zip(styles.tolist(), places.tolist(), strict=True)):
            if style != last_style:
                fill, edge, width = style[:4], style[4:8], style[8]
                is_filled, is_stroked = fill[3] > 0, edge[3] > 0 and width > 0
                paint = Op.paint_path(is_filled, is_stroked).value
                yield self.file.alphaState((edge[3], fill[3])).pdfRepr() + b" gs\n"
                yield b"%f %f %f rg %f %f %f RG %f w\n" % (*fill[:3], *edge[:3], width)
            path, matrix = paths[number % len(paths)], matrices[number % len(matrices)]
            form = path, matrix.tobytes(), is_filled
            if form != last_form:  # dots of one size have the same outline, and differ only in their places
                outline = _outline(path, matrix, is_filled)
            if x or y:
                yield b"q 1 0 0 1 %f %f cm\n%b\n%b Q\n" % (x, y, outline, paint)
            else:
                yield b"%b\n%b\n" % (outline, paint)
            last_style, last_form = style, form


@contextmanager
def opened(path: Path, metadata: dict[str, Any]) -> Iterator[Any]:
    """Yields a file, to which each `savefig` with this backend adds a page."""
    file = _File(path, metadata)
    try:
        yield file
        file.finalize()
    finally:
        file.close()


class FigureCanvas(FigureCanvasBase):
    fixed_dpi = _POINTS_PER_INCH

    @classmethod
    def get_default_filetype(cls) -> str:
        return "pdf"  # so that a layout engine measures text as a PDF sets it

    def print_pdf(self, file: Any, *, bbox_inches_restore: Any = None, **applied_by_savefig: Any) -> None:
        if not isinstance(file, _File):  # for a layout engine, savefig first draws into a buffer that it throws away
            file = _File(file, {})
        dpi, (width, height) = self.figure.dpi, self.figure.get_size_inches()
        self.figure.dpi = _POINTS_PER_INCH  # savefig puts it back
        file.newPage(width, height)
        vectors = _Renderer(file, dpi, height, width)
        renderer: Any = MixedModeRenderer(
            self.figure, width, height, dpi, vectors, bbox_inches_restore=bbox_inches_restore
        )
        self.figure.draw(renderer)
        vectors.finalize()
        file.endStream()
