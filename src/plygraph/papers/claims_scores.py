"""Chen and Suri's claims about scoring the cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from plygraph.analysis import scoring_rules
from plygraph.analysis.heuristics.scores import cell_count, erdos_selfridge, line_count
from plygraph.analysis.heuristics.steps import Rule
from plygraph.analysis.ply_moves import PlyMoves, moves_by_ply
from plygraph.games.board_game import PlacingRules
from plygraph.games.notation.placements import read_marks
from plygraph.games.outcomes import SIGNS, opponent
from plygraph.games.position import Position
from plygraph.graphs.view import View, view_of
from plygraph.papers.claim import Example, Instance, Reading, Statement, for_all, smallness
from plygraph.papers.graphs import (
    THEOREM_3_OPENINGS,
    Graphs,
    Solved,
    answered_at_the_centre,
    cell_list,
    describe,
)
from plygraph.support import phrases
from plygraph.support.arrays import Array

_PLACE = "Strategy"
_TACTICS = "wins and blocks are taken first"
_AS_WRITTEN = "As written"  # heads an example against a claim just as the paper makes it

# The paper's numbers: the Erdős–Selfridge weights after X1 O13, and V(k) by the value that a move leads to.
_STATED_WEIGHTS, _STATED_WEIGHT_ELSEWHERE = {"7": 1, "2": 2, "3": 2}, 3
_STATED_SCORES = {"O": (3, 4), "draw": (6,), "X": (6,)}

# The grades of `PlyMoves.soundness`: how many of a position's top-scoring moves keep the value.
_NONE_SOUND, _SOME_SOUND, _ALL_SOUND = _GRADES = range(3)


def scores_at(game: PlacingRules, rule: Rule, position: Position) -> dict[int, int]:
    """Returns the score of each legal move."""
    mover = game.mover_at(position.ply)
    own, other = position.marks(mover), position.marks(opponent(mover))
    row = rule(game, np.array([own], np.uint64), np.array([other], np.uint64))[0]
    return {cell: int(row[cell]) for cell in game.legal(position)}


def top_cells(scores: dict[int, int]) -> list[int]:
    """Returns the cells with the highest score."""
    return [cell for cell, score in scores.items() if score == max(scores.values())]


def _by_score(game: PlacingRules, scores: dict[int, int]) -> str:
    """Returns the scores in words, as in "1 at 7; 2 at 2, 3"."""
    return "; ".join(
        f"{score} at {cell_list(game, (cell for cell in scores if scores[cell] == score))}"
        for score in sorted(set(scores.values()))
    )


def _second_move(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claims about how each rule scores X's second move."""
    graph = graphs.solved("hyperbolic")
    game, first = graph.game, read_marks(graph.game, THEOREM_3_OPENINGS[0])
    values = graph.replies(first)

    def example(position: Position, scores: dict[int, int]) -> list[Example]:
        caption = f"The scores with {describe(game, position)}."
        return [Example(graph, position, caption, scores, top_cells(scores))]

    counts = scores_at(game, line_count, first)
    yield Statement(
        "line-count",
        _PLACE,
        "After X1 O13 every free cell lies on two lines, so that count can't choose.",
        "2 everywhere",
        _by_score(game, counts),
        set(counts.values()) == {2},
        "The lines through each cell.",
        examples=example(first, counts),
    )
    weights = scores_at(game, erdos_selfridge, first)
    stated = {cell: _STATED_WEIGHTS.get(game.names[cell], _STATED_WEIGHT_ELSEWHERE) for cell in weights}
    yield Statement(
        "erdos-selfridge",
        _PLACE,
        "After X1 O13 the Erdős–Selfridge weights are these.",
        "1 at 7; 2 at 2, 3; 3 elsewhere",
        _by_score(game, weights),
        weights == stated,
        "A line through the cell adds 0 if X is on it, 1 if it is empty, and 2 if O is on it.",
        examples=example(first, weights),
    )
    four, eight, top = game.cell("4"), game.cell("8"), top_cells(weights)
    yield Statement(
        "erdos-selfridge-ties",
        _PLACE,
        "Those weights can't tell 4, which draws, from 8, which loses.",
        "equal weights, different values",
        "; ".join(f"{game.names[c]}: weight {weights[c]}, {phrases.result(values[c])}" for c in (four, eight)),
        weights[four] == weights[eight] and (values[four], values[eight]) == ("draw", "O"),
        f"Of the {len(top)} top-scoring moves, {sum(values[cell] == 'O' for cell in top)} lose.",
        examples=example(first, weights),
    )
    yield Statement(
        "reference-5",
        _PLACE,
        "The weights of the paper's reference [5] fail as well.",
        "fails too",
        "not computed",
        None,
        "The paper does not give these weights, and we do not have its reference. Related: "
        "data/strategies.parquet judges the three rules that it does give.",
    )
    for opening in THEOREM_3_OPENINGS:
        position = read_marks(game, opening)
        scores, values = scores_at(game, cell_count, position), graph.replies(position)
        found = []
        for value in sorted(set(values.values())):
            distinct = sorted({scores[cell] for cell in scores if values[cell] == value})
            found.append(f"{phrases.result(value)}: {phrases.listed([str(score) for score in distinct], 'or')}")
        yield Statement(
            f"cell-count-{opening.split()[0].lower()}",
            _PLACE,
            f"After {opening}, V(k) tells the moves that lose from those that draw.",
            "O wins: 3 or 4; draw: 6",
            "; ".join(found),
            all(score in _STATED_SCORES[values[cell]] for cell, score in scores.items()),
            f"V is {_by_score(game, scores)}. We count k itself as occupied, since the paper scores the position "
            "after the move. Counting it as free adds 1 to every score and changes no choice.",
            examples=example(position, scores),
        )

    def safe(position: Position) -> bool:
        """Returns whether no top-scoring move loses."""
        replies = graph.replies(position)
        return all(replies[cell] != "O" for cell in top_cells(scores_at(game, cell_count, position)))

    yield for_all(
        "cell-count-second-move",
        _PLACE,
        "Any k with the largest V(k) is a right second move for X.",
        "always right",
        graph,
        [Instance(position, safe(position)) for position in answered_at_the_centre(game)],
        "Every top-scoring move after every opening and O13.",
    )


