"""The `links` task on a typed graph, as a user meets it."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pandas.testing import assert_frame_equal

import graphchorus as gc
from graphchorus.cli import main
from graphchorus.common.errors import InputError
from graphchorus.graph.triples import find_twins, triples_of
from graphchorus.io.reading.receipt import describe
from graphchorus.tasks.links.ranking import _by_score
from graphchorus.tasks.links.splits import RandomLinks
from graphchorus.tasks.links.triple_splits import split_triples
from tests.tasks.links.families import family_triples
from tests.workflow.harness import Folder

COLUMNS = ["source", "relation", "target"]
SMALL = {"members": [{"method": "rules", "max_length": 2}, {"method": "complex", "epochs": 4}]}
SMALL |= {"max_links": 400, "trees": 30}
LISTED, ALL = family_triples(), family_triples(kept=1)


def facts(table):
    return set(table[COLUMNS].itertuples(index=False, name=None))


@pytest.fixture(scope="module")
def graph():
    return gc.read_graph(LISTED)


@pytest.fixture(scope="module")
def model(graph):
    return gc.fit(graph, **SMALL)


def test_twins_are_found_and_named_in_the_receipt():
    copies = LISTED.query("relation == 'lives_in'").assign(relation="resides_in")
    graph = gc.read_graph(pd.concat([LISTED, copies]))
    said = " ".join(describe(graph.receipt))
    assert "'married_to' is symmetric" in said
    assert "'child_of' is the inverse of 'parent_of'" in said
    assert "'lives_in' duplicates 'resides_in'" in said
    assert "grandparent_of" not in said


@pytest.mark.parametrize("focus", [(), ("parent_of",)])
def test_no_twin_of_a_held_out_triple_stays_visible(graph, focus):
    relations = tuple(map(graph.relation_names.index, focus))
    parts = split_triples(RandomLinks(), graph, relations, np.random.default_rng(0))
    for visible, triples in ((own.visible, own.positives) for own in parts.values()):
        assert not visible.has_edges(triples).any()
        assert {*triples[:, 2]} == {*(relations or range(5))}
        for twin in find_twins(graph):
            own = triples[triples[:, 2] == twin.relation]
            assert not visible.has_edges(own[:, [1, 0, 2]] * [1, 1, 0] + [0, 0, twin.other]).any()
    assert parts["test"].visible.has_edges(parts["valid"].positives).all()
    assert len(find_twins(graph)) == 3


def test_a_held_out_triple_leaves_its_pairs_other_relations_visible():
    rng = np.random.default_rng(0)
    rows = rng.integers([12, 4, 12], size=(300, 3))
    graph = gc.read_graph(pd.DataFrame(rows, columns=COLUMNS))
    test = split_triples(RandomLinks(), graph, (), rng)["test"]
    assert test.visible.has_edges(test.positives[:, :2]).any()
    assert len(triples_of(test.visible)) + len(test.positives) == len(triples_of(graph))


def test_the_filtered_metrics_are_those_of_the_plain_protocol(graph, tmp_path):
    test = LISTED.sample(60, random_state=0)
    test.to_csv(tmp_path / "test.csv", index=False)
    split = {"kind": "files", "test": tmp_path / "test.csv"}
    results = gc.evaluate(graph, methods=["relation_frequency"], split=split, seeds=1)
    train, ranks = LISTED.drop(test.index), []
    for asking, answering in (("source", "target"), ("target", "source")):
        for node, relation, answer in test[[asking, "relation", answering]].to_numpy():
            counts = train[train["relation"] == relation][answering].value_counts()
            true = LISTED[(LISTED[asking] == node) & (LISTED["relation"] == relation)][answering]
            rivals = counts.reindex([*{*graph.ids} - {*true, node}], fill_value=0)
            own = counts.get(answer, 0)
            ranks.append(1 + (rivals > own).sum() + (rivals == own).sum() / 2)
    found, ranks = results.ranking.set_index("metric")["mean"], np.array(ranks)
    assert found["filtered_mrr"] == pytest.approx(np.mean(1 / ranks), 1e-5)
    assert found["filtered_hits@10"] == pytest.approx(np.mean(ranks <= 10), 1e-5)
    by_relation = results.relations.set_index("relation")
    assert by_relation["triples"].to_dict() == test["relation"].value_counts().to_dict()
    of_targets = pd.Series(1 / ranks[:60]).groupby(test["relation"].to_numpy()).mean()
    assert by_relation["of_targets"].to_dict() == pytest.approx(of_targets.to_dict(), 1e-5)


def test_the_chorus_finds_the_rules_and_plain_methods_say_that_they_ignore_them(graph, tmp_path):
    methods = [
        "random",
        "katz",
        {"method": "chorus", **SMALL, "members": ["katz", *SMALL["members"]]},
    ]
    results = gc.evaluate(graph, methods=methods, seeds=1)
    mrr = results.ranking.query("metric == 'filtered_mrr'").set_index("method")["mean"]
    assert mrr.max() == mrr.filter(like="chorus").iloc[0] > 0.85 > mrr["katz"] > mrr["random"]
    summary = results.write_report(tmp_path).with_name("summary.md").read_text()
    assert re.search("The relations were ignored.* by katz\\.", summary)
    assert "by relation" in (tmp_path / "index.html").read_text()


def test_nothing_is_learned_from_random_triples_with_twins():
    rows = pd.DataFrame(
        np.random.default_rng(0).integers([150, 3, 150], size=(1500, 3)), columns=COLUMNS
    )
    twins = rows.rename(columns={"source": "target", "target": "source"})
    graph = gc.read_graph(pd.concat([rows, twins.assign(relation=twins["relation"] * 4)]))
    ranking = gc.evaluate(graph, methods=["random", {"method": "chorus", **SMALL}], seeds=1).ranking
    assert np.ptp(ranking.query("metric == 'filtered_mrr'")["mean"]) < 0.02


def test_a_metric_of_pairs_asks_about_pairs(graph):
    results = gc.evaluate(graph, methods=["katz", "rules"], metrics=["auc"], seeds=1)
    assert (results.ranking["mean"] > 0.8).all()
    with pytest.raises(InputError, match=r"filtered_mrr needs relations.* auc is a metric"):
        gc.evaluate(graph, metrics=["auc", "filtered_mrr"])


def test_tuning_picks_the_trial_by_its_validation_ranks(graph):
    tuned = {"method": "rules", "grid": {"max_length": [1, 3]}, "tune": True}
    weights = gc.evaluate(graph, methods=[tuned], seeds=1).weights
    assert weights["weight"].tolist() == [0, 1]


def test_the_top_links_are_the_missing_facts_with_their_reasons(model):
    top = model.top_links(30)
    assert len(facts(top) & (facts(ALL) - facts(LISTED))) >= 27
    for row in top.itertuples():
        assert row.rule.startswith(f"X {row.relation} ")
        assert 0 < row.rule_confidence < 1
        words = row.path.split()
        for a, step, b in zip(words[::2], words[1::2], words[2::2], strict=False):
            assert ((a, step[1:-1], b) if step[-1] == "→" else (b, step[1:-1], a)) in facts(LISTED)
    assert_array_equal(top["score"], model.score_pairs(top[COLUMNS])["score"])
    assert {*model.top_links(5, relation="married_to")["relation"]} == {"married_to"}
    rules = model.rules().query("relation == 'married_to'")
    assert rules["rule"].iloc[0] == "X married_to Y if Y married_to X"


def test_hit_chances_follow_the_scores_where_few_facts_are_missing(model):
    top = model.top_links(400)
    true = np.array([row in facts(ALL) for row in top[COLUMNS].itertuples(index=False, name=None)])
    assert top["hit_chance"][true].mean() > 0.3 > 0.1 > top["hit_chance"][~true].mean()


@pytest.mark.parametrize("direction", ["out", "in"])
def test_a_node_is_asked_about_either_way(model, direction):
    missing = sorted(f for f in facts(ALL) - facts(LISTED) if f[1] == "grandparent_of")
    end = "source" if direction == "out" else "target"
    nodes = [fact[COLUMNS.index(end)] for fact in missing]
    found = model.links_for(nodes, top=3, relation="grandparent_of", direction=direction)
    assert found[end].unique().tolist() == [*dict.fromkeys(nodes)]
    assert {*found["relation"]} == {"grandparent_of"}
    assert facts(found) >= {*missing}
    assert not facts(found) & facts(LISTED)
    assert_array_equal(found["score"], model.score_pairs(found[COLUMNS])["score"])


def test_a_missing_twin_is_likely_although_the_split_never_shows_one():
    lost = LISTED.query("relation == 'married_to'").iloc[:1]
    model = gc.fit(gc.read_graph(LISTED.drop(lost.index)), **SMALL)
    best = model.links_for(lost["source"], top=1, relation="married_to")
    assert facts(best) == facts(lost)
    assert best["score"].item() > -2


def test_a_triple_may_have_its_relation_in_the_middle_or_last_or_none(model):
    triples = [("p0", name, "p5") for name in model.graph.relation_names]
    scores = model.score_pairs(triples)["score"]
    assert_array_equal(scores, model.score_pairs([(s, t, r) for s, r, t in triples])["score"])
    assert model.score_pairs([("p0", "p5")])["score"].item() == scores.max()
    with pytest.raises(InputError, match=r"no relation 'lives'.*lives_in"):
        model.links_for("p0", relation="lives")


def test_rules_carry_over_to_entirely_new_entities(model):
    listed = family_triples(1, "q", families=45)
    assert len(model.links_for("p0"))
    with pytest.warns(UserWarning, match="100%"):
        carried = model.with_graph(gc.read_graph(listed))
    missing = facts(family_triples(prefix="q", families=45, kept=1)) - facts(listed)
    assert len(facts(carried.top_links(30)) & missing) >= 27
    with pytest.raises(InputError, match="newer graph has no relations"):
        model.with_graph(gc.read_graph(listed, relation=False, directed=True))


def test_a_newer_graph_may_bring_a_new_relation(model):
    more = pd.DataFrame([("p0", "admires", "newcomer"), ("p1", "admires", "p9")], columns=COLUMNS)
    carried = model.with_graph(gc.read_graph(pd.concat([more, LISTED])))
    assert len(carried.links_for(["newcomer", "p0"], top=2, relation="admires")) == 4


def test_node_types_limit_the_answers_and_relations_the_lists():
    ids = pd.unique(LISTED[["source", "target"]].to_numpy().ravel())
    nodes = pd.DataFrame({"id": ids, "type": ["town" if "town" in k else "person" for k in ids]})
    graph = gc.read_graph(LISTED, nodes=nodes)
    model = gc.fit(graph, method="rules", relations="lives_in")
    assert {*model.top_links(500)["relation"]} == {"lives_in"}
    assert model.links_for("p0", top=50)["target"].str.contains("town").all()
    results = gc.evaluate(graph, methods=["random"], relations=["lives_in"], seeds=1)
    assert results.relations["of_targets"].item() == pytest.approx(
        np.mean(1 / np.arange(1, 6)), 1e-5
    )
    with pytest.raises(InputError, match="no relation 'lives'"):
        gc.fit(graph, relations=["lives"])


def test_a_saved_model_answers_the_command(model, tmp_path, capsys):
    model.save(path := tmp_path / "a.model")
    assert_frame_equal(gc.load(path).top_links(), model.top_links())
    main(["predict", str(path), "--for", "p_town0", "--direction", "in", "--relations", "lives_in"])
    assert capsys.readouterr().out.count(",p_town0,lives_in,") == 20
    (tmp_path / "asked.tsv").write_text("p0\tparent_of\tp3\np0\tlives_in\tp_town1\n")
    main(["predict", str(path), "--pairs", str(tmp_path / "asked.tsv"), "--out", str(tmp_path)])
    scored = pd.read_csv(tmp_path / "scored_pairs.csv")
    assert scored["relation"].tolist() == ["parent_of", "lives_in"]
    assert scored["score"].tolist() == pytest.approx(
        model.score_pairs(scored[COLUMNS])["score"], 1e-5
    )


@pytest.mark.parametrize("keys", [{}, {"directed": False}, {"bipartite": True}], ids=str)
@pytest.mark.parametrize("rows", [4, 30])
def test_small_graphs_of_any_kind_are_answered(keys, rows):
    frame = pd.DataFrame(
        np.random.default_rng(0).integers([9, 2, 9], size=(rows, 3)), columns=COLUMNS
    )
    graph = gc.read_graph(frame.assign(target=frame["target"] + 9), **keys)
    model = gc.fit(graph, members=SMALL["members"])
    top = model.top_links(5)
    assert_array_equal(top["score"], model.score_pairs(top[COLUMNS])["score"])
    assert not facts(top.astype({"relation": int})) & facts(
        frame.assign(target=frame["target"] + 9)
    )
    assert len(model.links_for(frame["source"][0], top=1)) == 1


def events():
    """Each step's popular items change, and an item is bought soon after it is viewed."""
    rng, rows = np.random.default_rng(0), []
    for time in range(1200):
        user, item = f"u{rng.integers(40)}", f"i{(time // 100 * 5 + rng.integers(8)) % 30}"
        rows += [(user, "views", item, time), (user, "buys", item, time + 60)][: rng.integers(1, 3)]
    return pd.DataFrame(rows, columns=[*COLUMNS, "time"]).query("time < 1200")


