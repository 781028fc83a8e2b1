def batches_of(family):
    return [f"data/sweeps/{family}/batch-{batch}.json" for batch in range(INVENTORY.families[family].batches)]


rule measure_structure:
    input:
        summary="data/graphs/{name}/summary.json",
    output:
        "data/measures/{name}.json",
    log:
        "logs/measure/{name}.log",
    benchmark:
        "logs/measure/{name}.tsv"
    wildcard_constraints:
        name=one_of(SOLVED),
    priority: 2
    threads: 1
    resources:
        mem_mb=memory_for("analysis"),
        runtime=minutes_for("analysis"),
    params:
        code=code_of("measure_structure"),
    script:
        undated("measure_structure")


rule solve_sweep:
    output:
        "data/sweeps/{family}/batch-{batch}.json",
    log:
        "logs/sweep/{family}/batch-{batch}.log",
    benchmark:
        "logs/sweep/{family}/batch-{batch}.tsv"
    threads: config["threads"]
    resources:
        mem_mb=growing(lambda wildcards: INVENTORY.families[wildcards.family].mem_mb),
        runtime=growing(lambda wildcards: INVENTORY.families[wildcards.family].minutes),
    params:
        batches=lambda wildcards: INVENTORY.families[wildcards.family].batches,
        file=lambda wildcards: str(INVENTORY.families[wildcards.family].file),
        content=lambda wildcards: INVENTORY.families[wildcards.family].content,
        proof_seconds=config["proof_seconds"],
        measures=lambda wildcards: wildcards.family in INVENTORY.sweeps,  # a study is only of who wins
        code=code_of("solve_sweep"),
    script:
        undated("solve_sweep")


rule tabulate_statistics:
    input:
        measures=[f"data/measures/{name}.json" for name in SOLVED],
        batches=[batch for family in INVENTORY.sweeps for batch in batches_of(family)],
        proofs=[f"data/measures/{name}.json" for name in PROVED],
    output:
        stats="data/stats.parquet",
        csv="data/stats.csv",
        plies="data/plies.parquet",
    log:
        "logs/statistics.log",
    benchmark:
        "logs/statistics.tsv"
    priority: 2
    threads: 1
    resources:
        mem_mb=growing(1000),
    params:
        code=code_of("tabulate_statistics"),
    script:
        undated("tabulate_statistics")


use rule tabulate_statistics as tabulate_study with:
    input:
        batches=lambda wildcards: batches_of(f"studies/{wildcards.study}"),
    output:
        stats="data/studies/{study}.parquet",
        csv="data/studies/{study}.csv",
    log:
        "logs/studies/{study}.log",
    benchmark:
        "logs/studies/{study}.tsv"
    wildcard_constraints:
        study=one_of(study.removeprefix("studies/") for study in INVENTORY.studies),


STATISTICS_TARGETS = [
    *rules.tabulate_statistics.output,
    *(f"data/graphs/{name}/summary.json" for name in SOLVED),
    *(f"data/proofs/{name}" for name in PROVED),
]
