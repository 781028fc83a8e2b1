"""Arrow's columns as arrays, where they have nulls, several chunks, an offset or no rows."""

import numpy as np
import pyarrow as pa
import pytest

from plygraph.games.outcomes import SIGNS, UNFINISHED
from plygraph.graphs.arrays import letters_of, to_numpy


@pytest.mark.parametrize("kind", ["int8", "uint16", "int64", "float64"])
@pytest.mark.parametrize("chunks", [[[1, 2, 3]], [[1, None, 3], [4, 5]], [[None, None]], [[]], []])
def test_numbers_are_as_arrow_gives_them(chunks, kind):
    whole = pa.chunked_array(chunks, kind)
    for column in (whole, whole.slice(1)):
        np.testing.assert_array_equal(to_numpy(column), column.to_numpy())


def test_outcomes_are_signs():
    column = pa.chunked_array([pa.array(["O", None, "draw", "X"]).dictionary_encode()]).slice(1)
    assert to_numpy(column).tolist() == [UNFINISHED, SIGNS["draw"], SIGNS["X"]]


def test_boards_are_rows_of_letters():
    boards = pa.chunked_array([["...", "X.."], ["XO."]]).slice(1)
    assert [bytes(row) for row in letters_of(boards, 3)] == [b"X..", b"XO."]
