"""Vectors of texts, from a pretrained sentence model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from graphchorus.common.arrays import Floats
from graphchorus.common.errors import InputError
from graphchorus.common.progress import progress
from graphchorus.nn.training import repeatable

TEXTS_AT_ONCE = 1024


def sentence_vectors(texts: Sequence[str], name: str, device: str) -> Floats:
    """Rows of length 1, and of zeros for a blank text. `name` is a folder, or a model of the hub.

    Only weights in safetensors are read, and no code that comes with the model is run.
    """
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils.logging import disable_progress_bar
    except ImportError:
        raise InputError(
            "text_model: it needs sentence-transformers. Run `pip install 'graphchorus[text]'`."
        ) from None

    disable_progress_bar()
    distinct = sorted(set(texts) - {""}) or ["."]
    with repeatable(np.random.default_rng(0), device):
        try:
            model = SentenceTransformer(
                name, device=device, trust_remote_code=False, model_kwargs={"use_safetensors": True}
            )
        except (OSError, ValueError) as error:
            raise InputError(
                f"text_model: cannot load {name!r}. Name a sentence model with safetensors and "
                f"without code of its own: one on Hugging Face, or a folder from {Path.cwd()}. "
                f"The library says: {str(error).partition(chr(10))[0]}"
            ) from None
        blocks = [
            model.encode(distinct[k : k + TEXTS_AT_ONCE], normalize_embeddings=True)
            for k in progress(range(0, len(distinct), TEXTS_AT_ONCE), "blocks of texts")
        ]
    vectors = np.vstack([np.zeros_like(blocks[0][:1]), *blocks], dtype=np.float32)
    places = {text: place for place, text in enumerate(["", *distinct])}
    return np.asarray(vectors[[places[text] for text in texts]])