@pytest.mark.filterwarnings("ignore:The times show no")
def test_a_timed_typed_graph_is_split_by_time_and_lists_triples():
    graph = gc.read_graph(frame := events())
    chorus = {"method": "chorus", "members": ["relation_frequency", SMALL["members"][0]]}
    results = gc.evaluate(graph, methods=[chorus], seeds=1)
    mrr = results.ranking.query("metric == 'filtered_mrr'").set_index("method")["mean"]
    assert mrr.filter(like="chorus").iloc[0] > mrr["relation_frequency"] + 0.1
    model = gc.fit(graph, members=chorus["members"])
    assert not facts(model.top_links()) & facts(frame)
    repeats = model.repeat_links(20)
    counts = frame.groupby(COLUMNS).size()
    assert repeats["events"].tolist() == counts[pd.MultiIndex.from_frame(repeats[COLUMNS])].tolist()
    bought = gc.fit(graph, method="relation_frequency", relations="buys").repeat_links(1000)
    assert facts(bought) == facts(frame.query("relation == 'buys'"))
    asked = frame.query("time == 900")
    earlier = gc.fit(gc.read_graph(frame.query("time < 1000")), members=chorus["members"])
    assert_array_equal(model.score_pairs(asked)["score"], earlier.score_pairs(asked)["score"])


