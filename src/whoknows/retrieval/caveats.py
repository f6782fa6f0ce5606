"""What kept a search by meaning from being whole."""

from dataclasses import dataclass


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
