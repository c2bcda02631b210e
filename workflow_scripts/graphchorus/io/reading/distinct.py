"""The distinct texts among millions.

Arrow's hash table waits for memory at every cell. Here each round of probing looks up a whole
batch, so the processor overlaps those waits, which is several times as fast.
"""

from collections.abc import Iterator
from functools import reduce

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from graphchorus.graph.packed_texts import PackedTexts

Keys = NDArray[np.uint64]
"""Texts × words of eight bytes."""
Codes = NDArray[np.int32]

FEWEST_CELLS, LONGEST_TEXT = 200_000, 96
"""Arrow is as fast on fewer cells, and keys as wide as a longer text would waste memory."""
BATCH = 2**15
_PADDING = 0xFF
"""No UTF-8 has this byte, so only equal texts have equal keys."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_FREE = -1


def encode(texts: pa.ChunkedArray) -> tuple[pa.Array, Codes]:
    """The distinct texts in any order, and each text's place among them."""
    longest = max((np.diff(batch.offsets).max() for batch in _batches(texts)), default=0)
    if len(texts) < FEWEST_CELLS or longest > LONGEST_TEXT:
        parts = texts.dictionary_encode().chunks or [pa.array([], texts.type).dictionary_encode()]
        return parts[-1].dictionary, np.concatenate([part.indices for part in parts])
    width = max(-(-longest // 8), 1)
    table, codes, done = _HashTable(width), np.empty(len(texts), np.int32), 0
    for batch in _batches(texts):
        codes[done : done + len(batch)] = table.add(as_keys(batch, width, _PADDING))
        done += len(batch)
    return _as_texts(table.keys[: table.count]), codes


def as_keys(texts: PackedTexts, width: int, padding: int, skip: int = 0) -> Keys:
    """That many words of each text, from its byte `skip` on."""
    size = 8 * width
    content = np.concatenate([texts.utf8, np.zeros(skip + size, np.uint8)])[skip:]
    windows = np.ndarray(len(content) - size + 1, f"V{size}", content, strides=(1,))
    keys: Keys = windows[texts.offsets[:-1]].view(np.uint64).reshape(-1, width)
    tails = (np.uint8(0xFF) * ~np.tri(size + 1, size, -1, bool)).view(np.uint64)
    past_the_end = tails.take(np.diff(texts.offsets) - skip, axis=0, mode="clip")
    keys |= past_the_end
    return keys if padding else keys ^ past_the_end


def _as_texts(keys: Keys) -> pa.Array:
    content = keys.view(np.uint8)
    given = content != _PADDING
    lengths = reduce(np.add, np.bitwise_count(given.view(np.uint64)).T)
    return pa.array(PackedTexts(content[given], np.append(0, lengths.cumsum(dtype=np.int64))))


def _batches(texts: pa.ChunkedArray) -> Iterator[PackedTexts]:
    for chunk in texts.chunks:
        for start in range(0, len(chunk), BATCH):
            yield PackedTexts.of(chunk.slice(start, BATCH))


class _HashTable:
    """Open addressing with linear probing. A slot holds a key's place in `keys`, its code."""

    def __init__(self, width: int) -> None:
        self.keys, self.count = np.empty((0, width), np.uint64), 0
        self._slots: Codes = np.empty(0, np.int32)

    def add(self, keys: Keys) -> Codes:
        """The code of each key."""
        if self.count + len(keys) > len(self.keys):
            self._grow(self.count + len(keys))
        places = self._home(keys)
        codes = self._claim(places, keys)
        rows = self._differing(codes, keys)
        while len(rows):
            places[rows] = later = (places[rows] + 1) % len(self._slots)
            codes[rows] = found = self._claim(later, own := keys.take(rows, axis=0))
            rows = rows[self._differing(found, own)]
        return codes

    def _claim(self, places: NDArray[np.int64], keys: Keys) -> Codes:
        """The codes in these slots, after a free one has gone to one of the keys that want it."""
        codes = self._slots.take(places)
        if len(rows := np.flatnonzero(codes == _FREE)):
            self._slots[wanted := places[rows]] = rows
            winners = rows[self._slots[wanted] == rows]
            start, self.count = self.count, self.count + len(winners)
            self.keys[start : self.count] = keys.take(winners, axis=0)
            self._slots[places[winners]] = np.arange(start, self.count)
            codes[rows] = self._slots[wanted]
        return codes

    def _differing(self, codes: Codes, keys: Keys) -> NDArray[np.intp]:
        return np.flatnonzero(reduce(np.logical_or, (self.keys.take(codes, axis=0) != keys).T))

    def _home(self, keys: Keys) -> NDArray[np.int64]:
        mixed = np.zeros(len(keys), np.uint64)
        for word in keys.T:
            mixed ^= word
            mixed *= _MIXER
            mixed ^= mixed >> np.uint64(32)
        mixed *= _MIXER
        return (mixed >> np.uint64(65 - len(self._slots).bit_length())).view(np.int64)

    def _grow(self, needed: int) -> None:
        """At most half of the slots are ever used."""
        known, room = self.keys[: self.count], 2 ** (needed.bit_length() + 1)
        self.keys = np.empty((room, known.shape[1]), np.uint64)
        self.keys[: self.count] = known
        self._slots = np.full(2 * room, _FREE, np.int32)
        codes, places = np.arange(self.count, dtype=np.int32), self._home(known)
        while len(codes):
            free = self._slots[places] == _FREE
            self._slots[places[free]] = codes[free]
            left = self._slots[places] != codes
            codes, places = codes[left], (places[left] + 1) % len(self._slots)
