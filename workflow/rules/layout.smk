rule lay_out_figures:
    input:
        lambda wildcards: (
            "data/resolved/{name}.txt" if VARIANTS[wildcards.name].error else "data/graphs/{name}/summary.json"
        ),
    output:
        "data/layouts/{name}.pickle",
    log:
        "logs/layout/{name}.log",
    benchmark:
        "logs/layout/{name}.tsv"
    priority: 2
    threads: 1
    resources:
        mem_mb=memory_for("analysis"),
        runtime=minutes_for("analysis"),
    params:
        variant=variant_keys,
        functions=lambda wildcards: {kind: KINDS[kind].lay_out for kind in VARIANTS[wildcards.name].kinds},
        width=FIGURE_SETTINGS["width"],
        code=code_of(
            "lay_out_figures",
            *(kind.lay_out for kind in KINDS.values() if kind.in_workflow and kind.made_from != "proof"),
        ),
    script:
        undated("lay_out_figures")
