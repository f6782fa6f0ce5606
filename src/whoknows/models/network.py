"""A model that is ready to run, whichever engine runs it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

Array = NDArray[Any]
Role = Literal["embedder", "qa"]


@dataclass(frozen=True)
class Network:
    """`run` maps rows of token ids and token types, all of one length, to one output for each row."""

    run: Callable[[Array, Array], Array]
    tokenizer: Tokenizer
    max_tokens: int
    query_prompt: str = ""
    passage_prompt: str = ""
    quantized: bool = False

    def __post_init__(self) -> None:
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()

    def apply(self, encodings: list[Encoding]) -> Array:
        """The outputs for encodings of equal length."""
        ids = np.array([each.ids for each in encodings], dtype=np.int64)
        return self.run(ids, np.array([each.type_ids for each in encodings], dtype=np.int64))

    def windows(self, text: str, room: int, overlap: int = 0) -> list[Encoding]:
        """A text in pieces of at most `room` tokens, so that none of it is cut off unread."""
        first = self.tokenizer.encode(text, add_special_tokens=False)
        first.truncate(room, stride=overlap)
        return [first, *first.overflowing]
