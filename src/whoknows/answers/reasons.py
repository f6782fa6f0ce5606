"""Why someone is a match, a strong one or a near miss: the values that retrieval gives, and their words."""

from dataclasses import dataclass
from enum import Enum, auto

from whoknows.language.numbers import spelled


class Doubt(Enum):
    """How someone falls short of a condition that their documents touch on. The nearest misses come first."""

    UNSURE = auto()
    UNDATED = auto()
    NO_LEVEL = auto()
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
    BROADER_TITLE = auto()
    SIMILAR_TITLE = auto()
    SCATTERED = auto()
    BY_MEANING = auto()
    PART_OF_ANOTHER = auto()
    ONLY_MENTIONED = auto()
    DENIED = auto()


_DOUBTS = {
    Doubt.UNSURE: "possible, but the document is unclear on this",
    Doubt.UNDATED: "possible, but no dates are stated",
    Doubt.NO_LEVEL: "possible, but no level is stated",
    Doubt.OTHER_AMOUNT: "the stated figures fall outside that",
    Doubt.OTHER_DATES: "the stated dates do not show it",
    Doubt.OTHER_LEVEL: "at another level",
    Doubt.UNFINISHED: "has not finished it",
    Doubt.FINISHED: "has already finished it",
    Doubt.PENDING: "is still working towards it",
    Doubt.EXPIRED: "it has expired",
    Doubt.HELD: "holds it",
    Doubt.PAST: "did in the past",
    Doubt.STILL_THERE: "is still there",
    Doubt.OTHER_JOB: "has the title and the employer, but not in one job",
    Doubt.BROADER_TITLE: "has a broader title, and mentions the field",
    Doubt.SIMILAR_TITLE: "has a title that is close in meaning",
    Doubt.SCATTERED: "has the words, but not together",
    Doubt.BY_MEANING: "next closest by meaning",
    Doubt.PART_OF_ANOTHER: "has it only as part of something else",
    Doubt.ONLY_MENTIONED: "only mentions it",
    Doubt.DENIED: "denies it, or only hopes to learn it",
}


class Depth(Enum):
    """How the text shows a subject, from the weakest way to the strongest."""

    IN_PASSING = auto()
    BY_MEANING = auto()
    SIMILAR_TITLE = auto()
    LISTED = auto()
    STATED = auto()
    DESCRIBED = auto()
    IN_TITLE = auto()


_DEPTHS = {
    Depth.IN_PASSING: "mentioned in passing",
    Depth.BY_MEANING: "close in meaning",
    Depth.SIMILAR_TITLE: "a similar title",
    Depth.LISTED: "listed",
    Depth.DESCRIBED: "described",
    Depth.IN_TITLE: "in a job title",
}


@dataclass(frozen=True, slots=True)
class Strength:
    """How much evidence someone has for one condition. `last_year` is when the last of the `jobs` ended."""

    depth: Depth = Depth.STATED
    mentions: int = 0
    months: int | None = None
    jobs: int = 0
    is_current: bool = False
    last_year: int | None = None


def why(strengths: list[tuple[str, Strength]], wishes: list[str]) -> str:
    """One line, such as "6 years, two jobs, current". With several subjects, each is named."""
    said = [(subject, words) for subject, strength in strengths if (words := _strength(strength))]
    parts = [f"{subject}: {words}" if len(strengths) > 1 else words for subject, words in said]
    return "; ".join(parts + [f"also {wish}" for wish in wishes])


def shortfall(missing: list[tuple[str, Doubt | None]]) -> str:
    """Why someone is not a match, from the label of each condition that they miss."""
    return "; ".join(f"{_DOUBTS[doubt]} ({label})" if doubt else f"not stated: {label}" for label, doubt in missing)


def _strength(strength: Strength) -> str:
    parts = []
    if strength.months:
        years = strength.months // 12
        parts.append(_counted(years, "year") if years else _counted(strength.months, "month"))
    if strength.jobs > 1:
        parts.append(f"{spelled(strength.jobs)} jobs")
    if strength.is_current:
        parts.append("current")
    elif strength.last_year:
        parts.append(f"until {strength.last_year}")
    if strength.depth in _DEPTHS and (not parts or strength.depth is Depth.SIMILAR_TITLE):
        parts.append(_DEPTHS[strength.depth])
    if strength.mentions > 1 and not strength.months:
        parts.append(f"{spelled(strength.mentions)} mentions")
    return ", ".join(parts)


def _counted(count: int, unit: str) -> str:
    return f"1 {unit}" if count == 1 else f"{count} {unit}s"
