"""`graphchorus predict`."""

import io
from pathlib import Path

import pandas as pd
import pytest

import graphchorus as gc
from graphchorus.cli import main
from tests.models import graphs


@pytest.fixture(autouse=True)
def _saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gc.fit(graphs.earlier(), method="jaccard").save("links.model")
    graphs.LINKS.to_csv("newer.csv", index=False)


def predict(line):
    main(["predict", *line.split()])


@pytest.mark.parametrize(
    "line",
    [
        "links.model newer.csv --for 105 101 --top 1",
        "links.model --top 1 newer.csv --for 105 --for 101",
        "--for 105 101 --method jaccard links.model --top 1 newer.csv",
    ],
)
def test_the_options_may_stand_anywhere(line, capsys):
    predict(line)
    assert pd.read_csv(io.StringIO(capsys.readouterr().out))["source"].tolist() == [105, 101]


def test_a_file_among_the_ids_is_explained():
    with pytest.raises(SystemExit, match="goes before --for"):
        predict("links.model --for 101 newer.csv")


def test_a_folder_keeps_the_answers_to_other_questions():
    predict("links.model --top 2 --out answers")
    predict("links.model --for 101 --out answers")
    assert len(pd.read_csv("answers/predicted_links.csv")) == 2
    Path("answers/links_by_node.csv").write_text("mine")
    predict("links.model --top 3 --out answers")
    assert len(pd.read_csv("answers/predicted_links.csv")) == 3
    assert Path("answers/links_by_node.csv").read_text() == "mine"
    predict("links.model --for 101 --out answers")
    assert Path("answers/links_by_node.changed-1.csv").read_text() == "mine"
    assert len([*Path("answers").glob("*.csv")]) == 3
