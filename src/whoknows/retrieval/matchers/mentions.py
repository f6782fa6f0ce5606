"""Reads the statements that name a subject: whose it is, and how much they show of it."""

import heapq
import re
from collections.abc import Collection, Iterator, Sequence

from whoknows.facts import JobFact, YearsFact
from whoknows.language.terms import STOP_WORDS, stems
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.records import Zone
from whoknows.retrieval.careers import Career
from whoknows.retrieval.matchers.evidence import Sources
from whoknows.retrieval.strength import Depth, Strength
from whoknows.store.snapshot import StatementRow

# Careers are read for this many, who are picked by their statements alone.
_MOST_DATED = 300
_REACH_OF_A_CUE, _SHORTEST_SENTENCE = 60, 5


def _cues(name: str) -> str:
    return any_of(stems(words("evidence", name)))


# These read a statement's terms, in which "_" stands for a comma. Each is tried on what leads up to the subject.
_ARTICLE = r"(?:(?:the|a|an|our|their|senior|junior) )*"
_EARLIER_ITEMS = r"(?:\w+ (?:_ and|_|and) ){0,4}"
_AFTER_A_RIVAL = re.compile(rf" {_cues('rivals')} (?:all |still )?(?:use|run|prefer|choos|reli on) $")
_AFTER_A_PARTNER = re.compile(rf" {_cues('partnering')} with {_ARTICLE}{_EARLIER_ITEMS}$")
_BEFORE_OTHER_PEOPLE = re.compile(rf" (?:work with|{_cues('beside')}) {_ARTICLE}$")
_OTHER_PEOPLE = re.compile(rf"{_cues('colleagues')} ")
_END_OF_AN_ITEM = re.compile(rf"$|(?:_|and|to|on|for|in|{_cues('colleagues')}) ")
_CUES = stems(words("evidence", "rivals", "beside", "in_passing")) | {"with"}
_IN_PASSING = re.compile(rf" {_cues('in_passing')} (?:(?!_ |and )\S+ ){{0,3}}$")


class Coverage:
    """Everyone's statements that name one subject. `claims` are those that show it as theirs, the best first."""

    def __init__(self, sources: Sources, subject: str, rows: Sequence[StatementRow]) -> None:
        self._sources, self._subject = sources, subject
        phrases = tuple(f" {' '.join(phrase)} " for phrase in sources.keywords.phrases(subject))
        self._depths = {row: _depth(row.terms, phrases) for row in rows}
        self._mark_employers(rows)
        self.claims: dict[int, list[StatementRow]] = {}
        self.others: list[StatementRow] = []
        for row in sorted(self._depths, key=lambda row: (row.zone == Zone.SHARED, -self._depths[row])):
            if self._depths[row] is Depth.OF_OTHERS:
                self.others.append(row)
            else:
                self.claims.setdefault(row.person, []).append(row)

    def __contains__(self, row: StatementRow) -> bool:
        return row in self._depths

    def firm_claims(self, person: int) -> list[StatementRow]:
        """Their claims, less those that are made in passing."""
        return [row for row in self.claims.get(person, ()) if self._depths[row] > Depth.IN_PASSING]

    def weigh(self, people: Collection[int]) -> dict[int, Strength]:
        """The strength of these people's evidence."""
        snapshot = self._sources.snapshot
        titled = snapshot.facts.owners_with_words(JobFact, "title", self._sources.aliases.word_phrases(self._subject))
        sizes, strengths = snapshot.statement_counts(), {}
        for person in people:
            if own := self.firm_claims(person):
                depth = Depth.IN_TITLE if person in titled else max(map(self._depths.__getitem__, own))
                strengths[person] = Strength(depth, mentions=len(own), share=len(own) / sizes[person])
            else:
                strengths[person] = Strength(Depth.IN_PASSING)
        for person, career in self._sources.careers.of(_leading(strengths)).items():
            if _is_dated(career):
                use = career.use(self._subject, self.firm_claims(person))
                strengths[person] = strengths[person]._replace(
                    months=use.months,
                    jobs=len(use.jobs),
                    is_current=any(job.current for job in use.jobs),
                    last_year=use.last_used.year if use.last_used else None,
                )
        return strengths

    def _mark_employers(self, rows: Sequence[StatementRow]) -> None:
        """Working at Grafana Labs is not knowing Grafana."""
        phrases = self._sources.aliases.word_phrases(self._subject)
        staff = self._sources.snapshot.facts.owners_with_words(JobFact, "employer", phrases) if rows else set()
        own: dict[int, list[StatementRow]] = {}
        for row in rows:
            if row.zone == Zone.DETAIL:
                self._depths[row] = Depth.OF_OTHERS
            elif row.person in staff:
                own.setdefault(row.person, []).append(row)
        for person, career in self._sources.careers.of(own).items():
            for row in set(own[person]).difference(career.use(self._subject, own[person]).mentions):
                self._depths[row] = Depth.OF_OTHERS


def _leading(strengths: dict[int, Strength]) -> list[int]:
    """A tie at the edge is left out whole, so that neither a name nor a file's place decides a score."""
    keys = {person: (each.mentions, each.share) for person, each in strengths.items() if each.mentions}
    edge = heapq.nlargest(_MOST_DATED + 1, keys.values())[-1] if len(keys) > _MOST_DATED else (0, 0.0)
    return [person for person, key in keys.items() if key > edge]


def _is_dated(career: Career) -> bool:
    return any(job.began for job in career.jobs) or bool(career.stated(YearsFact))


def _depth(terms: str, phrases: tuple[str, ...]) -> Depth:
    """A sentence shows as much as the best of the places where it names the subject."""
    best = max((_depth_between(*sides) for sides in _surroundings(terms, phrases)), default=Depth.LISTED)
    return Depth.DESCRIBED if best is Depth.LISTED and _is_sentence(terms) else best


def _surroundings(terms: str, phrases: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    padded = f" {terms} "
    for phrase in phrases:
        at = padded.find(phrase)
        while at >= 0:
            yield padded[max(0, at - _REACH_OF_A_CUE) : at + 1], padded[at + len(phrase) :]
            at = padded.find(phrase, at + 1)


def _depth_between(before: str, after: str) -> Depth:
    if _CUES.isdisjoint(before.split()):
        return Depth.LISTED
    if _AFTER_A_RIVAL.search(before) or (_AFTER_A_PARTNER.search(before) and _END_OF_AN_ITEM.match(after)):
        return Depth.OF_OTHERS
    if _BEFORE_OTHER_PEOPLE.search(before) and _OTHER_PEOPLE.match(after):
        return Depth.OF_OTHERS
    return Depth.IN_PASSING if _IN_PASSING.search(before) else Depth.LISTED


def _is_sentence(terms: str) -> bool:
    """A list has more commas than small words."""
    every = terms.split()
    return len(every) >= _SHORTEST_SENTENCE and 2 * sum(map(STOP_WORDS.__contains__, every)) > every.count("_")
