"""Scoring each pair from the events strictly before its own time.

Nothing later may reach a score: not through the graph, nor through what the method learned, nor
through the numbers of the nodes.
"""

from dataclasses import replace
from zlib import crc32

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.common.progress_bar import progress_bar
from graphchorus.common.threads import single_threaded
from graphchorus.graph.ends import ends_of
from graphchorus.graph.graph import Graph
from graphchorus.methods.base import LinkScorer
from graphchorus.methods.fitted import Fitted
from graphchorus.methods.registry import MethodSpec
from graphchorus.methods.scorers._timed import TimedScorer
from graphchorus.steps.fits import Fits
from graphchorus.tasks.base.model import Model

ON = "$on"
"""Among the inputs of an unfitted method, the one that makes its graph."""
FEWEST_EVENTS, GROWTH = 20, 1.25
"""For times that the fit has seen, it is made anew from each such count of the first events."""


def scores_in_time(
    model: Model, fit: Fitted, unfitted: Fitted, pairs: Pairs, times: Floats
) -> Floats:
    """A pair gets 0 if no event precedes it, or too few for the method to learn from."""
    order, fitted = _by_arrival(model.graph), model.fitted_graph.structure()
    graph = model.structure.subgraph(order)
    pairs = np.hstack([np.argsort(order)[pairs[:, :2]], pairs[:, 2:]])
    moments, scores = np.sort(graph.times), np.zeros(len(pairs))
    counts = np.ceil(FEWEST_EVENTS * GROWTH ** np.arange(100))
    usable = np.append(0, counts)[np.searchsorted(counts, np.searchsorted(moments, times), "right")]
    bare = replace(graph, origin=None, origin_nodes=None)
    if not any(not isinstance(p.method, LinkScorer) or p.method.learns() for p in fit.walk()):
        # Even such a method may take a scale from its origin.
        return _from_earlier_events(fit, bare, pairs, times, model.device)
    stages = np.where(times <= fitted.times.max(), usable, -1).astype(int)
    for stage in np.unique(stages[stages != 0]):
        own, origin, nodes = fit, fitted, order if graph.origin is None else graph.origin_nodes
        if stage > 0:
            past = bare.before(np.nextafter(moments[stage - 1], np.inf))
            origin = past.subgraph(np.flatnonzero(past.degrees))
            nodes = np.where(past.degrees > 0, np.arange(graph.n_nodes), -1)
            own = Fits(origin, unfitted.seed, device=model.device).fitted(_spec(unfitted))
        rows, whole = stages == stage, replace(graph, origin=origin, origin_nodes=nodes)
        scores[rows] = _from_earlier_events(own, whole, pairs[rows], times[rows], model.device)
    return scores


def _from_earlier_events(
    fit: Fitted, graph: Graph, pairs: Pairs, times: Floats, device: str
) -> Floats:
    if isinstance(fit.method, TimedScorer):
        with single_threaded():
            if (found := fit.method.score_at(graph, fit.arrays, ends_of(pairs), times)) is not None:
                return found
    earlier, scores = np.searchsorted(np.sort(graph.times), times), np.zeros(len(pairs))
    distinct = np.unique(earlier[earlier > 0])
    with progress_bar("graphchorus: scoring at each time", len(distinct)) as advance:
        for count in distinct:
            past = graph.before(times[rows := earlier == count][0])
            nodes = np.union1d(past.edges, pairs[rows, :2])
            asked = np.hstack([np.searchsorted(nodes, pairs[rows, :2]), pairs[rows, 2:]])
            past = past.subgraph(nodes)
            fresh = fit.carried(past, None, device, {}) if past.origin else replace(fit)
            scores[rows] = fresh.score(past, asked, device)["scores"]
            advance(1, "")
    return scores


def _by_arrival(graph: Graph) -> Ints:
    """The nodes by their first events, and within one time by a hash of their ids."""
    assert graph.rows is not None
    first = np.full(graph.n_nodes, np.inf)
    np.minimum.at(first, graph.rows.pairs, graph.times[:, None])
    hashes = np.array([crc32(id_.encode(errors="replace")) for id_ in graph.ids])
    return np.lexsort([np.zeros(len(first)) if graph.sides is None else graph.sides, hashes, first])


def _spec(unfitted: Fitted) -> MethodSpec:
    inputs = {name: _spec(part) for name, part in unfitted.inputs.items()}
    on = inputs.pop(ON, None)
    return MethodSpec(unfitted.method, inputs, on)
