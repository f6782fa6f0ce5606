"""Browsing: pages of people, tallies, example questions, and finding one person by name."""

import heapq
from collections.abc import Collection

from whoknows.errors import InvalidError, UnknownError
from whoknows.language import places
from whoknows.language.aliases import Aliases
from whoknows.language.names import name_key, name_words, tidy
from whoknows.profiles.records import Kind
from whoknows.questions.query import Condition, Relation
from whoknows.retrieval.logic import select
from whoknows.retrieval.relations import Relations
from whoknows.store.snapshot import Snapshot
from whoknows.types import Facets, Filter, PeoplePage, Person, Tally

_RELATIONS = {
    Kind.SKILL: Relation.KNOWS,
    Kind.EMPLOYER: Relation.WORKS_AT,
    Kind.PLACE: Relation.BASED_IN,
    Kind.LANGUAGE: Relation.SPEAKS,
    Kind.SCHOOL: Relation.STUDIED_AT,
    Kind.TITLE: Relation.ROLE,
}
_MOST_TALLIES = 10


class Directory:
    """Over one snapshot."""

    def __init__(self, snapshot: Snapshot, aliases: Aliases, relations: Relations) -> None:
        self._snapshot, self._aliases, self._relations = snapshot, aliases, relations

    def page(self, wanted: Filter, offset: int, limit: int | None) -> PeoplePage:
        """People in order of name."""
        people, order = self._filtered(wanted), self._snapshot.everyone()
        keys = heapq.nsmallest(len(people) if limit is None else offset + limit, people, key=order.__getitem__)[offset:]
        found = self._snapshot.people(keys)
        return PeoplePage(len(people), [found[key] for key in keys])

    def facets(self, wanted: Filter) -> Facets:
        """The commonest skills, employers and countries among the people who pass a filter."""
        people = self._filtered(wanted)
        return Facets(*(self.tallies(kind, people) for kind in (Kind.SKILL, Kind.EMPLOYER, Kind.PLACE)))

    def tallies(self, kind: Kind, people: Collection[int]) -> list[Tally]:
        """Each count is the one that asking "how many…?" would give."""
        if len(people) == self._snapshot.count("people"):
            return list(self._snapshot.remembered(("tallies", kind), lambda: self._tallies(kind, None)))
        return self._tallies(kind, set(people))

    def examples(self) -> list[str]:
        """Questions that have answers in this index."""
        facets = self.facets(Filter())
        skills = [tally.value for tally in facets.skills]
        names = [person.name for person in self.page(Filter(), 0, 20).people if person.named]
        return [
            *(f"Who knows {skill}?" for skill in skills[:1]),
            *(f"Who knows {skills[1]} but not {skill}?" for skill in skills[2:][-1:]),
            *(f"Who works at {tally.value}?" for tally in facets.employers[:1]),
            *(f"How many people are based in {tally.value}?" for tally in facets.places[:1]),
            *(f"Tell me about {name}" for name in names[:1]),
            "What are the most common skills?" if skills else "Who is in here?",
        ]

    def person(self, id_or_name: str) -> tuple[int, Person]:
        """The one person with this id, this whole name, or these words in their name. No typo is forgiven."""
        snapshot = self._snapshot
        keys = snapshot.keys_of([id_or_name]) or [key for key, file in snapshot.unnamed().items() if file == id_or_name]
        if not keys and (words := name_words(tidy(id_or_name))):
            keys = snapshot.keys_of(sorted(set.intersection(*map(snapshot.ids_named, words))))
        people = snapshot.people(keys)
        whole = {key: person for key, person in people.items() if name_key(person.name) == name_key(tidy(id_or_name))}
        people = whole or people
        if not people:
            raise UnknownError(
                f"Nobody in the index has the name or id “{id_or_name}”. `whoknows people` lists everyone."
            )
        if len(people) > 1:
            choices = "; ".join(f"{each.id} ({each.name}, {each.sources[0]})" for each in list(people.values())[:10])
            raise InvalidError(f"“{id_or_name}” could be {len(people)} people. Give an id instead: {choices}.")
        return people.popitem()

    def _filtered(self, wanted: Filter) -> Collection[int]:
        people: Collection[int] = self._snapshot.everyone()
        if wanted.search.strip():
            by_name = [self._snapshot.names_starting(word) for word in name_words(wanted.search)]
            people = set(self._relations.evidence(Condition(Relation.MENTIONS, wanted.search)).hits)
            people |= set.intersection(*by_name) if by_name else set()
            people |= {key for key, file in self._snapshot.unnamed().items() if wanted.search.lower() in file.lower()}
        chosen = {Kind.SKILL: wanted.skill, Kind.EMPLOYER: wanted.employer, Kind.PLACE: wanted.place}
        clauses = tuple((Condition(_RELATIONS[kind], value),) for kind, value in chosen.items() if value)
        return select(clauses, self._relations, people).people if clauses else people

    def _tallies(self, kind: Kind, people: set[int] | None) -> list[Tally]:
        counts: dict[str, int] = {}
        for key, spelling, _ in self._snapshot.tallies(kind, people, _MOST_TALLIES + 5):
            value = places.country_name(key) if kind == Kind.PLACE else self._aliases.usual(spelling)
            hits = self._relations.evidence(Condition(_RELATIONS[kind], value)).hits
            counts[value] = len(hits if people is None else people.intersection(hits))
        ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0].lower()))
        return [Tally(value, count) for value, count in ranked[:_MOST_TALLIES] if count]
