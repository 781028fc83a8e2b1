# Each variant's proof, as an argument and as a figure.

EXPLAINED = [
    name for name in VARIANTS if "strategy" in config["kinds"] and (name in PLACING or VARIANTS[name].complete)
]
ARGUMENTS = [f"data/arguments/{name}.json" for name in EXPLAINED]


rule explain_variant:
    input:
        lambda wildcards: "data/proofs/{name}" if wildcards.name in PROVED else "data/resolved/{name}.txt",
        COMPILED,
    output:
        text="figures/{name}/argument.txt",
        markdown="figures/{name}/argument.md",
        linked="data/arguments/{name}.json",
        figures=figure_files("figures/{name}/strategy", "strategy", category="{name}", labels={"figure": "strategy"}),
    log:
        "logs/explain/{name}.log",
    benchmark:
        "logs/explain/{name}.tsv"
    wildcard_constraints:
        name=one_of(EXPLAINED),
    threads: 1
    resources:
        mem_mb=growing(
            lambda wildcards: PROOF_MEM_MB if wildcards.name in PLACING else VARIANTS[wildcards.name].mem_mb("build")
        ),
        runtime=growing(2 * PROOF_MINUTES),
    params:
        variant=variant_keys,
        seconds=6 * config["proof_seconds"],
        settings=FIGURE_SETTINGS,
        code=code_of("explain_variant"),
    script:
        undated("explain_variant")


FIGURE_TARGETS += [f"figures/{name}/strategy.{suffix}" for name in EXPLAINED for suffix in FORMATS]
FIGURE_TARGETS += [f"figures/{name}/argument.{suffix}" for name in EXPLAINED for suffix in ("txt", "md")]
