"""A slow, plain solver that shares no code with plygraph. Boards are strings, and every position is visited."""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache
from operator import itemgetter

CUBE = list(itertools.product((1, -1), repeat=3))
# Who wins by X's line, by O's line, and by a full board.
GOALS = {"normal": ("X", "O", "draw"), "misere": ("O", "X", "draw"), "maker-breaker": ("X", None, "O")}
GOALS |= {"avoider-enforcer": ("O", None, "X"), "most-lines": (None, None, "draw")}


def grid_lines(sides, k, wrap, directions="all"):
    """Walk k cells from every cell in every direction, stepping over the seams."""
    points = list(itertools.product(*map(range, sides)))
    lines = set()
    for point, step in itertools.product(points, itertools.product((-1, 0, 1), repeat=len(sides))):
        if directions == "none" or (directions == "sides" and sum(map(abs, step)) > 1):
            continue
        run = [point]
        while len(run) < k and any(step):
            point, step = walk(point, step, sides, wrap)
            run.append(point)
        if len(set(run)) == k and set(run) <= set(points):
            lines.add(frozenset(map(points.index, run)))
    return lines


def walk(point, step, sides, wrap):
    point = tuple(p + s for p, s in zip(point, step, strict=True))
    if wrap != "none" and not 0 <= point[1] < sides[1]:
        point = (point[0], point[1] % sides[1])
        if wrap in ("mobius", "klein", "projective"):
            point, step = (sides[0] - 1 - point[0], point[1]), (-step[0], step[1])
    if wrap == "projective" and not 0 <= point[0] < sides[0]:
        point, step = (point[0] % sides[0], sides[1] - 1 - point[1]), (step[0], -step[1])
    return ((point[0] % sides[0], point[1]) if wrap in ("torus", "klein") else point), step


def shape_lines(sides, pictures, wrap):
    """From every cell, facing every way, walk to each cell of each picture: first down, and then across."""
    points, lines = list(itertools.product(*map(range, sides))), set()
    ways = [((a, 0), (0, b)) for a in (1, -1) for b in (1, -1)]
    for picture, corner, (down, across) in itertools.product(pictures, points, ways + [way[::-1] for way in ways]):
        wanted = [(r, c) for r, row in enumerate(picture.split("/")) for c, mark in enumerate(row) if mark == "X"]
        cells = set()
        for rows, columns in wanted:
            point, ahead, aside = corner, down, across
            for _ in range(rows):
                mirrored = wrap in ("mobius", "klein", "projective") and crosses(point, ahead, sides, wrap)
                point, _ = walk(point, ahead, sides, wrap)
                aside = tuple(-s for s in aside) if mirrored else aside
            for _ in range(columns):
                point, aside = walk(point, aside, sides, wrap)
            cells.add(point)
        if len(cells) == len(wanted) and cells <= set(points):
            lines.add(frozenset(map(points.index, cells)))
    return lines


def crosses(point, step, sides, wrap):
    """Whether a step along an axis passes a seam that has a twist."""
    row, column = (p + s for p, s in zip(point, step, strict=True))
    return not 0 <= column < sides[1] or (wrap == "projective" and not 0 <= row < sides[0])


def solid(p, q):
    """A Platonic solid: for each face, the faces beside it in turn. The faces' centres are its dual's corners."""
    golden = (1 + 5**0.5) / 2
    seeds = {(4, 3): [(1, 0, 0)], (3, 4): [(1, 1, 1)], (5, 3): [(0, 1, golden)]}[p, q]
    signed = {tuple(a * b for a, b in zip(s, signs, strict=True)) for s in seeds for signs in CUBE}
    centres = sorted({point[i:] + point[:i] for point in signed for i in range(3)})
    nearest = [sorted(range(len(centres)), key=lambda j: math.dist(c, centres[j]))[1 : p + 1] for c in centres]
    rings = []
    for near in nearest:
        ring = [near.pop()]
        while near:
            near.sort(key=lambda j: -math.dist(centres[ring[-1]], centres[j]))
            ring.append(near.pop())
        rings.append(ring)
    return rings


def ring_lines(rings, k, directions):
    """Every sequence of k distinct cells that goes in by a side and out by an opposite one."""

    def onward(before, cell, after):
        ring = rings[cell]
        turn = abs(ring.index(before) - ring.index(after))
        return 2 * turn == len(ring) or (directions == "bent" and abs(2 * turn - len(ring)) == 1)

    return {
        frozenset(run)
        for run in itertools.permutations(range(len(rings)), k)
        if all(b in rings[a] for a, b in itertools.pairwise(run)) and all(onward(*run[i : i + 3]) for i in range(k - 2))
    }


