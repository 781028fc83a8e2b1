"""The `balloon` and `balloon3d` figures: a spanning tree of the graph."""

from dataclasses import replace

from plygraph.figures.balloon.camera import read_camera
from plygraph.figures.balloon.layout import balloon
from plygraph.figures.strategy.proof_scenes import case_graph
from plygraph.figures.subject import Scene, Subject


def _balloon(subject: Subject, hanging: bool) -> Scene:
    if subject.proof:
        return case_graph(subject, "balloon3d" if hanging else "balloon")
    view = subject.view
    layout = balloon(view, subject.tree, hanging)
    if hanging:
        layout = replace(layout, camera=read_camera(subject.additions.camera))
    return subject.graph_scene(layout, view, "A balanced spanning tree of the game graph.", subject.describe(view))


def flat_balloon(subject: Subject) -> Scene:
    return _balloon(subject, hanging=False)


def hanging_balloon(subject: Subject) -> Scene:
    return _balloon(subject, hanging=True)
