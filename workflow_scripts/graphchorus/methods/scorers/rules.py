from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.graph.triples import AnswerIndex, queries_of
from graphchorus.methods.answering import Answers, Cells, TripleScorer, TypedGraph, blocks
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost

if TYPE_CHECKING:
    from graphchorus.kernels.path_rules import Walks

PATH, CONSTANT_ANSWER, CONSTANT_ASKER = FIRST_COLUMNS = 0, 15, 24
"""Where the kernels' columns start for each form of rule."""
COLUMNS = 33
WALKS, REACH = 200, 2000
"""The random walks from each end of a triple, and the most nodes that a step of a path leads to."""
SAMPLED, FEWEST_SAMPLED, MOST_SAMPLED = 60_000, 100, 4000
"""The triples, and the sources, from which rules are mined: of all relations, and of each."""
FURTHER_STEP = 0.8
MOST_WALKED = 800
"""The triples of a relation between whose ends walks look for paths."""
SPARSE = 60
"""Long paths still say something if an arc leads to a node with no more arcs, on average."""


class Reasons(NamedTuple):
    """The best rule for each of some answers. Where none applies, the confidence is 0."""

    confidences: Floats
    bodies: Ints
    """Its kinds, padded with −1."""
    walks: Ints
    """The nodes along them, padded with −1."""
    forms: Ints


