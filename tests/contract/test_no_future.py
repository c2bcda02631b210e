"""Whatever happens at or after a time, no method's score at that time moves."""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import graphchorus as gc
from graphchorus.contract.trials import with_words
from graphchorus.methods.base import LinkScorer
from tests.contract.methods import FORECASTERS, methods_playing, shortened
from tests.events import messages, read

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
SHORT = shortened(epochs=3, walks=2, trees=10, max_links=200, dimensions=8)
EVENTS = messages(360, 40)
NOW = EVENTS["time"][300]
PAST = EVENTS[EVENTS["time"] < NOW]
ASKED = PAST[-40:].assign(target=PAST["target"][:40].to_numpy(), time=NOW).query("source != target")


@cache
def world(seed):
    """Other later events, some at that very time and some with new nodes, in another order."""
    later = messages(60 + 30 * seed, 45, seed + 1)
    later["time"] = NOW + pd.to_timedelta(later.index // 9, unit="h")
    frame = pd.concat([PAST, later]).sample(frac=1, random_state=seed)
    words = with_words(read(PAST), np.arange(45) % 4).features.toarray()[:, :8]
    nodes = pd.DataFrame(words).add_prefix("word").assign(id=[f"p{k}" for k in range(45)])
    return read(frame, nodes=nodes, features=[f"word{k}" for k in range(8)])


def scores(method, **parameters):
    models = [gc.fit(world(k), method=method, effort="quick", **parameters) for k in range(2)]
    return [model.score_pairs(ASKED)["score"].to_numpy() for model in models]


@pytest.mark.parametrize("method", [*methods_playing(LinkScorer), *FORECASTERS])
def test_later_events_reach_no_score_through_the_fit(method):
    first, second = scores(method, **SHORT[method])
    np.testing.assert_array_equal(first, second)
    assert len(set(first)) > 1 or method == "reciprocity"


@pytest.mark.parametrize("method", ["chorus", "katz", "node2vec", *FORECASTERS])
def test_nor_through_a_newer_graph(method):
    model = gc.fit(read(PAST[:250]), method=method, effort="quick", **SHORT[method])
    first, second = (model.with_graph(world(k)).score_pairs(ASKED)["score"] for k in range(2))
    np.testing.assert_array_equal(first, second)
    stale = model.with_graph(read(PAST[:130], nodes=pd.DataFrame({"id": world(0).ids})))
    assert not np.array_equal(first, stale.score_pairs(ASKED)["score"])


def test_a_moment_later_the_worlds_differ():
    later = ASKED.assign(time=NOW + pd.Timedelta("3h"))
    first, second = (gc.score_pairs(world(k), later, "next_event", trees=10) for k in range(2))
    assert not np.array_equal(first["score"], second["score"])
