"""The sentences under a graph: what was counted, and what was left out."""

from typing import NamedTuple

from plygraph.graphs.view import View
from plygraph.support import phrases


class Remark(NamedTuple):
    """A sentence of a figure's note. Graphs side by side share one note, which is put together from these."""

    text: str
    is_particular: bool = False  # whether it gives one graph's own counts or moves, and so goes under its title


_FOR_THE_MOVER = {
    "X wins": "the player to move wins",
    "O wins": "the player to move loses",
    "blunder: the value changes": "blunder",
}


def wording_for(view: View) -> dict[str, str]:
    """Returns what a legend and an axis say in place of their usual words, if the view is rearranged."""
    wording = {} if view.stand_ins is None else dict(_FOR_THE_MOVER)
    return wording | ({"ply": "row"} if view.goes_down else {})


def left_out(view: View) -> list[Remark]:
    """Returns remarks on what is left out by `after`, by `depth` or by the variant's own depth."""
    last, remarks = len(view.sizes) - 1, []
    if view.after:
        remarks.append(Remark(f"Only what follows {view.after} is shown.", is_particular=True))
        if not view.source.layered:
            remarks.append(Remark("Plies are counted on from there."))
    if view.goes_down and (view.depth is not None or not view.solved):
        moves = phrases.count((view.game.depth or 0) if view.depth is None else view.depth, "move")
        remarks.append(Remark(f"Only what play can reach within {moves} is shown.", is_particular=True))
    elif (view.depth is not None or not view.solved) and not view.endings(last).all():
        remarks.append(Remark(f"Play after ply {view.ply(last)} is left out.", is_particular=True))
    return remarks


def back_edges(view: View) -> str:
    """Returns a sentence that counts the back edges, or nothing if there are none."""
    if not view.back_edge_count or view.goes_down:
        return ""
    return f"Of the edges, {view.back_edge_count:,} {'goes' if view.back_edge_count == 1 else 'go'} back or sideways."


def colour_meaning(view: View, has_own_colours: bool) -> list[Remark]:
    """Returns a remark on what colour means, unless the colours are the user's, which the legend explains."""
    if has_own_colours:
        return []
    if view.stand_ins is not None:
        return [Remark("Colour says whether the player to move wins, under perfect play.")]
    return [Remark(view.game.words.colour_note if view.solved else "Values are not known.")]


def scope(view: View, whole: View | None = None) -> list[Remark]:
    """Returns remarks on how much is drawn. Given the `whole` that the view was picked from, they ignore plies."""
    noun = "state" if view.stand_ins is None else view.noun
    counts = f"{phrases.count(sum(view.sizes), noun)} and {phrases.count(view.edge_count, 'edge')}"
    size = f"{counts} under {phrases.symmetry(view.source.summary)}"
    if whole and whole is not view:
        size += f", picked from {sum(whole.sizes):,} states"
    remarks = [Remark(f"{size}.", is_particular=True)]
    if view.stand_ins is not None:
        remarks.append(Remark("Each position is drawn once, whoever is to move."))
    if back_edges(view) and not whole:
        remarks.append(Remark(back_edges(view), is_particular=True))
    return remarks + left_out(whole or view)
