"""Uses plygraph's public surface as its docs show it, and prints the answers as JSON.

`test_released.py` runs this program under each release and under today's code.

    released_answers.py build FOLDER    store graphs and variant files in FOLDER
    released_answers.py ask FOLDER      answer questions, about those graphs too
"""

import hashlib
import importlib
import inspect
import json
import sys
from pathlib import Path

import pandas as pd
from click.testing import CliRunner

import plygraph

main = (
    getattr(importlib.import_module("plygraph.cli"), "main", None)
    or importlib.import_module("plygraph.cli.commands").main
)

STORED = {
    "one-file": {"base": "hyperbolic"},
    "parts": {"base": "4x4", "banned_openings": [1, 16]},
    "gravity": {"grid": "3x4", "gravity": True, "holes": [6], "goal": "misere"},
    "depth": {"grid": "8x8", "k": 5, "depth": 2},
    "names": {"lines": [["1/2", "f(1)", "a/1"], ["a/1", "no", "010"]], "turns": "XOOX", "title": "Déjà vu"},
    "started": {"grid": "3x4", "wrap": "mobius", "start": "X1 O6", "goal": "maker-breaker", "symmetry": "full"},
}
# These need the release that has proofs.
PROVED = {
    "draw": ({"base": "hyperbolic"}, None),
    "later": ({"base": "3x4"}, "X1 O6"),
    "falling": ({"grid": "4x4", "k": 3, "gravity": True, "banned_openings": [14], "depth": 9}, None),
    "either": ({"grid": "3x3", "marks": "either", "goal": "misere", "start": "X5=O"}, None),
    "scored": ({"grid": "2x4", "k": 2, "goal": "most-lines"}, None),
    "mirrored": ({"base": "misere"}, None),
    "own-lines": ({"cells": 5, "x_lines": ["1-2", "2-3"], "o_lines": ["4-5"], "lines": ["1-3-5"]}, None),
}
# Only the release with format 1 of proofs accepts this input.
PROVED_IN_FORMAT_1 = {
    "banned": ({"grid": "4x4", "k": 3, "gravity": True, "banned_openings": [2], "depth": 9}, None),
    "square": ({"grid": "1x15", "k": 3, "turns": "OX", "start": "O1"}, None),
}
# These need the release with format 2. `tant-fant` is now refused without `moving`, and keeps its stored meaning.
MOVING = {
    "morris": {"base": "three-mens-morris"},
    "oldest": {"grid": "2x3", "k": 3, "pieces": 2, "moving": "oldest", "add_lines": ["1-5"]},
    "cut": {"base": "picaria", "depth": 4},
    "tant-fant": {
        "grid": "3x3",
        "pieces": 3,
        "start": "OOO/.../XXX",
        "remove_lines": ["1-2-3", "4-5-6", "7-8-9", "1-4-7", "2-5-8", "3-6-9"],
    },
}
PROGRAMMED = ["hexapawn", "hanoi", "notakto-two-boards", "mu-torere"]
HAS_PROOFS, HAS_FORMAT_2 = hasattr(plygraph, "prove"), hasattr(plygraph, "Rules")
FILES = {
    "edited.yaml": "base: flat\nAdd-Lines: 1-2-4, 6-8-9\nremove_lines: [[1, 5, 9]]\n",
    "placed.json": '{"lines": ["a-b", "b-c"], "cells": ["a", "b", "c"], "coordinates": {"a": [0, 0], "b": [1, 0], "c": [1, 1]}}',  # noqa: E501
    "ringed.yaml": "tiling: {4,3}\nrings: 1\nk: 2\nturns: thue-morse\n",
    "family.yaml": "grid: 3×3\nsweep:\n  goal: [normal, misere]\n  holes: {subsets: [1, 5], size: [0, 1]}\n",
}
KINDS = ["board", "moves", "opening", "layered", "balloon", "balloon3d", "flow", "perfect-play"]


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    printed = json.loads(result.stdout) if "--json" in arguments and not result.exit_code else None
    return {"exit": result.exit_code, "json": printed}


def digests(frame):
    """The type and a hash of each column, so that a later release may add columns."""
    return {name: [str(column.dtype), digest(column)] for name, column in frame.items()}


def digest(column):
    """It depends on the values alone, and not on how a categorical column numbers them."""
    rows = pd.util.hash_pandas_object(column, index=False, categorize=False)
    return hashlib.sha256(rows.to_numpy()).hexdigest()


def records(frame):
    return json.loads(frame.to_json(orient="records", double_precision=12))


