"""Ways to hold links out, and the two parts that each gives."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from graphchorus.common.arrays import Arrays, Bools, Pairs
from graphchorus.common.errors import InputError
from graphchorus.common.settings import Settings
from graphchorus.graph.ends import places_by_source
from graphchorus.graph.graph import Graph
from graphchorus.graph.negatives import sample_non_edges
from graphchorus.graph.stats import GraphStats

MOST_PAIRED = 100_000
"""Of a part's drawn links, the most that are set against non-edges. Lists are judged by all."""


@dataclass(frozen=True, eq=False)
class HeldOut:
    """What a method sees, and what it is asked about."""

    visible: Graph
    positives: Pairs
    negatives: Pairs
    """Non-edges of the whole graph, shared by all methods."""
    among: Bools
    """The nodes that an evaluation pair may involve."""
    notes: tuple[str, ...] = ()
    """Where the split departs from what was asked, for the summary."""
    ranked: Pairs = field(default_factory=lambda: np.empty((0, 0, 2), np.int64))
    """Where the split lists negatives for each link: a row of pairs for each, the link first."""
    repeats: Pairs = field(default_factory=lambda: np.empty((0, 2), np.int64))
    """In a split by time, the visible links that occur again."""

    def cut_off(self) -> float:
        """The share of the positives whose ends no visible path joins."""
        from scipy.sparse.csgraph import connected_components

        labels = connected_components(self.visible.one_way(self.visible.weights), directed=False)[1]
        ends = labels[self.positives[:, :2]]
        return float(np.mean(ends[:, 0] != ends[:, 1]))

    def truth(self, part: str) -> Arrays:
        return {f"{part}_{name}": getattr(self, name) for name in _TRUTH}

    @classmethod
    def from_truth(cls, visible: Graph, truth: Arrays, part: str) -> Self:
        own: dict[str, Any] = {name: truth[f"{part}_{name}"] for name in _TRUTH}
        return cls(visible, **own)


_TRUTH = ("positives", "negatives", "among", "ranked", "repeats")


