# Every way of building a graph starts from this stamp, so an edit to the variant, its base or the engine reruns it.
rule resolve_variant:
    output:
        "data/resolved/{name}.txt",
    log:
        "logs/resolve/{name}.log",
    localrule: True
    params:
        stamp=lambda wildcards: STAMPS[wildcards.name],
    shell:
        "echo {params.stamp:q} >{output:q} 2>{log:q}"


# The engine lists the states and solves them in one pass.
rule build_graph:
    input:
        rules.resolve_variant.output,
    output:
        states="data/graphs/{name}/states.parquet",
        edges="data/graphs/{name}/edges.parquet",
        table="data/graphs/{name}/values.parquet",
        manifest="data/graphs/{name}/manifest.json",
        summary="data/graphs/{name}/summary.json",
    log:
        "logs/build/{name}.log",
    benchmark:
        "logs/build/{name}.tsv"
    wildcard_constraints:
        name=one_of(name for name in INVENTORY.built("whole") if VARIANTS[name].complete),
    priority: 2
    threads: lambda wildcards: VARIANTS[wildcards.name].threads
    resources:
        mem_mb=memory_for("build"),
        runtime=minutes_for("build"),
    params:
        variant=variant_keys,
        code=code_of("build_graph"),
    script:
        undated("build_graph")


# A graph that `depth` cuts off has no values.
use rule build_graph as count_states with:
    output:
        states="data/graphs/{name}/states.parquet",
        edges="data/graphs/{name}/edges.parquet",
        manifest="data/graphs/{name}/manifest.json",
        summary="data/graphs/{name}/summary.json",
    wildcard_constraints:
        name=one_of(name for name in INVENTORY.built("whole") if not VARIANTS[name].complete),
