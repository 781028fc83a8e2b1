"""An argument as a document, in Markdown or LaTeX, with its figures beside it."""

import hashlib
import itertools
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from plygraph.explain import words
from plygraph.explain.cases import Argument
from plygraph.figures import drawing
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.canvas.page import Page
from plygraph.figures.numbered_board.scene import NumberedBoard
from plygraph.figures.strategy.scene import of_argument
from plygraph.figures.subject import Scene
from plygraph.support.errors import VariantError
from plygraph.support.files import write_text
from plygraph.support.markup import latex, markdown

_CAPTIONS = {"board": "The board and its lines.", "strategy": "The proof, as a tree of boards."}
_WIDTHS = {"board": 3.6, "strategy": 6.5}  # inches; the second is that of LaTeX's text


def _caption(argument: Argument, kind: str) -> str:
    return _CAPTIONS[kind] if argument.is_proof or kind == "board" else "The first moves of a strategy."


class FigureFile(NamedTuple):
    name: str
    pages: int = 1


def _introduction(argument: Argument) -> str:
    return f"{argument.game.description} {words.introduction(argument.game)}".strip()


def as_markdown(argument: Argument, figures: Mapping[str, FigureFile]) -> str:
    pictures = {kind: f"![{_caption(argument, kind)}]({quote(file.name)})" for kind, file in figures.items()}
    parts = [f"# {markdown(argument.game.title)}", markdown(_introduction(argument)), pictures.get("board", "")]
    parts.append(f"**Theorem.** {markdown(words.statement(argument))}")
    for first, *cases in words.paragraphs(argument):
        items = (f"{'  ' * (depth - 1)}- **{label}** {markdown(text)}" for depth, label, text, _ in cases)
        parts += [markdown(first.text), "\n".join(items)]
    parts += [*map(markdown, argument.notes), pictures.get("strategy", "")]
    return "\n\n".join(filter(None, parts)) + "\n"


def _note_as_latex(note: str) -> str:
    """Returns the LaTeX for one of an argument's notes, with its formula set as mathematics."""
    return f"${words.LINE_WEIGHT}$".join(map(latex, note.split(words.LINE_WEIGHT)))


def as_latex(argument: Argument, figures: Mapping[str, FigureFile]) -> str:
    """Returns the source of a document, which needs only packages that every installation has."""

    def picture(kind: str) -> str:
        if kind not in figures:
            return ""
        (name, pages), size = figures[kind], f"width={_WIDTHS[kind]}in,height=8.2in,keepaspectratio"
        floats = []
        for page in range(1, pages + 1):
            options, part = size, ""
            if pages > 1:
                options, part = f"{size},page={page}", f" Part {page} of {pages}."
            graphic = rf"\includegraphics[{options}]{{{name}}}"
            caption = rf"\caption{{{_caption(argument, kind)}{part}}}"
            floats += [r"\begin{figure}[!htbp]\centering", graphic, caption, r"\end{figure}"]
        return "\n".join(floats)

    parts = [
        "\\documentclass{article}\n\\usepackage[utf8]{inputenc}\n\\usepackage[margin=1in]{geometry}\n"
        "\\usepackage{amsthm,graphicx}\n\\newtheorem*{theorem}{Theorem}\n"
        "% A case: its depth, its label and its text.\n"
        r"\newcommand{\case}[3]{\par\smallskip{\leftskip=#1em\hangindent=1.5em\noindent\textbf{#2} #3\par}}",
        rf"\begin{{document}}\section*{{{latex(argument.game.title)}}}",
        latex(_introduction(argument)),
        picture("board"),
        rf"\begin{{theorem}}{latex(words.statement(argument))}\end{{theorem}}",
    ]
    proof: list[str] = []
    for first, *cases in words.paragraphs(argument):
        proof.append((r"\par\medskip\noindent " if proof else "") + latex(first.text))
        proof += [rf"\case{{{depth}}}{{{label}}}{{{latex(text)}}}" for depth, label, text, _ in cases]
    proof += [rf"\par\medskip\noindent {_note_as_latex(note)}" for note in argument.notes]
    proof = [r"\begin{proof}", *proof, r"\end{proof}"] if proof and argument.is_proof else proof
    parts += ["\n".join(proof), picture("strategy")]
    return "\n\n".join([*filter(None, parts), r"\end{document}"]) + "\n"


_FORMATS: dict[str, tuple[Callable[[Argument, Mapping[str, FigureFile]], str], str]] = {
    ".md": (as_markdown, "png"),
    ".tex": (as_latex, "pdf"),
}


def check_format(path: Path) -> None:
    if path.suffix.lower() not in _FORMATS:
        raise VariantError(f"{path}: can't tell the format. End the name with {' or '.join(_FORMATS)}.")


def _figure_file(document: Path, kind: str, suffix: str, stamp: str) -> Path:
    """Returns the first name that is free, or that an earlier figure of this same document has."""
    stem = re.sub(r"[^A-Za-z0-9_-]", lambda sign: f"-{ord(sign[0]):x}-", document.stem.replace(" ", "-"))  # for LaTeX
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    files = (document.with_name(f"{stem}-{kind}{ending}.{suffix}") for ending in endings)
    return next(f for f in files if not os.path.lexists(f) or (f.is_file() and stamp.encode() in f.read_bytes()))


@plain()
def write_up(argument: Argument, path: Path) -> list[Path]:
    """Returns the files that were written."""
    check_format(path)
    typeset, suffix = _FORMATS[path.suffix.lower()]
    stamp, figures = f"plygraph figure for document {hashlib.sha256(os.fsencode(path.name)).hexdigest()[:16]}", {}
    marks = argument.game.icon(argument.root).marks
    scenes = {} if marks is None else {"board": Scene(NumberedBoard(marks, has_thumbnails=True))}
    for kind, scene in (scenes | {"strategy": of_argument(argument)}).items():
        figure = drawing.render(kind, Page(None, _WIDTHS[kind]), argument.game, scene)
        file = _figure_file(path, kind, suffix, stamp)
        drawing.save(figure, file, 300 if suffix == "pdf" else 150, stamp)
        figures[kind] = FigureFile(file.name, 1 + len(getattr(figure, "page_breaks", ())))
    write_text(path, typeset(argument, figures))
    return [path, *(path.with_name(file.name) for file in figures.values())]
