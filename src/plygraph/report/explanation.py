"""What an explanation says, whether it comes from a proof or from a solved graph."""

from typing import Any, NamedTuple

from plygraph.analysis import case_words
from plygraph.analysis.case_analysis import CaseAnalysis
from plygraph.game.presenter import Game
from plygraph.proof.argument import words
from plygraph.proof.argument.cases import Argument
from plygraph.proof.argument.words import Paragraph

Reasoning = Argument | CaseAnalysis


class Explanation(NamedTuple):
    game: Game
    position: Any
    statement: str
    is_restated: bool  # whether the first paragraph says what the statement does
    sections: list[list[Paragraph]]
    notes: list[str]
    is_proof: bool = True

    @property
    def rules(self) -> str:
        """The board and its rules, if it has a board."""
        board = self.game.board
        return f"{board.label.capitalize()}: {self.game.rules}" if board else ""


def explanation_of(reasoning: Reasoning) -> Explanation:
    if isinstance(reasoning, CaseAnalysis):
        said = case_words.statement(reasoning), False, case_words.paragraphs(reasoning), case_words.notes(reasoning)
        return Explanation(reasoning.source.game, reasoning.root.position, *said, reasoning.is_whole)
    game, root = reasoning.game, reasoning.root
    is_restated = len(reasoning.halves) == 1 and root == game.start
    sections, notes = words.proof_paragraphs(reasoning), words.notes(reasoning)
    return Explanation(game, root, words.statement(reasoning), is_restated, sections, notes)
