# The figures and pages that depend on what solving finds: `spring` for a puzzle or a win, and those of a game in Python.

import json

IN_PYTHON = [name for name, entry in VARIANTS.items() if entry.file]
# The workflow's `spring` is of a strategy, where the command's is of the whole graph.
LATE_KINDS = {
    "spring": ("plygraph.scene.graph_scenes:strategy_springs", SOLVED),
    "flow": (KINDS["flow"].lay_out, IN_PYTHON),
}
UNDECIDED = [
    name
    for name in (SOLVED if "spring" in config["kinds"] else IN_PYTHON)
    if VARIANTS[name].complete and VARIANTS[name].built == "whole"
]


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
        kinds=config["kinds"],
        code=code_of("choose_late_outputs"),
    script:
        undated("choose_late_outputs")


for kind, (function, names) in LATE_KINDS.items():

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
            lay_out=function,
            settings=FIGURE_SETTINGS,
            captions={kind: KINDS[kind].caption},
            code=code_of("draw_late_figure"),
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
