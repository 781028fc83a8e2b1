"""The words for the lemmas with which a plan may end, and the notes that explain them."""

from collections import Counter
from collections.abc import Iterable, Mapping

from plygraph.explain import words
from plygraph.explain.cases import Case, Half, Markup, Reason
from plygraph.explain.plans import Plan
from plygraph.games.board_game import PlacingRules
from plygraph.games.crossing import is_never_drawn, wins_by_blocking
from plygraph.games.joins import line_noun
from plygraph.games.notation.cells import shown_square
from plygraph.games.outcomes import opponent
from plygraph.proof.certificate import Claim
from plygraph.support.phrases import count, listed

_PAIRING = "To answer a with b is also to answer b with a."
_POTENTIAL = (
    "A {line} that needs n more marks weighs {weight}, and a cell weighs as much as its {line}s. "
    "If the opponent's {line}s and their heaviest cell weigh under 1, always taking the heaviest cell stops them all "
    "(Erdős and Selfridge)."
)
_MIRROR = "Where {} answers with images, the empty cells fall into pairs, so the image of a move is always free."
_FOLLOW_UP = (
    "To follow up is to play on top of the opponent's mark or, where its column is left with an even number of empty "
    "cells, in a column with an odd number. It gets the top cell of each column and every second empty cell below "
    "that, except the one that is now the lowest empty cell of its column."
)


def _named(game: PlacingRules, moves: Iterable[int], last: str = "or") -> str:
    return listed([game.move_names[move] for move in moves], last)


def _in_time(game: PlacingRules) -> str:
    return " in time" if game.cut_short else ""


def _in_reach(game: PlacingRules) -> str:
    """Returns the words that follow "lines". With `depth`, the lemmas pass over those that are too slow."""
    return " that can be completed in time" if game.cut_short else ""


def heading(game: PlacingRules, claim: Claim) -> str:
    holder = claim.holder
    if claim.aim == "make":
        return f"{holder} wins{words.within_depth(game)}."
    if is_never_drawn(game):
        return (
            f"{holder} wins, by keeping {opponent(holder)} from a {line_noun(game)}, as a full board always holds one."
        )
    if wins_by_blocking(game, holder):
        return f"{holder} wins, by seeing that no {line_noun(game)} wins for {opponent(holder)}."
    return f"{holder} does not lose{words.within_depth(game)}."


def _pairs(game: PlacingRules, plan: Plan) -> str:
    return listed([" with ".join(game.move_names[move] for move in pair) for pair in plan.pairs])


def _potential(game: PlacingRules, holder: str, markup: Markup) -> Reason:
    weights = markup.weights
    assert weights
    by_weight = sorted(Counter(weights.lines).items(), reverse=True)
    terms = [f"{number} × {weight}" if number > 1 else str(weight) for weight, number in by_weight]
    pairs = f"{holder} answers {_pairs(game, markup.plan)}. " if markup.plan.pairs else ""
    worst = f"At most, after {_named(game, weights.reply)}, " if len(markup.replies) > 1 else ""
    lines = f"other {line_noun(game)}s" if pairs else f"{line_noun(game)}s"
    return Reason(
        f"{pairs}{worst}{opponent(holder)}'s {lines}{_in_reach(game)} weigh {' + '.join(terms) or 0} "
        f"and their heaviest cell {weights.heaviest_cell}, together {weights.total}.",
        f"weight {weights.total}",
    )


def mirroring(game: PlacingRules, holder: str, plan: Plan, symmetry: str) -> str:
    """Returns what the holder does with a mirror, to follow their name."""
    text = f"answers each move with its image under {symmetry}"
    if game.moves_per_cell > 1:
        text += ", with the other mark" if plan.mirror[0] % 2 else ", with the same mark"
    if game.marks != "own" and game.goal.line_outcome(holder) == holder:
        return f"completes a {line_noun(game)} whenever that is possible, and otherwise {text}"
    return text


def _harmless(game: PlacingRules, other: str) -> str:
    if game.goal.scored:
        return f"{other} can't get ahead{_in_time(game)}."
    if game.marks == "own" and game.goal.line_outcome(other) == other:
        return f"{other} has no {line_noun(game)} left{_in_reach(game)}."
    return f"No {line_noun(game)} can win for {other}{_in_time(game)} now."


def left_open(plan: Plan, position: str) -> Reason:
    """Returns the reason at which an outline stops. `position` is what `explain` takes, to go on from there."""
    if not plan.rest:
        return Reason(f"The proof goes on by a lemma: {position}.")
    cases = count(plan.rest, "case")
    return Reason(f"The proof goes on for {cases}: {position}.", f"{cases} more")


