"""What the papers' figures are made of: panels with captions, and boards coloured by value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from plygraph.figures.boards import cells_and_labels, marks
from plygraph.figures.boards.cells_and_labels import LabelLine
from plygraph.figures.boards.sketch import Sketch
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import Colour, Theme
from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import SIGNS
from plygraph.games.position import Position
from plygraph.papers.claim import Example
from plygraph.papers.graphs import Graphs

# A figure's title, and what draws it.
Drawing = tuple[str, Callable[[Page, Graphs], None]]


def square_legend(theme: Theme) -> list[LegendEntry]:
    return [LegendEntry("patch", theme.x, "X, the first player"), LegendEntry("patch", theme.o, "O, the second")]


def _picked_colour(theme: Theme) -> Colour:
    return theme.tint(theme.series[0], 0.45)


def captioned_grid(
    page: Page,
    subtitle: str,
    captions: Sequence[str],
    columns: int,
    aspect: float = 1.0,
    legend: Sequence[LegendEntry] = (),
    note: str = "",
) -> list[Box]:
    """Opens the page with a panel under each caption. `aspect` is a panel's height over its width."""
    gap = 1.4 * page.size
    width = (page.inner_width - gap * (columns - 1)) / columns
    wrapped = [[line for part in c.split("\n") for line in page.wrap(part, width, page.size)] for c in captions]
    head = 1.25 * page.size * max(map(len, wrapped)) + 0.3 * page.size
    pitch = head + aspect * width + gap
    body = page.open(subtitle, pitch * -(-len(captions) // columns) - gap, legend, note)
    boxes = []
    for i, lines in enumerate(wrapped):
        left, top = body.left + i % columns * (width + gap), body.top + i // columns * pitch
        page.centred_lines(left + width / 2, top, lines)
        boxes.append(Box(left, top + head, width, aspect * width))
    return boxes


def draw_squares(page: Page, game: PlacingRules, box: Box, position: Position) -> None:
    """Draws a board as the notebook draws it, with each mark as a filled cell."""
    sketch = sketch_of(game)
    scale, shift = box.fit(sketch.bounds())
    colours = {"X": page.theme.x, "O": page.theme.o, ".": page.theme.paper, "#": page.theme.hole}
    fills = [colours[mark] for mark in game.spell(position)]
    marks.draw_boards(page, game, sketch, [Position()], shift[None], scale, fills)


def bare_sketch(game: PlacingRules) -> Sketch:
    """Returns the sketch without the rest of the tiling, which would leave a small panel's cells too little room."""
    return replace(sketch_of(game), backdrop=[])


def draw_example(page: Page, box: Box, example: Example) -> None:
    """Draws each move in the colour of the value after it, with its cell's name and then its score or that value."""
    game, values = example.graph.game, example.graph.replies(example.position)
    sketch = bare_sketch(game)
    fills: Mapping[int, Colour] = {cell: page.theme.fills[SIGNS[v]] for cell, v in values.items()}
    tints: Mapping[int, Colour] = {cell: page.theme.tint(fill, 0.28) for cell, fill in fills.items()}
    if example.scores:
        tints = dict.fromkeys(example.picked, _picked_colour(page.theme))
    scale, shift = cells_and_labels.place(page, game, sketch, box, example.position, tints)
    labels = cells_and_labels.empty_cell_labels(game, example.position)
    for cell, value in values.items():
        if example.scores:
            labels[cell].append(LabelLine(str(example.scores[cell]), "bold"))
        else:
            labels[cell].append(LabelLine("=") if value == "draw" else LabelLine(value, "bold"))
    cells_and_labels.draw_labels(page, sketch, scale, shift, labels, fills)


def draw_examples(page: Page, subtitle: str, examples: Sequence[Example], columns: int, note: str = "") -> None:
    scored = any(example.scores for example in examples)
    legend = marks.value_legend(page.theme, "dot", SIGNS.values())
    if any(example.picked for example in examples):
        legend.append(LegendEntry("patch", _picked_colour(page.theme), "top-scoring move"))
    second = "its score" if scored else "the winner after it, or = for a draw"
    colour = "A disc's colour is the value after the move, under perfect play."
    note = f"Each move shows its cell and, in bold, {second}. {colour} {note}"
    aspect = min(1, (0.62 if len(examples[0].graph.game.names) > 9 else 0.35) * columns)
    boxes = captioned_grid(page, subtitle, [e.caption for e in examples], columns, aspect, legend, note)
    for box, example in zip(boxes, examples, strict=True):
        draw_example(page, box, example)
