"""For each further kind of graph: how to fit a small model, a newer graph, and some answers."""

import pandas as pd

import graphchorus as gc
from tests.events import messages, read
from tests.models import shop
from tests.tasks.links.families import family_triples

EVENTS, FACTS = messages(500, 30), family_triples(families=8)
RULES = [{"method": "rules", "max_length": 2}, {"method": "complex", "epochs": 2, "dimensions": 4}]


def forecasts(model):
    """Known pairs and new ones over the horizon, and then at a later time."""
    asked = pd.DataFrame({"source": EVENTS["source"][400], "target": EVENTS["target"][300:400]})
    asked = asked.query("source != target").drop_duplicates()
    timed = model.score_pairs(asked.assign(time=EVENTS["time"].max()))["score"]
    return model.score_pairs(asked).assign(timed=timed).reset_index(drop=True)


def triples(model):
    return model.score_pairs([(f"p{k}", "lives_in", f"p_town{k % 2}") for k in range(14)])


KINDS = {
    "two-mode": (lambda: gc.fit(shop.earlier(), trees=10), shop.later, shop.answers),
    "timed": (
        lambda: gc.fit(read(EVENTS[:480]), effort="quick", trees=10),
        lambda: read(EVENTS[480:]),
        forecasts,
    ),
    "typed": (
        lambda: gc.fit(gc.read_graph(FACTS), members=RULES, trees=10),
        lambda: gc.read_graph(family_triples(families=9)),
        triples,
    ),
}
