"""ensmallen's node2vec (Cappelletti et al., 2023) as an embedder, to be timed beside ours."""

import os
from functools import cache, lru_cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

import numpy as np
import pandas as pd

from graphchorus.methods.embedders.node2vec import Node2vec


@cache
def core():
    """The compiled library alone. Its Python package would also import a dataset downloader."""
    os.environ["RAYON_NUM_THREADS"] = "1"
    folder = Path(find_spec("ensmallen").origin).parent
    # The last is the fastest: `haswell` on x86, where there is also `core2`.
    path = max(folder.glob("ensmallen_*.so"))
    return module_from_spec(spec_from_file_location(path.name.partition(".")[0], path))


@lru_cache(1)
def peer_graph(graph):
    names = np.arange(graph.n_nodes).astype(str)
    peer = core().Graph.from_pd(
        edges_df=pd.DataFrame(names[graph.edges], columns=["subject", "object"]),
        nodes_df=pd.DataFrame({"name": names}),
        directed=False,
    )
    peer.enable()  # Its quicker, larger representation.
    return peer


class EnsmallenNode2vec(Node2vec):
    def embed(self, graph, context):
        peer = peer_graph(graph)
        model = core().models.SkipGram(
            embedding_size=self.dimensions,
            iterations=self.walks,
            walk_length=self.length,
            window_size=self.window,
            number_of_negative_samples=self.negatives,
            epochs=self.epochs,
            learning_rate=self.rate,
            return_weight=1 / self.p,
            explore_weight=1 / self.q,
            stochastic_downsample_by_degree=False,
            random_state=int(context.rng.integers(2**31)),
            verbose=False,
        )
        vectors = np.zeros((graph.n_nodes, self.dimensions), np.float32)
        vectors[np.array(peer.get_node_names(), int)] = model.fit_transform(peer)[0]
        vectors[graph.degrees == 0] = 0
        return vectors
