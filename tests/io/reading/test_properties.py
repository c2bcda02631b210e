"""A change that keeps the evidence keeps the graph."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.io.reading.tables import columns_of

WEIGHT, TIME = ["weight", "edge weight"], ["time", "timestamp", "date", "created at"]
ENDS = [("source", "target"), ("from", "to"), ("src", "dst"), ("node 1", "node 2")]
ENDS += [("gene a", "gene b"), ("sender id", "receiver id"), ("from node", "to node")]
SIDES = [("user", "item"), ("user id", "movie id"), ("customer id", "product id")]
KINDS = {
    "plain": ("name name decimal", ENDS, [WEIGHT]),
    "numbered": ("number number stars", ENDS, [WEIGHT]),
    "timed": ("name name date", ENDS, [TIME]),
    "two-mode": ("few number unix", SIDES, [TIME]),
    "typed": (
        "name name kind",
        [("head", "tail"), ("subject", "object"), *ENDS],
        [["relation", "predicate", "relation type"]],
    ),
}
IRRELEVANT = {"ticket": "ticket", "row": "row", "colour": "kind", "amount": "decimal"}
IRRELEVANT |= {"batch": "number", "checked": "flag", "since": "year", "remark": "good"}
SPELLINGS = [
    *(str, str.upper, str.title, " {} ".format, "~{}".format, "_{}".format, "{}:token".format),
    *(":{}".format, "{} (raw)".format),
    lambda heading: heading.replace(" ", "_"),
    lambda heading: heading.replace(" ", "-"),
    lambda heading: heading.title().replace(" ", ""),
]
SEPARATORS = st.sampled_from(",;\t| ")
seeded = settings(
    max_examples=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


def written(columns, separator):
    """From pairs of a heading and its cells."""
    rows = zip(*([heading, *cells] for heading, cells in columns), strict=True)
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


def disguised(data, headings, columns):
    extra = data.draw(st.lists(st.sampled_from([*IRRELEVANT]), unique=True, max_size=4))
    others = columns_of(" ".join(map(IRRELEVANT.get, extra)), seed=99)
    spell = data.draw(st.sampled_from(SPELLINGS))
    headed = zip(map(spell, [*headings, *extra]), columns + others, strict=True)
    return written(data.draw(st.permutations([*headed])), data.draw(SEPARATORS))


def contents(graph):
    arrays = {name: array.tolist() for name, array in graph.to_arrays().items()}
    return graph.ids, graph.relation_names, arrays


@pytest.mark.parametrize("kind", KINDS)
@seeded
@given(data=st.data(), seed=st.integers(0, 50))
def test_a_table_of_edges_gives_one_graph_in_every_guise(read, kind, data, seed):
    kinds, ends, others = KINDS[kind]
    columns = columns_of(kinds, seed)
    plain = read(written(zip([*ends[0], others[0][0]], columns, strict=True), ","))
    stats = plain.stats()
    found = {"timed": stats.timed, "two-mode": stats.bipartite, "typed": stats.relations}
    assert found.get(kind, stats.weighted)

    headings = [*data.draw(st.sampled_from(ends)), data.draw(st.sampled_from(others[0]))]
    assert contents(read(disguised(data, headings, columns))) == contents(plain)


@seeded
@given(data=st.data(), heading=st.sampled_from(["id", "node", "employee", "ref no"]))
def test_a_node_table_gives_the_same_labels_in_every_guise(read, data, heading):
    ids, (teams,) = [str(k) for k in range(140, 100, -1)], columns_of("kind")
    edges = "".join(f"{k} {k + 1}\n" for k in range(101, 140))
    graph = read(edges, disguised(data, [heading, "team"], [ids, teams]), label="team")
    assert graph.ids == ids[::-1]
    assert [graph.classes[k] for k in graph.labels.argmax(axis=1)] == teams[::-1]
