"""Finds an argument for a settled position, and has it checked."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from plygraph.explain.cases import Argument, Half
from plygraph.explain.placement.author import Author
from plygraph.explain.placement.certify import Certifier, check_plan
from plygraph.explain.placement.endings import awkwardness
from plygraph.explain.placement.outline import Outline
from plygraph.explain.placement.plan_cases import PlanCases, setting_of
from plygraph.explain.plans import Plan
from plygraph.games import symmetry
from plygraph.games.board_game import PlacingRules
from plygraph.games.crossing import wins_by_blocking
from plygraph.games.outcomes import PLAYERS, opponent
from plygraph.games.position import Position
from plygraph.games.symmetry import Group
from plygraph.proof.certificate import Claim
from plygraph.proof.checker import Checker, check_root
from plygraph.proof.checker_rules import FlawError
from plygraph.proof.conclusion import claim_to_play, conclude, horizon
from plygraph.proof.prover import LEAST_CHECK_SECONDS, can_steal
from plygraph.proof.proving import Budget, prove
from plygraph.proof.result import Proved, as_found, reporting_flaws, verify
from plygraph.proof.search import Search
from plygraph.support.errors import OutOfTimeError
from plygraph.support.machine import clock

_STEALING_COST = 3.0  # a half of its own is preferred if it costs less
_MOST_MOTIONS = 2048  # a larger group is too slow to apply to every position, so the search's own is used


def _group(game: PlacingRules, search: Search) -> Group:
    """Returns the board's own motions, which a reader can see, unless the variant asks for others."""
    motions = symmetry.geometric(game) if game.symmetry == "geometric" else None
    return Group("subgroup", search.group if motions is None or len(motions) > _MOST_MOTIONS else motions)


def _claims(game: PlacingRules, root: Position, value: str | None) -> list[Claim]:
    """Returns the claims that show a value. In a draw, the player who is not to move comes first."""
    if value in PLAYERS:
        return [Claim(value, "block" if wins_by_blocking(game, value) else "make", horizon(game))]
    mover = game.mover_at(root.ply)
    return [Claim(player, "block", horizon(game)) for player in (opponent(mover), mover)]


def _stolen(game: PlacingRules, root: Position, theirs: Plan) -> Plan | None:
    """Returns a plan that steals the other player's strategy, if that is sound."""
    if not can_steal(game, root) or theirs.moves or theirs.ending not in ("pairing", "potential", "cases"):
        return None
    cells = sorted(game.legal(root), key=awkwardness(game).__getitem__)
    busiest = max(cells, key=lambda cell: sum(line >> cell & 1 for line in game.line_masks))
    return Plan((busiest,), "stolen")


def small_argument(search: Search, group: Group, value: str | None, deadline: float) -> Argument | None:
    """Returns a whole argument, which the checker has passed, or None if no short one is found."""
    game, root = search.game, search.root
    claims, certifier, plans = _claims(game, root, value), Certifier(game, root), dict[Claim, Plan]()
    for claim in claims:
        search.deadline = clock.now() + (deadline - clock.now()) / (len(claims) - len(plans))
        author = Author(search, certifier.checker, group, claim)
        theirs = next(iter(plans.values()), None)
        if theirs and (stolen := _stolen(game, root, theirs)):
            plan: Plan | None = (author.write(root, _STEALING_COST) if theirs.branches else None) or stolen
        else:
            plan = author.write(root)
        if plan is None:
            return None
        plans[claim] = plan
        certifier.add(claim, plan)
    certifier.check()
    return replace(PlanCases(game, root, group).argument(value, plans), certificate=certifier.certificate)


def _outlines(proved: Proved, group: Group, claims: Sequence[Claim], watch: Callable[[], None]) -> dict[Claim, Plan]:
    verify(proved, watch)
    certificate, plans = proved.certificate, dict[Claim, Plan]()
    game, root, checker = certificate.game, certificate.root, Checker(certificate)
    for wanted in claims:
        claim = claim_to_play(game, root, certificate.claims, wanted.holder)
        assert claim is not None
        first, *others = (certificate.claims[each] for each in (claim, *plans))
        if others and first.target is not None and first.target == others[0].target and can_steal(game, root):
            plans[claim] = Plan(first.answers, "stolen")
        else:
            plans[claim] = Outline(checker, group, claim, watch).write()
    return plans


