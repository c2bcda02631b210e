from dataclasses import replace

import pytest

from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer, Method
from graphchorus.methods.classifiers.gat import GAT
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.methods.preparations.feature_graph import FeatureGraph
from graphchorus.methods.scorers.pagerank import Pagerank

METHODS = {name: c() for name in method_modules() if issubclass(c := method_class(name), Method)}
METHODS["feature_graph"] = FeatureGraph()


def stats_of(nodes, features=100):
    entries = nodes * features // 10
    return GraphStats(nodes, 4 * nodes, 100, features, 5, nodes // 10, feature_entries=entries)


def seconds(method, stats):
    scoring = (
        method.scoring_cost(stats, stats.edges // 5) if isinstance(method, LinkScorer) else None
    )
    return method.cost(stats).seconds + (scoring.seconds if scoring else 0)


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_a_method_that_expects_to_outgrow_the_graph_has_a_limit(method):
    large, huge = stats_of(10**7), stats_of(10**8)
    assert 0 < seconds(method, stats_of(10)) <= seconds(method, large)
    assert seconds(method, huge) <= 13 * seconds(method, large) or method.obstacle(huge)
    assert method.obstacle(replace(stats_of(3000), timed=True)) is None


def test_exact_walk_sums_on_a_large_graph_are_refused_with_the_way_out():
    stats = stats_of(10**6)
    assert Pagerank().obstacle(stats) is None
    assert "lower `exact_up_to`" in Pagerank(exact_up_to=10**6).obstacle(stats)


def test_parts_trade_time_for_memory():
    stats = stats_of(10**6)
    parted, whole = GAT().cost(stats), GAT(part_size=10**9).cost(stats)
    assert parted.mem_mb < whole.mem_mb / 2
    assert parted.seconds > whole.seconds
