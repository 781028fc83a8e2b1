# Large variants. Enumerating and solving are one pass, from the last ply to the first.
# The pieces live in data/work/NAME/pieces, which is no rule's output, so a job that is run again resumes.


def shards_of(name, ply):
    if ply > VARIANTS[name].last_ply:
        return [f"data/work/{name}/indexed"]
    return [f"data/work/{name}/ply-{ply}-shard-{shard}" for shard in range(config["shards"])]


rule build_parts:
    input:
        rules.resolve_variant.output,
    output:
        summary="data/graphs/{name}/summary.json",
    log:
        "logs/build/{name}.log",
    benchmark:
        "logs/build/{name}.tsv"
    wildcard_constraints:
        name=one_of(INVENTORY.built("parts")),
    threads: lambda wildcards: VARIANTS[wildcards.name].threads
    resources:
        mem_mb=memory_for("build"),
        runtime=minutes_for("build"),
    params:
        variant=variant_keys,
        work="data/work/{name}/pieces",
        step="all",
        code=code_of("build_parts"),
    script:
        undated("build_parts")


use rule build_parts as index_plies with:
    output:
        temp(touch("data/work/{name}/indexed")),
    log:
        "logs/build/{name}/index.log",
    benchmark:
        "logs/build/{name}/index.tsv"
    wildcard_constraints:
        name=one_of(INVENTORY.built("shards")),
    params:
        step="index",


use rule build_parts as build_shard with:
    input:
        lambda wildcards: shards_of(wildcards.name, int(wildcards.ply) + 1),
    output:
        temp(touch("data/work/{name}/ply-{ply}-shard-{shard}")),
    log:
        "logs/build/{name}/ply-{ply}-shard-{shard}.log",
    benchmark:
        "logs/build/{name}/ply-{ply}-shard-{shard}.tsv"
    wildcard_constraints:
        name=one_of(INVENTORY.built("shards")),
    resources:
        mem_mb=memory_for("build"),
        runtime=minutes_for("shard"),
    params:
        step="shard",
        shards=config["shards"],


use rule build_parts as gather_shards with:
    input:
        rules.resolve_variant.output,
        lambda wildcards: shards_of(wildcards.name, 0),
    wildcard_constraints:
        name=one_of(INVENTORY.built("shards")),
