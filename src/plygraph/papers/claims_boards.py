"""Chen and Suri's claims about the boards and their lines, and about the sphere."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace

from plygraph.games.board_game import PlacingRules
from plygraph.games.position import Position, mask_of
from plygraph.games.variants.definition import from_keys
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
from plygraph.support import phrases

_DESCRIPTION = "Description of Hyperbolic Tic-Tac-Toe"


def _cells_at_a_corner(game: PlacingRules) -> int:
    """Returns how many cells of a tiling meet at one corner of its central cell."""
    corners = tiling_of(game).corners
    return sum(corners[-1][0] in own for own in corners)


def _boards(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claims about the boards' cells and lines, and that 3x3 is a draw."""
    graph, flat = graphs.solved("hyperbolic"), graphs.solved("flat")
    game = graph.game
    tilings = game, from_keys({"tiling": [4, 4]}).game, graphs.solved("spherical").game
    cells = [len(tiling.names) for tiling in tilings]
    meeting = [_cells_at_a_corner(tiling.placing) for tiling in tilings]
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
    listed = {mask_of(line) for line in read_lines(game, LISTED_LINES)}
    disallowed = {mask_of(line) for line in read_lines(game, DISALLOWED_LINES)}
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
    through_centre = sum(game.cell(CENTRE) in line for line in game.lines)
    through_middle = sum(flat.game.cell("5") in line for line in flat.game.lines)
    yield Statement(
        "centre-lines",
        _DESCRIPTION,
        "The centre lies on two more lines than it does on 3x3.",
        "2 more",
        f"{through_centre} against {through_middle}",
        through_centre - through_middle == 2,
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


def _opposite_replies(graph: Solved) -> list[Instance]:
    """Returns each opening on the sphere with O's reply on the opposite cell, after which X should not win."""
    game = graph.game
    answered = [Position(1 << k, 1 << opposite(game, k)) for k in game.legal(game.start)]
    return [Instance(position, graph.value(position) != "X") for position in answered]


def _other_replies(graph: Solved) -> list[Instance]:
    """Returns each opening with each other reply, once X has taken the opposite cell, after which X should win."""
    game = graph.game
    punished = [
        Position(mask_of([k, opposite(game, k)]), 1 << m)
        for k, m in itertools.product(game.legal(game.start), range(len(game.names)))
        if m not in (k, opposite(game, k))
    ]
    return [Instance(position, graph.value(position) == "X") for position in punished]


def _whole_game(graph: Solved) -> list[Instance]:
    """Returns the empty sphere, which should be a draw."""
    return [Instance(graph.game.start, graph.value(graph.game.start) == "draw")]


def _sphere(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claims about the sphere, each judged on our reading of its lines and shown on the others."""
    (our_line, ours), *others = graphs.spheres().items()
    evidence = (
        f"The paper lists no lines for the sphere, so this rests on our reading: a line is {our_line}, as on the "
        f"hyperbolic board. That gives {len(ours.game.lines)} lines."
    )

    def statement(key: str, claim: str, stated: str, cases: Callable[[Solved], list[Instance]]) -> Statement:
        def result(graph: Solved) -> str:
            return phrases.result(graph.summary["value"]) if cases is _whole_game else tally(cases(graph))

        readings = [
            Reading(f"a line is {line} ({len(graph.game.lines)} lines)", result(graph)) for line, graph in others
        ]
        checked = for_all(key, "Analysis", claim, stated, ours, cases(ours), evidence, readings)
        return replace(checked, computed=result(ours))

    yield statement(
        "sphere-opposite",
        "On the sphere, O avoids a loss by taking the cell opposite X's.",
        "O is safe",
        _opposite_replies,
    )
    yield statement(
        "sphere-otherwise", "After any other reply, X wins by taking the opposite cell.", "X wins", _other_replies
    )
    yield statement("sphere-draw", "With perfect play, the sphere is a draw.", "draw", _whole_game)


def claims(graphs: Graphs) -> Iterator[Statement]:
    """Yields each of these claims, checked."""
    yield from _boards(graphs)
    yield from _sphere(graphs)
