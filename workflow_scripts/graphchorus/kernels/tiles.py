"""Six rows of a table in registers at once: a step's true target and its five negatives.

A strip is a few floats of a row, and a tile is the same strip of six rows. Two tiles fit in the
CPU's registers, so a source is read once for all its products with them. The width of a strip
changes the speed and no result. As in `blocks`, the intrinsics check no bounds.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target

from graphchorus.kernels.blocks import (
    BLOCK,
    BLOCK_TYPE,
    INT,
    TABLE,
    Vector,
    address,
    emit_multiply_add,
    emit_repeated,
    intrinsic,
    loader,
    pick,
)

ROWS = 6
_, _, _CPU_FEATURES = cpu_target.target_context.codegen().magic_tuple()
STRIP, _REGISTER = (32, 16) if "+avx512f" in _CPU_FEATURES else (8, 8)
"""Floats in a strip and in a register: AVX-512 has 32 registers of 16, and AVX2 16 of 8."""

_STRIP = Vector(STRIP)
_TILE = types.UniTuple(_STRIP, ROWS)
_ROWS = types.UniTuple(types.intp, ROWS)


load_strip = loader(_STRIP)


@intrinsic
def load_tile(typing: Any, table: Any, rows: Any, column: Any) -> Any:
    """`table[rows, column : column + STRIP]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        strips = [builder.load(at, align=4) for at in _addresses(context, builder, *args)]
        return context.make_tuple(builder, _TILE, strips)

    return _TILE(TABLE, _ROWS, types.intp), emit


@intrinsic
def store_tile(typing: Any, table: Any, rows: Any, column: Any, tile: Any) -> Any:
    """`table[rows, column : column + STRIP] = tile`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for t, at in enumerate(_addresses(context, builder, *args[:3])):
            builder.store(builder.extract_value(args[3], t), at, align=4)

    return types.void(TABLE, _ROWS, types.intp, _TILE), emit


@intrinsic
def add_outer(typing: Any, tile: Any, weights: Any, row: Any, strip: Any) -> Any:
    """`tile + outer(weights[row], strip)`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        tile, weights, row, strip = args
        strips = [
            emit_multiply_add(builder, weight, strip, builder.extract_value(tile, t))
            for t, weight in enumerate(_weights(context, builder, weights, row))
        ]
        return context.make_tuple(builder, _TILE, strips)

    return _TILE(_TILE, TABLE, types.intp, _STRIP), emit


@intrinsic
def add_product(typing: Any, strip: Any, weights: Any, row: Any, tile: Any) -> Any:
    """`strip + weights[row] @ tile`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        strip, weights, row, tile = args
        for t, weight in enumerate(_weights(context, builder, weights, row)):
            strip = emit_multiply_add(builder, weight, builder.extract_value(tile, t), strip)
        return strip

    return _STRIP(_STRIP, TABLE, types.intp, _TILE), emit


@intrinsic
def store_totals(typing: Any, table: Any, row: Any, blocks: Any) -> Any:
    """`table[row] = [total(block) for block in blocks]`, with the same sums in fewer steps."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        table, row, blocks = args
        vectors = [builder.extract_value(blocks, t) for t in range(ROWS)]
        terms = BLOCK
        # Once a sum's terms no longer fill a register, several sums share one.
        while terms > 1:
            if terms > _REGISTER:
                vectors = [_add_halves(builder, v, v, terms, terms) for v in vectors]
            elif len(vectors) > 1:
                vectors += vectors[-1:] * (len(vectors) % 2)
                pairs = zip(vectors[::2], vectors[1::2], strict=True)
                vectors = [_add_halves(builder, a, b, terms, 2 * a.type.count) for a, b in pairs]
            else:
                vectors = [_add_halves(builder, v, v, terms, v.type.count) for v in vectors]
            terms //= 2
        at = address(context, builder, (table, row, row.type(0)), ROWS)
        builder.store(pick(builder, vectors[0], vectors[0], list(range(ROWS))), at, align=4)

    return types.void(TABLE, types.intp, types.UniTuple(BLOCK_TYPE, ROWS)), emit


@intrinsic
def replace_by_errors(
    typing: Any, table: Any, row: Any, rate: Any, cells: Any, reach: Any, cells_per_unit: Any
) -> Any:
    """`table[row] = rate * ([1, 0, …] − σ(table[row]))`, with σ as `negative_sampling.sigmoid`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        table, row, rate, cells, *limits = args
        at = address(context, builder, (table, row, row.type(0)), ROWS)
        x = builder.load(at, align=4)
        rate, high, scale = (emit_repeated(builder, value, ROWS) for value in (rate, *limits))
        for order, limit in ((">", builder.fneg(high)), ("<", high)):
            x = builder.select(builder.fcmp_ordered(order, x, limit), x, limit)
        places = builder.fmul(builder.fadd(x, high), scale)
        places = builder.fptosi(places, ir.VectorType(INT, ROWS))
        first = context.make_array(signature.args[3])(context, builder, cells).data
        for t in map(INT, range(ROWS)):
            cell = builder.gep(first, [builder.extract_element(places, t)])
            x = builder.insert_element(x, builder.load(cell), t)
        labels = x.type([1.0] + [0.0] * (ROWS - 1))
        builder.store(builder.fmul(rate, builder.fsub(labels, x)), at, align=4)

    return types.void(TABLE, types.intp, types.float32, cells, types.float32, types.float32), emit


def _add_halves(builder: Any, a: Any, b: Any, terms: int, lanes: int) -> Any:
    """Halve each run of `terms` floats in the first `lanes` of a and b joined, by adding."""
    first = [lane for lane in range(lanes) if lane % terms < terms // 2]
    second = [lane + terms // 2 for lane in first]
    return builder.fadd(pick(builder, a, b, first), pick(builder, a, b, second))


def _addresses(context: Any, builder: Any, table: Any, rows: Any, column: Any) -> list[Any]:
    return [
        address(context, builder, (table, builder.extract_value(rows, t), column), STRIP)
        for t in range(ROWS)
    ]


def _weights(context: Any, builder: Any, table: Any, row: Any) -> list[Any]:
    """Each float of a row, repeated to fill a strip."""
    addresses = (address(context, builder, (table, row, row.type(t)), 1) for t in range(ROWS))
    floats = (builder.load(builder.bitcast(at, ir.FloatType().as_pointer())) for at in addresses)
    return [emit_repeated(builder, value, STRIP) for value in floats]
