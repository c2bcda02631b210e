"""Planning the embeddings that are exported by node id."""

from collections.abc import Sequence

from graphchorus.methods.base import EdgeEmbedder, Embedder
from graphchorus.methods.costs import Cost
from graphchorus.methods.recipes import Recipe
from graphchorus.study.datasets import Dataset
from graphchorus.study.jobs import Artifact, Job
from graphchorus.study.tasks.base import AnyExperiment


def embedding_files(experiments: Sequence[AnyExperiment]) -> dict[str, Artifact]:
    """Each listed embedder, fitted on the whole graph with its first experiment's first seed."""
    files: dict[str, Artifact] = {}
    for experiment in reversed(experiments):
        for dataset in experiment.datasets:
            for name, recipe in experiment.recipes(dataset).items():
                place, seed = f"{dataset.name}/embeddings/{name}", experiment.seeds[0]
                if isinstance(recipe.method.step, Embedder):
                    files[f"{place}.parquet"] = _export(dataset, recipe.method, seed, "nodes")
                if isinstance(recipe.method.step, EdgeEmbedder):
                    files[f"{place}.edges.parquet"] = _export(dataset, recipe.method, seed, "edges")
    return files


def _export(dataset: Dataset, recipe: Recipe, seed: int, rows: str) -> Artifact:
    job = Job(
        "export_embedding",
        "export_embedding",
        recipe.name,
        f"{recipe.name} for the {rows} of {dataset.name}",
        {"rows": rows},
        dataset.graph | {"embedding": dataset.whole(seed).result(recipe)},
        cost=Cost.for_size(dataset.facts),
    )
    return job / "embedding.parquet"
