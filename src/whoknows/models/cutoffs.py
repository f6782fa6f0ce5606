"""How close is close enough, for each preset model. `python -m training.meaning` fits the figures."""

import json
import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from whoknows.models.presets import PRESETS

CUTOFFS_FILE = Path(__file__).parent / "data" / "cutoffs.json"
# Beyond these the examples say nothing, so the cut-off stays level.
_FEWEST_PASSAGES, _MOST_PASSAGES, _LONGEST_PROFILE = 10, 10_000, 12


@dataclass(frozen=True)
class Cutoffs:
    """`chance` weighs `size_features` to give the relevance that the best person seldom reaches by chance alone.

    If someone passes it, others fit too from `share_of_chance` of it, with `share_of_best` of the best one's score.
    Below `related` a person is not worth showing. The last two are cosines between job titles.
    """

    chance: tuple[float, ...]
    share_of_chance: float
    share_of_best: float
    related: float
    similar_title: float
    related_title: float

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
    preset = next((name for name, each in PRESETS.items() if each == model), "best")
    fitted = json.loads(CUTOFFS_FILE.read_text(encoding="utf-8"))[preset]
    return Cutoffs(**fitted | {"chance": tuple(fitted["chance"])})
