# The two papers' figures and claims, and the scoring rules of one of them on every variant.
# The papers' own games are small, so their jobs solve them afresh, whichever variants are configured.

from plygraph.papers.contents import FIGURES as PAPER_FIGURES
from plygraph.papers.contents import TITLES as PAPER_TITLES

PAPER_BATCHES = 2

STRATEGY_STATES = config["strategy_states"]
# An estimate can be high, so the job decides by the true count. It need not wait for a far larger graph.
UNSCORED = {
    name: "too large" for name, entry in VARIANTS.items() if entry.error or entry.plan.states > 20 * STRATEGY_STATES
}


def paper_files(entry):
    labels = {"category": "Papers", "subcategory": entry.paper, "labels": {"figure": entry.stem, "place": entry.place}}
    stem = f"figures/papers/{entry.paper}/{entry.stem}"
    if entry.animated:
        return [report(f"{stem}.gif", caption="../report/papers.rst", **labels)]
    return figure_files(stem, "papers", **labels)


for batch in range(PAPER_BATCHES):

    rule:
        name:
            f"draw_papers_{batch + 1}"
        input:
            COMPILED,
        output:
            [file for entry in PAPER_FIGURES[batch::PAPER_BATCHES] for file in paper_files(entry)],
        log:
            f"logs/papers/draw-{batch + 1}.log",
        benchmark:
            f"logs/papers/draw-{batch + 1}.tsv"
        priority: 1
        threads: 1
        resources:
            mem_mb=growing(1500),
        params:
            settings=FIGURE_SETTINGS,
            formats=FORMATS,
            stems=[entry.stem for entry in PAPER_FIGURES[batch::PAPER_BATCHES]],
            sources=list(PAPER_TITLES.values()),
            code=code_of("draw_papers"),
        script:
            undated("draw_papers")


rule list_paper_figures:
    output:
        "figures/papers/README.md",
    log:
        "logs/papers/contents.log",
    benchmark:
        "logs/papers/contents.tsv"
    threads: 1
    resources:
        mem_mb=growing(500),
    params:
        formats=FORMATS,
        code=code_of("list_paper_figures"),
    script:
        undated("list_paper_figures")


rule check_claims:
    input:
        COMPILED,
    output:
        table="data/claims.parquet",
        page=report("figures/papers/claims.md", caption="../report/claims.rst", category="Papers", subcategory="claims"),
        # Which claims have a counterexample is a result, so the pictures can't be named beforehand.
        pictures=directory("figures/papers/counterexamples"),
    log:
        "logs/papers/claims.log",
    benchmark:
        "logs/papers/claims.tsv"
    priority: 1
    threads: 1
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
        [f"data/graphs/{name}/summary.json" for name in VARIANTS if name not in UNSCORED],
    output:
        table="data/strategies.parquet",
        figures=figure_files(
            "figures/compare/strategies", "strategies", category="Comparisons", labels={"figure": "strategies"}
        ),
    log:
        "logs/papers/strategies.log",
    benchmark:
        "logs/papers/strategies.tsv"
    threads: 1
    resources:
        mem_mb=growing(1000 + STRATEGY_STATES // 1000),
    params:
        max_states=STRATEGY_STATES,
        unscored=UNSCORED,
        settings=FIGURE_SETTINGS,
        code=code_of("assess_strategies"),
    script:
        undated("assess_strategies")


rule claims:
    input:
        rules.check_claims.output,
        rules.assess_strategies.output,


PAPER_TARGETS = list(rules.assess_strategies.output)
if config["papers"]:
    PAPER_TARGETS += [*rules.check_claims.output, *rules.list_paper_figures.output]
    PAPER_TARGETS += [f"figures/papers/{file}" for entry in PAPER_FIGURES for file in entry.files(FORMATS)]
