"""The `moves` figure: a position, with each of its moves judged."""

from plygraph.analysis.moves import judge
from plygraph.figures.subject import Scene, Subject


def moves(subject: Subject) -> Scene:
    judged = judge(subject.solver, subject.root)
    return Scene((subject.root, judged), f"What each move leads to. {subject.game.rules}")
