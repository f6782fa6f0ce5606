"""Runs a static-embedding model: a text's vector is the mean of its tokens' vectors."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer
from tokenizers.processors import Sequence

from whoknows.errors import ModelError
from whoknows.models.network import Array, Network

_MOST_TOKENS = 4096


def load(folder: Path) -> Network:
    """Opens the token vectors as sentence-transformers or model2vec saved them."""
    try:
        tensors = load_file(folder / "model.safetensors")
        vectors = tensors["embedding.weight" if "embedding.weight" in tensors else "embeddings"].astype(np.float32)
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # Neither library's errors share a root.
        raise ModelError(f"The static model in {folder} could not be loaded ({error}). Name another.") from error
    # model2vec may let tokens share a vector, and weight each.
    if "mapping" in tensors:
        vectors = vectors[tensors["mapping"]]
    if "weights" in tensors:
        vectors = vectors * tensors["weights"][:, None].astype(np.float32)
    tokenizer.post_processor = Sequence([])  # These models are trained without special tokens.

    def run(ids: Array, types: Array) -> Array:
        return np.asarray(vectors[ids].sum(axis=1) / max(1, ids.shape[1]))

    return Network(run=run, tokenizer=tokenizer, max_tokens=_MOST_TOKENS)
