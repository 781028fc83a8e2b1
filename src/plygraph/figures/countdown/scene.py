"""The `countdown` figure: the won states, by the moves that are left."""

from plygraph.figures import captions
from plygraph.figures.captions import Remark
from plygraph.figures.countdown.layout import countdown_of
from plygraph.figures.subject import Scene, Subject
from plygraph.graphs.view import view_of
from plygraph.support import phrases
from plygraph.support.phrases import count


def countdown(subject: Subject) -> Scene:
    view = view_of(subject.source, subject.after, subject.depth)
    size = f"{count(sum(view.sizes), 'state')} under {phrases.symmetry(view.source.summary)}."
    topic = f"The {subject.game.words.decided_states}."
    remarks = [Remark(size, is_particular=True), *captions.left_out(view)]
    return Scene(countdown_of(view), f"{topic} {subject.game.rules}", remarks=remarks, topic=topic)
