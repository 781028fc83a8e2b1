"""Checks a certificate. It searches for nothing, and takes nothing from plygraph but the game's definition.

`docs/lemmas.md` states each lemma and proves it. `model.py` lists the games for which they are proved,
`needs.py` has the positions that they speak of, and `runs.py` checks runs of threats.

Each case is checked by itself: every reply must have a step, and every step its reason. That is an induction on
the moves left in the real game, because a step that leads to a case has made at least one.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from plygraph.game.masks import cells_of
from plygraph.game.outcomes import opponent
from plygraph.game.position import Position
from plygraph.game.reachability import reached_from_start
from plygraph.game.rules import PlacingRules
from plygraph.proof.certificate import Case, Certificate, Step
from plygraph.proof.model import check_game
from plygraph.proof.needs import FlawError, Rules, State, companions, require, weights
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


class Checker(Rules):
    def __init__(self, certificate: Certificate) -> None:
        check_game(certificate.game)
        super().__init__(certificate.game)
        self.certificate = certificate
        self.choices = 0  # in the steps that have been checked
        self.moved_by = cache(_moved_by)

    def __reduce__(self) -> tuple[Any, ...]:
        return Checker, (self.certificate,)

    def symmetry_of(self, step: Step) -> tuple[int, ...]:
        require(step.symmetry in range(len(self.certificate.symmetries)), "a symmetry that is cited is missing")
        return self.certificate.symmetries[step.symmetry or 0]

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
            dominated = self.racing and companions(state, reply) & covered
            require(dominated, f"{self.movers[state.ply]}{self.game.move_names[reply]} has no answer")

    def runs_from(self, state: State) -> Runs:
        require(self.racing and self.alternating, "a run of threats is not sound under these rules")
        return Runs(state)

    def served_by(self, state: State, step: Step, replies: int, runs: Runs | None = None) -> int:
        """The replies after which one step holds."""
        runs = (runs or self.runs_from(state)) if _is_run(step) else None
        # If a run wins after a pass, it wins after any reply that stays away from it.
        served = replies & ~runs.near(step.run) if runs else 0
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
            self.check_mirror(state, self.symmetry_of(step))
        else:
            require(step.reason == "case", "the game is not over")
            self.check_link(state, self.state_of(self.cited(step)), step)

    def check_run(self, state: State, run: tuple[int, ...]) -> None:
        runs = self.runs_from(state)
        require(self.holder_moves(state), "a run of threats starts out of turn")
        require(not run or self.legal(state) >> run[0] & 1, "a move is not legal")
        runs.check(run, state.moves_left)

    def is_barred(self, need: int, image_of: Callable[[int], int]) -> bool:
        """Whether the mirror keeps a line from being completed: its answer to one of the line's moves spoils it."""
        answers = image_of(need)
        if self.twins:
            return any(answers >> (move ^ 1) & 1 for move in cells_of(need))
        return not self.common and bool(answers & need)

    def check_mirror(self, state: State, mirror: tuple[int, ...]) -> None:
        image_of = self.moved_by(mirror)
        sound = self.alternating and not self.lines_win and not (self.gravity and self.common)
        require(sound, "a mirror is not sound under these rules")
        for move in cells_of(state.empty):
            answer = image_of(1 << move)
            is_paired = answer & state.empty & ~self.taken_by(move) and image_of(answer) == 1 << move
            require(is_paired, "a mirror does not pair off the empty cells")
        holder, other = state.claim.holder, opponent(state.claim.holder)
        mine, theirs = ([n for n in needs if not self.is_barred(n, image_of)] for needs in (state.mine, state.theirs))
        theirs = mine if self.common else theirs
        if self.scored:
            unmatched = Counter(image_of(need) for need in theirs) - Counter(mine)
            require(not unmatched, "a mirror leaves the opponent a line that has no image")
        for need in theirs if self.winners[other] == other else ():
            image, seizes = image_of(need), self.common and self.winners[holder] == holder
            is_met = seizes and need.bit_count() > 1 and image in mine and (image == need or not image & need)
            require(is_met, "a mirror lets the opponent complete a line")
        for need in mine if self.winners[holder] == other else ():
            image = image_of(need)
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
        require(state.ply or not self.game.banned, "a choice that is cited may be a banned opening")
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
            image_of = self.moved_by(self.symmetry_of(step))
            mine, theirs, empty = list(map(image_of, mine)), list(map(image_of, theirs)), image_of(empty)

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


def _moved_by(image: tuple[int, ...]) -> Callable[[int], int]:
    """A symmetry, as it acts on sets of moves."""
    return lru_cache(1 << 12)(lambda moves: sum(1 << image[move] for move in cells_of(moves)))


def _check_parts(step: Step) -> None:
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
    return step.reason == "threats" and not step.answers


def _each_holds_one(needs: list[int], smaller: list[int]) -> bool:
    return all(any(not small & ~need for small in smaller) for need in set(needs).difference(smaller))


def check_root(game: PlacingRules, root: Position) -> None:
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
            _check_parts(step)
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
