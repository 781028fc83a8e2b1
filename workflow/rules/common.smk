# What the six stages share: the variants that were found, and functions of them.

import atexit
import gc
import os
import re
import shlex
import subprocess
import sys
from functools import cache, partial

# Collecting garbage while libraries load is a fifth of the time of a run with nothing to do.
gc.set_threshold(200_000)
atexit.register(gc.freeze)

from snakemake.exceptions import WorkflowError

from plygraph.explorer.capacity import has_room
from plygraph.figures.canvas.sizes import inches
from plygraph.figures.kinds import COMPARISONS, KINDS, WORKFLOW_KINDS
from plygraph.graphs.stored import StoredGraph
from plygraph.papers import contents as papers
from plygraph.support import fingerprint
from plygraph.support.errors import VariantError
from plygraph.workflow import inventory, leftovers, outputs
from plygraph.workflow.console import BriefConsole
from plygraph.workflow.job_code import PARSED, caption_file, code_of, undated
from plygraph.workflow.listed import stamp_file, written_stamp

# Snakemake puts the interpreter into shell commands unquoted, which fails on a path with a space.
if Path(sys.executable).exists():
    sys.executable = subprocess.list2cmdline([sys.executable]) if os.name == "nt" else shlex.quote(sys.executable)

config.setdefault("kinds", WORKFLOW_KINDS)
fingerprint.recall(PARSED)
try:
    FIGURE_SETTINGS = {"width": inches(config["width"]), "dpi": config["dpi"], "titles": config["titles"]}
    INVENTORY = inventory.gather(config, Path("data", "variants"), workflow.remote_exec)
except VariantError as error:
    raise WorkflowError(str(error)) from None

VARIANTS = INVENTORY.variants  # by name; each is a ListedVariant
GAMES = VARIANTS | INVENTORY.for_papers
SOLVED = [name for name, variant in VARIANTS.items() if variant.method != "proof"]
PROVED = [name for name in VARIANTS if name not in SOLVED]
STUDIES = INVENTORY.studies | INVENTORY.surveys
FAMILIES = INVENTORY.sweeps | STUDIES
FORMATS = config["formats"]
NOTICES = INVENTORY.notices
CONSOLE = BriefConsole()

# The order in which jobs start. A board needs no graph, so it is drawn at once. Then come the jobs that others wait
# for, and then the long ones, so that the last seconds keep every core busy.
AT_ONCE, COMPILING, WAITED_FOR, LONG = 4, 3, 2, 1


onstart:
    fingerprint.remember(PARSED)
    for notice in dict.fromkeys(NOTICES):
        logger.warning(str(notice))
    if not (workflow.output_settings.verbose or workflow.output_settings.printshellcmds):
        CONSOLE.attach(logger)


onsuccess:
    fingerprint.remember(PARSED)
    orphans = leftovers.orphans([*VARIANTS, *INVENTORY.sweeps], built=GAMES if config["papers"] else [])
    print(CONSOLE.closing_words(NOTICES, orphans, Path("figures", "index.html")), file=sys.stderr)


def one_of(names):
    """Returns a wildcard's pattern for exactly these names."""
    return "|".join(map(re.escape, names)) or "(?!)"


def growing(amount):
    """Returns a resource that doubles at each retry. `amount` is a number, or a function of the wildcards."""
    return lambda wildcards, attempt: (amount(wildcards) if callable(amount) else amount) * 2 ** (attempt - 1)


def memory_for(work):
    return growing(lambda wildcards: GAMES[wildcards.name].mem_mb(work))


def minutes_for(work):
    return growing(lambda wildcards: GAMES[wildcards.name].minutes(work))


def variant_keys(wildcards):
    return GAMES[wildcards.name].keys


@cache
def stamp_of(name):
    """Returns a variant's stamp. A cluster's job leaves the search for damage to the main process."""
    return written_stamp(name) if workflow.remote_exec else leftovers.stamp_of(GAMES[name], NOTICES)


def built_as(*methods):
    return [name for name, variant in GAMES.items() if variant.method in methods]


def summary_of(name):
    """Returns the file that marks a variant's graph as finished."""
    return f"data/graphs/{name}/summary.json"


