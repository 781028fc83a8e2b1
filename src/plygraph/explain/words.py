"""Writes an argument's sentences, whichever search found it."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from plygraph.explain.cases import Argument, Case, Citation, Equivalents, Half, Reason, Turn
from plygraph.games.game import Game
from plygraph.games.outcomes import opponent
from plygraph.support.phrases import count, listed

LINE_WEIGHT = "1/2^n"  # the one formula in the notes; between dollar signs, it is also LaTeX

LOSES_AT_ONCE = "loses at once"


class Paragraph(NamedTuple):
    depth: int  # 0 is outside the cases
    label: str
    text: str
    moves: tuple[str, ...] = ()  # from the root to the position that it is about, as they are typed


def within_depth(game: Game) -> str:
    """Returns the words that limit a claim, where `depth` stops play."""
    return f" within {count(game.depth or 0, 'move')} of the start" if game.cut_short else ""


def cornered(player: str, how: str = LOSES_AT_ONCE) -> Reason:
    """Returns the reason in a position where every move of this player's loses."""
    return Reason(f"Every move of {player}'s now {how}.", "every reply loses")


def losing_reply(how: str = LOSES_AT_ONCE) -> Reason:
    return Reason(f"That {how}.", how)


def introduction(game: Game) -> str:
    """Returns the board and its rules, if the game has a board."""
    return f"{game.board.label.capitalize()}: {game.rules}" if game.board else ""


def statement(argument: Argument) -> str:
    """Returns the sentence that the argument shows to be true."""
    game, value = argument.game, argument.value
    if value is None:
        claim = f"neither player can force a win{within_depth(game)}"
    elif not argument.halves:
        claim = game.words.settled_claim(value)
    elif argument.is_endless:
        claim = "neither player can force a win, so perfect play goes on for ever"
    elif value == "draw":
        claim = "perfect play is a draw"
    elif argument.plies is None:
        claim = f"{value} wins{within_depth(game)}"
    else:
        moves = count(argument.plies, "more move" if argument.setting else "move")
        claim = game.words.winning_claim(value, opponent(value), moves)
    if argument.setting:
        return f"{argument.setting}, {claim}."
    return f"{claim[0].upper()}{claim[1:]}."


def is_restated(argument: Argument) -> bool:
    """Returns whether the first paragraph says all that the statement does."""
    return len(argument.halves) == 1 and bool(argument.halves[0].heading) and not argument.setting


def _verb(game: Game) -> str:
    return "take" if game.only_places else "play"


def _alternatives(equivalents: Equivalents) -> str:
    names = f"any other {equivalents.kind}" if equivalents.kind else listed(equivalents.names, "or")
    return f"or {names}, {equivalents.why}"


def _aside(turn: Turn) -> str:
    return f" ({'; '.join(map(_alternatives, turn.equivalents))})" if turn.equivalents else ""


def _reply(game: Game, case: Case, is_only_case: bool) -> str:
    assert case.reply
    player = case.reply.player
    if case.is_any_other:
        return f"{player} makes any move." if is_only_case else f"{player} makes any other move."
    names = listed([case.reply.name, *case.other_replies], "or")
    return f"{player} {_verb(game)}s {names}{_aside(case.reply)}."


def _line(game: Game, holder: str, line: list[Turn]) -> str:
    """Returns a line's moves, without the last full stop."""
    text, has_holder_moved = "", False
    for player, turns in itertools.groupby(line, key=lambda turn: turn.player):
        names = [turn.name + _aside(turn) for turn in turns]
        if player != holder:
            lead = ", which forces" if text else f"{player} must {_verb(game)}"
            text += f"{lead} {' and '.join(names)}"
        elif has_holder_moved:
            text += "".join(f"; then {name}" for name in names)
        else:
            first_moves = game.words.moves_in_a_row(holder, _verb(game), names)
            text = f"{text}. {first_moves}" if text else first_moves
            has_holder_moved = True
    return text


def _citation(citation: Citation) -> str:
    place = f", from the position after {' '.join(citation.moves)}" if citation.moves else ""
    symmetry = f", after {citation.symmetry}" if citation.symmetry else ""
    return f"Go on as in case {citation.label}{place}{symmetry}."


def _sentences(game: Game, holder: str, case: Case) -> list[str]:
    """Returns what is said of a case after its reply."""
    line, reason = _line(game, holder, case.line), case.reason
    if reason and reason.clause and case.line and case.line[-1].player == holder:
        return [f"{line}, {reason.clause}."]
    sentences = [line + game.words.stop_after_moves] if line else []
    if case.citation:
        sentences.append(_citation(case.citation))
    elif reason and reason.sentence:
        sentences.append(reason.sentence)
    return sentences


def _subcases(game: Game, holder: str, parent: Case, depth: int) -> list[Paragraph]:
    found = []
    for case in parent.children:
        text = " ".join([_reply(game, case, len(parent.children) == 1), *_sentences(game, holder, case)])
        found.append(Paragraph(depth, f"{case.label}.", text, case.moves))
        found += _subcases(game, holder, case, depth + 1)
    return found


def _section(game: Game, half: Half) -> list[Paragraph]:
    opening = " ".join([half.heading, *_sentences(game, half.holder, half.first)]).strip()
    first = Paragraph(0, "", opening or f"{opponent(half.holder)}'s replies follow.", half.first.moves)
    return [first, *_subcases(game, half.holder, half.first, 1)]


def paragraphs(argument: Argument) -> list[list[Paragraph]]:
    """Returns a list for each half, with a paragraph for each of its cases."""
    return [_section(argument.game, half) for half in argument.halves]


def citation_notes(cases: Iterable[Case]) -> list[str]:
    """Returns a note on citing by symmetry, if any of these cases does."""
    if any(case.citation and case.citation.symmetry for case in cases):
        return ["To go on as in a case after a symmetry, apply the symmetry to the board in hand."]
    return []
