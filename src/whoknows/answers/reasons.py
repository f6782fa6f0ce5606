"""Why someone is a match, a strong one or a near miss, in words."""

from dataclasses import replace

from whoknows.answers.drafts import counted
from whoknows.language.numbers import spelled
from whoknows.retrieval.lists.hit_list import Hit, Miss
from whoknows.retrieval.matchers.strength import Depth, Doubt, Strength
from whoknows.types import Match

_DOUBTS = {
    Doubt.UNSURE: "possible, but the document is unclear on this",
    Doubt.UNDATED: "possible, but no dates are stated",
    Doubt.NO_LEVEL: "possible, but no level is stated",
    Doubt.NO_NUMBER: "possible, but no number is stated",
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
    Doubt.OTHER_TITLE: "worked there under another title",
    Doubt.BROADER_TITLE: "has a broader title, and mentions the field",
    Doubt.SIMILAR_TITLE: "has a title that is close in meaning",
    Doubt.CLOSE_IN_MEANING: "says something close in meaning",
    Doubt.SCATTERED: "has the words, but not together",
    Doubt.BY_MEANING: "next closest by meaning",
    Doubt.PART_OF_ANOTHER: "has it only as part of something else",
    Doubt.ONLY_MENTIONED: "only mentions it",
    Doubt.DENIED: "denies it, or only hopes to learn it",
}


_DEPTHS = {
    Depth.IN_PASSING: "mentioned in passing",
    Depth.BY_MEANING: "close in meaning",
    Depth.SIMILAR_TITLE: "a similar title",
    Depth.LISTED: "listed",
    Depth.DESCRIBED: "described",
    Depth.IN_TITLE: "in a job title",
}


def with_why(hit: Hit) -> Match:
    """A match with its line on the strength of the evidence."""
    named = [(" or ".join(leaf.names) or "career", strength) for leaf, strength in hit.strengths.items()]
    if hit.career:
        named.append(("career", Strength(months=hit.career)))
    return replace(hit.match, why=why(list(dict.fromkeys(named)), [wish.label() for wish in hit.wishes]))


def with_missing(miss: Miss) -> Match:
    """A near miss with what it lacks."""
    missing = [(part.label(), doubt) for part, doubt in miss.missing.items()]
    return replace(miss.match, reason=shortfall(missing), missing=[label for label, _ in missing])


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
        parts.append(counted(years, "year") if years else counted(strength.months, "month"))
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
