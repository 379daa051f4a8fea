"""Fixed-length vectors that live in registers, for the network's arithmetic.

They compile to LLVM's generic vector operations, so one source serves AVX-512, AVX2 and NEON. `+`, `-`, `*`
and `>>` work lane by lane, with a vector on the left and a vector or a number on the right.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Vector = Any


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        super().__init__(f"Vector({dtype}, {count})")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        lane = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.count))


register_model(VectorType)(_VectorModel)


def _operation(typed: Callable[..., Any]) -> Callable[..., Vector]:
    return intrinsic(prefer_literal=True)(typed)  # type: ignore[no-any-return]


def _lanes(builder: Any, vector: Any, picks: Any) -> Any:
    indices = list(picks)
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(indices))(indices))


def _spread(context: Any, builder: Any, value: Any, kind: Any, vector: VectorType) -> Any:
    if isinstance(kind, VectorType):
        return value
    lane = context.cast(builder, value, kind, vector.dtype)
    single = builder.insert_element(ir.VectorType(lane.type, 1)(None), lane, ir.IntType(32)(0))
    return _lanes(builder, single, [0] * vector.count)


def _added(builder: Any, left: Any, right: Any) -> Any:
    return (builder.add if isinstance(left.type.element, ir.IntType) else builder.fadd)(left, right)


def _pair_sums(builder: Any, vector: Any) -> Any:
    """Add each two neighbouring lanes. After a multiplication, most processors do both in one instruction."""
    return builder.add(*(_lanes(builder, vector, range(first, vector.type.count, 2)) for first in (0, 1)))


def _summed(builder: Any, vector: Any) -> Any:
    while vector.type.count > 1:
        half = vector.type.count // 2
        vector = _added(builder, *(_lanes(builder, vector, range(start, start + half)) for start in (0, half)))
    return builder.extract_element(vector, ir.IntType(32)(0))


def _define(operators: tuple[Any, ...], on_integers: str, on_floats: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = signature.args[0]
        name = on_floats if isinstance(vector.dtype, types.Float) else on_integers
        return getattr(builder, name)(args[0], _spread(context, builder, args[1], signature.args[1], vector))

    for function in operators:
        type_callable(function)(lambda _: lambda left, right: left if isinstance(left, VectorType) else None)
        lower_builtin(function, VectorType, types.Any)(emit)


_define((operator.add, operator.iadd), "add", "fadd")
_define((operator.sub, operator.isub), "sub", "fsub")
_define((operator.mul,), "mul", "fmul")
_define((operator.rshift,), "lshr", "")


@_operation
def load(_: Any, pointer: Any, offset: Any, count: Any) -> Any:
    """`count` elements, starting `offset` elements past a pointer."""
    vector = VectorType(pointer.dtype, count.literal_value)

    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        source = builder.gep(args[0], [args[1]])
        return builder.load(builder.bitcast(source, context.get_value_type(vector).as_pointer()), align=1)

    return vector(pointer, types.int64, count), emit


@_operation
def store(_: Any, pointer: Any, offset: Any, vector: Any) -> Any:
    def emit(_c: Any, builder: Any, _s: Any, args: Any) -> None:
        target = builder.gep(args[0], [args[1]])
        builder.store(args[2], builder.bitcast(target, args[2].type.as_pointer()), align=1)

    return types.void(pointer, types.int64, vector), emit


@_operation
def add_into(_: Any, pointer: Any, offset: Any, vector: Any) -> Any:
    def emit(_c: Any, builder: Any, _s: Any, args: Any) -> None:
        target = builder.bitcast(builder.gep(args[0], [args[1]]), args[2].type.as_pointer())
        builder.store(_added(builder, builder.load(target, align=1), args[2]), target, align=1)

    return types.void(pointer, types.int64, vector), emit


@_operation
def halves(_: Any, vector: Any) -> Any:
    half = vector.count // 2
    pair = types.UniTuple(VectorType(vector.dtype, half), 2)

    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        parts = [_lanes(builder, args[0], range(start, start + half)) for start in (0, half)]
        return context.make_tuple(builder, pair, parts)

    return pair(vector), emit


@_operation
def clamped(_: Any, vector: Any, top: Any) -> Any:
    """Each lane held between zero and `top`."""

    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        compare = builder.fcmp_ordered if isinstance(vector.dtype, types.Float) else builder.icmp_signed
        zero, ceiling = args[0].type(None), _spread(context, builder, args[1], top, vector)
        raised = builder.select(compare(">", args[0], zero), args[0], zero)
        return builder.select(compare("<", raised, ceiling), raised, ceiling)

    return vector(vector, top), emit


@_operation
def where_unclamped(_: Any, gate: Any, vector: Any) -> Any:
    """The lanes of `vector` where `gate` is strictly between 0 and 1, and zero elsewhere."""

    def emit(_c: Any, builder: Any, _s: Any, args: Any) -> Any:
        zero, one = args[0].type(None), args[0].type([1.0] * gate.count)
        above, below = builder.fcmp_ordered(">", args[0], zero), builder.fcmp_ordered("<", args[0], one)
        return builder.select(builder.and_(above, below), args[1], zero)

    return vector(gate, vector), emit


@_operation
def paired_products(_: Any, weights: Any, pair: Any, offset: Any) -> Any:
    """Multiply each two neighbouring int16 weights by the two int16 at a pointer, and add them as int32."""

    def emit(_c: Any, builder: Any, _s: Any, args: Any) -> Any:
        word, count = ir.IntType(32), weights.count
        source = builder.bitcast(builder.gep(args[1], [args[2]]), ir.VectorType(word, 1).as_pointer())
        inputs = builder.bitcast(_lanes(builder, builder.load(source, align=2), [0] * (count // 2)), args[0].type)
        wide = ir.VectorType(word, count)
        products = builder.mul(builder.sext(args[0], wide), builder.sext(inputs, wide))
        return _pair_sums(builder, products)

    return VectorType(types.int32, weights.count // 2)(weights, pair, types.int64), emit


@_operation
def dot(_: Any, left: Any, right: Any) -> Any:
    """The dot product of two int16 vectors, summed as int32."""

    def emit(_c: Any, builder: Any, _s: Any, args: Any) -> Any:
        wide = ir.VectorType(ir.IntType(32), left.count)
        products = builder.mul(builder.sext(args[0], wide), builder.sext(args[1], wide))
        return _summed(builder, _pair_sums(builder, products))

    return types.int32(left, right), emit


@_operation
def as_floats(_: Any, vector: Any) -> Any:
    floats = VectorType(types.float32, vector.count)
    return floats(vector), lambda ctx, builder, _s, args: builder.sitofp(args[0], ctx.get_value_type(floats))


@_operation
def total(_: Any, vector: Any) -> Any:
    """The sum of the lanes, added in the same order on every machine."""
    return vector.dtype(vector), lambda _c, builder, _s, args: _summed(builder, args[0])


@_operation
def times_matrix(_: Any, vector: Any, pointer: Any, columns: Any) -> Any:
    """A row of floats times the matrix at a pointer, which is stored row by row."""
    row = VectorType(vector.dtype, columns.literal_value)

    def emit(context: Any, builder: Any, _s: Any, args: Any) -> Any:
        matrix = builder.bitcast(args[1], context.get_value_type(row).as_pointer())

        def summed(first: int, count: int) -> Any:
            if count > 1:
                return builder.fadd(summed(first, count // 2), summed(first + count // 2, count // 2))
            weights = builder.load(builder.gep(matrix, [ir.IntType(64)(first)]), align=1)
            return builder.fmul(weights, _lanes(builder, args[0], [first] * row.count))

        return summed(0, vector.count)

    return row(vector, pointer, columns), emit
