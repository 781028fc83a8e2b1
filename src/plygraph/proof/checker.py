"""Checks a certificate. It searches for nothing, and takes nothing from plygraph but the game's definition.

`docs/lemmas.md` states each lemma and proves it. `model.py` lists the games for which they are proved,
`checker_rules.py` has the positions that they speak of, and `runs.py` checks runs of threats.

Each case is checked by itself: every reply must have a step, and every step its reason. That is an induction on
the moves left in the real game, because a step that leads to a case has made at least one.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from plygraph.games.board_game import PlacingRules
from plygraph.games.outcomes import opponent
from plygraph.games.position import Position, cells_of
from plygraph.games.reachability import reached_from_start
from plygraph.proof.certificate import Case, Certificate, Step
from plygraph.proof.checker_rules import FlawError, Rules, State, dominators, require, weights
from plygraph.proof.model import check_game
from plygraph.proof.runs import Runs

# Besides its answers, a step may have only these parts. A strategy would act on any other, unchecked.
_PARTS_BY_REASON = {
    "threats": ("run",),
    "pairing": ("pairs",),
    "potential": ("pairs",),
    "mirror": ("symmetry",),
    "case": ("pairs", "target", "symmetry"),
    "alike": ("run", "target", "symmetry"),
}
_REMEMBERED_IMAGES = 1 << 12  # for each symmetry, as neighbouring cases have many needs in common
_REMEMBERED_CASES = 1 << 12  # and cite the same ones


class Checker(Rules):
    """Checks the parts of one certificate. Each `check_*` method raises FlawError if its part does not hold."""

    def __init__(self, certificate: Certificate) -> None:
        check_game(certificate.game)
        super().__init__(certificate.game)
        self.certificate = certificate
        self.choices = 0  # in the steps that have been checked
        self.moved_by = cache(_moved_by)
        self._case_state = lru_cache(_REMEMBERED_CASES)(self.state)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickles the checker as its certificate alone, since its caches can't be sent to another process."""
        return Checker, (self.certificate,)

    def symmetry_of(self, step: Step) -> tuple[int, ...]:
        """Returns the symmetry that a step cites."""
        require(step.symmetry in range(len(self.certificate.symmetries)), "a symmetry that is cited is missing")
        return self.certificate.symmetries[step.symmetry or 0]

    def check_symmetry(self, image: tuple[int, ...]) -> None:
        """Checks that a symmetry permutes the cells and keeps the columns.

        It need not keep the lines, because the needs are compared wherever it is used.
        """
        require(sorted(image) == list(range(len(self.game.move_names))), "a symmetry is not a permutation of the cells")
        cells = {(self.game.cell_of(move), self.game.cell_of(to)) for move, to in enumerate(image)}
        require(len(cells) == len(self.game.names), "a symmetry parts the two moves of a cell")
        stacks = set(self.game.move_stacks)
        require({tuple(image[cell] for cell in stack) for stack in stacks} == stacks, "a symmetry breaks a column")

    def state_of(self, case: Case) -> State:
        """Returns a case's position, as its holder sees it."""
        require(self.racing or not case.one_sided, "lines are left out where an extra mark can hurt")
        return self._case_state(case.claim, case.position, case.ply, case.one_sided)

    def check_case(self, case: Case) -> None:
        """Checks that each legal reply in a case has a step that holds, or is dominated by one that has."""
        state = self.state_of(case)
        require(not state.over and not self.holder_moves(state), "it is not the opponent's move")
        covered, legal = 0, self.legal(state)
        runs = self.runs_from(state) if any(map(_is_run, case.steps.values())) else None
        for reply, step in case.steps.items():
            _check_parts(step)
            if reply is not None:
                try:
                    if runs and _is_run(step) and legal >> reply & 1:
                        runs.check(step.run, state.moves_left - 1, reply)
                    else:
                        self.check_step(self.play(state, reply), step)
                except FlawError as flaw:
                    raise FlawError(f"after {self.movers[state.ply]}{self.game.move_names[reply]}, {flaw}") from None
                covered |= 1 << reply
        if None in case.steps:
            covered |= self.served_by(state, case.steps[None], legal & ~covered, runs)
        for reply in cells_of(legal & ~covered):
            dominated = self.racing and dominators(state, reply) & covered
            require(dominated, f"{self.movers[state.ply]}{self.game.move_names[reply]} has no answer")

    def runs_from(self, state: State) -> Runs:
        """Returns a checker of runs of threats from this position, if the rules make runs sound."""
        require(self.racing and self.alternating, "a run of threats is not sound under these rules")
        return Runs(state)

    def served_by(self, state: State, step: Step, replies: int, runs: Runs | None = None) -> int:
        """Returns those of the replies after which this one step holds."""
        if _is_run(step):
            runs = runs or self.runs_from(state)
            # If a run wins after a pass, it wins after any reply that stays away from it.
            served = replies & ~runs.near(step.run)
        else:
            runs, served = None, 0
        for reply in cells_of(replies & ~served):
            try:
                if runs:
                    runs.check(step.run, state.moves_left - 1, reply)
                else:
                    self.check_step(self.play(state, reply), step)
                served |= 1 << reply
            except FlawError:
                continue
        return served

    def answer(self, state: State, move: int) -> State:
        """Returns the position after a move of the holder's, and counts it if it was a choice.

        A move is a *choice* unless it wins, or is the only one that doesn't lose.
        """
        after = self.play(state, move)
        if self.has_choice(state):
            self.choices += 1
        return after

    def check_step(self, state: State, step: Step) -> None:
        """Plays a step's answers, and checks its reason in the position that they lead to."""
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
        """Checks one of the reasons that are given with the opponent to move."""
        if step.pairs or step.reason in ("pairing", "potential"):
            require(self.racing and self.alternating, f"a {step.reason} is not sound under these rules")
            require(state.claim.aim == "block", "a defence can't win")
            state = self.set_aside(state, step.pairs)
        if step.reason == "pairing":
            require(not state.theirs, "a line has no pair")
        elif step.reason == "potential":
            through, total, one = weights(self.least(state.theirs))
            require(total + max(through.values(), default=0) < one, "the potential is too large")
        elif step.reason == "follow-up":
            self.check_follow_up(state)
        elif step.reason == "mirror":
            self.check_mirror(state, self.symmetry_of(step))
        else:
            require(step.reason == "case", "the game is not over")
            self.check_link(state, self.state_of(self.cited(step)), step)

    def check_run(self, state: State, run: tuple[int, ...]) -> None:
        """Checks that the holder, who must be to move, wins by this run of threats."""
        runs = self.runs_from(state)
        require(self.holder_moves(state), "a run of threats starts out of turn")
        require(not run or self.legal(state) >> run[0] & 1, "a move is not legal")
        runs.check(run, state.moves_left)

    def is_barred(self, need: int, image_of: Callable[[int], int]) -> bool:
        """Returns whether a mirror bars a line: its answer to one of the line's moves spoils that line."""
        answers = image_of(need)
        if self.chooses_mark:
            return any(answers >> (move ^ 1) & 1 for move in cells_of(need))
        return not self.common and bool(answers & need)

    def check_mirror(self, state: State, mirror: tuple[int, ...]) -> None:
        """Checks that the holder meets the claim by answering each move with its image."""
        image_of = self.moved_by(mirror)
        sound = self.alternating and not self.lines_win and not (self.gravity and self.common)
        require(sound, "a mirror is not sound under these rules")
        for move in cells_of(state.empty):
            answer = image_of(1 << move)
            is_paired = answer & state.empty & ~self.taken_by(move) and image_of(answer) == 1 << move
            require(is_paired, "a mirror does not pair off the empty cells")

        holder, other = state.claim.holder, opponent(state.claim.holder)
        mine = [need for need in state.mine if not self.is_barred(need, image_of)]
        theirs = mine if self.common else [need for need in state.theirs if not self.is_barred(need, image_of)]
        if self.scored:
            unmatched = Counter(image_of(need) for need in theirs) - Counter(mine)
            require(not unmatched, "a mirror leaves the opponent a line that has no image")
        if self.winners[other] == other:  # the holder must be able to complete a line before the opponent does
            can_take_over = self.common and self.winners[holder] == holder
            for need in theirs:
                image = image_of(need)
                gets_there_first = need.bit_count() > 1 and image in mine and (image == need or not image & need)
                require(can_take_over and gets_there_first, "a mirror lets the opponent complete a line")
        if self.winners[holder] == other:  # the opponent must complete a line before the holder does
            for need in mine:
                image = image_of(need)
                require(not image & need and _each_holds_one([image], theirs), "a mirror may complete a losing line")

        if state.claim.aim == "make":
            if self.scored:
                wins = mine.count(0) > theirs.count(0)  # a line that has been made needs no cells
            else:
                wins = self.common and not self.chooses_mark and bool(mine)
            require(wins and state.moves_left >= state.empty.bit_count(), "a mirror does not force a win")

    def check_follow_up(self, state: State) -> None:
        """Checks that, under gravity, the holder meets the claim by taking every second cell of each column."""
        require(self.gravity and self.lines_win and self.alternating, "follow-up is not sound under these rules")
        require(state.ply or not self.game.banned, "follow-up is not sound before a banned opening")
        require(state.empty.bit_count() % 2 == 0, "follow-up needs an even number of empty cells")
        own = self.followers(state)
        require(all(need & own for need in state.theirs), "follow-up leaves the opponent a line")
        if state.claim.aim == "make":
            require(state.moves_left >= state.empty.bit_count(), "follow-up may take too long")
            require(any(not need & ~own for need in state.mine), "follow-up makes no line")

    def cited(self, step: Step) -> Case:
        """Returns the case that a step cites."""
        require(step.target in range(len(self.certificate.cases)), "a case that is cited is missing")
        return self.certificate.cases[step.target or 0]

    def check_alike(self, state: State, step: Step) -> None:
        """Checks that the position is as good as the one after the reply that is cited, whose step then serves."""
        require(state.ply or not self.game.banned, "a choice that is cited may be a banned opening")
        case = self.cited(step)
        serving = case.steps.get(step.run[0]) if len(step.run) == 1 else None
        require(serving and serving.reason != "alike", "a reply that is cited has no answer of its own")
        cited = self.play(self.state_of(case), step.run[0])
        to_move = not step.answers and not cited.over and self.holder_moves(state) and self.holder_moves(cited)
        require(to_move, "two positions are said to be alike, but the holder is not to move in both")
        self.check_link(state, cited, step)

    def check_link(self, state: State, cited: State, step: Step) -> None:
        """Checks that the position, moved by the step's symmetry, is at least as good for the holder as `cited`."""
        mine, theirs, empty = state.mine, state.theirs, state.empty
        if step.symmetry is not None:
            image_of = self.moved_by(self.symmetry_of(step))
            mine, theirs, empty = list(map(image_of, mine)), list(map(image_of, theirs)), image_of(empty)

        fault = f"the position is not as good as case {step.target}"
        banned = self.game.banned and not cited.ply
        if self.racing and self.alternating and not banned:  # only the time that is left matters, not the ply
            require(cited.claim.aim == state.claim.aim, fault)
            if state.claim.aim == "block":
                require(state.moves_left <= cited.moves_left, fault)
            else:
                require(state.moves_left >= cited.moves_left, fault)
        else:
            require((cited.claim, cited.ply) == (state.claim, state.ply), fault)
        require(cited.mine or cited.claim.aim == "block" or not self.racing, fault)  # or the board might just fill
        if self.racing and not banned:
            cannot_be_outrun = self.crossing and state.claim.aim == "make"  # any line of the opponent's would block
            require(cannot_be_outrun or _each_holds_one(theirs, cited.theirs), fault)
            require(_each_holds_one(cited.mine, mine), fault)
        else:
            tally = Counter if self.scored else set  # a second line with the same need matters only to a score
            for own, other in ((mine, cited.mine), (theirs, cited.theirs)):
                require(tally(self.least(own)) == tally(self.least(other)), fault)
            require(empty == cited.empty, fault)
            require(not banned or step.symmetry is None, fault)


