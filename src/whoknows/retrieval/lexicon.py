"""What the parser asks of the index."""

from whoknows.language import places, vocabulary
from whoknows.language.aliases import Aliases
from whoknows.profiles.records import Kind, State
from whoknows.questions.query import Clause
from whoknows.retrieval.logic import select
from whoknows.retrieval.relations import Relations
from whoknows.store.snapshot import Snapshot

_SHORTEST_WITH_TYPO, _SHORTEST_WITH_TWO = 4, 9


class IndexLexicon:
    """A `Lexicon` over one snapshot."""

    def __init__(self, snapshot: Snapshot, aliases: Aliases, relations: Relations) -> None:
        self._snapshot, self._aliases, self._relations = snapshot, aliases, relations
        self._named: dict[str, set[str]] = {}

    def named(self, word: str) -> set[str]:
        """The people with this folded word in their name."""
        if word not in self._named:
            self._named[word] = self._snapshot.ids_named(word)
        return self._named[word]

    def nearly_named(self, word: str) -> set[str]:
        """The people with a word in their name that is a typo away."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < _SHORTEST_WITH_TYPO:
            return set()
        reach = 1 if len(word) < _SHORTEST_WITH_TWO else 2
        close = process.extract(word, self._snapshot.name_words(), scorer=OSA.distance, score_cutoff=reach, limit=20)
        return {person for other, _, _ in close for person in self.named(other)}

    def is_mentioned(self, text: str) -> bool:
        """Whether anyone's text holds this term."""
        return bool(self._relations.keywords.some_statements(text))

    def is_phrase(self, text: str) -> bool:
        """Whether anyone's text holds these words together and in this order."""
        return bool(self._snapshot.statements_with([self._aliases.phrases(text)], limit=1))

    def is_alias(self, words: list[str]) -> bool:
        """Whether these folded words are one term in the aliases, built in or the user's."""
        return self._aliases.has_phrase(words)

    def is_place(self, text: str) -> bool:
        """Whether this is a country, a region or a city. The gazetteer is slow to load, so it is asked last."""
        if self.is_home(text):
            return True
        is_ordinary = text.islower() and all(map(vocabulary.is_english, text.split())) and self.is_mentioned(text)
        return not is_ordinary and not self.is_employer(text) and places.is_place(text)

    def is_home(self, text: str) -> bool:
        """Whether this is a country or a region, or a place where anyone lives."""
        return bool(places.area_codes(text) or self._relations.facts(Kind.PLACE, text, limit=1))

    def is_role(self, text: str) -> bool:
        """Whether anyone has or had this job title."""
        return bool(self._relations.facts(Kind.TITLE, text, limit=1))

    def is_employer(self, text: str) -> bool:
        """Whether anyone works or worked there."""
        return bool(self._relations.facts(Kind.EMPLOYER, text, limit=1))

    def is_subject(self, text: str) -> bool:
        """Whether anyone has a degree in this."""
        return bool(self._relations.facts(Kind.DEGREE, text, limit=1))

    def is_school(self, text: str) -> bool:
        """Whether anyone studied there."""
        return bool(self._relations.facts(Kind.SCHOOL, text, limit=1))

    def stated(self, person: str, attribute: str) -> list[str]:
        """A person's present employers, countries or places of study."""
        kind = Kind.PLACE if attribute == "country" else Kind(attribute)
        every = self._snapshot.facts_of(self._snapshot.keys_of([person]))
        facts = [fact for fact in every if fact.kind == kind and fact.state == State.CURRENT]
        if attribute == "country":
            return list(dict.fromkeys(places.country_name(fact.tally) for fact in facts if fact.tally))
        return list(dict.fromkeys(fact.value.partition(",")[0] for fact in facts))

    def fitting(self, clauses: tuple[Clause, ...], people: tuple[str, ...]) -> list[str]:
        """Those of the people who fit the clauses."""
        selection = select(clauses, self._relations, self._snapshot.keys_of(people))
        return self._snapshot.ids_of(sorted(selection.people))
