"""The splits of links on a typed graph, where they hold triples out."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from graphchorus.common.arrays import Pairs
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import TEST, VALID, Graph
from graphchorus.graph.triples import (
    are_among,
    distinct,
    find_twins,
    of_relations,
    triples_after,
    triples_of,
    twin_groups,
    with_triples,
    without_triples,
)
from graphchorus.tasks.links.public_split import PublicLinks
from graphchorus.tasks.links.splits import (
    HeldOut,
    LinkSplit,
    ListedLinks,
    RandomLinks,
    in_spanning_forest,
)
from graphchorus.tasks.links.time_split import SplitByTime


def split_triples(
    split: LinkSplit, graph: Graph, relations: Sequence[int], rng: np.random.Generator
) -> dict[str, HeldOut]:
    """Only triples of these `relations` are asked about. All relations stay evidence."""
    match split:
        case RandomLinks():
            parts = _at_random(split, graph, relations, rng)
        case SplitByTime():
            parts = {name: _after(graph, *own) for name, own in split.bounds(graph).items()}
        case PublicLinks():
            assert graph.public_links is not None
            part, triples = graph.public_links[:, 0], graph.public_links[:, 2:].astype(np.int64)
            visible = without_triples(graph, triples)
            parts = {
                "valid": _part(visible, triples[part == VALID]),
                "test": _part(visible, triples[part == TEST]),
            }
        case _:
            assert isinstance(split, ListedLinks)
            parts = _listed(split, graph)
    for name, own in parts.items():
        parts[name] = own = replace(
            own,
            positives=own.positives[of_relations(own.positives, relations)],
            repeats=own.repeats[of_relations(own.repeats, relations)],
        )
        if name in split.parts and not len(own.positives) and not graph.forecasts:
            raise InputError(
                f"The split ({split.description()}) has no triple of these `relations` in its "
                f"{name} part. Name others, or choose another split."
            )
    return parts


def _part(visible: Graph, triples: Pairs) -> HeldOut:
    everyone = np.ones(visible.n_nodes, bool)
    return HeldOut(visible, triples, triples[:0], everyone, repeats=triples[:0])


def _nested(whole: Graph, valid: Pairs, test: Pairs) -> dict[str, HeldOut]:
    seen = without_triples(whole, test)
    return {"valid": _part(without_triples(seen, valid), valid), "test": _part(seen, test)}


def _at_random(
    split: RandomLinks, graph: Graph, relations: Sequence[int], rng: np.random.Generator
) -> dict[str, HeldOut]:
    """A triple's symmetric, inverse or duplicate twins go wherever it goes."""
    triples = triples_of(graph)
    groups = twin_groups(graph, triples, find_twins(graph))
    wanted = np.unique(groups[of_relations(triples, relations)])
    if len(wanted) <= len(split.parts):
        raise InputError(
            f"The triples to ask about number {len(wanted)}, too few to hold any out. Bring "
            "more, or name more `relations`."
        )
    n_valid, n_test = split.counts(len(wanted))
    if split.connected:
        edges = rng.permutation(graph.edges)
        forest = graph.only(edges[in_spanning_forest(edges, graph.n_nodes)])
        wanted = np.setdiff1d(wanted, groups[forest.has_edges(triples[:, :2])])
        if len(wanted) < n_valid + n_test:
            raise InputError(
                "`connected: true` leaves too few triples to hold out. Set it to false."
            )
    test, valid, _ = np.split(rng.permutation(wanted), [n_test, n_test + n_valid])
    return _nested(graph, *(triples[np.isin(groups, own)] for own in (valid, test)))


def _after(graph: Graph, start: float, end: float) -> HeldOut:
    past, new, repeats = triples_after(graph, start, end)
    return replace(_part(past, new), among=past.degrees > 0, repeats=repeats)


def _listed(split: ListedLinks, graph: Graph) -> dict[str, HeldOut]:
    test = _read(split.test, graph)
    valid = _read(split.valid, graph) if split.valid else test[:0]
    for u, v, relation in valid[are_among(graph, valid, test)]:
        raise InputError(
            f"split.valid: {graph.ids[u]!r}, {graph.relation_names[relation]!r}, {graph.ids[v]!r} "
            f"in {split.valid} is also a test link. Remove it from one of the files."
        )
    return _nested(with_triples(graph, np.concatenate([valid, test])), valid, test)


def _read(path: Path, graph: Graph) -> Pairs:
    """A pair without a relation stands for all its triples."""
    from graphchorus.io.reading.lists import read_labelled_triples

    links, triples = read_labelled_triples(path, graph), triples_of(graph)
    if not len(links):
        raise InputError(f"split: {path} lists no link.")
    if links.shape[1] == 3:
        return distinct(graph, links[links[:, 0] != links[:, 1]])
    if not graph.has_edges(links).all():
        raise InputError(
            f"split: {path} lists pairs that are no edges, and not their relations. Add a column "
            "`relation`, or give the dataset `relation: false`."
        )
    return triples[graph.only(links).has_edges(triples[:, :2])]
