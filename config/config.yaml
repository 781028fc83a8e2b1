# The workflow's settings. A key that is left out has the value shown here.

# Catalog names or paths. Every file in data/variants/ is taken as well.
variants: [flat, holed, 4x4, thue-morse, hyperbolic, spherical]

# By default, every kind of figure but `blank` and `position` is drawn. To have only some:
# kinds: [board, layered, strategy]
formats: [png, pdf]
dpi: 300
width: 7in
titles: true

# Whether to regenerate the two papers' figures and check their claims.
papers: true
# The scoring rules are judged on variants of at most this many states.
strategy_states: 1000000
# The search for each variant's heuristic stops after this many visits to states, which take about a second.
heuristic_visits: 30000000

# A variant of more states than this is large: it is written in parts, and its build resumes.
large_states: 2000000
# A variant that is too large to enumerate gets this many seconds of search for a proof, in each of its jobs.
# Each board of a study gets three times as long, and an enumerated variant six times as long for its `strategy`.
proof_seconds: 10
# The jobs that each ply of a large variant, each proof and each large sweep is split into.
shards: 1
# The most threads that one job takes.
threads: 8
