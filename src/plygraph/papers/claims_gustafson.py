"""The claims of Gustafson's notebook."""

import statistics
from collections.abc import Iterator
from typing import Any, NamedTuple

from plygraph.analysis import measures
from plygraph.games.outcomes import SIDES
from plygraph.games.position import Position
from plygraph.games.symmetry import group_of
from plygraph.graphs.source import Source
from plygraph.graphs.view import view_of
from plygraph.papers.claim import Example, Reading, Statement, smallness, the_start
from plygraph.papers.graphs import Graphs, describe
from plygraph.support import phrases

NOTEBOOK_ENDINGS = "endings of the notebook's graph"
FULL_BOARDS = "full boards among the notebook's endings"
NOTEBOOK_WINS = "won endings of the notebook's graph"
RANDOM_PLAY = phrases.TIE_FRACTIONS["random"]

# For each thing that can be counted, how the summary's keys for it begin.
_KEYS = {"endings": "endings", "positions": "final_positions", "games": "games"}


class Share(NamedTuple):
    """A part of a whole, or a chance."""

    part: float
    whole: int | None = None  # None where `part` is a chance

    @property
    def fraction(self) -> float:
        """The share as a number from 0 to 1."""
        return self.part if self.whole is None else self.part / max(self.whole, 1)

    def __str__(self) -> str:
        counts = "" if self.whole is None else f" ({self.part:,} of {self.whole:,})"
        return phrases.percent(self.fraction) + counts


def _true_shares(graphs: Graphs, name: str, side: str) -> dict[str, Share]:
    """Returns the share of one outcome (x, o or draw) in the true graph, by each way of counting."""
    summary = graphs.solved(name).summary
    words = phrases.TIE_FRACTIONS | {"endings": "endings under the true group"}
    shares = {
        words[unit]: Share(summary[f"{key}_{side}"], sum(summary[f"{key}_{s}"] for s in SIDES))
        for unit, key in _KEYS.items()
    }
    return shares | {RANDOM_PLAY: Share(summary[f"p_{side}"])}


def ties(graphs: Graphs, name: str) -> dict[str, Share]:
    """Returns a game's share of ties, by each way of counting."""
    built = graphs.notebook(name).summary
    endings = sum(built[f"endings_{side}"] for side in SIDES)
    return {
        FULL_BOARDS: Share(built["full_boards"], endings),
        NOTEBOOK_ENDINGS: Share(built["endings_draw"], endings),
        **_true_shares(graphs, name, "draw"),
    }


def o_wins(graphs: Graphs, name: str) -> dict[str, Share]:
    """Returns a game's share of wins for O, by each way of counting."""
    notebook = graphs.notebook(name)
    built = notebook.summary
    return {
        NOTEBOOK_WINS: Share(built["endings_o"], built["endings_x"] + built["endings_o"]),
        "random walks on the notebook's graph": Share(notebook.random_walk()["O"]),
        **_true_shares(graphs, name, "o"),
    }


# The notebook gives no numbers for these words, so the ledger states ours.
SLIGHT = 0.05
MUCH_LARGER = 2
FIRST_FEW = 4

_SHAPES = "Different shapes"
_TURNS = "Thue-Morse move sequence"
_NOTEBOOK_GRAPHS, _TRUE_GRAPHS = "the notebook's graphs", "the true graphs"


def _measured(source: Source) -> dict[str, Any]:
    """Returns a graph's summary and its measures of structure, with a row for each ply under `plies`."""
    view = view_of(source)
    plies = measures.by_ply(view)
    return {**source.summary, **measures.structure(view, plies), "plies": plies}


