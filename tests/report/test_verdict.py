import numpy as np
import pytest

from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.report.verdict import CONTROL_MEANINGS, verdict
from tests.report.invented import invented


def reasons(results):
    return " ".join(verdict(results).reasons)


@pytest.mark.parametrize(
    ("test", "valid", "headline"),
    [
        ({"a": 0.9, "b": 0.8, "random": 0.5}, None, "a wins."),
        ({"a": 0.9, "b": 0.89, "c": 0.8}, None, "No clear winner: a ties with b."),
        (
            {"a": 0.8, "b": 0.9},
            {"a": 1, "b": 0},
            "Validation picks a, but on test data it loses to b.",
        ),
        ({"a": 0.8, "b": 0.9}, False, "b wins."),
        ({"a": 0.51, "b": 0.4, "random": 0.5}, None, "Nothing beats the controls."),
        (
            {"a": 0.7, "preferential_attachment": 0.8, "random": 0.5},
            None,
            "Nothing beats the controls: a beats random, but not preferential_attachment.",
        ),
        ({"a": 0.9, "random": 0.5}, None, "a beats the controls."),
        ({"random": 0.5}, None, "random is the only method here."),
        ({"a": np.nan, "b": np.nan}, None, "No verdict: auc is undefined on this test set."),
    ],
)
def test_the_headline_follows_the_paired_tests(test, valid, headline):
    assert verdict(invented(test, valid)).headline == headline


@pytest.mark.parametrize(("seeded", "others"), [("a", "b and preferential_attachment"), ("b", "b")])
def test_one_seed_of_a_random_fit_gives_no_verdict_and_says_how_to_get_one(seeded, others):
    scores = {"a": 0.9, "b": 0.7, "preferential_attachment": 0.6}
    found = verdict(invented(scores, seeded=[seeded]))
    assert found.headline == f"One seed cannot separate a from {others}."
    assert "`seeds: 3`" in found.reasons[0]
    assert verdict(invented(scores, seeded=[seeded], seeds=3)).headline == "a wins."


def test_one_seed_of_a_random_fit_is_tested_against_chance_alone():
    scores = {"chorus": 0.9, "a": 0.8, "preferential_attachment": 0.6, "random": 0.5}
    said = reasons(invented(scores, seeded=["chorus"], members={"chorus": ["a"]}))
    assert "It is untested against a. " in said
    assert "it is untested against preferential_attachment (degree alone: 60.0); it does " in said
    assert "beat random (chance: 50.0)." in said
    assert "it is untested against a, the member that validation picks (+10.0 points)." in said
    assert "told apart" not in said
    assert " ties" not in said


@pytest.mark.parametrize(
    ("score", "headline"), [(0.9, "a beats the controls."), (0.51, "Nothing beats the controls.")]
)
def test_one_seed_of_a_random_fit_gets_a_verdict_against_chance(score, headline):
    assert verdict(invented({"a": score, "random": 0.5}, seeded=["a"])).headline == headline


def test_two_seeds_find_a_wide_lead_and_blame_a_tie_on_their_number():
    def headline(score):
        return verdict(invented({"a": score, "random": 0.5}, seeded=["a"], seeds=2)).headline

    assert headline(0.9) == "a beats the controls."
    assert headline(0.51) == "Two seeds cannot separate a from random."


def test_a_tie_with_a_wide_gap_says_how_wide():
    assert "though it leads by up to 2.1" in reasons(invented({"a": 0.9, "b": 0.879, "c": 0.89}))
    assert "though" not in reasons(invented({"a": 0.9, "b": 0.89}))


def test_a_pick_that_fails_a_control_is_no_winner_though_another_method_passes():
    results = invented({"a": 0.52, "b": 0.54, "random": 0.5}, {"a": 0.6, "b": 0.5, "random": 0.5})
    assert verdict(results).headline == "The pick, a, does not beat the controls."


def test_a_certain_but_negligible_lead_does_not_earn_an_ensemble_its_cost(monkeypatch):
    monkeypatch.setattr("tests.report.invented.ERROR", 1e-5)
    results = invented({"chorus": 0.9005, "a": 0.9}, members={"chorus": ["a"]})
    assert "chorus hardly earned its cost: it barely beats a" in reasons(results)


@pytest.mark.parametrize(
    ("score", "words"),
    [(0.9, "earned its cost: it beats"), (0.81, "did not clearly earn its cost: it ties with")],
)
def test_an_ensemble_is_set_against_the_member_that_validation_picks(score, words):
    results = invented(
        {"chorus": score, "a": 0.8, "b": 0.95},
        {"chorus": 0.9, "a": 0.8, "b": 0.7},
        seconds={"chorus": 10, "a": 4, "b": 1},
        members={"chorus": ["b", "a"]},
    )
    assert f"chorus {words} a, the member that validation picks" in reasons(results)
    assert "2.5 times the CPU time" in reasons(results)


@pytest.mark.parametrize(
    ("own", "of_degree", "words"),
    [(0.8, 0.5, "does not explain"), (0.51, 0.4, "may explain"), (0.6, 0.6, "may explain")],
)
def test_degree_may_explain_a_score_that_vanishes_among_equal_degrees(own, of_degree, words):
    matched = {"a": own, "preferential_attachment": of_degree}
    results = invented({"a": 0.9, "preferential_attachment": 0.7}, matched=matched)
    assert f"Degree alone {words} the score" in reasons(results)


def test_the_verdict_can_say_what_each_control_means():
    controls = {name for name in method_modules() if getattr(method_class(name), "control", False)}
    assert controls == {*CONTROL_MEANINGS}
