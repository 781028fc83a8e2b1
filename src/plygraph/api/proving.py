"""Proves who wins. It imports no other solver, so that an edit to one proves nothing again."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from plygraph.games.board_game import PlacingRules, with_placing
from plygraph.games.game import Game
from plygraph.games.notation.placements import read_typed
from plygraph.proof import proving
from plygraph.proof.proving import Attempt, Budget
from plygraph.proof.result import Proved, as_found
from plygraph.store.folders import UNSETTLED
from plygraph.support.errors import warn
from plygraph.support.files import write_json


def prove(
    game: Game,
    after: Any,
    budget: Budget,
    shortest: bool = False,
    out: Path | None = None,
    on_interrupt: Callable[[Attempt], None] | None = None,
) -> Attempt:
    """Finds who wins after some typed moves, or refuses a game that has no search. See `proof.proving.prove`."""
    game = with_placing(game, "a proof")
    root, played = read_typed(game, after)
    attempt = proving.prove(game, root, budget, shortest=shortest, out=out, on_interrupt=on_interrupt)
    return attempt._replace(played=played)


def check(folder: Path) -> Proved:
    """Returns a stored proof, once all its strategies are verified."""
    from plygraph.proof.stored_proof import StoredProof

    return StoredProof(folder).checked()


def record_attempt(game: PlacingRules, budget: Budget, work: Path, out: Path) -> None:
    """Fills `out` with the game's proof or else with what is known. `work` then keeps the search for a longer run."""
    from plygraph.proof.stored_proof import save_proof

    attempt = proving.prove(game, game.start, budget, work=work)
    if attempt.in_time:
        save_proof(attempt.strategies(), out)
        shutil.rmtree(work, ignore_errors=True)
    else:
        write_json(out / UNSETTLED, attempt.summary)
        warn(f"{game.name}: {as_found(game, attempt.summary)}. A larger proof_seconds goes on from here.")


def recorded_attempt(game: PlacingRules, folder: Path, check: bool = False) -> Attempt:
    """Returns what `record_attempt` left in a folder. With `check`, a proof's strategies are verified on one core."""
    from plygraph.proof.stored_proof import StoredProof

    if (folder / UNSETTLED).exists():
        return Attempt(game, game.start, json.loads((folder / UNSETTLED).read_bytes()), in_time=False)
    stored = StoredProof(folder)
    return Attempt.of(stored.checked(processes=1) if check else stored.read())
