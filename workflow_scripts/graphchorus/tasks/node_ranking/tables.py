"""Ranked nodes by name, and what to expect of them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.common.seeding import generator
from graphchorus.graph.graph import Graph
from graphchorus.graph.size import is_large
from graphchorus.tasks.node_ranking.evidence import Evidence
from graphchorus.tasks.nodes.holdout import eligible
from graphchorus.tasks.nodes.tables import (
    class_names,
    has_evidence,
    predicted_labels,
    with_node_columns,
)

LISTED, NEXT = 100, 20
"""The rows of each of several classes, and those that the headline speaks of."""
EXPLAINED = 10_000
"""On a large graph, a list gives its evidence in only so many rows."""


@dataclass(frozen=True, eq=False)
class Ranking:
    graph: Graph
    sought: Ints
    scores: Floats
    """Nodes × classes. Without a `curve`, they are calibrated probabilities."""
    uses_features: bool
    curve: Floats | None = None
    """Without negatives, the backtests' hit rate by score or, for one class, by minus the rank."""

    def table(self, most: int = LISTED, only: Bools | None = None) -> pd.DataFrame:
        """Unknown nodes first, and members last. Each of several classes has `most` rows.

        With `only`, each class has the rows of those nodes instead.
        """
        graph, several = self.graph, len(self.sought) > 1
        assert graph.labels is not None
        evidence, labelled, parts = Evidence(graph), graph.labelled, []
        possible, informed = eligible(graph, labelled), has_evidence(graph, self.uses_features)
        shuffled = generator(0, "ties").permutation(graph.n_nodes)
        for k in self.sought.tolist():
            scores, members = self.scores[:, k].astype(np.float64), graph.labels[:, k].copy()
            known = labelled if self.curve is None else members
            group = np.select([~possible, members, known], [3, 2, 1])
            nodes = shuffled[np.lexsort([-scores[shuffled], group[shuffled]])]
            places = np.arange(min(most, len(nodes)) if several else len(nodes))
            places = places if only is None else np.flatnonzero(only[nodes])
            nodes = nodes[places]
            explained = nodes[:EXPLAINED] if is_large(graph) and only is None else nodes
            chances, rest = scores[nodes], [""] * (len(nodes) - len(explained))
            if self.curve is not None:
                merits = chances if several else -places
                chances = np.where(known[nodes], np.nan, np.interp(merits, *self.curve))
            part = {
                "class": np.full(len(nodes), graph.classes[k], object),
                "rank": places + 1,
                "id": nodes,
                "score": scores[nodes],
                "hit_chance": np.where(possible[nodes], chances, np.nan).round(6),
                "known": known[nodes],
                "nearest_members": evidence.nearest_members(explained, members.nonzero()[0]) + rest,
            }
            if self.uses_features and graph.features is not None:
                part["telling_features"] = evidence.telling_features(explained, scores) + rest
            parts.append(part)
        table = pd.DataFrame({name: np.concatenate([p[name] for p in parts]) for name in parts[0]})
        nodes = table["id"].to_numpy()
        table = table.assign(id=graph.id_values[nodes], no_evidence=~(informed & possible)[nodes])
        if self.curve is None:
            table["known_label"] = class_names(graph, graph.labels[nodes])
        return with_node_columns(table, graph, nodes)

    def labels(self, threshold: float) -> pd.DataFrame:
        """Of two classes, the sought one wherever its chance is above the threshold."""
        (k,) = self.sought
        favoured = np.where(self.scores[:, k] > threshold, k, 1 - k)
        probabilities = np.where(np.arange(2) == k, self.scores[:, [k]], 1 - self.scores[:, [k]])
        return predicted_labels(self.graph, probabilities, self.uses_features, favoured=favoured)

    def outlook(self, table: pd.DataFrame, base_rate: float) -> str:
        """What the top of its table is worth or, where no node is unknown, that of a new one."""
        classes, listed = len(self.sought), table[~table["known"] & table["hit_chance"].notna()]
        chances = listed.groupby("class").head(NEXT)["hit_chance"].to_numpy()
        if not len(listed) and self.curve is None:
            chances = np.sort(self.scores[self.graph.labelled][:, self.sought], axis=0)[-NEXT:]
        count, hits = chances.size / classes, chances.sum() / classes
        name = repr(self.graph.classes[self.sought[0]]) if classes == 1 else "a class"
        expected = f"expect about {hits:.{int(hits < 3)}f}; guessing gets {count * base_rate:.2g}."
        if len(listed):
            return f"Of the next {count:.0f} for {name}, {expected}"
        return (
            f"No node is unknown, so the list starts with the non-members most like {name}. "
            f"Of the first {count:.0f} among as many new nodes, {expected}"
        )
