"""Compiles plygraph's kernels with more checks than NUMBA_BOUNDSCHECK makes, and records which of them run.

Numba lets a negative index wrap round to the end of its array, and drops the high bits of a number that is stored in a
narrower type. Here both raise. Numba's own routines, which a kernel may call, are compiled as usual.
"""

import importlib
import pkgutil

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.base import BaseContext
from numba.core.dispatcher import Dispatcher
from numba.core.lowering import Lower
from numba.np import arrayobj

import plygraph


def name_of(function):
    return f"{function.__module__}.{function.__qualname__}"


def every_kernel():
    """Returns the package's kernels by name."""
    found = {}
    for module in pkgutil.walk_packages(plygraph.__path__, "plygraph."):
        if not module.name.endswith("__main__"):
            for value in vars(importlib.import_module(module.name)).values():
                if isinstance(value, Dispatcher):
                    found[name_of(value.py_func)] = value
    return found


def install(monkeypatch, names):
    """Adds the checks to the named kernels. Returns a flag for each, which it sets whenever it runs.

    The flags' addresses are compiled in, so the code must not be cached for another process.
    """
    flags = {name: np.zeros(1, np.uint8) for name in names}
    checked = set()  # the symbols of the kernels that have been compiled
    pre_lower, fix_integer_index, cast = Lower.pre_lower, arrayobj.fix_integer_index, BaseContext.cast

    def set_flag_on_entry(lower):
        pre_lower(lower)
        flag = flags.get(name_of(lower.func_ir.func_id.func))
        if flag is not None:
            checked.add(lower.builder.function.name)
            address = lower.builder.inttoptr(cgutils.intp_t(flag.ctypes.data), cgutils.voidptr_t)
            lower.builder.store(ir.IntType(8)(1), address)

    def index_without_wrapping(context, builder, index_type, index, size):
        if builder.function.name in checked:
            return context.cast(builder, index, index_type, types.intp)
        return fix_integer_index(context, builder, index_type, index, size)

    def cast_without_loss(context, builder, value, old, new):
        result = cast(context, builder, value, old, new)
        narrows = isinstance(old, types.Integer) and isinstance(new, types.Integer) and new.bitwidth < old.bitwidth
        if narrows and builder.function.name in checked:
            is_changed = builder.icmp_unsigned("!=", value, cast(context, builder, result, new, old))
            with cgutils.if_unlikely(builder, is_changed):
                context.call_conv.return_user_exc(builder, OverflowError, (f"a number does not fit in {new}",))
        return result

    monkeypatch.setattr(Lower, "pre_lower", set_flag_on_entry)
    monkeypatch.setattr(arrayobj, "fix_integer_index", index_without_wrapping)
    monkeypatch.setattr(BaseContext, "cast", cast_without_loss)
    return flags
