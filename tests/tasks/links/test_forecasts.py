import io
from datetime import timedelta
from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import graphchorus as gc
from graphchorus.evaluation.lists import at_most_the_latest
from graphchorus.graph.cuts import stretches
from graphchorus.workflow.plan import Plan
from tests.events import messages, pairs_of, read

EVENTS = messages(3300)
PAST, FUTURE = EVENTS[:3000], EVENTS[3000:]
QUICK = {"effort": "quick", "trees": 30}


@cache
def model():
    return gc.fit(read(PAST), **QUICK)


def hits(table):
    return np.array([pair in {*pairs_of(FUTURE)} for pair in pairs_of(table)])


def test_new_pairs_and_repeats_are_listed_apart_and_come_true_about_as_promised():
    new, again, known = model().top_links(), model().repeat_links(), {*pairs_of(PAST)}
    assert known.isdisjoint(pairs_of(new))
    assert known.issuperset(pairs_of(again))
    static = gc.fit(read(PAST, time=False), method="resource_allocation").top_links()
    assert hits(new).sum() > 2 * hits(static).sum()
    for table in (new, again):
        assert table["hit_chance"].sum() == pytest.approx(hits(table).sum(), abs=10)


def test_evidence_says_when():
    last = PAST.melt("time").groupby("value")["time"].max().astype(str)
    for row in model().top_links().query("0 < shared_count < 6").itertuples():
        assert row.last_active.split(" | ") == [*last[row.shared_neighbours.split(" | ")]]
    first = model().repeat_links(1).iloc[0]
    own = PAST[[pair == {first["source"], first["target"]} for pair in pairs_of(PAST)]]
    assert (first["events"], first["last_event"]) == (len(own), str(own["time"].max()))


def test_a_pair_with_a_time_is_scored_from_earlier_events():
    asked = FUTURE.assign(known=0)
    found = gc.score_pairs(read(EVENTS), asked, "edge_bank")["score"]
    everything = pairs_of(EVENTS)
    assert [*found] == [everything[k] in everything[:k] for k in FUTURE.index]
    counted = gc.score_pairs(read(EVENTS), asked[:5], "common_neighbours")["score"]
    for k, row in asked[:5].iterrows():
        ends = [{w for p in everything[:k] if end in p for w in p - {end}} for end in row.iloc[:2]]
        assert counted[k] == len(ends[0] & ends[1])


@pytest.mark.filterwarnings("ignore:.*refit is due")
def test_the_next_event_is_told_from_others_as_the_history_grows():
    rivals = FUTURE.assign(target=np.random.default_rng(0).choice(PAST["target"].unique(), 300))
    asked = pd.concat([FUTURE, rivals.query("source != target")])
    scores = model().with_graph(read(EVENTS)).score_pairs(asked)["score"]
    assert roc_auc_score(np.arange(len(asked)) < 300, scores) > 0.85


def test_a_days_events_are_added_to_the_model_and_saved_with_it(tmp_path):
    later = FUTURE[:48].replace({"source": {FUTURE["source"].iloc[0]: "newcomer"}})
    model().with_graph(read(later[:24])).with_graph(read(later[24:])).save(tmp_path / "a.model")
    added, whole = gc.load(tmp_path / "a.model"), model().with_graph(read(pd.concat([PAST, later])))
    assert added.graph.summary() == pytest.approx(whole.graph.summary())
    asked = later.assign(time=later["time"] + pd.Timedelta("1D"))
    pd.testing.assert_frame_equal(added.score_pairs(asked), whole.score_pairs(asked))
    assert len({*pairs_of(added.top_links(20))} & {*pairs_of(whole.top_links(20))}) >= 14
    assert {*pairs_of(later)}.isdisjoint(pairs_of(added.top_links()))
    assert str(later["time"].max()) in added.outlook


