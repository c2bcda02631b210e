"""Seeded tables whose columns are of given kinds."""

import numpy as np

NAMES = [start + end for start in ("Ann", "Bo", "Cy", "Dee") for end in ("ley", "ton", "ric", "a")]
ROWS = 40
POOLS = {
    "name": NAMES,
    "good": [f"good {letter}" for letter in "abcdefghijkl"],
    "number": range(1, 16),
    "few": range(1, 9),
    "stars": range(1, 6),
    "kind": ["red", "green", "blue"],
    "code": range(4),
    "flag": range(2),
    "decimal": np.arange(0.25, 9, 0.5),
    "year": range(1990, 2000),
    "later": range(2000, 2010),
    "date": [f"2022-{month:02}-{day}" for month in range(1, 13) for day in (11, 23)],
    "compact": range(20220101, 20220129),
    "sign": [1, -1],
    "unix": range(1_600_000_000, 1_700_000_000, 99_991),
}


def columns_of(kinds, seed=0):
    rng = np.random.default_rng(seed)
    own = {"row": range(ROWS), "ticket": [f"TK-{k}" for k in rng.permutation(ROWS)]}
    return [
        [*map(str, own[kind] if kind in own else rng.choice(POOLS[kind], ROWS))]
        for kind in kinds.split()
    ]


def text_of(headings, columns, separator=","):
    rows = [headings] * bool(headings) + [*zip(*columns, strict=True)]
    return "".join(separator.join(row) + "\n" for row in rows)


def table_of(top, kinds, seed=0):
    return text_of(top.split(",") if top else [], columns_of(kinds, seed))
