from pathlib import Path

import numpy as np
import pytest
from pandas.testing import assert_frame_equal

from graphchorus.common.errors import InputError
from graphchorus.graph.store import digests
from graphchorus.io.reading import delimited, table, text
from graphchorus.io.reading.delimited import _parse, _parse_any, _parse_regular
from graphchorus.io.reading.text import Text

CELLS = ["a", " b ", "007", "NA", "null", "", "1.5", "é ü", "it's", "a\\b", "#x", "\u00a0y"]
CELLS += ['"q"', '"a,;|b"', '"say:""x""!"', '""', '"a"b', '6"x"']


ROWS = "".join(f"n{k},n{k * 7 % 300}\n" for k in range(1, 300))


@pytest.fixture
def use_small_blocks(monkeypatch):
    def use():
        for module in (text, delimited):
            monkeypatch.setattr(module, "BLOCK", 1)
        monkeypatch.setattr(text, "TOP_LEAST", 1)
        monkeypatch.setattr(table, "_FEW_CELLS", 0)

    return use


def assert_general(found, content, separator, width):
    general = _parse_any(Path("edges.csv"), content, separator, width)
    assert (general.drop(columns=found.columns) == "").all(axis=None)
    assert_frame_equal(found, general[found.columns], check_column_type=False)


@pytest.mark.parametrize("seed", range(30))
def test_the_fast_parser_gives_the_general_ones_cells(seed, use_small_blocks):
    rng = np.random.default_rng(seed)
    separator, width = rng.choice([*",;\t| "]).item(), int(rng.integers(1, 5))
    cells = [c for c in CELLS if separator != " " or (c and not {*c} & {*' "'})]
    rows = [separator.join(rng.choice(cells, width)) * (rng.random() < 0.8) for _ in range(12)]
    content = "\n".join([*rows, separator.join("z" * width)]) + "\n" * int(rng.integers(3))
    if seed % 2:
        use_small_blocks()
    assert_general(_parse_regular(Text.of(content), separator, width), content, separator, width)


@pytest.mark.parametrize(
    ("content", "separator"),
    [
        ('a,"b\nc",d\ne,f\n', ","),
        ('5","b\nc",6"\n', ","),
        ("a,b\n\ufeffc,d\n", ","),
        ("a b\n c\nd \n", " "),
        ("a\tb\nc d\n \n", " "),
    ],
)
def test_the_end_of_a_block_changes_no_cell(content, separator, use_small_blocks):
    use_small_blocks()
    assert_general(_parse(Path(), Text.of(content), separator, 2), content, separator, 2)


@pytest.mark.parametrize(
    "content",
    [
        f"source,target\n{ROWS}// a remark\n# another\n{ROWS}",
        f"\ufeffsep=,\n# source,target\n{ROWS}".replace("\n", "\r\n"),
        f"#script.py\n# GMT\n# \n{ROWS}".replace(",", " "),
        ROWS.replace(",", "::"),
    ],
    ids=["late comments", "headings in a comment", "NetworkX", "double colons"],
)
def test_the_size_of_blocks_changes_neither_graph_nor_receipt(read, content, use_small_blocks):
    whole = read(content)
    use_small_blocks()
    in_blocks = read(content)
    assert (digests(in_blocks), in_blocks.receipt) == (digests(whole), whole.receipt)


def test_a_wrong_byte_in_a_late_block_is_named_by_its_line(read, use_small_blocks):
    use_small_blocks()
    with pytest.raises(InputError, match="line 2991: not UTF-8"):
        read(ROWS.encode() * 10 + b"caf\xe9,bar\n")
