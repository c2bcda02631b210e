"""From a method's name to the tree of methods that computes it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pydantic_core import PydanticSerializationError

from graphchorus.common.errors import InputError, Limit, suggest
from graphchorus.methods.base import (
    ByRole,
    Classifier,
    Component,
    EdgeClassifier,
    EdgeEmbedder,
    Embedder,
    Entry,
    LinkCombiner,
    LinkScorer,
    Method,
    Need,
    Regressor,
    as_members,
)
from graphchorus.methods.discovery import is_method, method_class, method_modules, offered_methods
from graphchorus.methods.ensembles.tuned import Tuned, TunedMember
from graphchorus.methods.grids import entry_name
from graphchorus.methods.heads.estimator_edges import EstimatorEdges
from graphchorus.methods.heads.estimator_labels import EstimatorLabels
from graphchorus.methods.heads.estimator_links import EstimatorLinks
from graphchorus.methods.heads.logistic_edges import LogisticEdges
from graphchorus.methods.heads.logistic_labels import LogisticLabels
from graphchorus.methods.heads.logistic_links import LogisticLinks
from graphchorus.methods.heads.ridge_values import RidgeValues
from graphchorus.methods.heads.settings import Estimator, Head
from graphchorus.methods.heads.similarity import Similarity

CORE_MEMBERS: dict[type[Method], tuple[str, ...]] = {
    LinkScorer: ("resource_allocation", "ease", "als", "spectral"),
    Classifier: ("label_propagation", "sgc", "boosted_nodes", "spectral"),
    Regressor: ("label_propagation", "boosted_values", "spectral"),
}
"""A chorus's members where no study picks them, as in the library."""

MOST_NESTED = 20
MOST_MEMBERS = 25_000

_ABILITIES: dict[type[Method], str] = {
    Embedder: "embed nodes",
    Classifier: "classify nodes",
    Regressor: "predict numbers",
    EdgeClassifier: "classify edges",
    LinkScorer: "score links",
}


@dataclass(frozen=True)
class MethodSpec:
    """A method with its needs resolved."""

    method: Method
    inputs: Mapping[str, "MethodSpec"]
    on: "MethodSpec | None" = None
    names: tuple[str, ...] = field(default=(), repr=False)
    """What an ensemble's members are called."""

    @cached_property
    def identity(self) -> tuple[object, ...]:
        """Equal for two specs that compute the same."""
        parts = tuple((name, part.identity) for name, part in self.inputs.items())
        return type(self.method), repr(self.method), parts, self.on and self.on.identity

    @property
    def learner(self) -> "MethodSpec":
        """The spec of the method that the user named: under a head, the embedder's."""
        return self.inputs["embedding"] if self.method.is_head else self

    @property
    def answering_inputs(self) -> dict[str, "MethodSpec"]:
        """Those that it still reads once it is fitted."""
        inputs = {} if isinstance(self.method, Embedder) else self.inputs
        return {name: part for name, part in inputs.items() if not part.method.for_training}

    @property
    def name(self) -> str:
        return self.learner.method.name()

    @property
    def members(self) -> dict[str, "MethodSpec"]:
        return {name: self.inputs[f"member_{k}"] for k, name in enumerate(self.names)}

    @property
    def is_chorus(self) -> bool:
        return self.method.name() in (
            "link_chorus",
            "triple_chorus",
            "label_chorus",
            "value_chorus",
        )

    @property
    def is_tuned(self) -> bool:
        return self.method.name() in ("tuned_links", "tuned_labels")

    @property
    def uses(self) -> frozenset[str]:
        """What any of its methods uses."""
        return frozenset().union(*(part.method.uses for part in self.walk()))

    @property
    def seeded(self) -> bool:
        """Whether any of its methods draws random numbers."""
        return any(part.method.seeded for part in self.walk())

    def walk(self) -> Iterator["MethodSpec"]:
        """Itself, and all the specs that it stands on."""
        yield self
        for part in filter(None, [*self.inputs.values(), self.on]):
            yield from part.walk()

    def for_lists(self) -> "MethodSpec":
        """The spec that ranks candidates: its combiners aim at the top of the list."""
        if not isinstance(self.method, LinkCombiner) or self.method.objective != "auto":
            return self
        inputs = {name: member.for_lists() for name, member in self.inputs.items()}
        return replace(
            self, method=self.method.model_copy(update={"objective": "top"}), inputs=inputs
        )