def graph_or_proof(name):
    return f"data/proofs/{name}" if name in PROVED else summary_of(name)


def compiled(part):
    return ancient(f"data/resolved/{part}.compiled")


def engine_for(wildcards):
    return [compiled("engine")] if GAMES[wildcards.name].solver.plies_to_shard() else []


def search_for(wildcards):
    return [compiled("search")] if GAMES[wildcards.name].game.only_places else []


def shards_before(wildcards):
    """Returns what a step of a sharded build waits for. The states are numbered, and then the plies go from the last."""
    variant, ply = GAMES[wildcards.name], wildcards.get(
        "ply", "-1"
    )  # the job that gathers the pieces comes after ply 0
    if variant.method != "shards" or ply == "all":
        return []
    if int(ply) + 1 not in variant.solver.plies_to_shard():
        return [f"data/work/{wildcards.name}/ply-all-shard-0"]
    return [f"data/work/{wildcards.name}/ply-{int(ply) + 1}-shard-{shard}" for shard in range(config["shards"])]


def batches_of(family):
    return [f"data/sweeps/{family}/batch-{batch}.json" for batch in range(FAMILIES[family].batches)]


def figure_files(stem, caption, **labels):
    """Returns one figure's files. The first goes into the report, with the caption in this file."""
    first, *others = (f"{stem}.{suffix}" for suffix in sorted(FORMATS, key=["png", "svg", "pdf"].index))
    return [report(first, caption=caption, **labels), *others]


def named_figures(folder, captions, category):
    """Returns the files of several figures that one job draws. `captions` are by the files' stems."""
    return [
        file
        for stem, caption in captions.items()
        for file in figure_files(
            f"{folder}/{stem}", caption_file(stem, caption), category=category, labels={"figure": stem}
        )
    ]


def kind_files(name, kinds):
    return [f"figures/{name}/{kind}.{suffix}" for kind in kinds for suffix in FORMATS]


def family_files(family):
    return kind_files(family, ["values" if family in INVENTORY.surveys else "family"])


def family_category(wildcards):
    return "Studies" if wildcards.family in STUDIES else "Families"


def paper_files(figure):
    labels = {"figure": figure.stem, "place": figure.place}
    in_report = {"caption": "../report/papers.rst", "category": "Papers", "subcategory": figure.paper, "labels": labels}
    stem = f"figures/papers/{figure.paper}/{figure.stem}"
    return [report(f"{stem}.gif", **in_report)] if figure.animated else figure_files(stem, **in_report)


def outputs_of_rules(name):
    """Returns the figures and pages of a variant that don't depend on what enumerating it finds."""
    kinds = outputs.figures_of_rules(VARIANTS[name], config["kinds"])
    files = kind_files(name, kinds)
    if "strategy" in kinds:
        files += [f"figures/{name}/argument.txt", f"figures/{name}/argument.md", f"data/arguments/{name}.json"]
    if name in PROVED:
        files.append(f"figures/{name}/explorer.html")
    return files


def outputs_of_graph(name, wildcards):
    """Returns the figures and the page that suit a variant's graph, once that is solved and measured."""
    checkpoints.measure_structure.get(name=name)
    graph = StoredGraph(Path(summary_of(name)).parent)
    explorer = [f"figures/{name}/explorer.html"] if outputs.has_explorer(graph, NOTICES) else []
    return [*kind_files(name, outputs.figures_of_graph(graph, config["kinds"], NOTICES)), *explorer]


def explorer_inputs(wildcards):
    """Returns the graph that a page shows or, where there is no room for that, what its proof starts from."""
    name, variant = wildcards.name, VARIANTS[wildcards.name]
    if name in PROVED:  # its measures are there once the proof has been checked
        return {"proof": f"data/proofs/{name}", "checked": f"data/measures/{name}.json"}
    if variant.game.board and not has_room(variant.game):
        return {"stamp": stamp_file(name)}
    heuristic = {"heuristic": f"data/heuristics/{name}.json"} if variant.suits_heuristics else {}
    is_argued = "strategy" in outputs.figures_of_rules(variant, config["kinds"])
    argument = {"argument": f"data/arguments/{name}.json"} if is_argued else {}
    return {"stamp": stamp_file(name), "summary": summary_of(name), **heuristic, **argument}