class LinkSplit(Settings):
    """Gives the parts `valid`, which sees training edges, and `test`, which sees both kinds."""

    draws_links: ClassVar[bool] = True
    """If not, a protocol lists them, and they are all measured."""

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts that have something to ask."""
        return ("valid", "test") if getattr(self, "valid", None) else ("test",)

    def lists_negatives(self, stats: GraphStats) -> bool:
        """Whether each held-out link comes with the non-edges that it is ranked among."""
        return False

    @abstractmethod
    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]: ...

    @abstractmethod
    def description(self) -> str: ...


class StaticSplit(LinkSplit):
    """A split of the edges, whatever their times."""

    negatives: Literal["linked", "any"] = "linked"
    """The nodes that drawn non-edges join: those that have a link, or any, as in the papers."""

    def _eligible(self, whole: Graph) -> Bools:
        return np.asarray(whole.degrees > 0) | (self.negatives == "any")

    def draw_negatives(self, whole: Graph, count: int, rng: np.random.Generator) -> Pairs:
        return sample_non_edges(whole, count, rng, self._eligible(whole))

    def drawn_parts(
        self, whole: Graph, valid: Pairs, test: Pairs, rng: np.random.Generator
    ) -> dict[str, HeldOut]:
        """With as many non-edges as links, up to `MOST_PAIRED` in each part."""
        n_valid, n_test = (min(len(links), MOST_PAIRED) for links in (valid, test))
        negatives = self.draw_negatives(whole, n_test + n_valid, rng)
        cut = max(len(negatives) * n_test // (n_test + n_valid), 1)
        return self.nested_parts(whole, valid, negatives[cut:], test, negatives[:cut])

    def nested_parts(
        self, whole: Graph, valid: Pairs, valid_negatives: Pairs, test: Pairs, negatives: Pairs
    ) -> dict[str, HeldOut]:
        among, both = self._eligible(whole), np.concatenate([valid, test])
        return {
            "valid": HeldOut(whole.without(both), valid, valid_negatives, among),
            "test": HeldOut(whole.without(test), test, negatives, among),
        }


class Shares(LinkSplit):
    test: float = Field(0.1, gt=0, lt=1)
    """The share held out for testing."""
    valid: float = Field(0.05, ge=0, lt=1)
    """The share held out for validation. With 0, each method is fitted once, not twice."""

    @model_validator(mode="after")
    def _leave_training_edges(self) -> Self:
        if self.test + self.valid >= 1:
            raise ValueError(f"test ({self.test}) and valid ({self.valid}) must add up to under 1.")
        return self

    def shares(self) -> str:
        return f"{100 * self.test:g}% test and {100 * self.valid:g}% validation"

    def counts(self, total: int) -> tuple[int, int]:
        """How many go to validation and to testing: at least one, unless none is asked for."""
        valid, test = (max(round(s * total), int(s > 0)) for s in (self.valid, self.test))
        if valid + test >= total:
            raise InputError(
                f"The graph has {total} edges, too few to hold out {valid + test} and train on "
                "the rest. Lower the split's `test` and `valid`, or bring more edges."
            )
        return valid, test


class RandomLinks(Shares, StaticSplit):
    """Hold out distinct pairs uniformly."""

    kind: Literal["random"] = "random"
    connected: bool = False
    """Keep a random spanning forest visible, so that no component falls apart."""

    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]:
        whole = graph
        n_valid, n_test = self.counts(len(whole.edges))
        spare = rng.permutation(len(whole.edges))
        if self.connected:
            spare = rng.permutation(spare[~in_spanning_forest(whole.edges[spare], whole.n_nodes)])
        notes = []
        if len(spare) < (asked := n_valid + n_test):
            if len(spare) < len(self.parts):
                raise InputError(
                    "`connected: true` leaves no edge to hold out, because the graph is almost "
                    "a tree. Set it to false."
                )
            n_valid = max(n_valid * len(spare) // asked, int(n_valid > 0))
            n_test = len(spare) - n_valid
            notes.append(
                f"Only {len(spare)} of the {asked} edges asked for could be held out "
                "while keeping every component connected."
            )
        test, valid = np.split(whole.edges[spare[: n_test + n_valid]], [n_test])
        del spare
        parts = self.drawn_parts(whole, valid, test, rng)
        return parts | {"test": replace(parts["test"], notes=tuple(notes))}

    def description(self) -> str:
        kept = ", keeping each component connected" if self.connected else ""
        return f"random split, {self.shares()}{kept}"


class PerSourceLinks(Shares, StaticSplit):
    """Hold out the same share of each source's links, but never its last one."""

    kind: Literal["per_source"] = "per_source"

    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]:
        n_valid, n_test = self.counts(len(graph.edges))
        order = np.argsort(places := places_by_source(graph, rng))
        test, valid = np.split(graph.edges[order[: n_test + n_valid]], [n_test])
        parts = self.drawn_parts(graph, valid, test, rng)
        last = np.count_nonzero(places[order[: n_test + n_valid]] >= 1)
        note = f"Most sources have one link, so {last:,} had their last one held out."
        return parts | {"test": replace(parts["test"], notes=(note,) if last else ())}

    def description(self) -> str:
        return f"each source's links split, {self.shares()}"


