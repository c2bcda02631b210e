"""Ranking links from pair features and the scores of members of any family."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.common.seeding import scrambled
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import Context, LinkCombiner
from graphchorus.methods.costs import Cost
from graphchorus.methods.ensembles._validating import (
    FOLDS,
    Checked,
    common_scale,
    folds_of,
    on_scale,
)
from graphchorus.methods.preparations.candidates import Candidates
from graphchorus.methods.ranker.ranker import Negatives, Ranker, part, prefixed

CLEARLY = 2
"""The paired statistic with which a choice must beat the usual one on the validation links."""
FEWEST_LINKS, MOST_CHECKED, MOST_CORRECTED = 60, 400_000, 40_000
CORRECTING = {"num_leaves": 4, "min_data_in_leaf": 20, "feature_fraction": 1, "learning_rate": 0.1}
CORRECTING_TREES = 40


class LinkChorus(Ranker, LinkCombiner):
    """A ranker that learns from folds of the visible links, and then from the validation links.

    Quick members are fitted again in every fold. The others have scores only of the validation
    links. Those choose where the last trees start from: the ranker against uniform or hard
    negatives, their mean, or such a member. While the validation links are hidden they will be
    asked about, so then each pair is scored by choices and trees that were made without its fold.
    """

    def validates(self, unrefitted: int) -> bool:
        return unrefitted > 0 or len(self._kinds) > 1

    def cost(self, stats: GraphStats) -> Cost:
        own = super().cost(stats)
        pairs = Candidates().count(stats) if self.objective == "top" else stats.edges // 10
        checking = self.scoring_cost(stats, min(pairs, MOST_CHECKED))
        return own.plus(checking.mem_mb / 4, checking.seconds + own.seconds / 2)

    def fit(self, graph: Graph, context: Context) -> Arrays:
        quick = np.array([f"member_{k}" in context.refitted for k in range(context.member_count)])
        checked = Checked.of(context.inputs) if "pairs" in context.inputs else None
        spared = checked.pairs[checked.linked] if checked else graph.edges[:0]
        model = self.train(graph, self._kinds, spared, context) | {"quick": quick}
        if checked and graph.forecasts:
            # The latest cuts teach the most, so a ranker without them is made only to be validated.
            visible, earlier = Graph.from_arrays(context.inputs["visible"]), model
            if len(visible.times) < len(graph.times):
                earlier = self.train(visible, self._kinds, spared, context) | {"quick": quick}
            model |= self._validated(graph, earlier, checked, context)
        elif checked:
            model |= self._validated(graph, model, checked, context)
        context.notes["weights"] = model["weights"] = self._shares(model)
        return model

    def score_new(self, graph: Graph, model: Arrays, pairs: Pairs, context: Context) -> Floats:
        members = [context.inputs[f"member_{k}"] for k in range(len(model["quick"]))]
        starts = self._starts(graph, model, pairs, members, context.memory)
        if "scales" not in model:
            return np.asarray(starts[0])
        starts = _with_others(starts, model, members, model["scales"])
        if "fold_0.start" not in model:
            return _corrected(part(model, "last"), starts)
        scores, folds = np.empty(len(pairs), np.float32), folds_of(graph, pairs)
        for k in range(FOLDS):
            scores[folds == k] = _corrected(part(model, f"fold_{k}"), starts[:, folds == k])
        return scores

    @property
    def _kinds(self) -> list[Negatives]:
        """Candidates are hard negatives, so a list of them is always learned from those."""
        return ["hard"] if self.objective == "top" else ["uniform", "hard"]

    def _starts(
        self,
        graph: Graph,
        model: Arrays,
        pairs: Pairs,
        members: Sequence[Arrays],
        memory: dict[str, Any],
    ) -> Floats:
        """The ranker's scores: the usual one first, and then any that it is the mean of."""
        quick = [own for own, refitted in zip(members, model["quick"], strict=True) if refitted]
        odds = self.log_odds(graph, model, self._kinds, pairs, quick, memory)
        return np.vstack([odds.mean(axis=0), odds]) if len(odds) > 1 else odds

    def _validated(self, graph: Graph, model: Arrays, checked: Checked, context: Context) -> Arrays:
        inputs, rows = context.inputs, _sampled(checked.pairs)
        members = [
            {name: x[..., rows] for name, x in own.items() if name in ("scores", "details")}
            for own in (inputs[f"validation_{k}"] for k in range(len(model["quick"])))
        ]
        checked, visible = checked.only(rows), Graph.from_arrays(inputs["visible"])
        there, here = (
            np.array([common_scale(inputs[f"{view}_{k}"]["scores"]) for k in _others(model)])
            for view in ("validation_reference", "reference")
        )
        if not checked.linked.any():
            return {}
        starts = self._starts(visible, model, checked.pairs, members, {})
        # The other members are given the ranker's mean and spread, so that any can stand for it.
        z = [
            on_scale(members[k]["scores"], own)
            for k, own in zip(_others(model), there, strict=True)
        ]
        stretch = np.array([(starts[0].std() or 1) / (own.std() or 1) for own in z])
        shifts = starts[0].mean() - stretch * [own.mean() for own in z]
        found = {"scales": here, "stretches": stretch, "shifts": shifts}
        starts = _with_others(starts, {**model, **found}, members, there)

        seed = context.rng.integers(2**32)

        def chosen(rows: Ints) -> Arrays:
            # With one stream for all, a fold's choice would follow what was drawn for the others.
            rng = np.random.default_rng(seed)
            return self._choose(graph, starts[:, rows], len(z), checked.only(rows), rng)

        found |= prefixed("last", chosen(np.arange(len(rows))))
        if not graph.has_edges(checked.pairs[checked.linked]).any():
            folds = folds_of(graph, checked.pairs)
            for k in range(FOLDS):
                found |= prefixed(f"fold_{k}", chosen(np.flatnonzero(folds != k)))
        return found

    def _choose(
        self, graph: Graph, starts: Floats, others: int, checked: Checked, rng: np.random.Generator
    ) -> Arrays:
        """A row of `starts`; and trees on its last `others` rows, if out of fold they add to it."""
        from graphchorus.methods.ranker.learning import fit_ranker, ranker_scores

        def clearly_best(options: Floats) -> int:
            gaps = (merits := checked.merits(graph, options, self.objective)) - merits[0]
            clear = gaps.sum(axis=1) > CLEARLY * np.sqrt((gaps**2).sum(axis=1))
            return int(np.argmax(gaps.sum(axis=1) * clear))

        choice = {"start": np.array(start := clearly_best(starts))}
        if not others or checked.linked.sum() < FEWEST_LINKS:
            return choice
        choice["rows"] = np.append(start, np.arange(len(starts) - others, len(starts)))

        def trees(rows: Ints) -> Arrays:
            rows = rows[np.argsort(-starts[start, rows], kind="stable")[:MOST_CORRECTED]]
            x, offsets = starts[choice["rows"]][:, rows].T, starts[start, rows]
            model = fit_ranker(x, checked.linked[rows], offsets, CORRECTING, CORRECTING_TREES, rng)
            # The share of links among the pairs must not set one fold's scores above another's.
            return {**choice, **model, "shift": -ranker_scores(model, x).mean()}

        thirds, corrected = rng.integers(3, size=starts.shape[1]), np.empty(starts.shape[1])
        for k in range(3):
            corrected[thirds == k] = _corrected(
                trees(np.flatnonzero(thirds != k)), starts[:, thirds == k]
            )
        if clearly_best(np.array([starts[start], corrected])):
            return trees(np.arange(starts.shape[1]))
        return {"start": choice["start"]}

    def _shares(self, model: Arrays) -> Floats:
        """Of the log-loss saved for each link: each member's, and last that of pair features."""
        gains, last = np.zeros(len(model["quick"]) + 1), part(model, "last")
        if "seed" in model:
            owners = np.repeat(np.flatnonzero(model["quick"]), model["widths"])
            saved = np.mean([model[f"{kind}.gains"] for kind in self._kinds], axis=0)
            np.add.at(
                gains, np.append(owners, [-1] * (len(saved) - len(owners))).astype(int), saved
            )
        own_starts = 1 + len(self._kinds) * (len(self._kinds) > 1)
        if (member := last.get("start", 0) - own_starts) >= 0:
            gains = np.eye(len(gains))[_others(model)[member]] * (gains.sum() or 1)
        if "gains" in last:
            gains[_others(model)] += last["gains"][1:]
        return np.asarray(gains / gains.sum() if gains.any() else np.eye(len(gains))[-1])


def _others(model: Arrays) -> Ints:
    """The members that are not refitted in the folds."""
    return np.flatnonzero(~model["quick"])


def _with_others(
    starts: Floats, model: Arrays, members: Sequence[Arrays], scales: Floats
) -> Floats:
    parts = zip(_others(model), scales, model["stretches"], model["shifts"], strict=True)
    others = [on_scale(members[k]["scores"], scale) * a + b for k, scale, a, b in parts]
    return np.vstack([starts, *others]).astype(np.float32)


def _corrected(choice: Arrays, starts: Floats) -> Floats:
    from graphchorus.methods.ranker.learning import ranker_scores

    scores = starts[choice["start"]]
    if "rows" in choice:
        scores = scores + ranker_scores(choice, starts[choice["rows"]].T) + choice["shift"]
    return np.asarray(scores, np.float32)


def _sampled(pairs: Pairs) -> Ints:
    """All rows, or on a large graph those of a share of the first ends."""
    draws = (scrambled(pairs[:, 0]) >> np.uint64(40)) / 2**24
    return np.flatnonzero(draws * len(pairs) <= MOST_CHECKED)
