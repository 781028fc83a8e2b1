"""A game's file has its own modules, its arguments are read as people mean them, and the workflow sees what it reads.

In these games a move takes 1 or 2 from a heap, so O wins just when the heap is a multiple of 3.
"""

import json
import os
import py_compile
import sys

import pytest

import plygraph
from tests.helpers.running import command, snakemake

GAME = """
import plygraph
{top}
class Game(plygraph.Rules):
    start = "start"
    def moves(self, heap, player):
        {inside}
        heap = {heap} if heap == "start" else heap
        return {{str(k): heap - k for k in (1, 2) if k <= heap}}
"""


def write(folder, heap, top="", inside="pass", file="game.py", **others):
    for name, text in {file: GAME.format(top=top, inside=inside, heap=heap), **others}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / file


def winner(game):
    return plygraph.solve(game).summary["value"]


IMPORTS = {
    "at the top": ("settings.py", "settings.HEAP", {"top": "import settings"}),
    "in a method": ("settings.py", "HEAP", {"inside": "from settings import HEAP"}),
    "by name": ("settings.py", "importlib.import_module('settings').HEAP", {"top": "import importlib"}),
    "from a folder": ("parts/settings.py", "parts.settings.HEAP", {"top": "import parts.settings"}),
    "named as a library": ("statistics.py", "statistics.HEAP", {"top": "import statistics"}),
    "from a folder on sys.path": (
        "more/parts/sizes.py",
        "sizes.HEAP",
        {"top": "import os, sys; sys.path.append(os.path.dirname(__file__) + '/more'); from parts import sizes"},
    ),
    "through sys.path": (
        "more/sizes.py",
        "sizes.HEAP",
        {"top": "import os, sys; sys.path.insert(0, os.path.dirname(__file__) + '/more')", "inside": "import sizes"},
    ),
}


@pytest.mark.parametrize("way", IMPORTS)
def test_each_game_has_its_own_modules(way, tmp_path, monkeypatch):
    import statistics

    helper, heap, lines = IMPORTS[way]
    four = write(tmp_path / "v1", heap, **lines, **{helper: "HEAP = 4"})
    three = write(tmp_path / "v2", heap, **lines, **{helper: "HEAP = 3"})
    monkeypatch.syspath_prepend(tmp_path / "v1")
    path = list(sys.path)
    first, second = plygraph.solve(four), plygraph.solve(three)
    assert (first.moves().value.tolist(), second.moves().value.tolist()) == (["X", "O"], ["O", "O"])
    assert sys.path == path and sys.modules["statistics"] is statistics
    assert not {"settings", "parts", "sizes"} & sys.modules.keys()
    assert not list(tmp_path.rglob("__pycache__"))


def test_a_module_that_the_user_has_imported_is_neither_used_nor_disturbed(tmp_path, monkeypatch):
    theirs = type(sys)("settings")
    theirs.HEAP = 4
    monkeypatch.setitem(sys.modules, "settings", theirs)
    assert winner(write(tmp_path, "settings.HEAP", "import settings", **{"settings.py": "HEAP = 3"})) == "O"
    assert sys.modules["settings"] is theirs


def test_a_folder_that_the_game_puts_first_comes_first(tmp_path, monkeypatch):
    top = "import os, sys; sys.path.insert(0, os.path.dirname(__file__) + '/lib'); import conf, sizes"
    monkeypatch.setitem(sys.modules, "sizes", type(sys)("sizes"))
    helpers = {"conf.py": "HEAP = 3", "lib/conf.py": "HEAP = 2", "lib/sizes.py": "HEAP = 1"}
    assert winner(write(tmp_path, "conf.HEAP + sizes.HEAP", top, **helpers)) == "O"


def test_a_start_that_is_a_property_may_import(tmp_path):
    game = write(tmp_path, "0", **{"settings.py": "HEAP = 4"})
    start = "    @property\n    def start(self):\n        import settings\n        return settings.HEAP\n"
    game.write_text(game.read_text() + start)
    assert plygraph.solve(game, depth=9).summary["value"] == "X"


