"""A game's rules in full, for someone who has never played it."""

from plygraph.game import description
from plygraph.game.board import Grid, Tiling
from plygraph.game.board.edges import as_edges
from plygraph.game.filling import can_fill
from plygraph.game.masks import cells_of
from plygraph.game.rules import BoardGame
from plygraph.text.phrases import count, listed

_LISTED_LINES, _UNSEEN_LINES = 40, 400  # the most that are listed: on a geometric board, and on any other
_WRAPS = "Lines wrap: one that leaves by a side comes back by the side that is joined to it"


def _moving(game: BoardGame) -> list[str]:
    first = game.mover_at(game.first_ply)
    order = "".join(game.mover_at(ply) for ply in range(game.first_ply, game.playable.bit_count()))
    if len(set(order)) == 1 < len(order):
        who = f"Only {first} moves."
    elif game.alternates:
        who = f"X and O take turns, {first} first."
    else:
        who = f"The turns go {' '.join(order[:12])}{'…' if len(order) > 12 else '.'}"
    mark = {
        "own": "the mover's own mark",
        "shared": "an X, whoever moves,",
        "either": "an X or an O, as the mover likes,",
    }
    where = "in a column, where it falls to the lowest empty cell" if game.gravity else "on an empty cell"
    sentences = [who, f"A move puts {mark[game.marks]} {where}."]
    if movement := game.movement:
        pieces, are_placed = count(movement.pieces, "piece"), game.first_ply == 2 * movement.pieces
        places = f"Each player has {pieces}, and in turn" if are_placed else f"Each player places {pieces}, and then"
        sentences[1] = f"{places} {description.WAYS_OF_MOVING[movement.way]}."
        sentences += ["The marks that vanish next are faded."] * movement.ordered
    if game.first_ply:
        sentences.append(f"Play starts from {description.start(game)}.")
    elif game.banned:
        sentences.append(f"The first move may not be {listed([game.names[c] for c in cells_of(game.banned)], 'or')}.")
    return sentences


def _winning(game: BoardGame) -> list[str]:
    goal = game.goal
    if goal.scored:
        return ["Play goes on until the board is full. Whoever then has more lines wins, and equal counts are a draw."]
    line = {"own": "a line with their own marks", "shared": "a line", "either": "a line with one kind of mark"}[
        game.marks
    ]
    if goal.x_line == goal.o_line:
        rule = f"{goal.x_line} wins as soon as either player fills {line}."
    elif goal.o_line is None:
        rule = f"X {'wins' if goal.x_line == 'X' else 'loses'} by filling {line}; a line of O's counts for nothing."
    else:
        rule = f"The first player to fill {line} {'wins' if goal.x_line == 'X' else 'loses'}."
    if game.movement:
        stuck = ["A player who can't move loses."] * game.movement.follows_paths
        return [*[rule] * bool(game.lines), *stuck, "Endless play is a draw."]
    full = "it is a draw" if goal.full_board == "draw" else f"{goal.full_board} wins"
    filling = {
        True: f"If the board fills first, {full}.",
        False: "Every game ends that way, as a full board would hold such a line.",
        None: f"If the board can fill with no such line, and does, {full}.",
    }
    return [rule] if game.cut_short else [rule, filling[can_fill(game.placing)]]


def _on_grid(grid: Grid) -> list[str]:
    if grid.shapes:
        shape = "the shape" if len(grid.shapes) == 1 else "one of the shapes"
        line = f"A line is any placement of {shape}, turned or reflected."
    elif len(grid.sides) > 2:
        ways = "along an axis" if grid.directions == "sides" else "along an axis or any diagonal"
        line = f"A line is {count(grid.k, 'cell')} in a row, {ways}, within a slice or through the slices."
    else:
        ways = "across or down" if grid.directions == "sides" else "across, down or diagonally"
        line = f"A line is {count(grid.k, 'cell')} in a row, {ways}."
    return [line, *[f"{_WRAPS}{', mirrored where the arrows are opposed' * grid.twisted}."] * (grid.wrap != "none")]


def _on_tiling(tiling: Tiling) -> list[str]:
    cells = count(tiling.k, "cell")
    if tiling.directions == "bent":
        return [f"A line is {cells} in a chain, which leaves each by the side most nearly opposite to its way in."]
    straight = {1: "a great circle of the sphere", 0: "a straight line", -1: "a geodesic, which looks like an arc here"}
    steps = "sides" if tiling.directions == "sides" else "sides or corners"
    return [
        f"A line is {cells} in a row along {straight[tiling.curvature]}, passing from cell to cell through {steps}."
    ]


def _lines(game: BoardGame) -> list[str]:
    board, lengths = game.board, sorted({len(line) for line in game.lines})
    size = count(lengths[0], "cell") if len(lengths) == 1 else f"{lengths[0]} to {lengths[-1]} cells" if lengths else ""
    if isinstance(board, Grid | Tiling) and board.directions != "none":
        sentences = _on_grid(board) if isinstance(board, Grid) else _on_tiling(board)
        edits = [word for key, word in (("add_lines", "added"), ("remove_lines", "taken away")) if game.keys.get(key)]
        sentences += [f"Some lines have been {listed(edits)}."] if edits else []
    elif not isinstance(board, Grid | Tiling) and as_edges(board):
        clique = "a triangle" if lengths == [3] else "all the edges between some points"
        sentences = [f"The cells are the edges between the points, and a line is {clique}."]
    else:
        example = "–".join(game.names[cell] for cell in game.lines[0])
        sentences = [f"A line is one of a list of sets of {size}, such as {example}."]
    owned = description.owners(game)
    return [*sentences, f"The board has {count(len(game.lines), 'line')}{f': {owned}' * bool(owned)}."]


def rulebook(game: BoardGame) -> dict[str, str]:
    """A short paragraph under each of up to three headings."""
    stop = [f"Play stops after {count(game.depth or 0, 'move')}."] * (game.cut_short and not game.movement)
    parts = {"Moves": [*_moving(game), *stop], "Goal": _winning(game), "Lines": _lines(game) if game.lines else []}
    return {heading: " ".join(sentences) for heading, sentences in parts.items() if sentences}


def line_names(game: BoardGame) -> list[str]:
    owned = zip(game.lines, game.owners, strict=True)
    return ["–".join(game.names[c] for c in line) + f" (for {owners})" * (owners != "XO") for line, owners in owned]


def rules_in_full(game: BoardGame) -> list[str]:
    """Returns a few paragraphs for paper. Lines that can't be found on the board are listed, if they are few."""
    paragraphs = list(rulebook(game).values())
    is_plain = isinstance(game.board, Grid) and game.board.wrap == "none" and game.board.directions == "all"
    is_plain &= not {"add_lines", "remove_lines", "x_lines", "o_lines", "shapes"} & set(game.keys)
    has_pattern = isinstance(game.board, Grid | Tiling) or as_edges(game.board)
    if not is_plain and 0 < len(game.lines) <= (_LISTED_LINES if has_pattern else _UNSEEN_LINES):
        paragraphs.append(f"The lines are {listed(line_names(game))}.")
    return paragraphs


def name_for_lines(game: BoardGame) -> str:
    if game.goal.scored:
        return "Scoring lines"
    return "Winning lines" if game.goal.x_line == "X" else "Losing lines"