class Rules(TripleScorer):
    """Rules mined from the graph, in the manner of AnyBURL (Meilicke et al., 2019).

    A rule has a path as its body, as in r(X, Y) ← a(X, Z), b(Z, Y), or a constant, as in
    r(X, c) ← b(X, d). Its confidence is support / (body pairs + `unseen`), where a pair counts only
    if the node asked about has the relation at all (Galárraga et al., 2013). An answer scores its
    highest confidence, plus a tenth of the next few. Hubs and large relations are sampled.
    """

    max_length: int | None = Field(None, ge=1, le=5)
    """The most steps of a path. By default 3, or 5 on a sparse graph."""
    paths: int = Field(500, gt=0)
    """The most paths that are tried for each relation."""
    unseen: float = Field(5, gt=0)
    """Added to every rule's body pairs, so that a few lucky ones give little confidence."""
    budget: int = Field(30_000, ge=100)
    """About how many arcs each form of rule may walk for one query."""

    @classmethod
    def refits_quickly(cls) -> bool:
        return True

    def cost(self, stats: GraphStats) -> Cost:
        mined = min(stats.edges, SAMPLED, MOST_SAMPLED * max(stats.relations, 1))
        return Cost.for_size(stats).plus(150 + stats.edges / 2500, 1 + mined / 2000)

    def answering_seconds(self, stats: GraphStats) -> float:
        return 1e-4 + min(stats.edges / 3e8, 1e-3) + stats.nodes / 3e8

    def fit(self, graph: Graph, context: Context) -> Arrays:
        from graphchorus.kernels.path_rules import count_pairs, find_bodies, new_walks
        from graphchorus.kernels.streams import new_stream

        typed, rng = TypedGraph.of(graph), context.rng
        arcs, base = typed.arcs, typed.kinds + 1
        sparse = (np.diff(arcs.starts[arcs.groups]) ** 2.0).sum() <= SPARSE * len(arcs.ends)
        longest = min(self.max_length or (5 if sparse else 3), int(62 / np.log2(base)))
        walks, stream = new_walks(graph.n_nodes, longest, REACH), new_stream(rng)
        relations = np.split(typed.triples, np.flatnonzero(np.diff(typed.triples[:, 2])) + 1)
        sample = int(np.clip(SAMPLED / len(relations), FEWEST_SAMPLED, MOST_SAMPLED))
        found = [np.empty((0, longest + 3), np.int64)]
        for triples in progress(relations if len(arcs.ends) else [], "relations"):
            forward, pairs = (
                2 * triples[0, 2],
                rng.permutation(triples[:, :2])[: min(sample, MOST_WALKED)],
            )
            codes, counts = find_bodies(arcs, pairs, longest, WALKS, base, stream)
            tried = (counts > 1) & (codes != forward + 1)
            # Short paths are few, and walks find the long ones more often.
            order = np.lexsort([-counts[tried] * (1 + 9 * (codes[tried] < base**2))])
            bodies = (
                codes[tried][order[: self.paths], None] // base ** np.arange(longest) % base - 1
            )
            for kind, own in ((forward, bodies), (forward + 1, reversed_bodies(bodies))):
                own = own[np.lexsort(own.T[::-1])]
                sources = rng.permutation(arcs.owners[arcs.kinds == kind])[:sample]
                support, joined, work, asked, _ = count_pairs(arcs, kind, sources, own, walks).T
                merit = support / (joined + self.unseen) * (support > 1)
                order = np.argsort(-merit, kind="stable")
                affordable = (work / asked.clip(1))[order].cumsum() <= 3 * self.budget
                kept = np.sort(order[affordable & (merit[order] > 0)])
                found.append(np.column_stack([np.full(len(own), kind), support, joined, own])[kept])
        rules = np.concatenate(found)
        rules = rules[np.argsort(rules[:, 0], kind="stable")]
        return {
            "heads": rules[:, 0].copy(),
            "bodies": rules[:, 3:].copy(),
            "support": rules[:, 1].copy(),
            "confidences": (rules[:, 1] / (rules[:, 2] + self.unseen)).astype(np.float32),
        }

    def answer(self, graph: Graph, model: Arrays, queries: Pairs, context: Context) -> Answers:
        table, cells = self._apply(graph, model, queries, context)
        kept = np.delete(np.arange(COLUMNS), np.add(FIRST_COLUMNS, 3))
        return Answers(table, lambda rows, nodes: cells.at(rows, nodes)[:, kept])

    def reasons(self, graph: Graph, model: Arrays, answers: Pairs, context: Context) -> Reasons:
        """For rows of node, kind and answer."""
        from graphchorus.kernels.path_rules import ground

        arcs, index = TypedGraph.of(graph).arcs, AnswerIndex(graph, answers)
        values = np.zeros((len(answers), COLUMNS), np.float32)
        ranked = {**model, "confidences": merits(model)}
        for queries in blocks(graph, queries_of(graph, answers)[0]):
            cells, (owners, rows) = (
                self._apply(graph, ranked, queries, context)[1],
                index.rows(queries),
            )
            values[index.order[rows]] = cells.at(owners, index.answers[rows])
        forms = np.array(FIRST_COLUMNS)[values[:, FIRST_COLUMNS].argmax(axis=1)]
        confidences, rules = (values[np.arange(len(forms)), forms + k] for k in (0, 3))
        (nodes, kinds, ends), rules = answers.T, rules.astype(np.int64)
        bodies = np.full((len(forms), model["bodies"].shape[1]), -1)
        walks = np.full((len(forms), bodies.shape[1] + 1), -1)
        own = np.flatnonzero((forms == PATH) & (confidences > 0))
        best = np.searchsorted(model["heads"], kinds[own]) + rules[own]
        bodies[own], confidences[own] = model["bodies"][best], model["confidences"][best]
        pairs = np.column_stack([nodes, ends])[own]
        walks[own] = ground(arcs, pairs, bodies[own], self._room(graph, model, context)[0])
        for form, holders in ((CONSTANT_ANSWER, nodes), (CONSTANT_ASKER, ends)):
            groups = rules[own := np.flatnonzero(forms == form)]
            if form == CONSTANT_ANSWER:
                groups = arcs.reverse[arcs.starts[arcs.groups[nodes[own]]] + groups]
            bodies[own, 0] = arcs.kinds[groups] ^ 1
            walks[own, :2] = np.column_stack([holders[own], arcs.owners[groups]])
        return Reasons(confidences, bodies, walks, forms)

    def _apply(
        self, graph: Graph, model: Arrays, queries: Pairs, context: Context
    ) -> tuple[Floats, Cells]:
        from graphchorus.kernels.constant_rules import combine, constant_answers, constant_askers
        from graphchorus.kernels.path_rules import apply_paths

        arcs, (walks, cells) = TypedGraph.of(graph).arcs, self._room(graph, model, context)
        room, queries = cells.cleared(len(queries)), np.ascontiguousarray(queries)
        paths = model["heads"], model["bodies"], model["confidences"]
        apply_paths(arcs, queries, *paths, walks, *room)
        constant_answers(arcs, queries, float(self.unseen), self.budget, CONSTANT_ANSWER, *room)
        constant_askers(arcs, queries, float(self.unseen), self.budget, CONSTANT_ASKER, *room)
        return combine(*room, np.array(FIRST_COLUMNS)), cells

    def _room(self, graph: Graph, model: Arrays, context: Context) -> tuple[Walks, Cells]:
        from graphchorus.kernels.path_rules import new_walks

        if "room" not in context.memory:
            walks = new_walks(graph.n_nodes, model["bodies"].shape[1], REACH)
            context.memory["room"] = walks, Cells(graph, COLUMNS)
        room: tuple[Walks, Cells] = context.memory["room"]
        return room


def merits(model: Arrays) -> Floats:
    """As explanations: the confidence, less a share for each step after the second."""
    further = ((model["bodies"] >= 0).sum(axis=1) - 2).clip(min=0)
    return np.asarray(model["confidences"] * FURTHER_STEP**further, np.float32)


def reversed_bodies(bodies: Ints) -> Ints:
    """The same paths from their other ends."""
    places = (bodies >= 0).sum(axis=1, keepdims=True) - 1 - np.arange(bodies.shape[1])
    return np.where(places >= 0, np.take_along_axis(bodies, places, axis=1) ^ 1, -1)
