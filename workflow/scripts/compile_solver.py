import tempfile

import plygraph
from plygraph.workflow.jobs import logged

with logged(snakemake):
    if snakemake.wildcards.part == "search":
        plygraph.prove("flat", threads=1).check()
    else:
        with tempfile.TemporaryDirectory() as folder:
            plygraph.solve("flat", threads=1).save(folder)
        # A process takes a second to start the compiler, so the small kernels that read a graph are compiled here too.
        plygraph.compare("flat", threads=1, measures=True)
        plygraph.solve("flat", threads=1).heuristic(["win", "block"])