def test_a_run_writes_triples_rules_and_scores_by_relation(tmp_path, model):
    LISTED.to_csv(tmp_path / "facts.csv", index=False)
    LISTED.head(3).to_csv(tmp_path / "asked.csv", index=False)
    study = {
        "datasets": {"facts": {"edges": "facts.csv", "pairs": "asked.csv"}},
        "methods": {"chorus": SMALL},
        "experiments": {"links": {"task": "links", "methods": ["chorus"], "seeds": 1}},
    }
    Folder(tmp_path).run(study, cores=1)
    report = tmp_path / "reports/study"
    assert facts(pd.read_csv(report / "facts/predicted_links.csv")) == facts(model.top_links())
    assert facts(pd.read_csv(report / "facts/scored_pairs.csv")) == facts(LISTED.head(3))
    assert pd.read_csv(report / "facts/links_by_node.csv")["source"].nunique() == 215
    assert (
        pd.read_csv(report / "facts/rules.csv")["rule"].tolist() == model.rules()["rule"].tolist()
    )
    assert pd.read_csv(report / "relations.csv")["relation"].nunique() == 5


def test_a_tuples_relation_is_in_the_middle_wherever_it_could_be_a_node():
    codes = {name: k for k, name in enumerate(pd.unique(LISTED[COLUMNS].to_numpy().ravel()))}
    numbered = LISTED.assign(source=LISTED["source"].map(codes), target=LISTED["target"].map(codes))
    numbered["relation"] = pd.factorize(LISTED["relation"])[0]
    model = gc.fit(gc.read_graph(numbered), method="relation_frequency")
    first, second = numbered["source"].max(), int(numbered["source"].min())
    asked = model.score_pairs([(first, 1, second)])
    assert (asked["relation"].item(), asked["target"].item()) == (1, second)


