# A list of steps to play by, for each game that has its own marks and is small enough.

WITH_HEURISTIC = [name for name in SOLVED if VARIANTS[name].suits_heuristics]
HEURISTICS = [f"data/heuristics/{name}.json" for name in WITH_HEURISTIC]


rule find_heuristic:
    input:
        "data/graphs/{name}/summary.json",
    output:
        "data/heuristics/{name}.json",
    log:
        "logs/heuristic/{name}.log",
    benchmark:
        "logs/heuristic/{name}.tsv"
    wildcard_constraints:
        name=one_of(WITH_HEURISTIC),
    threads: 1
    resources:
        mem_mb=growing(lambda wildcards: 1000 + int(VARIANTS[wildcards.name].plan.states) // 1000),
    params:
        visits=config["heuristic_visits"],
        code=code_of("find_heuristic"),
    script:
        undated("find_heuristic")
