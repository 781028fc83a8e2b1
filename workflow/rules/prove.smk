# Variants that are too large to enumerate. What a search has settled lives in data/work/NAME/search, which is no
# rule's output, so a job that is run again resumes.

PROOF_SHARDS = range(config["shards"]) if config["shards"] > 1 else []


# Jobs that began together would each spend half a minute compiling the prover, so they wait for this one.
rule compile_search:
    output:
        touch("data/resolved/compiled.flag"),
    log:
        "logs/compile.log",
    priority: 2
    threads: 1
    resources:
        mem_mb=growing(1000),
    script:
        undated("compile_search")


COMPILED = ancient("data/resolved/compiled.flag")


rule prove_variant:
    input:
        rules.resolve_variant.output,
        [f"data/work/{{name}}/cases-{shard}" for shard in PROOF_SHARDS],
    output:
        directory("data/proofs/{name}"),
    log:
        "logs/prove/{name}.log",
    benchmark:
        "logs/prove/{name}.tsv"
    wildcard_constraints:
        name=one_of(PROVED),
    threads: config["threads"]
    resources:
        mem_mb=growing(PROOF_MEM_MB),
        runtime=growing(PROOF_MINUTES),
    params:
        variant=variant_keys,
        work="data/work/{name}/search",
        seconds=config["proof_seconds"],
        max_memory=PROOF_MEM_MB * 10**6,
        shards=config["shards"],
        step="all",
        code=code_of("prove_variant"),
    script:
        undated("prove_variant")


use rule prove_variant as list_cases with:
    input:
        rules.resolve_variant.output,
    output:
        temp("data/work/{name}/cases.json"),
    log:
        "logs/prove/{name}/list.log",
    benchmark:
        "logs/prove/{name}/list.tsv"
    params:
        step="list",


use rule prove_variant as prove_cases with:
    input:
        "data/work/{name}/cases.json",
    output:
        temp(touch("data/work/{name}/cases-{shard}")),
    log:
        "logs/prove/{name}/shard-{shard}.log",
    benchmark:
        "logs/prove/{name}/shard-{shard}.tsv"
    params:
        step="shard",


rule check_proof:
    input:
        "data/proofs/{name}",
    output:
        "data/measures/{name}.json",
    log:
        "logs/check/{name}.log",
    benchmark:
        "logs/check/{name}.tsv"
    wildcard_constraints:
        name=one_of(PROVED),
    threads: 1
    resources:
        mem_mb=growing(PROOF_MEM_MB),
        runtime=growing(PROOF_MINUTES),
    params:
        variant=variant_keys,
        seconds=config["proof_seconds"],
        code=code_of("check_proof"),
    script:
        undated("check_proof")
