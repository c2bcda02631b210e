"""The steps that hold links out, and the views that they give to methods."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from graphchorus.graph.size import is_large
from graphchorus.graph.stats import GraphStats
from graphchorus.methods.costs import Cost
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.user_files import user_files
from graphchorus.steps.views import Validation, View
from graphchorus.tasks.links.draw_pairs import DrawPairs
from graphchorus.tasks.links.eval_pairs import MAX_QUERIES, NEGATIVES_PER_LINK
from graphchorus.tasks.links.holdout import SplitLinks
from graphchorus.tasks.links.public_split import PublicLinks
from graphchorus.tasks.links.splits import MOST_PAIRED, LinkSplit


@dataclass(frozen=True)
class LinkHoldout:
    dataset: Dataset
    split: LinkSplit
    seed: int
    where: str = ""
    hidden: bool = True
    """If not, methods see the whole graph, the links that they are asked about included."""
    _drawn: dict[tuple[str, str], DrawPairs] = field(default_factory=dict, init=False)

    @cached_property
    def step(self) -> SplitLinks:
        dataset, files = self.dataset, user_files(dict(self.split), self.where)
        return SplitLinks(
            name=dataset.step.name,
            subject=f"{dataset.name}, seed {self.seed}",
            # Only the user's lists and a published split need more than the structure.
            graph=dataset.graph
            if files or isinstance(self.split, PublicLinks)
            else dataset.structure,
            split=self.split,
            seed=self.seed,
            relations=getattr(dataset.proposer, "relations", None),
            files=files,
            cost=_cost_of_a_split(dataset.stats),
        )

    def view(self, part: str) -> View:
        return self._views[part] if self.hidden else self.whole

    @cached_property
    def whole(self) -> View:
        """The final view."""
        view = self.dataset.whole(self.seed)
        if not self.hidden:
            return view
        validates = "valid" in self.split.parts
        return replace(
            view, graph=self.step.whole, validation_links=self._validation if validates else None
        )

    def pairs(self, kind: str, part: str) -> DrawPairs:
        if (kind, part) not in self._drawn:
            view, stats = self.view(part), self.dataset.stats
            ranked = (1 + NEGATIVES_PER_LINK) * min(stats.edges // 10, MAX_QUERIES)
            paired = min(stats.edges // 5, 2 * MOST_PAIRED) * self.split.draws_links
            self._drawn[kind, part] = DrawPairs(
                name=kind,
                subject=f"{kind} of {view.subject}",
                part=part,
                seed=self.seed,
                visible=self.step.visible(part) if self.hidden else self.dataset.structure,
                whole=self.step.whole,
                truth=self.step.truth,
                candidates=view.listable(kind) if kind in ("candidates", "repeats") else None,
                sampled=self.split.draws_links,
                cost=Cost.for_passes(stats),
                expected_rows=ranked if kind == "ranking" else paired,
            )
        return self._drawn[kind, part]

    @cached_property
    def _views(self) -> dict[str, View]:
        subject = self.step.subject
        return {
            part: replace(
                self.whole, subject=f"{subject}, {part} view", graph=self.step.visible(part)
            )
            for part in self.split.parts
        }

    def _validation(self, kind: str) -> Validation:
        if kind == "balanced" and self.split.lists_negatives(self.dataset.stats):
            kind = "ranking"
        drawn = self.pairs(kind, "valid")
        return Validation(self.view("valid"), drawn.pairs, drawn.labels)


def _cost_of_a_split(stats: GraphStats) -> Cost:
    if not is_large(stats):
        return Cost.for_size(stats)
    size = stats.edges * (1 + stats.timed + bool(stats.relations))
    return Cost.for_passes(stats).plus(size / 16_000, size / 2e6)
