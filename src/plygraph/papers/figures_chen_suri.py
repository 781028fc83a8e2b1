"""Chen and Suri's two figures, and pictures of what their text describes."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_rgb

from plygraph.analysis.scoring_rules import RULE_NAMES, RULES
from plygraph.figures.boards import cells_and_labels
from plygraph.figures.boards.cells_and_labels import name_labels
from plygraph.figures.boards.sketching import sketch_of
from plygraph.figures.canvas import style
from plygraph.figures.canvas.box import Box
from plygraph.figures.canvas.page import LegendEntry, Page
from plygraph.figures.canvas.theme import Colour, Theme
from plygraph.games.board_game import PlacingRules
from plygraph.games.notation.placements import read_marks
from plygraph.games.position import cells_of
from plygraph.papers import sheet
from plygraph.papers.claim import Example
from plygraph.papers.claims_scores import scores_at, top_cells
from plygraph.papers.graphs import THEOREM_3_OPENINGS, Graphs, Solved, tiling_of
from plygraph.papers.panels import Drawing, bare_sketch, draw_examples
from plygraph.support import phrases
from plygraph.support.arrays import Array

_LIGHT = np.array([-0.4, -0.55, 0.73])


def _ring_colours(theme: Theme) -> dict[str, Colour]:
    return {
        "central cell": theme.tint(theme.series[1], 0.7),
        "shares a side with it": theme.tint(theme.series[0], 0.62),
        "shares no side": theme.tint(theme.series[3], 0.22),
    }


def _paints(theme: Theme, game: PlacingRules) -> Array:
    """Returns a colour for each cell, by how it meets the central one."""
    heights = tiling_of(game).centres[:, 2].round(6)
    ranks = np.unique(np.abs(heights - 1), return_inverse=True)[1]
    return np.array([to_rgb(colour) for colour in _ring_colours(theme).values()])[np.minimum(ranks, 2)]


def _draw_surface(page: Page, box: Box, game: PlacingRules, points: Array, spin: float, tilt: float) -> None:
    """Paints a surface from back to front. The camera is turned by `spin` degrees and is `tilt` from overhead."""
    (c, s), (ct, st) = ((math.cos(a), math.sin(a)) for a in map(math.radians, (spin, tilt)))
    camera = np.array([[c, -s, 0], [-s * ct, -c * ct, -st], [-s * st, -c * st, ct]])  # right, down, near
    seen = points @ camera.T
    flat = seen[..., :2].reshape(-1, 2)
    scale, shift = box.fit(np.array([flat.min(axis=0), flat.max(axis=0)]))
    quads = np.stack([seen[:, :-1, :-1], seen[:, :-1, 1:], seen[:, 1:, 1:], seen[:, 1:, :-1]], axis=3)
    normals = np.cross(quads[..., 2, :] - quads[..., 0, :], quads[..., 3, :] - quads[..., 1, :])
    normals *= np.sign(normals[..., 2:]) / np.linalg.norm(normals, axis=-1, keepdims=True)
    light = 0.6 + 0.42 * np.clip(normals @ _LIGHT, 0, 1)
    paints = np.minimum(_paints(page.theme, game)[:, None, None] * light[..., None], 1).reshape(-1, 3)
    quads = quads.reshape(-1, 4, 3)
    sides = np.concatenate([seen[:, [0, -1]], seen[:, :, [0, -1]].swapaxes(1, 2)], axis=1)
    seams = np.stack([sides[:, :, :-1], sides[:, :, 1:]], axis=3).reshape(-1, 2, 3)
    # A seam counts as a little nearer than it is, so that the facets beside it don't cover half its width.
    reach = float(np.ptp(quads[..., 2], axis=1).max())
    depths = quads[..., 2].mean(axis=1), seams[..., 2].mean(axis=1) + 0.7 * reach
    cuts = np.quantile(depths[0], np.linspace(0, 1, 60)[1:-1])
    order = np.argsort(depths[0], kind="stable")
    for band in range(len(cuts) + 1):
        facets = order[np.searchsorted(cuts, depths[0][order]) == band]
        page.polygons(shift + scale * quads[facets, :, :2], paints[facets], paints[facets], 0.25)
        page.lines(shift + scale * seams[np.searchsorted(cuts, depths[1]) == band, :, :2], page.theme.ink, 0.7)
    middles, nearest = seen[:, seen.shape[1] // 2, seen.shape[2] // 2], quads.mean(axis=1)
    for name, middle in zip(game.names, middles, strict=True):
        over = np.linalg.norm(nearest[:, :2] - middle[:2], axis=1) < reach
        if nearest[over, 2].max() < middle[2] + 4 * reach:
            x, y = shift + scale * middle[:2]
            page.dots(np.array([[x, y]]), 0.75 * page.size, page.theme.paper, page.theme.ink, 0.4)
            page.text(x, y, name)


def _surfaces(page: Page, graphs: Graphs) -> None:
    hyperbolic, spherical = (graphs.solved(name).game for name in ("hyperbolic", "spherical"))
    ruffled, ball = sheet.ruffle(tiling_of(hyperbolic)), sheet.sphere(tiling_of(spherical))
    legend = [LegendEntry("patch", colour, label) for label, colour in _ring_colours(page.theme).items()]
    note = (
        "The sheet is a smooth ruffle fitted to the hyperbolic plane's lengths, which it misses by "
        f"{ruffled.stretch:.0%} on average. The sphere is seen from two opposite corners. "
        "Winning lines are left out."
    )
    subtitle = "Five squares meet at a corner on the hyperbolic sheet, and three on the sphere."
    body = page.open(subtitle, 0.6 * page.inner_width, legend, note)
    _draw_surface(page, body.inset(right=0.29 * body.width), hyperbolic, ruffled.points, -12, 16)
    for i, (spin, tilt) in enumerate(((45, 54.7), (45, 234.7))):
        box = Box(body.right - 0.26 * body.width, body.top + i * body.height / 2, 0.26 * body.width, body.height / 2)
        _draw_surface(page, box.inset(3, 3, 3, 3), spherical, ball.points, spin, tilt)


def _board(page: Page, graphs: Graphs) -> None:
    game = graphs.solved("hyperbolic").game
    sketch = sketch_of(game)
    body = page.open(
        f"{phrases.count(len(game.names), 'cell')} of the tiling by squares that meet five at a corner.",
        0.8 * page.inner_width,
        [
            LegendEntry("hatched", page.theme.muted, "banned opening"),
            LegendEntry("line", page.theme.faint, "the rest of the tiling"),
        ],
        "In the Poincaré disk the cells look unlike, but all are congruent. Winning lines are left out.",
    )
    scale, shift = cells_and_labels.place(page, game, sketch, body, game.start)
    cells_and_labels.draw_labels(page, sketch, scale, shift, name_labels(game, range(len(game.names))))


def _lines(page: Page, graphs: Graphs) -> None:
    allowed, game = graphs.solved("hyperbolic").game, graphs.with_every_diagonal().game
    sketch = bare_sketch(game)
    own = [i for i, mask in enumerate(game.line_masks) if mask in allowed.line_masks]
    bent = [i for i in range(len(game.lines)) if i not in own]
    legend = [LegendEntry("line", page.theme.lines[kind], style.LINE_NAMES[kind]) for kind in ("side", "diagonal")]
    legend += [LegendEntry("line", page.theme.lines["added"], "disallowed diagonal")]
    body = page.open(
        "The allowed lines follow geodesics; each disallowed diagonal bends at the centre.",
        0.62 * page.inner_width,
        [*legend, LegendEntry("hatched", page.theme.muted, "banned opening")],
        "The board is drawn in the Poincaré disk, where a geodesic is a diameter or an arc.",
    )
    large = body.inset(right=0.44 * body.width)
    panels = [(f"{len(own)} allowed", own, large.inset(top=0.04 * body.height, bottom=0))]
    width, height = 0.21 * body.width, 0.48 * body.height
    for i, line in enumerate(bent):
        box = Box(body.right - (2 - i % 2) * width, body.top + 0.04 * body.height + i // 2 * height, width, height)
        panels.append(("not " + "–".join(game.names[cell] for cell in game.lines[line]), [line], box))
    for caption, lines, box in panels:
        page.text(box.left + box.width / 2, box.top, caption)
        scale, shift = cells_and_labels.place(page, game, sketch, box.inset(top=0.5 * page.size), game.start)
        cells_and_labels.draw_lines(page, sketch, lines, scale, shift)
        cells = {cell for line in lines for cell in cells_of(game.line_masks[line])}
        cells_and_labels.draw_labels(page, sketch, scale, shift, name_labels(game, sorted(cells)))


def _after(graph: Solved, openings: Sequence[str]) -> list[Example]:
    positions = {moves: read_marks(graph.game, moves) for moves in openings}
    return [Example(graph, p, f"After {moves}, {graph.game.mover_at(p.ply)} to move") for moves, p in positions.items()]


def _sphere(page: Page, graphs: Graphs) -> None:
    examples = [
        Example(graph, read_marks(graph.game, "X6"), f"{len(graph.game.lines)} lines:\n{words}")
        for words, graph in graphs.spheres().items()
    ]
    note = f"The paper lists no lines; the first reading is ours. {sketch_of(examples[0].graph.game).remark}"
    draw_examples(page, "O to move, after X6.", examples, 3, note)


def _theorem_1(page: Page, graphs: Graphs) -> None:
    graph = graphs.solved("hyperbolic", banned_openings=None)
    draw_examples(page, "The claim: if X may open at the centre, X wins after any reply.", _after(graph, ["X13"]), 1)


def _theorem_2(page: Page, graphs: Graphs) -> None:
    examples = _after(graphs.solved("hyperbolic"), ["X1", "X2"])
    note = "The other openings, which are symmetric to these, are left out."
    draw_examples(page, "The claim: X wins unless O answers at the centre.", examples, 2, note)


def _theorem_3(page: Page, graphs: Graphs) -> None:
    examples = _after(graphs.solved("hyperbolic"), THEOREM_3_OPENINGS)
    note = "Part (a) is on the left and (b) on the right. The other openings, symmetric to these, are left out."
    draw_examples(page, "The claim: five of X's second moves lose, and six draw.", examples, 2, note)


def _scores(page: Page, graphs: Graphs) -> None:
    graph, examples = graphs.solved("hyperbolic"), []
    for opening in THEOREM_3_OPENINGS:
        position = read_marks(graph.game, opening)
        for name, rule in RULES.items():
            scores = scores_at(graph.game, rule, position)
            examples.append(Example(graph, position, f"{opening}: {RULE_NAMES[name]}", scores, top_cells(scores)))
    subtitle = "X's second move by each rule. A rule works here if it shades no move that O wins."
    draw_examples(page, subtitle, examples, 3, "V(k) counts k itself as occupied.")


DRAWINGS: dict[str, Drawing] = {
    "surfaces": ("The hyperbolic and spherical boards", _surfaces),
    "board": ("The cells of the hyperbolic board", _board),
    "lines": ("The lines of the hyperbolic board", _lines),
    "sphere": ("The sphere, under three readings", _sphere),
    "theorem-1": ("Theorem 1", _theorem_1),
    "theorem-2": ("Theorem 2", _theorem_2),
    "theorem-3": ("Theorem 3", _theorem_3),
    "scores": ("Three ways to score a cell", _scores),
}
