"""What a model of a two-mode graph offers, and why."""

import numpy as np
import pandas as pd
import pytest

import graphchorus as gc
from tests.models import shop
from tests.workflow.direct import planned, run_directly

BOUGHT = shop.PURCHASES.groupby("user")["item"].agg(set)


@pytest.fixture(scope="module")
def model():
    return gc.fit(shop.earlier(), max_links=400, trees=20)


def test_each_user_is_offered_new_items_of_their_taste_because_of_their_own(model):
    table = model.links_for(BOUGHT.index, top=3)
    assert len(table) == 3 * len(BOUGHT)
    assert np.mean(shop.taste(table["source"]) == shop.taste(table["target"])) > 0.9
    for row in table.itertuples():
        assert row.target not in BOUGHT[row.source]
        assert set() < set(row.because_of.split(" | ")) <= BOUGHT[row.source]


def test_a_link_has_the_same_hit_chance_in_every_table(model):
    top = model.top_links(2000)
    assert top["hit_chance"].is_monotonic_decreasing
    assert top["hit_chance"][0] > 5 * top["hit_chance"].iloc[-1]
    both = model.links_for(BOUGHT.index[:9], top=2).merge(top, on=["source", "target"])
    assert both["hit_chance_x"].tolist() == both["hit_chance_y"].tolist() != []


def test_a_user_with_features_and_no_link_is_offered_what_users_like_them_have():
    model = gc.fit(shop.earlier([*shop.USERS, "u_cold_1"]), max_links=400, trees=20)
    assert set(shop.taste(model.links_for("u_cold_1", top=5)["target"])) == {1}


def test_an_item_with_features_and_no_link_is_offered_because_of_items_like_it(model):
    table = model.links_for("i_cold_2", top=5, direction="in")
    assert set(shop.taste(table["source"])) == {2}
    for row in table.itertuples():
        assert set() < set(row.because_of.split(" | ")) <= BOUGHT[row.source]


def test_a_user_who_is_new_since_the_fit_gets_a_list(model):
    table = model.with_graph(shop.later()).links_for("u_new_0", top=5)
    assert set(shop.taste(table["target"])) == {0}
    assert set(table["target"]).isdisjoint(shop.NEW["item"])
    assert table["hit_chance"].notna().all()


def test_heavy_tailed_weights_keep_their_unit_on_a_newer_graph():
    spent = np.random.default_rng(0).lognormal(5, 3, len(shop.PURCHASES))
    graph = gc.read_graph(shop.PURCHASES.assign(weight=spent), bipartite=True)
    model = gc.fit(graph, method="item_walk")
    pd.testing.assert_frame_equal(shop.answers(model.with_graph(graph)), shop.answers(model))


def test_repeats_admit_known_links_without_a_chance(model):
    user = BOUGHT.index[0]
    table = model.links_for(user, top=40, repeats=True)
    assert set(table["target"][table["known_link"]]) == BOUGHT[user]
    assert table["hit_chance"].isna().tolist() == table["known_link"].tolist()
    assert table["score"].is_monotonic_decreasing


def test_a_study_lists_repeats_as_its_model_does_and_backtests_each_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shop.PURCHASES.to_csv("bought.csv", index=False)
    study = {"datasets": {"d": {"edges": "bought.csv", "bipartite": True}}, "embeddings": False}
    links = {"task": "links", "methods": ["random", "popularity", "ease", "item_walk"], "seeds": 1}
    run_directly(planned(study | {"experiments": {"e": links}, "predict": {"repeats": True}}))
    listed = pd.read_parquet("reports/study/d/predicted_links.parquet")
    own = gc.load("reports/study/d/models/e.model").top_links(repeats=True)
    pd.testing.assert_frame_equal(listed, own)
    assert (listed["known_link"].any(), listed["score"].is_monotonic_decreasing) == (True, True)
    summary = (tmp_path / "reports/study/summary.md").read_text()
    assert "When a tenth of each source's links was hidden, the sources' top 15 held" in summary


@pytest.mark.parametrize("sign", ["ids", "kind", "gaps"])
def test_an_unlinked_row_of_a_table_of_both_sides_joins_the_side_that_it_resembles(sign):
    ids = [*shop.USERS, "u_cold_1", *shop.ITEMS, "i_cold_2"]
    is_item = np.array([id_[0] == "i" for id_ in ids])
    renamed = {id_: id_ if sign == "ids" else f"n{k * 37 % 152}" for k, id_ in enumerate(ids)}
    column = {
        "kind": np.where(is_item, "film", "person"),
        "gaps": np.where(is_item, range(152), None),
    }
    nodes = pd.DataFrame({"id": renamed.values(), "about": column.get(sign, 1)})
    graph = gc.read_graph(shop.PURCHASES.replace(renamed), nodes=nodes, bipartite=True)
    sides = dict(zip(graph.ids, graph.sides, strict=True))
    assert [sides[renamed[id_]] for id_ in ids] == [*is_item]


def test_two_nodes_without_links_are_not_offered_to_each_other():
    graph = shop.earlier([*shop.USERS, "u_cold_2", *shop.ITEMS, "i_cold_2"])
    model = gc.fit(graph, max_links=400, trees=20)
    assert len(offered := model.links_for("u_cold_2", top=100)) == len(shop.ITEMS)
    assert "i_cold_2" not in {*offered["target"]}
    assert model.top_links(10**4).query("source == 'u_cold_2' and target == 'i_cold_2'").empty


def test_a_few_heavy_weights_in_a_newer_graph_move_no_score_far_from_them():
    spent = shop.PURCHASES.assign(
        weight=np.random.default_rng(0).lognormal(5, 3, len(shop.PURCHASES))
    )
    model = gc.fit(gc.read_graph(spent, bipartite=True), method="item_walk")
    apart = pd.DataFrame({"user": [*"abcdefgh"], "item": [*"stuvwxyz"], "weight": 1e12})
    newer = model.with_graph(gc.read_graph(pd.concat([spent, apart]), bipartite=True))
    pd.testing.assert_frame_equal(shop.answers(newer), shop.answers(model))


def test_a_clique_beside_lone_nodes_is_listed_and_saved(tmp_path):
    clique = pd.DataFrame(
        [(a, b) for a in "abcde" for b in "abcde" if a < b], columns=["source", "target"]
    )
    graph = gc.read_graph(clique, nodes=pd.DataFrame({"id": [*"abcdexyz"]}))
    gc.fit(graph, effort="quick").save(tmp_path / "a.model")
    loaded = gc.load(tmp_path / "a.model")
    assert (len(loaded.top_links()), {*loaded.links_for("a")["target"]}) == (0, {*"xyz"})