def symmetries(count, families):
    """Every permutation that keeps each family of sets, by trying each image for each cell in turn."""
    due = [[(s, family) for family in families for s in family if s and max(s) == cell] for cell in range(count)]
    partial = [()]
    for cell in range(count):
        longer = (p + (image,) for p in partial for image in range(count) if image not in p)
        partial = [p for p in longer if all(frozenset(p[c] for c in s) in family for s, family in due[cell])]
    return partial


class Rules:
    """A variant in its tidiest spelling, on cells numbered from 1."""

    def __init__(self, keys):
        def cells(numbers):
            return frozenset(int(number) - 1 for number in numbers)

        self.keys, wrap, sides = keys, keys.get("wrap", "none"), keys.get("grid")
        neighbours = set()
        if sides:
            points = list(itertools.product(*map(range, sides)))
            self.count, lines = len(points), grid_lines(sides, keys.get("k", min(sides)), wrap, keys.get("directions"))
            lines = shape_lines(sides, keys["shapes"], wrap) if "shapes" in keys else lines
            for point, axis in itertools.product(points, range(len(sides))):
                beside, _ = walk(point, tuple(int(i == axis) for i in range(len(sides))), sides, wrap)
                if beside in points:
                    neighbours.add(frozenset((points.index(point), points.index(beside))))
        elif "graph" in keys:
            edges = [frozenset(edge.split("-")) for edge in keys["graph"]]
            cliques = itertools.combinations(set().union(*edges), keys.get("k", 3))
            wanted = ([frozenset(pair) for pair in itertools.combinations(clique, 2)] for clique in cliques)
            self.count, lines = len(edges), {frozenset(map(edges.index, w)) for w in wanted if set(w) <= set(edges)}
        else:
            self.count, lines = keys["cells"], set(map(cells, keys.get("lines", ())))
        self.holes, self.banned = cells(keys.get("holes", ())), cells(keys.get("banned_openings", ()))
        lines = (lines | set(map(cells, keys.get("add_lines", ())))) - set(map(cells, keys.get("remove_lines", ())))
        own = {mark: lines | set(map(cells, keys.get(f"{mark.lower()}_lines", ()))) for mark in "XO"}
        self.own = {mark: {line for line in own[mark] if not line & self.holes} for mark in "XO"}
        self.lines, self.marks = self.own["X"] | self.own["O"], keys.get("marks", "own")
        start = [
            (move[1:].partition("=")[0], move[-1] if "=" in move else move[0]) for move in keys.get("start", "").split()
        ]
        marks = {int(cell) - 1: "X" if self.marks == "shared" else mark for cell, mark in start}
        self.empty = "".join("#" if cell in self.holes else "." for cell in range(self.count))
        self.start = "".join(marks.get(cell, self.empty[cell]) for cell in range(self.count))
        playable = [cell for cell in range(self.count) if cell not in self.holes]
        width = sides[1] if keys.get("gravity") else self.count
        self.below = {cell: {c for c in playable if c > cell and (c - cell) % width == 0} for cell in playable}

        kind = keys.get("symmetry", "geometric" if sides else "full")
        singles = [self.holes, self.banned - self.holes, *({c for c in marks if marks[c] == p} for p in "XO")]
        families = [*self.own.values(), neighbours if kind == "geometric" else set()]
        families += [{frozenset([cell]) for cell in chosen} for chosen in singles]
        found = [tuple(range(self.count))] if kind == "none" else symmetries(self.count, families)
        found = [p for p in found if all({p[c] for c in self.below[cell]} == self.below[p[cell]] for cell in playable)]
        self.group = {tuple(cell if cell in self.holes else p[cell] for cell in range(self.count)) for p in found}
        self.rearrangements = [itemgetter(*p) for p in self.group]
        self.outcome, self.moves, self.state = cache(self.outcome), cache(self.moves), cache(self.state)

    def mover(self, board, back=0):
        ply, turns = board.count("X") + board.count("O") - back, self.keys.get("turns", "XO")
        if "(" in turns:
            once, repeated = turns[:-1].split("(")
            turns = once + repeated * (self.count + 1)
        return "XO"[bin(ply).count("1") % 2] if turns == "thue-morse" else turns[ply % len(turns)]

    def lines_made(self, board, mark):
        cells = {cell for cell, there in enumerate(board) if there == mark}
        return sum(map(cells.issuperset, self.own[mark]))

    def outcome(self, board):
        goal = self.keys.get("goal", "normal")
        x_line, o_line, full = GOALS[goal]
        x, o = self.lines_made(board, "X"), self.lines_made(board, "O")
        if self.marks != "own" and x + o:
            return "X" if goal == "maker-breaker" else x_line if self.mover(board, back=1) == "X" else o_line
        if (x and x_line) or (o and o_line):
            return x_line if x and x_line else o_line
        if goal == "most-lines" and x != o:
            full = "X" if x > o else "O"
        return None if "." in board else full

    def moves(self, board):
        """Each legal move, and the board that it makes. With a choice of marks, cell c is the moves 2c and 2c + 1."""
        if self.outcome(board):
            return {}
        marks = {"own": self.mover(board), "shared": "X", "either": "XO"}[self.marks]
        empty = [cell for cell, there in enumerate(board) if there == "."]
        return {
            cell * len(marks) + i: board[:cell] + mark + board[cell + 1 :]
            for cell in empty
            if self.below[cell].isdisjoint(empty) and not (board == self.empty and cell in self.banned)
            for i, mark in enumerate(marks)
        }

    def name(self, move):
        return f"{move // 2 + 1}={'XO'[move % 2]}" if self.marks == "either" else str(move + 1)

    def state(self, board):
        return min("".join(rearranged(board)) for rearranged in self.rearrangements)


