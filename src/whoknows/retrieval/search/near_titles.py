"""Compares a job title with those that people hold, for the many that no table lists."""

from typing import NamedTuple

from whoknows.retrieval.search.meaning import Meaning
from whoknows.store.snapshot import Snapshot

_NEAREST_VECTORS, _FEEDBACK_TITLES = 200, 5


class NearTitle(NamedTuple):
    """`cosine` is to the asked title. `score`, which orders them, is to that title and its nearest few together."""

    title: str
    holders: set[int]
    cosine: float
    score: float


def near_titles(snapshot: Snapshot, meaning: Meaning, asked: str) -> list[NearTitle]:
    """The nearest first. Empty, with a caveat, if the model cannot be used."""
    from whoknows.models.embedder import unit

    query = meaning.embedded([asked])
    if query is None:
        return []
    wanted = meaning.specific(query[0])
    expanded = meaning.expanded(wanted)
    holders, vectors = snapshot.vectors.titles(meaning.nearest(expanded, _NEAREST_VECTORS))
    if not holders:
        return []
    vectors = meaning.specific(vectors)
    cosines = vectors @ wanted
    # The nearest titles say which sense of a word is meant, and bring in those that share no word with it.
    moved = unit(expanded + vectors[(-vectors @ expanded).argsort()[:_FEEDBACK_TITLES]].mean(axis=0))
    scores = (vectors @ (meaning.specific(moved) + meaning.whitened(moved)) / 2).clip(0, 1)
    found = map(NearTitle, holders, holders.values(), cosines.tolist(), scores.tolist())
    return sorted(found, key=lambda each: (-each.score, each.title))
