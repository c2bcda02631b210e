"""How every output shows an untested pair, and exact chance."""

import numpy as np

from graphchorus.report.figures.captioned import overview, study_styles
from graphchorus.report.latex import latex_tables
from graphchorus.report.page import tables
from graphchorus.report.sheets import sheets
from graphchorus.report.study_results import StudyResults
from graphchorus.report.summary import summary_page
from graphchorus.report.verdict import verdict
from tests.report.invented import invented

RESULTS = invented({"a": 0.9, "b": 0.89, "c": 0.7, "random": 0.5}, seeded=["c"])
STUDY, STYLES = StudyResults("study", False, [RESULTS], [], []), study_styles([RESULTS])


def column(table, head):
    return [row[table.heads.index(head)].text for row in table.rows]


def test_the_csv_files():
    files = sheets([RESULTS])
    pairs = files["comparisons"].set_index(["method", "other"])
    assert pairs["outcome"].tolist() == [
        "tie",
        "untested",
        "better",
        "untested",
        "better",
        "better",
    ]
    assert (pairs["p"].isna() == (pairs["outcome"] == "untested")).all()
    assert files["ranking"].iloc[-1].tolist()[2:] == ["random", "auc", 0.5, 0.5, 0.5]


def test_the_summary():
    rows = summary_page(STUDY).replace(" ", "").splitlines()
    assert "|c|70.0|68.0to72.0|untested|70.0|" in rows
    assert "|random(control)|50.0|exact|loses|50.0|" in rows


def test_the_pages_tables():
    ranking, tests = tables.ranking_table(RESULTS, STYLES), tables.tests_table(RESULTS, STYLES)
    assert column(ranking, "verdict") == ["picked", "ties", "untested", "loses"]
    assert column(ranking, "95% interval")[-1] == "exact"
    assert column(tests, "that method") == ["ties", "untested", "loses"]
    assert column(tests, "corrected p")[1:] == ["", "< 0.001"]


def test_latex():
    text = latex_tables(STUDY)
    rows = [line.split(" & ")[1:] for line in text.split("\n") if "&" in line][1:]
    assert [mean for mean, _ in rows] == [r"\textbf{90.0}", r"\textbf{89.0}", "70.0", "50.0"]
    assert ["dagger" in rest for _, rest in rows] == [False, False, True, False]
    assert r"$^\dagger$Untested against a." in text


def test_the_ranking_figure():
    ((_, caption, figure),) = overview(RESULTS, STYLES)
    (panel,) = figure.axes
    assert [band.get_y() + 0.5 for band in panel.patches] == [0, 1]
    assert np.allclose(panel.collections[-1].get_offsets(), [[70, 2]])
    assert "untested" in caption


def test_the_verdict_gives_chance_no_interval():
    assert verdict(invented({"random": 0.5})).reasons == ["random scores 50.0 auc on test data."]
