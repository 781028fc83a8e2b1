# A rule's outputs are fixed, so there is a rule for each set of kinds that some variant gets.
for number, kinds in enumerate(dict.fromkeys(entry.kinds for entry in VARIANTS.values() if entry.kinds)):

    rule:
        name:
            f"render_figures_{number + 1}" if number else "render_figures"
        input:
            "data/layouts/{name}.pickle",
            # A game in Python is drawn from its graph, and not from its rules.
            lambda wildcards: "data/graphs/{name}/summary.json" if VARIANTS[wildcards.name].file else [],
        output:
            [
                file
                for kind in kinds
                for file in figure_files(f"figures/{{name}}/{kind}", kind, category="{name}", labels={"figure": kind})
            ],
        log:
            "logs/render/{name}.log",
        benchmark:
            "logs/render/{name}.tsv"
        wildcard_constraints:
            name=one_of(name for name, entry in VARIANTS.items() if entry.kinds == kinds),
        priority: 1
        threads: 1
        resources:
            mem_mb=growing(2500),
        params:
            variant=variant_keys,
            settings=FIGURE_SETTINGS,
            code=code_of("render_figures"),
        script:
            undated("render_figures")


rule render_comparisons:
    input:
        stats="data/stats.parquet",
        plies="data/plies.parquet",
    output:
        [
            file
            for stem in COMPARISONS
            for file in figure_files(f"figures/compare/{stem}", stem, category="Comparisons", labels={"figure": stem})
        ],
    log:
        "logs/render-comparisons.log",
    benchmark:
        "logs/render-comparisons.tsv"
    threads: 1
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
        figure_files("figures/{family}/family", "family", category="Families", labels={"family": "{family}"}),
    log:
        "logs/sweep/{family}/render.log",
    benchmark:
        "logs/sweep/{family}/render.tsv"
    threads: 1
    resources:
        mem_mb=growing(1000),
    params:
        title=lambda wildcards: INVENTORY.families[wildcards.family].title,
        settings=FIGURE_SETTINGS,
        code=code_of("render_family"),
    script:
        undated("render_family")


FIGURE_TARGETS = [
    *(f"figures/{name}/{kind}.{suffix}" for name in VARIANTS for kind in VARIANTS[name].kinds for suffix in FORMATS),
    *(f"figures/{family}/family.{suffix}" for family in INVENTORY.sweeps for suffix in FORMATS),
    *(rules.render_comparisons.output if SOLVED else []),
]
STUDY_TARGETS = [
    *(f"data/{study}.parquet" for study in INVENTORY.studies),
    *(f"figures/{study}/family.{suffix}" for study in INVENTORY.studies for suffix in FORMATS),
]
