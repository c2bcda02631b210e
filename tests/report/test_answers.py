"""The answer that leads the summary and the console, from invented tables."""

import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from graphchorus.evaluation.lists import Backtest
from graphchorus.report import prediction_tables
from graphchorus.report.answers import answer
from graphchorus.report.results import Predictor
from graphchorus.report.study_results import StudyResults
from graphchorus.report.summary import summary_page
from graphchorus.workflow.console import headline
from tests.report.invented import invented
from tests.report.predicted import PLAIN, as_table, labels_frame, links_frame

NAN = np.nan
LINK = {
    "rank": [1],
    "source": ["ann"],
    "target": ["bo"],
    "score": [2.5],
    "hit_chance": [0.41],
    "shared_count": [7],
    "shared_neighbours": ["c | d | e | f | g | …"],
    "paths_of_three": [""],
}
APART = LINK | {"shared_count": [0], "shared_neighbours": [""], "paths_of_three": ["x – y"]}
LABELS = {"id": ["k", "u", "w"], "label": [*"aab"], "confidence": [0.99, 0.6, 0.8]}
VALUES = {"id": ["k", "u"], "value": [9.0, 1500.0], "low": [8, 1400], "high": [10, 1600]}


def summary_of(name, rows, stats=None, scores=None, **predictor):
    results = invented(scores or {"a": 0.9})
    results = replace(results, predictor=Predictor("a", "why", outlook="Trust.", **predictor))
    found = answer(results, as_table(name, rows), PLAIN | (stats or {}))
    return summary_page(StudyResults("study", False, [results], [], [], [found]))


def console_of(summary, folder):
    (folder / "summary.md").write_text(summary, encoding="utf-8")
    return headline(folder)


@pytest.mark.parametrize(
    ("name", "rows", "stats", "title", "first"),
    [
        (
            "predicted_links",
            LINK,
            {},
            "Likeliest missing links",
            "ann – bo: 41% chance (7 shared neighbours, such as c, d and e)",
        ),
        (
            "predicted_links",
            APART | {"hit_chance": [NAN], "source_name": ["Ann"], "target_name": ["Bo"]},
            {"directed": True},
            "Likeliest missing links",
            "Ann → Bo: score 2.5 (three steps apart, through x – y)",
        ),
        (
            "predicted_links",
            APART | {"because_of": ["x"], "hit_chance": [1.0]},
            {"bipartite": True},
            "Best recommendations",
            "ann → bo: over 99% chance (because of x)",
        ),
        (
            "predicted_links",
            APART | {"relation": ["r"], "path": ["ann –s→ bo"], "rule_confidence": [0.5]},
            {"directed": True},
            "Likeliest missing triples",
            "ann –r→ bo: 41% chance (since ann –s→ bo, by a rule that is 50% sure)",
        ),
        (
            "predicted_labels",
            LABELS | {"known_label": ["a", "", ""]},
            {},
            "Surest new labels",
            "w: predicted b, 80% sure",
        ),
        (
            "predicted_labels",
            LABELS | {"known_label": [*"abb"]},
            {},
            "Most doubtful known labels",
            "u: predicted a, 60% sure (labelled b)",
        ),
        (
            "predicted_edge_labels",
            {
                "source": ["u"],
                "target": ["v"],
                "label": ["a"],
                "confidence": [0.7],
                "known_label": [""],
            },
            {},
            "Surest new labels of edges",
            "u – v: predicted a, 70% sure",
        ),
        (
            "ranked_nodes",
            {"class": ["fraud"], "rank": [1], "id": ["u"], "hit_chance": [0.3], "known": [False]},
            {},
            "Likeliest further members",
            "u: rank 1 for fraud, 30% chance",
        ),
        (
            "predicted_values",
            VALUES | {"known_value": [1.0, NAN]},
            {},
            "Highest predicted values",
            "u: 1,500 (90% interval 1,400 to 1,600)",
        ),
        (
            "predicted_values",
            VALUES | {"known_value": [1.0, 1499.0]},
            {},
            "Most surprising known values",
            "k: 9 (90% interval 8 to 10; known to be 1)",
        ),
    ],
)
def test_the_console_leads_with_names_then_trust_then_the_verdict(
    name, rows, stats, title, first, tmp_path
):
    lines = [*filter(None, console_of(summary_of(name, rows, stats), tmp_path).splitlines())]
    assert lines[:3] == ["## Answer", f"### {title} in d", f"1. {first}"]
    assert lines.index("Trust.") == lines.index("## Verdict") - 2


