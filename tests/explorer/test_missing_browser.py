"""Where there is no browser, the pages' tests are skipped, or fail if one is required."""

from pathlib import Path
from typing import Any

import pytest

from tests.helpers.browsers import REQUIRED, find_browser


@pytest.mark.parametrize(("required", "outcome"), [("", pytest.skip), ("1", pytest.fail)], ids=["skips", "fails"])
def test_without_a_browser(monkeypatch: pytest.MonkeyPatch, tmp_path: Path, required: str, outcome: Any) -> None:
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv(REQUIRED, required)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="no Chromium") as raised:
        find_browser()
    assert raised.type is outcome.Exception
