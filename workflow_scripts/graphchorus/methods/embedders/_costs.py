"""The measured rates from which the embedders estimate their time and memory."""

USUAL_DIMENSIONS = 128
"""Stands in for the length of a member's vectors, which an ensemble does not know in advance."""
UNCACHED = "its vectors no longer fit in the CPU's caches"
"""Why time can grow faster than the graph, although the work does not."""


def padded(dimensions: int) -> int:
    """The floats in a row of a kernel's table."""
    return -(-dimensions // 64) * 64


def step_seconds(rows: int, dimensions: int, negatives: int, sources: int) -> float:
    """One step of negative sampling. It takes up to three times as long once the tables have
    outgrown the CPU's caches, since the noise is read from all over them, until it is reused."""
    floats, uncached = padded(dimensions) * (1 + negatives), rows / (rows + 30_000)
    uncached /= 3 if rows >= 50_000 else 1  # The kernels' `LEAST_REUSED`.
    return 1e-7 + floats * (0.04e-9 * sources + 0.65e-9 * uncached)