def stored_graph(folder):
    graph = plygraph.load(folder)
    ply = int(graph.states.ply[0]) + 1
    part = plygraph.load(folder, plies=[ply], columns=["board", "multiplicity"])
    return {
        "summary": graph.summary,
        "states": digests(graph.states),
        "edges": digests(graph.edges),
        "part": [records(part.states), records(part.edges)],
        "found": [graph.state(board) for board in graph.states.board[:: len(graph.states) // 7]],
        "moves": run("moves", folder, "--json"),
    }


def graph_in_format_2(folder):
    """Its tables, and the moves along one game. A graph that holds its rules is also solved again from them."""
    graph, played, choices = plygraph.load(folder), [], []
    answers = {"summary": graph.summary, "states": digests(graph.states), "edges": digests(graph.edges)}
    if graph.summary["value"]:
        while len(played) < 8 and len(moves := graph.moves(" ".join(played))):
            choices.append(records(moves))
            played.append(moves.move.iloc[-1])
        answers["moves"] = run("moves", folder, "--json")
    if folder.name in MOVING:
        again = plygraph.solve(graph.variant)
        answers["again"] = [again.summary, digests(again.states), digests(again.edges)]
        answers["changed"] = run("solve", folder, "--set", "symmetry=none", "--json")
    return answers | {"choices": choices, "solved": run("solve", folder, "--json")}


def stored_proof(folder):
    proof = plygraph.load_proof(folder)
    proof.check()
    commands = [run(name, folder) for name in ("check", "explain")]
    summary = {key: value for key, value in proof.summary.items() if key != "seconds"}
    return {"summary": summary, "commands": commands, "solved": run("solve", folder, "--json")}


def python_calls(folder):
    graph = plygraph.solve("flat", threads=1, max_memory="2GB")
    graph.save(folder / "saved")
    variant = plygraph.Variant(grid="3x4", k=3, name="wide", title="Wide")
    return {
        "variant": [variant.name, variant.title, repr(variant)],
        "summary": plygraph.solve(variant).summary,
        "states": digests(graph.states),
        "edges": digests(graph.edges),
        "state": [graph.state(), graph.state("X1 O2"), graph.state(["X1", "O5"]), graph.state(".....O..X")],
        "moves": records(graph.moves("X1 O9")),
        "network": {str(node): data for node, data in graph.to_networkx(after="X1", depth=2).nodes(data=True)},
        "saved": plygraph.load(folder / "saved").summary,
        "compared": records(plygraph.compare(["holed", graph, variant], threads=1).reset_index()),
        "widths": [graph.draw(kind, width="3.2in", title=False, legend=False).get_figwidth() for kind in KINDS],
        "error": issubclass(plygraph.VariantError, ValueError),
    }


def commands(folder):
    catalog = {row["name"]: row for row in run("list", "--json")["json"]}
    calls = [
        *(["solve", name, "--json"] for name in catalog if name in first_catalog(folder)),
        *(["compare", folder / name, "--json"] for name in FILES),
        ["solve", "flat", "--set", "grid=3x4", "--set", "k=3", "--threads", 1, "--max-memory", "1GB", "--json"],
        ["moves", "hyperbolic", "x1,o13", "--json"],
        ["moves", "4x4", "X1", "O6", "--json"],
        ["moves", "connect-four-4x4", "X13", "--json"],
        ["moves", "qubic-opening"],
        ["moves", "flat", "X1 O1"],
        ["solve", "flat", "--set", "grid=7x7"],
        ["build", "holed", "--out", folder / "built"],
        ["draw", "flat", "--kind", "opening", "--after", "X5", "--depth", 1, "--dpi", 30, "--out", folder / "a.png"],
        ["export", "flat", "--after", "X5", "--depth", 2, "--out", folder / "a.gexf"],
        ["explore", "holed", "--out", folder / "a.html"],
    ]
    return {"catalog": catalog, **{" ".join(map(str, call)): run(*call) for call in calls}}


def first_catalog(folder):
    return json.loads((folder / "catalog.json").read_text())


def parameters(function):
    found = inspect.signature(function).parameters.values()
    positional = [p.name for p in found if p.kind == p.POSITIONAL_OR_KEYWORD]
    return {
        p.name: [p.kind.name, repr(p.default), positional.index(p.name) if p.name in positional else None]
        for p in found
    }


def surface():
    methods = {name: f for name, f in vars(plygraph.Graph).items() if inspect.isfunction(f) and name[0] != "_"}
    functions = {name: getattr(plygraph, name) for name in ("solve", "load", "compare")}
    return {
        "names": dict.fromkeys(plygraph.__all__, True),
        "parameters": {name: parameters(function) for name, function in (methods | functions).items()},
        "flags": {
            name: {o: True for p in c.params for o in p.opts if o[0] == "-"} for name, c in main.commands.items()
        },
    }


def build(place):
    for stem, keys in STORED.items():
        plygraph.solve(plygraph.Variant(name=stem, **keys)).save(place / stem)
    if HAS_PROOFS:
        proved = PROVED if HAS_FORMAT_2 else PROVED | PROVED_IN_FORMAT_1
        for stem, (keys, after) in proved.items():
            plygraph.prove(plygraph.Variant(name=stem, **keys), after, shortest=True).save(place / "proofs" / stem)
    if HAS_FORMAT_2:
        for stem, keys in MOVING.items():
            plygraph.solve(plygraph.Variant(name=stem, **keys)).save(place / "format-2" / stem)
        for name in PROGRAMMED:
            plygraph.solve(name).save(place / "format-2" / name)
    for file, text in FILES.items():
        (place / file).write_text(text, encoding="utf-8")
    small = [row["name"] for row in run("list", "--json")["json"] if row["cells"] and row["cells"] <= 16]
    (place / "catalog.json").write_text(json.dumps(small))


def ask(place):
    return {
        "code": plygraph.__file__,
        "stored": {stem: stored_graph(place / stem) for stem in STORED},
        "format 2": {folder.name: graph_in_format_2(folder) for folder in sorted(place.glob("format-2/*"))},
        "proofs": {folder.name: stored_proof(folder) for folder in sorted(place.glob("proofs/*"))},
        "python": python_calls(place),
        "commands": commands(place),
        "surface": surface(),
    }


if __name__ == "__main__":
    if sys.argv[1] == "build":
        build(Path(sys.argv[2]))
    else:
        print(json.dumps(ask(Path(sys.argv[2]))))
