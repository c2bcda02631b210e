"""Why a node is listed: the known members near it, and the features that speak for it."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr
from scipy.special import logit

from graphchorus.common.arrays import Bools, Floats, Ints
from graphchorus.graph.features import raw_features, standardise_columns
from graphchorus.graph.graph import Graph
from graphchorus.tasks.nodes.tables import SEVERAL

SHOWN, ROWS_AT_ONCE = 3, 2000
NOTABLE = 0.1
"""The least that a feature must add to a node's log-odds to be named."""


class Evidence:
    def __init__(self, graph: Graph) -> None:
        strengths = graph.adjacency.sum(axis=1)
        self.graph, self.scale = graph, np.where(strengths > 0, strengths, 1) ** -0.5
        self.names = np.array(graph.names or graph.ids, object)

    def nearest_members(self, nodes: Ints, members: Ints) -> list[str]:
        """By walks of one step and two, in which a hub counts little. Never the node itself."""
        stay = sparse.eye_array(self.graph.n_nodes, format="csr")
        arriving, found = (self._steps(members) + stay[members]).T.tocsr(), []
        for rows in np.split(nodes, range(ROWS_AT_ONCE, len(nodes), ROWS_AT_ONCE)):
            closeness = self._steps(rows) @ arriving
            closeness.data[members[closeness.indices] == rows.repeat(np.diff(closeness.indptr))] = 0
            found += _named(closeness, self.names[members])
        return found

    def telling_features(self, nodes: Ints, scores: Floats) -> list[str]:
        """Those that raise a node most in a linear fit to the model's log-odds of all nodes."""
        x, y = self._features, logit(scores.astype(np.float64).clip(1e-7, 1 - 1e-7))
        mean = x.mean(axis=0)
        centred = LinearOperator(
            x.shape, lambda w: x @ w - mean @ w, lambda r: x.T @ r - mean * r.sum(), dtype=float
        )
        weights = lsqr(centred, y - y.mean(), damp=np.sqrt(len(y)) / 10, iter_lim=20)[0]
        effects = x[nodes]
        effects.data = (effects.data - mean[effects.indices]) * weights[effects.indices]
        names = self.graph.feature_names or [f"feature {k}" for k in range(x.shape[1])]
        measured = np.bincount(x.indices[x.data != 1], minlength=x.shape[1]) > 0
        measured &= ~self._of_text
        levels = np.where(measured, np.where(weights > 0, "high ", "low "), "").astype(object)
        # A sentence model's columns bear one name, and tell something only together.
        titles, places = np.unique(levels + np.array(names, object), return_inverse=True)
        effects = effects @ sparse.eye_array(len(titles), format="csr")[places]
        effects.data[effects.data < NOTABLE] = 0
        return _named(effects, titles)

    def _steps(self, nodes: Ints) -> sparse.csr_array:
        """These rows of D^-½ A D^-½."""
        rows = self.graph.adjacency[nodes]
        rows.data *= self.scale[nodes].repeat(np.diff(rows.indptr))
        rows.data *= self.scale[rows.indices]
        return rows

    @cached_property
    def _of_text(self) -> Bools:
        graph, names = self.graph, self.graph.feature_names or [""]
        worded = tuple(f"{e['column']}: " for e in graph.feature_encoding if e["kind"] == "words")
        return np.array([name in graph.texts or name.startswith(worded) for name in names])

    @cached_property
    def _features(self) -> sparse.csr_array:
        return standardise_columns(raw_features(self.graph))


def _named(table: sparse.csr_array, names: np.ndarray) -> list[str]:
    """The names of each row's greatest entries above 0. The table is used up."""
    found: list[list[str]] = [[] for _ in range(table.shape[0])]
    rows = np.arange(len(found)).repeat(np.diff(table.indptr))
    filled = np.flatnonzero(np.diff(table.indptr))
    for _ in range(SHOWN if table.nnz else 0):
        greatest = np.zeros(len(found))
        greatest[filled] = np.maximum.reduceat(table.data, table.indptr[filled])
        entries = np.flatnonzero((table.data == greatest[rows]) & (table.data > 0))
        entries = entries[np.unique(rows[entries], return_index=True)[1]]
        for row, name in zip(rows[entries].tolist(), names[table.indices[entries]], strict=True):
            found[row].append(name)
        table.data[entries] = 0
    return [SEVERAL.join(each) for each in found]
