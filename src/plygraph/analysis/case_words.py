"""A case analysis in words."""

from plygraph.analysis.case_analysis import CaseAnalysis, Exchange, Stand
from plygraph.game.outcomes import opponent
from plygraph.proof.argument.words import Paragraph
from plygraph.tables.by_id import ById
from plygraph.text import phrases
from plygraph.text.phrases import count, listed


def statement(analysis: CaseAnalysis) -> str:
    (value, plies), root = analysis.evaluation, analysis.root
    where = f"After {root.text}, " if root.steps else f"On the board {root.text}, " if root.text else ""
    summary = analysis.source.summary
    if analysis.source.game.is_puzzle:
        solved = f"can be solved in {count(plies, 'more move' if where else 'move')}" if plies else "is solved"
        claim = f"the puzzle {solved if value == 'X' else 'has no solution'}."
    elif analysis.first is None:
        claim = f"the game is over, and {'it is a draw' if value == 'draw' else f'{value} has won'}."
    elif value == "draw":
        result = "is a draw" if summary.get("endings_draw") else "goes on for ever"
        claim = f"neither player can force a win, so perfect play {result}."
    else:
        moves = count(plies or 0, "more move" if where else "move")
        claim = f"{value} wins within {moves}, whatever {opponent(value)} does."
    return where + claim if where else claim[0].upper() + claim[1:]


def sizes(analysis: CaseAnalysis) -> str:
    """For an analysis that is not whole."""
    symmetry = phrases.symmetry(analysis.source.summary)
    if analysis.source.game.is_puzzle:
        return f"Play reaches {count(analysis.sizes['X'], 'state')} from here, under {symmetry}, and none is solved."
    if analysis.evaluation.value != "draw":
        size = count(analysis.sizes[analysis.holder], "state")
        return f"A whole winning strategy, with {size} under {symmetry}, is too long to write out."
    x, o = (count(size, "state") for size in analysis.sizes.values())
    return f"A strategy with which X never loses has {x}, and one for O has {o}, under {symmetry}."


