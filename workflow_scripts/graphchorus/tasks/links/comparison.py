"""Comparing link methods: split, draw pairs, fit and score in each view, evaluate, and choose."""

from dataclasses import replace
from functools import cached_property
from typing import ClassVar

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.evaluation.lists import TOP
from graphchorus.evaluation.names import cutoff, family
from graphchorus.evaluation.top_lists import LISTED
from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.costs import Cost
from graphchorus.methods.ensembles.link_chorus import LinkChorus
from graphchorus.methods.registry import CORE_MEMBERS, MethodSpec
from graphchorus.methods.top_targets import ALL_PAIRS
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact
from graphchorus.steps.views import View
from graphchorus.tasks.base.config import Effort
from graphchorus.tasks.base.effort import DefaultMethods
from graphchorus.tasks.base.task import Task, cost_of_tables
from graphchorus.tasks.links.choice import ChooseByList
from graphchorus.tasks.links.eval_pairs import NEGATIVES_PER_LINK
from graphchorus.tasks.links.evaluate import PAIRS_OF, EvaluateLinks
from graphchorus.tasks.links.public_split import PublicLinks
from graphchorus.tasks.links.splits import LinkSplit, ListedLinks, PerSourceLinks, RandomLinks
from graphchorus.tasks.links.time_split import LatestLinks, RollingCut
from graphchorus.tasks.links.timing import Timing
from graphchorus.tasks.links.typed import Typing, plan_ranks
from graphchorus.tasks.links.views import LinkHoldout

CHOOSING_SEEDS = 5
LISTS = ("candidates", "targets", "repeats")
"""The kinds of pairs on which a combiner aims at the top of the list."""
PAIRS_ONE_BY_ONE, FEWEST_SOURCES = 10**7, 100
"""Where a method scores no whole tables, a sample of the sources keeps their pairs near this."""
QUICK_FROM, QUICK_LINKS, QUICK_TRIPLES = 5000, 10_000, 4000
"""From so many edges, a chorus learns from fewer links at quick effort, and so has fewer folds."""


