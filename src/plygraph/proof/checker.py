"""Checks a certificate. It searches for nothing, and takes nothing from plygraph but the game's definition.

`docs/lemmas.md` states each lemma and proves it. A set of cells is an integer with a bit for each cell. Where
the mover chooses the mark, read "move" for "cell": each cell is two, and taking one of them removes the other.

Each case is checked by itself: every reply must have a step, and every step its reason. That is an induction on
the moves left in the real game, because a step that leads to a case has made at least one.
"""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from plygraph.game.limits import CELLS
from plygraph.game.masks import cells_of, mask_of
from plygraph.game.outcomes import PLAYERS, opponent
from plygraph.game.position import Position
from plygraph.game.reachability import reached_from_start
from plygraph.game.rules import Game
from plygraph.proof.certificate import Case, Certificate, Claim, Step

_SINGLE_CELLS = frozenset(1 << move for move in range(2 * CELLS))
# A proof names the same few sets again and again.
_mask, _cells = lru_cache(1 << 16)(mask_of), lru_cache(1 << 16)(cells_of)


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
        last_ply = self.claim.last_ply
        return self.winner is not None or not self.empty or (last_ply is not None and self.ply >= last_ply)


def last_cells(needs: Iterable[int]) -> frozenset[int]:
    """The needs of one cell."""
    return _SINGLE_CELLS.intersection(needs)


