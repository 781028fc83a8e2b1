"""Sets an argument's cases out in rows and columns, as a tree that reads from left to right and downwards.

A *panel* is one board of the figure. Where moves only add marks, it shows a whole case. Otherwise it shows a reply and
its answer, and the rest of the case's line follows in further panels, which count as its children.

A panel's children stand in order in the columns to its right. A *twig* is a panel none of whose children has
children. Twigs share a row, each followed by its children, as far as they fit. A panel that has too few columns to its
right is taken up again at the left, below the rest.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from plygraph.explain.cases import Case, Half, Turn

_MOST_PANELS = 130  # in one half; the plans that the proof search writes out whole have no more cases
_OUTLINE_PANELS = 40  # if there are more, a further level is shown only within this many, which fit a page
_SAMPLE = 16  # of the first replies are shown, if they alone are too many


@dataclass(eq=False)
class CasePanel:
    case: Case
    turns: list[Turn]  # those of the case's moves that it shows
    is_sequel: bool = False  # whether an earlier panel shows the same case
    is_last: bool = True  # whether it shows the end of the case
    is_cut: bool = False  # whether what follows it is left out
    children: list["CasePanel"] = field(default_factory=list)

    @property
    def position(self) -> Any:
        return self.turns[-1].made if self.turns else self.case.before

    def everything(self) -> list["CasePanel"]:
        return [self, *(panel for child in self.children for panel in child.everything())]


class Placed(NamedTuple):
    panel: CasePanel
    row: int
    column: int
    parent: int | None  # its index in the list
    is_put_off: bool  # whether its children are shown further down, where it stands again with no parent


def _rounds(case: Case, holder: str) -> list[list[Turn]]:
    """Returns the moves of each of a case's panels: at most a reply and one answer. The root has a panel to itself."""
    rounds: list[list[Turn]] = [[case.reply] if case.reply else []]
    for turn in case.line:
        is_answer = turn.player == holder and len(rounds[-1]) == 1 and rounds[-1][0].player != holder
        if is_answer:
            rounds[-1].append(turn)
        else:
            rounds.append([turn])
    return rounds


def _panels(case: Case, holder: str) -> CasePanel:
    """Returns the first panel of a case. Without markup to shade its replies, "any other move" gets none."""
    rounds = [case.turns] if case.markup else _rounds(case, holder)
    first, *sequels = panels = [
        CasePanel(case, turns, is_sequel=i > 0, is_last=False) for i, turns in enumerate(rounds)
    ]
    first.children = sequels
    panels[-1].is_last = True
    panels[-1].children = [_panels(child, holder) for child in case.children if child.markup or not child.is_any_other]
    return first


def _cut_wide(panel: CasePanel) -> str:
    """Leaves out the end of a very long line or list of replies. Returns a sentence if it did."""
    children = panel.children
    if len(children) <= _MOST_PANELS:
        return ""
    if children[0].is_sequel:
        panel.children = children[:_MOST_PANELS]
        panel.children[-1].is_cut = True
        return f"Only the first {sum(len(child.turns) for child in panel.children)} moves are shown."
    panel.children = children[:_SAMPLE]
    return f"Only the first {_SAMPLE} of the {len(children):,} other replies are shown."


def _cut_deep(level: list[CasePanel]) -> str:
    """Leaves out the lower levels beneath these panels, if the whole is too long. Returns a sentence if it did."""
    if sum(len(panel.everything()) for panel in level) <= _MOST_PANELS:
        return ""
    shown = len(level)
    while below := [child for panel in level for child in panel.children]:
        shown += len(below)
        if shown > _OUTLINE_PANELS:
            for panel in level:
                panel.is_cut, panel.children = bool(panel.children), []
            return "Only the first levels are shown; 'plygraph explain' gives the rest, with the same labels."
        level = below
    return ""


def panels_of(half: Half) -> tuple[CasePanel, str]:
    """Returns the first panel of a half, and a sentence or two on what is left out to keep the figure readable."""
    first = _panels(half.first, half.holder)
    remarks = [_cut_wide(first)]
    last = first.children[-1] if first.children and first.children[-1].is_sequel else first
    if last is not first:
        remarks.append(_cut_wide(last))
    remarks.append(_cut_deep(last.children))
    return first, " ".join(filter(None, remarks))


def columns_wanted(panel: CasePanel) -> int:
    """Returns the columns that a panel and its descendants take, if no row is wrapped."""
    leaves = sum(not child.children for child in panel.children)
    return 1 + max([leaves, *(columns_wanted(child) for child in panel.children)])


def is_twig(panel: CasePanel) -> bool:
    return not any(child.children for child in panel.children)


def place_tree(first: CasePanel, columns: int) -> Sequence[Placed]:
    """Returns a place for each panel. There must be two columns, if the first has any children."""
    placed: list[Placed] = []
    roots, order = [first], {panel: number for number, panel in enumerate(first.everything())}

    def place(panel: CasePanel, row: int, column: int, parent: int | None) -> int:
        """Returns the last row that it takes."""
        index, free = len(placed), column + 1
        placed.append(Placed(panel, row, column, parent, False))
        for child in panel.children:
            # Beside it, there must be room for its children, or for half as many as a whole row holds.
            needed = min(len(child.children), max(columns // 2, 2))
            branches = bool(child.children) and columns - column - 2 >= needed
            width = 1 + len(child.children) if is_twig(child) else columns
            if free >= columns or (branches and free > column + 1 and free + width > columns):
                row, free = row + 1, column + 1
            if branches:
                row, free = place(child, row, free, index), free + width
                continue
            placed.append(Placed(child, row, free, index, bool(child.children)))
            if child.children:
                roots.append(child)
            free += 1
        return row

    row = -1
    while roots:
        row = place(roots.pop(0), row + 1, 0, None)
        roots.sort(key=order.__getitem__)
    return placed
