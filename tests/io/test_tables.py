import io

import numpy as np
import pandas as pd
import pytest

from graphchorus.graph import size
from graphchorus.io.tables import csv_blocks
from graphchorus.io.vector_tables import write_vectors


@pytest.fixture(autouse=True)
def short_blocks(monkeypatch):
    monkeypatch.setattr(size, "ROWS_AT_ONCE", 700)


def written(table):
    return b"".join(csv_blocks(table)).decode()


def test_formulas_get_an_apostrophe_and_other_text_and_numbers_stay():
    formulas = ["=1+1", "+cmd", "-2+3", "@x", "\t=1", "\u00a0=1", "\n@x"]
    harmless = ["-5", "a=b", "007", "", "<b>", "東京"]
    text = written(pd.DataFrame({"id": formulas + harmless, "score": -1.5}))
    table = pd.read_csv(io.StringIO(text), dtype={"id": str}, keep_default_na=False)
    assert table["id"].tolist() == [f"'{cell}" for cell in formulas] + harmless
    assert set(table["score"]) == {-1.5}


def varied_table(count=2000):
    rng = np.random.default_rng(0)
    floats = rng.normal(size=count) * 10 ** rng.uniform(-9, 19, count)
    floats[:9] = 0, -0.0, np.nan, np.inf, -np.inf, 1, 1e-4, 1e5, 1e16
    texts = np.array(["a", "", 'say "b"', "c,d", "e\nf", " g ", "é", None, 7, (1, "h")], object)
    return pd.DataFrame(
        {
            "double": floats,
            "single": floats.astype(np.float32),
            "rounded": rng.uniform(-3, 3, count).round(1),
            "whole": rng.integers(-(2**62), 2**62, count),
            "flag": rng.random(count) < 0.5,
            "objects, mixed": rng.choice(texts, count),
            "text": pd.array(rng.choice(texts[:8], count), "str"),
            "category": pd.Categorical(rng.choice(texts[:8], count)),
            "gaps": pd.array(rng.choice([1, None], count), "Int64"),
            "day": pd.to_datetime(rng.choice(["2020-01-02", None], count)),
            "time": pd.to_datetime(86_400 * np.arange(count) + (np.arange(count) > 900), unit="s"),
        }
    )


@pytest.mark.parametrize(
    "part",
    [
        lambda t: t,
        lambda t: t[:0],
        lambda t: t[::-3],
        lambda t: t[["text"]],
        lambda t: t[["single"]],
    ],
    ids=["all", "no rows", "some rows", "text alone", "numbers alone"],
)
def test_a_table_without_formulas_is_written_as_pandas_does(part):
    table = part(varied_table())
    assert written(table) == table.to_csv(index=False, lineterminator="\n")


@pytest.mark.parametrize(
    "ids", [np.arange(1500), [f"n{k}" for k in range(1500)]], ids=["numbers", "text"]
)
def test_vectors_are_written_in_blocks_under_their_ids(ids, tmp_path):
    vectors = np.random.default_rng(0).normal(size=(1500, 3)).astype(np.float32)
    vectors[800], index = 0, pd.Index(ids, name="id")
    write_vectors(index, vectors, tmp_path / "z.parquet")
    expected = pd.DataFrame(vectors, index).add_prefix("z").reset_index()
    expected["no_evidence"] = np.arange(1500) == 800
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "z.parquet"), expected)
