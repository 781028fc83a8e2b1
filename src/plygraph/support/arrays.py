"""The type of a numpy array whose elements need no naming."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
