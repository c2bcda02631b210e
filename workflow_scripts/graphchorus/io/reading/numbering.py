"""Node numbers that depend on the ids alone, never on the order of the rows."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import takewhile
from operator import eq

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphchorus.common.arrays import Ints
from graphchorus.graph.packed_texts import PackedTexts
from graphchorus.io.reading.distinct import Codes, as_keys, encode
from graphchorus.io.reading.table import TEXT, Cells, chunks_of, quote

_FITTING_DIGITS = 18
_LOOKUPS_AT_ONCE = 2**16


def number(columns: Sequence[Cells]) -> tuple[Cells, list[Codes]]:
    """The distinct texts, sorted, and each column's places among them.

    Texts of digits alone come first, in numeric order.

    >>> texts, (places,) = number([pd.Series(["b", "10", "9", "b"], dtype=TEXT)])
    >>> list(texts), places.tolist()
    (['9', '10', 'b'], [2, 1, 0, 2])
    """
    texts, codes = encode(chunks_of(*columns))
    order = _in_order(texts)
    place = np.empty(len(order), np.int32)
    place[order] = np.arange(len(order))
    for start in range(0, len(codes), _LOOKUPS_AT_ONCE):  # In place, to save memory.
        part = codes[start : start + _LOOKUPS_AT_ONCE]
        part[:] = place.take(part)
    starts = np.cumsum([len(column) for column in columns])[:-1]
    return pd.Series(texts.take(order), dtype=TEXT), np.split(codes, starts)


def _in_order(texts: pa.Array) -> Ints:
    """Numbers sort much faster than texts, so only those that tie in a number are compared."""
    ranks = _ranks(texts)
    order = np.argsort(ranks)
    equal = np.diff(ranks[order]) == 0
    tied = np.flatnonzero(np.append(equal, False) | np.append(False, equal))[: len(order)]
    own = texts.take(order[tied])
    digits = pc.ascii_is_decimal(own)
    value = pc.if_else(digits, pc.ascii_ltrim(own, "0"), "")
    keys = {"word": pc.invert(digits), "length": pc.binary_length(value), "value": value, "": own}
    exact = pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys])
    order[tied] = order[tied][np.asarray(exact)]
    return order


def _ranks(texts: pa.Array) -> Ints:
    """A number for each text that never falls from one to the next in order."""
    digits = np.asarray(pc.ascii_is_decimal(texts))
    ranks = np.empty(len(texts), np.int64)
    values = pc.ascii_ltrim(texts.filter(digits), "0")
    fits = pc.less_equal(pc.binary_length(values), _FITTING_DIGITS)
    values = pc.ascii_lpad(pc.if_else(fits, values, "9" * _FITTING_DIGITS), 1, "0")
    ranks[digits] = np.asarray(values.cast(pa.int64())) - 10**_FITTING_DIGITS
    if len(words := texts.filter(~digits)):
        first, last = (end.encode() for end in pc.min_max(words).as_py().values())
        shared = len([*takewhile(bool, map(eq, first, last))])
        start = as_keys(PackedTexts.of(words), 1, padding=0, skip=shared).view(">u8")
        ranks[~digits] = start.ravel() >> np.uint64(1)
    return ranks


def locate(cells: Cells, ids: Cells) -> Ints:
    """Each cell's place among the distinct `ids`, or −1."""
    return np.array(pc.index_in(pa.array(cells), pa.array(ids)).fill_null(-1), np.int64)


class KnownIds:
    """The nodes that are known so far. A set of millions of `str` would take seconds to make."""

    def __init__(self, *columns: Cells) -> None:
        self._ids = chunks_of(*columns)

    def __bool__(self) -> bool:
        return len(self._ids) > 0

    def __contains__(self, text: str) -> bool:
        return self.count([text]) > 0

    def count(self, texts: "Cells | Collection[str]") -> int:
        """How many different ids are among the texts."""
        if not self:
            return 0
        own = chunks_of(texts if isinstance(texts, pd.Series) else pd.Series([*texts], dtype=TEXT))
        # This spares looking up a column of measurements among names.
        first, last = self._range
        own = own.filter(pc.and_(pc.greater_equal(own, first), pc.less_equal(own, last)))
        if not len(own):
            return 0
        places = np.asarray(pc.index_in(self._ids, own.combine_chunks()).drop_null())
        return int(np.count_nonzero(np.bincount(places)))

    @cached_property
    def _range(self) -> tuple[pa.Scalar, pa.Scalar]:
        ends = pc.min_max(self._ids)
        return ends["min"], ends["max"]


NO_IDS = KnownIds()


def doubt_lookalikes(what: str, texts: Cells) -> list[str]:
    """A note if some of the distinct `texts` may be one thing typed in two ways."""
    plain = texts
    if not pc.all(pc.string_is_ascii(chunks_of(texts)), min_count=0).as_py():
        plain = pd.Series(pc.utf8_normalize(pa.array(texts), "NFKC"), texts.index, TEXT)
    plain = plain.str.lower().str.rstrip(".")
    if (plain.str.startswith("0") | plain.str.contains(".0", regex=False)).any():
        plain = plain.str.replace(r"^0*(\d+?)(\.0+)?$", r"\1", regex=True)
    if plain.equals(texts):
        return []
    codes = encode(chunks_of(plain))[1]
    if not (alike := np.bincount(codes)[codes] > 1).any():
        return []
    twins = texts[codes == codes[alike.argmax()]].tolist()
    return [f"{what} that look alike but are typed differently stay apart, as {quote(twins)} do."]
