"""Arithmetic on 64 floats at once, for kernels that work on rows of a table.

numba's own vectoriser spends most of a short row on set-up and remainders. A block is a plain LLVM
vector instead, which the compiler maps onto whatever the CPU has: 4 AVX-512 registers, 8 of AVX2
or 16 of NEON. The intrinsics can be called only from kernels, and check no bounds.
"""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numpy.typing import NDArray

from graphchorus.common.arrays import Floats

BLOCK = 64
CACHE_LINE = 64
FLOATS_PER_CACHE_LINE = CACHE_LINE // 4

TABLE = types.Array(types.float32, 2, "C")
INT = ir.IntType(32)

Scalar = TypeVar("Scalar", bound=np.generic)

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


class Vector(types.Type):  # type: ignore[misc]
    """numba's name for an LLVM vector of floats."""

    def __init__(self, lanes: int) -> None:
        super().__init__(f"Vector({lanes})")
        self.lanes = lanes


extending.register_model(Vector)(
    lambda manager, vector: extending.models.PrimitiveModel(manager, vector, _floats(vector.lanes))
)
BLOCK_TYPE = Vector(BLOCK)


def zero_table(rows: int, columns: int) -> Floats:
    """Float32 zeros, each row widened to whole blocks and starting on a cache line."""
    return aligned_zeros((rows, -(-columns // BLOCK) * BLOCK), np.float32)


def aligned_zeros(shape: tuple[int, ...], dtype: type[Scalar]) -> NDArray[Scalar]:
    """Zeros on cache lines of their own. Threads that write to one line slow each other."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 2 * CACHE_LINE, np.uint8)
    skipped = -memory.ctypes.data % CACHE_LINE
    return memory[skipped : skipped + size].view(dtype).reshape(shape)


def loader(kind: Vector) -> Any:
    """The intrinsic that loads a vector of this kind."""

    @intrinsic
    def load(typing: Any, table: Any, row: Any, column: Any) -> Any:
        """`table[row, column : column + kind.lanes]`."""

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.load(address(context, builder, args, kind.lanes), align=4)

        return kind(TABLE, types.intp, types.intp), emit

    return load


load = loader(BLOCK_TYPE)


@intrinsic
def store(typing: Any, table: Any, row: Any, column: Any, vector: Any) -> Any:
    """`table[row, column : column + len(vector)] = vector`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], address(context, builder, args[:3], vector.lanes), align=4)

    return types.void(TABLE, types.intp, types.intp, vector), emit


@intrinsic
def prefetch(typing: Any, table: Any, row: Any, column: Any) -> Any:
    """Start fetching the cache line of `table[row, column]`, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _emit_prefetch(builder, address(context, builder, args, 1))

    return types.void(TABLE, types.intp, types.intp), emit


@intrinsic
def prefetch_item(typing: Any, array: Any, index: Any) -> Any:
    """The same for `array[index]`, in a contiguous array of any type."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        first = context.make_array(array)(context, builder, args[0]).data
        _emit_prefetch(builder, builder.gep(first, [args[1]]))

    return types.void(array, types.intp), emit


def repeater(kind: Vector) -> Any:
    """The intrinsic that fills a vector of this kind."""

    @intrinsic
    def repeated(typing: Any, value: Any) -> Any:
        """A vector that holds `value` throughout."""

        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit_repeated(builder, args[0], kind.lanes)

        return kind(types.float32), emit

    return repeated


repeated = repeater(BLOCK_TYPE)


@intrinsic
def multiply_add(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, in one instruction where the CPU has one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit_multiply_add(builder, *args)

    return a(a, a, a), emit


@intrinsic
def total(typing: Any, block: Any) -> Any:
    """The sum of a block's floats, by adding its halves until one is left."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (sums,) = args
        while half := sums.type.count // 2:
            lanes = list(range(2 * half))
            sums = builder.fadd(
                pick(builder, sums, sums, lanes[:half]), pick(builder, sums, sums, lanes[half:])
            )
        return builder.extract_element(sums, INT(0))

    return types.float32(block), emit


@intrinsic
def either(typing: Any, condition: Any, a: Any, b: Any) -> Any:
    """`a if condition else b` for integers, without a branch that the CPU would often misjudge."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        chosen = builder.select(*args)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return types.intp(types.boolean, types.intp, types.intp), emit


def address(context: Any, builder: Any, place: Any, lanes: int) -> Any:
    """A pointer to `table[row, column : column + lanes]`, for a `place` of those three."""
    table, row, column = place
    array = context.make_array(TABLE)(context, builder, table)
    first = cgutils.get_item_pointer(context, builder, TABLE, array, [row, column])
    return builder.bitcast(first, _floats(lanes).as_pointer())


def pick(builder: Any, a: Any, b: Any, lanes: list[int]) -> Any:
    """These lanes of the two vectors joined."""
    return builder.shuffle_vector(a, b, ir.VectorType(INT, len(lanes))(lanes))


def emit_repeated(builder: Any, value: Any, lanes: int) -> Any:
    first = builder.insert_element(_floats(lanes)(None), value, INT(0))
    return pick(builder, first, first, [0] * lanes)


def emit_multiply_add(builder: Any, *vectors: Any) -> Any:
    kind = vectors[0].type
    return _call(builder, f"llvm.fmuladd.v{kind.count}f32", kind, vectors)


def _emit_prefetch(builder: Any, pointer: Any) -> None:
    line = builder.bitcast(pointer, cgutils.voidptr_t)
    for_reading, into_every_cache, as_data = INT(0), INT(3), INT(1)
    hints = [for_reading, into_every_cache, as_data]
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), [line, *hints])


def _floats(lanes: int) -> Any:
    return ir.VectorType(ir.FloatType(), lanes)


def _call(builder: Any, name: str, returns: Any, args: Any) -> Any:
    signature = ir.FunctionType(returns, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)
