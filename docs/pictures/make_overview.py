"""Draws overview.png, the README's picture."""

import io
from pathlib import Path

from PIL import Image

import plygraph

DPI = 135
PLAIN = {"title": False}


def picture(figure):
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=2 * DPI)
    return Image.open(data).convert("RGB").reduce(2)


free = plygraph.Variant(tiling=[4, 5])
columns = [
    [picture(plygraph.solve("hyperbolic").draw("layered", width=3.9, **PLAIN))],
    [picture(plygraph.prove(free).draw(width=4.3, **PLAIN)), picture(plygraph.prove("3x4").draw(width=4.3, **PLAIN))],
    [picture(plygraph.solve("flat").draw("balloon", width=3.9, **PLAIN))],
]
heights = [sum(image.height for image in column) for column in columns]
sheet, left = Image.new("RGB", (sum(column[0].width for column in columns), max(heights)), "white"), 0
for column, height in zip(columns, heights, strict=True):
    top = (sheet.height - height) // 2
    for image in column:
        sheet.paste(image, (left, top))
        top += image.height
    left += column[0].width
sheet.quantize(200, Image.Quantize.MAXCOVERAGE, kmeans=2).save(Path(__file__).with_name("overview.png"), optimize=True)