@pytest.mark.parametrize(("start", "rows"), [(0, 6), (2, 6), (4, 6), (5, 6)])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_event_is_lost_or_doubled_where_the_newer_graph_overlaps(start, rows):
    frame = pd.DataFrame({"source": [*"abcdea"], "target": [*"bcdeac"], "time": [1, 2, 3, 4, 5, 5]})
    fitted = gc.fit(read(frame[:5]), method="common_neighbours")
    assert len(fitted.with_graph(read(frame[start:])).graph.times) == rows


def test_a_newer_graph_needs_times():
    with pytest.raises(gc.InputError, match="needs times"):
        model().with_graph(read(PAST, time=False))


def test_the_order_of_the_rows_and_their_zones_change_nothing():
    zoned = PAST["time"].dt.tz_localize("UTC")
    mixed = (
        zoned.dt.tz_convert("Asia/Tokyo").astype(str).where(PAST.index % 2 == 0, zoned.astype(str))
    )
    asked = PAST[-30:].assign(time=FUTURE["time"].iloc[0])
    first, second = (
        gc.score_pairs(read(frame), asked, "recent_activity")["score"]
        for frame in (PAST, PAST.assign(time=mixed).sample(frac=1, random_state=0))
    )
    np.testing.assert_allclose(first, second)


@pytest.mark.parametrize(
    ("horizon", "rows", "words"),
    [
        (
            None,
            273,
            "rows so far. The last such stretch had 273 rows and took 11.4 days",
        ),
        ("25%", 600, "by 25% of the rows"),
        ("2 weeks", 336, "14 days ahead, from 2024-05-04 23:00:00 until 2024-05-18 23:00:00"),
        (timedelta(hours=36), 36, "36 hours ahead"),
    ],
)
def test_the_horizon_sets_the_cuts_and_is_told_in_dates(horizon, rows, words):
    fitted = gc.fit(read(PAST), method="recent_activity", horizon=horizon)
    (start, end), (_, before), *_ = stretches(fitted.graph)
    assert ((fitted.graph.times >= start).sum(), end, before) == (rows, np.inf, start)
    assert words in fitted.outlook


@pytest.mark.parametrize(
    ("horizon", "message"),
    [
        *((each, "Give a duration") for each in ("soon", "3m", 0, -1, True, float("nan"), "200%")),
        (30, "add a unit"),
        ("10min", "1 hour apart"),
        ("1y", "span 125 days, too little to cut twice by a `horizon` of 365 days"),
    ],
)
def test_a_horizon_that_cannot_be_meant_is_refused(horizon, message):
    with pytest.raises(gc.InputError, match=message):
        gc.fit(read(PAST), horizon=horizon)


def test_a_horizon_needs_times():
    with pytest.raises(gc.InputError, match="has no times"):
        gc.fit(read(PAST, time=False), horizon=0.2)


def test_each_seed_is_a_cut_from_the_latest_back():
    def tested(frame, seeds):
        found = gc.evaluate(
            read(frame), methods=["recent_activity", "edge_bank"], seeds=seeds
        ).metrics
        return found.query("metric != 'auc'").set_index(["seed", "part", "method", "metric"])[
            "value"
        ]

    rolled = tested(PAST, 2)
    assert rolled[0, "test"]["recent_activity"].index.tolist() == [
        "precision@100",
        "repeat_precision@100",
    ]
    assert rolled[0, "test"].tolist() != rolled[1, "test"].tolist()
    # Tied scores share the hits of the candidates, which follow the seed.
    own = [rolled[key]["recent_activity"].tolist() for key in ((0, "valid"), (1, "test"))]
    assert own[0] == own[1] == tested(PAST[:2727], 1)[0, "test"]["recent_activity"].tolist()


