# The two papers' figures and claims, and the scoring rules of one of them on every variant.
# The papers' games are built whether or not they are listed. Their relatives, such as a board with other lines, are
# solved within these jobs.

# An estimate can be high, so the job decides by the true count. It need not wait for a far larger graph.
UNSCORED = {
    name: "too large" for name in VARIANTS if name in PROVED or VARIANTS[name].states > 20 * config["strategy_states"]
}


rule draw_papers:
    input:
        compiled("search"),
        graphs=[summary_of(name) for name in papers.GAMES if name in GAMES and name not in PROVED],
    output:
        figures=[file for figure in papers.FIGURES for file in paper_files(figure)],
        contents="figures/papers/README.md",
    log:
        "logs/papers/figures.log",
    benchmark:
        "logs/papers/figures.tsv"
    priority: WAITED_FOR
    resources:
        mem_mb=growing(1500),
    params:
        settings=FIGURE_SETTINGS,
        formats=FORMATS,
        sources=list(papers.TITLES.values()),
        code=code_of("draw_papers"),
    script:
        undated("draw_papers")


rule check_claims:
    input:
        compiled("search"),
        graphs=rules.draw_papers.input.graphs,
    output:
        table="data/claims.parquet",
        page=report("figures/papers/claims.md", caption="../report/claims.rst", category="Papers", subcategory="claims"),
        # Which claims have a counterexample is a result, so the pictures can't be named beforehand.
        pictures=directory("figures/papers/counterexamples"),
    log:
        "logs/papers/claims.log",
    benchmark:
        "logs/papers/claims.tsv"
    priority: LONG
    resources:
        mem_mb=growing(1500),
    params:
        settings=FIGURE_SETTINGS,
        formats=FORMATS,
        code=code_of("check_claims"),
    script:
        undated("check_claims")


rule assess_strategies:
    input:
        [summary_of(name) for name in VARIANTS if name not in UNSCORED],
    output:
        table="data/strategies.parquet",
        figures=figure_files(
            "figures/compare/strategies",
            "../report/strategies.rst",
            category="Comparisons",
            labels={"figure": "strategies"},
        ),
    log:
        "logs/papers/strategies.log",
    benchmark:
        "logs/papers/strategies.tsv"
    priority: LONG
    resources:
        mem_mb=growing(1000 + config["strategy_states"] // 1000),
    params:
        max_states=config["strategy_states"],
        unscored=UNSCORED,
        settings=FIGURE_SETTINGS,
        code=code_of("assess_strategies"),
    script:
        undated("assess_strategies")
