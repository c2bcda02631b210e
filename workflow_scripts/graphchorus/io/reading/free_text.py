"""Columns of free text, such as titles, as TF-IDF features. No label has a part in them."""

import numpy as np
from scipy import sparse

from graphchorus.io.reading.classes import split_cells
from graphchorus.io.reading.table import Cells, simplify

MOST_TERMS = 2000
TEXT_HEADINGS = ("title", "headline", "subject", "text", "description", "summary", "abstract")


def is_free_text(cells: Cells, heading: str, separator: str | None) -> bool:
    """Whether the cells are varied, and a usual one has more words than a person's name."""
    given = cells[cells != ""]
    distinct, words = given.nunique(), given.str.count(r"\S+").median()
    varied = distinct > max(2, len(given) / 2) or (distinct > 100 and words >= 5)
    if not varied or words < (2 if simplify(heading) in TEXT_HEADINGS else 3):
        return False
    if not separator:
        return True
    # Prose has semicolons too, but unlike tags, the parts between them seldom recur.
    parts = split_cells(given.drop_duplicates(), separator)
    return bool(parts.drop_duplicates(keep=False).str.len().sum() > parts.str.len().sum() / 2)


def inverse_frequencies(cells: Cells) -> dict[str, float]:
    """Of the commonest words that are in two cells or more, and in half of them at most."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    try:
        fitted = TfidfVectorizer(min_df=2, max_df=0.5, max_features=MOST_TERMS).fit(
            cells[cells != ""]
        )
    except ValueError:
        # No word is left.
        return {}
    return dict(zip(fitted.get_feature_names_out().tolist(), fitted.idf_.tolist(), strict=True))


def tf_idf(cells: Cells, frequencies: dict[str, float]) -> sparse.csc_array:
    """Cells × words, with rows of length 1. Any other word counts for nothing."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    encoder = TfidfVectorizer(vocabulary=list(frequencies), sublinear_tf=True)
    encoder.idf_ = np.array(list(frequencies.values()))
    return sparse.csc_array(encoder.transform(cells), dtype=np.float32)
