"""Tables of the user's own text: inert as CSV, and exact as Parquet."""

import pandas as pd

# What a spreadsheet would run as a formula. A plain signed number is none.
FORMULA = r"(?![+-]\d+(?:\.\d+)?$)\s*[=+@-]"


def inert(table: pd.DataFrame) -> pd.DataFrame:
    """The table with an apostrophe before each cell that a spreadsheet would run."""
    text = {
        name: column.astype(str).astype(object)
        for name, column in table.items()
        if column.dtype.kind == "O"
    }
    return table.assign(
        **{
            str(name): cells.mask(cells.str.match(FORMULA, na=False), "'" + cells)
            for name, cells in text.items()
        }
    )
