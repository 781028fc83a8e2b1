# The studies that are settled by proof.

from plygraph.papers.surveys import CAPTION as SURVEY_CAPTION
from plygraph.papers.surveys import SURVEYS

SURVEY_BATCHES = max(5, config["shards"])
SURVEY_SECONDS = 3 * config["proof_seconds"]


rule prove_survey:
    input:
        COMPILED,
    output:
        "data/surveys/{survey}/batch-{batch}.json",
    log:
        "logs/studies/{survey}/batch-{batch}.log",
    benchmark:
        "logs/studies/{survey}/batch-{batch}.tsv"
    threads: 1
    resources:
        mem_mb=growing(PROOF_MEM_MB),
        runtime=growing(4 * PROOF_MINUTES),
    params:
        batches=SURVEY_BATCHES,
        seconds=SURVEY_SECONDS,
        code=code_of("prove_survey"),
    script:
        undated("prove_survey")


rule show_survey:
    input:
        [f"data/surveys/{{survey}}/batch-{batch}.json" for batch in range(SURVEY_BATCHES)],
    output:
        "data/studies/{survey}.parquet",
        "data/studies/{survey}.csv",
        figure_files("figures/studies/{survey}/values", "survey", category="Studies", labels={"study": "{survey}"}),
    log:
        "logs/studies/{survey}.log",
    benchmark:
        "logs/studies/{survey}.tsv"
    wildcard_constraints:
        survey=one_of(SURVEYS),
    threads: 1
    resources:
        mem_mb=growing(1000),
    params:
        seconds=SURVEY_SECONDS,
        settings=FIGURE_SETTINGS,
        caption=SURVEY_CAPTION,
        code=code_of("show_survey"),
    script:
        undated("show_survey")


STUDY_TARGETS += [f"data/studies/{survey}.parquet" for survey in SURVEYS]
STUDY_TARGETS += [f"figures/studies/{survey}/values.{suffix}" for survey in SURVEYS for suffix in FORMATS]
