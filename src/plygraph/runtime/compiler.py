"""How kernels are compiled: once, into numba's cache, and free of the interpreter's lock."""

import contextlib
import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, int | float | np.generic | np.dtype)


@cache
def _stamp(name: str) -> str:
    """A hash of a loaded module's source and constants, and of the modules that its functions and types are from."""
    digest, pending, seen = hashlib.sha256(), [name], {name}
    for module in (sys.modules[name] for name in pending):
        digest.update(Path(module.__file__ or "").read_bytes())
        for key, value in vars(module).items():
            origin = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
            if _is_constant(value):
                digest.update(repr((key, value)).encode())
            elif isinstance(origin, str) and origin.startswith("plygraph.") and origin not in seen:
                seen.add(origin)
                pending.append(origin)
    return digest.hexdigest()


class _Cache(FunctionCache):  # type: ignore[misc]
    """Before it loads a function, numba's own cache imports all of its compiler, which is a quarter of the
    time of a short command. The kernels here need only its memory manager, and a miss imports the rest."""

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Numba's own key sees only the kernel's file, but it compiles in what that file imports."""
        return super()._index_key(signature, codegen), _stamp(self._py_func.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except (AttributeError, OSError):
            return super().load_overload(signature, context)


def kernel(function: F) -> F:
    return _compiled(function)


def lean_kernel(function: F) -> F:
    """A kernel that makes no array. It counts no references, which in a deep search would be most of its work."""
    return _compiled(function, _nrt=False, no_cfunc_wrapper=True)


def inner_kernel(function: F) -> F:
    """A lean kernel that only other kernels call. It is cached as a part of them."""
    return cast(
        F, numba.njit(error_model="numpy", _nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=True)(function)
    )


def _compiled(function: F, **options: bool) -> F:
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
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
