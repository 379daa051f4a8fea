"""Machine instructions that Numba does not offer: bit counts, bare pointers and prefetching."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import DTypeLike, NDArray

Pointer = Any
"""Indexed like an array, but with no length, no negative indices and no cost to pass."""
Record = Any
"""One element of a NumPy structured array. Kernels change it in place."""

CACHE_LINE = 64


def aligned(count: int, dtype: DTypeLike) -> NDArray[Any]:
    """A zeroed array that starts on a cache line."""
    size = count * np.dtype(dtype).itemsize
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + size].view(dtype)


def _on_words(emit: Callable[..., Any]) -> Callable[[int], int]:
    def typed(_: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, *args)

    return intrinsic(typed)  # type: ignore[no-any-return]


popcount = _on_words(lambda builder, word: builder.ctpop(word))
lowest_index = _on_words(lambda builder, word: builder.cttz(word, ir.IntType(1)(0)))
reversed_bits = _on_words(lambda builder, word: builder.bitreverse(word))


def _pointer_to(element: Any) -> Callable[[int], Pointer]:
    def typed(_: Any, address: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.inttoptr(args[0], context.get_value_type(signature.return_type))

        return types.CPointer(element)(types.int64), emit

    return intrinsic(typed)  # type: ignore[no-any-return]


words_at = _pointer_to(types.int64)
uint32s_at = _pointer_to(types.uint32)
int16s_at = _pointer_to(types.int16)
bytes_at = _pointer_to(types.uint8)


def _start_of(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        return context.make_array(array)(context, builder, args[0]).data

    return types.CPointer(array.dtype)(array), emit


def _advanced(_: Any, pointer: Any, count: Any) -> Any:
    return pointer(pointer, types.int64), lambda _c, builder, _s, args: builder.gep(args[0], [args[1]])


def _record_at(_: Any, address: Any, dtype: Any) -> Any:
    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], context.get_value_type(dtype.dtype))

    return dtype.dtype(types.int64, dtype), emit


def _prefetch(_: Any, address: Any) -> Any:
    def emit(_c: Any, builder: Any, _s: Any, args: Any) -> None:
        pointer, flag = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, flag, flag, flag])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        builder.call(function, [builder.inttoptr(args[0], pointer), flag(0), flag(3), flag(1)])

    return types.void(types.int64), emit


start_of: Callable[[Any], Pointer] = intrinsic(_start_of)
advanced: Callable[[Pointer, int], Pointer] = intrinsic(_advanced)
record_at: Callable[[int, np.dtype[Any]], Record] = intrinsic(_record_at)
prefetch: Callable[[int], None] = intrinsic(_prefetch)
