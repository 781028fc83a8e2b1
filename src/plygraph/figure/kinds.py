"""The kinds of figure, with the caption of each. Kept apart from `figure` so that it imports nothing."""

KINDS = {
    "board": "The numbered cells and the winning lines, in the board's own geometry.",
    "moves": "What each legal move leads to under perfect play, and how many plies are then left.",
    "opening": "The first moves, a board for each state.",
    "layered": "The whole graph, a row for each ply, grouped by value.",
    "balloon": "A spanning tree of the graph, each subtree in its own disc.",
    "balloon3d": "The same spanning tree in three dimensions, each subtree in its own cone.",
    "flow": "Where games of random play go, by ply and by value.",
    "perfect-play": "The states that play reaches when every move keeps the value.",
}

NEED_VALUES = ("moves", "flow", "perfect-play")
BALLOON_STATES = 6_000_000  # a balloon's layout holds every state in memory, at about 300 bytes each

# The figures in figures/compare/, and the one figure of a sweep.
COMPARISONS = {
    "ties": "The share of draws among endings, final positions, games, and games of random play.",
    "outcomes": "Each variant's value under perfect play, beside how its random play ends.",
    "states-by-ply": "How many states each variant has at each ply.",
}
FAMILY = "Which members of the family are draws, and how fair their random play is."
