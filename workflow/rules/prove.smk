# Proves who wins where a variant is too large to enumerate, and gives every variant's value an argument.
# What a search has settled is in data/work/NAME/search, which is no rule's output, so a job that is run again resumes.


rule prove_variant:
    input:
        rules.resolve_variant.output,
        search_for,
        [f"data/work/{{name}}/cases-{shard}" for shard in range(config["shards"]) if config["shards"] > 1],
    output:
        directory("data/proofs/{name}"),
    log:
        "logs/prove/{name}.log",
    benchmark:
        "logs/prove/{name}.tsv"
    wildcard_constraints:
        name=one_of(PROVED),
    priority: WAITED_FOR
    threads: config["threads"]
    resources:
        mem_mb=memory_for("proof"),
        runtime=minutes_for("proof"),
    params:
        variant=variant_keys,
        seconds=config["proof_seconds"],
        max_memory=lambda wildcards: VARIANTS[wildcards.name].mem_mb("proof") * 10**6,
        shards=config["shards"],
        code=code_of("prove_variant"),
    script:
        undated("prove_variant")


# Each job settles a share of a proof's cases. The first, whose shard is "all", lists them for the others.
use rule prove_variant as prove_cases with:
    input:
        rules.resolve_variant.output,
        search_for,
        listed=lambda wildcards: [] if wildcards.shard == "all" else f"data/work/{wildcards.name}/cases-all",
    output:
        temp(touch("data/work/{name}/cases-{shard}")),
    log:
        "logs/prove/{name}/shard-{shard}.log",
    benchmark:
        "logs/prove/{name}/shard-{shard}.tsv"


rule explain_variant:
    input:
        lambda wildcards: "data/proofs/{name}" if wildcards.name in PROVED else "data/resolved/{name}.txt",
        search_for,
    output:
        text="figures/{name}/argument.txt",
        markdown="figures/{name}/argument.md",
        linked="data/arguments/{name}.json",
        figures=named_figures("figures/{name}", {"strategy": KINDS["strategy"].caption}, "{name}"),
    log:
        "logs/explain/{name}.log",
    benchmark:
        "logs/explain/{name}.tsv"
    wildcard_constraints:
        name=one_of(VARIANTS),
    resources:
        mem_mb=memory_for("argument"),
        runtime=minutes_for("argument"),
    params:
        variant=variant_keys,
        seconds=6 * config["proof_seconds"],
        settings=FIGURE_SETTINGS,
        code=code_of("explain_variant"),
    script:
        undated("explain_variant")
