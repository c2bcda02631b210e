"""Columns of free text, such as titles, as TF-IDF features. No label has a part in them."""

import numpy as np
from scipy import sparse

from graphchorus.io.reading.table import Cells

FEWEST_WORDS, MOST_TERMS = 3, 2000


def is_free_text(cells: Cells) -> bool:
    """Whether most cells differ, and a usual one has several words: more than a person's name."""
    given = cells[cells != ""]
    if given.nunique() <= max(2, len(given) / 2):
        return False
    return bool(given.str.count(r"\S+").median() >= FEWEST_WORDS)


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
