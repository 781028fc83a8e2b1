"""The Python side of the Snakemake workflow: what its rules ask before a run, and what its scripts call."""

from pathlib import Path


def root() -> Path:
    """Returns the folder with the workflow's Snakefile: inside an installed package, or at the top of a checkout."""
    package = Path(__file__).parent.parent
    return package / "pipeline" if (package / "pipeline").is_dir() else package.parent.parent


def snakefile() -> str:
    """Returns the path of the workflow's Snakefile.

    Every folder from `plygraph init` calls this, so it keeps its name.
    """
    return str(root() / "Snakefile")
