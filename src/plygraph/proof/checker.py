"""Checks a certificate. It searches for nothing, and takes nothing from plygraph but the game's definition.

`docs/lemmas.md` states each lemma and proves it. A set of cells is an integer with a bit for each cell. Where
the mover chooses the mark, read "move" for "cell": each cell is two, and taking one of them removes the other.

Each case is checked by itself: every reply must have a step, and every step its reason. That is an induction on
the moves left in the real game, because a step that leads to a case has made at least one.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from plygraph.game.masks import cells_of, mask_of
from plygraph.game.outcomes import PLAYERS, opponent
from plygraph.game.position import Position
from plygraph.game.reachability import reached_from_start
from plygraph.game.rules import Game
from plygraph.proof.certificate import Case, Certificate, Claim, Step


class FlawError(Exception):
    """The certificate does not show what it claims."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise FlawError(fault)


class State(NamedTuple):
    """A position, as the holder of a claim sees it. A live line's *need* is its empty cells."""

    claim: Claim
    ply: int
    empty: int
    mine: list[int]  # the needs of the holder's lines; or of every line, where marks are nobody's own
    theirs: list[int]
    winner: str | None = None  # once a line has ended the game

    @property
    def moves_left(self) -> float:
        return math.inf if self.claim.last_ply is None else self.claim.last_ply - self.ply

    @property
    def over(self) -> bool:
        return bool(self.winner) or not self.empty or self.moves_left <= 0


def last_cells(needs: Iterable[int]) -> set[int]:
    """The needs of one cell."""
    return {need for need in needs if need.bit_count() == 1}


def set_aside(state: State, pairs: Iterable[tuple[int, ...]]) -> State:
    """What is left of the game if the holder answers within these pairs. The opponent may get any paired cell."""
    paired, theirs = 0, state.theirs
    for cells in pairs:
        pair = mask_of(cells)
        require(pair.bit_count() == 2 and not pair & ~state.empty, "a pair is not two empty cells")
        require(not pair & paired, "two pairs overlap")
        paired |= pair
        theirs = [need for need in theirs if need & pair != pair]
    theirs = [need & ~paired for need in theirs]
    require(all(theirs), "a line has only paired cells, and no pair")
    return state._replace(mine=[need for need in state.mine if not need & paired], theirs=theirs)


def weights(needs: list[int]) -> tuple[dict[int, int], int, int]:
    """A need of n cells weighs 2^-n. Gives the weight through each cell and in all, and the unit that stands for 1."""
    one = 1 << max((need.bit_count() for need in needs), default=0)
    through: dict[int, int] = {}
    for need in needs:
        for cell in cells_of(need):
            through[cell] = through.get(cell, 0) + (one >> need.bit_count())
    return through, sum(one >> need.bit_count() for need in needs), one


def companions(state: State, cell: int) -> int:
    """The empty cells that lie on every live line through this one."""
    common = state.empty
    for need in state.mine + state.theirs:
        if need >> cell & 1:
            common &= need
    return common


