"""Sets each cut-off from how the examples rank."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from sklearn.linear_model import LogisticRegression, QuantileRegressor

from whoknows.models.cutoffs import Cutoffs, Signs, size_features
from whoknows.retrieval.search.meaning import Ranked, not_far_behind

# Of the needs that nobody fits, the share for which someone may be said to; and of those who fit, the share not shown.
FALSE_ALARMS, LEFT_OUT = 0.05, 0.02
# Of the titles that nobody has the like of, the share for which another job may pass as similar.
UNLIKE_TITLES = 0.07
_MARGINS, _SHARES = [step / 50 for step in range(8)], [share / 20 for share in range(10, 21)]


@dataclass(frozen=True)
class Trial:
    """One need in one folder. `ranked` leaves out the people who could be argued either way."""

    passages: int
    people: int
    ranked: list[Ranked]
    right: set[int]

    def found(self, cutoffs: Cutoffs) -> set[int]:
        cutoff = cutoffs.above_chance(self.passages, self.people)
        return {each.person for each in not_far_behind(self.ranked, cutoffs, cutoff)}


def fitted(trials: Sequence[Trial], alike: Sequence[float], nearest_unlike: Sequence[float]) -> Cutoffs:
    """The last two are cosines from a title: to each that is like it, and to the nearest one that is not."""
    absent, present = [each for each in trials if not each.right], [each for each in trials if each.right]
    weights = _weights(trials)
    sizes = [size_features(each.passages, each.people) for each in absent]
    best = [max(weights @ person.signs for person in each.ranked) for each in absent]
    chance = QuantileRegressor(quantile=1 - FALSE_ALARMS, alpha=0, fit_intercept=False).fit(sizes, best).coef_
    right = [weights @ person.signs for each in present for person in each.ranked if person.person in each.right]
    first = Cutoffs(
        weights=tuple(map(_rounded, weights)),
        chance=tuple(map(_rounded, chance)),
        margin=0,
        share_of_best=1,
        related=_rounded(np.quantile(right, LEFT_OUT)),
        similar_title=_rounded(np.quantile(nearest_unlike, 1 - UNLIKE_TITLES)),
        related_title=_rounded(np.quantile(alike, LEFT_OUT)),
    )
    options = (replace(first, margin=margin, share_of_best=share) for margin, share in product(_MARGINS, _SHARES))
    return max(options, key=lambda option: mean_f1(present, option))


def _weights(trials: Sequence[Trial]) -> np.ndarray:
    """How each sign of the first person tells that someone fits, whatever the folder's size. The cosine's is 1."""
    rows = [(*each.ranked[0].signs, *size_features(each.passages, each.people)) for each in trials]
    weights = LogisticRegression(C=100, max_iter=2000).fit(rows, [bool(each.right) for each in trials]).coef_[0]
    return weights[: len(Signs._fields)] / weights[0]


def mean_f1(trials: Sequence[Trial], cutoffs: Cutoffs) -> float:
    pairs = ((each.found(cutoffs), each.right) for each in trials)
    return float(np.mean([2 * len(found & right) / (len(found) + len(right)) for found, right in pairs]))


def _rounded(figure: float) -> float:
    return round(float(figure), 3)