def _openings(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claims about the number of first moves."""
    flat = graphs.solved("flat")
    moves = len(flat.game.legal(flat.game.start))
    yield Statement(
        "first-moves",
        "Creating the game",
        "The first player has nine possible moves on 3x3.",
        "9",
        str(moves),
        moves == 9,
        "The legal moves on the empty board.",
        examples=the_start(flat),
    )
    for name, size, place in (("flat", "3x3", "Removing symmetries"), ("4x4", "4x4", "Larger squares")):
        graph = graphs.solved(name, depth=FIRST_FEW)
        true = graph.summary["states_per_ply"][1]
        built = graphs.notebook(name, depth=1).summary["states_per_ply"][1]
        yield Statement(
            f"openings-{size}",
            place,
            f"Up to symmetry, {size} has three first moves.",
            "3",
            str(true),
            true == built == 3,
            f"{true} states at ply 1 under {phrases.symmetry(graph.summary)}; the notebook's reduction leaves {built}.",
            examples=the_start(graph),
        )


def _reduction(graphs: Graphs) -> Statement:
    """Returns the claim that symmetric boards share a node."""
    flat, notebook = graphs.solved("flat"), graphs.notebook("flat")
    group = group_of(flat.game)
    classes: dict[Position, list[Position]] = {}
    for node in sorted(notebook.nodes, key=smallness):
        classes.setdefault(group.canonical(node), []).append(node)
    duplicates = next((nodes[:2] for nodes in classes.values() if len(nodes) > 1), [])
    nodes, states = notebook.summary["states"], flat.summary["states"]
    return Statement(
        "symmetry-removed",
        "Removing symmetries",
        "Symmetric moves are removed, so equivalent boards share a node.",
        "symmetric moves are removed",
        f"{nodes:,} nodes for {states:,} states",
        not duplicates,
        "We read this as one node for each state. "
        "The notebook compares a board only with earlier children of the same parent, and its fourth map is a "
        "quarter turn, where the text names a reflection. Symmetric boards that this misses stay apart, so its "
        "counts of nodes and endings are not counts of states.",
        [
            Reading(
                "some copies are removed and no state is lost",
                f"{flat.summary['positions']:,} positions become {nodes:,} nodes, "
                f"which cover {len(classes):,} of the {states:,} states",
                len(classes) == states and nodes < flat.summary["positions"],
            )
        ],
        [
            Example(flat, node, f"{words} {describe(flat.game, node)}.")
            for node, words in zip(duplicates, ("One node has", "Another, symmetric to it, has"), strict=False)
        ],
    )


def _larger_squares(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claims that compare 4x4 with 3x3."""
    names = ("4x4", "flat")
    true = [_measured(graphs.solved(name, depth=FIRST_FEW)) for name in names]
    built = [graphs.notebook(name, depth=FIRST_FEW).summary for name in names]
    large, small = (summary["states"] for summary in built)
    yield Statement(
        "4x4-larger",
        "Larger squares",
        "The 4x4 graph has many more vertices than the 3x3 one.",
        "much larger",
        f"{large:,} against {small:,} nodes after {FIRST_FEW} moves",
        all(one["states"] >= MUCH_LARGER * other["states"] for one, other in (true, built)),
        f"In the notebook's graphs. Under the true group: {true[0]['states']:,} against {true[1]['states']:,} "
        f"states. We take “much” as at least {MUCH_LARGER} times.",
        examples=the_start(graphs.solved("4x4", depth=FIRST_FEW)),
    )

    def by_ply(key: str, plies: slice) -> str:
        """Returns a measure at these plies, for 4x4 against 3x3."""
        lists = [", ".join(f"{row[key]:.3g}" for row in graph["plies"][plies]) for graph in true]
        return " against ".join(lists)

    yield Statement(
        "4x4-similar",
        "Larger squares",
        "Over the first few moves, the 4x4 graph resembles the 3x3 one.",
        "very similar",
        f"modularity {true[0]['modularity']:.2f} against {true[1]['modularity']:.2f}",
        None,
        f"The notebook judges this by eye. These measures compare 4x4 with 3x3 over the first {FIRST_FEW} moves, "
        "under the true group. The notebook gives no line length for 4x4; ours is four.",
        [
            Reading("Louvain communities", " against ".join(str(m["communities"]) for m in true)),
            Reading(f"mean branching at plies 0 to {FIRST_FEW - 1}", by_ply("branching", slice(-1))),
            Reading(f"mean merging at plies 1 to {FIRST_FEW}", by_ply("merging", slice(1, None))),
            Reading(
                f"branchial components at plies 1 to {FIRST_FEW}",
                by_ply("branchial_components", slice(1, None)),
            ),
        ],
    )


def _ties(graphs: Graphs, name: str, words: str, stated: int) -> Statement:
    """Returns the claim that `stated` percent of a game's endings are ties."""
    counted = ties(graphs, name)

    def matches(way: str) -> bool:
        return round(100 * counted[way].fraction) == stated

    evidence, cause = f"Ties among the {NOTEBOOK_ENDINGS}, compared to the nearest percent.", ""
    if matches(FULL_BOARDS) and not matches(NOTEBOOK_ENDINGS):
        cause = (
            "So a win on the last move seems to have been counted as a tie. "
            "That is our inference: the text does not show the code that counts."
        )
        evidence += f" The stated figure is what full boards give. {cause}"
    return Statement(
        f"ties-{name}",
        _SHAPES,
        f"About {stated}% of the endings {words} are ties.",
        f"{stated}%",
        str(counted[NOTEBOOK_ENDINGS]),
        matches(NOTEBOOK_ENDINGS),
        evidence,
        [
            Reading(way if way == FULL_BOARDS else f"ties among {way}", str(share), matches(way))
            for way, share in counted.items()
            if way != NOTEBOOK_ENDINGS
        ],
        [] if any(map(matches, counted)) else the_start(graphs.solved(name)),
        cause=cause,
    )


def _measures_in_words(source: Source) -> dict[str, Any]:
    """Returns a graph's measures, with those that the holed game's claims quote under the words that they use."""
    measured = _measured(source)
    edges = [row["edges"] for row in measured["plies"][:-1]]
    branching = [row["branching"] for row in measured["plies"][:-1]]
    return measured | {
        "won endings": measured["endings_x"] + measured["endings_o"],
        "cycle rank": measured["cycle_rank"],
        "critical states": measured["critical_states"],
        "blunders per edge": measured["blunders"] / measured["edges"],
        "critical share of states": measured["critical_states"] / measured["states"],
        "variation of edges per ply": statistics.pstdev(edges) / statistics.mean(edges),
        "variation of branching": statistics.pstdev(branching) / statistics.mean(branching),
        "states per community": measured["states"] / measured["communities"],
    }


def _holed(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claims that compare the board without its centre with the usual one."""
    names = ("holed", "flat")
    ways = {
        _NOTEBOOK_GRAPHS: [_measures_in_words(graphs.notebook(name)) for name in names],
        _TRUE_GRAPHS: [_measures_in_words(graphs.solved(name)) for name in names],
    }

    def against(way: str, key: str) -> str:
        """Returns one measure, for holed against flat."""
        values = [measured[key] for measured in ways[way]]
        return " against ".join(f"{value:,}" if isinstance(value, int) else f"{value:.2f}" for value in values)

    def claim(key: str, words: str, stated: str, measured: list[str], by_eye: str = "") -> Statement:
        """Returns the claim that holed is lower on these measures.

        With `by_eye`, it is left unchecked for that reason.
        """
        lower = all(holed[k] < flat[k] for holed, flat in ways.values() for k in measured)
        return Statement(
            key,
            _SHAPES,
            words,
            stated,
            f"{measured[0]}: {against(_TRUE_GRAPHS, measured[0])}",
            None if by_eye else lower,
            f"Each pair is holed against flat; the computed one is from {_TRUE_GRAPHS}. "
            + (by_eye or "The claim holds if holed is lower on every measure."),
            [Reading(f"in {way}", ", ".join(f"{k} {against(way, k)}" for k in measured)) for way in ways],
            () if by_eye else the_start(graphs.solved("holed")),
        )

    yield claim(
        "holed-simpler",
        "Without its centre the game is simpler.",
        "much simpler",
        ["states", "edges", "cycle rank"],
    )
    holed, flat = (ties(graphs, name) for name in names)
    more = [holed[way].fraction > flat[way].fraction for way in holed]
    yield Statement(
        "holed-harder",
        _SHAPES,
        "Without its centre the game is harder to win.",
        "harder to win",
        f"more ties by {sum(more)} of {len(more)} counts",
        all(more),
        "The share of ties, holed against flat. The claim holds if holed is higher by every count.",
        [Reading(way, f"{holed[way]} against {flat[way]}") for way in holed],
        the_start(graphs.solved("holed")),
    )
    yield claim(
        "holed-calmer",
        "Without its centre the game has fewer wins, and fewer moments that change the result.",
        "fewer of both",
        ["blunders", "won endings", "critical states", "blunders per edge", "critical share of states"],
    )
    yield claim(
        "holed-density",
        "The holed graph's density of edges stays more constant.",
        "much more constant",
        ["variation of edges per ply", "variation of branching"],
        "The notebook judges this by eye. Variation is the standard deviation over the mean, across the plies "
        "that have edges; lower is more constant.",
    )
    yield claim(
        "flat-clusters",
        "The holed graph has smaller clusters than the flat one.",
        "flat's are larger",
        ["states per community", "communities", "modularity"],
        "The notebook judges this by eye from balloon layouts, whose clusters depend on the spanning tree that "
        "is drawn. Seeded Louvain communities need no layout.",
    )


def _thue_morse(graphs: Graphs) -> Iterator[Statement]:
    """Yields the claims about Thue–Morse turns."""
    graph = graphs.solved("thue-morse")
    turns = "".join("1" if graph.game.mover_at(ply) == "X" else "2" for ply in range(len(graph.game.names)))
    yield Statement(
        "thue-morse-turns",
        _TURNS,
        "Under Thue–Morse turns the players move in this order, so the second takes moves 2 and 3.",
        "122121122",
        turns,
        turns == "122121122",
        "The mover at each ply is the parity of the ones in that ply's binary digits.",
        examples=the_start(graph),
    )
    before, after = (o_wins(graphs, name) for name in ("flat", "thue-morse"))
    slight = {way: 0 < after[way].fraction - before[way].fraction < SLIGHT for way in before}
    values = [phrases.result(graphs.solved(name).summary["value"]) for name in ("flat", "thue-morse")]
    yield Statement(
        "thue-morse-wins",
        _TURNS,
        "In random play, Thue–Morse turns raise the second player's rate of wins a little.",
        "a small rise",
        f"from {before[RANDOM_PLAY]} to {after[RANDOM_PLAY]}",
        slight[RANDOM_PLAY],
        "O's chance of winning when each legal move is equally likely. The notebook speaks both of random play "
        "and of a share of winning boards, and its text shows neither the code nor the numbers. We take “a "
        f"little” as under {100 * SLIGHT:.0f} percentage points. With perfect play, alternating turns: "
        f"{values[0]}; Thue–Morse turns: {values[1]}.",
        [
            Reading(f"O's wins among {way}", f"from {before[way]} to {after[way]}", slight[way])
            for way in before
            if way != RANDOM_PLAY
        ],
        [] if any(slight.values()) else the_start(graph),
    )


def claims(graphs: Graphs) -> Iterator[Statement]:
    """Yields each of the notebook's claims, checked."""
    yield from _openings(graphs)
    yield _reduction(graphs)
    yield from _larger_squares(graphs)
    yield _ties(graphs, "flat", "on the usual board", stated=10)
    yield _ties(graphs, "holed", "without the centre", stated=32)
    yield from _holed(graphs)
    yield from _thue_morse(graphs)