class _Writer:
    def __init__(self, analysis: CaseAnalysis) -> None:
        self.analysis, self.holder, self.opponent = analysis, analysis.holder, opponent(analysis.holder)
        self.labels: dict[Stand, str] = {}
        self.paragraphs: list[Paragraph] = []
        self.is_real, self.has_forced_moves = analysis.source.game.has_real_positions, False

    def _replies(self, exchange: Exchange) -> str:
        first, *alike = exchange.replies
        kinds = {"the same or symmetric to it": alike}
        if self.is_real:
            symmetric = [name for name in alike if name not in exchange.same]
            kinds = {"the same": exchange.same, "symmetric to it": symmetric}
        asides = [f"{listed(own)} {'is' if len(own) == 1 else 'are'} {kind}" for kind, own in kinds.items() if own]
        return f"{first} ({'; '.join(asides)})" if asides else first

    def _answer(self, exchange: Exchange) -> str:
        if exchange.answer:
            return f"{self.holder} plays {', then '.join(exchange.answer)}"
        is_over = not self.analysis.source.game.moves(exchange.made)
        return "the game is drawn" if is_over else f"it is {self.opponent}'s turn again"

    def _quick_loss(self, stand: Stand) -> str:
        """Of the replies that are not followed."""
        if stand.fatal and stand.punished:
            return f"loses at once or lets {self.holder} win next move"
        return "loses at once" if stand.fatal else f"lets {self.holder} win next move"

    def _reference(self, exchange: Exchange) -> str:
        known, label = exchange.stand, self.labels[exchange.stand]
        same = "That is" if self.is_real and exchange.made == known.position else "Up to symmetry, that is"
        play = [*(move for move, _ in self.analysis.root.steps or ()), *known.play]
        return f"{same} the position after {' '.join(play)}, {f'in case {label}' if label else 'above'}."

    def case(self, number: list[int], sentences: list[str], stand: Stand) -> None:
        """Follow the forced moves, and then give each reply a case of its own."""
        label, branches, play = ".".join(map(str, number)), list[Exchange](), tuple(stand.play)
        while True:
            self.labels[stand], has_others = label, bool(stand.fatal or stand.punished)
            if not stand.exchanges:
                ending = f"Every move of {self.opponent}'s {self._quick_loss(stand)}."
                sentences.append(ending if has_others else f"{self.holder} has won.")
                break
            if len(stand.exchanges) > 1:
                others = f" Any other {self._quick_loss(stand)}." if has_others else ""
                sentences.append(f"{self.opponent}'s replies follow.{others}")
                branches = stand.exchanges
                break
            (exchange,), self.has_forced_moves = stand.exchanges, True
            sentences.append(f"{self.opponent} must play {self._replies(exchange)}, and {self._answer(exchange)}.")
            if exchange.stand in self.labels:
                sentences.append(self._reference(exchange))
                break
            stand = exchange.stand
        self.paragraphs.append(Paragraph(len(number), label, " ".join(sentences), play))
        for i, exchange in enumerate(branches, 1):
            self.branch([*number, i], exchange)

    def branch(self, number: list[int], exchange: Exchange) -> None:
        first = f"If {self.opponent} plays {self._replies(exchange)}, {self._answer(exchange)}."
        if self.analysis.is_whole and exchange.stand not in self.labels:
            self.case(number, [first], exchange.stand)
            return
        rest = self._reference(exchange) if self.analysis.is_whole else self._blunder(exchange)
        label, text = ".".join(map(str, number)), f"{first} {rest}".strip()
        self.paragraphs.append(Paragraph(len(number), label, text, tuple(exchange.play)))

    def _blunder(self, exchange: Exchange) -> str:
        """Returns a sentence if the reply turns a draw into a loss, and otherwise nothing."""
        value, plies = self.analysis.source.evaluate(exchange.made)
        if value == self.analysis.evaluation.value:
            return ""
        result = f"then wins within {count(plies, 'more move')}" if plies else "has won"
        return f"{self.opponent}'s reply is a blunder, and {self.holder} {result}."

    def outline(self, sentences: list[str], stand: Stand) -> None:
        others = f" Any other reply {self._quick_loss(stand)}." if stand.fatal or stand.punished else ""
        goal = "draw" if self.analysis.evaluation.value == "draw" else "win"
        unless = f", unless {self.opponent}'s reply is a blunder" if any(map(self._blunder, stand.exchanges)) else ""
        below = f"Each answer below keeps the {goal}{unless}.{others}" if stand.exchanges else f"That keeps the {goal}."
        self.paragraphs.append(Paragraph(0, "", " ".join([*sentences, below]), tuple(stand.play)))
        for i, exchange in enumerate(stand.exchanges, 1):
            self.branch([i], exchange)


def _written(analysis: CaseAnalysis, first: Stand) -> _Writer:
    writer = _Writer(analysis)
    opening = [f"{analysis.holder} plays {', then '.join(analysis.opening)}."] if analysis.opening else []
    if analysis.is_whole:
        writer.case([], opening, first)
    else:
        writer.outline(opening, first)
    return writer


def paragraphs(analysis: CaseAnalysis) -> list[list[Paragraph]]:
    if analysis.first is None:
        return []
    if analysis.source.game.is_puzzle:
        return [[Paragraph(0, "", f"These moves solve it: {' '.join(analysis.opening)}", tuple(analysis.opening))]]
    return [_written(analysis, analysis.first).paragraphs]


def notes(analysis: CaseAnalysis) -> list[str]:
    game = analysis.source.game
    if not analysis.is_whole and game.is_puzzle:
        return [sizes(analysis)]
    if not analysis.is_whole:
        no_proof = "This is no proof: the value is from solving the whole game."
        return [f"{no_proof} {sizes(analysis)} {game.remark}".strip()]
    if analysis.first is None:
        return []
    if game.is_puzzle:
        return [f"No solution is shorter. That is known from listing every state. {game.remark}".strip()]
    against = "the stored graph" if isinstance(game, ById) else "the rules"
    must = (
        'A move that a player "must" play is the only one, up to symmetry, that neither loses at once nor lets the '
        "other win next move. "
    )
    has_forced_moves = _written(analysis, analysis.first).has_forced_moves
    return [f"{must if has_forced_moves else ''}Every legal reply was checked against {against}. {game.remark}".strip()]
