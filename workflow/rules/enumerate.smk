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


rule enumerate_states:
    input:
        rules.resolve_variant.output,
    output:
        states="data/graphs/{name}/states.parquet",
        edges="data/graphs/{name}/edges.parquet",
    log:
        "logs/enumerate/{name}.log",
    benchmark:
        "logs/enumerate/{name}.tsv"
    wildcard_constraints:
        name=one_of(INVENTORY.built("whole")),
    threads: lambda wildcards: VARIANTS[wildcards.name].threads
    resources:
        mem_mb=memory_for("build"),
        runtime=minutes_for("build"),
    params:
        variant=variant_keys,
        code=code_of("enumerate_states"),
    script:
        undated("enumerate_states")
