"""Link prediction: split, draw pairs, fit and score in each view, evaluate, and list new links."""

from functools import cached_property
from typing import ClassVar

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.evaluation.names import cutoff, family
from graphchorus.evaluation.top_lists import LISTED
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.preparations.known_links import KnownLinks
from graphchorus.methods.registry import CORE_MEMBERS, MethodSpec
from graphchorus.methods.top_targets import ALL_PAIRS
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Chosen
from graphchorus.steps.views import View
from graphchorus.tasks.base.config import Effort, PredictConfig
from graphchorus.tasks.base.effort import DefaultMethods
from graphchorus.tasks.base.model import Model
from graphchorus.tasks.base.prediction import Prediction
from graphchorus.tasks.base.saving import SaveModel
from graphchorus.tasks.base.task import Task, cost_of_tables
from graphchorus.tasks.links.choice import ChooseByList
from graphchorus.tasks.links.eval_pairs import NEGATIVES_PER_LINK
from graphchorus.tasks.links.evaluate import PAIRS_OF, EvaluateLinks
from graphchorus.tasks.links.model import LinkModel
from graphchorus.tasks.links.predict import PredictLinks, ScoreListedPairs
from graphchorus.tasks.links.public_split import PublicLinks
from graphchorus.tasks.links.ranking import RankLinks
from graphchorus.tasks.links.read_list import ReadList
from graphchorus.tasks.links.splits import LinkSplit, ListedLinks, PerSourceLinks, RandomLinks
from graphchorus.tasks.links.time_split import LatestLinks, TrySplitByTime
from graphchorus.tasks.links.views import LinkHoldout

BACKTESTS = 3
"""The random tenths that are hidden in turn to measure how far a list can be trusted."""
ONE_BACKTEST_FROM = 200_000
"""With this many edges, one backtest hides enough links."""
CHOOSING_SEEDS = 5
LISTS = ("candidates", "targets")
"""The kinds of pairs on which a combiner aims at the top of the list."""
PAIRS_ONE_BY_ONE, FEWEST_SOURCES = 10**7, 100
"""Where a method scores no whole tables, a sample of the sources keeps their pairs near this."""


