"""A sheet of puzzles: as text, as a PDF to print, or as a page on which each can be played."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from plygraph.analysis.puzzles import Puzzle
from plygraph.graphs.source import Source
from plygraph.report.characters import picture
from plygraph.support.errors import VariantError, warn
from plygraph.support.files import write_text

_COUNTING = "In each puzzle, only one move will do, up to symmetry. Moves are counted for both players."


def as_text(source: Source, puzzles: Sequence[Puzzle]) -> str:
    game, numbered = source.game, list(enumerate(puzzles, 1))
    parts = [f"{n}. {p.task(game)}, looking {p.foresight} ahead\n{picture(game, p.position)}" for n, p in numbered]
    answers = ["Answers", *(f"{number}. {puzzle.why}" for number, puzzle in numbered)]
    rules = textwrap.fill(" ".join([*game.rules_in_full(), _COUNTING]), 100, break_on_hyphens=False)
    return "\n\n".join([game.title, rules, *parts, "\n".join(answers) if puzzles else "There are no puzzles."])


def _as_pdf(source: Source, puzzles: Sequence[Puzzle], path: Path) -> None:
    from plygraph.figures.boards.sheets import answer_pages, puzzle_pages
    from plygraph.figures.canvas.global_settings import plain
    from plygraph.figures.drawing import save_pages

    figures = (figure for pages in (puzzle_pages, answer_pages) for figure in pages(source.game, puzzles))
    with plain():
        save_pages(((figure, None) for figure in figures), path)


def _as_html(source: Source, puzzles: Sequence[Puzzle], path: Path) -> None:
    """Writes a page that holds the explorer too, so that its links work wherever the one file goes."""
    from plygraph.explorer import capacity, links, templating, writing
    from plygraph.figures.boards.sheets import GRADES, thumbnail

    game = source.game
    rows = [
        {
            "task": puzzle.task(game),
            "foresight": puzzle.foresight,
            "why": puzzle.why,
            "moves": puzzle.moves,
            "image": thumbnail(game, puzzle.position),
            "listing": {
                "hash": links.hash_after(puzzle.moves.split()),
                "task": f"Puzzle {number}. {puzzle.task(game)}",
                "why": puzzle.why,
            },
        }
        for number, puzzle in enumerate(puzzles, 1)
    ]
    context: dict[str, Any] = {"puzzles": rows, "rules": game.rules_in_full(), "grades": GRADES}
    if capacity.can_play(source):
        games = [[*puzzle.moves.split(), *line] for puzzle in puzzles for line in puzzle.lines]
        writing.write_explorer(source, path, games=games, template="puzzles.html", frame="explorer.html", **context)
    else:
        warn(f"{source.name} has no explorer with values, so the puzzles have no links.")
        write_text(path, templating.render("puzzles.html", frame="base.html", game=game, **context))


_WRITERS = {".pdf": _as_pdf, ".html": _as_html, ".htm": _as_html}


def check_format(path: Path) -> None:
    if path.suffix.lower() not in _WRITERS:
        raise VariantError(f"{path}: can't tell the format. End the name with .pdf or .html.")


def write_sheet(source: Source, puzzles: Sequence[Puzzle], path: Path) -> None:
    """Writes the puzzles and their answers, in the format that the file's name ends with."""
    check_format(path)
    if not puzzles:
        raise VariantError(f"{path} was not written, as it would have no puzzles.")
    _WRITERS[path.suffix.lower()](source, puzzles, path)
