"""The stage that explains a variant: its argument as text, as Markdown and for the pages, and its `strategy` figure."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from plygraph.api.explaining import explain
from plygraph.api.proving import recorded_attempt
from plygraph.explain.cases import Argument
from plygraph.explorer.argument_data import argument_data
from plygraph.explorer.links import linked_argument
from plygraph.figures.boards.sheets import thumbnail
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.canvas.style import wording_for
from plygraph.figures.settings import FigureSettings
from plygraph.figures.strategy.drawing import draw_strategy
from plygraph.figures.strategy.scene import of_argument
from plygraph.games.board_game import with_placing
from plygraph.graphs.source import Source
from plygraph.proof.proving import Budget
from plygraph.report.characters import argument_text
from plygraph.report.write_up import FigureFile, as_markdown
from plygraph.support.errors import OutOfTimeError, TooLargeError, warn
from plygraph.support.files import write_json, write_text
from plygraph.support.markup import markdown


def _argument(source: Source, proof: Path | None, seconds: float) -> Argument:
    if proof is None:
        return explain(source, None, Budget(seconds, threads=1))
    return explain(source, None, Budget(), recorded_attempt(with_placing(source.game), proof))


@plain()
def explain_variant(
    source: Source, proof: Path | None, seconds: float, settings: FigureSettings, files: Sequence[str]
) -> None:
    """Writes the argument's files and figure. A game that is not proved in time gets files that say so."""
    text_file, markdown_file, json_file, *figures = files
    page = settings.page(source.game.title)
    linked: dict[str, Any]
    try:
        argument = _argument(source, proof, seconds)
    except (OutOfTimeError, TooLargeError) as shortfall:
        text = f"No proof yet: {shortfall.cause} A larger proof_seconds may find one."
        warn(f"{source.name}: {text}")
        document, linked = f"{markdown(text)}\n", {"statement": text, "sections": [], "notes": [], "lines": []}
        page.open("", 1, note=text)
    else:
        shown = [FigureFile(Path(figure).name) for figure in figures if not figure.endswith(".pdf")]
        text, document = argument_text(argument), as_markdown(argument, dict(zip(["strategy"], shown, strict=False)))
        scene = of_argument(argument)
        linked = linked_argument(argument) | {"whole": argument_data(argument, source)}
        page.wording = wording_for(source.game, scene.wording)
        draw_strategy(page, source.game, scene.layout, scene.subtitle, scene.note)
    write_text(text_file, f"{text}\n")
    write_text(markdown_file, document)
    write_json(json_file, linked | {"start": thumbnail(source.game, source.game.start)})
    settings.save(page.figure, "strategy", figures)
