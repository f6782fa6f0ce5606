"""What kept a search by meaning from being whole."""

from dataclasses import dataclass

from whoknows.store.snapshot import Snapshot


@dataclass(frozen=True)
class PartlyEmbedded:
    """A sync is still embedding, or was interrupted."""

    done: int
    total: int


@dataclass(frozen=True)
class WithoutModel:
    """A model could not be used."""

    cause: str


@dataclass(frozen=True)
class WithoutChroma:
    """The nearest-neighbour index could not be used."""

    cause: str


Caveat = PartlyEmbedded | WithoutModel | WithoutChroma


def embedded_passages(snapshot: Snapshot) -> int:
    """How many passages can be searched by meaning."""
    waiting = 0 if snapshot.state.is_embedded else snapshot.remembered("waiting", snapshot.vectors.count_waiting)
    return snapshot.count("passages") - waiting
