"""The network of `nn/dgcnn.py` and its gradients, one subgraph at a time.

A subgraph's states stay in the CPU's cache from the first layer to the last gradient. The last
graph convolution has one channel; here it has `WIDTH` like the others, and the rest stay zero.
"""

from typing import NamedTuple

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.blocks import aligned_zeros, multiply_add, store
from graphchorus.kernels.small_graphs import (
    WIDTH,
    attend,
    attention_gradients,
    average,
    average_gradients,
    load_state,
    repeated_state,
)
from graphchorus.kernels.small_layers import (
    ROWS,
    add_product,
    clear,
    dense,
    dense_gradients,
    layer,
    tanh,
    whole_rows,
)
from graphchorus.kernels.subgraphs import Subgraphs

LAYERS, CHANNELS, WINDOW, BRANCH, HIDDEN = 4, 16, 5, 64, 128
ZERO = np.float32(0)


class Weights(NamedTuple):
    """Each is inputs × outputs, with any bias in a last row. Gradients have the same shapes."""

    labels: Floats
    convolutions: Floats
    """One for each graph convolution after the first."""
    biases: Floats
    """One row for each graph convolution."""
    per_node: Floats
    """One for each graph convolution's states."""
    per_node_bias: Floats
    per_window: Floats
    """One for each place in a window."""
    per_window_bias: Floats
    local: Floats
    roles: Floats
    """Without a global branch it has no rows."""
    hidden: Floats
    output: Floats


class Transposes(NamedTuple):
    convolutions: Floats
    per_node: Floats
    per_window: Floats


class Batch(NamedTuple):
    subgraphs: Subgraphs
    chosen: Ints
    projected: Floats
    """X W for the nodes' features X, if there are any."""
    rows: Ints
    """For each node of each chosen subgraph in turn, its row of `projected`."""
    roles: Floats
    """Chosen × 2 × dimensions: each pair's global vectors, joined in both orders."""
    kept: Floats
    """Chosen × `HIDDEN`: what dropout multiplies the hidden layer by."""


class Nodes(NamedTuple):
    """Room for one subgraph's graph convolutions. Each stack has a table for every layer."""

    starts: Ints
    columns: Ints
    averaged: Floats
    alpha: Floats
    attended: Floats
    states: Floats
    spare: Floats
    channels: Floats
    keys: Ints
    ranks: Ints


class Head(NamedTuple):
    """Room for the layers after sort-pooling, or for their gradients."""

    ranked: Floats
    pooled: Floats
    windows: Floats
    flat: Floats
    """The windows that count, as one vector."""
    branches: Floats
    """The local branch's output, then the global one's for each order of the pair."""
    joined: Floats
    hidden: Floats
    roles: Floats
    active: Ints


def room_for_nodes(subgraphs: Subgraphs) -> Nodes:
    """Enough for the largest of them."""
    nodes = int(np.diff(subgraphs.starts).max(initial=0)) // ROWS * ROWS + ROWS
    entries = int(np.diff(subgraphs.indptr[subgraphs.starts]).max(initial=0)) + nodes
    averaged, attended, states, spare = _zeros(4, LAYERS, nodes, WIDTH)
    starts, columns = np.zeros(nodes + 1, np.uint32), np.zeros(entries, np.uint32)
    alpha, channels = _zeros(LAYERS, entries), _zeros(nodes, CHANNELS)
    keys, ranks = np.zeros((2, nodes), np.int32)
    return Nodes(starts, columns, averaged, alpha, attended, states, spare, channels, keys, ranks)


def room_for_head(weights: Weights) -> Head:
    inputs = len(weights.local) - 1
    count = inputs // WIDTH
    windows = _zeros(count + ROWS, WIDTH)
    return Head(
        ranked=_zeros(2 * (count + WINDOW - 1), CHANNELS),
        pooled=_zeros(count + ROWS + WINDOW, CHANNELS),
        windows=windows,
        flat=windows.reshape(-1)[:inputs],
        branches=_zeros(3, BRANCH),
        joined=_zeros(len(weights.hidden) - 1),
        hidden=_zeros(1, HIDDEN),
        roles=_zeros(len(weights.roles)),
        active=np.zeros(max(inputs, len(weights.roles), HIDDEN), np.uint32),
    )


def _zeros(*shape: int) -> Floats:
    return aligned_zeros(shape, np.float32)