def reason(game: PlacingRules, claim: Claim, markup: Markup) -> Reason:
    """Returns why a claim holds at the end of a plan that has no cases, and is not left open."""
    plan, holder, other = markup.plan, claim.holder, opponent(claim.holder)
    line = line_noun(game)
    match plan.ending:
        case "won" if game.goal.scored:
            return Reason(f"The board is full, and {holder} has more {line}s.", "the game is won")
        case "won":
            return Reason(f"A {line} has won for {holder}.", "the game is won", f"which completes a {line}")
        case "over":
            return Reason("Play stops here." if game.cut_short else "The board is full.", "play ends")
        case "cornered" if plan.threats:
            clause = f"which threatens both {_named(game, plan.threats, 'and')}"
            return Reason(words.cornered(other).sentence, "two threats", clause)
        case "cornered":
            return words.cornered(other)
        case "at-once":
            return words.losing_reply()
        case "harmless":
            return Reason(_harmless(game, other), "no danger left")
        case "ahead":
            return Reason(f"{holder} has more {line}s than {other} can make.", "too far ahead")
        case "pairing":
            answers = f"answers {_pairs(game, plan)}"
            return Reason(f"{holder} {answers}.", "a pairing", f"and {answers}")
        case "potential":
            return _potential(game, holder, markup)
        case "follow-up":
            gets = f"a cell on each of {other}'s {line}s{_in_reach(game)}"
            if claim.aim == "make":
                gets = f"a whole {line}, and {gets}"
            return Reason(f"{holder} follows up from here, and so gets {gets}.", "follow up")
        case "mirror":
            does = markup.mirroring
            return Reason(f"From here {holder} {does}.", "then the mirror", f"and from then on {does}")
        case "stolen":
            sentence = f"From there {holder} plays as {other} does above, as an extra mark never hurts."
            return Reason(sentence, f"then as {other} does")
    raise ValueError(f"'{plan.ending}' is no lemma")


def _why_mirror(game: PlacingRules, claim: Claim) -> str:
    holder, other, line = claim.holder, opponent(claim.holder), line_noun(game)
    live_line = f"{line}{_in_reach(game)}"
    if game.goal.scored:
        why = (
            f"Each {line} that {other} has made or can make either has two empty cells that are each other's images, "
            f"of which {other} gets only one, or is matched by a different {line}, which {holder} has made or can "
            "make, whose empty cells are the images of its own."
        )
        return f"{why} {holder} has a finished {line} to spare." if claim.aim == "make" else why
    if game.marks == "own":
        paired = f"has two empty cells that are each other's images, of which {holder} gets only one"
        if game.goal.line_outcome(other):
            paired += f", or could be filled only after {other} had completed a {line} on the images"
        return f"Each {live_line} that could lose for {holder} {paired}."
    if game.goal.x_line == game.goal.o_line:
        return (
            f"Each {line} that can still be completed{_in_time(game)} has two empty cells such that the "
            "answer to the mark that it needs on one puts the wrong mark on the other."
        )
    if game.goal.line_outcome(holder) == holder:
        why = (
            f"An answer could leave a {live_line} one mark short only if {other}'s move had already done so, and then "
            f"{holder} would have completed that {line} instead."
        )
    else:
        why = f"An answer could complete a {line} only if {other}'s move had already completed one."
    return f"{why} Some {line} must be completed by the time that the board is full." if claim.aim == "make" else why


def _plans(half: Half) -> list[Plan]:
    return [case.markup.plan for case in half.first.everything() if case.markup]


def lemma_notes(game: PlacingRules, halves: Mapping[Claim, Half]) -> list[str]:
    """Returns a note on each lemma that is used."""
    plans = [plan for half in halves.values() for plan in _plans(half)]
    endings, notes, line = {plan.ending for plan in plans}, [], line_noun(game)
    if paired := {plan.ending for plan in plans if plan.pairs}:
        covered = f"Every {line} left to the opponent{_in_reach(game)} holds such a pair"
        if "potential" in paired:
            covered += ", or is weighed as if the opponent had its paired cells"
        notes.append(f"{_PAIRING} {covered}.")
    if "potential" in endings:
        notes.append(_POTENTIAL.format(line=line, weight=words.LINE_WEIGHT))
    if line == "chain" and ("potential" in endings or game.goal.scored):
        notes.append("Only the chains that have no cell to spare are counted.")
    if "follow-up" in endings:
        notes.append(_FOLLOW_UP)
    for claim, half in halves.items():
        if any(plan.mirror for plan in _plans(half)):
            notes.append(f"{_MIRROR.format(claim.holder)} {_why_mirror(game, claim)}")
    return notes


def outline_note(cases: int) -> str:
    return (
        f"These are the first levels of a proof of {count(cases, 'case')}, which has been "
        "checked. Its branches share cases. To open one, give its moves to 'plygraph explain VARIANT MOVES'."
    )


def square_notes(game: PlacingRules, cases: Iterable[Case]) -> list[str]:
    """Returns a note on where the cells that are named lie, if the grid is wide."""
    named: set[int] = set()
    for case in cases:
        assert case.markup
        plan = case.markup.plan
        named.update(plan.moves, plan.threats, *plan.pairs)
        if case.reply and not case.is_any_other:
            named.update(case.markup.replies)
            named.update(game.move_names.index(name) for each in case.reply.equivalents for name in each.names)
    cells = sorted({game.cell_of(move) for move in named})
    squares = [f"{game.names[cell]} is {square}" for cell in cells if (square := shown_square(game, cell))]
    return [f"With a1 at the bottom left, {listed(squares)}."] if squares else []
