"""The words that differ between a game for two and a puzzle, in which X plays alone and X's win is a solution."""

from collections.abc import Mapping
from dataclasses import dataclass

from plygraph.support.phrases import count, listed, percent, result, signed

_LISTED_MOVES = 64


def any_of(names: list[str]) -> str:
    """Returns "a, b or c", with a count in place of the end of a very long list."""
    rest = names[_LISTED_MOVES:]
    if len(rest) > 1:
        rest = [f"{len(rest):,} others"]
    return listed([*names[:_LISTED_MOVES], *rest], "or")


@dataclass(frozen=True)
class Openings:
    """The names of the first moves, by how good they are."""

    mover: str
    value: str
    legal: list[str]
    good: list[str]  # those that keep the value
    best: list[str]
    are_cells: bool  # so that a player moves "at" one, and not "by" it


class Vocabulary:
    """The words for a game between two players. Each mapping is by value or outcome."""

    players: Mapping[str, str] = {"X": "X", "O": "O"}  # those who move, by what a page calls them
    values: Mapping[str, str] = {value: result(value) for value in ("X", "draw", "O")}
    counted_endings = ("X wins", "O wins", "draws", "share of draws")
    legend: Mapping[str, str] = {}  # what a figure's legend says in place of its usual words
    value_label = "Perfect play"
    colour_note = "Colour is the value under perfect play."
    decided_states = "won states, by the moves left under perfect play"
    moves_left = "moves left under perfect play"
    stop_after_moves = "."
    what_was_checked = "Every legal reply was checked."
    sequel_note = "An arrowhead leads on within a case, where the opponent's moves are forced."

    def ending(self, outcome: str) -> str:
        return "the game is over: " + ("it is a draw" if outcome == "draw" else f"{outcome} has won")

    def perfect_play(self, value: str, plies: int | None, played: int = 0) -> str:
        """Says how perfect play ends. `plies` are left, after those that were played."""
        if plies is None:
            return "a draw" if value == "draw" else f"{value} wins"
        if not plies:
            return self.ending(value)
        length = f"{count(plies, 'move')} in all"
        if played:
            length = f"{count(plies, 'more move')}, {played + plies} in all"
        return f"a draw, after {length}" if value == "draw" else f"{value} wins, within {length}"

    def outlook(self, turn: str, value: str, plies: int | None, played: int | None) -> str:
        """Returns a sentence on a position. `played` is None if the position doesn't tell how many moves made it."""
        if played is not None:
            verdict = self.perfect_play(value, plies, played)
        elif value == "draw":
            verdict = "a draw"
        else:
            verdict = f"{value} wins, within {count(plies or 0, 'more move')}"
        return f"{turn} With perfect play: {verdict}."

    def margin(self, score: float) -> str:
        """Says how play ends when each player does all that they can for the score."""
        result = f"{'X' if score > 0 else 'O'} wins by {signed(abs(score)).removeprefix('+')}" if score else "0, a tie"
        return f"{result}, when X plays for the most and O for the least"

    def merit(self, value_before: str, is_best: bool, keeps_value: bool) -> str:
        """Returns the remark beside a move."""
        if is_best:
            return "best"
        return "keeps the value" if keeps_value else "blunder"

    def task(self, mover: str, value: str) -> str:
        """Returns what a sheet of puzzles asks of its reader."""
        return f"{mover} to move and {'draw' if value == 'draw' else 'win'}"

    def effect(self, value: str, plies: int) -> str:
        """Says what a move achieves that keeps this value, and leaves so many plies."""
        return "holds the draw" if value == "draw" else f"wins within {count(plies, 'more move')}"

    def good_openings(self, openings: Openings) -> str:
        mover, good = openings.mover, openings.good
        if openings.value not in (mover, "draw"):
            slowest = "" if openings.best == good else f", most slowly after {any_of(openings.best)}"
            return f"none; {mover} loses after any{slowest}"
        keeps = "keeps the " + ("draw" if openings.value == "draw" else "win")
        if good == openings.legal:
            return f"every legal first move by {mover} {keeps}"
        if openings.are_cells:
            return f"{mover} {keeps} at {any_of(good)}, and at no other cell"
        return f"{mover} {keeps} by {any_of(good)}, and by no other move"

    def longest_win(self, moves: int, o_wins_somewhere: bool) -> dict[str, str]:
        """Returns a fact by its label, or nothing."""
        return {"Longest win": f"{count(moves, 'move')}, over all states, if the loser delays"}

    def random_play(self, x: float, o: float, draw: float, drawn: str) -> str:
        """Gives the chances. `drawn` says what becomes of the games that nobody wins."""
        gap = f"{100 * abs(x - o):.1f}" if abs(x - o) >= 0.0005 else "under 0.1"
        lean = "That favours neither" if abs(x - o) < 1e-12 else f"That favours {'X' if x > o else 'O'} by {gap} points"
        return f"X wins {percent(x)}, O wins {percent(o)}, and {percent(draw)} {drawn}. {lean}"

    def drawn_states(self, states: int, is_endless: bool) -> str:
        return count(states, "drawn state") + (": play can go on for ever" if is_endless else "")

    def perfect_game(self, winner: str, is_from_start: bool) -> str:
        """Names a game of best moves, from the start or else from a state that is furthest from the end."""
        return "one perfect game" if is_from_start else "one of the longest wins shown"

    def best_moves(self, how_drawn: str, winners: str) -> str:
        """Returns a note on a figure of the best moves. `winners` are the players who win from some state."""
        if not winners:
            return "Neither player wins from any of them."
        return f"{how_drawn}: the winner hurries, and the loser delays."

    def strategy_caption(self, player: str, value: str) -> str:
        """Names the states that a strategy reaches from one of this value."""
        return f"A strategy for {player}: one good move at each turn, and every reply"

    def settled_claim(self, value: str) -> str:
        """Returns the claim of an argument that has no moves to give."""
        return self.ending(value)

    def winning_claim(self, winner: str, loser: str, moves: str) -> str:
        return f"{winner} wins within {moves}, whatever {loser} does"

    def moves_in_a_row(self, player: str, verb: str, names: list[str]) -> str:
        """Returns a sentence of an argument, without its stop. `verb` is such as "take"."""
        return f"{player} {verb}s {'; then '.join(names)}"

    def move_caption(self, player: str, name: str) -> str:
        return f"{player} plays {name}"

    def has_won(self, winner: str) -> tuple[str, str]:
        """Returns the sentence and the caption that follow a winning move."""
        return f"{winner} has won.", "the game is won"


