# Enumerates, solves and draws tic-tac-toe-like games. config/README.md explains the settings.

from pathlib import Path

from snakemake.utils import min_version, validate

min_version("9.13.5")

if Path("config/config.yaml").exists():

    configfile: "config/config.yaml"


# `--config papers=false` arrives as text.
config.update({key: value == "true" for key, value in config.items() if value in ("true", "false")})
validate(config, "workflow/schemas/config.schema.yaml")


report: "workflow/report/workflow.rst"


# Jobs that others wait for have priority 2, and long ones have 1, so that the last minute keeps every core busy.
include: "workflow/rules/common.smk"
include: "workflow/rules/build.smk"
include: "workflow/rules/shards.smk"
include: "workflow/rules/prove.smk"
include: "workflow/rules/statistics.smk"
include: "workflow/rules/heuristics.smk"
include: "workflow/rules/layout.smk"
include: "workflow/rules/render.smk"
include: "workflow/rules/late.smk"
include: "workflow/rules/explain.smk"
include: "workflow/rules/surveys.smk"
include: "workflow/rules/papers.smk"
include: "workflow/rules/explore.smk"


rule figures:
    default_target: True
    input:
        STATISTICS_TARGETS,
        FIGURE_TARGETS,
        PAPER_TARGETS,
        PAGE_TARGETS,
        late_targets,


rule stats:
    input:
        STATISTICS_TARGETS,


rule studies:
    input:
        STUDY_TARGETS,