class Rules:
    """Play, and the conditions under which the lemmas hold."""

    def __init__(self, game: Game) -> None:
        self.game, cells = game, game.playable.bit_count()
        self.gravity = len(game.stacks) < cells
        self.common, self.scored, self.alternating = game.marks != "own", game.goal.scored, game.alternates
        own_lines_win = all(game.goal.line_outcome(player) in (player, None) for player in PLAYERS)
        self.lines_win = own_lines_win and not self.common and not self.scored
        self.openings = game.as_moves(game.allowed(0))
        # An imagined game may outlast the real one.
        pattern = game.mover(0) + opponent(game.mover(0))
        self.movers = [pattern[ply % 2] if self.alternating else game.mover(ply) for ply in range(2 * cells + 2)]
        self.racing = self.lines_win and not self.gravity  # then an extra mark never hurts

    def state(self, claim: Claim, position: Position, ply: int, one_sided: bool = False) -> State:
        game = self.game

        def needs(letter: str) -> list[int]:
            own, other = position.marks(letter), position.marks(opponent(letter))
            return [game.as_moves(line & ~own, letter) for line in game.deciding_lines(letter) if not line & other]

        mine = [] if one_sided and claim.aim == "block" else needs(claim.holder)
        theirs = [] if one_sided and claim.aim == "make" else needs(opponent(claim.holder))
        if self.common:
            mine, theirs = mine + theirs, []
        require(self.scored or all(mine + theirs), "the game is already over")
        return self.in_time(State(claim, ply, game.as_moves(game.playable & ~position.taken), mine, theirs))

    def in_time(self, state: State) -> State:
        """Without the lines that their player has too few moves left to complete."""
        if state.claim.last_ply is None:
            return state
        movers = self.movers[state.ply : state.claim.last_ply]
        own = len(movers) if self.common else movers.count(state.claim.holder)
        return state._replace(
            mine=[need for need in state.mine if need.bit_count() <= own],
            theirs=[need for need in state.theirs if need.bit_count() <= len(movers) - own],
        )

    def holder_moves(self, state: State) -> bool:
        return self.movers[state.ply] == state.claim.holder

    def legal(self, state: State) -> int:
        moves = state.empty if state.ply else state.empty & self.openings
        if self.gravity:
            lowest = 0
            for stack in self.game.move_stacks:
                for move in stack:
                    if state.empty >> move & 1:
                        lowest |= 1 << move
                        break
            moves &= lowest
        return moves

    def taken_by(self, move: int) -> int:
        """The move itself and, where the mover chooses the mark, the other move on its cell."""
        return 1 << move if self.game.moves_per_cell == 1 else 1 << move | 1 << (move ^ 1)

    def play(self, state: State, move: int) -> State:
        mark, mover = 1 << move, self.movers[state.ply]
        require(not state.over and self.legal(state) & mark, "a move is not legal")
        taken = self.taken_by(move)
        holder, keep = state.claim.holder, ~taken
        if self.common:
            made = mark in state.mine
            mine, theirs = [need & keep for need in state.mine if not need & taken & ~mark], state.theirs
        else:
            own, other = (state.mine, state.theirs) if mover == holder else (state.theirs, state.mine)
            made = mark in own
            own, other = [need & keep for need in own], [need for need in other if not need & mark]
            mine, theirs = (own, other) if mover == holder else (other, own)
        winner = self.game.goal.line_outcome(mover) if made else None
        if self.scored and not state.empty & keep and len(mine) != len(theirs):
            winner = holder if len(mine) > len(theirs) else opponent(holder)
        return self.in_time(State(state.claim, state.ply + 1, state.empty & keep, mine, theirs, winner))

    def is_harmless(self, state: State) -> bool:
        """Whether no line can win for the holder's opponent. A line that has been made needs no cells."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        if self.scored:
            return len(state.theirs) <= state.mine.count(0) or state.moves_left < state.empty.bit_count()
        within_reach = {holder: state.mine, other: state.mine if self.common else state.theirs}
        return not any(needs and self.game.goal.line_outcome(maker) == other for maker, needs in within_reach.items())

    def is_ahead(self, state: State) -> bool:
        return self.scored and state.mine.count(0) > len(state.theirs) and state.moves_left >= state.empty.bit_count()

    def has_choice(self, state: State) -> bool:
        """Whether the holder can't win with this move, and has several that lose neither now nor to the next."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        moves, ending = self.legal(state), 0 if self.scored else sum(last_cells(state.mine))
        if moves & ending and self.game.goal.line_outcome(holder) == holder:
            return False
        moves &= ~ending
        if self.movers[state.ply + 1] != other or self.game.goal.line_outcome(other) != other or state.moves_left < 2:
            return moves.bit_count() > 1
        threats = sum(last_cells(state.mine if self.common else state.theirs))
        if not threats:
            return moves.bit_count() > 1
        left = (state.empty & ~self.taken_by(move) for move in cells_of(moves))
        return sum(not threats & self.legal(state._replace(ply=1, empty=empty)) for empty in left) > 1

    def followers(self, state: State) -> int:
        """The cells that follow-up gets: every second one from the top of a column, but not its lowest empty one."""
        return mask_of(cell for stack in self.game.stacks for cell in stack[::-2]) & state.empty & ~self.legal(state)


