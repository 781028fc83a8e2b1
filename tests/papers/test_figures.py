"""The papers' figures, and the rules of the workflow that make them."""

import re

import numpy as np
import pytest
from PIL import Image, ImageSequence

from plygraph.figures.settings import FigureSettings
from plygraph.papers import figures_graphs, gallery, sheet
from plygraph.papers.contents import FIGURES, contents_page
from plygraph.papers.graphs import Graphs, tiling_of
from tests.helpers.running import ROOT, snakemake

FIGURE_SETTINGS = FigureSettings(7, 40, True)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def smallest_type():
    """In points, for each figure. Drawing `folder` fills it."""
    return {}


@pytest.fixture(scope="module")
def folder(tmp_path_factory, smallest_type):
    folder, save = tmp_path_factory.mktemp("papers"), gallery.drawing.save

    def measure_and_save(picture, path, dpi):
        smallest_type[path.name] = min(text.get_fontsize() for ax in picture.axes for text in ax.texts)
        save(picture, path, dpi)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gallery.drawing, "save", measure_and_save)
        gallery.draw(FIGURES, Graphs(), folder, ["png"], FIGURE_SETTINGS)
    return folder


def test_no_type_is_too_small_to_print(folder, smallest_type):
    assert len(smallest_type) == len(list(folder.glob("*/*.png")))
    assert {name: size for name, size in smallest_type.items() if size < 6} == {}


def test_the_page_shows_every_figure_with_its_caption_and_place(folder):
    page = contents_page(["png"])
    files = sorted(path.relative_to(folder).as_posix() for path in folder.glob("*/*"))
    assert sorted(re.findall(r"!\[.*?\]\((.*?)\)", page)) == files
    assert len({(folder / file).read_bytes() for file in files}) == len(FIGURES)
    assert all(f"{entry.caption}\n\nPlace in the paper: {entry.place}." in page for entry in FIGURES)


def test_nothing_runs_off_a_page(folder):
    for path in folder.glob("*/*.png"):
        grey = np.asarray(Image.open(path).convert("L"))
        assert grey.min() < 160, path.name
        assert min(grey[[0, -1]].min(), grey[:, [0, -1]].min()) == 255, path.name


@pytest.mark.parametrize("stem", ["animation", "animation-notebook"])
def test_the_animation_grows_over_three_frames(folder, stem):
    with Image.open(folder / "gustafson" / f"{stem}.gif") as gif:
        assert gif.format == "GIF"
        ink = [(np.asarray(frame.convert("L")) < 230).sum() for frame in ImageSequence.Iterator(gif)]
    assert len(ink) == 3
    assert ink[0] < ink[1] < ink[2]


def test_a_figure_is_the_same_on_every_run(folder, tmp_path):
    again = [entry for entry in FIGURES if entry.stem in ("surfaces", "animation")]
    gallery.draw(again, Graphs(), tmp_path, ["png"], FIGURE_SETTINGS)
    for entry in again:
        (file,) = entry.files(["png"])
        assert (tmp_path / file).read_bytes() == (folder / file).read_bytes()


@pytest.mark.parametrize(("stem", "heading"), [("holed-layered", "states"), ("holed-layered-notebook", "nodes")])
def test_the_notebooks_nodes_are_not_called_states(stem, heading):
    title, draw = figures_graphs.DRAWINGS[stem]
    draw(page := FIGURE_SETTINGS.page(title), Graphs())
    assert {text.get_text() for text in page.ax.texts} & {"states", "nodes"} == {heading}


def test_the_sheet_has_nearly_the_lengths_of_the_hyperbolic_plane():
    points = sheet.ruffle(tiling_of(Graphs().solved("hyperbolic").game)).points
    sides = np.concatenate([points[:, [0, -1]], points[:, :, [0, -1]].swapaxes(1, 2)], axis=1)
    lengths = np.linalg.norm(np.diff(sides, axis=2), axis=3).sum(axis=2)
    side = 2 * np.arccosh(np.cos(np.pi / 4) / np.sin(np.pi / 5))  # of a regular square with angles of 72°
    assert lengths.shape == (13, 4)
    assert np.abs(lengths / side - 1).mean() < 0.1
    assert np.ptp(points[..., 2]) > side


@pytest.mark.parametrize("papers", [True, False])
def test_the_workflow_plans_the_papers_unless_told_not_to(tmp_path, papers):
    plan = snakemake(tmp_path, "-s", ROOT / "Snakefile", "-n", "--config", "variants=[holed]", f"papers={papers}")
    assert "figures/compare/strategies.png" in plan.stdout
    files = ["claims.md", "README.md", *(file for entry in FIGURES for file in entry.files(["png", "pdf"]))]
    assert {f"figures/papers/{file}" in plan.stdout for file in files} == {papers}
