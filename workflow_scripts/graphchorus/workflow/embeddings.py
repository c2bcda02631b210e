"""Planning the embeddings that are exported by node id."""

from collections.abc import Sequence

from graphchorus.methods.base import EdgeEmbedder, Embedder
from graphchorus.methods.costs import Cost
from graphchorus.methods.registry import MethodSpec
from graphchorus.steps.datasets import Dataset
from graphchorus.steps.step import Artifact, Job
from graphchorus.tasks.base import AnyTask


def embedding_files(experiments: Sequence[AnyTask]) -> dict[str, Artifact]:
    """Each listed embedder, fitted on the whole graph with its first experiment's first seed."""
    files: dict[str, Artifact] = {}
    for experiment in reversed(experiments):
        for dataset in experiment.datasets:
            for name, spec in experiment.specs(dataset).items():
                place, seed = f"{dataset.name}/embeddings/{name}", experiment.seeds[0]
                if isinstance(spec.method.step, Embedder):
                    files[f"{place}.parquet"] = _export(dataset, spec.method, seed, "nodes")
                if isinstance(spec.method.step, EdgeEmbedder):
                    files[f"{place}.edges.parquet"] = _export(dataset, spec.method, seed, "edges")
    return files


def _export(dataset: Dataset, spec: MethodSpec, seed: int, rows: str) -> Artifact:
    job = Job(
        "export_embedding",
        "export_embedding",
        spec.name,
        f"{spec.name} for the {rows} of {dataset.name}",
        {"rows": rows},
        dataset.graph | {"embedding": dataset.whole(seed).result(spec)},
        cost=Cost.for_size(dataset.stats),
    )
    return job / "embedding.parquet"
