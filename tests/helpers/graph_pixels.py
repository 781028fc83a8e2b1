"""Reads the explorer's graph from the pixels of a screenshot."""

import io
import re
from typing import Any

import numpy as np
from PIL import Image


def settle(page: Any) -> None:
    page.wait_for_selector("#stage[aria-busy=false]")


def picture(page: Any) -> np.ndarray:
    settle(page)
    shot = page.screenshot(clip=page.locator("#stage").bounding_box())
    return np.asarray(Image.open(io.BytesIO(shot)).convert("RGB")).astype(int)


def points_of(page: Any, colour: str) -> np.ndarray:
    """Where on the page the graph has nearly this colour."""
    box = page.locator("#stage").bounding_box()
    near = np.abs(picture(page) - list(bytes.fromhex(colour[1:]))).max(axis=2) < 30
    return np.argwhere(near)[:, ::-1] + (box["x"], box["y"])


def point_at_a_state(page: Any, points: np.ndarray) -> int:
    for x, y in points[np.random.default_rng(0).permutation(len(points))].tolist():
        page.mouse.move(x, y)
        if page.is_visible("#tip"):
            return int(re.findall(r"State (\d+)", page.inner_text("#tip"))[0])
    raise AssertionError("no state shows its board")
