"""From a method's name to the tree of steps that computes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from graphchorus.errors import InputError, suggest
from graphchorus.methods.base import (
    Classifier,
    EdgeClassifier,
    EdgeEmbedder,
    Embedder,
    Entry,
    Head,
    LinkScorer,
    Need,
    Step,
)
from graphchorus.methods.discovery import method_class, method_modules
from graphchorus.methods.heads.logistic_edges import LogisticEdges
from graphchorus.methods.heads.logistic_labels import LogisticLabels
from graphchorus.methods.heads.logistic_links import LogisticLinks
from graphchorus.methods.heads.similarity import Similarity

_ABILITIES: dict[type[Step], str] = {
    Embedder: "embed nodes",
    Classifier: "classify nodes",
    EdgeClassifier: "classify edges",
    LinkScorer: "score links",
}


@dataclass(frozen=True)
class Recipe:
    """A step with its needs resolved. The workflow makes each a job; the library runs them."""

    step: Step
    inputs: Mapping[str, "Recipe"]
    on: "Recipe | None" = None

    @property
    def method(self) -> "Recipe":
        """The recipe of the method that the user named: under a head, the embedder's."""
        is_head = isinstance(self.step, LogisticEdges | LogisticLabels | LogisticLinks | Similarity)
        return self.inputs["embedding"] if is_head else self

    @property
    def name(self) -> str:
        return self.method.step.name()

    @property
    def uses(self) -> frozenset[str]:
        """What any of its steps uses."""
        parts = [*self.inputs.values(), *filter(None, [self.on])]
        return self.step.uses.union(*(part.uses for part in parts))


@dataclass(frozen=True)
class Roster:
    """What method names stand for: a study's variants, and the methods' own defaults."""

    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    head: Head | None = None
    """The head of every embedder that does not name its own."""

    def recipe(self, entry: Entry, role: type[Step] | None, where: str) -> Recipe:
        """Resolve the method that the setting `where` asks to play `role`."""
        return self._resolve(Need(entry, role), where, ())

    def _resolve(self, need: Need, where: str, ancestors: tuple[Step, ...]) -> Recipe:
        if isinstance(need.step, str) and need.step in self.variants:
            step = self.method(need.step, where)
            inner = f"methods.{need.step}"
        else:
            step = need.step if isinstance(need.step, Step) else self.method(need.step, where)
            inner = where
        if step in ancestors:
            raise InputError(f"{where}: {need.step!r} would be among its own members. Remove it.")
        lineage = (*ancestors, step)
        recipe = Recipe(
            step,
            {name: self._resolve(part, inner, lineage) for name, part in step.needs().items()},
            self._resolve(Need(need.on), inner, lineage) if need.on else None,
        )
        if need.role is None or isinstance(step, need.role):
            return recipe
        if isinstance(step, Embedder):
            return Recipe(self._head(step, need.role), {"embedding": recipe})
        able = [n for n in method_modules() if issubclass(method_class(n), (need.role, Embedder))]
        raise InputError(
            f"{where}: {step.name()} cannot {_ABILITIES[need.role]}. These can: {', '.join(able)}."
        )

    def method(self, entry: Entry, where: str) -> Step:
        """The configured method that an entry stands for."""
        values = {"method": entry} if isinstance(entry, str) else dict(entry)
        if "method" not in values:
            raise InputError(f"{where}: name the method, as in {{method: node2vec, q: 4}}.")
        name = str(values.pop("method"))
        # A variant may build on another. One that bears a method's name changes its defaults.
        unused = dict(self.variants)
        if name in unused and not values:
            where = f"methods.{name}"
        while name in unused:
            values = {**unused.pop(name), **values}
            name = str(values.pop("method", name))
        if name not in method_modules():
            choices = {*method_modules(), *unused}
            raise InputError(f"{where}: unknown method {name!r}. {suggest(name, choices)}")
        return method_class(name).parse(values, where)

    def _head(self, embedder: Embedder, role: type[Step]) -> Step:
        if role is Classifier:
            return LogisticLabels()
        if role is EdgeClassifier:
            has_own = isinstance(embedder, EdgeEmbedder) and embedder.edges_from == "own"
            return LogisticEdges(own_vectors=has_own)
        own = "head" in embedder.model_fields_set
        head = embedder.head if own or self.head is None else self.head
        if head.startswith("logistic_"):
            return LogisticLinks.parse({"operator": head.removeprefix("logistic_")})
        return Similarity(cosine=head == "cosine")
