"""The link chorus on a typed graph, where each query has a list of its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Bools, Floats, Ints, Pairs
from graphchorus.common.progress import progress
from graphchorus.common.seeding import scrambled
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.answering import Answers, TripleScorer, TypedGraph, affordable
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.ranker.examples import refitted
from graphchorus.methods.ranker.ranker import part, prefixed
from graphchorus.methods.scorers.rules import Rules

if TYPE_CHECKING:
    from graphchorus.methods.ranker.listwise import Lists
    from graphchorus.methods.ranker.retrieval import Retrieval, Retrieved

LINKS, CANDIDATES = 20_000, 100
FEWEST_ANSWERS, MANY_ANSWERS = 30, 10_000
MOSTLY_NEW = 0.5
"""With this share of new nodes, what the members learned about the old ones is of no use."""
UNPROPOSED, IMPOSSIBLE = 3, 20
"""How far below a query's last candidate the other nodes' scores end, and those of a wrong type."""


class TripleChorus(TripleScorer):
    """A listwise ranker that learns from folds of the visible triples, and then from validation.

    As in the chorus of pairs, quick members are fitted again in every fold, and the others count
    only in the trees that the validation triples add. An answer's score is the log of its share
    of the softmax, plus that of how many answers the query is expected to miss.
    """

    rule = "combine_links"
    uses = frozenset({"relations", "direction", "times"})
    asks_members = True

    max_links: int | None = Field(None, gt=0)
    trees: int | None = Field(None, gt=0)
    relations: tuple[int, ...] = ()
    """Those whose triples it learns to rank. By default all."""
    out_of_fold: bool = False
    """Whether it answers a query by the trees that were fitted without that query."""

    def cost(self, stats: GraphStats) -> Cost:
        links = min(stats.edges, self._links(stats.nodes))
        folds = min(max(10 * links / stats.edges, 1), 10)
        once = Rules().cost(stats)
        seconds = folds * once.seconds + links * (3 * self.answering_seconds(stats) + 1 / 400)
        return once.plus(200 + links / 20, seconds)

    def answering_seconds(self, stats: GraphStats) -> float:
        return Rules().answering_seconds(stats) + 8e-4 + stats.nodes / 2e7

    def fit(self, graph: Graph, context: Context) -> Arrays:
        quick = np.array([name in context.refitted for name in context.fitted], bool)
        visible, spared = graph, np.empty((0, 3), np.int64)
        if "visible" in context.inputs:
            visible = Graph.from_arrays(context.inputs["visible"])
            spared = context.inputs["hidden"]["pairs"]
        model: dict[str, Any] = {"quick": quick}
        # In a forecast, the validation triples are the latest cut's, which no fold may then be.
        model |= self._from_folds(visible if graph.forecasts else graph, spared, context)
        if len(spared) and "first.roots" in model:
            again = not graph.has_edges(spared).any()
            model |= self._from_validation(visible, spared, again, model, context)
        if graph.forecasts:
            from graphchorus.methods.ranker.triples_in_time import fit_repeated_triples

            model |= prefixed("repeats", fit_repeated_triples(graph, context.rng))
        context.notes["weights"] = model["weights"] = _shares(model)
        return model

    def answer(self, graph: Graph, model: Arrays, queries: Pairs, context: Context) -> Answers:
        from graphchorus.methods.ranker.retrieval import Retrieval

        trained = graph.origin_nodes is None or np.mean(graph.origin_nodes < 0) < MOSTLY_NEW
        validated = bool(trained) and "last.roots" in model
        if "retrieval" not in context.memory:
            members = _in_order(model, [*context.fitted.values()], validated)
            context.memory["retrieval"] = Retrieval(graph, members, CANDIDATES)
        found: Retrieved = context.memory["retrieval"].of(queries)
        table, lowest = UNPROPOSED * (found.rest - 1) / 2, np.zeros(len(queries), np.float32)
        if "first.roots" in model and len(found.rows):
            scores = self._scores(graph, model, queries, found, validated)
            np.minimum.at(lowest, found.rows, scores)
            table[found.rows, found.nodes] = np.inf
        table = np.maximum(table, -IMPOSSIBLE) + lowest[:, None]
        if (proposed := np.isinf(table)).any():
            table[proposed] = scores
        rows, nodes = TypedGraph.of(graph).known.cells(queries)
        table[rows, nodes] = table.max(axis=1, initial=0)[rows]
        if "repeats.intercept" in model and len(rows):
            from graphchorus.methods.ranker.triples_in_time import repeat_chances

            known = np.column_stack([queries[rows], nodes])
            table[rows, nodes] = repeat_chances(
                graph, part(model, "repeats"), known, context.memory
            )
        return Answers(table)

    def _scores(
        self, graph: Graph, model: Arrays, queries: Pairs, found: Retrieved, validated: bool
    ) -> Floats:
        from graphchorus.methods.ranker.listwise import listwise_scores, log_shares
        from graphchorus.methods.ranker.missing_answers import log_missing

        x, rows = np.hstack(found.columns), found.rows
        base = np.ascontiguousarray(x[:, : model["first.gains"].size])
        scores = listwise_scores(part(model, "first"), base)
        if validated:
            x, halves = np.column_stack([x, scores]).astype(np.float32), _folds_of(queries)
            old = np.ones(len(queries), bool)
            if graph.origin_nodes is not None:
                old = graph.origin_nodes[queries[:, 0]] >= 0
            asked = {"last": old}
            if self.out_of_fold and "fold_0.roots" in model:
                asked = {f"fold_{k}": old & (halves == k) for k in range(2)}
            for name, own in asked.items():
                scores[own[rows]] = listwise_scores(part(model, name), x[own[rows]])
        return log_shares(scores, rows) + log_missing(part(model, "missing"), base, rows)

    def _from_folds(self, graph: Graph, spared: Pairs, context: Context) -> dict[str, Any]:
        from graphchorus.methods.ranker.listwise import fit_listwise
        from graphchorus.methods.ranker.missing_answers import Counts, fit_missing, other_queries
        from graphchorus.methods.ranker.retrieval import Retrieval
        from graphchorus.methods.ranker.triple_examples import joined, triple_folds

        rng, parts, counts, widths = context.rng, [], [], []
        folds = triple_folds(graph, self._links(graph.n_nodes), spared, self.relations, rng)
        for make in progress(folds, "folds"):
            rest, links = make()
            members = refitted(context.refitted, rest, rng)
            retrieval = Retrieval(rest, [*members.values()], CANDIDATES)
            for queries, found, linked, lists, weight in self._examples(retrieval, links, rng):
                parts.append(lists)
                counts.append(Counts.of(found, linked, np.full(len(queries), weight)))
                widths = [own.shape[1] for own in found.columns]
            counts += other_queries(retrieval, links, self.relations, len(folds), rng)
        if not parts or (lists := joined(parts)).linked.all():
            return {}
        boosting, rounds = self._boosting(lists)
        first = fit_listwise(lists, np.arange(lists.x.shape[1]), boosting, rounds, rng)
        missing = prefixed("missing", fit_missing(counts, rng))
        return {**prefixed("first", first), **missing, "widths": np.array(widths)}

    def _from_validation(
        self, visible: Graph, links: Pairs, again: bool, model: Arrays, context: Context
    ) -> dict[str, Any]:
        """The trees of all validation queries; and of each half, if those will be asked `again`."""
        from graphchorus.methods.ranker.listwise import fit_listwise, listwise_scores
        from graphchorus.methods.ranker.retrieval import Retrieval
        from graphchorus.methods.ranker.triple_examples import joined

        rng, width, parts, folds = context.rng, model["first.gains"].size, [], []
        retrieval = Retrieval(visible, _in_order(model, [*context.fitted.values()]), CANDIDATES)
        for queries, found, _, own, _ in self._examples(retrieval, links, rng):
            first = listwise_scores(part(model, "first"), np.ascontiguousarray(own.x[:, :width]))
            parts.append(own._replace(x=np.column_stack([own.x, first]).astype(np.float32)))
            folds.append(_folds_of(queries)[own.owners])
            widths = [own.shape[1] for own in found.columns]
        if (
            not parts
            or (lists := joined(parts)).linked.sum() < FEWEST_ANSWERS
            or lists.linked.all()
        ):
            return {}
        sets, fold = {"last": lists}, np.concatenate(folds)
        if again and len(np.unique(fold[~lists.linked])) == 2:
            sets |= {f"fold_{k}": lists.only(fold != k) for k in range(2)}
        fitted: dict[str, Any] = {"widths": np.array(widths)}
        for name, own in sets.items():
            linear = np.arange(width, lists.x.shape[1])
            boosting, rounds = self._boosting(own)
            if own.linked.sum() >= MANY_ANSWERS:
                # So many large trees overfit, unless their thresholds are drawn at random.
                boosting |= {"extra_trees": True, "learning_rate": 0.1}
            fitted |= prefixed(name, fit_listwise(own, linear, boosting, rounds, rng))
        return fitted

    def _examples(
        self, retrieval: Retrieval, links: Pairs, rng: np.random.Generator
    ) -> Iterator[tuple[Pairs, Retrieved, Bools, Lists, float]]:
        from graphchorus.methods.ranker.triple_examples import hidden_answers

        return hidden_answers(retrieval, links, 2 * self._links(retrieval.graph.n_nodes), rng)

    def _links(self, nodes: int) -> int:
        return self.max_links or affordable(LINKS, nodes)

    def _boosting(self, lists: Lists) -> tuple[dict[str, Any], int]:
        """More answers bear more and larger trees."""
        size = np.sqrt(lists.linked.sum())
        leaves, rounds = (
            int(np.clip(*each)) for each in ((size / 5, 4, 40), (1.5 * size, 20, 250))
        )
        return {"learning_rate": 0.06, "num_leaves": leaves}, self.trees or rounds


def _in_order(model: Arrays, members: Sequence[Fitted], slow: bool = True) -> list[Fitted]:
    """The quick members, and then the others."""
    order = np.argsort(~model["quick"], kind="stable")
    return [members[k] for k in order if slow or model["quick"][k]]


def _folds_of(queries: Pairs) -> Ints:
    """A half that depends on the query alone."""
    return np.asarray(scrambled(queries[:, 0] * 8191 + queries[:, 1]) >> np.uint64(63), np.int64)


def _shares(model: Arrays) -> Floats:
    """Of the loss saved for each answer: each member's, and last that of the graph's features."""
    shares = np.zeros(len(model["quick"]) + 1)
    if "first.gains" in model:
        gains = model["first.gains"]
        if "last.gains" in model:
            *own, of_first = model["last.gains"]
            gains = own + np.pad(gains / (gains.sum() or 1) * of_first, (0, len(own) - len(gains)))
        order = np.append(-1, np.argsort(~model["quick"], kind="stable"))
        np.add.at(shares, order[: len(model["widths"])].repeat(model["widths"]), gains)
    return np.asarray(shares / shares.sum() if shares.any() else np.eye(len(shares))[-1])
