"""The boosted ranker of pairs, on which `boosted_pairs` and the link chorus stand."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from pydantic import Field

from graphchorus.common.arrays import Arrays, Floats, Pairs
from graphchorus.common.progress import progress
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import count_non_edges
from graphchorus.graph.size import THREADS, is_large
from graphchorus.methods.base import Context, LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.preparations.candidates import Candidates, proposed
from graphchorus.methods.ranker.examples import (
    MOST_CUTS,
    MOST_UNIFORM_LINKS,
    UNIFORM_PER_LINK,
    Fold,
    columns_of,
    default_links,
    draw_folds,
    draw_sample,
    earlier_cuts,
    fold_sizes,
    folds_in_time,
    large_fold,
    proposing_nodes,
    refitted,
)

if TYPE_CHECKING:
    from graphchorus.graph.stats import GraphStats
    from graphchorus.methods.ranker.features import Description, PairFeatures

Negatives: TypeAlias = Literal["uniform", "hard"]

LEAVES, UNIFORM_TREES, HARD_TREES = 12, 400, 80
_STARTING = 0.3
"""A step's share of the seconds that its job takes to load the kernels."""


class Ranker(LinkScorer):
    """Its scores are the log-odds of a link against a uniformly drawn non-edge.

    The links of each fold, and some non-edges, are described on the graph without that fold, as a
    missing link would be. In a forecast, a fold is the horizon after an earlier cut. The members
    in `context.refitted` are fitted on that graph too.
    """

    uses = frozenset({"weights", "direction", "times", "optional features"})
    scores_in_shards = True

    max_links: int | None = Field(None, gt=0)
    """About how many links to learn from. By default 20,000, or 120,000 on a two-mode graph."""
    trees: int | None = Field(None, gt=0)
    """Rounds of boosting. By default 400 against uniform non-edges; 80 to 240 against hard ones."""
    learning_rate: float = Field(0.08, gt=0, le=1)
    """The share of each tree's correction that is applied."""
    local: bool | None = None
    """Whether to describe pairs as on [a large graph](scale.md#links). By default, on those."""

    def is_local(self, graph: Graph | GraphStats) -> bool:
        return is_large(graph) if self.local is None else self.local

    def cost(self, stats: GraphStats) -> Cost:
        if self.is_local(stats):
            size = stats.edges * (1 + stats.timed)
            return Cost(500 + size / 11_000, 10 + size / 1.5e6, THREADS)
        folds, size = self._fold_sizes(stats)
        once, links = Ranker.scoring_cost(self, stats, 0), folds * size
        seconds = (
            0.4 + folds * (once.seconds - _STARTING) + links * ((self.trees or 200) + 50) / 1e6
        )
        return Cost(once.mem_mb + 60 + links / 120, seconds)

    def folds(self, stats: GraphStats) -> int:
        return 1 if self.is_local(stats) else self._fold_sizes(stats)[0]

    def _fold_sizes(self, stats: GraphStats) -> tuple[int, int]:
        wanted = self.max_links or default_links(stats.bipartite)
        if stats.timed:
            size = min(stats.edges // 12 + 1, wanted)
            return min(-(-wanted // size), MOST_CUTS), size
        return fold_sizes(stats.edges, wanted, stats.bipartite)

    def scoring_cost(self, stats: GraphStats, pairs: int) -> Cost:
        size, cells = stats.nodes + stats.edges, stats.nodes * stats.features
        cells = cells if cells <= 25e6 else stats.nodes * 64
        if self.is_local(stats):
            mem_mb = 500 + size / 30_000 + cells / 40_000 + pairs / 25_000 + 1000 * stats.timed
            seconds = 1 + size / 6e6 + cells / 4e6 + pairs / 150_000 + 8 * stats.timed
            return Cost(mem_mb, seconds, THREADS)
        return Cost(
            200 + size / 3000 + cells / 40_000 + min(pairs, 200_000) / 1000 + pairs / 15_000,
            _STARTING + size / 250_000 + cells / 4e7 + pairs / 100_000,
        )

    def train(
        self, graph: Graph, kinds: Sequence[Negatives], spared: Pairs, context: Context
    ) -> dict[str, Any]:
        """A model for each kind of negatives. The `spared` links are never examples."""
        from graphchorus.methods.ranker.attributes import topic_basis
        from graphchorus.methods.ranker.learning import fit_ranker

        rng, most = context.rng, self.max_links or default_links(graph.sides is not None)
        local, cuts = (
            self.is_local(graph),
            earlier_cuts(graph, most) if graph.forecasts else [],
        )
        folds: Iterable[Fold] = (
            timed := list(folds_in_time(cuts, len(graph.edges) if local else most, rng))
        )
        links = sum(len(fold.links) for fold in timed)
        if not timed:
            hidden = (
                [large_fold(graph, spared, rng)]
                if local
                else list(draw_folds(graph, most, spared, rng))
            )
            folds = (Fold(graph.without(own), own, graph) for own in progress(hidden, "folds"))
            links = sum(map(len, hidden))
        model: dict[str, Any] = {"local": np.array(True)} if local else {}
        if cuts:
            from graphchorus.methods.ranker.repeats import fit_repeats

            model |= prefixed("repeats", fit_repeats(cuts, rng, local))
        if not links or not count_non_edges(graph):
            return model
        model |= {"seed": np.array(rng.integers(2**32)), "basis": topic_basis(graph, rng)}
        if drifting := bool(timed):
            model["base_odds"] = _base_odds(timed[0])
        share = min(MOST_UNIFORM_LINKS / links, 1)
        examples = self._examples(folds, share, _features(graph, model), "hard" in kinds, context)
        *columns, widths = zip(*examples, strict=True)
        (x, linked, uniform, offsets), model["widths"] = map(np.concatenate, columns), widths[0]
        del cuts, timed, folds, columns  # Boosting needs their memory.
        for kind in kinds:
            size = np.clip(linked.sum() / MOST_UNIFORM_LINKS, 1, 3) if kind == "hard" else 1
            boosting = {"learning_rate": self.learning_rate, "num_leaves": round(LEAVES * size)}
            boosting |= {"max_depth": round(5 + size), "extra_trees": kind == "uniform"}
            if self.max_links:
                # Sorting all the examples into bins would take as long as the trees do.
                boosting["bin_construct_sample_cnt"] = max(self.max_links, 10_000)
            rounds = self.trees or round(size * (HARD_TREES if kind == "hard" else UNIFORM_TREES))
            data = (x, linked, offsets)
            if kind == "uniform":
                data = (x[uniform], linked[uniform], np.zeros(uniform.sum()))
            model |= prefixed(kind, fit_ranker(*data, boosting, rounds, rng, drifting))
        return model

    def score(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        """In a forecast, a known pair gets the log-odds that it occurs again."""
        if "repeats.intercept" not in model:
            return self.score_new(graph, model, pairs, context)
        from graphchorus.methods.ranker.repeats import repeat_odds

        known, scores = graph.has_edges(pairs), np.empty(len(pairs), np.float32)
        if not known.all():
            scores[:] = self.score_new(graph, model, pairs, context) + model.get("base_odds", 0)
        if known.any():
            scores[known] = repeat_odds(
                graph, part(model, "repeats"), pairs[known], context.memory, "local" in model
            )
        return scores

    @abstractmethod
    def score_new(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        """As if no pair were linked."""

    def log_odds(
        self,
        graph: Graph,
        model: Arrays,
        kinds: Sequence[Negatives],
        pairs: Pairs,
        members: Sequence[Arrays],
        memory: dict[str, Any],
    ) -> Floats:
        """Kinds × pairs. `members` are the refitted members' scores of these pairs."""
        from graphchorus.methods.ranker.learning import ranker_scores

        scores = np.zeros((len(kinds), len(pairs)), np.float32)
        if "seed" not in model:
            return scores
        if "description" not in memory:
            memory["description"] = _features(graph, model).on(graph)
        description: Description = memory["description"]

        def scored(x: Floats) -> list[Floats]:
            return [ranker_scores(part(model, kind), x) for kind in kinds]

        for rows, own in description.map(scored, pairs, columns_of(members)):
            scores[:, rows] = own
        return scores

    def _examples(
        self,
        folds: Iterable[Fold],
        share: float,
        features: PairFeatures,
        hard: bool,
        context: Context,
    ) -> Iterator[tuple[Any, ...]]:
        """Batches of pairs × features, with the rest of their `Sample` and the members' widths."""
        rng, methods = context.rng, dict(context.refitted)
        proposer = methods.pop("proposer", Candidates(large=features.limits.local))
        for rest, links, whole in folds:
            fits = refitted(methods, rest, rng)
            retrievers = {k: fits.pop(k) for k in list(fits) if k.startswith("retriever")}
            proposing = Fitted(proposer, int(rng.integers(2**32)), {}, retrievers)
            asked, most = None, len(links)
            if features.limits.local:
                asked, most = (
                    proposing_nodes(rest, rng),
                    self.max_links or default_links(rest.sides is not None),
                )
            near = proposed(proposing, rest, asked) if hard else None
            sample = draw_sample(whole, links, near, share, most, rng)
            members = [fit.score(rest, sample.pairs, context.device) for fit in fits.values()]
            widths = np.array([len(columns_of([own])) for own in members], int)
            for rows, x in features.on(rest).map(np.asarray, sample.pairs, columns_of(members)):
                yield x, *(column[rows] for column in sample[1:]), widths


def _base_odds(latest: Fold) -> Any:
    """What makes the scores of new pairs the odds of an event, like those of known ones."""
    new = len(latest.whole.edges) - len(latest.visible.edges)
    return np.log(UNIFORM_PER_LINK * new / count_non_edges(latest.whole), dtype="f4")


def prefixed(name: str, arrays: Arrays) -> Arrays:
    return {f"{name}.{key}": array for key, array in arrays.items()}


def part(model: Arrays, name: str) -> Arrays:
    """Those that were `prefixed` with this name."""
    return {key[len(name) + 1 :]: model[key] for key in model if key.startswith(f"{name}.")}


def _features(graph: Graph, model: Arrays) -> PairFeatures:
    from graphchorus.methods.ranker.features import PairFeatures

    return PairFeatures(graph, int(model["seed"]), model["basis"], "local" in model)
