"""What an explanation says, whether it comes from a proof or from a solved graph."""

from typing import Any, NamedTuple

from plygraph.analysis import case_words
from plygraph.analysis.case_analysis import CaseAnalysis
from plygraph.game.presenter import Presenter
from plygraph.game.presenters import presenter_of
from plygraph.proof.argument import words
from plygraph.proof.argument.cases import Argument
from plygraph.proof.argument.words import Paragraph

Reasoning = Argument | CaseAnalysis


class Explanation(NamedTuple):
    presenter: Presenter
    position: Any
    statement: str
    is_restated: bool  # whether the first paragraph says what the statement does
    sections: list[list[Paragraph]]
    notes: list[str]
    is_proof: bool = True

    @property
    def rules(self) -> str:
        """Of a game with cells."""
        presenter = self.presenter
        return f"{presenter.game.board.label.capitalize()}: {presenter.rules}" if presenter.has_cells else ""


def explanation_of(reasoning: Reasoning) -> Explanation:
    if isinstance(reasoning, CaseAnalysis):
        said = case_words.statement(reasoning), False, case_words.paragraphs(reasoning), case_words.notes(reasoning)
        return Explanation(reasoning.source.presenter, reasoning.root.position, *said, reasoning.is_whole)
    game, root = reasoning.game, reasoning.root
    is_restated = len(reasoning.halves) == 1 and root == game.start
    sections, notes = words.proof_paragraphs(reasoning), words.notes(reasoning)
    return Explanation(presenter_of(game), root, words.statement(reasoning), is_restated, sections, notes)
