"""Finds a real browser, and gives the screens on which pages are tested."""

import importlib
import os
import shutil
from typing import Any

import pytest

REQUIRED = "PLYGRAPH_REQUIRE_BROWSER"
DESKTOP = {"width": 1100, "height": 760}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# The shell is Chromium without its own windows and menus. It opens a page in less than half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def of_the_test_group(module: str) -> Any:
    """Imports a large package that `uv run` alone does not install, or else skips the test."""
    if os.environ.get(REQUIRED):
        return importlib.import_module(module)
    return pytest.importorskip(module, reason=f"{module} is not installed; use `uv run --group test pytest`")


def find_browser(name: str = "Chromium", programs: tuple[str, ...] = _PROGRAMS) -> str:
    if found := next(filter(None, map(shutil.which, programs)), None):
        return found
    reason = f"no {name} on PATH, so the pages are not tested in it (.ci/browser installs it)"
    if os.environ.get(REQUIRED):
        pytest.fail(f"{reason}, and {REQUIRED} is set")
    pytest.skip(reason)
