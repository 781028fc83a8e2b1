# Lists each variant's states and solves them, which is one pass from the last ply to the first.


# The stamp changes with the variant, its base and the engine's code. Every way of solving a variant starts from it.
rule resolve_variant:
    output:
        "data/resolved/{name}.txt",
    log:
        "logs/resolve/{name}.log",
    priority: AT_ONCE
    localrule: True
    params:
        stamp=lambda wildcards: stamp_of(wildcards.name),
    shell:
        "echo {params.stamp:q} >{output:q} 2>{log:q}"


# Jobs that began together would each compile the engine, or the proof search, so they wait for this one.
rule compile_solver:
    output:
        touch("data/resolved/{part}.compiled"),
    log:
        "logs/compile/{part}.log",
    benchmark:
        "logs/compile/{part}.tsv"
    wildcard_constraints:
        part="engine|search",
    priority: COMPILING
    resources:
        mem_mb=growing(1000),
    script:
        undated("compile_solver")


rule build_graph:
    input:
        rules.resolve_variant.output,
        engine_for,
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
        name=one_of(name for name in built_as("whole") if GAMES[name].has_values),
    priority: WAITED_FOR
    threads: lambda wildcards: GAMES[wildcards.name].threads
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
        name=one_of(name for name in built_as("whole") if not GAMES[name].has_values),


# A large graph's pieces are in data/work/NAME/pieces, which is no rule's output, so a job that is run again resumes.
rule build_parts:
    input:
        rules.resolve_variant.output,
        engine_for,
        shards_before,
    output:
        summary="data/graphs/{name}/summary.json",
    log:
        "logs/build/{name}.log",
    benchmark:
        "logs/build/{name}.tsv"
    wildcard_constraints:
        name=one_of(built_as("parts", "shards")),
    priority: WAITED_FOR
    threads: lambda wildcards: GAMES[wildcards.name].threads
    resources:
        mem_mb=memory_for("build"),
        runtime=minutes_for("build"),
    params:
        variant=variant_keys,
        code=code_of("build_parts"),
    script:
        undated("build_parts")


# Each job writes a share of one ply's pieces. The first, whose ply is "all", numbers the states for the others.
use rule build_parts as build_shard with:
    output:
        temp(touch("data/work/{name}/ply-{ply}-shard-{shard}")),
    log:
        "logs/build/{name}/ply-{ply}-shard-{shard}.log",
    benchmark:
        "logs/build/{name}/ply-{ply}-shard-{shard}.tsv"
    wildcard_constraints:
        name=one_of(built_as("shards")),
    resources:
        mem_mb=memory_for("build"),
        runtime=minutes_for("shard"),
    params:
        shards=config["shards"],
