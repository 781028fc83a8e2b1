# What every stage shares: the variants that were found, and helpers over them.

import os
import re
import shlex
import subprocess
import sys

from snakemake.exceptions import WorkflowError

from plygraph.support.errors import VariantError
from plygraph.figures.kinds import COMPARISONS
from plygraph.figures.kinds import FAMILY
from plygraph.figures.kinds import KINDS
from plygraph.figures.kinds import WORKFLOW_KINDS
from plygraph.figures.canvas.sizes import inches
from plygraph.workflow import inventory, leftovers
from plygraph.workflow.console import BriefConsole
from plygraph.workflow.job_code import caption_file, code_of, undated

# Snakemake puts the interpreter into shell commands unquoted, which fails on a path with a space.
if Path(sys.executable).exists():
    sys.executable = subprocess.list2cmdline([sys.executable]) if os.name == "nt" else shlex.quote(sys.executable)

config.setdefault("kinds", WORKFLOW_KINDS)
CAPTIONS = {name: kind.caption for name, kind in KINDS.items()} | COMPARISONS | {"family": FAMILY}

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
PLACING = [name for name, entry in VARIANTS.items() if entry.game.only_places]
PROOF_MEM_MB, PROOF_MINUTES = inventory.proof_resources(config["proof_seconds"])
FORMATS = config["formats"]
STAMPS = {name: leftovers.stamp_of(entry, workflow.remote_exec, INVENTORY.warnings) for name, entry in VARIANTS.items()}
CONSOLE = BriefConsole()


onstart:
    for warning in INVENTORY.warnings:
        logger.warning(str(warning))
    if not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds):
        CONSOLE.attach(logger)


onsuccess:
    orphans = leftovers.orphans([*VARIANTS, *INVENTORY.sweeps])
    index = "figures/index.html" if Path("figures/index.html").exists() else None
    print(CONSOLE.closing_words(INVENTORY.warnings, orphans, index), file=sys.stderr)


def one_of(names):
    """A wildcard's pattern for exactly these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def variant_keys(wildcards):
    return VARIANTS[wildcards.name].keys


def growing(amount):
    """A resource that doubles at each retry. `amount` is a number, or a function of the wildcards."""
    return lambda wildcards, attempt: (amount(wildcards) if callable(amount) else amount) * 2 ** (attempt - 1)


def memory_for(stage):
    return growing(lambda wildcards: VARIANTS[wildcards.name].mem_mb(stage))


def minutes_for(stage):
    return growing(lambda wildcards: VARIANTS[wildcards.name].minutes(stage))


def figure_files(stem, kind, **labels):
    """One figure in each format. The first goes into the report, with its kind's caption or workflow/report/KIND.rst."""
    caption = caption_file(kind, CAPTIONS[kind]) if kind in CAPTIONS else f"../report/{kind}.rst"
    first, *others = (f"{stem}.{suffix}" for suffix in sorted(FORMATS, key=["png", "svg", "pdf"].index))
    return [report(first, caption=caption, **labels), *others]
