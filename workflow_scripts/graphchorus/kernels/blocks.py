"""Arithmetic on 64 floats at once, for kernels that work on rows of a table.

numba's own vectoriser spends most of a short row on set-up and remainders. A block is a plain LLVM
vector instead, which the compiler maps onto whatever the CPU has: 4 AVX-512 registers, 8 of AVX2
or 16 of NEON. The intrinsics can be called only from kernels, and check no bounds.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from graphchorus.arrays import Floats

BLOCK = 64
FLOATS_PER_CACHE_LINE = 16

_TABLE = types.Array(types.float32, 2, "C")
_VECTOR = ir.VectorType(ir.FloatType(), BLOCK)
_INT = ir.IntType(32)

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic


class _Block(types.Type):  # type: ignore[misc]
    """numba's name for the LLVM vector."""


_BLOCK = _Block("Block")
extending.register_model(_Block)(
    lambda manager, block: extending.models.PrimitiveModel(manager, block, _VECTOR)
)


def zero_table(rows: int, columns: int) -> Floats:
    """Float32 zeros, each row widened to whole blocks and starting on a cache line."""
    width = -(-columns // BLOCK) * BLOCK
    memory = np.zeros(rows * width + FLOATS_PER_CACHE_LINE, np.float32)
    skipped = -(memory.ctypes.data // memory.itemsize) % FLOATS_PER_CACHE_LINE
    return memory[skipped : skipped + rows * width].reshape(rows, width)


@intrinsic
def load(typing: Any, table: Any, row: Any, column: Any) -> Any:
    """`table[row, column : column + BLOCK]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, *args), align=4)

    return _BLOCK(_TABLE, types.intp, types.intp), emit


@intrinsic
def store(typing: Any, table: Any, row: Any, column: Any, block: Any) -> Any:
    """`table[row, column : column + BLOCK] = block`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _address(context, builder, *args[:3]), align=4)

    return types.void(_TABLE, types.intp, types.intp, _BLOCK), emit


@intrinsic
def prefetch(typing: Any, table: Any, row: Any, column: Any) -> Any:
    """Start fetching the cache line of `table[row, column]`, without waiting for it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.bitcast(_address(context, builder, *args), cgutils.voidptr_t)
        for_reading, into_every_cache, as_data = _INT(0), _INT(3), _INT(1)
        hints = [for_reading, into_every_cache, as_data]
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), [address, *hints])

    return types.void(_TABLE, types.intp, types.intp), emit


@intrinsic
def repeated(typing: Any, value: Any) -> Any:
    """A block that holds `value` throughout."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], _INT(0))
        return _pick(builder, first, [0] * BLOCK)

    return _BLOCK(types.float32), emit


@intrinsic
def multiply_add(typing: Any, a: Any, b: Any, c: Any) -> Any:
    """a * b + c, in one instruction where the CPU has one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"llvm.fmuladd.v{BLOCK}f32", _VECTOR, args)

    return _BLOCK(_BLOCK, _BLOCK, _BLOCK), emit


@intrinsic
def total(typing: Any, block: Any) -> Any:
    """The sum of a block's floats, by adding its halves until one is left."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (sums,) = args
        while half := sums.type.count // 2:
            lanes = list(range(2 * half))
            sums = builder.fadd(
                _pick(builder, sums, lanes[:half]), _pick(builder, sums, lanes[half:])
            )
        return builder.extract_element(sums, _INT(0))

    return types.float32(_BLOCK), emit


def _address(context: Any, builder: Any, table: Any, row: Any, column: Any) -> Any:
    array = context.make_array(_TABLE)(context, builder, table)
    first = cgutils.get_item_pointer(context, builder, _TABLE, array, [row, column])
    return builder.bitcast(first, _VECTOR.as_pointer())


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INT, len(lanes))(lanes))


def _call(builder: Any, name: str, returns: Any, args: Any) -> Any:
    signature = ir.FunctionType(returns, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)