def test_a_forecast_is_called_one_and_an_empty_list_keeps_its_sentence():
    assert "### Likeliest next links" in summary_of("predicted_links", LINK, forecasts=True)
    assert "in d\n\nTrust." in summary_of("predicted_links", pd.DataFrame(LINK).head(0))


def test_an_answer_that_is_no_better_than_guessing_says_so():
    luck, skill = (Backtest(100, 1, 1, better) for better in (False, True))
    assert "no better than guesses. Trust." in summary_of("predicted_links", LINK, backtest=luck)
    assert "\nTrust." in summary_of("predicted_links", LINK, backtest=skill)
    rows = LABELS | {"known_label": [""] * 3}
    tied, clear = (
        summary_of("predicted_labels", rows, scores={"a": 0.9, "majority": x}) for x in (0.9, 0.5)
    )
    assert "not clearly better than guessing. Trust." in tied
    assert "\nTrust." in clear


def test_names_stay_text_in_markdown_and_cannot_steer_a_terminal(tmp_path):
    names = {"source": ["**<b>`x`_\\"], "target": ["\x1b[2J\x9b\u202e\n## Data\n"]}
    summary = summary_of("predicted_links", LINK | names)
    assert r"1. **\*\*\<b\>\`x\`\_\\ – \\x1b\[2J\\x9b\\u202e ## Data**: 41%" in summary
    printed = console_of(summary, tmp_path)
    assert r"1. **<b>`x`_\ – \x1b[2J\x9b\u202e ## Data: 41%" in printed
    assert "## Verdict" in printed


def test_a_terminal_of_another_encoding_gets_what_it_can_show(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "latin-1"))
    printed = console_of(summary_of("predicted_links", LINK | {"source": ["Zoë 東"]}), tmp_path)
    assert r"Zoë \u6771" in printed


@pytest.mark.parametrize("group", [None, 70])
def test_reading_in_batches_finds_the_rows_that_the_whole_table_would(group, monkeypatch):
    monkeypatch.setattr(prediction_tables, "BATCH", 32)
    rng, ids = np.random.default_rng(0), [f"n{k}" for k in range(500)]
    labels = labels_frame(ids, rng).round({"confidence": 1})
    expected = labels[labels["known_label"] == ""].nlargest(40, "confidence").sort_index()
    expected = expected.sort_values("confidence", ascending=False, kind="stable")
    found = as_table("predicted_labels", labels, group).top(40)
    pd.testing.assert_frame_equal(found, expected.reset_index(drop=True))

    links, wanted = links_frame(ids[:40], rng.integers(40, size=500), rng), ["n7", "none", "n30"]
    kept = [
        links[end].isin(wanted) & (links.groupby(end).cumcount() < 4)
        for end in ("source", "target")
    ]
    found = as_table("repeat_links", links, group).about(wanted, ["source", "target"], 4)
    pd.testing.assert_frame_equal(found, links[kept[0] | kept[1]].reset_index(drop=True))


def test_the_console_names_the_table_by_a_path_from_the_working_folder(tmp_path):
    summary = summary_of("predicted_links", LINK)
    (relative,) = re.findall(r"table is (\S+csv)", summary.replace("\\", ""))
    assert f"table is {tmp_path / relative}." in console_of(summary, tmp_path)
