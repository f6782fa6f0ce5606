"""Reads the statements that name a subject: whose it is, and how much they show of it."""

import heapq
import re
from collections.abc import Collection, Iterator, Sequence

from whoknows.facts import JobFact, YearsFact
from whoknows.language.terms import STOP_WORDS, stem, stems
from whoknows.language.titles import is_job_noun
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.records import Zone
from whoknows.retrieval.careers.career import Career
from whoknows.retrieval.matchers.evidence import Sources
from whoknows.retrieval.matchers.strength import Depth, Strength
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
_OBJECTIVE = re.compile(rf"(?:\w+ ){{0,3}}{_cues('seeking')} (?:\w+ ){{0,5}}{_cues('sought')}\b")
_CUES = stems(words("evidence", "rivals", "partnering", "beside", "in_passing", "sought")) | {"work"}
_IN_PASSING = re.compile(rf" {_cues('in_passing')} (?:(?!_ |and )\S+ ){{0,3}}$")


class Coverage:
    """Everyone's statements that name one subject. `claims` are those that show it as theirs, the best first."""

    def __init__(self, sources: Sources, subject: str, rows: Sequence[StatementRow]) -> None:
        self._sources, self._subject = sources, subject
        phrases = tuple(f" {' '.join(phrase)} " for phrase in sources.keywords.phrases(subject))
        self._depths = {row: _depth(row.terms, phrases) for row in rows}
        self._mark_employers(rows)
        self._mark_colleagues(rows)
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

    def _mark_colleagues(self, rows: Sequence[StatementRow]) -> None:
        """Writing reports for nurses is not nursing. The index has one term for both, so only the text can tell."""
        endings = {phrase[-1] for phrase in self._sources.keywords.phrases(self._subject) if phrase}
        nouns = [noun for term in endings for noun in _job_nouns(term)]
        if not rows or not nouns or is_job_noun(self._subject.split()[-1]):
            return
        plurals = re.compile(rf"{any_of(nouns)}s\b")
        for row in rows:
            found = plurals.findall(self._sources.snapshot.text_at(row).lower())
            if found and len(found) >= sum(map(endings.__contains__, row.terms.split())):
                self._depths[row] = Depth.OF_OTHERS


def _job_nouns(term: str) -> list[str]:
    return [noun for noun in (term, f"{term}e", f"{term}er", f"{term}or") if stem(noun) == term and is_job_noun(noun)]


def _leading(strengths: dict[int, Strength]) -> list[int]:
    """A tie at the edge is left out whole, so that neither a name nor a file's place decides a score."""
    keys = {person: (each.mentions, each.share) for person, each in strengths.items() if each.mentions}
    edge = heapq.nlargest(_MOST_DATED + 1, keys.values())[-1] if len(keys) > _MOST_DATED else (0, 0.0)
    return [person for person, key in keys.items() if key > edge]


def _is_dated(career: Career) -> bool:
    return any(job.began for job in career.jobs) or bool(career.stated(YearsFact))


def _depth(terms: str, phrases: tuple[str, ...]) -> Depth:
    """A sentence shows as much as the best of the places where it names the subject."""
    every = terms.split()
    if not _CUES.isdisjoint(every):
        best = max((_depth_between(*sides) for sides in _surroundings(terms, phrases)), default=Depth.LISTED)
        if best < Depth.LISTED:
            return best
        if _OBJECTIVE.match(terms):
            return Depth.IN_PASSING
    # A list has more commas than small words.
    is_sentence = len(every) >= _SHORTEST_SENTENCE and 2 * len(STOP_WORDS.intersection(every)) > every.count("_")
    return Depth.DESCRIBED if is_sentence else Depth.LISTED


def _surroundings(terms: str, phrases: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    padded = f" {terms} "
    for phrase in phrases:
        at = padded.find(phrase)
        while at >= 0:
            yield padded[max(0, at - _REACH_OF_A_CUE) : at + 1], padded[at + len(phrase) :]
            at = padded.find(phrase, at + 1)


def _depth_between(before: str, after: str) -> Depth:
    if _AFTER_A_RIVAL.search(before) or (_AFTER_A_PARTNER.search(before) and _END_OF_AN_ITEM.match(after)):
        return Depth.OF_OTHERS
    if _BEFORE_OTHER_PEOPLE.search(before) and _OTHER_PEOPLE.match(after):
        return Depth.OF_OTHERS
    return Depth.IN_PASSING if _IN_PASSING.search(before) else Depth.LISTED