class Checker(Rules):
    def __init__(self, certificate: Certificate) -> None:
        super().__init__(certificate.game)
        self.certificate = certificate
        self.choices = 0  # in the steps that have been checked

    def check_symmetry(self, image: tuple[int, ...]) -> None:
        """What is compared after a symmetry is the lines' needs, so only gravity has to be kept here."""
        require(sorted(image) == list(range(len(self.game.move_names))), "a symmetry is not a permutation of the cells")
        cells = {(self.game.cell_of(move), self.game.cell_of(to)) for move, to in enumerate(image)}
        require(len(cells) == len(self.game.names), "a symmetry parts the two moves of a cell")
        stacks = set(self.game.move_stacks)
        require({tuple(image[cell] for cell in stack) for stack in stacks} == stacks, "a symmetry breaks a column")

    def state_of(self, case: Case) -> State:
        require(self.racing or not case.one_sided, "lines are left out where an extra mark can hurt")
        return self.state(case.claim, case.position, case.ply, case.one_sided)

    def check_case(self, case: Case) -> None:
        state = self.state_of(case)
        require(not state.over and not self.holder_moves(state), "it is not the opponent's move")
        covered, legal = 0, self.legal(state)
        for reply, step in case.steps.items():
            if reply is not None:
                try:
                    self.check_step(self.play(state, reply), step)
                except FlawError as flaw:
                    raise FlawError(f"after {self.movers[state.ply]}{self.game.move_names[reply]}, {flaw}") from None
                covered |= 1 << reply
        if None in case.steps:
            covered |= self.served_by(state, case.steps[None], legal & ~covered)
        for reply in cells_of(legal & ~covered):
            dominated = self.racing and companions(state, reply) & covered
            require(dominated, f"{self.movers[state.ply]}{self.game.move_names[reply]} has no answer")

    def served_by(self, state: State, step: Step, replies: int) -> int:
        """The replies after which one step holds."""
        served = 0
        if step.reason == "threats" and not step.answers:
            # If the run wins after a pass, it wins after any reply that stays away from it.
            served = replies & ~self.check_run(state._replace(ply=state.ply + 1), step.run)
        for reply in cells_of(replies & ~served):
            try:
                self.check_step(self.play(state, reply), step)
                served |= 1 << reply
            except FlawError:
                continue
        return served

    def answer(self, state: State, move: int) -> State:
        """Make a move of the holder's. It is a *choice* unless it wins, or is the only one that doesn't lose."""
        after = self.play(state, move)
        self.choices += self.has_choice(state)
        return after

    def check_step(self, state: State, step: Step) -> None:
        claim = state.claim
        for answer in step.answers:
            if not state.over:
                require(self.holder_moves(state), "the holder moves out of turn")
                state = self.answer(state, answer)
        if state.over:
            require(state.winner != opponent(claim.holder), f"{state.winner} wins")
            require(state.winner or claim.aim == "block", f"play ends, and no line has won for {claim.holder}")
        elif step.reason == "harmless":
            require(claim.aim == "block" and self.is_harmless(state), "a line can still win for the opponent")
        elif step.reason == "ahead":
            require(self.is_ahead(state), "the opponent can still make as many lines")
        elif step.reason == "threats":
            self.check_run(state, step.run)
        else:
            require(not self.holder_moves(state), "the holder has no move")
            self.check_waiting(state, step)

    def check_waiting(self, state: State, step: Step) -> None:
        """The reasons that are given with the opponent to move."""
        if step.pairs or step.reason in ("pairing", "potential"):
            require(self.racing and self.alternating, f"a {step.reason} is not sound under these rules")
            require(state.claim.aim == "block", "a defence can't win")
            state = set_aside(state, step.pairs)
        if step.reason == "pairing":
            require(not state.theirs, "a line has no pair")
        elif step.reason == "potential":
            through, total, one = weights(state.theirs)
            require(total + max(through.values(), default=0) < one, "the potential is too large")
        elif step.reason == "follow-up":
            self.check_follow_up(state)
        else:
            require(step.reason == "case", "the game is not over")
            self.check_link(state, step)

    def check_run(self, state: State, run: tuple[int, ...]) -> int:
        """Returns the cells on which a further mark of the opponent's could have mattered."""
        require(self.racing and self.alternating, "a run of threats is not sound under these rules")
        require(self.holder_moves(state), "a run of threats starts out of turn")
        require(self.legal(state) & mask_of(run[:1]), "a move is not legal")
        cells, own, answers = mask_of(run), 0, 0
        usable = [need for need in state.mine if (need & ~cells).bit_count() <= 1]  # no other line can be a threat
        counters = last_cells(state.theirs)
        for number, cell in enumerate(run):
            mark, moves_left = 1 << cell, state.moves_left - 2 * number
            require(mark & state.empty & ~own & ~answers and moves_left >= 1, "a move is not legal")
            own |= mark
            needs = [need & ~own for need in usable if not need & answers]
            threats = set() if 0 in needs else last_cells(needs)
            if 0 not in needs:
                require(counters <= {mark}, "a run of threats ignores a counter-threat")
                require(threats and moves_left >= 3, "a move in a run threatens nothing")
            if len(threats) != 1:
                near = (need for need in state.theirs if (need & ~answers).bit_count() <= 2)
                return reduce(or_, near, own | answers | sum(threats))
            answer = threats.pop()
            answers |= answer
            counters = last_cells([need & ~answers for need in state.theirs if need & answer and not need & own])
        raise FlawError("a run of threats does not end in a win")

    def check_follow_up(self, state: State) -> None:
        require(self.gravity and self.lines_win and self.alternating, "follow-up is not sound under these rules")
        require(state.ply or not self.game.banned, "follow-up is not sound before a banned opening")
        require(state.empty.bit_count() % 2 == 0, "follow-up needs an even number of empty cells")
        own = self.followers(state)
        require(all(need & own for need in state.theirs), "follow-up leaves the opponent a line")
        if state.claim.aim == "make":
            require(state.moves_left >= state.empty.bit_count(), "follow-up may take too long")
            require(any(not need & ~own for need in state.mine), "follow-up makes no line")

    def check_link(self, state: State, step: Step) -> None:
        """The position, moved by the symmetry, must be at least as good for the holder as the case that is cited."""
        cases, symmetries = self.certificate.cases, self.certificate.symmetries
        require(step.target in range(len(cases)), "a case that is cited is missing")
        cited = self.state_of(cases[step.target or 0])
        mine, theirs, empty = state.mine, state.theirs, state.empty
        if step.symmetry is not None:
            require(step.symmetry in range(len(symmetries)), "a symmetry that is cited is missing")
            image = symmetries[step.symmetry]
            mine, theirs = ([mask_of(image[c] for c in cells_of(need)) for need in needs] for needs in (mine, theirs))
            empty = mask_of(image[cell] for cell in cells_of(empty))

        fault = f"the position is not as good as case {step.target}"
        banned = self.game.banned and not cited.ply
        if self.racing and self.alternating and not banned:  # only the time that is left matters, not the ply
            more, less = (cited, state) if state.claim.aim == "block" else (state, cited)
            require(cited.claim.aim == state.claim.aim and more.moves_left >= less.moves_left, fault)
        else:
            require((cited.claim, cited.ply) == (state.claim, state.ply), fault)
        require(cited.mine or cited.claim.aim == "block" or not self.racing, fault)  # or the board might just fill
        if self.racing and not banned:
            require(_each_holds_one(theirs, cited.theirs) and _each_holds_one(cited.mine, mine), fault)
        else:
            tally = Counter if self.scored else set  # a second line with the same need matters only to a score
            require((tally(mine), tally(theirs), empty) == (tally(cited.mine), tally(cited.theirs), cited.empty), fault)
            require(not banned or step.symmetry is None, fault)


