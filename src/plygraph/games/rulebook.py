"""The rules of a board game in words: in one sentence, and in full for someone who has never played it.

This module words what all board games share. Each class of game adds its own moves and endings, through the members
that `BoardGame` lists under "In words".
"""

from plygraph.games.board_game import BoardGame, PlacingRules
from plygraph.games.boards import Grid, Surface
from plygraph.games.boards.hypergraph import as_edges
from plygraph.games.crossing import is_never_drawn
from plygraph.games.joins import Join, chains_of, has_only_chains, joins_of, line_noun
from plygraph.games.outcomes import PLAYERS
from plygraph.games.position import Position, cells_of
from plygraph.support.phrases import count, listed


def marks_in_words(game: BoardGame, position: Position) -> str:
    """Returns a position's marks, X's first: "X5 X9 O1" or, where marks are nobody's own, "X on 5, 9 and O on 1"."""
    cells = {letter: [game.names[cell] for cell in cells_of(position.marks(letter))] for letter in "XO"}
    if game.marks == "own":
        return " ".join(letter + name for letter, names in cells.items() for name in names)
    return " and ".join(f"{letter} on {', '.join(names)}" for letter, names in cells.items() if names)


_TURNS_IN_BRIEF = 8  # how many movers are shown, to give the order of turns
_TURNS_IN_FULL = 12
_MOST_LINES_WITH_A_PATTERN = 40  # more lines than this are not listed, if the board shows how they run
_MOST_LINES_WITHOUT = 400
_FILLING_STEPS = 200_000  # they take a fraction of a second
_FEW_LINES = 20  # through a cell. Where there are more, a step takes longer, and fewer are allowed

_FILLED_LINE = {"own": "a {} with their own marks", "shared": "a {}", "either": "a {} with one kind of mark"}
_STRAIGHT_BY_CURVATURE = {
    1: "a path straight round the ball (a great circle)",
    0: "a straight line",
    -1: "a path that never turns (a geodesic), though it may look curved on the page",
}
_KEYS_THAT_CHANGE_LINES = {"add_lines", "remove_lines", "x_lines", "o_lines", "shapes"}


# In one sentence


def rules_in_brief(game: BoardGame) -> str:
    """Returns one sentence with the board's size, and each rule that differs from tic-tac-toe's."""
    clauses = [_size(game), *(f"{_joiner(join)} joins {join.in_words}" for join in joins_of(game))]
    if game.marks != "own":
        clauses.append("both players place X" if game.marks == "shared" else "the mover places X or O")
    if game.goal.phrase:
        clauses.append(game.goal.phrase.replace("line", line_noun(game)))
    if game.turns not in ("alternate", "XO"):
        clauses.append(f"turns go {_first_movers(game)}…")
    clauses += game.move_clauses()
    if game.first_ply:
        clauses.append(f"play starts from {game.start_in_words()}")
    elif game.banned:
        clauses.append(f"{game.mover_at(0)} may not open at {_banned_cells(game)}")
    sentence = "; ".join(clauses)
    return sentence if sentence.endswith("…") else f"{sentence}."


def _size(game: BoardGame) -> str:
    """Returns a text such as "9 cells, 8 lines of 3"."""
    if has_only_chains(game):
        return count(game.playable.bit_count(), "cell")
    lines = count(len(game.lines), "line") if game.lines else "no lines"
    size = f"{count(game.playable.bit_count(), 'cell')}, {lines}"
    lengths = set(map(len, game.lines))
    if len(lengths) == 1:
        size += f" of {min(lengths)}"
    if owners := _owners(game):
        size += f" ({owners})"
    return size


def _joiner(join: Join) -> str:
    return "a chain" if join.owners == "XO" else join.owners


def _first_movers(game: BoardGame) -> str:
    """Returns the first few movers, or the whole of a longer pattern."""
    shown = _TURNS_IN_BRIEF
    if game.turns != "thue-morse":
        pattern = game.turns.strip(")").replace("(", "")
        shown = max(shown, len(pattern))
    return "".join(game.mover_at(ply) for ply in range(shown))


def _owners(game: BoardGame) -> str:
    """Says how many lines count for whom. The text is empty if they all count for both players."""
    counts = [f"{game.owners.count(player):,} for {player} alone" for player in PLAYERS if player in game.owners]
    if counts and "XO" in game.owners:
        counts.append(f"{game.owners.count('XO'):,} for both")
    return listed(counts)


def _banned_cells(game: BoardGame) -> str:
    return listed([game.names[cell] for cell in cells_of(game.banned)], "or")


# In full


def rulebook(game: BoardGame) -> dict[str, str]:
    """Returns short paragraphs by their headings: Moves, Goal and, if the board has any, Chains and Lines."""
    sections = {"Moves": _moves(game), "Goal": game.goal_sentences()}
    if joins_of(game):
        sections["Chains"] = _chains(game)
    if game.lines and not has_only_chains(game):
        sections["Lines"] = _lines(game)
    return {heading: " ".join(sentences) for heading, sentences in sections.items()}


