"""Encoding a graph's texts with a pretrained sentence model."""

import numpy as np

from graphchorus.common.arrays import Arrays
from graphchorus.common.errors import InputError
from graphchorus.graph.graph import Graph
from graphchorus.graph.sentences import (
    all_texts,
    sentence_columns,
    with_sentences,
    without_sentences,
)
from graphchorus.steps.importing import ImportGraph
from graphchorus.steps.step import Artifact, Inputs, Output, Outputs, Step

SAME_MODEL = 0.999
"""The least cosine between a text's vectors from one model, on any two devices."""


class EmbedTexts(Step):
    rule = "embed_texts"
    vectors = Output[Arrays]("vectors.npz")

    graph: Artifact[Graph]
    """Known by its texts alone, so that new edges or labels do not encode them again."""
    model: str

    @property
    def gpu(self) -> bool:
        return True

    def run(self, inputs: Inputs) -> Outputs:
        from graphchorus.nn.sentences import sentence_vectors

        texts = all_texts(inputs.load(self.graph))
        return {self.vectors: {"vectors": sentence_vectors(texts, self.model, inputs.device)}}


class AddSentences(ImportGraph):
    read: Artifact[Graph]
    vectors: Artifact[Arrays]

    def run(self, inputs: Inputs) -> Outputs:
        vectors = inputs.load(self.vectors)["vectors"]
        return self.outputs_of(with_sentences(inputs.load(self.read), vectors))


def with_sentences_like(fitted: Graph, newer: Graph, device: str) -> Graph:
    """`newer` is matched to `fitted`. Only the texts that are new need the sentence model."""
    if (vectors := without_sentences(fitted)[1]) is None:
        return newer
    known = dict(zip(all_texts(fitted), vectors, strict=True)) | {"": 0 * vectors[0]}
    if unseen := sorted(set(all_texts(newer)) - known.keys()):
        from graphchorus.nn.sentences import sentence_vectors

        # The model's folder may have moved since the fit.
        moved = newer.receipt.get("keys", {}).get("text_model")
        name, probe = moved or sentence_columns(fitted)[0]["model"], max(known)
        again, *new = sentence_vectors([probe, *unseen], name, device)
        if again.shape != known[probe].shape or again @ known[probe] < SAME_MODEL:
            raise InputError(
                f"text_model: {name!r} does not give the vectors that this model was fitted on. "
                "Read the newer graph with that sentence model as its `text_model`, or fit again."
            )
        known |= zip(unseen, new, strict=True)
    return with_sentences(newer, np.array([known[text] for text in all_texts(newer)]))
