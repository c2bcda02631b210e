"""What `summary.md` says of invented results."""

from graphchorus.report.study_results import StudyResults
from graphchorus.report.summary import summary_page
from tests.report.invented import invented


def test_the_summary_tells_where_a_chorus_smoothed_and_its_threshold():
    results = invented(
        {"chorus": 0.9, "a": 0.8}, weights={"chorus": [1]}, members={"chorus": ["a"]}, seeds=3
    )
    for seed, heard in enumerate([{}, {"graph": 0, "features": 1}, {"graph": 1, "features": 1}]):
        chosen = {"smoothing": {"chorus": heard}, "threshold": {"chorus": 0.1 + seed / 100}}
        results.splits[seed] = results.splits[seed] | chosen
    summary = summary_page(StudyResults("study", False, [results], [], []))
    assert "along the graph on 1 of 3 seeds, and along the feature graph on 2." in summary
    assert "above a probability of about 11%." in summary


def test_the_summary_leads_with_the_verdict_and_tells_what_was_chosen_and_left_out():
    results = invented(
        {"chorus": 0.9, "a": 0.8, "b": 0.7},
        weights={"chorus": [0.25, 0.75], "b": [0, 1]},
        members={"chorus": ["b", "a"], "b": ["b(q=1)", "b(q=2)"]},
        tuned=["b"],
        left_out={"seal_2": "failed on `k_1`: <b>_`"},
    )
    summary = summary_page(StudyResults("study", True, [results], [], []))
    assert summary.startswith("# study\n\n**PARTIAL.**")
    assert summary.index("**chorus wins.**") < summary.index("## Results")
    assert "The weights of chorus: a 75%, b 25%." in summary
    assert "For b, tuning chose b(q=2) (1 seed)." in summary
    assert r"Left out: seal_2 failed on `k_1`: \<b\>\_\`." in summary


def test_a_method_that_missed_a_dataset_has_no_mean_over_the_datasets():
    both = [invented({"a": 0.9, "b": 0.7}, title="one"), invented({"b": 0.8}, title="two")]
    summary = summary_page(StudyResults("study", False, both, [], []))
    rows = [line.replace(" ", "") for line in summary.splitlines()]
    assert rows[rows.index("|method|(mean)|one|two|") + 2 :][:2] == [
        "|b|75.0|70.0|80.0|",
        "|a||90.0||",
    ]