def rules_in_full(game: BoardGame) -> list[str]:
    """Returns a few paragraphs for paper. Lines that can't be found on the board are listed, if they are few."""
    paragraphs = list(rulebook(game).values())
    board = game.board
    is_plain_grid = isinstance(board, Grid) and board.wrap == "none" and board.directions == "all"
    lines_are_obvious = is_plain_grid and _KEYS_THAT_CHANGE_LINES.isdisjoint(game.keys)
    has_pattern = isinstance(board, Grid | Surface) or as_edges(board)
    most_lines = _MOST_LINES_WITH_A_PATTERN if has_pattern else _MOST_LINES_WITHOUT
    chains = chains_of(game)
    names = [name for name, mask in zip(line_names(game), game.line_masks, strict=True) if mask not in chains]
    if not lines_are_obvious and 0 < len(names) <= most_lines:
        paragraphs.append(f"The {'other lines' if chains else 'lines'} are {listed(names)}.")
    return paragraphs


def _moves(game: BoardGame) -> list[str]:
    """Returns the sentences under Moves."""
    sentences = [_whose_turn(game), *game.move_sentences()]
    if game.first_ply:
        sentences.append(f"Play starts from {game.start_in_words()}.")
    elif game.banned:
        sentences.append(f"The first move may not be {_banned_cells(game)}.")
    if game.cut_short and game.only_places:
        sentences.append(f"Play stops after {count(game.depth or 0, 'move')}.")
    return sentences


def _whose_turn(game: BoardGame) -> str:
    first = game.mover_at(game.first_ply)
    movers = [game.mover_at(ply) for ply in range(game.first_ply, game.playable.bit_count())]
    if len(movers) > 1 and set(movers) == {first}:
        return f"Only {first} moves."
    if game.alternates:
        return f"X and O take turns, {first} first."
    end = "…" if len(movers) > _TURNS_IN_FULL else "."
    return f"The turns go {' '.join(movers[:_TURNS_IN_FULL])}{end}"


def what_a_line_does(game: BoardGame) -> str:
    """Returns a sentence on who wins when a line is filled, for a goal that does not score the lines."""
    goal, noun = game.goal, line_noun(game)
    line = _FILLED_LINE[game.marks].format(noun)
    if goal.x_line == goal.o_line:
        return f"{goal.x_line} wins as soon as either player fills {line}."
    wins_or_loses = "wins" if goal.x_line == "X" else "loses"
    if goal.o_line is None:
        return f"X {wins_or_loses} by filling {line}; a {noun} of O's counts for nothing."
    return f"The first player to fill {line} {wins_or_loses}."


def what_a_full_board_does(game: PlacingRules) -> str:
    """Returns a sentence on who wins if the board fills with no line, or on why it can't."""
    winner = game.goal.full_board
    result = "it is a draw" if winner == "draw" else f"{winner} wins"
    is_possible, noun = can_fill(game), line_noun(game)
    if is_possible is None:
        return f"If the board can fill with no such {noun}, and does, {result}."
    if is_possible:
        return f"If the board fills first, {result}."
    return f"Every game ends that way, as a full board would hold such a {noun}."


