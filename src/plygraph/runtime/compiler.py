"""How kernels are compiled: once, into numba's cache, and free of the interpreter's lock."""

import contextlib
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])


class _Cache(FunctionCache):  # type: ignore[misc]
    """Before it loads a function, numba's own cache imports all of its compiler, which is a quarter of the
    time of a short command. The kernels here need only its memory manager, and a miss imports the rest."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except (AttributeError, OSError):
            return super().load_overload(signature, context)


def kernel(function: F) -> F:
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with contextlib.suppress(RuntimeError):  # no folder is writable, so each process compiles for itself
        compiled._cache = _Cache(function)
    return cast(F, compiled)


def _count_ones(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.cast(builder, builder.ctpop(arguments[0]), word, numba.int64)

    return numba.int64(word), generate


def _lowest_one(_: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zeros = builder.cttz(arguments[0], context.get_constant(numba.boolean, True))
        return context.cast(builder, zeros, word, numba.int64)

    return numba.int64(word), generate


# Widens a word to 64 bits. Within a kernel that is the type of every `int`.
wide = cast(Callable[[Any], int], np.int64)
count_ones: Callable[[Any], int] = intrinsic(_count_ones)
lowest_one: Callable[[Any], int] = intrinsic(_lowest_one)


class _Notice(event.Listener):  # type: ignore[misc]
    given = False

    def on_start(self, compilation: Any) -> None:
        if not self.given and compilation.data["dispatcher"].py_func.__module__.startswith("plygraph."):
            self.given = True
            print("plygraph: compiling for this machine; later runs skip this.", file=sys.stderr, flush=True)

    def on_end(self, compilation: Any) -> None:
        pass


event.register("numba:compile", _Notice())