def solve(keys):
    """The rules, a summary, and for each position a dict of what the tables should say of its state."""
    rules = Rules(keys)
    moves, state = rules.moves, rules.state
    # Chances are counted in parts so small that every ply can share them equally among any number of moves.
    parts = math.lcm(*range(1, 2 * rules.count + 1)) ** rules.count
    plies, paths, reach = [[rules.start]], Counter({rules.start: 1}), Counter({rules.start: parts})
    while len(plies) <= keys.get("depth", rules.count) and any(map(moves, plies[-1])):
        for board in plies[-1]:
            children = moves(board).values()
            for child in children:
                paths[child] += paths[board]
                reach[child] += reach[board] // len(children)
        plies.append(sorted({child for board in plies[-1] for child in moves(board).values()}))
    complete = not any(map(moves, plies[-1]))

    facts = {}
    for board in reversed([board for ply in plies for board in ply]):
        facts[board] = fact = {"state": state(board), "outcome": rules.outcome(board)}
        children = [facts[child] for child in moves(board).values()] if complete else []
        if complete and not children:
            fact |= {"value": fact["outcome"], "plies_to_end": 0}
            fact |= {f"p_{side.lower()}": float(fact["outcome"] == side) for side in ("X", "O", "draw")}
        elif complete:
            values = {child["value"] for child in children}
            mover = rules.mover(board)
            value = next(v for v in (mover, "draw", "X", "O") if v in values)
            lengths = [child["plies_to_end"] for child in children if child["value"] == value]
            fact |= {"value": value, "plies_to_end": 1 + (min if value == mover else max)(lengths)}
            fact |= {key: sum(child[key] for child in children) / len(children) for key in ("p_x", "p_o", "p_draw")}
    classes = defaultdict(list)
    for board in facts:
        classes[state(board)].append(board)
    for board, fact in facts.items():
        alike = classes[fact["state"]]
        fact |= {"positions": len(alike), "paths": len(alike) * paths[board]}
        fact["p_reach"] = len(alike) * reach[board] / parts

    summary = {
        "cell_count": rules.count - len(rules.holes),
        "line_count": len(rules.lines),
        "symmetry_order": len(rules.group),
        "states": len(classes),
        "edges": len({(state(b), state(child)) for ply in plies[:-1] for b in ply for child in moves(b).values()}),
        "positions": len(facts),
        "states_per_ply": [len(set(map(state, ply))) for ply in plies],
        "complete": complete,
    }
    if complete:
        summary |= {key: facts[rules.start][key] for key in ("value", "plies_to_end", "p_x", "p_o", "p_draw")}
        onward = cache(lambda board: sum(map(onward, set(map(state, moves(board).values())))) or 1)
        good = [move for move, child in moves(rules.start).items() if facts[child]["value"] == summary["value"]]
        summary |= {"games_up_to_symmetry": onward(rules.start), "good_openings": list(map(rules.name, good))}
        for side in ("X", "O", "draw"):
            finals = [board for board in facts if facts[board]["outcome"] == side]
            summary[f"states_{side.lower()}"] = sum(facts[alike[0]]["value"] == side for alike in classes.values())
            summary[f"endings_{side.lower()}"] = len(set(map(state, finals)))
            summary[f"final_positions_{side.lower()}"] = len(finals)
            summary[f"games_{side.lower()}"] = sum(paths[board] for board in finals)
    return rules, summary, facts