def _moved_by(image: tuple[int, ...]) -> Callable[[int], int]:
    """Returns a function that applies a symmetry to a set of moves."""
    return lru_cache(_REMEMBERED_IMAGES)(lambda moves: sum(1 << image[move] for move in cells_of(moves)))


def _check_parts(step: Step) -> None:
    """Checks that a step has only the parts that its reason uses."""
    _, reason, run, pairs, target, symmetry = step
    parts = _PARTS_BY_REASON.get(reason, ())
    if (
        (run and "run" not in parts)
        or (pairs and "pairs" not in parts)
        or (target is not None and "target" not in parts)
        or (symmetry is not None and "symmetry" not in parts)
    ):
        raise FlawError(f"a step has a part that its reason, {reason}, does not use")


def _is_run(step: Step) -> bool:
    """Returns whether a step is a run of threats that begins at once."""
    return step.reason == "threats" and not step.answers


def _each_holds_one(needs: list[int], smaller: list[int]) -> bool:
    """Returns whether each of `needs` contains one of `smaller`."""
    return all(any(not small & ~need for small in smaller) for need in set(needs).difference(smaller))


def check_root(game: PlacingRules, root: Position) -> None:
    """Checks that play reaches the root, within the game's depth."""
    if not reached_from_start(game, root):
        raise FlawError(f"Play from {game.spell(game.start)} does not reach its root, {game.spell(root)}")
    if game.depth is not None and root.ply > game.start.ply + game.depth:
        raise FlawError(f"Its root, {game.spell(root)}, lies past 'depth: {game.depth}'")


def check_beginning(checker: Checker) -> None:
    """Checks all but the cases: the root, the symmetries and each claim's first step."""
    certificate = checker.certificate
    game, root = certificate.game, certificate.root
    check_root(game, root)
    for image in certificate.symmetries:
        checker.check_symmetry(image)
    for claim, step in certificate.claims.items():
        try:
            _check_parts(step)
            checker.check_step(checker.state(claim, root, root.ply), step)
        except FlawError as flaw:
            raise FlawError(f"{claim.holder}'s strategy fails at the start, {game.spell(root)}: {flaw}") from None


def check_cases(checker: Checker, numbers: range) -> int:
    """Checks the cases with these numbers, and returns how many choices they have."""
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
