"""How kernels are compiled: once, into numba's cache, and free of the interpreter's lock."""

import contextlib
import hashlib
import io
import sys
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.runtime import rtsys
from numba.extending import intrinsic, models, register_model, typeof_impl

from plygraph.support.machine import clock

F = TypeVar("F", bound=Callable[..., Any])

_NOTICE = "plygraph: compiling for this machine, for up to half a minute, outside any time limit. Later runs skip this."
_KERNELS: set[object] = set()  # numba's dispatchers, to tell ours from those of the user's program
_CHECKSUM_BYTES = 4


def _is_constant(value: object) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, int | float | np.generic | np.dtype)


@cache
def _stamp(name: str) -> str:
    """Returns a hash of a loaded module's source and constants, and of the modules that it takes code from."""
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


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)


def _is_whole(path: str) -> bool:
    """Returns whether a file of the cache can be read, and ends with the checksum of the rest."""
    try:
        stored = Path(path).read_bytes()
    except OSError:
        return False
    content, checksum = stored[:-_CHECKSUM_BYTES], stored[-_CHECKSUM_BYTES:]
    return bool(content) and checksum == _checksum(content)


class _CacheFiles(IndexDataCacheFile):  # type: ignore[misc]
    """Numba numbers a kernel's files without a lock, so two processes that compile it at once for different types
    can leave one's index pointing at the other's code. Here each file holds its own key, and a wrong one is a miss.

    Numba would also run damaged machine code. Here each file ends with a checksum, and a damaged one is a miss too.
    """

    @contextlib.contextmanager
    def _open_for_write(self, path: str) -> Iterator[io.BytesIO]:
        content = io.BytesIO()
        yield content
        with super()._open_for_write(path) as file:
            file.write(content.getvalue() + _checksum(content.getvalue()))

    def save(self, key: Any, data: Any) -> None:
        super().save(key, (key, data))

    def load(self, key: Any) -> Any:
        stored = super().load(key)
        return stored[1] if stored and stored[0] == key else None

    def _load_data(self, name: str) -> Any:
        return super()._load_data(name) if _is_whole(self._data_path(name)) else None

    def _load_index(self) -> Any:
        if not _is_whole(self._index_path):
            return {}
        try:
            return super()._load_index()
        except (AttributeError, ImportError):  # it was written by another version, whose types have since been renamed
            return {}


class _Cache(FunctionCache):  # type: ignore[misc]
    """Before it loads a function, numba's own cache imports all of its compiler, which is a quarter of the
    time of a short command. The kernels here need only its memory manager, and a miss imports the rest."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        source_stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _CacheFiles(self._cache_path, self._impl.filename_base, source_stamp)

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        """Returns numba's key with the module's stamp. Numba sees only the kernel's file, and not its imports."""
        return super()._index_key(signature, codegen), _stamp(self._py_func.__module__)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except (AttributeError, OSError):
            return super().load_overload(signature, context)


def kernel(function: F) -> F:
    """Marks a function that numba compiles on its first call, and then caches."""
    return _compiled(function)


def lean_kernel(function: F) -> F:
    """Marks a kernel that makes no array. It counts no references, which would be most of a deep search's work."""
    return _compiled(function, _nrt=False)


class _Draft(JITCodeLibrary):  # type: ignore[misc]
    """An inner kernel's code, which is only ever linked into its callers'. Numba would optimise it and make machine
    code of it, with all that it calls, and then do so again in each caller. It has no option to skip that.

    From an empty cache, `prove flat` takes 20 s of processor time with this class, and 45 s without (numba 0.68).
    """

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """Returns a stub once finished: numba then registers the function's Python objects, and a kernel has none."""
        return SimpleNamespace(set_env=lambda *_: None) if self._finalized else self._codegen


class _Drafting(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Draft(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def _inner(function: F, **options: bool) -> F:
    options |= {"no_cfunc_wrapper": True, "no_cpython_wrapper": True}
    compiled = numba.njit(error_model="numpy", pipeline_class=_Drafting, **options)(function)
    _KERNELS.add(compiled)
    return cast(F, compiled)


def inner_kernel(function: F) -> F:
    """Marks a lean kernel that only other kernels call. It is cached as a part of them."""
    return _inner(function, _nrt=False)


def allocating_inner_kernel(function: F) -> F:
    """Marks an inner kernel that makes or returns an array, and so must count references."""
    return _inner(function)


def inlined_kernel(function: F) -> F:
    """Marks an inner kernel that is written into its callers, which saves handing it many arrays at each call."""
    return _inner(function, _nrt=False, forceinline=True)


def _compiled(function: F, **options: bool) -> F:
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    _KERNELS.add(compiled)
    with contextlib.suppress(RuntimeError):  # no folder is writable, so each process compiles for itself
        compiled._cache = _Cache(function)
    return cast(F, compiled)


class _Record(np.void):  # type: ignore[misc]
    """An element of an array whose type came from `record_type`."""


class _RecordType(numba.types.Record):  # type: ignore[misc]
    """In a symbol, numba names a record type by a counter that each process keeps for itself. Two types that were
    cached by different processes could share a symbol, and one's code would then run on the other's data."""

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return f"Record{hashlib.sha256(self.name.encode()).hexdigest()[:16]}", ()


register_model(_RecordType)(models.RecordModel)


@typeof_impl.register(_Record)  # type: ignore[untyped-decorator]
def _type_of_record(record: _Record, _: Any) -> _RecordType:
    plain = numba.from_dtype(record.dtype)
    fields = [(name, field._asdict()) for name, field in plain.fields.items()]
    return _RecordType(fields, plain.size, plain.aligned)


def record_type(fields: dict[str, Any]) -> np.dtype[Any]:
    """Returns the dtype for a record that is given to a kernel. Its compiled name follows from its layout alone."""
    return np.dtype((_Record, np.dtype(list(fields.items()), align=True)))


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


class _Compilations(event.Listener):  # type: ignore[misc]
    """Says once that there will be a wait, and keeps it out of every time limit. It ignores all but our kernels."""

    announced = False

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] not in _KERNELS:
            return
        clock.pause()
        if not self.announced:
            self.announced = True
            print(_NOTICE, file=sys.stderr, flush=True)

    def on_end(self, compilation: Any) -> None:
        if compilation.data["dispatcher"] in _KERNELS:
            clock.resume()


event.register("numba:compile", _Compilations())
