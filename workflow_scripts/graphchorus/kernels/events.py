"""One pass over a graph's events, which describes each pair as it stood at a time."""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints, Pairs
from graphchorus.kernels.blocks import prefetch_item
from graphchorus.kernels.jit import inlined, kernel

LATEST, LATEST_IN_PATHS = 64, 8
"""A node's latest partners that are searched for shared ones, and for paths of three."""
AHEAD = 2
SENT, RECEIVED, MET = range(3)
"""A node's kinds of event. It has met a partner at their first event, whichever its direction."""
COUNT, FIRST, PREVIOUS, LAST = range(4)
OF_A_TALLY = (
    *("count", "first_rows", "previous_rows", "last_rows"),
    *("first_time", "previous_time", "last_time"),
)
"""Then come its decayed counts. An age is given as 1 / (1 + age), and as 0 if there is none."""
AROUND = (
    *("common", "allocation", "common_slow", "allocation_slow", "common_fast", "allocation_fast"),
    *("latest_common", "paths", "paths_slow", "paths_fast", "paths_allocation"),
    *("weight", "reverse_weight", "source_circle", "target_circle"),
    *("source_turn", "target_turn"),
)


class Events(NamedTuple):
    """In the order of their times."""

    pairs: Pairs
    weights: Floats
    clocks: Floats
    """Events × 2: the events up to and at each one's time, and that time, each in its unit."""
    rates: Floats
    """Decays × 2: how fast each goes by those clocks."""
    indptr: Ints
    indices: Ints
    """Whom each node ever meets, in order. A place in it is a slot: one direction of a pair."""
    oriented: bool
    ties: Ints
    """Without orientation, what says which of two nodes of one degree comes first."""


class State(NamedTuple):
    """A tally counts one kind of event: each slot has one, and then each node three."""

    tallies: Ints
    """Their counts, and the numbers of their first and of their last two events."""
    decayed: Floats
    """Tallies × decays, as of the last event."""
    weights: Floats
    touched: Ints
    """Each slot's last event in either direction, or −1."""
    latest: Ints
    """From the start of each node's row, the slots of its latest partners."""


@kernel(nogil=True)
def describe_in_time(
    events: Events, state: State, done: int, pairs: Pairs, earlier: Ints, now: Floats, reach: Floats
) -> Floats:
    """Pairs × features, each from its `earlier` events, at the clocks `now`.

    `earlier` must not fall, nor start below the events that are `done`, which `state` holds. A tie
    counts half at the age of `reach`, a slow and a fast one, on the first clock.
    """
    width, slots = len(OF_A_TALLY) + len(events.rates), len(events.indices)
    table = np.zeros((len(pairs), 8 * width + len(AROUND)), np.float32)
    for k in range(len(pairs)):
        while done < earlier[k]:
            _prefetch_ahead(events, state, done)
            _record(events, state, done)
            done += 1
        u, v = pairs[k]
        if not events.oriented and (_degree(state, v), events.ties[v]) < (
            _degree(state, u),
            events.ties[u],
        ):
            u, v = v, u
        row = table[k]
        for way, (a, b) in enumerate(((u, v), (v, u))):
            slot = _slot(events, a, b)
            if slot >= 0:
                _describe(events, state, slot, now[k], row[way * width :])
                row[8 * width + 11 + way] = state.weights[slot]
            for kind in range(3):
                place = (2 + 3 * way + kind) * width
                _describe(events, state, slots + 3 * a + kind, now[k], row[place:])
            row[8 * width + 15 + way] = _turn(events, state, a, slot)
            row[8 * width + 13 + way] = _circle(events, state, a, now[k, 0], reach[1])
        _shared(events, state, u, v, now[k, 0], reach, row[8 * width :])
        _paths(events, state, u, v, now[k, 0], reach, row[8 * width + 7 :])
    return table


@inlined
def _prefetch_ahead(events: Events, state: State, event: int) -> None:
    """Recording waits for memory. Each stage here reads what the one before has fetched."""
    pairs, slots = events.pairs, len(events.indices)
    if event + 3 * AHEAD >= len(pairs):
        return
    for end in range(2):
        node = pairs[event + 3 * AHEAD, end]
        prefetch_item(events.indptr, node)
        for kind in (SENT, MET):
            _prefetch_row(state.tallies, slots + 3 * node + kind)
            _prefetch_row(state.decayed, slots + 3 * node + kind)
        node = pairs[event + 2 * AHEAD, end]
        prefetch_item(events.indices, events.indptr[node])
        prefetch_item(state.latest, events.indptr[node])
        for kind in range(3):
            _prefetch_row(events.clocks, state.tallies[slots + 3 * node + kind, LAST])
        slot = _slot(events, pairs[event + AHEAD, end], pairs[event + AHEAD, 1 - end])
        _prefetch_row(state.tallies, slot)
        _prefetch_row(state.decayed, slot)
        prefetch_item(state.weights, slot)
        prefetch_item(state.touched, slot)


@inlined
def _prefetch_row(table: Floats | Ints, row: int) -> None:
    prefetch_item(table, row * table.shape[1])


