"""Imports point down the list of packages, and what is cached or rerun follows the code."""

import ast
import json
import os
import shutil
import subprocess
import sys

import pytest

from plygraph.support import fingerprint
from tests.helpers.running import ROOT

# From the top. Packages of one layer don't import each other.
LAYERS = [
    ["cli", "catalog"],
    ["workflow"],
    ["api"],
    ["papers"],
    ["explorer"],
    ["report"],
    ["figures"],
    ["explain"],
    ["analysis"],
    ["graphs"],
    ["solvers", "proof"],
    ["store"],
    ["games"],
    ["support"],
]
HEIGHTS = {name: -number for number, layer in enumerate(LAYERS) for name in layer}
PACKAGE = ROOT / "src/plygraph"
FILES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(PACKAGE.glob("*/**/*.py"))
}


def package(module):
    return module.split(".")[0]


def imports_of(path):
    """Returns the modules of plygraph that a file imports anywhere, even if only for type checking."""
    found = set()
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("plygraph."):
            parent = node.module.removeprefix("plygraph.")
            found |= {name if (name := f"{parent}.{alias.name}") in FILES else parent for alias in node.names}
    return found


IMPORTS = {module: imports_of(path) for module, path in FILES.items()}


def test_every_module_is_in_a_layer():
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}
    assert set(map(package, FILES)) == set(HEIGHTS)


def test_imports_point_down():
    imports = {(package(module), package(other)) for module in FILES for other in IMPORTS[module]}
    assert ("figures", "graphs") in imports
    assert {(one, other) for one, other in imports if one != other and HEIGHTS[one] <= HEIGHTS[other]} == set()


def test_no_two_files_import_each_other():
    assert [(one, other) for one in FILES for other in IMPORTS[one] if one in IMPORTS[other]] == []


def test_code_above_the_tables_imports_no_family_of_games():
    """These modules hold the three classes of game, their solvers, and the graphs that those make."""
    families = ("games.placement", "games.pieces", "solvers.engine", "solvers.retrograde", "solvers.python")
    families += ("graphs.placement", "graphs.moving", "graphs.python", "graphs.named_games")
    assert {module for module in FILES if module in families} == set(families)
    above = [module for module in FILES if HEIGHTS[package(module)] > HEIGHTS["graphs"]]
    assert [(one, other) for one in above for other in IMPORTS[one] if other.startswith(families)] == []
    # A user's class of rules is seen only where it is handed in, and where its file is watched.
    with_rules = {one for one in above for other in IMPORTS[one] if other.startswith("games.python")}
    assert with_rules == {"api.functions", "api.references", "workflow.game_inputs"}


@pytest.mark.parametrize(
    ("root", "call"),
    [
        ("graphs.build", "write_whole(placement.PlacementGraph(game), out, 2)"),
        ("figures.drawing", "[draw(placement.PlacementGraph(game), kind) for kind in KINDS]"),
    ],
)
@pytest.mark.quick_cases(1)
def test_the_derived_dependencies_hold_all_that_really_runs(root, call, tmp_path):
    program = f"""
import pathlib, sys, threading
from plygraph.graphs import placement
from plygraph.games.variants.definition import from_reference
from plygraph.{root} import *
game, out, ran = from_reference("spherical").game, pathlib.Path(sys.argv[1]), set()
def note(frame, *_):
    if frame.f_code.co_name != "<module>":
        ran.add(frame.f_globals.get("__name__") or "")
threading.settrace(note), sys.settrace(note)
{call}
print(*(name for name in list(ran) if name.startswith("plygraph.")))
"""
    ran = set(subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True).split())
    derived = fingerprint.modules_used([f"plygraph.{root}", "plygraph.graphs.placement", "plygraph.games.placement"])
    assert len(ran) > 15 and ran <= derived


def test_a_missing_module_is_an_error():
    with pytest.raises(ModuleNotFoundError):
        fingerprint.fingerprint("plygraph.solvers.engine.gone")


@pytest.mark.parametrize(
    ("edited", "same"),
    [
        ('"""Other words."""\n\n# A comment.\ndef f(a):\n    """More."""\n    return (a + 1)\n', True),
        ("def f(a):\n    return a + 2\n", False),
        ("def f(a):\n    return a - 1\n", False),
        ("def f(a):\n    return a + 1.0\n", False),
    ],
)
def test_a_hash_sees_code_and_not_comments(edited, same, tmp_path):
    (tmp_path / "one.py").write_text("def f(a):\n    return a + 1\n")
    (tmp_path / "other.py").write_text(edited)
    assert (len({fingerprint.fingerprint(script=path) for path in tmp_path.iterdir()}) == 1) == same


@pytest.mark.slow
def test_cached_kernels_follow_constants_and_kernels_in_other_files(tmp_path):
    copy = tmp_path / "plygraph"
    shutil.copytree(PACKAGE, copy)
    head = "from plygraph.support.compiler import kernel\n"
    (copy / "inner.py").write_text(head + "@kernel\ndef inner(a):\n    return a + 1\n")
    (copy / "outer.py").write_text(
        head + "from plygraph.solvers.engine.scores import HORIZON\nfrom plygraph.inner import inner\n"
        "@kernel\ndef outer(a):\n    return inner(a) * HORIZON\n"
    )

    def run():
        program = "from plygraph.outer import outer; print([outer(1), len(outer.stats.cache_hits)])"
        variables = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        return json.loads(subprocess.check_output([sys.executable, "-c", program], env=variables))

    assert [run(), run()] == [[200, 0], [200, 1]]
    for file, before, after, result in (
        ("solvers/engine/scores.py", "= 100", "= 110 ", 220),
        ("inner.py", "+ 1", "+ 2", 330),
    ):
        (copy / file).write_text((copy / file).read_text().replace(before, after))
        assert run() == [result, 0]