@layer
def run(
    batch: Batch,
    w: Weights,
    attention: bool,
    nodes: Nodes,
    head: Head,
    logits: Floats,
    linked: Floats,
    transposes: Transposes,
    dw: Weights,
    dprojected: Floats,
    dhead: Head,
) -> None:
    """Write the `logits`. If `linked` has their truth, add the mean cross-entropy's gradients."""
    done = 0
    for b, chosen in enumerate(batch.chosen):
        first, stop = batch.subgraphs.starts[chosen], batch.subgraphs.starts[chosen + 1]
        n, labels = stop - first, batch.subgraphs.labels[first:stop]
        rows, done = batch.rows[done : done + n], done + n
        _add_loops(batch.subgraphs.indptr[first : stop + 1], batch.subgraphs.neighbours, nodes)
        _look_up(labels, w.labels, rows, batch.projected, nodes.spare[0])
        _convolve(n, w, attention, nodes)
        _sort_pool(n, w, nodes, head)
        logits[b] = _classify(w, batch.roles[b], batch.kept[b], head)
        if len(linked):
            error = np.float32((1 / (1 + np.exp(-logits[b])) - linked[b]) / len(linked))
            _classify_gradients(w, batch.roles[b], batch.kept[b], head, error, dw, dhead)
            _sort_pool_gradients(n, transposes, nodes, head, dw, dhead)
            _convolve_gradients(n, transposes, attention, nodes, dw)
            _look_up_gradients(labels, dw.labels, rows, dprojected, nodes.spare[0])


@layer
def _add_loops(indptr: Ints, neighbours: Ints, nodes: Nodes) -> None:
    """Write A + I."""
    starts, columns = nodes.starts, nodes.columns
    for i in range(len(indptr) - 1):
        start, own = starts[i], neighbours[indptr[i] : indptr[i + 1]]
        columns[start], starts[i + 1] = i, start + len(own) + 1
        row = columns[start + 1 :]
        for k in range(len(own)):
            row[k] = own[k]


@layer
def _look_up(labels: Ints, table: Floats, rows: Ints, projected: Floats, zw: Floats) -> None:
    for i in range(len(labels)):
        own = load_state(table, min(labels[i], len(table) - 1), 0)
        if len(rows):
            own = multiply_add(repeated_state(1), load_state(projected, rows[i], 0), own)
        store(zw, i, 0, own)


@layer
def _look_up_gradients(
    labels: Ints, dtable: Floats, rows: Ints, dprojected: Floats, dzw: Floats
) -> None:
    one = repeated_state(1)
    for i in range(len(labels)):
        own, label = load_state(dzw, i, 0), min(labels[i], len(dtable) - 1)
        store(dtable, label, 0, multiply_add(one, own, load_state(dtable, label, 0)))
        if len(rows):
            store(
                dprojected, rows[i], 0, multiply_add(one, own, load_state(dprojected, rows[i], 0))
            )


@layer
def _convolve(n: int, w: Weights, attention: bool, nodes: Nodes) -> None:
    """From the first layer's Z W, in the first spare table, to every layer's states."""
    starts, zw, padded = nodes.starts[: n + 1], nodes.spare[0], whole_rows(n)
    for t in range(LAYERS):
        if t:
            clear(zw, padded)
            add_product(zw, nodes.states[t - 1][:padded], w.convolutions[t - 1])
        h = nodes.averaged[t]
        average(starts, nodes.columns, zw, w.biases[t : t + 1], h)
        if attention:
            attend(starts, nodes.columns, h, nodes.alpha[t], nodes.attended[t])
        tanh(nodes.attended[t] if attention else h, nodes.states[t], n)


@layer
def _convolve_gradients(
    n: int, transposes: Transposes, attention: bool, nodes: Nodes, dw: Weights
) -> None:
    """From the gradient of `nodes.channels` to that of the first Z W, each in its own place."""
    starts, columns, padded = nodes.starts[: n + 1], nodes.columns, whole_rows(n)
    dzw, dz, dh = nodes.spare[0], nodes.spare[1], nodes.spare[2]
    for t in range(LAYERS - 1, -1, -1):
        z = nodes.states[t]
        clear(dz, padded)
        add_product(dz, nodes.channels[:padded], transposes.per_node[t])
        add_product(dw.per_node[t], z[:n].T, nodes.channels)
        if t < LAYERS - 1:
            add_product(dz, dzw[:padded], transposes.convolutions[t])
            add_product(dw.convolutions[t], z[:n].T, dzw)
        for i in range(n):
            for j in range(WIDTH):
                dz[i, j] *= np.float32(1) - z[i, j] * z[i, j]
        if attention:
            clear(dh, n)
            h, alpha, y = nodes.averaged[t], nodes.alpha[t], nodes.attended[t]
            attention_gradients(starts, columns, h, alpha, y, dz, dh)
        average_gradients(starts, columns, dh if attention else dz, dw.biases[t : t + 1], dzw)


