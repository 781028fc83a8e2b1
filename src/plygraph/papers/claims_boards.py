"""Chen and Suri's claims about the boards and their lines, and about the sphere."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from plygraph.game.masks import mask_of
from plygraph.game.position import Position
from plygraph.game.rules import PlacingRules
from plygraph.layout.surface import corners
from plygraph.papers.claim import Instance, Reading, Statement, for_all, tally, the_start
from plygraph.papers.graphs import (
    CENTRE,
    DISALLOWED_LINES,
    LISTED_LINES,
    Graphs,
    Solved,
    opposite,
    read_lines,
    tiling_of,
)
from plygraph.text import phrases
from plygraph.variant.definition import from_keys

_DESCRIPTION = "Description of Hyperbolic Tic-Tac-Toe"


def _cells_at_a_corner(game: PlacingRules) -> int:
    tiling = tiling_of(game)
    own = corners(tiling)
    return sum(bool(np.isclose(own @ frame.T, own[0]).all(axis=1).any()) for frame in tiling.frames)


def _boards(graphs: Graphs) -> Iterator[Statement]:
    graph, flat = graphs.solved("hyperbolic"), graphs.solved("flat")
    game = graph.game
    tilings = game, from_keys({"tiling": [4, 4]}).game, graphs.solved("spherical").game
    cells, meeting = [len(g.names) for g in tilings], [_cells_at_a_corner(g.placing) for g in tilings]
    yield Statement(
        "cells",
        _DESCRIPTION,
        "The hyperbolic, flat and spherical boards have these many cells, and these many meet at a corner.",
        "13, 9, 6 cells; 5, 4, 3 at a corner",
        f"{', '.join(map(str, cells))} cells; {', '.join(map(str, meeting))} at a corner",
        (cells, meeting) == ([13, 9, 6], [5, 4, 3]),
        "Counted on a square and the cells that touch it in the tilings {4,5} and {4,4}, and on all of {4,3}.",
        examples=the_start(graph),
    )
    listed, disallowed = ({*map(mask_of, read_lines(game, t))} for t in (LISTED_LINES, DISALLOWED_LINES))
    lines = set(game.line_masks)
    yield Statement(
        "lines",
        _DESCRIPTION,
        "The hyperbolic board has the ten listed lines, against eight on 3x3.",
        "10 against 8",
        f"{len(lines)} against {len(flat.game.lines)}",
        lines == listed and len(flat.game.lines) == 8,
        "Our lines are derived, as the runs of three touching cells whose centres lie on a geodesic. They include "
        f"{len(lines & listed)} of the paper's ten and {len(lines & disallowed)} of the four that it disallows.",
        examples=the_start(graph),
    )
    through = [sum(g.cell(c) in line for line in g.lines) for g, c in ((game, CENTRE), (flat.game, "5"))]
    yield Statement(
        "centre-lines",
        _DESCRIPTION,
        "The centre lies on two more lines than it does on 3x3.",
        "2 more",
        f"{through[0]} against {through[1]}",
        through[0] - through[1] == 2,
        "The lines through cell 13, and through the middle cell of 3x3.",
        examples=the_start(graph),
    )
    variations = {
        "every diagonal, and X may open at 13": graphs.with_every_diagonal(banned_openings=None),
        "every diagonal, and X may not open at 13": graphs.with_every_diagonal(),
        "the ten lines, and X may open at 13": graphs.every_position(ban=False),
        "the paper's rules": graph,
    }
    readings = [Reading(words, phrases.result(g.summary["value"])) for words, g in variations.items()]
    yield Statement(
        "centre-power",
        _DESCRIPTION,
        "With every diagonal allowed, the centre is too strong.",
        "too powerful",
        f"with every diagonal and no ban, {readings[0].result}",
        None,
        "“Too strong” is not defined. These are the values under perfect play, with and without each added rule.",
        readings,
    )
    value = flat.summary["value"]
    yield Statement(
        "flat-draw",
        "Analysis",
        "With perfect play, 3x3 is a draw.",
        "draw",
        phrases.result(value),
        value == "draw",
        f"All {flat.summary['positions']:,} positions were solved.",
        examples=the_start(flat),
    )


def _sphere_cases(graph: Solved) -> list[list[Instance]]:
    game = graph.game
    openings = game.legal(game.start)
    answered = [Position(1 << k, 1 << opposite(game, k)) for k in openings]
    punished = [
        Position(1 << k | 1 << opposite(game, k), 1 << m)
        for k, m in itertools.product(openings, range(len(game.names)))
        if m not in (k, opposite(game, k))
    ]
    return [
        [Instance(p, graph.value(p) != "X") for p in answered],
        [Instance(p, graph.value(p) == "X") for p in punished],
        [Instance(game.start, graph.value(game.start) == "draw")],
    ]


def _sphere(graphs: Graphs) -> Iterator[Statement]:
    (words, ours), *others = graphs.spheres().items()
    claims = (
        ("sphere-opposite", "On the sphere, O avoids a loss by taking the cell opposite X's.", "O is safe"),
        ("sphere-otherwise", "After any other reply, X wins by taking the opposite cell.", "X wins"),
        ("sphere-draw", "With perfect play, the sphere is a draw.", "draw"),
    )
    for i, (key, claim, stated) in enumerate(claims):

        def result(graph: Solved, i: int = i, whole: bool = key == "sphere-draw") -> str:
            return phrases.result(graph.summary["value"]) if whole else tally(_sphere_cases(graph)[i])

        checked = for_all(
            key,
            "Analysis",
            claim,
            stated,
            ours,
            _sphere_cases(ours)[i],
            f"The paper lists no lines for the sphere, so this rests on our reading: a line is {words}, as on the "
            f"hyperbolic board. That gives {len(ours.game.lines)} lines.",
            [Reading(f"a line is {other} ({len(g.game.lines)} lines)", result(g)) for other, g in others],
        )
        yield replace(checked, computed=result(ours))


def claims(graphs: Graphs) -> Iterator[Statement]:
    yield from _boards(graphs)
    yield from _sphere(graphs)