def can_fill(game: PlacingRules) -> bool | None:
    """Returns whether the board can be full with no line made, or None if a short search does not tell.

    In Hex, Sim and Notakto it can't. The search marks the empty cells in turn, depth first, and gives each letter no
    more cells than the turns allow. It does not ask whether play could fill the cells in some legal order.
    """
    if is_never_drawn(game):
        return False
    start = game.start
    empty = cells_of(game.playable & ~start.taken)
    choices = [game.letters(ply) for ply in range(start.ply, start.ply + len(empty))]
    most_marks = {letter: sum(letter in choice for choice in choices) for letter in PLAYERS}
    lines_through = {
        (letter, cell): [line for line in game.ending_lines(letter) if line >> cell & 1]
        for letter in PLAYERS
        for cell in empty
    }
    pending: list[tuple[Position, int]] = [(start, 0)]
    lines_to_a_cell = sum(map(len, lines_through.values())) // max(len(lines_through), 1)
    for _ in range(_FILLING_STEPS // max(lines_to_a_cell // _FEW_LINES, 1)):
        if not pending:
            return False
        position, filled = pending.pop()
        if filled == len(empty):
            return True
        cell = empty[filled]
        for letter in "OX" if filled % 2 else "XO":  # so that neither letter is used up early
            made = position.marked(letter, cell)
            marks = made.marks(letter)
            has_turns_enough = (marks & ~start.taken).bit_count() <= most_marks[letter]
            if has_turns_enough and not any(marks & line == line for line in lines_through[letter, cell]):
                pending.append((made, filled + 1))
    return None


# The lines


def _chains(game: BoardGame) -> list[str]:
    """Returns the sentences under Chains."""
    sentences = ["A chain is a group of cells that are linked by their sides. It may bend and branch."]
    if isinstance(game.board, Grid) and game.board.wrap != "none":
        sentences.append("It may cross from one side of the board to the side that is joined to it.")
    joins = {join.owners: join.in_words for join in joins_of(game)}
    if set(joins) == {"XO"}:
        sentences.append(f"A chain must join {joins['XO']}.")
    else:
        for player in PLAYERS:
            ways = [words for owners, words in joins.items() if player in owners]
            rule = (
                f"{player}'s chain must join {', or else '.join(ways)}." if ways else f"No chain counts for {player}."
            )
            sentences.append(rule)
    if any(sum(isinstance(group, str) for group in join.groups) > 2 for join in joins_of(game)):
        sentences.append("A corner counts for both of its sides.")
    for player in PLAYERS if game.lines else ():
        if any(player in owners for owners in joins) and not any(player in owners for owners in game.owners):
            sentences.append(f"On this board, {player} has no way to do so.")
    if game.goal.scored:
        sentences.append("Each such chain that has no cell to spare counts as a line.")
    elif not has_only_chains(game):
        sentences.append("Such a chain counts as a line.")
    return sentences


def _lines(game: BoardGame) -> list[str]:
    """Returns the sentences under Lines."""
    total = f"The board has {count(len(game.lines), 'line')}"
    if owners := _owners(game):
        total += f": {owners}"
    return [*_what_a_line_is(game), f"{total}."]


def _what_a_line_is(game: BoardGame) -> list[str]:
    chains = chains_of(game)
    others = [line for line, mask in zip(game.lines, game.line_masks, strict=True) if mask not in chains]
    if not others:
        return ["Some chains have been taken away."]
    board, lengths = game.board, sorted(set(map(len, others)))
    if isinstance(board, Grid | Surface) and board.directions != "none":
        sentences = _line_on_grid(board) if isinstance(board, Grid) else [_line_on_tiling(board)]
        edits = [word for key, word in (("add_lines", "added"), ("remove_lines", "taken away")) if game.keys.get(key)]
        if edits:
            sentences.append(f"Some lines have been {listed(edits)}.")
        return sentences
    if not isinstance(board, Grid | Surface) and as_edges(board):
        clique = "a triangle" if lengths == [3] else "all the edges between some points"
        return [f"The cells are the edges between the points, and a line is {clique}."]
    size = count(lengths[0], "cell") if len(lengths) == 1 else f"{lengths[0]} to {lengths[-1]} cells"
    example = "–".join(game.names[cell] for cell in others[0])
    groups = "Besides the chains, only certain" if chains else "Only certain"
    return [f"{groups} groups of {size} count as lines. One of them is {example}."]


def _line_on_grid(grid: Grid) -> list[str]:
    if grid.shapes:
        shape = "the shape" if len(grid.shapes) == 1 else "one of the shapes"
        line = f"A line is any placement of {shape}, turned or reflected."
    elif len(grid.sides) > 2:
        ways = "along an axis" if grid.directions == "sides" else "along an axis or any diagonal"
        line = f"A line is {count(grid.k, 'cell')} in a row, {ways}, within a slice or through the slices."
    else:
        ways = "across or down" if grid.directions == "sides" else "across, down or diagonally"
        line = f"A line is {count(grid.k, 'cell')} in a row, {ways}."
    if grid.wrap == "none":
        return [line]
    wrapping = "Lines wrap: one that leaves by a side comes back by the side that is joined to it"
    if grid.twisted:
        wrapping += ", mirrored where the arrows are opposed"
    return [line, f"{wrapping}."]


def _line_on_tiling(tiling: Surface) -> str:
    cells = count(tiling.k, "cell")
    if tiling.directions == "bent":
        return (
            f"A line is {cells} in a row: go into a cell by one side, and out by a side that is most nearly opposite."
        )
    if tiling.tiling is None and tiling.directions == "sides":
        return f"A line is {cells} in a row: go into a cell by one side, and out by the opposite side."
    straight = _STRAIGHT_BY_CURVATURE[tiling.curvature]
    steps = "sides" if tiling.directions == "sides" or tiling.borders else "sides or corners"
    return f"A line is {cells} in a row along {straight}. It passes from cell to cell through {steps}."


def line_names(game: BoardGame) -> list[str]:
    """Returns each line as "1–2–3", or as "1–2–3 (for X)" if it counts for only one player."""
    names = []
    for line, owners in zip(game.lines, game.owners, strict=True):
        name = "–".join(game.names[cell] for cell in line)
        names.append(name if owners == "XO" else f"{name} (for {owners})")
    return names


def name_for_lines(game: BoardGame) -> str:
    """Returns a heading for the lines, which says whether they win, lose or score."""
    if game.goal.scored:
        return "Scoring lines"
    return "Winning lines" if game.goal.x_line == "X" else "Losing lines"
