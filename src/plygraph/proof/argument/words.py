"""An argument's sentences."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from plygraph.game import description
from plygraph.game.outcomes import opponent
from plygraph.game.rules import PlacingRules
from plygraph.game.squares import shown_square
from plygraph.proof.argument.cases import Argument, Half, ShownCase
from plygraph.proof.certificate import Claim
from plygraph.text.phrases import count, listed

_PAIRING = "To answer a with b is also to answer b with a."
_POTENTIAL = (
    "A line that needs n more marks weighs 1/2^n, and a cell weighs as much as its lines. If the opponent's lines and "
    "their heaviest cell weigh under 1, always taking the heaviest cell stops them all (Erdős and Selfridge)."
)
_MIRROR = "Where {} answers with images, the empty cells fall into pairs, so the image of a move is always free."
_FOLLOW_UP = (
    "To follow up is to play on top of the opponent's mark or, where its column is left with an even number of empty "
    "cells, in a column with an odd number. It gets the top cell of each column and every second empty cell below "
    "that, except the one that is now the lowest empty cell of its column."
)


class Paragraph(NamedTuple):
    depth: int  # 0 is outside the cases
    label: str
    text: str
    moves: tuple[str, ...] = ()  # from the root to the position that it is about, as they are typed


def _named(game: PlacingRules, moves: Iterable[int], last: str = "or") -> str:
    return listed([game.move_names[move] for move in moves], last)


def _within(game: PlacingRules) -> str:
    return f" within {count(game.depth or 0, 'move')} of the start" if game.cut_short else ""


def _in_reach(game: PlacingRules) -> str:
    """After "lines": with `depth`, the lemmas pass over those that are too slow."""
    return " that can be completed in time" if game.cut_short else ""


def statement(argument: Argument) -> str:
    game, value = argument.game, argument.value
    where = f"With {description.marks(game, argument.root)} on the board, " if argument.root != game.start else ""
    if not argument.halves and value:
        claim = "the game is over: " + ("it is a draw" if value == "draw" else f"{value} has won")
    elif value is None:
        claim = f"neither player can force a win{_within(game)}"
    else:
        claim = "perfect play is a draw" if value == "draw" else f"{value} wins{_within(game)}"
    return f"{where}{claim if where else claim[0].upper() + claim[1:]}."


def heading(game: PlacingRules, half: Half) -> str:
    holder, other = half.claim.holder, opponent(half.claim.holder)
    if half.claim.aim == "make":
        return f"{holder} wins{_within(game)}."
    if game.goal.full_board == holder and not game.cut_short:
        return f"{holder} wins, by seeing that no line wins for {other}."
    return f"{holder} does not lose{_within(game)}."


def _reply(game: PlacingRules, player: str, case: ShownCase, alone: bool) -> str:
    if case.any_other:
        return f"{player} makes any {'' if alone else 'other '}move."
    others = f"any other {case.kind}" if case.kind else _named(game, case.mirrored)
    mirrored = f" (or {others}, by {listed(case.by)})" if case.mirrored else ""
    return f"{player} takes {_named(game, case.replies)}{mirrored}."


def _run(game: PlacingRules, holder: str, case: ShownCase) -> str:
    """Without its full stop."""
    first, text, last = case.before.ply + bool(case.replies), "", ""
    for ply, move in enumerate(case.plan.moves, first):
        mover, name = game.mover_at(ply), game.move_names[move]
        if mover == holder:
            text += f"; then {name}" if f"{holder} takes" in text else f"{'. ' * bool(text)}{holder} takes {name}"
        elif not text:
            text = f"{mover} must take {name}"
        else:
            text += f", which forces {name}" if last == holder else f" and {name}"
        last = mover
    return text


def _pairs(game: PlacingRules, case: ShownCase) -> str:
    return listed([" with ".join(game.move_names[move] for move in pair) for pair in case.plan.pairs])


def total_weight(case: ShownCase) -> str:
    assert case.weights
    return str(sum(case.weights[1]) + case.weights[2])


def _potential(game: PlacingRules, holder: str, case: ShownCase) -> str:
    assert case.weights
    reply, lines, heaviest = case.weights
    terms = [f"{n} × {weight}" if n > 1 else str(weight) for weight, n in sorted(Counter(lines).items(), reverse=True)]
    pairs = f"{holder} answers {_pairs(game, case)}. " if case.plan.pairs else ""
    worst = f"At most, after {_named(game, reply)}, " if len(case.replies) > 1 else ""
    return (
        f"{pairs}{worst}{opponent(holder)}'s {'other ' * bool(pairs)}lines{_in_reach(game)} "
        f"weigh {' + '.join(terms) or 0} and their heaviest cell {heaviest}, together {total_weight(case)}."
    )


def mirroring(game: PlacingRules, holder: str, case: ShownCase) -> str:
    """What the holder does, to follow their name."""
    mark = f", with the {'other' if case.plan.mirror[0] % 2 else 'same'} mark" * (game.moves_per_cell > 1)
    seizes = game.marks != "own" and game.goal.line_outcome(holder) == holder
    first = "completes a line whenever that is possible, and otherwise " * seizes
    return f"{first}answers each move with its image under {case.mirror}{mark}"


def _why_mirror(game: PlacingRules, claim: Claim) -> str:
    holder, other, lines = claim.holder, opponent(claim.holder), f"line{_in_reach(game)}"
    if game.goal.scored:
        why = (
            f"Each line that {other} has made or can make either has two empty cells that are each other's images, of "
            f"which {other} gets only one, or is matched by a different line, which {holder} has made or can make, "
            "whose empty cells are the images of its own."
        )
        return why + f" {holder} has a finished line to spare." * (claim.aim == "make")
    if game.marks == "own":
        paired = f"has two empty cells that are each other's images, of which {holder} gets only one"
        second = f", or could be filled only after {other} had completed a line on the images"
        return f"Each {lines} that could lose for {holder} {paired}{second * bool(game.goal.line_outcome(other))}."
    if game.goal.x_line == game.goal.o_line:
        return (
            f"Each line that can still be completed{' in time' * game.cut_short} has two empty cells such that the "
            "answer to the mark that it needs on one puts the wrong mark on the other."
        )
    if game.goal.line_outcome(holder) == holder:
        why = (
            f"An answer could leave a {lines} one mark short only if {other}'s move had already done so, and then "
            f"{holder} would have completed that line instead."
        )
    else:
        why = f"An answer could complete a line only if {other}'s move had already completed one."
    return why + " Some line must be completed by the time that the board is full." * (claim.aim == "make")


def moves_to(argument: Argument, case: ShownCase) -> str:
    """What `explain` takes, to open the position at the end of a case."""
    game, moves = argument.game, case.played
    if argument.played is None:
        return game.spell(game.after_all(argument.root, moves))
    return game.written((*argument.played, *moves), game.start.ply)


def _ending(argument: Argument, half: Half, case: ShownCase) -> str:
    game, plan, holder = argument.game, case.plan, half.claim.holder
    other, in_time = opponent(holder), " in time" * game.cut_short
    if plan.ending == "potential":
        return _potential(game, holder, case)
    if plan.ending == "open":
        more = f"for {count(plan.rest, 'case')}" if plan.rest else "by a lemma"
        return f"The proof goes on {more}: {moves_to(argument, case)}."
    if plan.ending == "mirror":
        return f"From here {holder} {mirroring(game, holder, case)}."
    if plan.ending == "follow-up":
        own = "a whole line, and " * (half.claim.aim == "make")
        return f"{holder} follows up from here, and so gets {own}a cell on each of {other}'s lines{_in_reach(game)}."
    if game.goal.scored:
        won, harmless = f"The board is full, and {holder} has more lines.", f"{other} can't get ahead{in_time}."
    else:
        won, harmless = f"A line has won for {holder}.", f"No line can win for {other}{in_time} now."
        if game.marks == "own" and game.goal.line_outcome(other) == other:
            harmless = f"{other} has no line left{_in_reach(game)}."
    return {
        "won": won,
        "over": "Play stops here." if game.cut_short else "The board is full.",
        "cornered": f"Every move of {other}'s now loses at once.",
        "at-once": "That loses at once.",
        "harmless": harmless,
        "ahead": f"{holder} has more lines than {other} can make.",
        "pairing": f"{holder} answers {_pairs(game, case)}.",
        "stolen": f"From there {holder} plays as {other} does above, as an extra mark never hurts.",
        "cases": f"Go on as in {case.cites}." if case.cites else "",
    }[plan.ending]


def _sentences(argument: Argument, half: Half, case: ShownCase) -> list[str]:
    game, plan, holder = argument.game, case.plan, half.claim.holder
    run, last_ply = _run(game, holder, case), case.before.ply + bool(case.replies) + len(plan.moves) - 1
    if plan.moves and game.mover_at(last_ply) == holder:
        if plan.threats:
            return [f"{run}, which threatens both {_named(game, plan.threats, 'and')}."]
        if plan.ending == "won" and not game.goal.scored:
            return [f"{run}, which completes a line."]
        if plan.ending == "pairing":
            return [f"{run}, and answers {_pairs(game, case)}."]
        if plan.ending == "mirror":
            return [f"{run}, and from then on {mirroring(game, holder, case)}."]
    return [f"{run}." if run else "", _ending(argument, half, case)]


def _typed(argument: Argument, case: ShownCase) -> tuple[str, ...]:
    return tuple(argument.game.written(case.played, argument.root.ply).split())


def _cases(argument: Argument, half: Half, parent: ShownCase, depth: int) -> list[Paragraph]:
    paragraphs = []
    for case in parent.children:
        reply = _reply(argument.game, opponent(half.claim.holder), case, len(parent.children) == 1)
        text = " ".join(filter(None, [reply, *_sentences(argument, half, case)]))
        paragraphs += [
            Paragraph(depth, f"{case.label}.", text, _typed(argument, case)),
            *_cases(argument, half, case, depth + 1),
        ]
    return paragraphs


def proof_paragraphs(argument: Argument) -> list[list[Paragraph]]:
    """For each half."""
    halves = []
    for half in argument.halves:
        first = " ".join(filter(None, [heading(argument.game, half), *_sentences(argument, half, half.first)]))
        halves.append([Paragraph(0, "", first, _typed(argument, half.first)), *_cases(argument, half, half.first, 1)])
    return halves


def notes(argument: Argument) -> list[str]:
    """What the terms that were used mean."""
    cases = [case for half in argument.halves for case in half.first.everything()]
    endings, found = {case.plan.ending for case in cases}, []
    if paired := {case.plan.ending for case in cases if case.plan.pairs}:
        covered = f"Every line left to the opponent{_in_reach(argument.game)} holds such a pair"
        weighed = ", or is weighed as if the opponent had its paired cells" if "potential" in paired else ""
        found.append(f"{_PAIRING} {covered}{weighed}.")
    found += [note for ending, note in (("potential", _POTENTIAL), ("follow-up", _FOLLOW_UP)) if ending in endings]
    for half in argument.halves:
        if any(case.mirror for case in half.first.everything()):
            found.append(f"{_MIRROR.format(half.claim.holder)} {_why_mirror(argument.game, half.claim)}")
    if any(", after " in case.cites for case in cases):
        found.append("To go on as in a case after a symmetry, apply the symmetry to the board in hand.")
    if argument.certificate_cases:
        found.append(
            f"These are the first levels of a proof of {count(argument.certificate_cases, 'case')}, which has been "
            "checked. Its branches share cases. To open one, give its moves to 'plygraph explain VARIANT MOVES'."
        )
    return [*found, *argument.symmetries, *_squares(argument.game, cases)]


def _squares(game: PlacingRules, cases: Iterable[ShownCase]) -> list[str]:
    """On a wide grid, where the cells that are named lie."""
    named: set[int] = set()
    for case in cases:
        replies = () if case.any_other else (*case.replies, *case.mirrored)
        named.update(replies, case.plan.moves, case.plan.threats, *case.plan.pairs)
    cells = sorted({game.cell_of(move) for move in named})
    squares = [f"{game.names[cell]} is {square}" for cell in cells if (square := shown_square(game, cell))]
    return [f"With a1 at the bottom left, {listed(squares)}."] if squares else []
