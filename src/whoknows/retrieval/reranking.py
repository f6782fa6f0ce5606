"""Where a query turns on one topic or one title, vectors order those who fit and find those who come next."""

from typing import NamedTuple

from whoknows.retrieval.near_misses import NearMiss
from whoknows.retrieval.ranking import Standing

# With this many who fit, nobody looks further down than that.
_ENOUGH = 10


class Reranked(NamedTuple):
    """The same people in a new order, and others who come close by meaning."""

    standings: list[Standing]
    near: list[NearMiss]
