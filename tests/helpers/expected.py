"""The results in expected.yaml, and how a result is compared with what is expected."""

from pathlib import Path

import pytest
import yaml

EXPECTED = yaml.safe_load(Path(__file__).with_name("expected.yaml").read_text())


def assert_matches(found, expected):
    """Floats to 1e-9, and everything else exactly."""
    near = {key: pytest.approx(v, abs=1e-9) if isinstance(v, float) else v for key, v in expected.items()}
    assert {key: found[key] for key in expected} == near