def _open_lines_only(game: PlacingRules, own: Array, other: Array) -> Array:
    """Returns V(k) as [position, cell], counted over only the lines that the opponent has not entered."""
    reached = np.zeros((len(game.names), len(own)), np.uint64)
    for line, mask in zip(game.lines, map(np.uint64, game.line_masks), strict=True):
        free = np.where(other & mask, np.uint64(0), mask & ~own)
        reached |= np.where(own & mask, free, np.uint64(0))
        reached[list(line)] |= free
    bits = np.uint64(1) << np.arange(len(game.names), dtype=np.uint64)
    return np.asarray(np.bitwise_count(reached & ~bits[:, None]).T)


@dataclass(frozen=True)
class _Trial:
    """How a rule fares over some positions."""

    positions: int
    some_blunder: int  # the positions in which some top-scoring move is a blunder
    all_blunder: int  # those in which all are
    example: Example | None

    def __str__(self) -> str:
        return (
            f"of {self.positions:,} positions, {self.some_blunder:,} have a top move that is a blunder, "
            f"and in {self.all_blunder:,} every top move is"
        )


def _within(views: Sequence[View], ply_moves: PlyMoves) -> Array:
    """Returns, for each state of a ply, whether it is in one of the views."""
    inside = np.zeros(ply_moves.view.sizes[ply_moves.layer], bool)
    for view in views:
        layer = ply_moves.layer - view.top
        if 0 <= layer < len(view.sizes):
            inside |= True if view.chosen is None else view.chosen[layer]
    return inside


