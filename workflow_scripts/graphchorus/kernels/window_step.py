"""`negative_sampling.ascend` for the many sources of a window: the same bytes, sooner."""

from typing import Any

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import (
    BLOCK,
    FLOATS_PER_CACHE_LINE,
    load,
    multiply_add,
    prefetch,
    repeated,
    store,
)
from graphchorus.kernels.jit import inlined
from graphchorus.kernels.negative_sampling import (
    CELLS_PER_UNIT,
    REACH,
    SIGMOID,
    USUAL_WIDTH,
    Workspace,
    ascend_shaped,
    prefetch_row,
)
from graphchorus.kernels.tiles import (
    ROWS,
    STRIP,
    add_outer,
    add_product,
    load_strip,
    load_tile,
    replace_by_errors,
    store_tile,
    store_totals,
)


@inlined
def ascend_window(
    inputs: Floats,
    outputs: Floats,
    sources: Ints,
    rates: Floats,
    targets: Ints,
    later: Ints,
    work: Workspace,
) -> None:
    """The sources must be distinct, and the two tables must not be one.

    The outputs of the `later` targets are fetched meanwhile.
    """
    gradients, width = work.gradients, inputs.shape[1]
    if len(targets) != ROWS or _has_repeats(targets):
        for t in range(len(later)):
            prefetch_row(outputs, later[t])
        ascend_shaped(inputs, outputs, sources, rates, targets, work, (len(targets), width))
    elif width == USUAL_WIDTH:
        # The same step, but with a constant width the compiler unrolls its loops.
        _ascend_in_tiles(inputs, outputs, sources, rates, targets, later, gradients, USUAL_WIDTH)
    else:
        _ascend_in_tiles(inputs, outputs, sources, rates, targets, later, gradients, width)


@inlined
def _ascend_in_tiles(
    inputs: Floats,
    outputs: Floats,
    sources: Ints,
    rates: Floats,
    targets: Ints,
    later: Ints,
    gradients: Floats,
    width: int,
) -> None:
    rows = targets[0], targets[1], targets[2], targets[3], targets[4], targets[5]
    for s in range(len(sources)):
        products = (
            _products(inputs, sources[s], outputs, rows[0], width),
            _products(inputs, sources[s], outputs, rows[1], width),
            _products(inputs, sources[s], outputs, rows[2], width),
            _products(inputs, sources[s], outputs, rows[3], width),
            _products(inputs, sources[s], outputs, rows[4], width),
            _products(inputs, sources[s], outputs, rows[5], width),
        )
        store_totals(gradients, s, products)
    for s in range(len(sources)):
        replace_by_errors(gradients, s, rates[s], SIGMOID, REACH, CELLS_PER_UNIT)
    for column in range(0, width, STRIP):
        # A strip at a time: asked for whole rows, the CPU would stop until most had arrived.
        for line in range(0, STRIP, FLOATS_PER_CACHE_LINE):
            for t in range(ROWS):
                prefetch(outputs, later[t], column + line)
        old = moved = load_tile(outputs, rows, column)
        for s in range(len(sources)):
            source = load_strip(inputs, sources[s], column)
            moved = add_outer(moved, gradients, s, source)
            store(inputs, sources[s], column, add_product(source, gradients, s, old))
        store_tile(outputs, rows, column, moved)


@inlined
def _has_repeats(targets: Ints) -> bool:
    found = False
    for t in range(ROWS):
        for earlier in range(t):
            found |= targets[t] == targets[earlier]
    return found


@inlined
def _products(inputs: Floats, source: int, outputs: Floats, target: int, width: int) -> Any:
    """A block whose total is the inner product of the two rows."""
    products = repeated(0)
    for column in range(0, width, BLOCK):
        u, v = load(inputs, source, column), load(outputs, target, column)
        products = multiply_add(u, v, products)
    return products