@inlined
def _record(events: Events, state: State, event: int) -> None:
    u, v, slots = events.pairs[event, 0], events.pairs[event, 1], len(events.indices)
    for way, (a, b) in enumerate(((u, v), (v, u))):
        slot, sends = _slot(events, a, b), way == 0 or not events.oriented
        if sends:
            _count(events, state, slot, event)
            state.weights[slot] += events.weights[event]
        _count(events, state, slots + 3 * a + (SENT if sends else RECEIVED), event)
        if state.touched[slot] < 0:
            _count(events, state, slots + 3 * a + MET, event)
        state.touched[slot], moved = event, slot
        for at in range(events.indptr[a], events.indptr[a] + min(_degree(state, a), LATEST)):
            state.latest[at], moved = moved, state.latest[at]
            if moved == slot:
                break


@inlined
def _count(events: Events, state: State, tally: int, event: int) -> None:
    own, clocks = state.tallies, events.clocks
    if not own[tally, COUNT]:
        own[tally, FIRST] = own[tally, LAST] = event
    last = own[tally, LAST]
    rows, time = clocks[event, 0] - clocks[last, 0], clocks[event, 1] - clocks[last, 1]
    for s in range(len(events.rates)):
        state.decayed[tally, s] = 1 + state.decayed[tally, s] * _decay(events, s, rows, time)
    own[tally, PREVIOUS], own[tally, LAST] = last, event
    own[tally, COUNT] += 1


@inlined
def _describe(events: Events, state: State, tally: int, now: Floats, out: Floats) -> None:
    own, clocks = state.tallies, events.clocks
    if not own[tally, COUNT]:
        return
    out[COUNT] = own[tally, COUNT]
    for which in (FIRST, PREVIOUS, LAST):
        if which != PREVIOUS or own[tally, COUNT] > 1:
            for clock in range(2):
                out[3 * clock + which] = 1 / (1 + now[clock] - clocks[own[tally, which], clock])
    rows, time = now[0] - clocks[own[tally, LAST], 0], now[1] - clocks[own[tally, LAST], 1]
    for s in range(len(events.rates)):
        out[len(OF_A_TALLY) + s] = state.decayed[tally, s] * _decay(events, s, rows, time)


@inlined
def _shared(
    events: Events, state: State, u: int, v: int, now: float, reach: Floats, out: Floats
) -> None:
    if _degree(state, v) < _degree(state, u):
        u, v = v, u
    for at in range(events.indptr[u], events.indptr[u] + min(_degree(state, u), LATEST)):
        near = state.latest[at]
        between = events.indices[near]
        far = _slot(events, v, between)
        if far < 0 or state.touched[far] < 0:
            continue
        share = 1 / _degree(state, between)
        out[0] += 1
        out[1] += share
        for s in range(2):
            fresh = _fresh(events, state, near, now, reach[s])
            fresh *= _fresh(events, state, far, now, reach[s])
            out[2 + 2 * s] += fresh
            out[3 + 2 * s] += fresh * share
            if s:
                out[6] = max(out[6], fresh)


@inlined
def _paths(
    events: Events, state: State, u: int, v: int, now: float, reach: Floats, out: Floats
) -> None:
    starts = events.indptr
    for i in range(starts[u], starts[u] + min(_degree(state, u), LATEST_IN_PATHS)):
        for j in range(starts[v], starts[v] + min(_degree(state, v), LATEST_IN_PATHS)):
            near, far = state.latest[i], state.latest[j]
            a, b = events.indices[near], events.indices[far]
            middle = _slot(events, a, b)
            if a == v or b == u or middle < 0 or state.touched[middle] < 0:
                continue
            out[0] += 1
            for s in range(2):
                fresh = _fresh(events, state, near, now, reach[s])
                fresh *= _fresh(events, state, middle, now, reach[s])
                out[1 + s] += fresh * _fresh(events, state, far, now, reach[s])
            out[3] += 1 / np.sqrt(_degree(state, a) * _degree(state, b))


@inlined
def _circle(events: Events, state: State, node: int, now: float, reach: float) -> float:
    """How lately its latest partners have been active, on average."""
    start, count, total = events.indptr[node], min(_degree(state, node), LATEST_IN_PATHS), 0.0
    for at in range(start, start + count):
        theirs = state.latest[events.indptr[events.indices[state.latest[at]]]]
        total += _fresh(events, state, theirs, now, reach)
    return total / max(count, 1)


@inlined
def _turn(events: Events, state: State, node: int, slot: int) -> float:
    """1 / k if the slot is that of its kth latest partner."""
    for k in range(min(_degree(state, node), LATEST)):
        if state.latest[events.indptr[node] + k] == slot:
            return 1 / (k + 1)
    return 0.0


@inlined
def _fresh(events: Events, state: State, slot: int, now: float, reach: float) -> float:
    return float(reach / (reach + now - events.clocks[state.touched[slot], 0]))


@inlined
def _decay(events: Events, s: int, rows: float, time: float) -> float:
    exponent = events.rates[s, 0] * rows + events.rates[s, 1] * time
    return float(np.exp(-exponent)) if exponent < 20 else 0.0


@inlined
def _degree(state: State, node: int) -> int:
    return np.int64(state.tallies[len(state.touched) + 3 * node + MET, COUNT])  # type: ignore[return-value]


@inlined
def _slot(events: Events, u: int, v: int) -> int:
    low, high = np.int64(events.indptr[u]), np.int64(events.indptr[u + 1])
    end = high
    while low < high:
        middle = (low + high) >> 1
        if events.indices[middle] < v:
            low = middle + 1
        else:
            high = middle
    return int(low) if low < end and events.indices[low] == v else -1
