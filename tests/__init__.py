"""The tests are a package, so that folders such as `support` and `workflow` hide no module of the same name."""

import gc
import os

import pytest

pytest.register_assert_rewrite("tests.helpers")  # so that a helper's failed assertion shows its values

# Each core has a worker of its own, so more threads for numpy's small products would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(20_000)  # new objects between collections; at Python's 700, they take a tenth of the time
