"""The rules' kernels against plain definitions, on a graph small enough for no sampling."""

from collections import defaultdict

import numpy as np
import pytest
from numpy.testing import assert_allclose

from graphchorus.graph.triples import all_answers, triples_of
from graphchorus.methods.base import Context
from graphchorus.methods.scorers.rules import CONSTANT_ANSWER, CONSTANT_ASKER, PATH, Rules
from tests.graphs import typed_graph

N, KINDS, RULES = 25, 6, Rules(max_length=4, paths=60)


@pytest.fixture(scope="module")
def graph():
    return typed_graph(N, np.random.default_rng(0).integers([N, N, KINDS // 2], size=(130, 3)))


@pytest.fixture(scope="module")
def ends(graph):
    found = defaultdict(set)
    for node, kind, end in all_answers(graph, triples_of(graph)).tolist():
        found[node, kind].add(end)
    return found


@pytest.fixture(scope="module")
def model(graph):
    return RULES.fit(graph, context())


def context():
    return Context(np.random.default_rng(0))


def joined(ends, x, body):
    walks = [(x,)]
    for kind in body[body >= 0]:
        walks = [(*walk, end) for walk in walks for end in ends[walk[-1], kind] - {x}]
    return {walk[-1] for walk in walks if len(walk) == 2 or walk[1] != walk[-1]}


def constant_rule(ends, kind, answer, holders):
    support = sum(answer in ends[x, kind] for x in holders)
    return support / (len(holders) + 5) * (support > 1)


def plain_confidences(ends, model, x, kind, y):
    """The highest of each form."""
    rules = zip(model["heads"], model["bodies"], model["confidences"], strict=True)
    path = [c for head, body, c in rules if head == kind and y in joined(ends, x, body)]

    def holders(node):
        return [ends[end, b ^ 1] for b in range(KINDS) for end in ends[node, b]]

    askers = ([z for z in own - {x} if ends[z, kind]] for own in holders(x))
    of_answer = [constant_rule(ends, kind, y, own) for own in askers]
    of_asker = [constant_rule(ends, kind ^ 1, x, own) for own in holders(y)]
    return [max(each, default=0) for each in (path, of_answer, of_asker)]


def test_a_paths_confidence_is_its_support_over_its_pairs_and_five(ends, model):
    assert {*(model["bodies"] >= 0).sum(axis=1)} == {1, 2, 3, 4}
    for head, body, confidence in zip(
        model["heads"], model["bodies"], model["confidences"], strict=True
    ):
        pairs = [(x, y) for x in range(N) if ends[x, head] for y in joined(ends, x, body)]
        support = sum(y in ends[x, head] for x, y in pairs)
        assert support > 1
        assert confidence == pytest.approx(support / (len(pairs) + 5))


def test_each_answer_gets_the_highest_confidence_of_each_form_of_rule(graph, ends, model):
    queries = np.array([(x, kind) for x in range(0, N, 3) for kind in range(KINDS)])
    cells = [
        (k, y) for k, (x, kind) in enumerate(queries) for y in {*range(N)} - ends[x, kind] - {x}
    ]
    details = RULES.answer(graph, model, queries, context()).details(*np.transpose(cells))
    expected = np.array([plain_confidences(ends, model, *queries[k], y) for k, y in cells])
    assert expected.any(axis=0).all()
    assert_allclose(details[:, [PATH, CONSTANT_ANSWER - 1, CONSTANT_ASKER - 2]], expected, 1e-6)


def test_every_reason_is_a_walk_of_the_graph_along_its_rule(graph, ends, model):
    asked = np.array(
        [(x, k, y) for x in range(N) for k in range(KINDS) for y in range(N) if x != y]
    )
    found = RULES.reasons(graph, model, asked, context())
    assert {*found.forms[found.confidences > 0]} == {PATH, CONSTANT_ANSWER, CONSTANT_ASKER}
    for (x, _, y), confidence, body, walk, form in zip(asked, *found, strict=True):
        if confidence:
            body = body[body >= 0]
            assert all(b in ends[a, kind] for a, kind, b in zip(walk, body, walk[1:], strict=False))
            assert walk[0] == (y if form == CONSTANT_ASKER else x)
            assert form != PATH or walk[len(body)] == y


def test_a_hub_is_sampled_and_its_rule_keeps_its_confidence():
    people, hub, land = np.arange(30_000), 30_000, 30_001
    citizens = people[np.random.default_rng(0).random(len(people)) < 0.7]
    triples = [(p, hub, 0) for p in people] + [(p, land, 1) for p in citizens] + [(hub, land, 2)]
    graph = typed_graph(30_002, np.array(triples))
    model, stranger = Rules().fit(graph, context()), np.setdiff1d(people, citizens)[0]
    found = Rules().reasons(graph, model, np.array([[land, 3, stranger]]), context())
    assert found.confidences[0] == pytest.approx(0.7, abs=0.03)
