# Draws each variant, and the variants together. `outputs_of_graph` in common.smk says which kinds a variant gets.

USUAL_KINDS = outputs.usual_kinds(config["kinds"])


rule render_figure:
    input:
        lambda wildcards: (
            "data/resolved/{name}.txt"
            if KINDS[wildcards.kind].made_from == "board"
            else "data/graphs/{name}/summary.json"
        ),
    output:
        figure_files("figures/{name}/{kind}", "../report/figure.rst", category="{name}", labels={"figure": "{kind}"}),
    log:
        "logs/render/{name}/{kind}.log",
    benchmark:
        "logs/render/{name}/{kind}.tsv"
    wildcard_constraints:
        name=one_of(VARIANTS),
        kind=one_of(name for name in WORKFLOW_KINDS if KINDS[name].made_from != "proof"),
    priority: AT_ONCE
    resources:
        mem_mb=memory_for("figure"),
        runtime=minutes_for("analysis"),
    params:
        variant=variant_keys,
        caption=lambda wildcards: KINDS[wildcards.kind].caption,
        settings=FIGURE_SETTINGS,
        code=code_of("render_figures"),
    script:
        undated("render_figures")


if USUAL_KINDS:

    # Most variants get all of these. One job draws them sooner than several, as it reads the graph only once.
    use rule render_figure as render_figures with:
        input:
            "data/graphs/{name}/summary.json",
        output:
            named_figures("figures/{name}", {kind: KINDS[kind].caption for kind in USUAL_KINDS}, "{name}"),
        log:
            "logs/render/{name}.log",
        benchmark:
            "logs/render/{name}.tsv"
        wildcard_constraints:
            name=one_of(name for name in SOLVED if outputs.can_share_a_job(VARIANTS[name], USUAL_KINDS)),
        priority: LONG
        params:
            caption=None,

    ruleorder: render_figures > render_figure


rule render_comparisons:
    input:
        stats="data/stats.parquet",
        plies="data/plies.parquet",
    output:
        named_figures("figures/compare", COMPARISONS, "Comparisons"),
    log:
        "logs/render-comparisons.log",
    benchmark:
        "logs/render-comparisons.tsv"
    resources:
        mem_mb=growing(1000),
    params:
        settings=FIGURE_SETTINGS,
        code=code_of("render_comparisons"),
    script:
        undated("render_comparisons")


rule render_family:
    input:
        lambda wildcards: batches_of(wildcards.family),
    output:
        figure_files(
            "figures/{family}/{stem}", "../report/figure.rst", category="Families", labels={"family": "{family}"}
        ),
    log:
        "logs/sweep/{family}/{stem}.log",
    benchmark:
        "logs/sweep/{family}/{stem}.tsv"
    wildcard_constraints:
        family=one_of(FAMILIES),
        stem="family|values",
    resources:
        mem_mb=growing(1000),
    params:
        family=lambda wildcards: FAMILIES[wildcards.family].keys,
        caption=lambda wildcards: FAMILIES[wildcards.family].caption,
        settings=FIGURE_SETTINGS,
        code=code_of("render_family"),
    script:
        undated("render_family")
