"""Browsing: pages of people, facets, and finding one person by name."""

import heapq
from collections.abc import Callable, Collection
from functools import partial

from whoknows.errors import InvalidError, UnknownError
from whoknows.facts import HomeFact, JobFact, SkillFact
from whoknows.language import places
from whoknows.language.names import name_words
from whoknows.query import Job, Knows, Leaf, Lives, Named, Term, When
from whoknows.retrieval.evaluation import Evaluator
from whoknows.types import Facets, Filter, PeoplePage, Person, Tally

_MOST_TALLIES = 10
# More are counted than are shown, since a skill is also named in sentences, which can change the order.
_MOST_COUNTED = 15


class Directory:
    """Over one snapshot. Each filter is a condition of the query language, so its count is that of a question."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._snapshot = evaluator, evaluator.sources.snapshot

    def page(self, wanted: Filter, offset: int, limit: int | None) -> PeoplePage:
        """People in order of name."""
        people, order = self._filtered(wanted), self._snapshot.everyone()
        keys = heapq.nsmallest(len(people) if limit is None else offset + limit, people, key=order.__getitem__)[offset:]
        found = self._snapshot.people(keys)
        return PeoplePage(len(people), [found[key] for key in keys])

    def facets(self, wanted: Filter) -> Facets:
        """The commonest skills, employers and countries among the people who pass a filter."""
        people = self._filtered(wanted)
        if len(people) < self._snapshot.count("people"):
            return self._facets(people)
        whole = self._snapshot.remembered("facets", partial(self._facets, people))
        return Facets(list(whole.skills), list(whole.employers), list(whole.places))

    def person(self, id_or_name: str) -> tuple[int, Person]:
        """The one person with this id, this whole name, or these words in their name. No typo is forgiven."""
        people = self._snapshot.people(self._evaluator.holders(Named(id_or_name)))
        if not people:
            raise UnknownError(
                f"Nobody in the index has the name or id “{id_or_name}”. `whoknows people` lists everyone."
            )
        if len(people) > 1:
            choices = "; ".join(f"{each.id} ({each.name}, {each.sources[0]})" for each in list(people.values())[:10])
            raise InvalidError(f"“{id_or_name}” could be {len(people)} people. Give an id instead: {choices}.")
        return people.popitem()

    def _filtered(self, wanted: Filter) -> frozenset[int]:
        people = self._searched(wanted.search) if wanted.search.strip() else frozenset(self._snapshot.everyone())
        for condition, value in ((Knows, wanted.skill), (_works_at, wanted.employer), (Lives, wanted.place)):
            if value.strip():
                people &= self._evaluator.holders(condition(value))
        return people

    def _searched(self, text: str) -> frozenset[int]:
        by_name = [self._snapshot.names_starting(word) for word in name_words(text)]
        by_file = {key for key, file in self._snapshot.unnamed().items() if text.lower() in file.lower()}
        return self._evaluator.holders(Term(text)).union(by_file, set.intersection(*by_name) if by_name else ())

    def _facets(self, people: frozenset[int]) -> Facets:
        sources, commonest = self._evaluator.sources, self._snapshot.facts.commonest
        among = people if len(people) < self._snapshot.count("people") else None
        skills = [sources.aliases.usual(fact.name) for _, fact in commonest(SkillFact, among, _MOST_COUNTED)]
        firms = [sources.organisations.usual(fact.employer) for _, fact in commonest(JobFact, among, _MOST_COUNTED)]
        countries = [places.country_name(code) for code, _ in commonest(HomeFact, among, _MOST_COUNTED)]
        return Facets(
            self._tallies(Knows, skills, people),
            self._tallies(_works_at, firms, people),
            self._tallies(Lives, countries, people),
        )

    def _tallies(
        self, condition: Callable[[str], Leaf], values: Collection[str], people: frozenset[int]
    ) -> list[Tally]:
        counts = {value: len(people & self._holders(condition(value))) for value in values}
        ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0].lower()))
        return [Tally(value, count, str(condition(value))) for value, count in ranked[:_MOST_TALLIES] if count]

    def _holders(self, condition: Leaf) -> frozenset[int]:
        """The same few values come up under every filter."""
        return self._snapshot.remembered(("facet", condition), partial(self._evaluator.holders, condition))


def _works_at(employer: str) -> Job:
    return Job(employers=(employer,), when=When.CURRENT)
