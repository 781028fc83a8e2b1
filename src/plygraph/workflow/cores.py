"""Whether a run is to take every core. The workflow's default profile asks, as Snakemake lays it over all others."""

from pathlib import Path

from snakemake.cli import get_argument_parser


def are_left_open() -> bool:
    """Returns True unless the command or a user's profile gives the cores or the jobs, or sends jobs to a cluster."""
    asked = get_argument_parser().parse_known_args()[0]
    named = asked.profile or []
    profiles = [named] if isinstance(named, str) else named  # older versions take only one
    own = [name for name in profiles if name != "none" and Path("profiles/default").resolve() not in _places(name)]
    if own:
        asked = get_argument_parser(profiles=own).parse_known_args()[0]
    return asked.cores is None and asked.jobs is None and asked.executor in (None, "local", "dryrun", "touch")


def _places(profile: str) -> tuple[Path, Path]:
    """Returns where a profile's folder may be, since it is named either by that folder or by a file in it."""
    return Path(profile).resolve(), Path(profile).resolve().parent
