"""The `strategy` scene: of a proof or, in any other game, of a case analysis from the solved graph."""

import numpy as np

from plygraph.analysis import case_words
from plygraph.analysis.case_analysis import CaseAnalysis, Exchange, Stand, analyse
from plygraph.game.outcomes import SIGNS, opponent
from plygraph.layout import icons
from plygraph.proof.argument.cases import Argument
from plygraph.scene.proof_scenes import of_argument
from plygraph.scene.subject import Scene, Subject

_WIDEST_ROW = 16
_WIDEST_FIRST_ROW = 64  # more boards than this in a row are specks, and so only _WIDEST_ROW of them are shown
_SHOWN_STEPS = 120


def _shown_exchanges(analysis: CaseAnalysis, stand: Stand) -> list[Exchange]:
    is_too_wide = stand is analysis.first and len({each.stand for each in stand.exchanges}) > _WIDEST_FIRST_ROW
    return stand.exchanges[:_WIDEST_ROW] if is_too_wide else stand.exchanges


def _boards(analysis: CaseAnalysis) -> tuple[icons.BoardGraph, bool]:
    """One for each position with the opponent to move, and whether that is all of them."""
    game, first = analysis.source.game, analysis.first
    rows, edges, is_all = [[first] if first else []], dict[tuple[Stand, Stand], list[Exchange]](), True
    while exchanges := [(stand, exchange) for stand in rows[-1] for exchange in _shown_exchanges(analysis, stand)]:
        new = [
            stand
            for stand in dict.fromkeys(each.stand for _, each in exchanges)
            if not any(stand in row for row in rows)
        ]
        if len(new) > _WIDEST_ROW and len(rows) > 1:
            is_all = False
            break
        for stand, each in exchanges:
            edges.setdefault((stand, each.stand), []).append(each)
        rows.append(new)
    stands = [stand for row in rows for stand in row]
    positions = [stand.position for stand in stands] or [analysis.root.position]
    other, holder = (opponent(analysis.holder), analysis.holder) if game.board else ("", "")

    def label(exchange: Exchange) -> str:
        moves = [other + exchange.replies[0], *(holder + move for move in exchange.answer)]
        return (" " if game.board else " → ").join(moves)

    def is_turned(exchange: Exchange) -> bool:
        return exchange.made != exchange.stand.position or not game.has_real_positions

    graph = icons.BoardGraph(
        ids=np.arange(len(positions)),
        icons=list(map(game.icon, positions)),
        layer=np.repeat(range(len(rows)), [*map(len, rows)] if stands else [1]),
        values=np.array([SIGNS[analysis.source.evaluate(position).value] for position in positions]),
        endings=np.array([not game.moves(position) for position in positions]),
        edges=np.array([[*map(stands.index, ends)] for ends in edges], int).reshape(-1, 2),
        turned=np.array([any(map(is_turned, alike)) for alike in edges.values()], bool),
        moves=[" or ".join([*map(label, alike[:2]), *["…"] * (len(alike) > 2)]) for alike in edges.values()],
        is_strategy=True,
    )
    return graph, is_all


def _of_puzzle(analysis: CaseAnalysis) -> Scene:
    game = analysis.source.game
    positions = [analysis.root.position]
    for move in analysis.opening[:_SHOWN_STEPS]:
        positions.append(game.moves(positions[-1])[move])
    steps = np.arange(len(positions))
    graph = icons.BoardGraph(
        ids=steps,
        icons=list(map(game.icon, positions)),
        layer=steps,
        values=np.full(len(steps), SIGNS[analysis.evaluation.value]),
        endings=np.array([not game.moves(position) for position in positions]),
        edges=np.column_stack([steps[:-1], steps[1:]]),
        turned=np.full(len(steps) - 1, not game.has_real_positions),
        moves=analysis.opening[:_SHOWN_STEPS],
        is_strategy=True,
    )
    note = "A shortest solution, which winds along the rows from the top left." if analysis.opening else ""
    note += f" Only its first {_SHOWN_STEPS} moves are shown." if len(analysis.opening) > _SHOWN_STEPS else ""
    note = note if analysis.is_whole else case_words.sizes(analysis)
    return Scene(icons.winding(graph, icons.shape_of(game).extent), case_words.statement(analysis), note)


def of_analysis(analysis: CaseAnalysis) -> Scene:
    if analysis.source.game.is_puzzle:
        return _of_puzzle(analysis)
    (graph, is_all), holder, other = _boards(analysis), analysis.holder, opponent(analysis.holder)
    note = f"{holder} plays {', then '.join(analysis.opening)}, which makes the top board. " if analysis.opening else ""
    if analysis.first:
        note += (
            f"{other} is to move on every unfinished board. "
            f"An edge is a reply and {holder}'s answer. Replies that are symmetric "
        )
        note += "to one that is shown, or that lose within two moves, are left out."
        shown, replies = len(_shown_exchanges(analysis, analysis.first)), len(analysis.first.exchanges)
        if shown < replies:
            note += f" Only the first {shown} of the {replies:,} other replies to the top board are shown."
    if not analysis.is_whole:
        note += f" Only the first level is shown. {case_words.sizes(analysis)}"
    elif not is_all:
        note += " Only the first levels are shown; 'plygraph explain' gives the rest."
    layout = icons.in_rows(graph, icons.shape_of(analysis.source.game).extent)
    wording = {"edge back or sideways": "to a board above or beside"}
    return Scene(
        layout, case_words.statement(analysis), note, wording | {"blunder: the value changes": f"a blunder by {other}"}
    )


def of_reasoning(reasoning: Argument | CaseAnalysis) -> Scene:
    return of_analysis(reasoning) if isinstance(reasoning, CaseAnalysis) else of_argument(reasoning)


def strategy(subject: Subject) -> Scene:
    return of_reasoning(subject.argument if subject.game.only_places else analyse(subject.source, subject.after))
