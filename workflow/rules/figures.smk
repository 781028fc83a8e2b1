# Draws each variant, and the variants together. `outputs_of_graph` in common.smk says which kinds a variant gets.

USUAL_KINDS = outputs.usual_kinds(config["kinds"])


# A job that the checkpoint adds runs again only if an input's content has changed. A graph may be built again with the
# same summary, so its stamp is an input too.
rule render_figure:
    input:
        "data/resolved/{name}.txt",
        "data/graphs/{name}/summary.json",
    output:
        figure_files("figures/{name}/{kind}", "../report/figure.rst", category="{name}", labels={"figure": "{kind}"}),
    log:
        "logs/render/{name}/{kind}.log",
    benchmark:
        "logs/render/{name}/{kind}.tsv"
    wildcard_constraints:
        name=one_of(SOLVED),
        kind=one_of(outputs.made_from("graph", WORKFLOW_KINDS)),
    resources:
        mem_mb=memory_for("figure"),
        runtime=minutes_for("analysis"),
    params:
        variant=variant_keys,
        caption=lambda wildcards: KINDS[wildcards.kind].caption,
        settings=FIGURE_SETTINGS,
        code=code_of("render_figure"),
    script:
        undated("render_figure")


use rule render_figure as render_board with:
    input:
        "data/resolved/{name}.txt",
    wildcard_constraints:
        name=one_of(VARIANTS),
        kind=one_of(outputs.made_from("board", WORKFLOW_KINDS)),
    priority: AT_ONCE


if USUAL_KINDS:

    # Most variants get all of these. One job draws them sooner than several, as it reads the graph only once.
    use rule render_figure as render_usual_figures with:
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
            caption=None,  # here each figure has a file with its own

    ruleorder: render_usual_figures > render_figure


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
            "figures/{family}/{stem}", "../report/figure.rst", category=family_category, labels={"family": "{family}"}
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
