"""A proof, as users hold it."""

import html
import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from plygraph.games.notation.placements import read_typed
from plygraph.graphs.families import source_for
from plygraph.proof.checker import Checker
from plygraph.proof.conclusion import claim_to_play, horizon
from plygraph.proof.proving import Attempt, Budget
from plygraph.proof.result import Proved, as_found, is_unchecked, verify, what_is_known
from plygraph.proof.strategy import move_after
from plygraph.report import terminal
from plygraph.support.errors import FailedProofError, VariantError
from plygraph.support.files import as_path

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from plygraph.explain.cases import Argument


class Proof:
    """Who wins, and the strategies that show it, from `prove` or `load_proof`."""

    def __init__(self, attempt: Attempt) -> None:
        self.summary: dict[str, Any] = dict(attempt.summary)  # a copy, which a user may change
        self.game, self.root = attempt.game, attempt.root
        self._attempt, self._found = attempt, attempt.summary
        self._failure: str | None = None  # what `check` found

    # These three are for the rest of plygraph. Users have the methods below.

    @cached_property
    def proved(self) -> Proved:
        """The strategies, which are written down when they are first needed."""
        return self._attempt.strategies()

    @cached_property
    def checker(self) -> Checker:
        return Checker(self.proved.certificate)

    @cached_property
    def argument(self) -> "Argument":
        from plygraph.explain.explanation import explain

        known = self._attempt._replace(write_down=lambda _: self.proved)  # so that they are written down only once
        return explain(source_for(self.game), None, Budget(), known)

    def explain(self, out: str | os.PathLike[str] | None = None) -> str:
        """Return the proof as an argument for people. With `out`, write a .md or .tex file too, and its figures."""
        from plygraph.report.characters import argument_text

        if out is not None:
            from plygraph.report.write_up import write_up

            write_up(self.argument, as_path(out))
        return argument_text(self.argument)

    def draw(
        self,
        kind: str = "strategy",
        *,
        ax: "Axes | None" = None,
        title: bool | str = True,
        legend: bool = True,
        note: bool = True,
        width: float | str | None = None,
        theme: str = "light",
        view: tuple[float, float] | None = None,
    ) -> "Figure":
        """Draw a figure, as `Graph.draw` does. `layered`, `balloon` and `balloon3d` show the proof's cases."""
        from plygraph.figures import drawing

        options: dict[str, Any] = {"ax": ax, "title": title, "legend": legend, "note": note, "width": width}
        options |= {"theme": theme, "view": view}
        options |= {"after": self.game.spell(self.root), "proof": lambda: self.proved}
        return drawing.draw(source_for(self.game), kind, argue=lambda: self.argument, **options)

    def move(self, moves: str | Iterable[str] = "") -> str:
        """Return the cell that the strategy takes after these moves, which run from the variant's start."""
        game, root = self.game, self.root
        position, played = read_typed(game, moves)
        before = root.ply - game.start.ply  # how many of the moves lead to the root
        if played is None and position != root:
            raise VariantError("a strategy depends on the order of play, which a board doesn't give. Write the moves.")
        if played is not None and game.after_all(game.start, played[:before]) != root:
            raise VariantError(f"this proof is of the position {game.spell(root)}; give the moves that reach it first.")
        if game.outcome(position):
            raise VariantError("the game is over.")
        if (cut := horizon(game)) is not None and position.ply >= cut:
            raise VariantError(f"this proof ends at 'depth: {game.depth}'.")
        mover = game.mover_at(position.ply)
        claim = claim_to_play(game, root, self.proved.certificate.claims, mover)
        if claim is None:
            raise VariantError(f"{mover} is to move, and has no strategy: {what_is_known(game, self._found)}.")
        return game.move_names[move_after(self.checker, claim, (played or [])[before:])]

    def check(self) -> None:
        """Verify the strategies. If one fails anywhere, raise VariantError, which names the position."""
        try:
            verify(self.proved)
        except FailedProofError as error:
            self._failure = str(error)
            self.summary["checked"] = self._found["checked"] = False
            raise
        self._failure = None
        self.summary["checked"] = self._found["checked"] = True

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the proof. The folder must be new, empty, or hold only a proof."""
        from plygraph.proof.stored_proof import save_proof

        save_proof(self.proved, as_path(folder))
        self.summary |= self.proved.summary

    def __reduce__(self) -> tuple[Any, ...]:
        return from_proved, (self.proved, self._attempt.played)

    def __repr__(self) -> str:
        if self._failure:
            return f"<Proof {self.game.name}: it failed its check>"
        return f"<Proof {self.game.name}: {as_found(self.game, self._found)}>"

    def _repr_html_(self) -> str:
        remarks = {"Checked": "no: call check() to verify it"} if is_unchecked(self._found) else {}
        text = self._failure or terminal.proof_text(self.game, self.root, self._found, **remarks)
        return f"<pre>{html.escape(text)}</pre>"


def from_proved(proved: Proved, played: list[int] | None = None) -> Proof:
    return Proof(Attempt.of(proved, played))
