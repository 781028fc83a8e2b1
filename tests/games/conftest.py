"""A fixture that writes a variant file."""

import pytest


@pytest.fixture
def write(tmp_path):
    def written(content, name="game.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written
