from plygraph.explorer.capacity import has_room

WITH_CELLS = [name for name in VARIANTS if name not in IN_PYTHON]
WITH_STATES = [name for name in WITH_CELLS if name in SOLVED and has_room(VARIANTS[name].game)]
WITH_PROOF = [name for name in WITH_CELLS if name not in WITH_STATES]
EXPLORERS = [f"figures/{name}/explorer.html" for name in WITH_CELLS]


rule write_explorer:
    input:
        summary="data/graphs/{name}/summary.json",
        heuristic=lambda wildcards: ["data/heuristics/{name}.json"] if wildcards.name in WITH_HEURISTIC else [],
    output:
        report("figures/{name}/explorer.html", category="{name}", labels={"figure": "explorer"}),
    log:
        "logs/explore/{name}.log",
    benchmark:
        "logs/explore/{name}.tsv"
    wildcard_constraints:
        name=one_of(WITH_STATES + IN_PYTHON),
    threads: 1
    resources:
        # A game in Python may be solved again, for its real positions.
        mem_mb=growing(
            lambda wildcards: VARIANTS[wildcards.name].mem_mb("build" if wildcards.name in IN_PYTHON else "analysis")
        ),
        runtime=minutes_for("analysis"),
    params:
        variant=variant_keys,
        code=code_of("write_explorer"),
    script:
        undated("write_explorer")


rule write_proof_explorer:
    input:
        # Its measures are there once a proof has been checked.
        lambda wildcards: (
            ["data/proofs/{name}", "data/measures/{name}.json"]
            if wildcards.name in PROVED
            else "data/resolved/{name}.txt"
        ),
    output:
        report("figures/{name}/explorer.html", category="{name}", labels={"figure": "explorer"}),
    log:
        "logs/explore/{name}.log",
    benchmark:
        "logs/explore/{name}.tsv"
    wildcard_constraints:
        name=one_of(WITH_PROOF),
    threads: 1
    resources:
        mem_mb=growing(PROOF_MEM_MB),
        runtime=growing(2 * PROOF_MINUTES),
    params:
        variant=variant_keys,
        seconds=config["proof_seconds"],
        code=code_of("write_proof_explorer"),
    script:
        undated("write_proof_explorer")


rule write_index:
    input:
        linked=[*rules.tabulate_statistics.output, *FIGURE_TARGETS, *PAPER_TARGETS, *EXPLORERS],
        late=late_targets,
        heuristics=HEURISTICS,
        arguments=ARGUMENTS,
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
