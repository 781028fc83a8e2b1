"""The real Chromium that the pages' tests share, and what happens where there is none."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

REQUIRED = "PLYGRAPH_REQUIRE_BROWSER"
DESKTOP = {"width": 1100, "height": 760}
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find_browser(name: str = "Chromium", programs: tuple[str, ...] = _PROGRAMS) -> str:
    if found := next(filter(None, map(shutil.which, programs)), None):
        return found
    reason = f"no {name} on PATH, so the pages are not tested in it (.ci/browser installs it)"
    if os.environ.get(REQUIRED):
        pytest.fail(f"{reason}, and {REQUIRED} is set")
    pytest.skip(reason)


@pytest.fixture(scope="module")
def browser() -> Iterator[Any]:
    program = find_browser()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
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


@pytest.mark.parametrize(("required", "outcome"), [("", pytest.skip), ("1", pytest.fail)], ids=["skips", "fails"])
def test_without_a_browser(monkeypatch: pytest.MonkeyPatch, tmp_path: Path, required: str, outcome: Any) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv(REQUIRED, required)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="no Chromium") as raised:
        find_browser()
    assert raised.type is outcome.Exception
