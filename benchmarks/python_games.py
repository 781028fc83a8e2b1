"""The benchmarks of games in Python: solving against a bare search, and the spring layout against Graphviz's sfdp."""

import shutil
import sys
import time
from collections import deque
from pathlib import Path

from measure import plygraph as command
from measure import process, report

import plygraph
from plygraph.catalog.klotski import Klotski

Tiles = tuple[int, ...]


class SlidingTiles(plygraph.Rules):
    """On 3x3 this is the eight puzzle."""

    puzzle = True

    def __init__(self, rows: int = 3, columns: int = 3) -> None:
        self.rows, self.columns, self.goal = rows, columns, (*range(1, rows * columns), 0)
        self.start = (*self.goal[:-2], 0, self.goal[-2])

    def moves(self, position: Tiles, player: str) -> dict[str, Tiles]:
        gap, moves = position.index(0), {}
        row, column = divmod(gap, self.columns)
        ways = (("up", row > 0, -self.columns), ("down", row < self.rows - 1, self.columns))
        for name, is_open, step in (*ways, ("left", column > 0, -1), ("right", column < self.columns - 1, 1)):
            if is_open:
                tiles = list(position)
                tiles[gap], tiles[gap + step] = tiles[gap + step], 0
                moves[name] = tuple(tiles)
        return moves

    def outcome(self, position: Tiles, player: str) -> str | None:
        return "X" if position == self.goal else None


def bare_search(rules: SlidingTiles) -> int:
    seen, queue = {rules.start}, deque([rules.start])
    while queue:
        for child in rules.moves(queue.popleft(), "X").values():
            if child not in seen:
                seen.add(child)
                queue.append(child)
    return len(seen)


def _alone(way: str, rows: int, columns: int) -> tuple[float, int]:
    """The seconds that the search takes, and the peak memory of its process."""
    run = process(sys.executable, __file__, way, rows, columns)
    return float(run.output.split()[-1]), run.peak_bytes


def python_games(_: str, scratch: Path) -> None:
    for rows, columns, label in ((3, 3, "181,440"), (2, 5, "1,814,400")):
        runs = [[_alone(way, rows, columns) for way in ("bare", "solve")] for _ in range(3)]
        bare, solved = map(min, zip(*runs, strict=True))
        report(f"a bare search of {label} positions", *bare)
        report(f"`plygraph.solve` of {label} positions", *solved, bare[0])
    if not shutil.which("sfdp"):
        print("Graphviz's sfdp is not installed, so the spring layout is not timed against it.", file=sys.stderr)
        return
    edges = plygraph.solve(Klotski(goal=False)).edges.query("source < target")
    lines = (f"{source} -- {target}\n" for source, target in zip(edges.source, edges.target, strict=True))
    (scratch / "klotski.dot").write_text(f"graph {{ node [shape=point]; overlap=true\n{''.join(lines)}}}")
    theirs = process("sfdp", "-Tplain", scratch / "klotski.dot", "-o", scratch / "klotski.txt")
    report("`sfdp`'s layout of Klotski", *theirs[:2])
    ours = command("draw", "klotski", "--set", "goal=false", "--kind", "spring", "--out", scratch / "klotski.png")
    report("`draw klotski --kind spring`, which solves, lays out and draws", *ours[:2], theirs[0])


if __name__ == "__main__":
    game, search = SlidingTiles(*map(int, sys.argv[2:])), bare_search if sys.argv[1] == "bare" else plygraph.solve
    began = time.perf_counter()
    search(game)
    print(time.perf_counter() - began)
