"""The commands that find and check proofs."""

import shlex
from pathlib import Path
from typing import Any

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
from plygraph.proof.proving import Attempt, Budget
from plygraph.report import terminal
from plygraph.support.errors import OutOfTimeError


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
    from plygraph.api import proving

    def show(attempt: Attempt, **remarks: str) -> None:
        if as_json:
            print_json(attempt.summary)
        else:
            click.echo(terminal.proof_text(attempt.game, attempt.root, attempt.summary, **remarks))

    def show_interrupted(attempt: Attempt) -> None:
        remarks = {} if attempt.summary["checked"] else {"Checked": "no: the run was interrupted first"}
        show(attempt, **remarks)

    game = references.game_of(references.open_reference(variant, sets))
    attempt = proving.prove(game, played, Budget(time_limit, **resources), shortest, out, show_interrupted)
    if attempt.proved:
        size = terminal.proof_size(attempt.proved)
        show(attempt, Proof=f"{size}. To verify it: plygraph check {shlex.quote(str(out))}")
    else:
        show(attempt)
    if attempt.in_time:
        return
    if out:
        raise OutOfTimeError("the time ran out before the proof was stored. The same command goes on from here.")
    raise OutOfTimeError("the time ran out. With --out, a later run can go on from this one.")


@click.command(epilog=examples("check proofs/qubic"))
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
def check(folder: Path) -> None:
    """Verify a stored proof. Exits with 1 if it fails anywhere."""
    from plygraph.api import proving

    proved = proving.check(folder)
    game, root = proved.certificate.game, proved.certificate.root
    click.echo(
        terminal.proof_text(game, root, proved.summary, Checked=f"the proof holds: {terminal.proof_size(proved)}")
    )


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
    from plygraph.api import explaining
    from plygraph.report.characters import argument_text

    source = references.source_of(references.open_reference(variant, sets), **resources)
    question = source, played, Budget(time_limit, **resources), references.stored_proof(variant, sets)
    if out:
        click.echo("\n".join(f"made {path}" for path in explaining.explain_into(out, *question)))
    else:
        click.echo(argument_text(explaining.explain(*question)))