class PuzzleVocabulary(Vocabulary):
    players: Mapping[str, str] = {"X": "Player"}
    values: Mapping[str, str] = {"X": "solvable", "draw": "no solution", "O": "lost"}
    counted_endings = ("solved", "lost", "stuck", "share stuck")
    legend: Mapping[str, str] = {
        **{"X wins": "solvable", "draw": "no solution", "O wins": "lost", "game over": "play ends"},
        **{"X won": "solved", "O won": "lost", "drawn": "stuck", "X has won": "solved", "O has won": "lost"},
    }
    value_label = "Puzzle"
    colour_note = "Colour says whether it can be solved."
    decided_states = "states from which play ends in a solution or a loss, by the moves left"
    moves_left = "moves to a solution"
    stop_after_moves = ""  # so that a solution can be copied into a command
    what_was_checked = "No solution is shorter. That is known from listing every state."
    sequel_note = "The arrowheads follow a shortest solution, row by row."

    def ending(self, outcome: str) -> str:
        return {"X": "it is solved", "draw": "it is stuck", "O": "it is lost"}[outcome]

    def _solution(self, value: str, plies: int | None) -> str:
        return f"the shortest solution takes {count(plies or 0, 'move')}" if value == "X" else "there is no solution"

    def perfect_play(self, value: str, plies: int | None, played: int = 0) -> str:
        return f"X plays alone, and {self._solution(value, plies)}"

    def outlook(self, turn: str, value: str, plies: int | None, played: int | None) -> str:
        return f"From here, {self._solution(value, plies)}."

    def margin(self, score: float) -> str:
        return f"{signed(score)} is the most that can be had"

    def merit(self, value_before: str, is_best: bool, keeps_value: bool) -> str:
        if value_before != "X" or (keeps_value and not is_best):
            return ""
        return super().merit(value_before, is_best, keeps_value)

    def good_openings(self, openings: Openings) -> str:
        return f"a shortest solution begins with {any_of(openings.best)}" if openings.value == "X" else "none"

    def longest_win(self, moves: int, o_wins_somewhere: bool) -> dict[str, str]:
        if o_wins_somewhere:  # the longest might then be a loss
            return {}
        return {"Hardest state": f"{count(moves, 'move')} from a solution, of those that have one"}

    def random_play(self, x: float, o: float, draw: float, drawn: str) -> str:
        return f"with no limit on their number, random moves solve it {percent(x)} of the time"

    def drawn_states(self, states: int, is_endless: bool) -> str:
        return f"{count(states, 'state')} with no solution"

    def perfect_game(self, winner: str, is_from_start: bool) -> str:
        if winner == "O":
            return "a slowest loss"
        return "a shortest solution" if is_from_start else "a shortest solution, from a hardest state"

    def best_moves(self, how_drawn: str, winners: str) -> str:
        sentences = [f"{how_drawn}."] if winners else []
        if "X" not in winners:
            sentences.append("None of them can be solved.")
        return " ".join(sentences)

    def task(self, mover: str, value: str) -> str:
        return "Keep it solvable"

    def effect(self, value: str, plies: int) -> str:
        return f"leaves it {count(plies, 'move')} from a solution"

    def strategy_caption(self, player: str, value: str) -> str:
        return "A shortest solution" if value == "X" else "One way to play on, as there is no solution"

    def settled_claim(self, value: str) -> str:
        return "the puzzle is solved" if value == "X" else "the puzzle has no solution"

    def winning_claim(self, winner: str, loser: str, moves: str) -> str:
        return f"the puzzle can be solved in {moves}"

    def moves_in_a_row(self, player: str, verb: str, names: list[str]) -> str:
        return f"These moves solve it: {' '.join(names)}"

    def move_caption(self, player: str, name: str) -> str:
        return name

    def has_won(self, winner: str) -> tuple[str, str]:
        return "", "solved"


def vocabulary(is_puzzle: bool | None) -> Vocabulary:
    return PuzzleVocabulary() if is_puzzle else Vocabulary()
