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


include: "workflow/rules/common.smk"
include: "workflow/rules/enumerate.smk"
include: "workflow/rules/prove.smk"
include: "workflow/rules/statistics.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/papers.smk"
include: "workflow/rules/site.smk"


rule figures:
    default_target: True
    input:
        rules.write_index.input,
        rules.write_index.output,


rule stats:
    input:
        rules.tabulate_statistics.output,
        [graph_or_proof(name) for name in VARIANTS],


rule claims:
    input:
        rules.check_claims.output,
        rules.assess_strategies.output,


rule studies:
    input:
        [f"data/{study}.parquet" for study in STUDIES],
        [file for study in STUDIES for file in family_files(study)],
