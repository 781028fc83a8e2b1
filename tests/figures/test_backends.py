"""Our PNGs and PDFs look as those of matplotlib's own backends do."""

import numpy as np
import pytest
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from PIL import Image

import plygraph
from plygraph.figures import drawing
from plygraph.figures.canvas.picture import Picture
from tests.helpers.browsers import of_the_test_group

DPI = 72


def awkward_shapes():
    """Returns a figure with a layout engine, transparency, clipping, dashes, hatching, an image and a missing point."""
    figure, chance = Picture(figsize=(3, 3), layout="constrained"), np.random.default_rng(0)
    ax = figure.add_subplot(xlim=(0.1, 0.9), ylim=(0.1, 0.9), autoscale_on=False)
    ax.imshow(chance.random((4, 4, 4)), extent=(0.2, 0.5, 0.2, 0.5), aspect="auto")
    dots = {"offsets": chance.random((9, 2)), "offset_transform": ax.transData, "units": "width"}
    for collection in (
        PolyCollection(chance.random((5, 3, 2)), facecolors=chance.random((5, 4)), edgecolors="k", linewidths=[0, 2]),
        PolyCollection([], facecolors="r"),
        PolyCollection(chance.random((1, 3, 2)), facecolors="none", edgecolors="g", hatch="//"),
        LineCollection(chance.random((6, 2, 2)), colors=["r", "b"], alpha=0.5, capstyle="round", linewidths=4),
        LineCollection(chance.random((2, 2, 2)), linestyles="dashed"),
        LineCollection([[(0.2, 0.8), (0.4, 0.8), (np.nan, 0), (0.6, 0.8), (0.8, 0.8)]]),
        EllipseCollection(chance.random(9) / 9, 0.05, 0, facecolors="y", edgecolors="none", **dots),
    ):
        ax.add_collection(collection)
    ax.plot([0, 1], [0, 1])  # it must not take the last collection's style
    return figure


FIGURES = {"shapes": awkward_shapes, "layered": lambda: plygraph.draw("holed", "layered", width=4, dpi=DPI)}


@pytest.mark.parametrize("name", FIGURES)
def test_a_png_has_the_pixels_of_matplotlibs(name, tmp_path):
    drawing.save(FIGURES[name](), tmp_path / "ours.png", DPI)
    FIGURES[name]().savefig(tmp_path / "theirs.png", dpi=DPI)
    ours, theirs = (Image.open(tmp_path / file) for file in ("ours.png", "theirs.png"))
    assert np.array_equal(ours.convert("RGBA"), theirs) and ours.info["dpi"] == theirs.info["dpi"]


@pytest.mark.parametrize("name", FIGURES)
def test_a_pdf_is_rendered_as_matplotlibs_is(name, tmp_path):
    pdfium = of_the_test_group("pypdfium2")
    drawing.save(FIGURES[name](), tmp_path / "ours.pdf", DPI)
    FIGURES[name]().savefig(tmp_path / "theirs.pdf", dpi=DPI)
    pages = (pdfium.PdfDocument(tmp_path / file)[0] for file in ("ours.pdf", "theirs.pdf"))
    ours, theirs = (page.render(scale=2).to_numpy().astype(int) for page in pages)
    assert ours.std() > 10 and np.abs(ours - theirs).max() <= 4  # of 255
