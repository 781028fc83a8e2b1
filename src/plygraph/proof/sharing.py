"""Makes a winning strategy smaller at its top, where one case can be a tenth of it.

On a board with many symmetries, two of the opponent's first replies can often be answered so as to reach the same
position. The search settles each reply by itself, and finds such answers only by chance.
"""

from collections import defaultdict

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import opponent
from plygraph.games.permutations import moved
from plygraph.games.position import Position
from plygraph.proof.certificate import Case
from plygraph.proof.question import lemmas_for, question_of
from plygraph.proof.search import Search

_LEAST_ORDER = 16  # with fewer symmetries, few answers are shared
_LEAST_NODES = 300_000  # a shorter search has a small proof, and listing the answers would outlast it
_SHARE = 0.4  # of the visits that the search took, which may be spent again here
_TRIES = 4  # positions that may prove too hard before those are used up
_MOST_NODES = 300_000  # for one of them; the clock is not read meanwhile


def _shared_answers(search: Search, start: Position) -> dict[Position, set[Position]]:
    """Returns each position that follows several kinds of reply, up to symmetry, and those replies."""
    game, reached = search.game, defaultdict[Position, set[Position]](set)

    def least_image(position: Position) -> Position:
        x_images, o_images = (moved(search.group, marks).tolist() for marks in position)
        return Position(*min(zip(x_images, o_images, strict=True)))

    def children(position: Position) -> set[Position]:
        return {least_image(game.after(position, move)) for move in game.legal(position)}

    for reply in children(start):
        search.check_deadline()
        for answer in children(reply):
            reached[answer].add(reply)
    return {answer: replies for answer, replies in sorted(reached.items()) if len(replies) > 1}


def _lead(game: PlacingRules, position: Position, holder: str) -> int:
    """Returns how far the holder is ahead in live lines, where each mark doubles a line's worth."""
    own, other = position.marks(holder), position.marks(opponent(holder))

    def worth(marks: int, spoilers: int) -> int:
        return sum(1 << (line & marks).bit_count() for line in game.line_masks if not line & spoilers)

    return worth(own, other) - worth(other, own)


def shared_cases(search: Search, first: Case) -> list[Position]:
    """Returns won positions, two plies after a winner's first case, that each serve several replies and none twice."""
    game, claim = search.game, first.claim
    question = question_of(game, claim)
    is_worth_it = len(search.group) >= _LEAST_ORDER and search.nodes >= _LEAST_NODES
    if not is_worth_it or not lemmas_for(game, question).tempo or first.ply != first.position.ply:
        return []
    is_won, candidates = search.oracle(question, True), _shared_answers(search, first.position)
    budget = int(_SHARE * search.nodes)
    limit = search.nodes + budget
    chosen: list[Position] = []
    served: set[Position] = set()
    for position in sorted(candidates, key=lambda position: -_lead(game, position, claim.holder)):
        if search.nodes < limit and not candidates[position] & served and not game.outcome(position):
            search.check_deadline()
            if is_won(position, min(budget // _TRIES, _MOST_NODES)):
                chosen.append(position)
                served |= candidates[position]
    return chosen
