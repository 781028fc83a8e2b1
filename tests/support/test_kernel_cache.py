"""Code that one process has compiled and cached does the right thing in another, beside any other that is cached."""

import json
import os
import subprocess
import sys
import types

import numba
import pytest

from plygraph.support import compiler
from plygraph.support.machine import clock
from tests.helpers.running import PLYGRAPH

KERNELS = """
import sys
import numpy as np
from plygraph.support.compiler import lean_kernel, record_type

@lean_kernel
def last(record):
    return record.after

def ask(width):
    record = np.zeros(1, record_type({"before": (np.int64, width), "after": np.int64}))[0]
    record["after"] = width
    return last(record)

def symbols():
    return sorted(compiled.fndesc.mangled_name for compiled in last.overloads.values())
"""


def test_records_that_separate_processes_compiled_keep_their_own_symbols(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)

    def run(*widths):
        program = f"import json, kernels; print(json.dumps([[*map(kernels.ask, {widths})], kernels.symbols()]))"
        return json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path))

    (_, narrow), (_, wide), (answers, both) = run(1), run(4), run(1, 4)
    assert narrow != wide and answers == [1, 4] and both == sorted(narrow + wide)


def test_code_that_a_race_filed_under_another_key_is_not_used(tmp_path):
    one, other = (compiler._CacheFiles(str(tmp_path), "kernel", 0) for _ in range(2))
    one.save("narrow", "narrow code")
    other._save_data(other._data_name(1), ("wide", "wide code"))  # as a process does that read the index too early
    assert one.load("narrow") is None
    one.save("narrow", "narrow code")
    assert one.load("narrow") == "narrow code"


def test_an_index_that_names_a_type_of_another_version_is_a_miss(tmp_path, monkeypatch):
    files = compiler._CacheFiles(str(tmp_path), "kernel", 0)
    files.save(compiler._Record, "old code")
    monkeypatch.delattr(compiler, "_Record")
    assert files.load("key") is None
    files.save("key", "code")
    assert files.load("key") == "code"


DAMAGE = {
    "emptied": lambda content: b"",
    "cut short": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: bytes(len(content)),
    "changed within": lambda content: content.replace(b"machine code", b"machine rode").replace(b".nbc", b".nb\0"),
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_in_the_cache_is_a_miss_and_is_replaced(suffix, damage, tmp_path):
    files = compiler._CacheFiles(str(tmp_path), "kernel", 0)
    files.save("key", "machine code")
    (path,) = tmp_path.glob(f"*.{suffix}")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert files.load("key") is None
    files.save("key", "machine code")
    assert files.load("key") == "machine code"


@pytest.mark.slow
def test_a_kernel_with_an_empty_index_is_compiled_again_and_then_cached(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)

    def compiles():
        command = [sys.executable, "-c", "import kernels; assert kernels.ask(3) == 3"]
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return (
            b"compiling" in subprocess.run(command, cwd=tmp_path, env=variables, check=True, capture_output=True).stderr
        )

    assert compiles()
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    assert compiles() and not compiles()


@pytest.mark.parametrize("module", [None, "mine", "plygraph.catalog.mine"])
def test_a_users_own_compiling_is_left_alone(module, monkeypatch, capsys):
    """The functions that sympy makes have no module."""

    def double(number):
        return 2 * number

    calls = []
    for name in ("pause", "resume"):
        monkeypatch.setattr(clock, name, lambda name=name: calls.append(name))
    theirs = types.FunctionType(double.__code__, {})
    theirs.__module__ = module
    assert numba.njit(theirs)(4) == 8
    assert (calls, capsys.readouterr().err) == ([], "")
    compiler.inner_kernel(double).compile((numba.int64,))
    assert calls == ["pause", "resume"]


def test_the_clock_stands_still_while_a_kernel_is_compiled():
    clock.pause()
    clock.pause()
    stopped = clock.now()
    clock.resume()
    assert clock.now() == stopped
    clock.resume()
    assert clock.now() >= stopped


@pytest.mark.slow
def test_two_widths_of_the_search_from_an_empty_cache(tmp_path):
    """X wins 5x6 with four in a row (Uiterwijk and van den Herik), and three in a row on any board from 3x4."""
    (tmp_path / "three.yaml").write_text("grid: 9x9\nk: 3\n")

    def run(*arguments):
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        return json.loads(subprocess.check_output([*PLYGRAPH, *arguments, "--json"], cwd=tmp_path, env=variables))

    assert [run("prove", name)["value"] for name in ("flat", "three.yaml")] == ["draw", "X"]
    for order in (["5x6", "three.yaml"], ["three.yaml", "5x6"]):
        assert [row["value"] for row in run("compare", *order)] == ["X", "X"]
