"""What is done to whole columns at speed, beside its plain definition."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

from graphchorus.io.reading import distinct
from graphchorus.io.reading.numbering import KnownIds, number
from graphchorus.io.reading.table import TEXT, Table, every, to_cells
from graphchorus.io.reading.values import _read_plain_dates, _seconds, read_times


def in_chunks(texts, rng):
    cuts = [0, *sorted(rng.integers(len(texts), size=5)), len(texts)]
    whole = pa.array(texts, pa.large_string())
    return pd.Series(pa.chunked_array(whole[a:b] for a, b in pairwise(cuts)), dtype=TEXT)


@pytest.mark.parametrize("fewest", [0, 10**6], ids=["own table", "Arrow's table"])
@pytest.mark.parametrize(
    ("prefix", "letters", "longest"),
    [
        ("", "019", 22),
        ("account_", "aé\0", 12),
        ("", "01a東", 8),
        ("x" * 90, "ab", 9),
        ("", "a", 1),
    ],
)
def test_texts_are_numbered_in_order_with_digits_first(
    monkeypatch, fewest, prefix, letters, longest
):
    monkeypatch.setattr(distinct, "FEWEST_CELLS", fewest)
    monkeypatch.setattr(distinct, "BATCH", 100)
    rng = np.random.default_rng(0)
    spellings = (rng.integers(len(letters), size=n) for n in rng.integers(longest + 1, size=1500))
    pool = [prefix + "".join(letters[k] for k in each) for each in spellings]
    columns = [[pool[k] for k in rng.integers(len(pool), size=size)] for size in (3000, 500)]

    texts, places = number([in_chunks(column, rng) for column in columns])
    key = lambda t: (0, int(t), t) if t.isdecimal() else (1, 0, t)  # noqa: E731
    assert texts.tolist() == sorted({*columns[0], *columns[1]}, key=key)
    assert [texts.iloc[each].tolist() for each in places] == columns


@pytest.mark.parametrize("step", [1, 7, 150])
def test_a_sample_takes_every_so_many_cells_across_chunks(step):
    cells = in_chunks([*map(str, range(200))], np.random.default_rng(step)).iloc[3:]
    assert every(cells, step).equals(cells.iloc[::step])


@pytest.mark.parametrize("padded", [" a", "a\t", "\u00a0a", "a\u3000"])
@pytest.mark.parametrize("place", [0, 1500, 2999])
def test_one_padded_cell_among_thousands_is_stripped(padded, place):
    texts = ["a"] * 3000
    texts[place] = padded
    assert {*to_cells(texts)} == {"a"}


def test_known_ids_count_each_shared_text_once():
    ids = KnownIds(to_cells(["b", "d", "f"]), to_cells(["b", "c"]))
    assert ids.count(["a", "b", "b", "e", "f", "z"]) == 2
    assert ("c" in ids, "e" in ids, "c" in KnownIds()) == (True, False, False)


@pytest.mark.parametrize(
    "dates",
    [
        ["2024-02-29", "1931-01-01 10:30", "2024-05-18T08:33:01.123456", "2024-05-18 08:33:01.1"],
        ["2024-05-18T08:33:01Z", "2024-05-18T08:33:01+02:00", "2024-05-18 08:33:01.25-0330"],
    ],
)
def test_plain_dates_are_read_as_pandas_reads_them(dates):
    assert_array_equal(_read_plain_dates(to_cells(dates)), _seconds(to_cells(dates), "ISO8601"))


def test_a_date_in_words_may_follow_many_plain_ones():
    table = Table.from_columns(Path(), {"t": ["1970-01-02"] * 200 + ["3 Jan 1970"]}, "", "row")
    assert read_times(table, 1, None, None)[-2:].tolist() == [86_400, 172_800]