def _check_statement(game: PlacingRules, root: Position, value: str | None) -> None:
    """Checks that the claims to be argued would give the value, since a stored summary may say anything."""
    with reporting_flaws(game):
        check_root(game, root)
        claims = _claims(game, root, None if root.ply == horizon(game) else value)
        if conclude(game, root, claims).value != value:
            raise FlawError(f"Its summary gives value as {value}, which {game.spell(root)} can't have")


def argue(
    game: PlacingRules,
    root: Position,
    summary: Mapping[str, Any],
    proof: Callable[[], Proved],
    played: Sequence[int] | None = None,
    seconds: float = math.inf,
) -> Argument:
    """Returns a small proof if one is found, and otherwise an outline of the one that `proof` gives."""
    if summary["x_wins"] is None or summary["o_wins"] is None:
        raise OutOfTimeError(f"the time ran out: {as_found(game, summary)}.", "Give a longer --time-limit.")
    _check_statement(game, root, summary["value"])
    deadline = clock.now() + seconds
    if game.outcome(root) or root.ply == horizon(game):
        return Argument(game, root, summary["value"], [], setting_of(game, root))
    search, value = Search(game, root, 1, None), summary["value"]
    group = _group(game, search)
    if small := small_argument(search, group, value, deadline):
        return small
    search.deadline = max(deadline, clock.now() + LEAST_CHECK_SECONDS)
    try:
        proved = proof()
        plans = _outlines(proved, group, _claims(game, root, value), search.check_deadline)
    except OutOfTimeError:
        raise OutOfTimeError(
            f"the time ran out before the argument was written: {as_found(game, summary)}.",
            "Give a longer --time-limit.",
        ) from None
    cases = PlanCases(game, root, group, () if root == game.start else played)
    return cases.argument(value, plans, len(proved.certificate.cases))


def whole_argument(game: PlacingRules, summary: Mapping[str, Any], seconds: float) -> Argument | None:
    """Returns the argument from the start, if the game is settled, has a move to make, and has a small proof."""
    if None in (summary["x_wins"], summary["o_wins"]) or game.outcome(game.start) or game.start.ply == horizon(game):
        return None
    deadline, search = clock.now() + seconds, Search(game, game.start, 1, None)
    return small_argument(search, _group(game, search), summary["value"], deadline)


def whole_argument_for(game: PlacingRules, value: str, seconds: float) -> Argument | None:
    """Returns what `whole_argument` does, for a game whose value is known without a search."""
    return whole_argument(game, {"value": value, "x_wins": value == "X", "o_wins": value == "O"}, seconds)


def search_and_argue(
    game: PlacingRules, root: Position, budget: Budget, played: Sequence[int] | None = None
) -> Argument:
    """Settles a position by search, and returns the argument for its value."""
    deadline = math.inf if budget.seconds is None else clock.now() + budget.seconds
    attempt = prove(game, root, budget, check="none")

    def written_down() -> Proved:
        return attempt.strategies(max(deadline - clock.now(), LEAST_CHECK_SECONDS))

    return argue(game, root, attempt.summary, written_down, played, deadline - clock.now())


def argue_all_but(game: PlacingRules, root: Position, claim: Claim, excluded: Collection[int], prefix: str) -> Half:
    """Returns the half that shows that a claim holds after every reply but some. Each reply is checked by itself."""
    search = Search(game, root, 1, None)
    group = _group(game, search)
    plan = Author(search, Certifier(game, root).checker, group, claim).write(root, excluded=excluded)
    assert plan is not None
    for branch in plan.branches:
        for reply in branch.replies:
            check_plan(game, game.after(root, reply), claim, branch.plan)
    return PlanCases(game, root, group).half(claim, plan, prefix)
