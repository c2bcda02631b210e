import numpy as np
from pydantic import Field
from scipy import sparse

from graphchorus.common.arrays import Arrays, Floats, Ints, Pairs
from graphchorus.graph.graph import Graph
from graphchorus.graph.stats import GraphStats
from graphchorus.graph.triples import as_answers, decode
from graphchorus.methods.answering import Answers, TripleScorer, TypedGraph
from graphchorus.methods.base import Context
from graphchorus.methods.costs import Cost, table_mb
from graphchorus.methods.vectors import unit_rows

EXAMPLES, FEWEST_EPOCHS, MOST_EPOCHS = 6_000_000, 3, 20
FEWEST_BATCHES = 40
MOST_CELLS = 2**24
"""By default the nodes' table has at most so many complex numbers, but at least 32 for each."""


class Complex(TripleScorer):
    """ComplEx (Trouillon et al., 2016): s(h, r, t) = Re⟨e_h, w_r, conj(e_t)⟩.

    It is trained as by Lacroix et al. (2018), with a softmax over the answers, a vector of its own
    for each relation's reverse, N3 regularisation and Adagrad. It also learns to tell the relation
    from its two ends (Chen et al., 2021). On a large graph the softmax is over a sample.
    """

    gpu = True

    dimensions: int | None = Field(None, gt=0)
    """Complex numbers in each vector. By default 128, or down to 32 beyond 130,000 nodes."""
    epochs: int | None = Field(None, gt=0)
    """Passes over the triples. By default 20, or down to 3 on a large graph."""
    batch_size: int = Field(500, gt=0)
    """The most queries in a step."""
    negatives: int = Field(250, gt=0)
    """Uniform nodes that compete with a batch's answers. If those are most nodes, all compete."""
    learning_rate: float = Field(0.1, gt=0)
    """Adagrad's. It falls over the second half of the epochs."""
    regularisation: float | None = Field(None, ge=0)
    """The weight of the cubed moduli. By default from 0.015 for 2,000 nodes to 0.05 for 22,000."""
    relation_weight: float = Field(0.5, ge=0)
    """The weight of the loss on relations."""

    def cost(self, stats: GraphStats) -> Cost:
        width, triples = 2 * self._dimensions(stats.nodes), stats.edges * (2 - stats.directed)
        rivals = min(stats.nodes, self.batch_size + self.negatives) + stats.relations
        seconds = 2 * triples * self._epochs(2 * triples) * (width + 40) * (rivals + 300) / 1.3e10
        return Cost.for_torch(stats).plus(
            4 * table_mb(stats.nodes, width) + triples / 5000, seconds
        )

    def answering_seconds(self, stats: GraphStats) -> float:
        return 1e-5 + stats.nodes * self._dimensions(stats.nodes) / 1e10

    def fit(self, graph: Graph, context: Context) -> Arrays:
        import torch

        from graphchorus.nn.complex import Loss, Table, train_complex
        from graphchorus.nn.training import repeatable

        typed, width = TypedGraph.of(graph), 2 * self._dimensions(graph.n_nodes)
        examples, sampled = typed.answers, graph.n_nodes > self.batch_size + self.negatives
        usual = float(np.clip(np.sqrt(graph.n_nodes) / 3000, 0.015, 0.05))
        with repeatable(context.rng, context.device):
            tables = [Table(rows, width, context.device) for rows in (graph.n_nodes, typed.kinds)]
            curve = train_complex(
                torch.from_numpy(examples).to(context.device),
                tables[0],
                tables[1],
                Loss(
                    usual if self.regularisation is None else self.regularisation,
                    self.relation_weight,
                ),
                epochs=self._epochs(len(examples)) if len(examples) else 0,
                batch_size=min(self.batch_size, max(len(examples) // FEWEST_BATCHES, 32)),
                negatives=self.negatives if sampled else None,
                learning_rate=self.learning_rate,
            )
        context.notes["curves"] = {"train_loss": curve}
        nodes, kinds = (table.values.cpu().numpy() for table in tables)
        # The last row serves every relation that it has not seen.
        return {"nodes": nodes, "kinds": np.vstack([kinds, np.zeros((1, width), np.float32)])}

    def carry(self, graph: Graph, fitted: Arrays, context: Context) -> Arrays:
        """A new node gets the direction in which its old neighbours' queries point."""
        assert graph.origin_nodes is not None
        model, new = {**fitted, "nodes": graph.from_origin(fitted["nodes"])}, graph.origin_nodes < 0
        answers = TypedGraph.of(graph).answers
        answers, total = answers[new[answers[:, 2]]], np.zeros_like(model["nodes"])
        np.add.at(total, answers[:, 2], _asking(model, answers))
        length = np.median(np.linalg.norm(fitted["nodes"], axis=1))
        model["nodes"][new] = length * unit_rows(total[new])
        return model

    def score_triples(
        self, graph: Graph, model: Arrays, triples: Pairs, context: Context
    ) -> Floats:
        scores = np.empty(len(triples), np.float32)
        for start in range(0, len(triples), 4096):
            asked = as_answers(graph, decode(graph, graph.encode(triples[start : start + 4096])))
            each = (_asking(model, asked) * model["nodes"][asked[:, 2]]).sum(axis=1)
            scores[start : start + 4096] = each.reshape(2, -1).mean(axis=0)
        return scores

    def answer(self, graph: Graph, model: Arrays, queries: Pairs, context: Context) -> Answers:
        z, count = model["nodes"], len(queries)
        if "exact" not in context.memory:
            # A matrix product rounds a row by its place, but far below a float32's last digit.
            context.memory["exact"] = z.T.astype(np.float64)
        table = (_asking(model, queries) @ context.memory["exact"]).astype(np.float32)

        def details(rows: Ints, nodes: Ints) -> Floats:
            """The log of the softmax, the reverse score, and likeness to h and to its answers."""
            if "lengths" not in context.memory:
                context.memory["lengths"] = np.linalg.norm(z, axis=1) + 1e-9
            lengths, cells = context.memory["lengths"], TypedGraph.of(graph).known.cells(queries)
            known = sparse.csr_array((1 / lengths[cells[1]], cells), table.shape)
            reverse = _product(z[queries[:, 0]], _kinds(model, queries[:, 1] ^ 1), -1)
            probes = np.stack([reverse, unit_rows(z[queries[:, 0]]), unit_rows(known @ z)], axis=2)
            parts = np.split(nodes, np.searchsorted(rows, np.arange(1, count)))
            back, *alike = np.vstack([z[own] @ p for own, p in zip(parts, probes, strict=True)]).T
            highest, own = table.max(axis=1), table[rows, nodes]
            total = highest + np.log(np.exp((table - highest[:, None]).clip(-30)).sum(axis=1))
            cosines = (each / lengths[nodes] for each in alike)
            return np.column_stack([own - total[rows], back, own + back, *cosines, lengths[nodes]])

        return Answers(table, details)

    def _dimensions(self, nodes: int) -> int:
        return self.dimensions or int(np.clip(MOST_CELLS // nodes // 16 * 16, 32, 128))

    def _epochs(self, examples: int) -> int:
        usual = np.clip(round(EXAMPLES / max(examples, 1)), FEWEST_EPOCHS, MOST_EPOCHS)
        return self.epochs or int(usual)


def _kinds(model: Arrays, kinds: Ints) -> Floats:
    return np.asarray(model["kinds"][kinds.clip(max=len(model["kinds"]) - 1)])


def _asking(model: Arrays, queries: Ints) -> Floats:
    return _product(model["nodes"][queries[:, 0]], _kinds(model, queries[:, 1]), 1)


def _product(a: Floats, b: Floats, sign: int) -> Floats:
    """a · b, or with the sign −1, a · conj(b)."""
    (p, q), (r, s) = np.split(a, 2, axis=1), np.split(b, 2, axis=1)
    return np.hstack([p * r - sign * q * s, q * r + sign * p * s])