def _try(
    graph: Solved,
    plies: Sequence[PlyMoves],
    heading: str | None,
    rule: Rule = cell_count,
    win_or_block: bool = False,
    player: str = "X",
    after: Sequence[str] = ("",),
) -> _Trial:
    """Returns how a rule fares for a player, in the positions that follow one of the openings `after`.

    `graph` must have no symmetry, so that its states are positions. Given a heading, the trial has an example: of the
    earliest exceptions, one where the rule does worst.
    """
    game = graph.game
    views = [view_of(graph, moves) for moves in after]
    tally, example = np.zeros(len(_GRADES), int), None
    for ply_moves in plies:
        if ply_moves.mover != player:
            continue
        counted = _within(views, ply_moves)[ply_moves.rows.states]
        top = ply_moves.picks(scoring_rules.steps_of(game, rule, win_or_block))
        soundness, states = ply_moves.soundness(top)[counted], ply_moves.rows.states[counted]
        tally += np.bincount(soundness, minlength=len(_GRADES))
        if heading and example is None and len(states) and soundness.min() < _ALL_SOUND:
            x, o = ply_moves.boards.x, ply_moves.boards.o
            worst = {Position(int(x[s]), int(o[s])): s for s in states[soundness == soundness.min()]}
            position = min(worst, key=smallness)
            picked = ply_moves.cells[top & (ply_moves.source == worst[position])].tolist()
            example = _blunder(graph, position, heading, scores_at(game, rule, position), picked)
    return _Trial(
        positions=int(tally.sum()),
        some_blunder=int(tally[_NONE_SOUND] + tally[_SOME_SOUND]),
        all_blunder=int(tally[_NONE_SOUND]),
        example=example,
    )


def _blunder(graph: Solved, position: Position, heading: str, scores: dict[int, int], picked: list[int]) -> Example:
    """Returns the example of a position in which V(k) picks a blunder."""
    game, value, replies = graph.game, graph.value(position), graph.replies(position)
    keeping = [cell for cell in replies if replies[cell] == value]
    finding = (
        f"with {describe(game, position)}, V(k) picks {cell_list(game, picked)}. "
        f"The value ({phrases.result(value)}) is kept only by {cell_list(game, keeping)}."
    )
    in_brief = finding if heading == _AS_WRITTEN else ""  # that heading only tells it from the other examples
    return Example(graph, position, f"{heading}:\n{finding}", scores, picked, in_brief)


def _best_moves(key: str, claim: str, scope: str, trials: dict[str, _Trial], others: dict[str, _Trial]) -> Statement:
    """Returns the claim that V(k) gives the best moves.

    The first of `trials` is the claim as written, and the rest are readings that could rescue it. `others` are shown
    only to compare.
    """
    written, tactics = trials["as written"], trials[_TACTICS]
    examples: dict[Position, Example] = {}
    for trial in (trials | others).values():
        if trial.example:
            examples.setdefault(trial.example.position, trial.example)
    readings = [Reading(words, str(trial), not trial.some_blunder) for words, trial in list(trials.items())[1:]]
    return Statement(
        key,
        _PLACE,
        claim,
        "best moves",
        f"on our reading of a passing remark, a top move is a blunder in {written.some_blunder:,} "
        f"of {written.positions:,} positions, or in {tactics.some_blunder:,} once wins and blocks come first",
        not written.some_blunder,
        f"The paper says this in passing and leaves the details for later, so it rests on our reading: {scope}, "
        f"every move with the largest V(k) should keep the value. As written, {written}.",
        readings + [Reading(words, str(trial)) for words, trial in others.items()],
        list(examples.values()),
    )


