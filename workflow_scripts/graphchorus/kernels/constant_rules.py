"""Rules with a constant, r(X, c) ← b(X, d), which are counted when a query needs them.

The holders of an attribute b(·, d) are the ends of the group of d and the reverse of b.
"""

import numpy as np

from graphchorus.common.arrays import Floats, Ints
from graphchorus.kernels.arcs import Arcs, degree_of, group_of, size_of, slot_of
from graphchorus.kernels.jit import kernel
from graphchorus.kernels.path_rules import keep_highest

COLUMNS = 9
"""Of each kernel: the three highest confidences; the best rule's attribute; the sum of the
confidences and of their squares; and three measures of likeness to the nodes that hold."""
FEWEST_HOLDERS, MOST_HOLDERS, MOST_ARCS = 16, 400, 200


@kernel()
def constant_answers(
    arcs: Arcs, queries: Ints, unseen: float, budget: int, column: int, slots: Ints, values: Floats
) -> None:
    """X is the node asked about, and c the answer. The attribute is a place among X's arcs.

    A rule's pairs are the other holders of its attribute that have any answer to the query.
    """
    n = len(arcs.groups)
    support, likeness = np.zeros(n, np.int32), np.zeros(n, np.float32)
    answers, alike, group_at = np.empty(n, np.int32), np.empty(n, np.int32), np.empty(n, np.int32)
    asked = np.full(n, -1)
    for k in range(len(queries)):
        (source, kind), own, rows, count = queries[k], slots[k], values[k], 0
        first, degree = arcs.starts[arcs.groups[source]], degree_of(arcs, source)
        stride = degree * FEWEST_HOLDERS // budget + 1
        share = max(budget * stride // max(degree, 1), FEWEST_HOLDERS)
        for place in range(0, degree, stride):
            holders, pairs, found, work = arcs.reverse[first + place], 0, 0, 0
            size = size_of(arcs, holders)
            rarity = np.log(n / size) / np.sqrt(size)
            for arc in range(arcs.starts[holders], arcs.starts[holders] + min(size, share)):
                holder = arcs.ends[arc]
                if asked[holder] != kind:
                    asked[holder], group_at[holder] = kind, group_of(arcs, holder, kind)
                group = group_at[holder]
                if group < 0 or holder == source:
                    continue
                if not likeness[holder]:
                    alike[count], count = holder, count + 1
                likeness[holder] += rarity
                pairs, taken = pairs + 1, min(size_of(arcs, group), MOST_ARCS)
                for at in range(arcs.starts[group], arcs.starts[group] + taken):
                    if not support[arcs.ends[at]]:
                        answers[found], found = arcs.ends[at], found + 1
                    support[arcs.ends[at]] += 1
                work += taken
                if pairs >= MOST_HOLDERS or work > 4 * share:
                    break
            for at in range(found):
                answer = answers[at]
                confidence, slot = support[answer] / (pairs + unseen), slot_of(own, rows, answer)
                if support[answer] > 1:
                    keep_highest(rows, slot, column, confidence, place)
                rows[slot, column + 4] += confidence / degree * stride
                rows[slot, column + 5] += confidence * confidence
                support[answer] = 0
        total = 1e-20
        for holder in alike[:count]:
            likeness[holder] /= np.sqrt(degree * degree_of(arcs, holder))
            total += likeness[holder] ** 2
        for holder in alike[:count]:
            group, near = group_at[holder], likeness[holder]
            taken = min(size_of(arcs, group), MOST_ARCS)
            for at in range(arcs.starts[group], arcs.starts[group] + taken):
                slot = slot_of(own, rows, arcs.ends[at])
                rows[slot, column + 6] = max(rows[slot, column + 6], near)
                rows[slot, column + 7] += near * near / total
                rows[slot, column + 8] += near * arcs.damping[at]
            likeness[holder] = 0


@kernel()
def constant_askers(
    arcs: Arcs, queries: Ints, unseen: float, budget: int, column: int, slots: Ints, values: Floats
) -> None:
    """c is the node asked about, and X the answer. The attribute is the group of its holders.

    A rule's pairs are all the holders. The surest rules are applied, until the budget is spent.
    """
    support, attributes = np.zeros(len(arcs.kinds), np.int32), np.empty(len(arcs.kinds), np.int32)
    for k in range(len(queries)):
        (source, kind), own, rows, count = queries[k], slots[k], values[k], 0
        known = group_of(arcs, source, kind)
        if known < 0:
            continue
        seen, work = 0, 0
        for node in arcs.ends[arcs.starts[known] : arcs.starts[known + 1]]:
            first, degree = arcs.starts[arcs.groups[node]], degree_of(arcs, node)
            for arc in range(first, first + degree, degree // budget + 1):
                holders = arcs.reverse[arc]
                if not support[holders]:
                    attributes[count], count = holders, count + 1
                support[holders] += 1
            seen, work = seen + 1, work + degree
            if work > budget:
                break
        scale, confidences = size_of(arcs, known) / seen, np.zeros(count)
        for at in range(count):
            holders, size = attributes[at], size_of(arcs, attributes[at])
            if holders != known and size > support[holders]:
                # Of a sample of the answers, one that holds says nothing of the others.
                estimate = min(1 + (support[holders] - 1) * scale, size - 1)
                confidences[at] = estimate / (size + unseen)
        work, useful = 0, np.flatnonzero(confidences)
        for at in useful[np.argsort(-confidences[useful], kind="mergesort")]:
            holders, confidence = attributes[at], confidences[at]
            size, share = size_of(arcs, holders), support[holders] / seen
            work += size
            if work > 2 * budget:
                break
            rarity = np.log(len(arcs.groups) / size)
            for arc in range(arcs.starts[holders], arcs.starts[holders + 1]):
                slot = slot_of(own, rows, arcs.ends[arc])
                if support[holders] > 1:
                    keep_highest(rows, slot, column, confidence, holders)
                rows[slot, column + 4] += confidence
                rows[slot, column + 5] += confidence * confidence
                rows[slot, column + 6] += share * rarity
                rows[slot, column + 7] += confidence * share
                rows[slot, column + 8] += confidence * arcs.damping[arc]
        support[attributes[:count]] = 0


@kernel()
def combine(slots: Ints, values: Floats, columns: Ints) -> Floats:
    """Queries × nodes: the highest confidence of any kind, and a little of the further ones."""
    table = np.zeros((len(slots), slots.shape[1] - 1), np.float32)
    for k in range(len(slots)):
        for node in range(table.shape[1]):
            slot = slots[k, node]
            if slot:
                highest, rest = 0.0, 0.0
                for column in columns:
                    highest = max(highest, values[k, slot, column])
                    rest += values[k, slot, column] + values[k, slot, column + 1]
                    rest += values[k, slot, column + 2] + 0.01 * np.sqrt(
                        values[k, slot, column + 5]
                    )
                table[k, node] = highest + 0.1 * (rest - highest)
    return table
