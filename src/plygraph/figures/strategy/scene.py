"""The `strategy` scene, which shows an argument."""

from plygraph.explain import words
from plygraph.explain.cases import Argument, Case, Half
from plygraph.figures.subject import Scene, Subject


def of_argument(argument: Argument) -> Scene:
    """Returns a scene whose layout is the argument's halves, each with its heading if there are two.

    A half is the case analysis for one player's claim. A draw needs one for each player.
    """
    if len(argument.halves) > 1:
        halves = [(half.heading, half) for half in argument.halves]
    elif argument.halves:
        halves = [("", argument.halves[0])]
    else:  # the position is shown by itself
        halves = [("", Half("X", Case("", argument.root)))]
    return Scene(halves, argument.game.rules, f"{words.statement(argument)} {argument.omitted}".strip())


def strategy(subject: Subject) -> Scene:
    return of_argument(subject.argument)
