from pathlib import Path

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from graphchorus.io.reading.delimited import _parse_any, _parse_regular

CELLS = ["a", " b ", "007", "NA", "null", "", "1.5", "é ü", "it's", "a\\b", "#x", "\u00a0y"]
CELLS += ['"q"', '"a,;|b"', '"say ""x""!"', '""', '"a"b', '6"x"']


@pytest.mark.parametrize("seed", range(30))
def test_the_fast_parser_gives_the_general_ones_cells(seed):
    rng = np.random.default_rng(seed)
    separator, width = rng.choice([",", ";", "\t", "|"]).item(), int(rng.integers(1, 5))
    rows = [separator.join(rng.choice(CELLS, width)) * (rng.random() < 0.8) for _ in range(12)]
    text = "\n".join([*rows, separator.join("z" * width)]) + "\n" * int(rng.integers(3))
    general = _parse_any(Path("edges.csv"), text, separator, width)
    assert_frame_equal(_parse_regular(text, separator, width), general, check_column_type=False)
