"""How strong the evidence for a condition is, or how it falls short."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple


class Doubt(Enum):
    """How someone falls short of a condition that their documents touch on. The nearest misses come first."""

    UNSURE = auto()
    UNDATED = auto()
    NO_LEVEL = auto()
    NO_NUMBER = auto()
    OTHER_AMOUNT = auto()
    OTHER_DATES = auto()
    OTHER_LEVEL = auto()
    UNFINISHED = auto()
    FINISHED = auto()
    PENDING = auto()
    EXPIRED = auto()
    HELD = auto()
    PAST = auto()
    STILL_THERE = auto()
    OTHER_JOB = auto()
    OTHER_TITLE = auto()
    BROADER_TITLE = auto()
    SIMILAR_TITLE = auto()
    CLOSE_IN_MEANING = auto()
    SCATTERED = auto()
    BY_MEANING = auto()
    PART_OF_ANOTHER = auto()
    ONLY_MENTIONED = auto()
    DENIED = auto()


class Depth(IntEnum):
    """How the text shows a subject, from the weakest way to the strongest."""

    OF_OTHERS = auto()
    IN_PASSING = auto()
    BY_MEANING = auto()
    SIMILAR_TITLE = auto()
    LISTED = auto()
    STATED = auto()
    DESCRIBED = auto()
    IN_TITLE = auto()


class Strength(NamedTuple):
    """How much evidence someone has for one condition.

    `share` is the part of all their statements that `mentions` make. `last_year` is when the last of the `jobs` ended.
    """

    depth: Depth = Depth.STATED
    mentions: int = 0
    months: int | None = None
    jobs: int = 0
    is_current: bool = False
    last_year: int | None = None
    share: float = 0
