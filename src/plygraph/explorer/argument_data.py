"""A whole argument as a page takes it. It is all JSON values, so that one job can find it and another show it."""

import itertools
from typing import Any

from plygraph.explain.cases import Argument, Case
from plygraph.explorer.links import linked_argument
from plygraph.graphs.source import Source


def _by_moves(case: Case, cases: list[Case]) -> dict[str, Any]:
    """Returns the moves of a case in which each adds a mark, and the case that meets each reply to them."""
    assert case.markup
    branches = {branch.replies: branch for branch in case.markup.plan.branches}
    replies: dict[int, dict[str, Any]] = {}
    for child in case.children:
        assert child.markup
        branch = branches[child.markup.replies]
        images = [*((reply, None) for reply in branch.replies), *branch.mirrored]
        replies |= {reply: {"number": cases.index(child), "image": image} for reply, image in images}
    return {"moves": case.markup.plan.moves, "replies": replies}


def _by_edges(case: Case, source: Source) -> dict[str, Any]:
    """Returns the edges of the graph that a case follows, after each of its replies."""
    edges: list[tuple[int, int]] = []
    first_moves = [[case.reply.name], *([name] for name in case.other_replies)] if case.reply else [[]]
    for first in first_moves:
        positions = [case.before]
        for move in [*first, *(turn.name for turn in case.line)]:
            positions.append(source.game.moves(positions[-1])[move])
        edges += itertools.pairwise(map(source.find, positions))
    return {"edges": edges, "typed": case.moves}


def argument_data(argument: Argument, source: Source | None = None) -> dict[str, Any] | None:
    """Returns its `text`, and the `facts` and `columns` by which a page follows it; or None if it is only an outline.

    `source` is needed for an argument that was read from the solved graph.
    """
    if argument.omitted or not argument.is_proof or not argument.halves:
        return None
    facts: dict[str, Any] = {"argument": []}
    columns = {}
    for half in argument.halves:
        cases = half.first.everything()
        found = [_by_edges(case, source) if source and not case.markup else _by_moves(case, cases) for case in cases]
        labelled = [{"label": case.label, **own} for case, own in zip(cases, found, strict=True)]
        facts["argument"].append({"holder": half.holder, "cases": labelled})
    if argument.certificate:
        from plygraph.explorer.proof_data import proof_data
        from plygraph.proof.result import Proved

        proof_facts, proof_columns = proof_data(
            Proved(argument.certificate, {"value": argument.value, "checked": True})
        )
        facts |= proof_facts
        columns = {name: column.numbers.tolist() for name, column in proof_columns.items()}
    return {"text": linked_argument(argument), "facts": facts, "columns": columns}
