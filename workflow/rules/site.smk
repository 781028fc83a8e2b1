# The pages: an explorer for each variant, and the index of everything that the run made.


rule write_explorer:
    input:
        unpack(explorer_inputs),
    output:
        report("figures/{name}/explorer.html", category="{name}", labels={"figure": "explorer"}),
    log:
        "logs/explore/{name}.log",
    benchmark:
        "logs/explore/{name}.tsv"
    wildcard_constraints:
        name=one_of(VARIANTS),
    resources:
        mem_mb=memory_for("page"),
        runtime=minutes_for("page"),
    params:
        variant=variant_keys,
        seconds=lambda wildcards, input: None if input.get("summary") else config["proof_seconds"],
        code=code_of("write_explorer"),
    script:
        undated("write_explorer")


rule write_index:
    input:
        rules.tabulate_statistics.output,
        rules.assess_strategies.output,
        rules.render_comparisons.output if SOLVED else [],
        [*rules.draw_papers.output, *rules.check_claims.output] if config["papers"] else [],
        [graph_or_proof(name) for name in VARIANTS],
        [outputs_of_rules(name) for name in VARIANTS],
        [partial(outputs_of_graph, name) for name in SOLVED],
        [f"data/heuristics/{name}.json" for name in SOLVED if VARIANTS[name].suits_heuristics],
        [[*batches_of(family), *family_files(family)] for family in INVENTORY.sweeps],
    output:
        "figures/index.html",
    log:
        "logs/index.log",
    benchmark:
        "logs/index.tsv"
    resources:
        mem_mb=growing(1000),
    params:
        variants={name: variant.game.description for name, variant in VARIANTS.items()},
        families={name: (sweep.keys["title"], batches_of(name)) for name, sweep in INVENTORY.sweeps.items()},
        code=code_of("write_index"),
    script:
        undated("write_index")