def weights(needs: list[int]) -> tuple[dict[int, int], int, int]:
    """A need of n cells weighs 2^-n. Gives the weight through each cell and in all, and the unit that stands for 1."""
    one = 1 << max(map(int.bit_count, needs), default=0)
    through: dict[int, int] = {}
    total = 0
    for need in needs:
        weight = one >> need.bit_count()
        total += weight
        for cell in _cells(need):
            through[cell] = through.get(cell, 0) + weight
    return through, total, one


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
        self.twins = game.moves_per_cell > 1  # whether the mover chooses the mark
        self.winners = {player: game.goal.line_outcome(player) for player in PLAYERS}  # of each player's line
        self.lines = {letter: game.deciding_lines(letter) for letter in PLAYERS}
        self.openings = game.as_moves(game.allowed(0))
        # An imagined game may outlast the real one.
        pattern = game.mover(0) + opponent(game.mover(0))
        self.movers = [pattern[ply % 2] if self.alternating else game.mover(ply) for ply in range(2 * cells + 2)]
        self.racing = self.lines_win and not self.gravity  # then an extra mark never hurts
        self.lines_through = lru_cache(1 << 16)(self._lines_through)

    def _lines_through(self, cells: int) -> list[int]:
        """Live or not. In a race, each need that holds these cells is the empty part of one of them."""
        return [line for line in self.game.line_masks if line & cells == cells]

    def state(self, claim: Claim, position: Position, ply: int, one_sided: bool = False) -> State:
        game = self.game

        def needs(letter: str) -> list[int]:
            own, other = position.marks(letter), position.marks(opponent(letter))
            cells = [line & ~own for line in self.lines[letter] if not line & other]
            return [game.as_moves(need, letter) for need in cells] if self.twins else cells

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
        return 1 << move | 1 << (move ^ 1) if self.twins else 1 << move

    def play(self, state: State, move: int) -> State:
        claim, ply, empty, mine, theirs, _ = state
        mark, mover, taken = 1 << move, self.movers[ply], self.taken_by(move)
        if state.over or not self.legal(state) & mark:
            raise FlawError("a move is not legal")
        keep = empty & ~taken
        if self.common:
            made, mine = mark in mine, [need & keep for need in mine if not need & (taken ^ mark)]
        elif mover == claim.holder:
            made, mine, theirs = mark in mine, [need & keep for need in mine], [n for n in theirs if not n & mark]
        else:
            made, theirs, mine = mark in theirs, [need & keep for need in theirs], [n for n in mine if not n & mark]
        winner = self.winners[mover] if made else None
        if self.scored and not keep and len(mine) != len(theirs):
            winner = claim.holder if len(mine) > len(theirs) else opponent(claim.holder)
        return self.in_time(State(claim, ply + 1, keep, mine, theirs, winner))

    def set_aside(self, state: State, pairs: Iterable[tuple[int, ...]]) -> State:
        """What is left of the game if the holder answers within these pairs. The opponent may get any paired cell."""
        masks, empty = list(map(_mask, pairs)), state.empty
        paired = reduce(or_, masks, 0)
        require(set(map(int.bit_count, masks)) <= {2} and not paired & ~empty, "a pair is not two empty cells")
        require(paired.bit_count() == 2 * len(masks), "two pairs overlap")
        stopped = {line & empty for pair in masks for line in self.lines_through(pair)}
        theirs = [need & ~paired for need in state.theirs if need not in stopped]
        require(all(theirs), "a line has only paired cells, and no pair")
        mine = [need for need in state.mine if not need & paired]
        return State(state.claim, state.ply, empty, mine, theirs, state.winner)

    def is_harmless(self, state: State) -> bool:
        """Whether no line can win for the holder's opponent. A line that has been made needs no cells."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        if self.scored:
            return len(state.theirs) <= state.mine.count(0) or state.moves_left < state.empty.bit_count()
        within_reach = {holder: state.mine, other: state.mine if self.common else state.theirs}
        return not any(needs and self.winners[maker] == other for maker, needs in within_reach.items())

    def is_ahead(self, state: State) -> bool:
        return self.scored and state.mine.count(0) > len(state.theirs) and state.moves_left >= state.empty.bit_count()

    def has_choice(self, state: State) -> bool:
        """Whether the holder can't win with this move, and has several that lose neither now nor to the next."""
        holder, other = state.claim.holder, opponent(state.claim.holder)
        moves, ending = self.legal(state), 0 if self.scored else sum(last_cells(state.mine))
        if moves & ending and self.winners[holder] == holder:
            return False
        moves &= ~ending
        if self.movers[state.ply + 1] != other or self.winners[other] != other or state.moves_left < 2:
            return moves.bit_count() > 1
        threats = sum(last_cells(state.mine if self.common else state.theirs))
        if not threats:
            return moves.bit_count() > 1
        if not self.gravity and not self.twins:  # only a move on a threat's cell stops it
            return False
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
        self.image_of = lru_cache(1 << 18)(self._image_of)

    def _image_of(self, symmetry: int, moves: int) -> int:
        require(symmetry in range(len(self.certificate.symmetries)), "a symmetry that is cited is missing")
        image = self.certificate.symmetries[symmetry]
        return sum(1 << image[move] for move in cells_of(moves))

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
            served = replies & ~self.near_run(state._replace(ply=state.ply + 1), step.run)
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
        elif step.reason == "alike":
            self.check_alike(state, step)
        else:
            require(not self.holder_moves(state), "the holder has no move")
            self.check_waiting(state, step)

    def check_waiting(self, state: State, step: Step) -> None:
        """The reasons that are given with the opponent to move."""
        if step.pairs or step.reason in ("pairing", "potential"):
            require(self.racing and self.alternating, f"a {step.reason} is not sound under these rules")
            require(state.claim.aim == "block", "a defence can't win")
            state = self.set_aside(state, step.pairs)
        if step.reason == "pairing":
            require(not state.theirs, "a line has no pair")
        elif step.reason == "potential":
            through, total, one = weights(state.theirs)
            require(total + max(through.values(), default=0) < one, "the potential is too large")
        elif step.reason == "follow-up":
            self.check_follow_up(state)
        elif step.reason == "mirror":
            self.check_mirror(state, -1 if step.symmetry is None else step.symmetry)
        else:
            require(step.reason == "case", "the game is not over")
            self.check_link(state, self.state_of(self.cited(step)), step)

    def check_run(self, state: State, run: tuple[int, ...]) -> tuple[int, int]:
        """Returns the cells that the run takes or threatens, and those of them that the opponent is forced to take."""
        require(self.racing and self.alternating, "a run of threats is not sound under these rules")
        require(self.holder_moves(state), "a run of threats starts out of turn")
        require(not run or self.legal(state) >> run[0] & 1, "a move is not legal")
        mine, theirs, empty, moves_left = set(state.mine), set(state.theirs), state.empty, state.moves_left
        threats, counters = sum(last_cells(mine)), sum(last_cells(theirs))
        free, own, answers = empty, 0, 0
        for cell in run:
            mark = 1 << cell
            if not mark & free or moves_left < 1:
                raise FlawError("a move is not legal")
            own, free, threats = own | mark, free ^ mark, threats & free
            for line in self.lines_through(mark):
                if (line & free).bit_count() <= 1 and not line & answers and line & empty in mine:
                    if not line & free:
                        return own | answers, answers
                    threats |= line & free
            if counters & free:
                raise FlawError("a run of threats ignores a counter-threat")
            if not threats or moves_left < 3:
                raise FlawError("a move in a run threatens nothing")
            if threats.bit_count() > 1:
                return own | answers | threats, answers
            answers, free, moves_left = answers | threats, free ^ threats, moves_left - 2
            for line in self.lines_through(threats):
                if (line & free).bit_count() == 1 and not line & own and line & empty in theirs:
                    counters |= line & free
        raise FlawError("a run of threats does not end in a win")

    def near_run(self, state: State, run: tuple[int, ...]) -> int:
        """Checks a run, and gives the cells on which a further mark of the opponent's could have mattered."""
        used, answers = self.check_run(state, run)
        return reduce(or_, [need for need in state.theirs if (need & ~answers).bit_count() <= 2], used)

    def is_barred(self, need: int, mirror: int) -> bool:
        """Whether the mirror keeps a line from being completed: its answer to one of the line's moves spoils it."""
        answers = self.image_of(mirror, need)
        if self.twins:
            return any(answers >> (move ^ 1) & 1 for move in cells_of(need))
        return not self.common and bool(answers & need)

    def check_mirror(self, state: State, mirror: int) -> None:
        sound = self.alternating and not self.lines_win and not (self.gravity and self.common)
        require(sound, "a mirror is not sound under these rules")
        for move in cells_of(state.empty):
            answer = self.image_of(mirror, 1 << move)
            is_paired = answer & state.empty & ~self.taken_by(move) and self.image_of(mirror, answer) == 1 << move
            require(is_paired, "a mirror does not pair off the empty cells")
        holder, other = state.claim.holder, opponent(state.claim.holder)
        mine, theirs = ([n for n in needs if not self.is_barred(n, mirror)] for needs in (state.mine, state.theirs))
        theirs = mine if self.common else theirs
        if self.scored:
            unmatched = Counter(self.image_of(mirror, need) for need in theirs) - Counter(mine)
            require(not unmatched, "a mirror leaves the opponent a line that has no image")
        for need in theirs if self.winners[other] == other else ():
            image, seizes = self.image_of(mirror, need), self.common and self.winners[holder] == holder
            is_met = seizes and need.bit_count() > 1 and image in mine and (image == need or not image & need)
            require(is_met, "a mirror lets the opponent complete a line")
        for need in mine if self.winners[holder] == other else ():
            image = self.image_of(mirror, need)
            require(not image & need and _each_holds_one([image], theirs), "a mirror may complete a losing line")
        if state.claim.aim == "make":
            wins = mine.count(0) > theirs.count(0) if self.scored else self.common and not self.twins and mine
            require(wins and state.moves_left >= state.empty.bit_count(), "a mirror does not force a win")

    def check_follow_up(self, state: State) -> None:
        require(self.gravity and self.lines_win and self.alternating, "follow-up is not sound under these rules")
        require(state.ply or not self.game.banned, "follow-up is not sound before a banned opening")
        require(state.empty.bit_count() % 2 == 0, "follow-up needs an even number of empty cells")
        own = self.followers(state)
        require(all(need & own for need in state.theirs), "follow-up leaves the opponent a line")
        if state.claim.aim == "make":
            require(state.moves_left >= state.empty.bit_count(), "follow-up may take too long")
            require(any(not need & ~own for need in state.mine), "follow-up makes no line")

    def cited(self, step: Step) -> Case:
        require(step.target in range(len(self.certificate.cases)), "a case that is cited is missing")
        return self.certificate.cases[step.target or 0]

    def check_alike(self, state: State, step: Step) -> None:
        case = self.cited(step)
        serving = case.steps.get(step.run[0]) if len(step.run) == 1 else None
        require(serving and serving.reason != "alike", "a reply that is cited has no answer of its own")
        cited = self.play(self.state_of(case), step.run[0])
        to_move = not step.answers and not cited.over and self.holder_moves(state) and self.holder_moves(cited)
        require(to_move, "two positions are said to be alike, but the holder is not to move in both")
        self.check_link(state, cited, step)

    def check_link(self, state: State, cited: State, step: Step) -> None:
        """The position, moved by the symmetry, must be at least as good for the holder as the one that is cited."""
        mine, theirs, empty = state.mine, state.theirs, state.empty
        if step.symmetry is not None:
            mine, theirs = ([self.image_of(step.symmetry, need) for need in needs] for needs in (mine, theirs))
            empty = self.image_of(step.symmetry, empty)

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


def check_beginning(checker: Checker) -> None:
    """All but the cases."""
    certificate = checker.certificate
    game, root = certificate.game, certificate.root
    check_root(game, root)
    for image in certificate.symmetries:
        checker.check_symmetry(image)
    for claim, step in certificate.claims.items():
        try:
            checker.check_step(checker.state(claim, root, root.ply), step)
        except FlawError as flaw:
            raise FlawError(f"{claim.holder}'s strategy fails at the start, {game.spell(root)}: {flaw}") from None


def check_cases(checker: Checker, numbers: range) -> int:
    """Returns their choices."""
    game, before = checker.game, checker.choices
    for number in numbers:
        case = checker.certificate.cases[number]
        try:
            require(0 <= case.ply < game.playable.bit_count(), "its ply is impossible")
            checker.check_case(case)
        except FlawError as flaw:
            board = game.spell(case.position)
            raise FlawError(f"{case.claim.holder}'s strategy fails in case {number}, {board}: {flaw}") from None
    return checker.choices - before
