"""Work that is shared with helper processes."""

import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from plygraph.support import processes
from tests.helpers.running import ROOT

PATIENCE = 120  # seconds, after which a test fails and does not hang


@pytest.fixture(autouse=True)
def always_shared(monkeypatch):
    monkeypatch.setattr(processes, "TRIAL_SECONDS", 0)
    monkeypatch.setattr(processes, "WORTH_SHARING_SECONDS", 0)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def square(parent, flag, trouble, item):
    """The parent waits at item 1 until a helper has come to item 6. That helper then meets its trouble, if any."""
    if os.getpid() == parent and item == 1:
        wait_until(flag.exists)
    if os.getpid() != parent and item == 6:
        flag.touch()
        if trouble == "dies":
            os._exit(1)
    if trouble == "raises" and item in (4, 8):
        raise ValueError(f"item {item}")
    return item * item


def shared(function, items=range(10)):
    results = []
    processes.share(function, items, lambda *pair: results.append(pair), 2)
    return sorted(results)


@pytest.mark.parametrize("trouble", [None, "dies"])
def test_each_item_is_collected_once_and_no_helper_is_left(trouble, tmp_path):
    before = psutil.Process().children()
    assert shared(partial(square, os.getpid(), tmp_path / "flag", trouble)) == [(n, n * n) for n in range(10)]
    assert psutil.Process().children() == before


def test_the_first_error_is_raised_though_a_helper_meets_a_later_one_sooner(tmp_path):
    with pytest.raises(ValueError, match="item 4"):
        shared(partial(square, os.getpid(), tmp_path / "flag", "raises"))


def slow_in_the_parent(parent, item):
    if os.getpid() == parent:
        time.sleep(0.1)
    return os.getpid()


def test_a_helpers_results_are_used():
    results = shared(partial(slow_in_the_parent, os.getpid()), range(10 * PATIENCE))
    assert results[0][1] == os.getpid() != results[-1][1]


def test_the_work_is_done_where_no_helper_can_start(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert shared(abs, range(-3, 0)) == [(-3, 3), (-2, 2), (-1, 1)]


def announce(parent, folder, item):
    if os.getpid() != parent:
        (folder / str(os.getpid())).touch()
    time.sleep(0.1)


SCRIPT = """
import functools, os, pathlib, sys
sys.path.insert(0, {root!r})
from plygraph.support import processes
from tests.support.test_processes import announce
print("started", flush=True)
processes.TRIAL_SECONDS = processes.WORTH_SHARING_SECONDS = 0
processes.share(functools.partial(announce, os.getpid(), pathlib.Path("helpers")), range(10**5), lambda *_: None, 2)
"""


def test_a_helper_does_not_run_the_users_script_nor_outlive_it(tmp_path):
    (tmp_path / "helpers").mkdir()
    (tmp_path / "script.py").write_text(SCRIPT.format(root=str(ROOT)))
    with subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, stdout=subprocess.PIPE) as parent:
        try:
            wait_until(lambda: any((tmp_path / "helpers").iterdir()))
            (helper,) = psutil.Process(parent.pid).children()
        finally:
            parent.kill()
        assert parent.stdout.read().split() == [b"started"]

    def has_ended():
        try:
            return helper.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended)
