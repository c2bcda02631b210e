"""Tables of the user's own text: inert as CSV, and exact as Parquet."""

from pathlib import Path

import pandas as pd

from graphchorus.common.files import atomic

# What a spreadsheet would run as a formula. A plain signed number is none.
FORMULA = r"(?![+-]\d+(?:\.\d+)?$)\s*[=+@-]"


def save_table(stem: Path, table: pd.DataFrame) -> None:
    with atomic(stem.with_suffix(".parquet")) as partial:
        table.to_parquet(partial, index=False)
    with atomic(stem.with_suffix(".csv")) as partial:
        inert(table).to_csv(partial, index=False, lineterminator="\n")


def inert(table: pd.DataFrame) -> pd.DataFrame:
    """The table with an apostrophe before each cell that a spreadsheet would run."""
    text = {
        name: column.astype(object) for name, column in table.items() if column.dtype.kind == "O"
    }
    return table.assign(
        **{
            str(name): cells.mask(cells.str.match(FORMULA, na=False), "'" + cells)
            for name, cells in text.items()
        }
    )
