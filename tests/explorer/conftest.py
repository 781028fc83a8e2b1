"""Fixtures that write the explorer's page for a variant, and open it."""

from collections.abc import Callable
from typing import Any

import pytest

from tests.helpers.explorer_page import Made, written_page


@pytest.fixture
def make(tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], Made]:
    """Each page is written once, whichever modules ask for it."""
    return lambda name: written_page(name, tmp_path_factory.getbasetemp() / "explorers")


@pytest.fixture
def explore(make: Any, visit: Any) -> Callable[..., Any]:
    def opened(name: str, address: str = "", **device: Any) -> Any:
        page = visit(make(name).path, address, **device)
        page.wait_for_selector("#played button")
        return page

    return opened
