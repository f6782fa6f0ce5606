"""Answers "everyone who…" and "how many…", by keywords and facts, and by meaning where those cannot."""

import heapq
from collections.abc import Collection

from whoknows.answers import wording
from whoknows.answers.findings import Basis, Findings
from whoknows.language import vocabulary
from whoknows.language.folding import plain_words
from whoknows.questions.query import DEGREES, ROLES, TOPICS, Clause, Condition, Form, Query, Relation
from whoknows.retrieval.citing import MOST_RELATED, Cited, in_turn, matches
from whoknows.retrieval.logic import Selection, select
from whoknows.retrieval.meaning import Meaning, Ranked
from whoknows.retrieval.relations import Relations
from whoknows.store.snapshot import FactRow, Snapshot
from whoknows.types import Match

MOST_REMEMBERED = 200
_MOST_RANKED_BY_MEANING, _LONGEST_TERM = 300, 3
_SHARE_OF_BEST, _SHARE_IF_SIMILAR, _SHARE_OF_CUTOFF = 0.7, 0.55, 0.6
# A short term that nobody has is more often absent than said in other words.
_STRICTER_FOR_A_TERM = 0.15


class Listing:
    """Vectors may order a list or stand in for an empty one. They never decide a count."""

    def __init__(self, snapshot: Snapshot, relations: Relations, meaning: Meaning) -> None:
        self._snapshot, self._relations, self._meaning = snapshot, relations, meaning

    def everyone(self, query: Query, among: Collection[int], limit: int | None) -> Findings:
        """Those of `among` who fit the query."""
        selection = select(query.clauses, self._relations, among)
        if selection.people:
            return self._literal(query, selection, limit)
        missing = [
            each
            for clause in query.clauses
            for each in clause
            if not each.negated and not self._relations.evidence(each).hits
        ]
        respellings = {each.text: right for each in missing if (right := self._respelling(each))}
        if query.form != Form.COUNT and not respellings and self._calls_for_meaning(query, missing):
            firm = tuple(clause for clause in query.clauses if not _is_covered_by_need(clause, query))
            allowed = select(firm, self._relations, among).people if firm else among
            findings = self.by_meaning(query, self._meaning.ranked(query.text, allowed), limit)
            if findings.total or not next(selection.near_misses(), None):
                return findings
        return Findings(related=self._near_misses(selection), respellings=respellings)

    def by_meaning(self, query: Query, ranked: list[Ranked], limit: int | None) -> Findings:
        """Those who are close enough, and not far behind the best, match. The next best are related."""
        usual = self._meaning.cutoff
        cutoff = usual + _STRICTER_FOR_A_TERM * (query.form == Form.LIST and not query.by_meaning)
        bar = (_SHARE_IF_SIMILAR if query.form == Form.SIMILAR else _SHARE_OF_BEST) * ranked[0].score if ranked else 0
        close, rest = [], []
        for each in ranked:
            if each.score >= bar and each.closeness >= cutoff:
                close.append(Cited(each.person, each.score, each.spans))
            elif each.closeness >= _SHARE_OF_CUTOFF * usual:
                rest.append(_nearby(each))
        ids = self._snapshot.ids_of([each.person for each in close[:MOST_REMEMBERED]])
        related = matches(self._snapshot, rest[:MOST_RELATED], 1)
        return Findings(matches(self._snapshot, close[:limit], 2), related, len(close), ids, Basis.MEANING)

    def _literal(self, query: Query, selection: Selection, limit: int | None) -> Findings:
        scores, order = selection.scores(), self._snapshot.everyone()
        nearby: list[Cited] = []
        if query.by_meaning and query.form != Form.COUNT:
            leading = heapq.nlargest(_MOST_RANKED_BY_MEANING, scores, key=scores.__getitem__)
            firm = tuple(clause for clause in query.clauses if not _is_covered_by_need(clause, query))
            allowed = select(firm, self._relations, selection.among).people if firm else selection.among
            if ranked := self._meaning.ranked(query.text, allowed, including=leading):
                scores = dict.fromkeys(scores, 0.0) | {
                    each.person: each.score for each in ranked if each.person in scores
                }
                nearby = [_nearby(each) for each in ranked if each.person not in scores]
        careers = self._relations.careers() if query.by_experience else {}
        if query.by_experience:
            scores = {person: _by_years(careers.get(person)) for person in scores}
        wanted = len(scores) if limit is None else max(limit, MOST_RELATED)
        people = heapq.nsmallest(wanted, scores, key=lambda person: (-scores[person], order[person]))
        spans = {person: selection.spans(person) for person in people[:limit]}
        for person in filter(careers.__contains__, spans):
            spans[person].append([careers[person]])
        cited = [Cited(person, scores[person], in_turn(groups)) for person, groups in spans.items()]
        related = matches(self._snapshot, nearby[:MOST_RELATED], 1) if nearby else self._near_misses(selection)
        found = matches(self._snapshot, cited, max(3, len(query.clauses)))
        return Findings(found, related, len(scores), self._snapshot.ids_of(people[:MOST_REMEMBERED]))

    def _near_misses(self, selection: Selection) -> list[Match]:
        first: dict[int, Cited] = {}
        for person, reason, spans in selection.near_misses():
            first.setdefault(person, Cited(person, 0, spans, reason))
            if len(first) == MOST_RELATED:
                break
        return matches(self._snapshot, first.values(), 2)

    def _calls_for_meaning(self, query: Query, missing: list[Condition]) -> bool:
        """Other words may say the same as ordinary ones. But nothing is like Haskell, and "never used" is an answer."""
        if any(self._relations.evidence(each).near for each in missing if each.relation == Relation.KNOWS):
            return False
        vague = [each for each in missing if each.is_vague]
        is_wordy = any(
            len(words := plain_words(each.text)) > 1 or all(map(vocabulary.is_english, words)) for each in vague
        )
        return bool(query.text) and (query.by_meaning or is_wordy)

    def _respelling(self, wanted: Condition) -> str | None:
        """The term with its one unknown word put right, if anyone has it then."""
        keywords, parts = self._relations.keywords, wanted.text.split()
        if wanted.relation in DEGREES or len(parts) > _LONGEST_TERM:
            return None
        for part in parts:
            if part.lower() in vocabulary.known_skills() or (len(parts) > 1 and keywords.some_statements(part)):
                continue
            if (right := keywords.respelling(part)) and not vocabulary.is_english(part.lower()):
                term = wanted.text.replace(part, right)
                return term if len(parts) == 1 or keywords.some_statements(term) else None
        return None


def _by_years(career: FactRow | None) -> float:
    years = (career and career.years) or 0
    return years / (years + 10)


def _nearby(ranked: Ranked) -> Cited:
    return Cited(ranked.person, ranked.score, ranked.spans, wording.NEAR_BY_MEANING)


def _is_covered_by_need(clause: Clause, query: Query) -> bool:
    """A clause whose words are part of the need, and that other words could satisfy."""
    is_topic = all(each.relation in (*TOPICS, *ROLES) and not each.negated for each in clause)
    return is_topic and any(each.is_vague and each.text in query.text for each in clause)
