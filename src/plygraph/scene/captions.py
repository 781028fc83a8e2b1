"""The sentences under a graph: what was counted, and what was left out."""

from plygraph.scene.subject import Subject
from plygraph.tables.view import View
from plygraph.text import phrases


def left_out(view: View) -> str:
    """By `after`, `depth` or the variant's own depth."""
    last, parts = len(view.sizes) - 1, []
    if view.after:
        parts.append(f"Only what follows {view.after} is shown.")
        parts += [] if view.source.layered else ["Plies are counted on from there."]
    if (view.depth is not None or not view.solved) and not view.endings(last).all():
        parts.append(f"Play after ply {view.ply(last)} is left out.")
    return " ".join(parts)


def returns(view: View) -> str:
    if not view.return_count:
        return ""
    return f"Of the edges, {view.return_count:,} {'goes' if view.return_count == 1 else 'go'} back or sideways."


def scope(subject: Subject, view: View, colour: str | None = None, whole: View | None = None) -> str:
    """Given the `whole` from which the view's states were picked, it says nothing of their plies."""
    if colour is None:
        colour = view.game.words.colour_note if view.solved else "Values are not known."
        colour = colour if subject.additions.color is None else ""
    size = phrases.size(view.source.summary | {"states": sum(view.sizes), "edges": view.edge_count})
    if whole and whole is not view:
        size += f", picked from {sum(whole.sizes):,} states"
    return " ".join(filter(None, [colour, f"{size}.", "" if whole else returns(view), left_out(whole or view)]))
