"""Fixtures that the tests of several packages share: the planner's choices, and a real Chromium."""

import dataclasses
import gc
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from plygraph.graphs import build
from plygraph.solvers.engine import driver, estimate
from tests.helpers.browsers import DESKTOP, find_browser, of_the_test_group

_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Their slow tests take up to minutes each, and one that started last would leave the other cores idle.
_LONGEST_FIRST = ("test_released.py", "test_snakemake_runs.py", "test_kernel_cache.py", "test_docs.py")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses among them
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Marks as slow the cases beyond a test's `quick_cases`, and has the longest slow tests start first."""
    quick = Counter()
    for item in items:
        if (most := item.get_closest_marker("quick_cases")) and not item.get_closest_marker("slow"):
            quick[item.function] += 1
            if quick[item.function] > most.args[0]:
                item.add_marker(pytest.mark.slow)

    def turn(item: pytest.Item) -> int:
        is_long = item.path.name in _LONGEST_FIRST and item.get_closest_marker("slow")
        return _LONGEST_FIRST.index(item.path.name) if is_long else len(_LONGEST_FIRST)

    items.sort(key=turn)


def pytest_collection_finish():
    """Keeps the modules and the tests, which all last to the end, out of every later search for garbage."""
    gc.freeze()


@pytest.fixture
def replan(monkeypatch):
    """Override what the planner chooses, such as the index, or whether to spill."""
    plan = estimate.plan

    def choose(**choices):
        def planned(*arguments, **options):
            problem, chosen = plan(*arguments, **options)
            return problem, dataclasses.replace(chosen, **choices)

        monkeypatch.setattr(estimate, "plan", planned)

    return choose


@pytest.fixture
def small_pieces(monkeypatch):
    """Treat every graph as a large one: many pieces a ply, written as parts."""
    monkeypatch.setattr(driver, "PIECE_SLOTS", 3000)
    monkeypatch.setattr(build, "SMALL_STATES", 0)


@pytest.fixture(scope="module")
def browser() -> Iterator[Any]:
    program = find_browser()
    with of_the_test_group("playwright.sync_api").sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=_QUIET)
        chromium.new_context(viewport=DESKTOP)  # shared, because a new one for each page is slow
        yield chromium


@pytest.fixture
def visit(browser: Any) -> Iterator[Callable[..., Any]]:
    """Opens a file. The test fails if the page logs an error, opens a dialog, or asks for anything else."""
    faults: list[str] = []
    pages = []

    def open_file(path: Path, address: str = "", may_load: Path | None = None, **device: Any) -> Any:
        page, allowed = (
            browser.new_page(**device) if device else browser.contexts[0].new_page(),
            (may_load or path).as_uri(),
        )
        pages.append(page)
        page.set_default_timeout(15_000)
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error.stack)))
        page.on("dialog", lambda dialog: (faults.append("a dialog opened"), dialog.dismiss()))
        page.on("request", lambda request: request.url.startswith(allowed) or faults.append(request.url))
        page.goto(path.as_uri() + address)
        return page

    yield open_file
    for page in pages:
        page.close()
    assert not faults
