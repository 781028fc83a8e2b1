# Measures each variant and each member of a family, and gathers the rows into tables.


# Of a proof, this is its check. It is a checkpoint because the figures that a variant gets depend on its solved graph.
checkpoint measure_structure:
    input:
        lambda wildcards: graph_or_proof(wildcards.name),
    output:
        "data/measures/{name}.json",
    log:
        "logs/measure/{name}.log",
    benchmark:
        "logs/measure/{name}.tsv"
    wildcard_constraints:
        name=one_of(VARIANTS),
    priority: WAITED_FOR
    resources:
        mem_mb=memory_for("analysis"),
        runtime=minutes_for("analysis"),
    params:
        variant=variant_keys,
        seconds=lambda wildcards: config["proof_seconds"] if wildcards.name in PROVED else None,
        code=code_of("measure_structure"),
    script:
        undated("measure_structure")


rule find_heuristic:
    input:
        "data/graphs/{name}/summary.json",
    output:
        "data/heuristics/{name}.json",
    log:
        "logs/heuristic/{name}.log",
    benchmark:
        "logs/heuristic/{name}.tsv"
    priority: LONG
    resources:
        mem_mb=memory_for("heuristic"),
    params:
        visits=config["heuristic_visits"],
        code=code_of("find_heuristic"),
    script:
        undated("find_heuristic")


# A family is a sweep of the user's, or one of the studies. A survey is a study whose boards are all proved.
rule solve_sweep:
    input:
        lambda wildcards: [compiled("search")] if wildcards.family in INVENTORY.surveys else [],
    output:
        "data/sweeps/{family}/batch-{batch}.json",
    log:
        "logs/sweep/{family}/batch-{batch}.log",
    benchmark:
        "logs/sweep/{family}/batch-{batch}.tsv"
    wildcard_constraints:
        family=one_of(FAMILIES),
    threads: lambda wildcards: FAMILIES[wildcards.family].threads
    resources:
        mem_mb=growing(lambda wildcards: FAMILIES[wildcards.family].mem_mb),
        runtime=growing(lambda wildcards: FAMILIES[wildcards.family].minutes),
    params:
        family=lambda wildcards: FAMILIES[wildcards.family].keys,
        batches=lambda wildcards: FAMILIES[wildcards.family].batches,
        measures=lambda wildcards: wildcards.family in INVENTORY.sweeps,  # a study is only of who wins
        code=code_of("solve_sweep"),
    script:
        undated("solve_sweep")


rule tabulate_statistics:
    input:
        [f"data/measures/{name}.json" for name in SOLVED],
        [batch for family in INVENTORY.sweeps for batch in batches_of(family)],
        [f"data/measures/{name}.json" for name in PROVED],
    output:
        stats="data/stats.parquet",
        csv="data/stats.csv",
        plies="data/plies.parquet",
    log:
        "logs/statistics.log",
    benchmark:
        "logs/statistics.tsv"
    priority: WAITED_FOR
    resources:
        mem_mb=growing(1000),
    params:
        code=code_of("tabulate_statistics"),
    script:
        undated("tabulate_statistics")


use rule tabulate_statistics as tabulate_study with:
    input:
        lambda wildcards: batches_of(f"studies/{wildcards.study}"),
    output:
        stats="data/studies/{study}.parquet",
        csv="data/studies/{study}.csv",
    log:
        "logs/studies/{study}.log",
    benchmark:
        "logs/studies/{study}.tsv"
    wildcard_constraints:
        study=one_of(study.removeprefix("studies/") for study in STUDIES),