@layer
def _sort_pool(n: int, w: Weights, nodes: Nodes, head: Head) -> None:
    """From the states to the windows: sort-pooling, and the 1-D convolutions around max-pooling."""
    channels, ranked, pooled, windows = nodes.channels, head.ranked, head.pooled, head.windows
    clear(channels, whole_rows(n))
    for t in range(LAYERS):
        add_product(channels, nodes.states[t][: whole_rows(n)], w.per_node[t])
    _rank(nodes.states[LAYERS - 1], nodes.keys[:n], nodes.ranks)
    clear(ranked, len(ranked))
    for i in range(n):
        for c in range(CHANNELS * (nodes.ranks[i] < len(ranked))):
            ranked[nodes.ranks[i], c] = channels[i, c]
    for p in range(len(ranked) // 2):
        for c in range(CHANNELS):
            larger = max(ranked[2 * p, c], ranked[2 * p + 1, c])
            pooled[p, c] = max(larger + w.per_node_bias[c], ZERO)
    count = len(head.flat) // WIDTH
    clear(windows, whole_rows(count))
    for t in range(WINDOW):
        add_product(windows, pooled[t : t + whole_rows(count)], w.per_window[t])
    for p in range(count):
        for c in range(WIDTH):
            windows[p, c] = max(windows[p, c] + w.per_window_bias[c], ZERO)


@layer
def _sort_pool_gradients(
    n: int, transposes: Transposes, nodes: Nodes, head: Head, dw: Weights, dhead: Head
) -> None:
    """From the windows' gradient to that of `nodes.channels`, which it replaces."""
    count, dwindows, dpooled = len(head.flat) // WIDTH, dhead.windows, dhead.pooled
    ranked, dranked = head.ranked, dhead.ranked
    for p in range(count):
        for c in range(WIDTH):
            dw.per_window_bias[c] += dwindows[p, c]
    clear(dpooled, len(dpooled))
    for t in range(WINDOW):
        add_product(dpooled[t:], dwindows[: whole_rows(count)], transposes.per_window[t])
        add_product(dw.per_window[t], head.pooled[t : t + count].T, dwindows)
    for p in range(len(ranked) // 2):
        for c in range(CHANNELS):
            own = dpooled[p, c] * np.float32(head.pooled[p, c] > 0)
            dw.per_node_bias[c] += own
            first = own * np.float32(ranked[2 * p, c] >= ranked[2 * p + 1, c])
            dranked[2 * p, c], dranked[2 * p + 1, c] = first, own - first
    clear(nodes.channels, n)
    for i in range(n):
        for c in range(CHANNELS * (nodes.ranks[i] < len(ranked))):
            nodes.channels[i, c] = dranked[nodes.ranks[i], c]


@layer
def _rank(states: Floats, keys: Ints, ranks: Ints) -> None:
    """By falling first column, rounded to 24 bits. Ties keep their order."""
    for i in range(len(keys)):
        keys[i] = np.rint(states[i, 0] * np.float32(2**24))
    # Counting is vectorised, and for a few hundred nodes quicker than sorting.
    for i in range(len(keys)):
        own, ahead = keys[i], np.int32(0)
        for j in range(len(keys)):
            ahead = np.int32(ahead + (np.int32(keys[j] + (np.int32(j) < np.int32(i))) > own))
        ranks[i] = ahead


@layer
def _classify(w: Weights, roles: Floats, kept: Floats, head: Head) -> np.float32:
    branches, joined, hidden = head.branches, head.joined, head.hidden
    dense(head.flat, w.local, branches, head.active)
    for order in range(2 * (len(w.roles) > 0)):
        dense(roles[order], w.roles, branches[1 + order :], head.active)
    for c in range(BRANCH):
        joined[c] = branches[0, c]
    for c in range(len(joined) - BRANCH):
        joined[BRANCH + c] = (branches[1, c] + branches[2, c]) / np.float32(2)
    dense(joined, w.hidden, hidden, head.active)
    logit: np.float32 = w.output[HIDDEN]
    for c in range(HIDDEN):
        logit += hidden[0, c] * kept[c] * w.output[c]
    return logit


@layer
def _classify_gradients(
    w: Weights, roles: Floats, kept: Floats, head: Head, error: np.float32, dw: Weights, dhead: Head
) -> None:
    """From the logit's gradient, `error`, to that of the windows."""
    hidden, dbranches, djoined, active = head.hidden, dhead.branches, dhead.joined, head.active
    dw.output[HIDDEN] += error
    for c in range(HIDDEN):
        dw.output[c] += error * kept[c] * hidden[0, c]
        dhead.hidden[0, c] = error * kept[c] * w.output[c] * np.float32(hidden[0, c] > 0)
    dense_gradients(head.joined, w.hidden, dhead.hidden, dw.hidden, djoined, active)
    for c in range(BRANCH):
        dbranches[0, c] = djoined[c]
    dense_gradients(head.flat, w.local, dbranches, dw.local, dhead.flat, active)
    for order in range(2 * (len(w.roles) > 0)):
        for c in range(BRANCH):
            rising = np.float32(head.branches[1 + order, c] > 0)
            dbranches[0, c] = djoined[BRANCH + c] * rising / np.float32(2)
        dense_gradients(roles[order], w.roles, dbranches, dw.roles, dhead.roles, active)
