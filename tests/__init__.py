"""The tests are a package, so that folders such as `support` and `workflow` hide no module of the same name."""

import pytest

pytest.register_assert_rewrite("tests.helpers")  # so that a helper's failed assertion shows its values