def _each_holds_one(needs: list[int], smaller: list[int]) -> bool:
    return all(any(not small & ~need for small in smaller) for need in set(needs).difference(smaller))


def check_root(game: Game, root: Position) -> None:
    if not reached_from_start(game, root):
        raise FlawError(f"Play from {game.spell(game.start)} does not reach its root, {game.spell(root)}")
    if game.depth is not None and root.ply > game.start.ply + game.depth:
        raise FlawError(f"Its root, {game.spell(root)}, lies past 'depth: {game.depth}'")


def check(certificate: Certificate, advance: Callable[[], None] = lambda: None) -> int:
    """Raises FlawError, which names the position, unless every claim is proved. Returns the number of choices.

    `advance` is called for each case.
    """
    checker, game, root = Checker(certificate), certificate.game, certificate.root
    check_root(game, root)
    for image in certificate.symmetries:
        checker.check_symmetry(image)
    for claim, step in certificate.claims.items():
        try:
            checker.check_step(checker.state(claim, root, root.ply), step)
        except FlawError as flaw:
            raise FlawError(f"{claim.holder}'s strategy fails at the start, {game.spell(root)}: {flaw}") from None
    for number, case in enumerate(certificate.cases):
        try:
            require(0 <= case.ply < game.playable.bit_count(), "its ply is impossible")
            checker.check_case(case)
        except FlawError as flaw:
            board = game.spell(case.position)
            raise FlawError(f"{case.claim.holder}'s strategy fails in case {number}, {board}: {flaw}") from None
        advance()
    return checker.choices
