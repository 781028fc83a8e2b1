# The figures and pages that depend on what solving finds.

import json

IN_PYTHON = [name for name, entry in VARIANTS.items() if entry.file]
UNDECIDED = {name: entry.undecided for name, entry in VARIANTS.items() if entry.undecided}


checkpoint choose_late_outputs:
    input:
        [f"data/graphs/{name}/summary.json" for name in UNDECIDED],
    output:
        "data/layouts/late.json",
    log:
        "logs/layout-late.log",
    priority: 2
    localrule: True
    params:
        undecided=UNDECIDED,
        code=code_of("choose_late_outputs"),
    script:
        undated("choose_late_outputs")


for kind in WORKFLOW_KINDS:
    names = [name for name, outputs in UNDECIDED.items() if kind in outputs]
    if not names:
        continue

    rule:
        name:
            f"draw_{kind}"
        input:
            "data/graphs/{name}/summary.json",
        output:
            figure_files(f"figures/{{name}}/{kind}", kind, category="{name}", labels={"figure": kind}),
        log:
            f"logs/{kind}/{{name}}.log",
        benchmark:
            f"logs/{kind}/{{name}}.tsv"
        wildcard_constraints:
            name=one_of(names),
        threads: 1
        resources:
            mem_mb=growing(2500),
        params:
            kind=kind,
            lay_out=KINDS[kind].lay_out_unasked or KINDS[kind].lay_out,
            settings=FIGURE_SETTINGS,
            code=code_of("draw_late_figure", KINDS[kind].lay_out_unasked or KINDS[kind].lay_out),
        script:
            undated("draw_late_figure")


def late_targets(wildcards):
    if not UNDECIDED:
        return []
    chosen = json.loads(Path(checkpoints.choose_late_outputs.get().output[0]).read_bytes())
    return [
        f"figures/{name}/{stem}.{suffix}"
        for name in UNDECIDED
        for stem in chosen.get(name, ())
        for suffix in (["html"] if stem == "explorer" else FORMATS)
    ]
