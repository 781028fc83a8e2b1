"""Makes a job run again when its code changes, and only then.

Snakemake goes by a script's date, which every installation renews, and it doesn't see what the script imports.
So a rule runs an undated copy of its script, and has a hash of the code among its parameters.
"""

import os
from pathlib import Path

from plygraph.support.files import replacing, write_text
from plygraph.support.fingerprint import fingerprint
from plygraph.workflow import root

_COPIES = Path(".snakemake/plygraph")
PARSED = _COPIES / "parsed.json"  # what the hashes need of each file, so that no run or job parses them all again
# This is left out of every hash. It only keeps the log and makes the game again, and the game itself is in every
# variant's stamp, however it was read.
_UNHASHED = ("plygraph.workflow.jobs",)
# A job calls its game through the interface, so no import shows that it depends on these.
_GAMES = ("plygraph.games.placement", "plygraph.games.pieces.game", "plygraph.games.python.checked_rules")


def _original(name: str) -> Path:
    """Returns the path of one of the workflow's scripts."""
    return root() / "workflow" / "scripts" / f"{name}.py"


def code_of(name: str) -> str:
    """Returns a hash of a script, and of all that it imports."""
    return fingerprint(*_GAMES, script=_original(name), without=_UNHASHED)


def caption_file(name: str, caption: str) -> str:
    """Returns the path of a file that holds a figure's caption, as Snakemake's report needs."""
    path = _COPIES / "captions" / f"{name}.rst"
    if not path.exists() or path.read_text(encoding="utf-8") != caption:
        write_text(path, caption)
    return str(path.resolve())


def undated(name: str) -> str:
    """Returns the path of a copy of the script, which is dated 1970 and so is older than any output."""
    code, copy = _original(name).read_bytes(), _COPIES / f"{name}.py"
    if not copy.exists() or copy.read_bytes() != code or copy.stat().st_mtime:
        with replacing(copy) as temporary:
            temporary.write_bytes(code)
            os.utime(temporary, (0, 0))
    return str(copy.resolve())
