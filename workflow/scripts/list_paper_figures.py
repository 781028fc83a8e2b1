from plygraph.papers.contents import contents_page
from plygraph.support.files import write_text
from plygraph.workflow.jobs import logged

with logged(snakemake):
    write_text(snakemake.output[0], contents_page(snakemake.params.formats))