def _later(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claim that V(k) gives the best moves after the second."""
    graph = graphs.every_position()
    plies, after = moves_by_ply(graph), THEOREM_3_OPENINGS
    only_open = f"{_TACTICS}, and lines that O has entered are not counted"
    yield _best_moves(
        "cell-count-later",
        "V(k) goes on giving the best moves later in the game.",
        f"wherever X is to move after {phrases.listed(after, 'or')}",
        {
            "as written": _try(graph, plies, _AS_WRITTEN, after=after),
            _TACTICS: _try(graph, plies, "Wins and blocks first", win_or_block=True, after=after),
            only_open: _try(graph, plies, None, _open_lines_only, win_or_block=True, after=after),
        },
        {
            f"{_TACTICS}, after any opening and reply": _try(
                graph, plies, "Wins and blocks first, any reply", win_or_block=True
            ),
            f"{_TACTICS}, for O with the marks swapped": _try(
                graph, plies, None, win_or_block=True, player="O", after=after
            ),
        },
    )


def _first_slip(graph: Solved, openings: Sequence[Position]) -> list[Example]:
    """Returns a smallest position that X reaches by following V(k), where it lets X fall below the opening's value.

    The list is empty if there is none.
    """
    game = graph.game
    reached = {(position, SIGNS[graph.value(position)]) for position in openings}
    while reached:
        later = set()
        for position, opening_value in sorted(reached, key=lambda pair: smallness(pair[0])):
            moves = game.legal(position)
            if game.mover_at(position.ply) == "X":
                scores = scores_at(game, cell_count, position)
                moves = top_cells(scores)
                if any(SIGNS[graph.value(game.after(position, cell))] < opening_value for cell in moves):
                    return [_blunder(graph, position, "Reached by following V(k)", scores, moves)]
            later |= {(game.after(position, cell), opening_value) for cell in moves}
        reached = later
    return []


def _whole_strategy(graphs: Graphs) -> Statement:
    """Returns the claim that V(k) makes an optimal strategy."""
    rows = [
        row
        for opening in THEOREM_3_OPENINGS
        for row in scoring_rules.assess(graphs.solved("hyperbolic", start=opening))
        if (row["rule"], row["player"]) == ("cell-count", "X")
    ]

    def reading(words: str, win_or_block: bool, ties: str = "") -> Reading:
        """Returns how the rule fares at worst. `ties` ends the names of the columns for a way of breaking ties."""
        own = [row for row in rows if row["win_or_block"] == win_or_block]
        worst = min((row[f"worst_outcome{ties}"] for row in own), key=SIGNS.__getitem__)
        safe = not any(row[f"exploitable{ties}"] for row in own)
        return Reading(words, f"at worst: {phrases.result(worst)}", safe)

    written, graph = reading("as written", False), graphs.solved("hyperbolic")
    chosen = "X breaks each tie in the best way"
    return Statement(
        "cell-count-strategy",
        _PLACE,
        "V(k) can be used to make an optimal strategy.",
        "optimal",
        written.result,
        written.agrees,
        f"Our reading: X follows V(k) from {phrases.listed(THEOREM_3_OPENINGS, 'or')}, breaking ties in any way, "
        "and no play by O should leave X with less than the value there. This asks less than the best move "
        "everywhere: X need not profit from O's blunders, and meets only the positions that the rule leads to. "
        "Breaking ties in the best way takes knowledge that V(k) does not give.",
        [
            reading(_TACTICS, True),
            reading(chosen, False, "_best_ties"),
            reading(f"{_TACTICS}, and {chosen}", True, "_best_ties"),
        ],
        _first_slip(graph, [read_marks(graph.game, opening) for opening in THEOREM_3_OPENINGS]),
    )


def _flat(graphs: Graphs) -> Statement:
    """Returns the claim that V(k) also works on 3x3."""
    graph = graphs.solved("flat", symmetry="none")
    plies = moves_by_ply(graph)
    return _best_moves(
        "cell-count-flat",
        "The same strategy works on 3x3.",
        "wherever X is to move",
        {
            "as written": _try(graph, plies, _AS_WRITTEN),
            _TACTICS: _try(graph, plies, "Wins and blocks first", win_or_block=True),
        },
        {f"{_TACTICS}, for O with the marks swapped": _try(graph, plies, None, win_or_block=True, player="O")},
    )


def claims(graphs: Graphs) -> Iterator[Statement]:
    """Yields each of these claims, checked."""
    yield from _second_move(graphs)
    yield from _later(graphs)
    yield _whole_strategy(graphs)
    yield _flat(graphs)
