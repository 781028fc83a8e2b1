from pathlib import Path

from plygraph.support.files import write_json
from plygraph.workflow.jobs import logged
from plygraph.workflow.late_outputs import late_outputs

with logged(snakemake):
    folders = [Path(summary).parent for summary in snakemake.input]
    write_json(
        snakemake.output[0], {folder.name: late_outputs(folder, snakemake.params.undecided) for folder in folders}
    )
