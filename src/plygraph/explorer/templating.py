"""Fills a template, with the scripts and style sheets of `web/` written into it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from plygraph.figures.canvas.theme import DARK, LIGHT, Theme
from plygraph.support.files import package_folder

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w-]+\.js)";\n', re.MULTILINE)


def _colours(theme: Theme) -> dict[str, str]:
    """Returns a theme's colours, by the names of the style sheets' variables."""
    return {
        "paper": theme.paper,
        "ink": theme.ink,
        "muted": theme.muted,
        "faint": theme.faint,
        "cell": theme.cell,
        "x": theme.x,
        "o": theme.o,
        "draw": theme.draw,
        "draw-edge": theme.draw_edge,
        "open": theme.open,
        "blunder": theme.blunder,
        "returning": theme.back_edge,
        **theme.lines,
        **{f"series-{i}": colour for i, colour in enumerate(theme.series)},
    }


def _script(read: Callable[[str], str], entry: str) -> str:
    """Returns a module after all that it imports, as one module, since a page on file:// can't import anything.

    So the modules share one scope, in which a name that two of them declare is a syntax error.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in modules:
            text = read(name)
            for imported in _IMPORT.findall(text):
                add(imported)
            modules[name] = re.sub(r"^export ", "", _IMPORT.sub("", text), flags=re.MULTILINE)

    add(entry)
    return "\n".join(modules.values())


def render(template: str, folders: Sequence[Path] = (), **context: Any) -> str:
    """Returns a template, filled in with this context.

    `folders` hold a page's own templates, scripts and style sheets, where those are not the explorer's.
    """
    loader = jinja2.FileSystemLoader([*folders, package_folder("explorer/templates"), package_folder("explorer/web")])
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )

    def read(name: str) -> str:
        return loader.get_source(environment, name)[0]

    return environment.get_template(template).render(
        script=partial(_script, read), sheet=read, colours=_colours(LIGHT), dark_colours=_colours(DARK), **context
    )