@dataclass(frozen=True)
class Registry:
    """What method names stand for: a study's variants, and the methods' own defaults."""

    variants: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    head: Head | None = None
    """The head of every embedder that does not name its own."""
    members: Sequence[str] = ()
    """The members of every chorus that does not name its own."""
    _limit: Limit = field(
        default_factory=lambda: Limit(MOST_MEMBERS, "methods and members", "List or nest fewer."),
        init=False,
    )

    def spec(self, entry: Entry, role: type[Method], where: str) -> MethodSpec:
        """Resolve the method that the setting `where` asks to play `role`."""
        return self._resolve(Need(entry, role), where, ())

    def check(self, entry: Entry, where: str) -> None:
        """Refuse a method's wrong settings, whichever role it may be given."""
        if isinstance(method := self.method(entry, where), Method):
            self._resolve(Need(entry), where, ())
        elif isinstance(method, ByRole):
            for member in method.parts(()).values():
                self.method(member, where)

    def _resolve(self, need: Need, where: str, ancestors: tuple[Component, ...]) -> MethodSpec:
        method = need.method if isinstance(need.method, Method) else self.method(need.method, where)
        is_variant = isinstance(need.method, str) and need.method in self.variants
        inner = f"methods.{need.method}" if is_variant else where
        if method in ancestors:
            raise InputError(f"{where}: {need.method!r} would be among its own members. Remove it.")
        if len(ancestors) > MOST_NESTED:
            raise InputError(f"{where}: members nest deeper than the limit of {MOST_NESTED}.")
        player, needs, names = self._wire(method, need.role, where)
        nested_in = (*ancestors, method)
        spec = MethodSpec(
            player,
            {name: self._resolve(part, inner, nested_in) for name, part in needs.items()},
            self._resolve(Need(need.on), inner, nested_in) if need.on else None,
            names,
        )
        if isinstance(player, Embedder) and need.role and not isinstance(player, need.role):
            return MethodSpec(self._head(player, need.role, inner), {"embedding": spec})
        return spec

    def _wire(
        self, method: Component, role: type[Method] | None, where: str
    ) -> tuple[Method, dict[str, Need], tuple[str, ...]]:
        """The method that plays the role, its needs, and its members' names."""
        if isinstance(method, Method) and (role is None or method.plays(role)):
            needs = method.needs()
            listed = getattr(method, "members", ()) if needs else ()
            return method, needs, tuple(map(entry_name, listed))
        role = role or Embedder
        if isinstance(method, ByRole) and (player := method.method_for(role)):
            members = method.parts(self.members or CORE_MEMBERS.get(role, ()))
            return player, player.needs() | as_members(members.values(), role), tuple(members)
        if isinstance(method, Tuned):
            raise TunedMember(method.method, where)
        able = ", ".join(name for name in method_modules() if method_class(name).plays(role))
        raise InputError(f"{where}: {method.name()} cannot {_ABILITIES[role]}. These can: {able}.")

    def method(self, entry: Entry, where: str) -> Component:
        """The configured method that an entry stands for."""
        self._limit.add(1, where)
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
        if not is_method(name):
            choices = {*method_modules(), *offered_methods(), *unused}
            raise InputError(f"{where}: unknown method {name!r}. {suggest(name, choices)}")
        if values.get("tune", False) is not False:
            return Tuned.of(name, values, where)
        if values.pop("tune", None) is False:
            values.pop("grid", None)
        try:
            kind = method_class(name)
        except InputError as error:
            raise InputError(f"{where}: {error}") from error.__cause__
        return _storable(kind.parse(values, where), where)

    def _head(self, embedder: Embedder, role: type[Method], where: str) -> Method:
        own = "head" in embedder.model_fields_set
        head = embedder.head if own or self.head is None else self.head
        has_own = isinstance(embedder, EdgeEmbedder) and embedder.edges_from == "own"
        if isinstance(head, Estimator):
            head.check(where, of_numbers=role is Regressor)
            if role is EdgeClassifier:
                return EstimatorEdges(estimator=head, own_vectors=has_own)
            return (EstimatorLinks if role is LinkScorer else EstimatorLabels)(estimator=head)
        if role is Regressor:
            return RidgeValues()
        if issubclass(role, Classifier):
            return LogisticLabels() if role is Classifier else LogisticEdges(own_vectors=has_own)
        if head.startswith("logistic_"):
            return LogisticLinks.parse({"operator": head.removeprefix("logistic_")})
        return Similarity.parse({"measure": head})


def _storable(method: Component, where: str) -> Component:
    """Keys, jobs and model files hold its parameters as JSON."""
    try:
        method.model_dump(mode="json")
    except PydanticSerializationError as error:
        raise InputError(
            f"{where}: a parameter of {method.name()} cannot be saved ({error}). "
            "Use numbers, text, and lists or dicts of those."
        ) from None
    return method
