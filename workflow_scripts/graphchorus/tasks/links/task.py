"""Link prediction: after the comparison, backtest the winner, list its links and save it."""

from typing import Any, ClassVar

from graphchorus.graph.graph import Graph
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Chosen
from graphchorus.tasks.base.config import PredictConfig
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.base.task import cost_of_tables
from graphchorus.tasks.links.comparison import LinkComparison
from graphchorus.tasks.links.forecast import BACKTESTS
from graphchorus.tasks.links.model import REPEATS, LinkModel
from graphchorus.tasks.links.predict import (
    ListRules,
    PredictLinks,
    PredictRepeats,
    ScoreListedEvents,
    ScoreListedPairs,
)
from graphchorus.tasks.links.ranking import RankLinks
from graphchorus.tasks.links.read_list import plan_list
from graphchorus.tasks.links.splits import PerSourceLinks, RandomLinks
from graphchorus.tasks.links.time_split import RollingCut
from graphchorus.tasks.links.timing import parts_in_time
from graphchorus.tasks.links.views import LinkHoldout

ONE_BACKTEST_FROM = 200_000
"""With this many edges, one backtest hides enough links."""


class Links(LinkComparison):
    model: ClassVar[type[Model]] = LinkModel
    by_default: ClassVar[bool] = True

    def ranking(self, dataset: Dataset, kind: str = "candidates") -> RankLinks:
        """Of the `candidates` or, in a forecast, of the `repeats`."""
        specs, final, backtests = (
            self.contenders(dataset),
            self.final_view(dataset),
            self._backtests(dataset),
        )
        views = [final, *(backtest.view("test") for backtest in backtests)]
        scores = {m: [v.scores(own, v.listable(kind)) for v in views] for m, own in specs.items()}
        by_source = dataset.stats.bipartite and kind == "candidates"
        return RankLinks(
            name="ranking",
            subject=f"the ranking of {dataset.name}",
            whole=self._whole(dataset),
            pairs=final.listable(kind),
            scores=Chosen(self.choice(dataset).choice, scores),
            backtests=[backtest.pairs(kind, "test").labels for backtest in backtests],
            by_source=[view.candidates() for view in views[1:]] if by_source else (),
            members={m: spec.names for m, spec in specs.items() if spec.is_chorus},
            cost=cost_of_tables(dataset),
        )

    def _backtests(self, dataset: Dataset) -> list[LinkHoldout]:
        enough = self._is_quick(dataset) or dataset.stats.edges >= ONE_BACKTEST_FROM
        count = 1 if enough else BACKTESTS
        if (timing := self.timing(dataset)).forecasts:
            cuts = (RollingCut(cut=k, valid=k < timing.cuts) for k in range(count))
            return [self.holdout(dataset, own.cut, own) for own in cuts if own.cut <= timing.cuts]
        by_source = dataset.stats.bipartite and not self._typed(dataset)
        split = PerSourceLinks() if by_source else RandomLinks()
        seeds = () if self.obstacle(dataset.stats) else range(count)
        return [self.holdout(dataset, seed, split) for seed in seeds]

    def saving(self, dataset: Dataset) -> SaveModel:
        final = self.final_view(dataset)
        proposer = final.parts_of(final.proposing()) | {"arrays": None}
        timed, forecasts = dataset.stats.timed, self.timing(dataset).forecasts
        return self.plan_model(
            dataset,
            lambda spec: [
                final.parts_of(spec),
                proposer,
                *(parts_in_time(final, spec) if timed else ()),
            ],
            self.ranking(dataset).ranking,
            self._whole(dataset),
            {REPEATS: self.ranking(dataset, "repeats").ranking} if forecasts else {},
        )

    def predictions(self, dataset: Dataset, config: PredictConfig) -> list[Prediction]:
        choice, specs = self.choice(dataset).choice, self.contenders(dataset)
        final, whole, ranked = self.final_view(dataset), self._whole(dataset), self.ranking(dataset)
        name, cost = dataset.step.name, cost_of_tables(dataset)
        known, timing = final.listable("known"), self.timing(dataset)
        repeats = Chosen(choice, {m: final.scores(spec, known) for m, spec in specs.items()})
        rules = final.parts_of(final.proposing().inputs["retriever_0"]) if final.typed else None
        steps: list[Prediction] = [
            PredictLinks(
                name=name,
                subject=dataset.name,
                named=dataset.graph,
                whole=whole,
                ranking=ranked.ranking,
                ranked=ranked.notes,
                only_nodes=plan_list(dataset, "only_nodes"),
                top=config.top,
                per_node=config.per_node,
                repeats=repeats if config.repeats else None,
                relations=self.typing(dataset).relations,
                outlook=timing.notes,
                horizon=timing.about.get("horizon", ""),
                rules=rules,
                cost=cost,
            )
        ]
        if rules:
            about: dict[str, Any] = {"named": dataset.graph, "whole": whole, "rules": rules}
            relations = self.typing(dataset).relations or ()
            steps.append(
                ListRules(
                    name=name, subject=f"rules of {dataset.name}", relations=relations, **about
                )
            )
        if timing.forecasts:
            again = self.ranking(dataset, "repeats")
            steps.append(
                PredictRepeats(
                    name=name,
                    subject=f"repeats of {dataset.name}",
                    named=dataset.graph,
                    whole=whole,
                    ranking=again.ranking,
                    ranked=again.notes,
                    rules=rules,
                    only_nodes=plan_list(dataset, "only_nodes"),
                    top=config.top,
                    cost=cost,
                )
            )
        if (pairs := plan_list(dataset, "pairs")) and dataset.stats.timed:
            model: dict[str, Any] = self.saving(dataset).arguments | {"answers": {}, "cost": cost}
            steps.append(ScoreListedEvents(name=name, subject=dataset.name, pairs=pairs, **model))
        elif pairs:
            own = Chosen(choice, {m: final.scores(spec, pairs) for m, spec in specs.items()})
            steps.append(
                ScoreListedPairs(
                    name=name,
                    subject=dataset.name,
                    named=dataset.graph,
                    whole=whole,
                    pairs=pairs,
                    scores=own,
                    rules=rules,
                    cost=cost,
                )
            )
        return steps

    def _whole(self, dataset: Dataset) -> Artifact[Graph]:
        return self._final(dataset).step.whole
