from pkgutil import resolve_name

from plygraph.figures import drawing
from plygraph.figures.canvas.global_settings import plain
from plygraph.figures.settings import FigureSettings
from plygraph.figures.subject import Subject
from plygraph.workflow.jobs import built_or_made, logged

with logged(snakemake), plain():
    graph, kind, settings = built_or_made(snakemake), snakemake.params.kind, FigureSettings(**snakemake.params.settings)
    page = settings.page(graph.game.title)
    scene = resolve_name(snakemake.params.lay_out)(Subject(graph, page.inner_width))
    settings.save(drawing.render(kind, page, graph.game, scene), kind, snakemake.output)
