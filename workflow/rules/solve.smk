rule solve_values:
    input:
        rules.enumerate_states.output,
    output:
        summary="data/graphs/{name}/summary.json",
        manifest="data/graphs/{name}/manifest.json",
        table="data/graphs/{name}/values.parquet",
    log:
        "logs/solve/{name}.log",
    benchmark:
        "logs/solve/{name}.tsv"
    wildcard_constraints:
        name=one_of(name for name in INVENTORY.built("whole") if VARIANTS[name].complete),
    threads: lambda wildcards: VARIANTS[wildcards.name].threads
    resources:
        mem_mb=memory_for("build"),
        runtime=minutes_for("build"),
    params:
        variant=variant_keys,
        code=code_of("solve_values"),
    script:
        undated("solve_values")


# A graph that `depth` cuts off has a summary, but no values.
use rule solve_values as count_states with:
    output:
        summary="data/graphs/{name}/summary.json",
        manifest="data/graphs/{name}/manifest.json",
    wildcard_constraints:
        name=one_of(name for name in INVENTORY.built("whole") if not VARIANTS[name].complete),
