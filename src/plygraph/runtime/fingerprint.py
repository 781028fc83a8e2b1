"""Hashes of plygraph's own source, which tell when stored work was made by other code."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent

# Everything that decides the rows of a built graph, once its variant's keys are known.
ENGINE = ("game", "engine", "tables", "variant/assemble.py")
ANALYSIS = (*ENGINE, "analysis")
LAYOUT = (*ANALYSIS, "layout", "text")
DRAWING = (*LAYOUT, "figure", "workflow/rendering.py")


@cache
def fingerprint(*parts: str) -> str:
    """A hash of these files and folders of the package."""
    digest = hashlib.sha256()
    for path in (_PACKAGE / part for part in parts):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts and file.name[0] != "." and file.name[-1] != "~":
                digest.update(file.relative_to(_PACKAGE).as_posix().encode() + b"\0" + file.read_bytes())
    return digest.hexdigest()[:16]
