"""Makes a folder in which the packaged workflow runs."""

from pathlib import Path

from plygraph.support.errors import VariantError
from plygraph.support.files import write_text
from plygraph.workflow import root

_COPIED = (
    "config/config.yaml",
    "data/variants/README.md",
    "profiles/default/config.yaml",
    "profiles/slurm/config.yaml",
)
_SNAKEFILE = '''"""Runs the workflow that is installed with plygraph. The settings are in config/config.yaml."""

from plygraph.workflow import snakefile


include: snakefile()


rule all:
    default_target: True
    input:
        rules.figures.input,
'''


def scaffold(folder: Path) -> tuple[list[str], list[str]]:
    """Writes a project's files into a folder. Returns those that it made, and those that were there and are kept."""
    texts = {"Snakefile": _SNAKEFILE, **{name: (root() / name).read_text(encoding="utf-8") for name in _COPIED}}
    needed_folders = {parent for name in texts for parent in (folder / name).parents}
    for parent in needed_folders:
        if parent.exists() and not parent.is_dir():
            raise VariantError(f"{parent} is a file, where a folder is needed. Name another folder.")
    # A broken link does not "exist", and is kept too.
    kept = [name for name in texts if (folder / name).exists() or (folder / name).is_symlink()]
    made = [name for name in texts if name not in kept]
    for name in made:
        write_text(folder / name, texts[name])
    return made, kept
