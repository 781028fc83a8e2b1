import itertools
import string

import plygraph

DISCS = string.digits[1:] + string.ascii_letters + "αβγ"  # from the smallest
COLOURS = ("#d1495b", "#edae49", "#66a182", "#00798c", "#7d5ba6")


class Hanoi(plygraph.Rules):
    """Move the tower from peg A to peg C, one disc at a time, and never put a disc on a smaller one."""

    title = "Tower of Hanoi"
    puzzle = True

    def __init__(self, discs: int = 5) -> None:
        if discs > len(DISCS):
            raise ValueError(f"there are at most {len(DISCS)} discs")
        self.start = "A" * discs  # each disc's peg, from the smallest disc
        self.picture = plygraph.Picture(
            blocks={"│": "#9a958c", **dict(zip(DISCS[:discs], itertools.cycle(COLOURS)))},
            widths={"│": 0.06, **{disc: (size + 2) / (discs + 1) for size, disc in enumerate(DISCS[:discs])}},
            cell_width=min(1 + discs / 3, 5),
            columns="ABC",
        )

    def moves(self, position: str, player: str) -> dict[str, str]:
        """The move A-C takes the top disc of peg A to peg C."""
        moves = {}
        for peg, other in itertools.permutations("ABC", 2):
            top = position.find(peg)
            if top >= 0 and other not in position[:top]:
                moves[f"{peg}-{other}"] = position[:top] + other + position[top + 1 :]
        return moves

    def outcome(self, position: str, player: str) -> str | None:
        return "X" if position == "C" * len(position) else None

    def show(self, position: str) -> str:
        """Returns a column for each peg, in which a disc is its size."""
        stacks = ("".join(disc for disc, on in zip(DISCS, position, strict=False) if on == peg) for peg in "ABC")
        columns = (stack.rjust(len(position) + 1, "│") for stack in stacks)
        return "\n".join(map("".join, zip(*columns, strict=True)))
