# What every stage shares: the variants that were found, and helpers over them.

import re
import shlex
import sys

from snakemake.exceptions import WorkflowError

from plygraph.text.errors import VariantError
from plygraph.figure.kinds import COMPARISONS, FAMILY, KINDS
from plygraph.layout.sizes import inches
from plygraph.workflow import inventory
from plygraph.workflow.job_code import code_of, undated

# Snakemake puts the interpreter into shell commands unquoted, which fails on a path with a space.
if Path(sys.executable).exists():
    sys.executable = shlex.quote(sys.executable)

try:
    # What a figure's script needs to know of the settings.
    FIGURE_SETTINGS = {"width": inches(config["width"]), "dpi": config["dpi"], "titles": config["titles"]}
    INVENTORY = inventory.gather(
        config,
        Path("data/variants"),
        Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parent / "studies",
        workflow.remote_exec,
    )
except VariantError as error:
    raise WorkflowError(str(error)) from None

VARIANTS = INVENTORY.variants  # by name; each is a inventory.ListedVariant
SOLVED = [name for name, entry in VARIANTS.items() if not entry.error]
PROVED = [name for name in VARIANTS if name not in SOLVED]
PROOF_MEM_MB, PROOF_MINUTES = inventory.proof_resources(config["proof_seconds"])
FORMATS = config["formats"]


onstart:
    for warning in INVENTORY.warnings:
        logger.warning(warning)


def one_of(names):
    """A wildcard's pattern for exactly these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def variant_keys(wildcards):
    return VARIANTS[wildcards.name].keys


def memory_for(stage):
    return lambda wildcards: VARIANTS[wildcards.name].mem_mb(stage)


def minutes_for(stage):
    return lambda wildcards: VARIANTS[wildcards.name].minutes(stage)


def figure_files(stem, caption, **labels):
    """One figure in each format. The first goes into the report, under workflow/report/CAPTION.rst."""
    first, *others = (f"{stem}.{suffix}" for suffix in sorted(FORMATS, key=["png", "svg", "pdf"].index))
    return [report(first, caption=f"../report/{caption}.rst", **labels), *others]
