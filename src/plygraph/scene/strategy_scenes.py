"""The `strategy` scene: of a proof or, where pieces move, of a case analysis from the solved graph."""

import numpy as np

from plygraph.analysis import case_words
from plygraph.analysis.case_analysis import CaseAnalysis, Exchange, Stand, analyse
from plygraph.game.outcomes import SIGNS, opponent
from plygraph.layout import icons
from plygraph.proof.argument.cases import Argument
from plygraph.scene.proof_scenes import of_argument
from plygraph.scene.subject import Scene, Subject

_WIDEST_ROW = 16


def _boards(analysis: CaseAnalysis) -> tuple[icons.BoardGraph, bool]:
    """One for each position with the opponent to move, and whether that is all of them."""
    presenter, first = analysis.source.presenter, analysis.first
    rows, edges, is_all = [[first] if first else []], dict[tuple[Stand, Stand], list[Exchange]](), True
    while exchanges := [(stand, exchange) for stand in rows[-1] for exchange in stand.exchanges]:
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
    other = opponent(analysis.holder)
    graph = icons.BoardGraph(
        ids=np.arange(len(positions)),
        icons=list(map(presenter.icon, positions)),
        layer=np.repeat(range(len(rows)), [*map(len, rows)] if stands else [1]),
        values=np.array([SIGNS[analysis.source.evaluate(position).value] for position in positions]),
        endings=np.array([not presenter.moves(position) for position in positions]),
        edges=np.array([[*map(stands.index, ends)] for ends in edges], int).reshape(-1, 2),
        turned=np.array([any(each.made != each.stand.position for each in alike) for alike in edges.values()], bool),
        moves=[
            " or ".join(f"{other}{e.replies[0]} {analysis.holder}{e.answer}" for e in alike) for alike in edges.values()
        ],
        is_strategy=True,
    )
    return graph, is_all


def of_analysis(analysis: CaseAnalysis) -> Scene:
    (graph, is_all), holder, other = _boards(analysis), analysis.holder, opponent(analysis.holder)
    note = f"{holder} plays {analysis.opening}, which makes the top board. " if analysis.opening else ""
    if analysis.first:
        note += (
            f"{other} is to move on every board. An edge is a reply and {holder}'s answer. Replies that are symmetric "
        )
        note += "to one that is shown, or that lose within two moves, are left out."
    if not analysis.is_whole:
        note += f" Only the first level is shown. {case_words.sizes(analysis)}"
    elif not is_all:
        note += " Only the first levels are shown; 'plygraph explain' gives the rest."
    layout = icons.in_rows(graph, icons.shape_of(analysis.source.presenter).extent)
    wording = {"edge back or sideways": "to a board above or beside", "move, then a symmetry": "moves, then a symmetry"}
    return Scene(
        layout, case_words.statement(analysis), note, wording | {"blunder: the value changes": f"a blunder by {other}"}
    )


def of_reasoning(reasoning: Argument | CaseAnalysis) -> Scene:
    return of_analysis(reasoning) if isinstance(reasoning, CaseAnalysis) else of_argument(reasoning)


def strategy(subject: Subject) -> Scene:
    return of_reasoning(subject.argument if subject.presenter.only_places else analyse(subject.source, subject.after))
