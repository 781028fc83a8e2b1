"""A slow, plain solver that shares no code with plygraph. Boards are strings, and every position is visited."""

import itertools
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache

# Who wins by X's line, by O's line, and by a full board.
GOALS = {"normal": ("X", "O", "draw"), "misere": ("O", "X", "draw"), "maker-breaker": ("X", None, "O")}


def grid_lines(sides, k, wrap):
    """Walk k cells from every cell in every direction, stepping over the seams."""
    points = list(itertools.product(*map(range, sides)))
    lines = set()
    for point, step in itertools.product(points, itertools.product((-1, 0, 1), repeat=len(sides))):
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
        if wrap in ("mobius", "klein"):
            point, step = (sides[0] - 1 - point[0], point[1]), (-step[0], step[1])
    return ((point[0] % sides[0], point[1]) if wrap in ("torus", "klein") else point), step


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
            self.count, lines = len(points), grid_lines(sides, keys.get("k", min(sides)), wrap)
            for point, axis in itertools.product(points, range(len(sides))):
                beside, _ = walk(point, tuple(int(i == axis) for i in range(len(sides))), sides, wrap)
                if beside in points:
                    neighbours.add(frozenset((points.index(point), points.index(beside))))
        else:
            self.count, lines = keys["cells"], set(map(cells, keys["lines"]))
        self.holes, self.banned = cells(keys.get("holes", ())), cells(keys.get("banned_openings", ()))
        lines = (lines | set(map(cells, keys.get("add_lines", ())))) - set(map(cells, keys.get("remove_lines", ())))
        self.lines = {line for line in lines if not line & self.holes}
        marks = {int(move[1:]) - 1: move[0] for move in keys.get("start", "").split()}
        self.empty = "".join("#" if cell in self.holes else "." for cell in range(self.count))
        self.start = "".join(marks.get(cell, self.empty[cell]) for cell in range(self.count))
        playable = [cell for cell in range(self.count) if cell not in self.holes]
        width = sides[1] if keys.get("gravity") else self.count
        self.below = {cell: {c for c in playable if c > cell and (c - cell) % width == 0} for cell in playable}

        kind = keys.get("symmetry", "geometric" if sides else "full")
        singles = [self.holes, self.banned - self.holes, *({c for c in marks if marks[c] == p} for p in "XO")]
        families = [self.lines, neighbours if kind == "geometric" else set()]
        families += [{frozenset([cell]) for cell in chosen} for chosen in singles]
        found = [tuple(range(self.count))] if kind == "none" else symmetries(self.count, families)
        found = [p for p in found if all({p[c] for c in self.below[cell]} == self.below[p[cell]] for cell in playable)]
        self.group = {tuple(cell if cell in self.holes else p[cell] for cell in range(self.count)) for p in found}

    def mover(self, board):
        ply, turns = board.count("X") + board.count("O"), self.keys.get("turns", "XO")
        return "XO"[bin(ply).count("1") % 2] if turns == "thue-morse" else turns[ply % len(turns)]

    def outcome(self, board):
        x_line, o_line, full = GOALS[self.keys.get("goal", "normal")]
        for player, winner in (("X", x_line), ("O", o_line)):
            if winner and any(all(board[cell] == player for cell in line) for line in self.lines):
                return winner
        return None if "." in board else full

    def moves(self, board):
        """Each legal cell, and the board that taking it makes."""
        return {
            cell: board[:cell] + self.mover(board) + board[cell + 1 :]
            for cell in range(0 if self.outcome(board) else self.count)
            if board[cell] == "."
            and all(board[c] != "." for c in self.below[cell])
            and not (board == self.empty and cell in self.banned)
        }

    def state(self, board):
        return min("".join(board[cell] for cell in p) for p in self.group)


def solve(keys):
    """The rules, a summary, and for each position a dict of what the tables should say of its state."""
    rules = Rules(keys)
    moves, state = cache(rules.moves), cache(rules.state)
    plies, paths, reach = [[rules.start]], Counter({rules.start: 1}), defaultdict(Fraction, {rules.start: Fraction(1)})
    while len(plies) <= keys.get("depth", rules.count) and any(map(moves, plies[-1])):
        for board in plies[-1]:
            for child in moves(board).values():
                paths[child] += paths[board]
                reach[child] += reach[board] / len(moves(board))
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
            value = next(v for v in (rules.mover(board), "draw", "X", "O") if v in values)
            lengths = [child["plies_to_end"] for child in children if child["value"] == value]
            fact |= {"value": value, "plies_to_end": 1 + (min if value == rules.mover(board) else max)(lengths)}
            fact |= {key: sum(child[key] for child in children) / len(children) for key in ("p_x", "p_o", "p_draw")}
    classes = defaultdict(list)
    for board in facts:
        classes[state(board)].append(board)
    for board, fact in facts.items():
        alike = classes[fact["state"]]
        fact |= {"positions": len(alike), "paths": len(alike) * paths[board], "p_reach": len(alike) * reach[board]}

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
        for side in ("X", "O", "draw"):
            finals = [board for board in facts if facts[board]["outcome"] == side]
            summary[f"states_{side.lower()}"] = sum(facts[alike[0]]["value"] == side for alike in classes.values())
            summary[f"endings_{side.lower()}"] = len(set(map(state, finals)))
            summary[f"final_positions_{side.lower()}"] = len(finals)
            summary[f"games_{side.lower()}"] = sum(paths[board] for board in finals)
    return rules, summary, facts
