"""The model-labelled corpus.

On each line are a question, its intent, its query, the query before if it is a follow-up, and any demands of it that
no query can express, with "|" between them.
"""

import zlib
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "corpus"
FOLDS = 8


class Pair(NamedTuple):
    """`intent` may have a detail after a colon, as in "person:employer". Only a generated follow-up has an `edit`."""

    question: str
    intent: str
    query: str = ""
    earlier: str = ""
    unchecked: str = ""
    edit: str = ""

    @property
    def fold(self) -> int:
        """Its part of the corpus, for cross-validation."""
        return zlib.crc32(self.question.encode()) % FOLDS


def open_pairs() -> list[Pair]:
    """The pairs to fit and to mend against."""
    return [pair for path in sorted(FOLDER.glob("*.tsv")) if not path.name.startswith("frozen") for pair in _read(path)]


def frozen_pairs() -> list[Pair]:
    """The pairs that are only ever scored. Nobody who works on the compiler reads them."""
    return [pair for path in sorted(FOLDER.glob("frozen*.tsv")) for pair in _read(path)]


def _read(path: Path) -> list[Pair]:
    return [Pair(*line.split("\t")) for line in path.read_text(encoding="utf-8").splitlines()]
