"""What a user asks to have added to a figure. Each kind takes some of it, as `figure/kinds.py` lists."""

from dataclasses import dataclass, fields
from typing import Any


@dataclass(frozen=True, eq=False)
class Additions:
    """None is not asked for. `docs/figures.md` gives the forms of each."""

    color: Any = None  # a column's name, or a Series by id
    cmap: Any = None
    states: Any = None
    highlight: Any = None  # moves, ids or a Proved
    camera: Any = None  # which users call `view`
    lines: Any = None
    labels: Any = None
    shade: Any = None
    numbers: bool | None = None
    thumbnails: bool | None = None  # False to leave them off

    @property
    def asked(self) -> list[str]:
        return [field.name for field in fields(self) if getattr(self, field.name) is not None]
