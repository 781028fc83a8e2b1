from plygraph.text.errors import TooLargeError
from plygraph.explorer.capacity import require_room


def fits_a_page(name):
    try:
        require_room(VARIANTS[name].game)
    except TooLargeError as refusal:
        INVENTORY.warnings.append(f"{name}: skipping its explorer. {refusal}")
        return False
    return True


EXPLORED = [name for name in SOLVED if fits_a_page(name)]
EXPLORERS = [f"figures/{name}/explorer.html" for name in EXPLORED]


rule write_explorer:
    input:
        "data/graphs/{name}/summary.json",
    output:
        report("figures/{name}/explorer.html", category="{name}", labels={"figure": "explorer"}),
    log:
        "logs/explore/{name}.log",
    benchmark:
        "logs/explore/{name}.tsv"
    wildcard_constraints:
        name=one_of(EXPLORED),
    threads: 1
    resources:
        mem_mb=memory_for("analysis"),
        runtime=minutes_for("analysis"),
    params:
        code=code_of("write_explorer"),
    script:
        undated("write_explorer")


rule write_index:
    input:
        linked=[*rules.tabulate_statistics.output, *FIGURE_TARGETS, *PAPER_TARGETS, *EXPLORERS],
        stats="data/stats.parquet",
        batches=[batch for family in INVENTORY.sweeps for batch in batches_of(family)],
    output:
        "figures/index.html",
    log:
        "logs/index.log",
    benchmark:
        "logs/index.tsv"
    threads: 1
    resources:
        mem_mb=growing(1000),
    params:
        variants={name: entry.game.description for name, entry in VARIANTS.items()},
        families={family: (INVENTORY.families[family].title, batches_of(family)) for family in INVENTORY.sweeps},
        code=code_of("write_index"),
    script:
        undated("write_index")


PAGE_TARGETS = [*EXPLORERS, *rules.write_index.output]