def test_an_edit_is_seen_though_python_has_cached_the_module(tmp_path):
    game = write(tmp_path, "settings.HEAP", "import settings", **{"settings.py": "HEAP = 4"})
    helper = tmp_path / "settings.py"
    py_compile.compile(helper)
    assert winner(game) == "X"
    written = helper.stat().st_mtime_ns
    helper.write_text("HEAP = 3")
    os.utime(helper, ns=(written, written))
    assert winner(game) == "O"


def test_a_game_may_import_the_library_that_it_is_named_after(tmp_path):
    (tmp_path / "json").mkdir()
    game = write(
        tmp_path, "statistics.median(json.loads('[1, 3, 8]'))", "import json, statistics", file="statistics.py"
    )
    assert winner(game) == "O"


@pytest.mark.parametrize(
    ("default", "typed", "value"),
    [
        ("1", "010", 10),
        ("1", "09", 9),
        ("1", "-010", -10),
        ("1", "1_000", 1000),
        ("1", "0x10", 16),
        ("1.0", "00.50", 0.5),
        ("None", "1:30", "1:30"),
        ("None", "0011,0101", "0011,0101"),
        ("None", "1:30.5", "1:30.5"),
        ("()", "010,09", (10, 9)),
        ("()", "(010, 100)", (10, 100)),
        ("()", "[010, 09, a, 1:30]", (10, 9, "a", "1:30")),
        ("()", "010 1:30", (10, "1:30")),
        ("''", "010", "010"),
    ],
)
def test_a_number_in_an_argument_is_decimal(default, typed, value, tmp_path):
    game = write(tmp_path, "0")
    game.write_text(game.read_text() + f"    def __init__(self, n={default}):\n        print(repr(n))\n")
    assert command("solve", game, "--set", f"n={typed}").stdout.splitlines()[0] == repr(value)


def test_a_time_is_no_number():
    result = command("solve", "hanoi", "--set", "discs=1:30")
    assert result.exit_code == 2 and "'1:30' is not a number" in result.stderr


@pytest.mark.slow
def test_the_workflow_follows_the_files_that_a_game_reads(tmp_path):
    command("init", tmp_path)
    folder = tmp_path / "data/variants"
    top = "import json, pathlib; HERE = pathlib.Path(__file__).parent"
    write(folder, "json.loads((HERE / 'heap.json').read_text())", top, file="named.py", **{"heap.json": "4"})
    write(folder, "int(open(f'{HERE}/heap.{1 + 1}').read())", top, file="opened.py", **{"heap.2": "4"})
    write(folder, "len(list((HERE / 'stones').iterdir()))", top, file="listed.py", **{"stones/a": "", "stones/b": ""})
    write(folder, "4 - (HERE / 'flags' / 'less.flag').exists()", top, file="sought.py", **{"flags/x": ""})
    write(folder, "late.HEAP", inside="import late", file="imported.py", **{"late.py": "HEAP = 4"})
    write(folder, "4", "import fractions, networkx", file="steady.py")
    changing = ["named", "opened", "listed", "sought", "imported"]
    settings = [*(f"data/graphs/{name}/summary.json" for name in [*changing, "steady"]), "--config", "variants=[]"]

    def winners():
        return {
            file.parent.name: json.loads(file.read_text())["value"]
            for file in tmp_path.glob("data/graphs/*/summary.json")
        }

    snakemake(tmp_path, *settings)
    assert winners() == dict.fromkeys([*changing, "steady"], "X")
    (folder / "heap.json").touch()
    assert "Nothing to be done" in snakemake(tmp_path, *settings).stdout
    for name, text in {
        "heap.json": "3",
        "heap.2": "3",
        "stones/c": "",
        "flags/less.flag": "",
        "late.py": "HEAP = 3",
    }.items():
        (folder / name).write_text(text)
    said = snakemake(tmp_path, *settings).stdout
    assert winners() == dict.fromkeys(changing, "O") | {"steady": "X"}
    assert "data/variants/heap.json, which has changed" in said and "steady: making" not in said
    assert "Nothing to be done" in snakemake(tmp_path, *settings).stdout