class LinkComparison(Task[LinkSplit]):
    role = LinkScorer
    splits: ClassVar = {
        "random": RandomLinks,
        "per_source": PerSourceLinks,
        "time": LatestLinks,
        "files": ListedLinks,
        "public": PublicLinks,
    }
    own_keys = ("head", "horizon", "relations")
    known_metrics = tuple(PAIRS_OF)
    default_metrics: ClassVar[tuple[str, ...]] = (
        *("auc", "ap", "mrr", "hits@10", "auc_degree_matched"),
    )
    methods = DefaultMethods(
        ("random", "preferential_attachment", *CORE_MEMBERS[LinkScorer]),
        ("node2vec", "common_neighbours", "adamic_adar", "katz", "deepwalk", "line", "gcn_stack"),
        ("concat", "smoothed_concat", "pagerank", "seal", "adnsl"),
        essential=("resource_allocation", "spectral"),
    )
    two_mode_metrics = (f"ndcg@{LISTED}", f"recall@{LISTED}", f"coverage@{LISTED}")
    two_mode_methods = DefaultMethods(
        ("random", "popularity", "item_walk", "gf_cf", "ease", "als"), (), ("spectral", "node2vec")
    )
    timed_metrics = (f"precision@{TOP}", f"repeat_precision@{TOP}", "auc")
    timed_controls = ("recent_activity", "edge_bank")
    timed_methods = DefaultMethods(
        ("random", *timed_controls, "preferential_attachment", "resource_allocation"),
        ("common_neighbours", "ease"),
        ("katz", "als", "spectral", "node2vec", "deepwalk", "line", "gcn_stack"),
    )
    large_methods = ("random", "preferential_attachment", "resource_allocation")
    large_two_mode_methods = ("random", "popularity", "item_walk")
    typed_metrics = ("filtered_mrr", "filtered_hits@1", "filtered_hits@10")
    typed_methods = DefaultMethods(
        ("random", "relation_frequency", "rules", "complex"), essential=("rules",)
    )

    @classmethod
    def default_methods(cls, effort: Effort, stats: GraphStats) -> list[str]:
        if stats.relations:
            return [*cls.typed_methods.at(effort), "chorus"]
        embeds = ["fastrp"] * (is_large(stats) and not stats.timed and not stats.bipartite)
        if is_large(stats) and effort == "quick":
            own = cls.large_two_mode_methods if stats.bipartite else cls.large_methods
            returns = ["reciprocity"] * (stats.directed and not stats.bipartite)
            return [*own, *cls.timed_controls * stats.timed, *returns, *embeds, "chorus"]
        if stats.bipartite:
            return [*cls.two_mode_methods.at(effort), *cls.timed_controls * stats.timed, "chorus"]
        if stats.timed:
            return [*cls.timed_methods.at(effort), *["reciprocity"] * stats.directed, "chorus"]
        more = ["katz", "reciprocity"] * stats.directed
        return list(dict.fromkeys([*cls.methods.at(effort), *more, *embeds, "chorus"]))

    def metrics_on(self, dataset: Dataset) -> tuple[str, ...]:
        if self.config.metrics:
            return self.metrics
        forecasts = self.timing(dataset).forecasts
        if self._typed(dataset):
            return (*self.typed_metrics, *self.timed_metrics[:2] * forecasts)
        if dataset.stats.bipartite:
            return (*self.two_mode_metrics, *self.timed_metrics[1:2] * forecasts)
        return self.timed_metrics if forecasts else self.metrics

    def timing(self, dataset: Dataset) -> Timing:
        if dataset not in self._timings:
            typed = self.typing(dataset).dataset
            self._timings[dataset] = Timing.of(typed, self.config, self._adapts, self.where)
        return self._timings[dataset]

    def typing(self, dataset: Dataset) -> Typing:
        if dataset not in self._typings:
            self._typings[dataset] = Typing.of(dataset, self.config, self._adapts, self.where)
        return self._typings[dataset]

    def _typed(self, dataset: Dataset) -> bool:
        return self.typing(dataset).relations is not None

    @property
    def _adapts(self) -> bool:
        """Whether its question follows the graph's times and relations."""
        return "time" in self.splits and not self.on_seen_edges

    def specs(self, dataset: Dataset) -> dict[str, MethodSpec]:
        adapted, links = self.typing(dataset).adapted, self._quick_links(dataset)
        return {k: adapted(_with_links(spec, links)) for k, spec in super().specs(dataset).items()}

    def _is_quick(self, dataset: Dataset) -> bool:
        """Whether it may save on a graph with links to spare. A forecast needs all its cuts."""
        stats = dataset.stats
        return self.selector.effort == "quick" and stats.edges >= QUICK_FROM and not stats.timed

    def _quick_links(self, dataset: Dataset) -> int | None:
        if not self._is_quick(dataset):
            return None
        if self._typed(dataset):
            return QUICK_TRIPLES
        halved = dataset.stats.edges < 2 * QUICK_LINKS and not dataset.stats.bipartite
        return QUICK_LINKS if halved else None

    def training_stats(self, dataset: Dataset) -> GraphStats:
        return self.timing(dataset).dataset.stats

    def seeds_on(self, dataset: Dataset) -> tuple[int, ...]:
        return self.timing(dataset).seeds(self.seeds, self.where)

    def choosing_seeds(self, dataset: Dataset) -> tuple[int, ...]:
        seeds, rolls = self.seeds_on(dataset), self.timing(dataset).rolls
        return tuple(seed for seed in seeds if not rolls or seed + 1 not in seeds)

    def doubts(self, dataset: Dataset) -> list[str]:
        typing, specs = self.typing(dataset), self.specs(dataset)
        plain = [
            k for k, own in specs.items() if not (own.method.control or "relations" in own.uses)
        ]
        note = "The relations were ignored, and each pair got one score for all, by {}."
        ignored = [note.format(", ".join(plain))] * (bool(plain) and typing.relations is not None)
        return [*self.timing(dataset).doubts, *typing.doubts, *ignored]

    def obstacle(self, stats: GraphStats) -> str | None:
        if stats.edges < 3:
            return "has under 3 edges, too few to hold any out"
        if stats.non_edges < 2 and not (stats.relations or stats.timed):
            return "links nearly every pair of nodes, and so leaves no link to predict"
        return None

    def obstacle_to_fitting(self, stats: GraphStats) -> str | None:
        return None

    def protocol(self, dataset: Dataset) -> str:
        timing = self.timing(dataset)
        why = timing.protocol(self.seeds)
        if (sources := self._sources(dataset)) < dataset.stats.sources:
            why += f"; all targets ranked for a sample of {sources:,} sources"
        if self._typed(dataset):
            why += self.typing(dataset).protocol(self.split(dataset), self.config.relations)
        name = "Link forecast" if timing.forecasts else "Link prediction"
        return f"{name}; {self.split(dataset).description()}{why}"

    def default_split(self, dataset: Dataset) -> str:
        if self.timing(dataset).forecasts:
            return "time"
        # Shares without a kind ask for a split that takes shares.
        if dataset.stats.public_links and not self.config.split:
            return "public"
        return "per_source" if dataset.stats.bipartite and not self._typed(dataset) else "random"

    def split(self, dataset: Dataset) -> LinkSplit:
        split = self.parse_split(self.default_split(dataset))
        if self.timing(dataset).rolls:
            split = RollingCut()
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
            if PAIRS_OF[family(metric)] == "repeats" and not self.timing(dataset).forecasts:
                raise InputError(
                    f"{self.where}.metrics: {metric} needs a split by time, which the dataset "
                    f"{dataset.name!r} does not get. Leave the metric out."
                )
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
        if split is None and isinstance(split := self.split(dataset), RollingCut):
            split = RollingCut(cut=seed)
        if (key := (dataset, seed, split)) not in self._holdouts:
            where, hidden = f"{self.where}.split", not self.on_seen_edges
            self._holdouts[key] = LinkHoldout(
                self.timing(dataset).dataset, split, seed, where, hidden
            )
        return self._holdouts[key]

    def final_view(self, dataset: Dataset) -> View:
        return self._final(dataset).whole

    def _final(self, dataset: Dataset) -> LinkHoldout:
        """Whatever its seed, a final fit is validated at the latest cut."""
        return self.holdout(dataset, self.seeds[0], self.split(dataset))

    def plan_evaluation(self, dataset: Dataset, seed: int) -> EvaluateLinks:
        holdout, specs = self.holdout(dataset, seed), self.measured(dataset)
        parts = holdout.split.parts
        fitted = {name: spec for name, spec in specs.items() if spec.name != "random"}
        for_lists = {name: spec.for_lists() for name, spec in fitted.items()}
        metrics, sources = self.metrics_on(dataset), self._sources(dataset)
        kinds = (PAIRS_OF[family(metric)] for metric in metrics)
        # A forecast is one ranker's, whatever it is measured by.
        fitted = for_lists if self.timing(dataset).forecasts else fitted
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
            view, own = holdout.view(part), drawn[part].items()
            found = {k: view.scores(scorers[k][name], d.pairs) for k, d in own if k != "answers"}
            return found | ({"targets": lists[name][part][1]} if listing else {})

        # Where triples are ranked, the evaluation itself picks a tuned method's trial.
        noted = {
            k: own
            for k, own in next(iter(scorers.values())).items()
            if not (own.is_tuned and "answers" in scorers)
        }
        ranked = self.typing(dataset).ranked(specs, holdout.split) if "answers" in scorers else {}
        count = sum(holdout.whole.expected_count(d.pairs) for p in parts for d in drawn[p].values())
        return EvaluateLinks(
            name="links",
            subject=f"links of {holdout.step.subject}",
            methods=list(specs),
            metrics=metrics,
            notes={p: holdout.view(p).notes(noted) for p in parts},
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
            ranks={
                name: {p: plan_ranks(holdout, p, spec, most) for p, most in ranked.items()}
                for name, spec in fitted.items()
                if ranked
            },
            ranked=ranked,
            named=dataset.graph if ranked else None,
            cut=self.timing(dataset).start(seed),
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
        if seeds and self.timing(dataset).rolls:
            seeds = (self.timing(dataset).choosing_cut(self.seeds),)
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

    @cached_property
    def _typings(self) -> dict[Dataset, Typing]:
        return {}

    @cached_property
    def _timings(self) -> dict[Dataset, Timing]:
        return {}

    @cached_property
    def _holdouts(self) -> dict[tuple[Dataset, int, LinkSplit], LinkHoldout]:
        return {}


def _with_links(spec: MethodSpec, links: int | None) -> MethodSpec:
    if not links or not isinstance(spec.method, LinkChorus) or spec.method.max_links:
        return spec
    return replace(spec, method=spec.method.model_copy(update={"max_links": links}))
