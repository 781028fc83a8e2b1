"""The `flow` figure: where games of random play go."""

from plygraph.figures import captions
from plygraph.figures.flow.layout import flow
from plygraph.figures.subject import Scene, Subject


def random_play(subject: Subject) -> Scene:
    topic = "Where games go when each legal move is equally likely."
    return Scene(flow(subject.view), topic, remarks=captions.left_out(subject.view), topic=topic)