@pytest.mark.filterwarnings("ignore:.*refit is due")
def test_a_newer_graph_keeps_the_types_and_a_node_without_one_may_have_any():
    ids = pd.unique(LISTED[["source", "target"]].to_numpy().ravel())
    nodes = pd.DataFrame({"id": ids, "type": ["town" if "town" in k else "person" for k in ids]})
    model = gc.fit(gc.read_graph(LISTED, nodes=nodes), method="rules", relations="lives_in")
    added = pd.DataFrame([("baby", "child_of", "p0")], columns=COLUMNS)
    offered = model.with_graph(gc.read_graph(pd.concat([LISTED, added]))).links_for("baby", top=50)
    assert {*offered["target"]} == {k for k in ids if "town" in k}
    with pytest.raises(InputError, match="left 'child_of' out"):
        model.top_links(relation="child_of")


def test_a_plain_method_says_that_it_ignores_the_relations(graph):
    with pytest.warns(UserWarning, match="relations were ignored.* by katz"):
        gc.fit(graph, method="katz")


def test_a_score_below_all_the_backtests_hits_is_promised_nothing():
    earlier, hits = np.append(np.zeros(7), np.full(93, -9.0)), np.append(np.ones(7), np.zeros(93))
    chances = _by_score(np.array([1.0, -4.0]), [earlier], [hits])[1]
    assert (chances[0] > 0.5, chances[1]) == (True, 0)