class ListedLinks(StaticSplit):
    """Hold out the pairs listed in two-column files; every other edge trains."""

    draws_links = False

    kind: Literal["files"] = "files"
    test: Path
    """The test links. Pairs that a further column labels 0 are negatives."""
    test_negatives: Path | None = None
    """Pairs that are not linked. By default as many as there are test links are drawn.

    A `.npy` file of links × negatives × 2 ids, like HeaRT's, ranks each test link among its own.
    """
    valid: Path | None = None
    """The validation links. Without them there are only test scores."""
    valid_negatives: Path | None = None
    """As `test_negatives`, for validation."""

    def lists_negatives(self, stats: GraphStats) -> bool:
        return _is_array(self.test_negatives)

    def split(self, graph: Graph, rng: np.random.Generator) -> dict[str, HeldOut]:
        from graphchorus.io.reading.lists import read_labelled_pairs

        found: dict[str, list[Pairs]] = {}
        for key, path in self:
            if not isinstance(path, Path) or _is_array(path):
                continue
            pairs, linked = read_labelled_pairs(path, graph)
            if linked is not None and key.endswith("_negatives"):
                self._refuse_shared(graph, key, pairs, graph.only(pairs[linked]), "is labelled 1")
            elif linked is not None and not linked.all():
                found.setdefault(f"{key}_negatives", []).append(pairs[~linked])
                pairs = pairs[linked]
            found.setdefault(key, []).append(pairs)
        listed = {key: graph.only(np.concatenate(parts)).edges for key, parts in found.items()}
        if empty := [key for key, pairs in listed.items() if not len(pairs)]:
            raise InputError(f"split.{empty[0]}: {self._file(empty[0])} lists no pair.")
        test, valid = listed["test"], listed.get("valid", graph.edges[:0])
        whole = graph.including(np.concatenate([test, valid]))
        self._refuse_shared(graph, "valid", valid, graph.only(test), "is also a test link")
        negatives = {}
        for key, positives in (("test_negatives", test), ("valid_negatives", valid)):
            negatives[key] = (
                listed[key] if key in listed else self.draw_negatives(whole, len(positives), rng)
            )
            self._refuse_shared(graph, key, negatives[key], whole, "is a link")
        parts = self.nested_parts(
            whole, valid, negatives["valid_negatives"], test, negatives["test_negatives"]
        )
        for name in self.parts:
            if _is_array(path := getattr(self, f"{name}_negatives")):
                ranked = _with_own_negatives(graph, found[name][0], path, f"split.{name}_negatives")
                parts[name] = replace(parts[name], ranked=ranked)
        return parts

    def _file(self, key: str) -> object:
        return getattr(self, key) or getattr(self, key.removesuffix("_negatives"))

    def _refuse_shared(
        self, graph: Graph, key: str, pairs: Pairs, links: Graph, fault: str
    ) -> None:
        for u, v in pairs[links.has_edges(pairs)]:
            raise InputError(
                f"split.{key}: the pair {graph.ids[u]!r}, {graph.ids[v]!r} in {self._file(key)} "
                f"{fault}. Remove it from one of the files."
            )

    def description(self) -> str:
        return "links held out as listed in files"


def _is_array(path: Path | None) -> bool:
    return path is not None and path.suffix == ".npy"


def _with_own_negatives(graph: Graph, links: Pairs, path: Path, where: str) -> Pairs:
    """They are taken as listed: in HeaRT's, a few are other held-out links."""
    try:
        ids = np.load(path, allow_pickle=False)
    except (ValueError, EOFError):
        raise InputError(f"{where}: {path} is not a NumPy array of numbers or text.") from None
    if ids.ndim != 3 or (len(ids), ids.shape[2]) != links.shape or not ids.size:
        raise InputError(
            f"{where}: {path} has the shape {ids.shape}, but it should be ({len(links)}, "
            "negatives, 2): a row for each listed link, in their order."
        )
    rows = np.empty(ids.shape, np.int64)
    for end in (0, 1):
        sides = np.full(graph.n_nodes, end) if graph.sides is None else graph.sides
        numbers = {id_: k for k, id_ in enumerate(graph.ids) if sides[k] == end}
        distinct, places = np.unique(ids[..., end], return_inverse=True)
        if unknown := [id_ for id_ in map(str, distinct) if id_ not in numbers]:
            raise InputError(f"{where}: {unknown[0]!r} in {path} is not a node of the graph.")
        rows[..., end] = np.array([numbers[str(id_)] for id_ in distinct])[places]
    return np.concatenate([links[:, None], rows], axis=1)


def in_spanning_forest(edges: Pairs, n_nodes: int) -> Bools:
    """Which edges Kruskal's algorithm takes, trying them in the order given."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import minimum_spanning_tree

    positions = np.arange(1, len(edges) + 1)
    order = csr_array((positions, tuple(edges.astype(np.int32).T)), shape=(n_nodes, n_nodes))
    return np.isin(positions, minimum_spanning_tree(order).data)
