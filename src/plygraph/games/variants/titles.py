"""A title with the changes that --set or a sweep made to its game, in words."""

import re
from collections.abc import Mapping

from plygraph.games import limits
from plygraph.support.markup import printable

# The words for a change to a key, given its label. A list's items are joined by + there.
_PHRASES = {
    "grid": "{} grid",
    "hexagons": "{} hexagons",
    "k": "lines of {}",
    "directions": "directions: {}",
    "wrap": "{}",
    "holes": "holes at {}",
    "add_lines": "with the lines {}",
    "add_symmetric_lines": "with the lines {} and their images",
    "remove_lines": "without the lines {}",
    "x_lines": "X's lines {}",
    "o_lines": "O's lines {}",
    "joins": "joining {}",
    "x_joins": "X joining {}",
    "o_joins": "O joining {}",
    "goal": "{}",
    "marks": "{} marks",
    "pieces": "{} pieces each",
    "banned_openings": "no opening at {}",
    "start": "after {}",
    "symmetry": "{} symmetry",
}
# Those for a particular value.
_SPECIAL = {
    ("goal", "misere"): "misère",
    ("goal", "normal"): "normal play",
    ("gravity", "true"): "with gravity",
    ("gravity", "false"): "no gravity",
    ("marks", "either"): "either mark",
    ("pieces", "1"): "1 piece each",
    ("wrap", "none"): "no wrapping",
    ("wrap", "mobius"): "Möbius band",
    ("wrap", "klein"): "Klein bottle",
    ("wrap", "projective"): "projective plane",
}


def _in_words(key: str, label: str) -> str:
    name = key.replace("_", " ")
    if (key, label) in _SPECIAL:
        return _SPECIAL[key, label]
    if label in ("none", "null"):
        return f"no {name}"
    if key == "holes" and "+" not in label:
        return f"a hole at {label}"
    return _PHRASES.get(key, name + " {}").format(label.replace("+", " "))


def _argument_in_words(key: str, label: str) -> str:
    """Returns such as "4 discs", "no goal" or "n = 5"."""
    name = key.replace("_", " ")
    if label in ("true", "false"):
        return name if label == "true" else f"no {name}"
    if label.isdigit() and label != "1" and len(name) > 3 and name.endswith("s") and " " not in name:
        return f"{label} {name}"
    return f"{name} = {label.replace('+', ' ')}"


def titled(title: str, labels: Mapping[str, str], are_keys: bool = True) -> str:
    """Returns such as "Tic-tac-toe (3x3x3 grid, misère)". Unless they `are_keys`, these are a class's own arguments."""
    changes = [(_in_words if are_keys else _argument_in_words)(key, label) for key, label in labels.items()]
    is_outdated = are_keys and re.search(r"\dx\d", title) and not labels.keys().isdisjoint(("grid", "hexagons", "k"))
    return printable(f"{title} ({'changed: ' if is_outdated else ''}{', '.join(changes)})")[: limits.TITLE_LENGTH]
