"""Query expansion through a list of occupations, each described in plain words and in its own.

A small model does not know that "gets our wages paid" is payroll. It does find the occupation that is described so, and
that occupation's own words are those of a résumé.
"""

from functools import lru_cache
from pathlib import Path

import numpy as np

from whoknows.models.embedder import Embedder, unit
from whoknows.models.network import Array
from whoknows.models.presets import preset_of

_DATA = Path(__file__).parent / "data"
_TEMPERATURE, _EXPANSION = 0.05, 1.5


class Occupations:
    """Vectors are centred, so that what all the descriptions share counts for nothing."""

    def __init__(self, vectors: Array) -> None:
        self._plain, self._own = unit(vectors - vectors.mean(axis=1, keepdims=True))

    def expanded(self, query: Array) -> Array:
        """The query, moved toward the occupations that it describes: the further, the better it describes one."""
        cosines = self._plain @ query
        return unit(query + _EXPANSION * cosines.max() * (_shares(cosines) @ self._own))

    def agreement(self, query: Array, passages: Array) -> Array:
        """How far each passage points to the same occupations as the query, from 0 to 1."""
        overlap: Array = np.sqrt(_shares(passages @ self._own.T)) @ np.sqrt(_shares(self._plain @ query))
        return overlap


@lru_cache(maxsize=2)
def occupations(model: str, embedder: Embedder) -> Occupations:
    """A preset's vectors come with the package. Another model works them out once in a process."""
    preset = preset_of(model)
    return Occupations(unit(np.load(vectors_file(preset)).astype(np.float32)) if preset else embedded(embedder))


def embedded(embedder: Embedder) -> Array:
    """Two matrices with a row for each occupation: in plain words, and in its own."""
    lines = (_DATA / "occupations.txt").read_text(encoding="utf-8").splitlines()
    halves = [line.split(" | ") for line in lines if line and not line.startswith("#")]
    own = [f"{plain.partition(':')[0]}: {words}" for plain, words in halves]
    return np.stack([embedder.queries([plain for plain, _ in halves]), embedder.passages(own)])


def vectors_file(preset: str) -> Path:
    """Where a preset's vectors are kept, a byte for each number."""
    return _DATA / f"occupations-{preset}.npy"


def _shares(cosines: Array) -> Array:
    weights = np.exp((cosines - cosines.max(axis=-1, keepdims=True)) / _TEMPERATURE)
    shares: Array = weights / weights.sum(axis=-1, keepdims=True)
    return shares
