"""Puts calendar years to the job that they are asked of: "at Acme in 2019", "left Acme before 2018"."""

from dataclasses import replace
from typing import NamedTuple

from whoknows.questions.calendar_years import Years, years_at
from whoknows.questions.conditions import Placed, conditions
from whoknows.questions.query import EMPLOYMENT, Lexicon, Moment, Relation
from whoknows.questions.slots import sentence
from whoknows.questions.words import CLAUSE_ENDS, Word, find

_LOOK_BACK = 20


class Stint(NamedTuple):
    """The years that were asked of the employer whose name ends with the word `after`."""

    after: Word
    moment: Moment
    years: Years


def without_stints(words: list[Word], lexicon: Lexicon) -> tuple[list[Word], list[Stint]]:
    """The other words, and the years that follow an employer's name."""
    kept: list[Word] = []
    stints, at = [], 0
    words = _with_opening_years_last(words, lexicon)
    while at < len(words):
        years = years_at(words, at)
        if years and (moment := _moment_asked(kept[-_LOOK_BACK:], lexicon)):
            stints.append(Stint(kept[-1], Moment.LEFT if years.how == "until" else moment, years))
            at += years.size
        else:
            kept.append(words[at])
            at += 1
    return kept, stints


def with_stints(words: list[Word], placed: list[Placed], stints: list[Stint]) -> list[Placed]:
    """The conditions with their years. In "at Acme or Initech in 2019" the year is asked of both."""
    dated: list[Placed] = []
    carried = None
    for each in reversed(placed):
        stint = next((stint for stint in stints if stint.after is words[each.end - 1]), carried)
        is_job = each.condition.relation in EMPLOYMENT
        dated[:0] = _dated(each, stint) if stint and is_job else [each]
        carried = stint if is_job and each.cue_start == each.start else None
    return dated


def _dated(placed: Placed, stint: Stint) -> list[Placed]:
    """One alternative for each span. Whoever has been there "since 2019" was there then, and still is."""
    is_ongoing = stint.years.how == "since" and stint.moment == Moment.THERE
    job = replace(placed.condition, relation=Relation.WORKS_AT if is_ongoing else Relation.WORKED_AT)
    return [
        replace(
            placed,
            link="or" if rank else placed.link,
            condition=replace(job, detail=stint.moment, least=first, most=first if is_ongoing else last),
        )
        for rank, (first, last) in enumerate(stint.years.spans)
    ]


def _with_opening_years_last(words: list[Word], lexicon: Lexicon) -> list[Word]:
    """As in "in 2019, who was at Acme?"."""
    if not (years := years_at(words, 0)):
        return words
    rest = words[years.size :]
    while rest and rest[-1].low in CLAUSE_ENDS:
        rest = rest[:-1]
    return [*rest, *words[: years.size]] if _moment_asked(rest, lexicon) else words


def _moment_asked(before: list[Word], lexicon: Lexicon) -> Moment | None:
    """What a year after these words would date. None unless they end with an employer."""
    placed = conditions(sentence(before, lexicon).slots, lexicon)[0]
    if not placed or placed[-1].end != len(before) or placed[-1].condition.relation not in EMPLOYMENT:
        return None
    cue = next((each for each in reversed(placed) if each.cue_start != each.start), placed[-1])
    said = before[cue.cue_start : cue.start]
    if find(said, "moves", "hired"):
        return Moment.JOINED
    return Moment.LEFT if find(said, "moves", "left") else Moment.THERE
