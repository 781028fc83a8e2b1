"""Imports point down the list of rooms, and what is cached or rerun follows the code."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from support import ROOT

from plygraph.support import fingerprint

# From the top. Rooms on one floor don't import each other.
FLOORS = [
    ["cli", "catalog"],
    ["api", "workflow"],
    ["papers"],
    ["explorer"],
    ["report"],
    ["figure"],
    ["scene"],
    ["layout"],
    ["analysis"],
    ["tables"],
    ["engine", "proof", "retrograde"],
    ["store"],
    ["variant"],
    ["game"],
    ["runtime"],
    ["text"],
]
PACKAGE = ROOT / "src/plygraph"
MODULES = [
    ".".join(("plygraph", *path.relative_to(PACKAGE).with_suffix("").parts)).removesuffix(".__init__")
    for path in sorted(PACKAGE.glob("*/**/*.py"))
]


def room(module):
    return module.split(".")[1]


def test_every_module_has_a_room():
    assert {path.name for path in PACKAGE.glob("*.py")} == {"__init__.py", "__main__.py"}
    assert {room(module) for module in MODULES} <= {name for floor in FLOORS for name in floor}


def test_imports_point_down():
    height = {name: -number for number, floor in enumerate(FLOORS) for name in floor}
    imports = {
        (room(module), imported)
        for module in MODULES
        for imported in re.findall(r"plygraph(?:\.| import )(\w+)", "\n".join(import_lines(module)))
    }
    assert ("figure", "layout") in imports
    assert {(one, other) for one, other in imports if one != other and height[one] <= height[other]} == set()


def import_lines(module):
    """Those for type checking too, which `fingerprint` passes over."""
    stem = PACKAGE.joinpath(*module.split(".")[1:])
    text = (stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")).read_text()
    return re.findall(r"^\s*(?:from|import) plygraph.*", text, re.M)


@pytest.mark.parametrize(
    ("root", "call"),
    [
        ("tables.whole", "write_whole(placement.Computed(game), out, 2)"),
        ("figure.drawing", "[draw(placement.Computed(game), kind) for kind in KINDS]"),
    ],
)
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
    derived = fingerprint.modules_used([f"plygraph.{root}", "plygraph.graphs.placement"])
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
