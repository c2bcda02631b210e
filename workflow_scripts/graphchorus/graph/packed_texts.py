"""A text for each of millions of nodes, in two arrays that can be memory-mapped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import eq
from typing import TYPE_CHECKING, Self, overload

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pyarrow as pa

AT_ONCE = 2**16


@dataclass(frozen=True, eq=False, repr=False)
class PackedTexts(Sequence[str]):
    """Arrow's layout. It equals the list of its texts, and makes a `str` only when asked for it."""

    utf8: NDArray[np.uint8]
    offsets: NDArray[np.int64]
    """Where each text starts, and where the last one ends."""

    @classmethod
    def of(cls, texts: "pa.Array | pa.ChunkedArray") -> Self:
        """A view of an Arrow array without nulls."""
        texts = texts.cast("large_string")
        texts = texts.combine_chunks() if hasattr(texts, "chunks") else texts
        if not len(texts):
            return cls(np.empty(0, np.uint8), np.zeros(1, np.int64))
        _, bounds, content = texts.buffers()
        offsets = np.frombuffer(bounds, np.int64, len(texts) + 1, 8 * texts.offset)
        utf8 = np.frombuffer(content or b"", np.uint8)[offsets[0] : offsets[-1]]
        return cls(utf8, offsets - offsets[0] if offsets[0] else offsets)

    def __arrow_array__(self, type: object = None) -> "pa.Array":
        import pyarrow as pa

        buffers = map(pa.py_buffer, (self.offsets, self.utf8))
        return pa.LargeStringArray.from_buffers(len(self), *buffers)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @overload
    def __getitem__(self, place: int) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> list[str]: ...
    def __getitem__(self, place: int | slice) -> str | list[str]:
        found = range(len(self))[place]
        if isinstance(found, int):
            return str(self.utf8.data[self.offsets[found] : self.offsets[found + 1]], "utf-8")
        if found.step != 1 or not found:
            return [self[k] for k in found]
        bounds = self.offsets[found.start : found.stop + 1]
        # No UTF-8 has the byte 0xFF. One split is several times as fast as decoding each text.
        content = np.insert(self.utf8[bounds[0] : bounds[-1]], bounds[1:-1] - bounds[0], 0xFF)
        return str(content.data, "utf-8", "surrogateescape").split("\udcff")

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), AT_ONCE):
            yield from self[start : start + AT_ONCE]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | PackedTexts):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        return f"PackedTexts({len(self):,}, starting {self[:5]})"
