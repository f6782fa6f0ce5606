"""How close is close enough, for each preset model. `python -m training.meaning` fits the figures."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from whoknows.models.presets import preset_of

CUTOFFS_FILE = Path(__file__).parent / "data" / "cutoffs.json"
# Beyond these the examples say nothing, so the cut-off stays level.
_FEWEST_PASSAGES, _MOST_PASSAGES, _LONGEST_PROFILE = 10, 10_000, 30


class Signs(NamedTuple):
    """What tells whether someone fits a need. `agreement` is on the occupation that both speak of."""

    cosine: float
    agreement: float


@dataclass(frozen=True)
class Cutoffs:
    """`weights` make a relevance of `Signs`. `chance` weighs `size_features` to give one that seldom comes by chance.

    If someone passes it, others fit too from `margin` below it, with `share_of_best` of the best one's score.
    Below `related` a person is not worth showing. The last two are cosines between job titles.
    """

    weights: tuple[float, ...]
    chance: tuple[float, ...]
    margin: float
    share_of_best: float
    related: float
    similar_title: float
    related_title: float

    def relevance(self, signs: Signs) -> float:
        """On the scale of the cut-offs."""
        return sum(map(math.prod, zip(self.weights, signs, strict=True)))

    def above_chance(self, passages: float, people: int) -> float:
        """The cut-off for a folder of this size. The more text there is, the closer its best accident comes."""
        return sum(map(math.prod, zip(self.chance, size_features(passages, people), strict=True)))


def size_features(passages: float, people: int) -> tuple[float, ...]:
    """A constant, the size of a folder, and the length of its profiles."""
    size, length = min(_MOST_PASSAGES, max(_FEWEST_PASSAGES, passages)), min(_LONGEST_PROFILE, passages / people)
    return 1, math.log10(size), math.log10(max(1, length))


@cache
def cutoffs(model: str) -> Cutoffs:
    """A model that is no preset borrows the figures of `best`."""
    fitted = json.loads(CUTOFFS_FILE.read_text(encoding="utf-8"))[preset_of(model) or "best"]
    return Cutoffs(**fitted | {name: tuple(fitted[name]) for name in ("weights", "chance")})
