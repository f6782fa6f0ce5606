"""Ranks people by meaning, on one scale for all queries."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from whoknows.errors import ModelError
from whoknows.language.terms import content_terms, name_term
from whoknows.models.cutoffs import Cutoffs, Signs, cutoffs
from whoknows.models.model_registry import ModelRegistry
from whoknows.retrieval.search.caveats import Caveat, PartlyEmbedded, WithoutModel, embedded_passages
from whoknows.retrieval.search.neighbours import NearestVectors, scan
from whoknows.store.snapshot import Located, Snapshot
from whoknows.store.vector_table import MOST_KEPT_IN_MEMORY

if TYPE_CHECKING:
    from whoknows.models.network import Array
    from whoknows.models.occupations import Occupations

_WEIGHTS = (1, 1 / 2, 1 / 3, 1 / 4, 1 / 5)
_FLOOR = 0.4  # A passage that is weak or missing counts as this share of the best, so a short bio can compete.
_KEYWORD_WEIGHT, _AGREEMENT_WEIGHT = 0.1, 0.15
_NEAREST_VECTORS, _CANDIDATES, _RARE = 100, 50, 20
_MOST_NARROWED = 2000


class Ranked(NamedTuple):
    """The score orders people. The `signs` say if they fit, and `closeness` is their best cosine."""

    person: int
    score: float
    closeness: float
    spans: Sequence[Located]
    signs: Signs


@dataclass
class Meaning:
    """A score is the weighted mean of a person's best five cosines, blended with the share of keywords they have."""

    _snapshot: Snapshot
    _models: ModelRegistry
    _chroma: NearestVectors | None
    caveats: list[Caveat] = field(default_factory=list)

    @property
    def cutoffs(self) -> Cutoffs:
        """Those of the index's model."""
        model = self._snapshot.state.model
        return cutoffs(model.name if model else "")

    def by_scan(self) -> "Meaning":
        """The same without Chroma if the folder is small. Opening it takes too long for a keyword question."""
        return replace(self, _chroma=None) if self._snapshot.count("passages") <= MOST_KEPT_IN_MEMORY else self

    def ranked(self, text: str, among: Collection[int], including: Sequence[int] = ()) -> list[Ranked]:
        """The best of `among`, and all of `including`. Empty, with a caveat, if the model cannot be used."""
        queries = self.embedded([text]) if among else None
        return [] if queries is None else self._rank(queries[0], text, among, including, _CANDIDATES)

    def for_need(self, text: str, among: Collection[int], including: Sequence[int] = ()) -> list[Ranked]:
        """The same in a better order, set with knowledge of occupations. Its scores don't compare across texts."""
        queries = self.embedded([text]) if among else None
        if queries is None:
            return []
        return self._rank(self.specific(queries[0]), text, among, including, _CANDIDATES, self._occupations())

    def fitting(self, ranked: Sequence[Ranked], people: int) -> list[Ranked]:
        """Those who fit a need, of the ones ranked for it out of so many people. It may be that nobody does."""
        if not ranked:
            return []
        passages = self._snapshot.count("passages") * people / self._snapshot.count("people")
        return not_far_behind(ranked, self.cutoffs, self.cutoffs.above_chance(passages, people))

    def is_related(self, ranked: Ranked) -> bool:
        """Whether someone who does not fit a need is still worth showing."""
        return self.cutoffs.relevance(ranked.signs) >= self.cutoffs.related

    def search(self, text: str, limit: int) -> list[Ranked]:
        """At least `limit` people, if there are so many."""
        model = self._snapshot.state.model
        if model is None or not text.strip():
            return []
        query = self._models.embedder(model).queries([text])[0]
        return self._rank(query, text, self._snapshot.everyone(), (), max(_CANDIDATES, 2 * limit))

    def similar(self, people: Sequence[int], among: Collection[int]) -> list[Ranked]:
        """Others, ranked for the mean of these people's passages."""
        spots, vectors = self._snapshot.passages().of(people)
        if not spots:
            return []
        total = vectors.sum(axis=0)
        ranked = self._rank(self.specific(total), "", among, (), _CANDIDATES, self._occupations())
        return [each for each in ranked if each.person not in people]

    def closest_passages(self, texts: Sequence[str], people: Sequence[int], least: float) -> list[dict[int, Located]]:
        """For each text, each person's nearest passage, if it is at least so close."""
        spots, vectors = self._snapshot.passages().of(people)
        queries = self.embedded(texts) if spots else None
        if queries is None:
            return [{} for _ in texts]
        return [
            {spots[at].person: spots[at] for at in row.argsort() if row[at] >= least} for row in queries @ vectors.T
        ]

    def embedded(self, texts: Sequence[str]) -> "Array | None":
        """A row for each text. None, with a caveat, if the model cannot be used."""
        snapshot = self._snapshot
        if (done := embedded_passages(snapshot)) < snapshot.count("passages"):
            self.caveats.append(PartlyEmbedded(done, snapshot.count("passages")))
        try:
            return self._models.embedder(snapshot.state.model).queries(texts) if snapshot.state.model and done else None
        except ModelError as error:
            self.caveats.append(WithoutModel(str(error)))
            return None

    def specific(self, vectors: "Array") -> "Array":
        """Without what all lines of work share."""
        model = self._snapshot.state.model
        return self._models.embedder(model).specific(vectors) if model else vectors

    def expanded(self, query: "Array") -> "Array":
        """Moved toward the occupations that it describes."""
        occupations = self._occupations()
        return occupations.expanded(query) if occupations else query

    def whitened(self, query: "Array") -> "Array":
        """With what everyone in this folder shares discounted."""
        from whoknows.models.whitening import whitened

        return whitened(
            query, self._snapshot.remembered("whitening", lambda: self._snapshot.vectors.square("whitening"))
        )

    def nearest(self, query: "Array", limit: int) -> list[int]:
        """The ids of about so many of the nearest vectors."""
        if self._chroma is None:
            return scan(self._snapshot, query, limit)
        return self._chroma.nearest(self._snapshot, query, limit, self.caveats)

    def _occupations(self) -> "Occupations | None":
        from whoknows.models.occupations import occupations

        model = self._snapshot.state.model
        return occupations(model.name, self._models.embedder(model)) if model else None

    def _rank(
        self,
        asked: "Array",
        text: str,
        among: Collection[int],
        including: Sequence[int],
        wanted: int,
        occupations: "Occupations | None" = None,
    ) -> list[Ranked]:
        query = occupations.expanded(asked) if occupations else asked
        direction, weights = self.whitened(query), self._term_weights(text)
        people = {*including, *self._candidates(direction, weights, among, wanted)}
        spots, vectors = self._snapshot.passages().of(people)
        if not spots:
            return []
        cosines = (vectors @ direction).clip(0, 1).tolist()
        plain = (vectors @ (query if occupations else self.specific(query))).tolist()
        agreement = occupations.agreement(asked, vectors).tolist() if occupations else [0.0] * len(spots)
        shares = self._keyword_shares(weights, people)
        ranked = []
        for person, group in groupby(range(len(spots)), key=lambda at: spots[at].person):
            own = sorted(group, key=cosines.__getitem__, reverse=True)
            score = (1 - _KEYWORD_WEIGHT) * _mean(cosines, own) + _KEYWORD_WEIGHT * shares.get(person, 0)
            signs = Signs(_mean(plain, own), _mean(agreement, own))
            if occupations:
                score += _AGREEMENT_WEIGHT * (signs.agreement - score)
            best = [spots[at] for at in own[: len(_WEIGHTS)]]
            ranked.append(Ranked(person, score, max(plain[at] for at in own), best, signs))
        order = self._snapshot.everyone()
        return sorted(ranked, key=lambda each: (-each.score, order[each.person]))

    def _candidates(
        self, direction: "Array", weights: dict[str, float], among: Collection[int], wanted: int
    ) -> Collection[int]:
        """The owners of the nearest passages and of the rarest words. A narrowed set is ranked whole."""
        snapshot = self._snapshot
        is_narrowed = len(among) < snapshot.count("people")
        if is_narrowed and len(among) <= _MOST_NARROWED:
            return among
        depth = max(_NEAREST_VECTORS, 2 * wanted) * math.ceil(snapshot.count("people") / max(1, len(among)))
        while True:
            nearest = self.nearest(direction, depth)
            found = [person for person in snapshot.passages().owners_of(nearest) if person in among][:wanted]
            # One long CV can own all of the nearest passages.
            if 2 * len(found) >= min(wanted, len(among)) or len(nearest) < depth:
                break
            depth *= 4
        if len(among) <= wanted:
            return {*found, *among}
        rare = [term for term in sorted(weights, key=weights.__getitem__)[-3:] if 0 < snapshot.frequency(term) <= _RARE]
        return {*found, *(person for term in rare for person in snapshot.people_with(term, _RARE) if person in among)}

    def _term_weights(self, text: str) -> dict[str, float]:
        """Inverse document frequencies."""
        snapshot, total = self._snapshot, self._snapshot.count("people")
        terms = [name_term(text.lower()) or term for term in content_terms(text)]
        return {term: math.log(1 + total / (0.5 + snapshot.frequency(term))) for term in terms}

    def _keyword_shares(self, weights: dict[str, float], people: Collection[int]) -> dict[int, float]:
        total = sum(weights.values())
        present = [(f" {term} ", weight / total) for term, weight in weights.items() if self._snapshot.frequency(term)]
        held = self._snapshot.terms_of(people) if present else []
        return {person: sum(share for term, share in present if term in terms) for person, terms in held}


def not_far_behind(ranked: Sequence[Ranked], limits: Cutoffs, above_chance: float) -> list[Ranked]:
    """If anyone is closer than chance would bring them, the best of those and whoever nearly equals them."""
    best = next((each for each in ranked if limits.relevance(each.signs) >= above_chance), None)
    if best is None:
        return []
    relevance, score = above_chance - limits.margin, limits.share_of_best * best.score
    return [each for each in ranked if limits.relevance(each.signs) >= relevance and each.score >= score]


def _mean(figures: list[float], own: list[int]) -> float:
    """Of the best few of one person's figures."""
    best = sorted((figures[at] for at in own), reverse=True)
    floor = _FLOOR * best[0]
    above = (weight * (each - floor) for weight, each in zip(_WEIGHTS, best, strict=False) if each > floor)
    return floor + sum(above) / sum(_WEIGHTS)
