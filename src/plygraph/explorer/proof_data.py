"""A proof as a page takes it: the cases and steps that `web/strategy.js` follows, and their places in a graph."""

from typing import Any

import numpy as np

from plygraph.explorer.graph_data import Data
from plygraph.explorer.packing import Column
from plygraph.figures.layered.layout import coordinates
from plygraph.games.board_game import PlacingRules
from plygraph.games.boards import Grid
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.position import mask_of
from plygraph.graphs.case_graph import START, CaseGraph
from plygraph.graphs.view import view_of
from plygraph.proof.certificate import Case, Certificate, Step
from plygraph.proof.checker import Checker
from plygraph.proof.conclusion import claim_to_play
from plygraph.proof.result import Proved
from plygraph.proof.search import mirrors_for

_ACROSS = 2000  # the places in a row of the graph


def _served(checker: Checker, case: Case) -> int:
    """Returns the replies that "any other move" stands for. Finding them takes the checker, which the page lacks."""
    if None not in case.steps:
        return 0
    state, named = checker.state_of(case), mask_of(reply for reply in case.steps if reply is not None)
    return checker.served_by(state, case.steps[None], checker.legal(state) & ~named)


def _flags(masks: list[int], width: int) -> Column:
    """Returns a column with a byte for each eight bits of each mask."""
    return Column(np.frombuffer(b"".join(mask.to_bytes(width, "little") for mask in masks), np.uint8))


def _or_none(number: int | None) -> int:
    return -1 if number is None else number


def _mirrors(game: PlacingRules) -> list[dict[str, Any]]:
    """Returns the symmetries by which one player may copy the other, as `web/mirrors.js` takes them."""
    lines_lose = all(game.goal.line_outcome(player) == opponent(player) for player in PLAYERS)
    is_plain = game.marks == "own" and game.turns == "alternate" and not game.gravity and set(game.owners) == {"XO"}
    if game.goal.scored or not (lines_lose and is_plain):
        return []
    opposite = list(reversed(range(len(game.names)))) if isinstance(game.board, Grid) else None
    return [{"image": image, "isOpposite": image == opposite} for image in mirrors_for(game).tolist()]


def proof_data(proved: Proved) -> Data:
    """Returns a proof's facts and columns. The claims' first steps come first, and then each case's."""
    certificate, checker = proved.certificate, Checker(proved.certificate)
    game, cases = certificate.game, certificate.cases
    claims = list(dict.fromkeys([*certificate.claims, *(case.claim for case in cases)]))
    steps: list[tuple[int | None, Step]] = [(None, step) for step in certificate.claims.values()]
    steps += [pair for case in cases for pair in case.steps.items()]
    reasons, width = sorted({step.reason for _, step in steps}), -(-len(game.move_names) // 8)
    played = {player: claim_to_play(game, certificate.root, certificate.claims, player) for player in PLAYERS}

    across, level = np.full((2, len(cases) + 1), -1)  # the start, and then each case
    graph = CaseGraph(proved)
    points, places = coordinates(view_of(graph)).points, np.array(graph.nodes) - START
    across[places], level[places] = np.rint(points[:, 0] * _ACROSS), points[:, 1]
    lists: dict[str, Any] = {
        "caseClaim": [claims.index(case.claim) for case in cases],
        "casePly": [case.ply for case in cases],
        "caseOneSided": [case.one_sided for case in cases],
        "caseSteps": [len(case.steps) for case in cases],
        "across": across,
        "level": level,
        "stepReply": [_or_none(reply) for reply, _ in steps],
        "stepReason": [reasons.index(step.reason) for _, step in steps],
        "stepTarget": [_or_none(step.target) for _, step in steps],
        "stepSymmetry": [_or_none(step.symmetry) for _, step in steps],
        "stepAnswers": [len(step.answers) for _, step in steps],
        "stepRun": [len(step.run) for _, step in steps],
        "stepPairs": [len(step.pairs) for _, step in steps],
        "stepMoves": [move for _, step in steps for part in (step.answers, step.run, *step.pairs) for move in part],
    }
    columns = {name: Column(np.asarray(numbers)) for name, numbers in lists.items()} | {
        "caseX": _flags([case.position.x for case in cases], width),
        "caseO": _flags([case.position.o for case in cases], width),
        "caseServed": _flags([_served(checker, case) for case in cases], width),
    }
    facts = {
        "claims": [{"holder": claim.holder, "aim": claim.aim, "lastPly": claim.last_ply} for claim in claims],
        "firstSteps": len(certificate.claims),
        "plays": {player: claims.index(claim) for player, claim in played.items() if claim},
        "reasons": reasons,
        "symmetries": certificate.symmetries,
        "movers": "".join(checker.movers),
        "crossing": checker.crossing,
        "bytes": width,
        "across": _ACROSS,
    }
    return {"proof": facts, "mirrors": _mirrors(game)}, columns


def borrowers(certificate: Certificate) -> list[str]:
    """Returns the players who follow the other's strategy, after a first move of their own."""
    firsts = [(claim.holder, step.target) for claim, step in certificate.claims.items() if step.target is not None]
    return [holder for holder, case in firsts if certificate.cases[case].claim.holder != holder]
