"""Sets of cells inside kernels: bit masks of one 64-bit word or of several, with the operators of an integer.

The width is part of the type, and comes from the array that a set is read from. So one search is compiled once
for small boards, where a set is a register, and once for large ones.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from plygraph.support.arrays import Array

Cells = int  # as a reader and a type checker should think of it
_WORD = ir.IntType(64)


class _CellsType(types.Type):  # type: ignore[misc]
    """Numba's type for a set of cells of so many words."""

    def __init__(self, words: int) -> None:
        self.words = words
        super().__init__(f"Cells{words}")


@register_model(_CellsType)
class _CellsModel(models.PrimitiveModel):  # type: ignore[misc]
    """Tells numba to hold a set of cells as one wide LLVM integer."""

    def __init__(self, manager: Any, cells: _CellsType) -> None:
        super().__init__(manager, cells, ir.IntType(64 * cells.words))


def _unary(function: Any, generate: Callable[..., Any], result: Any = None) -> None:
    """Teaches numba an operator on one set. `generate` emits its code, and `result` is its type if not a set."""
    type_callable(function)(lambda _: lambda one: (result or one) if isinstance(one, _CellsType) else None)
    lower_builtin(function, _CellsType)(lambda context, builder, signature, values: generate(builder, *values))


def _binary(function: Any, generate: Callable[..., Any], result: Any = None) -> None:
    """Teaches numba an operator on two sets of the same width, as `_unary` does for one."""

    def typer(one: Any, other: Any) -> Any:
        return (result or one) if isinstance(one, _CellsType) and one == other else None

    type_callable(function)(lambda _: typer)
    lower_builtin(function, _CellsType, _CellsType)(lambda context, builder, _, values: generate(builder, *values))


_unary(operator.invert, ir.IRBuilder.not_)
_unary(bool, lambda builder, one: builder.icmp_unsigned("!=", one, one.type(0)), types.boolean)
_unary(operator.not_, lambda builder, one: builder.icmp_unsigned("==", one, one.type(0)), types.boolean)
_binary(operator.eq, lambda builder, one, other: builder.icmp_unsigned("==", one, other), types.boolean)
for _function in (operator.and_, operator.iand):
    _binary(_function, ir.IRBuilder.and_)
for _function in (operator.or_, operator.ior):
    _binary(_function, ir.IRBuilder.or_)


def _low_word(builder: Any, value: Any) -> Any:
    """Emits code for the lowest 64 bits of a wide integer."""
    return builder.trunc(value, _WORD)


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """Emits code for the address of the set at an index of an array."""
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, index, _WORD(array_type.shape[0]))
    start = context.make_array(array_type)(context, builder, array).data
    return builder.gep(builder.bitcast(start, ir.IntType(64 * array_type.shape[-1]).as_pointer()), [index])


# Each function below defines an intrinsic: given its arguments' types, it returns a signature and a function that
# emits LLVM code. Its docstring says what that code does when a kernel calls it.


def _get(_: Any, array: Any, index: Any) -> Any:
    """Returns the set at an index of an array."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=8)

    return _CellsType(array.shape[-1])(array, types.int64), generate


def _put(_: Any, array: Any, index: Any, cells: Any) -> Any:
    """Stores a set at an index of an array."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _address(context, builder, array, *values[:2]), align=8)

    return types.none(array, types.int64, cells), generate


def _size(_: Any, cells: Any) -> Any:
    """Returns the number of cells in a set."""
    return types.int64(cells), lambda context, builder, _, values: _low_word(builder, builder.ctpop(values[0]))


def _first(_: Any, cells: Any) -> Any:
    """Returns the lowest cell of a set, which must not be empty."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _low_word(builder, builder.cttz(values[0], ir.IntType(1)(1)))

    return types.int64(cells), generate


def _without_first(_: Any, cells: Any) -> Any:
    """Returns a set without its lowest cell."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.and_(values[0], builder.sub(values[0], values[0].type(1)))

    return cells(cells), generate


def _has_several(_: Any, cells: Any) -> Any:
    """Returns whether a set has two cells or more."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        others = builder.and_(values[0], builder.sub(values[0], values[0].type(1)))
        return builder.icmp_unsigned("!=", others, others.type(0))

    return types.boolean(cells), generate


def _singleton(_: Any, like: Any, cell: Any) -> Any:
    """Returns the set of one cell, with the width of the set `like`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.shl(values[0].type(1), builder.zext(values[1], values[0].type))

    return like(like, types.int64), generate


def _empty_set(_: Any, like: Any) -> Any:
    """Returns the empty set, with the width of the set `like`."""
    return like(like), lambda context, builder, _, values: values[0].type(0)


def _words(_: Any, cells: Any) -> Any:
    """Returns a set's 64-bit words, the lowest first."""
    result = types.UniTuple(types.int64, cells.words)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        shifted = [builder.lshr(values[0], values[0].type(64 * word)) for word in range(cells.words)]
        return context.make_tuple(builder, result, [_low_word(builder, value) for value in shifted])

    return result(cells), generate


# The arrays are fields of the workspace, with the words of a set as their last axis.
get: Callable[[Array, int], Cells] = intrinsic(_get)
put: Callable[[Array, int, Cells], None] = intrinsic(_put)
size: Callable[[Cells], int] = intrinsic(_size)
first: Callable[[Cells], int] = intrinsic(_first)
without_first: Callable[[Cells], Cells] = intrinsic(_without_first)
has_several: Callable[[Cells], bool] = intrinsic(_has_several)
words: Callable[[Cells], tuple[int, ...]] = intrinsic(_words)
singleton: Callable[[Cells, int], Cells] = intrinsic(_singleton)
empty_set: Callable[[Cells], Cells] = intrinsic(_empty_set)