class Links(Task[LinkSplit]):
    role = LinkScorer
    splits: ClassVar = {
        "random": RandomLinks,
        "per_source": PerSourceLinks,
        "time": LatestLinks,
        "files": ListedLinks,
        "public": PublicLinks,
    }
    own_keys = ("head",)
    known_metrics = tuple(PAIRS_OF)
    default_metrics: ClassVar[tuple[str, ...]] = (
        *("auc", "ap", "mrr", "hits@10", "auc_degree_matched"),
    )
    methods = DefaultMethods(
        ("random", "preferential_attachment", *CORE_MEMBERS[LinkScorer], "node2vec"),
        ("common_neighbours", "adamic_adar", "katz", "deepwalk", "line", "gcn_stack"),
        ("concat", "smoothed_concat", "pagerank", "seal", "adnsl"),
        essential=("resource_allocation", "spectral"),
    )
    two_mode_metrics = (f"ndcg@{LISTED}", f"recall@{LISTED}", f"coverage@{LISTED}")
    two_mode_methods = DefaultMethods(
        ("random", "popularity", "item_walk", "gf_cf", "ease", "als"), (), ("spectral", "node2vec")
    )
    model: ClassVar[type[Model]] = LinkModel
    by_default: ClassVar[bool] = True

    @classmethod
    def default_methods(cls, effort: Effort, stats: GraphStats) -> list[str]:
        if stats.bipartite:
            return [*cls.two_mode_methods.at(effort), "chorus"]
        more = ["katz", "reciprocity"] * stats.directed
        return list(dict.fromkeys([*cls.methods.at(effort), *more, "chorus"]))

    def metrics_on(self, dataset: Dataset) -> tuple[str, ...]:
        two_mode = dataset.stats.bipartite and not self.config.metrics
        return self.two_mode_metrics if two_mode else self.metrics

    def obstacle(self, stats: GraphStats) -> str | None:
        if stats.edges < 3:
            return "has under 3 edges, too few to hold any out"
        if stats.non_edges < 2:
            return "links nearly every pair of nodes, and so leaves no link to predict"
        return None

    def obstacle_to_fitting(self, stats: GraphStats) -> str | None:
        return None

    def protocol(self, dataset: Dataset) -> str:
        chosen = "kind" in (self.config.split or {})
        untimely = dataset.stats.timed and not chosen and self.default_split(dataset) != "time"
        why = " (the latest rows bring no new links between known nodes)" * untimely
        if (sources := self._sources(dataset)) < dataset.stats.sources:
            why += f"; all targets ranked for a sample of {sources:,} sources"
        return f"Link prediction; {self.split(dataset).description()}{why}"

    def default_split(self, dataset: Dataset) -> str:
        trial = TrySplitByTime(name="time_split", graph=dataset.structure)
        if dataset.stats.timed and dataset.runner.value(trial.possible):
            return "time"
        # Shares without a kind ask for a split that takes shares.
        if dataset.stats.public_links and not self.config.split:
            return "public"
        return "per_source" if dataset.stats.bipartite else "random"

    def split(self, dataset: Dataset) -> LinkSplit:
        split = self.parse_split(self.default_split(dataset))
        if isinstance(split, PublicLinks):
            if not (parts := dataset.stats.public_links):
                raise InputError(
                    f"{self.where}.split: the dataset {dataset.name!r} has no published split of "
                    "its links. Choose another `kind`."
                )
            split = split.model_copy(update={"valid": split.valid and parts > 1})
        if isinstance(split, LatestLinks) and not dataset.stats.timed:
            raise InputError(
                f"{self.where}.split: the dataset {dataset.name!r} has no times. "
                "Name its column of times with the key `time`."
            )
        for metric in self.metrics:
            if metric == "accuracy" and "valid" not in split.parts:
                raise InputError(
                    f"{self.where}.metrics: accuracy takes its threshold from validation links. "
                    "Give the split a `valid` part, or leave the metric out."
                )
            drawn = family(metric) == "hits@K" and not split.lists_negatives(dataset.stats)
            if drawn and cutoff(metric) > NEGATIVES_PER_LINK:
                raise InputError(
                    f"{self.where}.metrics: a link is ranked among {NEGATIVES_PER_LINK} non-edges, "
                    f"so {metric} is always 1. Choose a K of at most {NEGATIVES_PER_LINK}."
                )
        return split

    def holdout(self, dataset: Dataset, seed: int, split: LinkSplit | None = None) -> LinkHoldout:
        if (key := (dataset, seed, split or self.split(dataset))) not in self._holdouts:
            where, hidden = f"{self.where}.split", not self.on_seen_edges
            self._holdouts[key] = LinkHoldout(dataset, key[2], seed, where, hidden)
        return self._holdouts[key]

    def final_view(self, dataset: Dataset) -> View:
        return self.holdout(dataset, self.seeds[0]).whole

    def plan_evaluation(self, dataset: Dataset, seed: int) -> EvaluateLinks:
        holdout, specs = self.holdout(dataset, seed), self.measured(dataset)
        parts = holdout.split.parts
        fitted = {name: spec for name, spec in specs.items() if spec.name != "random"}
        for_lists = {name: spec.for_lists() for name, spec in fitted.items()}
        metrics, sources = self.metrics_on(dataset), self._sources(dataset)
        kinds = (PAIRS_OF[family(metric)] for metric in metrics)
        scorers = {kind: for_lists if kind in LISTS else fitted for kind in kinds}
        drawn = {p: {k: holdout.pairs(k, p) for k in scorers if k != "targets"} for p in parts}
        # Lists as long as a retriever's are those that the candidates come from.
        depths = [cutoff(metric) for metric in metrics if PAIRS_OF[family(metric)] == "targets"]
        depth, listing = max([dataset.proposer.per_node, *depths]), parts if depths else ()
        lists = {
            name: {part: holdout.view(part).best(spec, depth, sources) for part in listing}
            for name, spec in for_lists.items()
        }

        def scores(name: str, part: str) -> dict[str, Artifact[Arrays]]:
            view = holdout.view(part)
            found = {k: view.scores(scorers[k][name], own.pairs) for k, own in drawn[part].items()}
            return found | ({"targets": lists[name][part][1]} if listing else {})

        count = sum(holdout.whole.expected_count(d.pairs) for p in parts for d in drawn[p].values())
        return EvaluateLinks(
            name="links",
            subject=f"links of {holdout.step.subject}",
            methods=list(specs),
            metrics=metrics,
            notes={p: holdout.view(p).notes(next(iter(scorers.values()))) for p in parts},
            split=holdout.step.notes,
            graph=holdout.view("test").graph,
            pairs={kind: own.pairs for kind, own in drawn["test"].items()},
            labels={p: {kind: own.labels for kind, own in drawn[p].items()} for p in parts},
            scores={name: {part: scores(name, part) for part in parts} for name in fitted},
            truth=holdout.step.truth,
            visible={part: holdout.view(part).graph for part in listing},
            listed={
                name: {p: pairs for p, (pairs, _) in own.items()} for name, own in lists.items()
            },
            sources=sources,
            cost=Cost.for_pairs(
                dataset.stats, len(specs) * (count + len(listing) * depth * sources)
            ),
        )

    def _sources(self, dataset: Dataset) -> int:
        """How many list their best targets."""
        stats, most = dataset.stats, ALL_PAIRS
        if all(PAIRS_OF[family(metric)] != "targets" for metric in self.metrics_on(dataset)):
            return stats.sources
        specs = [spec for spec in self.measured(dataset).values() if not spec.is_chorus]
        for spec in (trial for s in specs for trial in (s.members.values() if s.is_tuned else [s])):
            assert isinstance(spec.method, LinkScorer)
            if not (spec.method.scores_tables(stats) or spec.name == "random" or spec.is_chorus):
                most = PAIRS_ONE_BY_ONE
        return min(max(most // max(stats.targets, 1), FEWEST_SOURCES), stats.sources)

    def contenders(self, dataset: Dataset) -> dict[str, MethodSpec]:
        """A tuned method's trials compete one by one, so that only the best is refitted."""
        contenders: dict[str, MethodSpec] = {}
        for name, spec in super().contenders(dataset).items():
            if spec.is_tuned and "valid" in self.split(dataset).parts:
                contenders |= {f"{name} as {trial}": own for trial, own in spec.members.items()}
            else:
                contenders[name] = spec
        return {name: spec.for_lists() for name, spec in contenders.items()}

    def choice(self, dataset: Dataset) -> ChooseByList:
        members = self.in_the_running(dataset, "valid" in self.split(dataset).parts)
        seeds = self.seeds[:CHOOSING_SEEDS] if len(members) > 1 else ()
        holdouts = [self.holdout(dataset, seed) for seed in seeds]
        views, two_mode = [holdout.view("valid") for holdout in holdouts], dataset.stats.bipartite
        return ChooseByList(
            name="links",
            subject=f"links of {dataset.name}",
            members=members,
            criterion=f"recall of each source's top {LISTED}"
            if two_mode
            else ChooseByList.criterion,
            by_source=[view.candidates() for view in views] if two_mode else (),
            labels=[holdout.pairs("candidates", "valid").labels for holdout in holdouts],
            scores={
                name: [view.scores(spec, view.candidates()) for view in views]
                for name, spec in self.contenders(dataset).items()
            },
            cost=cost_of_tables(dataset),
        )

    def ranking(self, dataset: Dataset) -> RankLinks:
        specs, final = self.contenders(dataset), self.final_view(dataset)
        count = BACKTESTS if dataset.stats.edges < ONE_BACKTEST_FROM else 1
        seeds = () if self.obstacle(dataset.stats) else range(count)
        split = PerSourceLinks() if (two_mode := dataset.stats.bipartite) else RandomLinks()
        backtests = [self.holdout(dataset, seed, split) for seed in seeds]
        views = [final, *(backtest.view("test") for backtest in backtests)]
        scores = {m: [v.scores(spec, v.candidates()) for v in views] for m, spec in specs.items()}
        return RankLinks(
            name="ranking",
            subject=f"the ranking of {dataset.name}",
            whole=self._whole(dataset),
            pairs=final.candidates(),
            scores=Chosen(self.choice(dataset).choice, scores),
            backtests=[backtest.pairs("candidates", "test").labels for backtest in backtests],
            by_source=[view.candidates() for view in views[1:]] if two_mode else (),
            members={m: spec.names for m, spec in specs.items() if spec.is_chorus},
            cost=cost_of_tables(dataset),
        )

    def saving(self, dataset: Dataset) -> SaveModel:
        final = self.final_view(dataset)
        proposer = final.parts_of(final.proposing()) | {"arrays": None}
        return self.plan_model(
            dataset,
            lambda spec: [final.parts_of(spec), proposer],
            self.ranking(dataset).ranking,
            self._whole(dataset),
        )

    def predictions(self, dataset: Dataset, config: PredictConfig) -> list[Prediction]:
        choice, specs = self.choice(dataset).choice, self.contenders(dataset)
        final, whole, ranked = self.final_view(dataset), self._whole(dataset), self.ranking(dataset)
        name, cost = dataset.step.name, cost_of_tables(dataset)
        known = final.result(MethodSpec(KnownLinks(), {}))
        repeats = Chosen(choice, {m: final.scores(spec, known) for m, spec in specs.items()})
        steps: list[Prediction] = [
            PredictLinks(
                name=name,
                subject=dataset.name,
                named=dataset.graph,
                whole=whole,
                ranking=ranked.ranking,
                ranked=ranked.notes,
                only_nodes=_listed(dataset, "only_nodes"),
                top=config.top,
                per_node=config.per_node,
                repeats=repeats if config.repeats else None,
                cost=cost,
            )
        ]
        if pairs := _listed(dataset, "pairs"):
            own = Chosen(choice, {m: final.scores(spec, pairs) for m, spec in specs.items()})
            steps.append(
                ScoreListedPairs(
                    name=name,
                    subject=dataset.name,
                    named=dataset.graph,
                    whole=whole,
                    pairs=pairs,
                    scores=own,
                    cost=cost,
                )
            )
        return steps

    def _whole(self, dataset: Dataset) -> Artifact[Graph]:
        return self.holdout(dataset, self.seeds[0]).step.whole

    @cached_property
    def _holdouts(self) -> dict[tuple[Dataset, int, LinkSplit], LinkHoldout]:
        return {}


def _listed(dataset: Dataset, key: str) -> Artifact[Arrays] | None:
    if key not in dataset.requests:
        return None
    files, subject = {key: dataset.requests[key]}, f"{key} of {dataset.name}"
    return ReadList(name=key, subject=subject, graph=dataset.graph, files=files).listed
