"""The commands that find and check proofs."""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from plygraph.api import references
from plygraph.cli.options import (
    combined,
    examples,
    json_option,
    moves_argument,
    print_json,
    resource_options,
    seconds_option,
    time_limit_option,
    variant_argument,
)
from plygraph.game.rules import PlacingRules, with_placing
from plygraph.game.typed_positions import read_position, read_typed
from plygraph.proof.result import Proved
from plygraph.report import terminal
from plygraph.text.errors import OutOfTimeError

if TYPE_CHECKING:
    from plygraph.proof.argument.cases import Argument


def prove_command(variant: str, sets: Iterable[str]) -> str:
    """To paste into a shell."""
    return shlex.join(["plygraph", "prove", variant, *(word for each in sets for word in ("--set", each))])


@click.command(
    epilog=examples(
        "prove qubic --out proofs/qubic",
        'prove flat "X1 O2" --shortest',
        "prove flat --set grid=8x8 --set k=5 --time-limit 10min --out proofs/8x8",
    )
)
@combined(variant_argument, moves_argument)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Store the proof. A stopped run resumes.")
@click.option("--shortest", is_flag=True, help="Also find the exact length of a win.")
@combined(seconds_option("time-limit", None, "When to stop and say what is known"), json_option, resource_options)
def prove(
    variant: str,
    sets: tuple[str, ...],
    played: tuple[str, ...],
    out: Path | None,
    shortest: bool,
    time_limit: float | None,
    as_json: bool,
    **resources: Any,
) -> None:
    """Find who wins after MOVES by search, on a board of any size."""
    from plygraph.proof.prover import Prover

    game = with_placing(references.game_of(references.open_reference(variant, sets)), "a proof")
    prover = Prover(game, read_position(game, played), **resources)
    stored: dict[str, str] = {}

    def tell(**remarks: str) -> None:
        summary = prover.summary(stored=bool(stored))
        print_json(summary) if as_json else click.echo(
            terminal.proof_text(game, prover.root, summary, **stored | remarks)
        )

    try:
        if out is None:
            in_time = prover.settle(time_limit, shortest)
        else:
            from plygraph.proof.resuming import prove_into

            proved = prove_into(prover, out, time_limit, shortest)
            in_time = proved is not None
            if proved:
                stored["Proof"] = f"{terminal.proof_size(proved)}. To verify it: plygraph check {shlex.quote(str(out))}"
        if not stored:
            prover.check()
    except KeyboardInterrupt:
        tell(**({} if prover.summary()["checked"] else {"Checked": "no: the run was interrupted first"}))
        raise
    tell()
    if not in_time:
        mend = "The same command goes on from here." if out else "With --out, a later run can go on from this one."
        raise OutOfTimeError(f"the time ran out{' before the proof was stored' if out else ''}. {mend}")


@click.command(epilog=examples("check proofs/qubic"))
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
def check(folder: Path) -> None:
    """Verify a stored proof. Exits with 1 if it fails anywhere."""
    from plygraph.proof.stored_proof import StoredProof

    proved = StoredProof(folder).checked()
    game, root = proved.certificate.game, proved.certificate.root
    click.echo(
        terminal.proof_text(game, root, proved.summary, Checked=f"the proof holds: {terminal.proof_size(proved)}")
    )


def argument_for(game: PlacingRules, stored: Proved | None, after: Any, seconds: float, **resources: Any) -> "Argument":
    """A stored proof speaks of its own position, unless moves are given."""
    from plygraph.proof.argument.arguing import argue, search_and_argue

    root, played = read_typed(game, after)
    if stored and (not after or root == stored.certificate.root):
        return argue(game, stored.certificate.root, stored.summary, lambda: stored, played if after else None, seconds)
    return search_and_argue(game, root, seconds, played, **resources)


@click.command(epilog=examples("explain hyperbolic", 'explain qubic "X1 O22"', "explain flat --out flat.tex"))
@combined(variant_argument, moves_argument)
@click.option(
    "--out", type=click.Path(path_type=Path), metavar="FILE", help="A .md or .tex file, with figures beside it."
)
@combined(time_limit_option, resource_options)
def explain(
    variant: str, sets: tuple[str, ...], played: tuple[str, ...], out: Path | None, time_limit: float, **resources: Any
) -> None:
    """Say why that is the value after MOVES, case by case."""
    from plygraph.analysis.case_analysis import analyse
    from plygraph.report.characters import argument_text

    source = references.source_of(references.open_reference(variant, sets), **resources)
    if out:
        from plygraph.report.write_up import check_format, write_up

        check_format(out)
    stored, is_provable = references.stored_proof(variant, sets), source.game.only_places
    argument = (
        argument_for(with_placing(source.game), stored, played, time_limit, **resources)
        if is_provable
        else analyse(source, played)
    )
    click.echo("\n".join(f"made {path}" for path in write_up(argument, out)) if out else argument_text(argument))
