"""What an experiment of links makes of a dataset's relations: triples to rank, or nothing."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError, suggest
from graphchorus.evaluation.names import family
from graphchorus.methods.answering import MOST_NODES, TripleScorer, affordable
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.ensembles.link_chorus import LinkChorus
from graphchorus.methods.ensembles.triple_chorus import TripleChorus
from graphchorus.methods.preparations.triple_candidates import TripleCandidates
from graphchorus.methods.registry import MethodSpec
from graphchorus.methods.top_targets import ALL_PAIRS
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact
from graphchorus.tasks.base.config import ExperimentConfig
from graphchorus.tasks.links.evaluate import PAIRS_OF
from graphchorus.tasks.links.public_split import PublicLinks
from graphchorus.tasks.links.rank_answers import RankAnswers
from graphchorus.tasks.links.splits import LinkSplit, ListedLinks, RandomLinks
from graphchorus.tasks.links.views import LinkHoldout

MOST_RELATIONS = 2000
OF_TRIPLES = ("answers", "candidates", "repeats")
"""The kinds of question whose metrics apply to triples."""
MOST_RANKED = {"valid": 2000, "test": 5000}
"""Held-out triples. A published or a listed test part is ranked in full."""
PAIRS_ONE_BY_ONE, FEWEST_RANKED = 2 * 10**7, 50
"""Where a method ignores relations, a sample of the triples keeps its pairs near this."""


@dataclass(frozen=True)
class Typing:
    dataset: Dataset
    """As methods see it. Its statistics count `relations` only where triples are asked about."""
    doubts: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, dataset: Dataset, config: ExperimentConfig, wanted: bool, where: str) -> Self:
        stats, split = dataset.stats, config.split or {}
        kinds = {metric: PAIRS_OF[family(metric)] for metric in config.metrics or ()}
        why = [
            *(
                f"{metric} is a metric of pairs"
                for metric in kinds
                if kinds[metric] not in OF_TRIPLES
            ),
            *["the split is one of pairs"]
            * (split.get("kind") == "per_source" or "test_negatives" in split),
            *[f"there are over {MOST_RELATIONS:,}"] * (stats.relations > MOST_RELATIONS),
            *[f"there are over {MOST_NODES:,} nodes"] * (stats.nodes > MOST_NODES),
        ]
        if stats.relations and wanted and not why:
            numbers = relation_numbers(dataset, config.relations or (), f"{where}.relations")
            proposer = TripleCandidates(per_node=dataset.proposer.per_node, relations=numbers)
            return cls(replace(dataset, proposer=proposer))
        lack = "has none. Name their column with the key `relation`"
        lack = f"has its relations ignored, since {why[0]}" if stats.relations and why else lack
        for metric in (metric for metric in kinds if kinds[metric] == "answers"):
            raise InputError(
                f"{where}.metrics: {metric} needs relations, but {dataset.name!r} {lack}."
            )
        if config.relations:
            raise InputError(f"{where}.relations: the dataset {dataset.name!r} {lack}.")
        if not stats.relations:
            return cls(dataset)
        doubts = [f"The relations are ignored, since {each}." for each in why[: int(wanted)]]
        return cls(replace(dataset, stats=replace(stats, relations=0)), doubts)

    @property
    def relations(self) -> tuple[int, ...] | None:
        """Those that are asked about: all if it is empty, and None if the questions are pairs."""
        proposer = self.dataset.proposer
        return proposer.relations if isinstance(proposer, TripleCandidates) else None

    def adapted(self, spec: MethodSpec) -> MethodSpec:
        """With every chorus in it one of triples."""
        if self.relations is None or not any(part.is_chorus for part in spec.walk()):
            return spec
        method, inputs = spec.method, {k: self.adapted(own) for k, own in spec.inputs.items()}
        if isinstance(method, LinkChorus):
            method = TripleChorus(
                max_links=method.max_links, trees=method.trees, relations=self.relations
            )
        return replace(spec, method=method, inputs=inputs)

    def ranked(self, specs: Mapping[str, MethodSpec], split: LinkSplit) -> dict[str, int]:
        """For each part, the most held-out triples that every method ranks."""
        methods = [
            own.method for spec in specs.values() for own in _trials(spec) if own.name != "random"
        ]
        quick = all(isinstance(method, TripleScorer) for method in methods)
        most = (ALL_PAIRS if quick else PAIRS_ONE_BY_ONE) // (
            2 * (nodes := self.dataset.stats.nodes)
        )
        counts = {part: min(most, affordable(MOST_RANKED[part], nodes)) for part in split.parts}
        if isinstance(split, PublicLinks | ListedLinks):
            counts["test"] = most
        return {part: max(count, FEWEST_RANKED) for part, count in counts.items()}

    def protocol(self, split: LinkSplit, names: tuple[str, ...] | None) -> str:
        """What follows the split's description."""
        twins = ", each with its twins" * isinstance(split, RandomLinks)
        return f"; triples{' of ' + ', '.join(names) if names else ''} held out{twins}"


def _trials(spec: MethodSpec) -> list[MethodSpec]:
    return [*spec.members.values()] if spec.is_tuned else [spec]


def plan_ranks(
    holdout: LinkHoldout, part: str, spec: MethodSpec, count: int
) -> list[Artifact[Arrays]]:
    """Its filtered ranks, or those of each of its trials."""
    if spec.is_tuned and "valid" not in holdout.split.parts:
        raise InputError(
            f"{holdout.where}: tuning needs validation triples. Give it a `valid` part."
        )
    view, drawn, found = holdout.view(part), holdout.pairs("answers", part), []
    for trial in _trials(spec):
        method, asked, fields = trial.method, min(count, view.stats.edges // 8), view.asking(trial)
        assert isinstance(method, LinkScorer)
        if isinstance(method, TripleChorus):
            fields["method"] = method.model_copy(update={"out_of_fold": part == "valid"})
        pairs = asked if isinstance(method, TripleScorer) else 2 * asked * view.stats.nodes
        memory = method.scoring_cost(view.stats, min(pairs, 2**20)).mem_mb + 100
        cost = method.scoring_cost(view.stats, pairs)._replace(mem_mb=memory)
        found.append(
            RankAnswers(
                pairs=drawn.pairs, truth=drawn.labels, count=count, cost=cost, **fields
            ).ranks
        )
    return found


def relation_numbers(dataset: Dataset, names: tuple[str, ...], where: str) -> tuple[int, ...]:
    known = dataset.runner.value(dataset.graph).relation_names if names else []
    for name in names:
        if name not in known:
            raise InputError(
                f"{where}: {dataset.name!r} has no relation {name!r}. {suggest(name, known)}"
            )
    return tuple(sorted(map(known.index, names)))
