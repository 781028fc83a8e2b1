"""Decides which figures and pages a variant gets. This is the only place where that is decided."""

from collections.abc import Iterable

from plygraph.explorer.capacity import has_room_for_moves
from plygraph.figures.kinds import KINDS
from plygraph.figures.subject import BALLOON_STATES
from plygraph.graphs.needs import unmet
from plygraph.graphs.source import Source
from plygraph.workflow.console import Notice
from plygraph.workflow.listed import ListedVariant

_ESTIMATE_MARGIN = 0.7  # an estimate of states can be this share of the truth


def made_from(source: str, kinds: Iterable[str]) -> list[str]:
    """Returns those of the kinds that are made from the "board", the "graph" or the "proof"."""
    return [kind for kind in kinds if KINDS[kind].made_from == source]


def _is_worth(kind: str, graph: Source) -> bool:
    is_worth_drawing = KINDS[kind].is_worth_drawing
    return is_worth_drawing is None or is_worth_drawing(graph)


def usual_kinds(kinds: Iterable[str]) -> list[str]:
    """Returns those kinds of figure of a graph that are drawn for every game which meets their needs."""
    return [kind for kind in made_from("graph", kinds) if not KINDS[kind].is_worth_drawing]


def can_share_a_job(variant: ListedVariant, kinds: Iterable[str]) -> bool:
    """Tells whether it is certain, before solving, that the variant meets the needs of all these kinds."""
    if variant.size is None or variant.size.states > _ESTIMATE_MARGIN * BALLOON_STATES:
        return False
    return not any(unmet(variant.unsolved, *KINDS[kind].needs) for kind in kinds)


def figures_of_rules(variant: ListedVariant, kinds: Iterable[str]) -> list[str]:
    """Returns the kinds of figure that it gets of its board and of its proof, which need no graph."""
    kinds = list(kinds)
    game = variant.unsolved
    of_board = [
        kind for kind in made_from("board", kinds) if not unmet(game, *KINDS[kind].needs) and _is_worth(kind, game)
    ]
    can_be_explained = variant.game.only_places or variant.has_values
    return [*of_board, *made_from("proof", kinds)] if can_be_explained else of_board


def figures_of_graph(graph: Source, kinds: Iterable[str], notices: list[Notice]) -> list[str]:
    """Returns the kinds of figure that suit a solved graph, and adds a notice for any that a user would miss."""
    chosen, states = [], graph.summary["states"]
    for name in made_from("graph", kinds):
        kind = KINDS[name]
        if lack := unmet(graph, *kind.needs):
            if graph.game.board:  # nobody expects every kind of a game in Python
                notices.append(Notice(f"{graph.name}: skipping '{name}', which {lack}."))
        elif kind.holds_every_state and states > BALLOON_STATES:
            notices.append(Notice(f"{graph.name}: skipping '{name}'; {states:,} states are too many for it."))
        elif _is_worth(name, graph):
            chosen.append(name)
    return chosen


def has_explorer(graph: Source, notices: list[Notice]) -> bool:
    """Tells whether a solved game gets a page. A board always does, even if the page can't hold its states."""
    if graph.game.board or has_room_for_moves(graph.summary):
        return True
    notices.append(Notice(f"{graph.name}: skipping its explorer, as its moves are too many for a page."))
    return False
