"""Node numbers that depend on the ids alone, never on the order of the rows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from graphchorus.common.arrays import Ints
from graphchorus.io.reading.table import TEXT, Cells, quote, to_bools


def number(columns: Sequence[Cells]) -> tuple[Cells, list[Ints]]:
    """The distinct texts, sorted, and each column's places among them.

    Texts of digits alone come first, in numeric order.

    >>> texts, (places,) = number([pd.Series(["b", "10", "9", "b"], dtype=TEXT)])
    >>> list(texts), places.tolist()
    (['9', '10', 'b'], [2, 1, 0, 2])
    """
    codes, found = pd.factorize(pd.concat(columns, ignore_index=True))
    texts = pd.Series(found, dtype=TEXT)
    value = texts.str.lstrip("0").where(digits := to_bools(texts.str.fullmatch("[0-9]+")), "")
    keys = {"word": ~digits, "length": value.str.len(), "value": value, "text": texts}
    order = np.asarray(pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys]))
    place = np.empty(len(order), np.int64)
    place[order] = np.arange(len(order))
    starts = np.cumsum([len(column) for column in columns])[:-1]
    return texts.iloc[order].reset_index(drop=True), np.split(place[codes], starts)


def locate(cells: Cells, ids: Cells) -> Ints:
    """Each cell's place among the distinct `ids`, or −1."""
    return np.array(pc.index_in(pa.array(cells), pa.array(ids)).fill_null(-1), np.int64)


def doubt_lookalikes(what: str, texts: Cells) -> list[str]:
    """A note if some of the distinct `texts` may be one thing typed in two ways."""
    plain = pd.Series(pc.utf8_normalize(pa.array(texts), "NFKC"), dtype=TEXT).str.lower()
    plain = plain.str.rstrip(".").str.replace(r"^0*(\d+?)(\.0+)?$", r"\1", regex=True)
    if not (alike := plain.duplicated(keep=False)).any():
        return []
    twins = texts[to_bools(plain == plain[alike].iloc[0])].tolist()
    return [f"{what} that look alike but are typed differently stay apart, as {quote(twins)} do."]