def test_snapshots_give_as_many_cuts_as_they_can():
    yearly = read(PAST.assign(time=2000 + PAST.index // 750))
    results = gc.evaluate(yearly, methods=["recent_activity"], seeds=5, horizon=1)
    assert sorted(set(results.metrics["seed"])) == [0, 1]
    with pytest.raises(gc.InputError, match="those from 0 to 1"):
        gc.evaluate(yearly, methods=["recent_activity"], seeds=[7])
    assert len(gc.fit(yearly, seed=7, **QUICK).top_links()) == 100


def test_a_long_gap_leaves_no_empty_cut():
    gap = pd.to_timedelta(np.where(PAST.index >= 2900, 900, 0), unit="D")
    fitted = gc.fit(
        read(PAST.assign(time=PAST["time"] + gap)), method="recent_activity", horizon="7d"
    )
    sizes = [
        ((a <= fitted.graph.times) & (fitted.graph.times < b)).sum()
        for a, b in stretches(fitted.graph)
    ]
    assert sizes[:3] == [100, 168, 168]


@pytest.mark.parametrize(
    ("times", "words"),
    [
        (np.random.default_rng(0).permutation(3000), "no clear signal"),
        (np.arange(3000) // 1500, "only 2 distinct times"),
    ],
)
def test_times_that_say_nothing_point_to_ignoring_them(times, words):
    with pytest.warns(UserWarning, match=f"{words}.*`time: false`"):
        gc.fit(read(PAST.assign(time=times)), method="resource_allocation")


@pytest.mark.filterwarnings("error::UserWarning")
def test_features_stay_out_unless_they_are_named():
    nodes = pd.DataFrame({"id": [f"p{k}" for k in range(150)], "followers": np.arange(150) % 7 / 2})
    with pytest.warns(UserWarning, match="leaves out the nodes' features"):
        assert gc.fit(read(PAST, nodes=nodes), method="katz").graph.features is None
    named = read(PAST, nodes=nodes, features="followers")
    assert gc.fit(named, method="katz").graph.features.shape == (150, 1)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_static_methods_get_weights_that_decay():
    class Weights(gc.LinkScorer):
        uses = frozenset({"weights"})

        def score(self, graph, model, pairs, context):
            return graph.adjacency[pairs[:, 0], pairs[:, 1]]

    ring = pd.DataFrame({"source": np.arange(20) % 10, "target": (np.arange(20) + 1) % 10})
    graph = read(ring.assign(time=range(20), weight=2.0), compress_weights=False)
    found = gc.fit(graph, method=Weights).score_pairs([(9, 0), (6, 7)])["score"]
    assert [*found] == pytest.approx([2 + 2 * 0.5 ** (10 / 3), 1 + 2 * 0.5 ** (13 / 3)])


def test_the_next_purchase_and_the_next_reply():
    shop = PAST.assign(target="item " + PAST["target"])
    fitted = gc.fit(read(shop, bipartite=True), **QUICK)
    assert fitted.links_for(shop["source"][-3:], top=5)["target"].str.startswith("item").all()
    assert fitted.repeat_links()["source"].str.startswith("p").all()
    replies = gc.fit(read(PAST, directed=True), **QUICK).top_links(20)
    assert replies["reverse_link"].mean() > 0.5


def test_with_a_slow_member_the_chorus_still_learns_from_the_latest_cut():
    slow = gc.fit(read(PAST), members=["recent_activity", "spectral"], **QUICK)
    quick = gc.fit(read(PAST), members=["recent_activity"], **QUICK)
    np.testing.assert_array_equal(*(m.fits[0].arrays["hard.slopes"] for m in (slow, quick)))


def test_the_command_answers_with_times(tmp_path, capsys):
    from graphchorus.tasks.base.model import Questions
    from graphchorus.workflow.predicting import predict

    model().save(path := tmp_path / "a.model")
    (asked := PAST[-5:].assign(time=FUTURE["time"][:5].to_numpy())).to_csv(
        tmp_path / "p.csv", index=False
    )
    predict(path, {}, Questions(pairs=tmp_path / "p.csv"), [], None)
    printed = pd.read_csv(io.StringIO(capsys.readouterr().out))
    np.testing.assert_allclose(printed["score"], model().score_pairs(asked)["score"], 1e-6)
    predict(path, {}, Questions(), [], tmp_path / "out")
    assert {p.name for p in (tmp_path / "out").glob("*.csv")} == {
        "predicted_links.csv",
        "repeat_links.csv",
    }


@pytest.mark.parametrize(("found", "promised"), [((9, 29, 49), 29 / 3), ((49, 29, 9), 29)])
def test_a_fading_graph_is_promised_no_more_than_its_latest_cut_had(found, promised):
    cuts = [np.append(np.full(100, hits / 100), np.zeros(200)) for hits in found]
    assert np.mean(at_most_the_latest(cuts), axis=0).sum() == pytest.approx(promised)


def test_a_late_row_in_a_days_file_loses_no_event():
    day = pd.concat([FUTURE[:20], FUTURE[20:21].assign(time=PAST["time"][0])])
    assert len(model().with_graph(read(day)).graph.times) == 3021
    twice = model().with_graph(read(pd.concat([PAST[-5:], PAST[-1:]])))
    assert len(twice.graph.times) == 3001


def test_dates_and_unix_times_convert_and_other_scales_are_refused():
    millis = EVENTS.assign(time=EVENTS["time"].dt.as_unit("ms").astype(int))
    expected = gc.score_pairs(read(EVENTS), FUTURE, "edge_bank")["score"].tolist()
    for events, asked in (
        (millis, FUTURE),
        (EVENTS, millis[3000:].rename(columns={"time": "Date"})),
    ):
        assert gc.score_pairs(read(events), asked, "edge_bank")["score"].tolist() == expected
    assert str(FUTURE["time"].iloc[9]) in model().with_graph(read(millis[3000:3010])).outlook
    with pytest.raises(gc.InputError, match="plain numbers, unlike the graph's"):
        model().score_pairs(PAST[:3].assign(time=2025))
    with pytest.raises(gc.InputError, match=r"dates, unlike the graph's.*2999"):
        gc.score_pairs(read(PAST.assign(time=PAST.index)), PAST[:3], "edge_bank")


@pytest.mark.parametrize(("horizon", "count"), [("1mo", 1), ("3mo", 3)])
def test_a_horizon_holds_whole_snapshots(horizon, count):
    months = pd.date_range("2022-04-01", periods=12, freq="MS")[PAST.index // 250]
    fitted = gc.fit(read(PAST.assign(time=months)), method="recent_activity", horizon=horizon)
    times = fitted.graph.times
    assert {((a <= times) & (times < b)).sum() for a, b in stretches(fitted.graph)} == {250 * count}
    assert f"to the next {count} of its times" in fitted.outlook


def test_a_stray_last_time_is_pointed_out():
    slipped = PAST.assign(time=PAST["time"].mask(PAST.index == 5, pd.Timestamp("2042-01-01")))
    with pytest.warns(UserWarning, match="starts from the last, at 2042"):
        gc.fit(read(slipped), method="recent_activity")


def test_no_method_is_picked_by_rows_that_a_seed_or_a_backtest_tests():
    study = {"datasets": {"d": {}}, "experiments": {"e": {"task": "links", "seeds": 4}}}
    study["experiments"]["e"]["methods"] = ["jaccard", "katz"]
    plan = Plan(study, given={"d": read(PAST)})
    (links,), dataset = plan.experiments, plan.datasets["d"]
    (chosen_by,) = links.choice(dataset).labels
    assert (chosen_by.step.part, chosen_by.step.truth.step.split.cut) == ("valid", 3)
    assert links.choosing_seeds(dataset) == (3,)


def test_a_graph_of_nothing_but_repeats_is_measured_and_listed():
    few = read(messages(900, 8))
    found = gc.evaluate(few, effort="quick", metrics="repeat_precision@5").metrics
    assert found["value"].notna().all()
    fitted = gc.fit(few, **QUICK)
    assert (len(fitted.top_links()), len(fitted.repeat_links())) == (
        28 - len(few.edges),
        len(few.edges),
    )


def test_scored_pairs_show_nothing_from_after_their_time():
    times = model().graph.times[[0, -1]] + [0, 1]
    listed = {"pairs": model().graph.rows.pairs[[0, 0]], "times": times, "typed": times.astype(str)}
    table = model().scored_pairs(listed)
    assert table["known_link"].tolist() == table["shared_count"].notna().tolist() == [False, True]
