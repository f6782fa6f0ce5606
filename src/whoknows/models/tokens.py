"""Counts tokens with tiktoken, to size passages."""

import json
from functools import cache
from typing import TYPE_CHECKING

from whoknows.models.hub import files_folder

if TYPE_CHECKING:
    from tiktoken import Encoding

# tiktoken would fetch its vocabulary from a second host. The hub has the same file.
_VOCABULARY = "openai-community/gpt2"
_END_OF_TEXT = "<|endoftext|>"


def count_tokens(text: str) -> int:
    """The length of a sentence in GPT-2 tokens. Special tokens in it count as ordinary text."""
    return len(encoding().encode_ordinary(text))


@cache
def encoding() -> "Encoding":
    """The GPT-2 encoding, downloaded on first use."""
    from tiktoken import Encoding
    from tiktoken_ext.openai_public import r50k_pat_str

    vocabulary = json.loads((files_folder(_VOCABULARY, ["vocab.json"]) / "vocab.json").read_text(encoding="utf-8"))
    # The file writes unprintable bytes as the characters from U+0100 on, in order.
    unprintable = [byte for byte in range(256) if not chr(byte).isprintable() or byte == ord(" ")]
    to_bytes = {256 + position: byte for position, byte in enumerate(unprintable)}
    del vocabulary[_END_OF_TEXT]
    ranks = {token.translate(to_bytes).encode("latin-1"): rank for token, rank in vocabulary.items()}
    return Encoding("gpt2", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={})
