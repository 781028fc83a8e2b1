"""Lays out a proof as the graph of its cases."""

from dataclasses import replace

from plygraph.figures import captions
from plygraph.figures.balloon import layout as balloon
from plygraph.figures.balloon.camera import read_camera
from plygraph.figures.layered.layout import layered
from plygraph.figures.spring.layout import spring
from plygraph.figures.subject import Scene, Subject
from plygraph.games.game import Icon
from plygraph.graphs.case_graph import CaseGraph
from plygraph.graphs.view import view_of
from plygraph.proof.result import as_found
from plygraph.support.phrases import count

_WORDING = {
    "X wins": "a case of X's strategy",
    "O wins": "a case of O's strategy",
    "draw": "the start",
    "play goes on": "the start",
    "game over": "lemmas meet every reply",
    "ply": "level",
    "plies": "levels",
}


def case_graph(subject: Subject, shape: str) -> Scene:
    """Returns the scene of the subject's proof. `shape` is layered, spring, balloon or balloon3d."""
    assert subject.proof is not None
    proved = subject.proof()
    graph = view_of(CaseGraph(proved))
    subtitle = f"A proof, as a graph: {as_found(proved.certificate.game, proved.summary)}. {subject.game.rules}"
    note = (
        f"The start and {count(sum(graph.sizes) - 1, 'case')}, in each of which the strategy's opponent is to move. "
        "An edge is a reply, with its answer and any forced moves, that leads to another case. "
        + captions.back_edges(graph)
    )
    if shape == "layered":
        return Scene(layered(graph), subtitle, note, _WORDING)
    if shape == "spring":
        return Scene(spring(graph, with_icons=False), subtitle, note, _WORDING)
    # A case's board may be imagined, so only the start is drawn as one.
    layout = balloon.balloon(graph, balloon.spanning_tree(graph), shape == "balloon3d", Icon(proved.certificate.root))
    camera = layout.camera and read_camera(subject.additions.camera)
    return Scene(replace(layout, camera=camera), subtitle, note, _WORDING)
