"""Who has a condition's words in their text: the exhaustive keyword side of retrieval."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from whoknows.answers import wording
from whoknows.language.aliases import Aliases, Phrase
from whoknows.language.terms import STOP_WORDS, stem, stems, tokens
from whoknows.language.wordlists import words
from whoknows.profiles.records import Zone
from whoknows.questions.query import Condition, Relation
from whoknows.store.snapshot import Located, Snapshot, StatementRow

Row = TypeVar("Row", bound=Located)
_DEEDS = [
    stems(word for entry in words("forms", name) for word in entry.split("-")[-1:])
    for name in ("made", "keeps", "certified")
]
_LIGHT_WORDS = stems(words("forms", "light"))
_NEAR, _SOME = 8, 100


@dataclass
class Evidence:
    """For each person who meets a condition, the spans that show it; for each near miss, a reason and a span."""

    hits: dict[int, list[Located]] = field(default_factory=dict)
    near: dict[int, tuple[str, Located]] = field(default_factory=dict)

    def add(self, rows: Iterable[Located]) -> None:
        """Counts these spans for their owners."""
        for row in rows:
            self.hits.setdefault(row.person, []).append(row)

    def add_near(self, reason: str, rows: Iterable[Located]) -> None:
        """Notes the owners of these spans as near misses."""
        for row in rows:
            self.near.setdefault(row.person, (reason, row))


class Keywords:
    """Finds terms in statements."""

    def __init__(self, snapshot: Snapshot, aliases: Aliases) -> None:
        self._snapshot, self._aliases = snapshot, aliases
        self._found: dict[tuple[str, bool, int], list[StatementRow]] = {}

    def statements(self, text: str, *, denied: bool = False, limit: int = -1) -> list[StatementRow]:
        """The statements with the term as a phrase. If there are none, those with all of its words in any order."""
        key = (text, denied, limit)
        if key not in self._found:
            rows = self._snapshot.statements_with([self._phrases(text)], denied=denied, limit=limit)
            self._found[key] = rows or self._snapshot.statements_with(
                self._every_word(text), denied=denied, limit=limit
            )
        return self._found[key]

    def some_statements(self, text: str) -> list[StatementRow]:
        """Enough statements with the term to show as near misses."""
        return self.statements(text, limit=_SOME)

    def topic(self, wanted: Condition) -> Evidence:
        """The evidence for knowing, mentioning or fitting a topic."""
        evidence, rows = Evidence(), self.statements(wanted.text)
        if wanted.relation != Relation.MENTIONS:
            # Working at Grafana Labs is not knowing Grafana.
            evidence.add_near(wording.only_mentions(wanted), (row for row in rows if row.zone == Zone.DETAIL))
            rows = [row for row in rows if row.zone != Zone.DETAIL]
        if wanted.detail and (doers := self._with_deed(wanted, rows)):
            evidence.add_near(wording.lacks_the_verb(wanted), rows)
            rows = doers
        evidence.add(rows)
        if wanted.relation != Relation.DESCRIBES:
            evidence.add_near(wording.denies(wanted), self.statements(wanted.text, denied=True))
        return evidence

    def respelling(self, text: str) -> str | None:
        """The commonest indexed word that is a typo away from one that nobody has."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        found = tokens(text)
        if len(found) != 1 or len(found[0].word) < 4:
            return None
        term = found[0].term
        reach = 1 if len(term) < 8 else 2
        close = process.extract(
            term, self._snapshot.terms_starting(term[0]), scorer=OSA.distance, score_cutoff=reach + 1, limit=20
        )
        for other in sorted((each[0] for each in close), key=self._snapshot.frequency, reverse=True):
            for row in self._snapshot.statements_with([[(other,)]], limit=1):
                quoted = self._snapshot.quote(row).text
                for token in tokens(quoted):
                    if token.term == other and 0 < OSA.distance(token.word, found[0].word) <= reach:
                        return quoted[token.start : token.end]
        return None

    def _phrases(self, text: str) -> Sequence[Phrase]:
        """Of the ways to split a word in two, only those whose halves are both indexed are worth asking for."""
        return [
            each for each in self._aliases.phrases(text) if len(each) != 2 or all(map(self._snapshot.frequency, each))
        ]

    def _every_word(self, text: str) -> list[list[Phrase]]:
        """For each word that matters, its spellings. Empty for a single word, and for a whole sentence."""
        every = tokens(text)
        found = [token for token in every if token.word not in STOP_WORDS]
        kept = [token for token in found if token.term not in _LIGHT_WORDS] or found
        if len(every) < 2 or len(kept) > _NEAR:
            return []
        spellings = (
            [each for spelling in self._aliases.spellings(token.word) if (each := _terms(spelling))] for token in kept
        )
        return [[*phrases, (token.term,), (stem(token.word),)] for token, phrases in zip(kept, spellings, strict=True)]

    def _with_deed(self, wanted: Condition, rows: list[StatementRow]) -> list[StatementRow]:
        """The statements in which the verb, or one that claims the same, stands near the topic."""
        verb = tokens(wanted.detail)[-1].term if tokens(wanted.detail) else ""
        verbs = next((deed for deed in _DEEDS if verb in deed), {verb})
        topic = {term for phrase in self._phrases(wanted.text) for term in phrase} | {
            t.term for t in tokens(wanted.text)
        }
        topic -= STOP_WORDS

        def gap(row: StatementRow) -> int:
            terms = row.terms.split()
            places = [at for at, term in enumerate(terms) if term in topic]
            # "Built X" claims more than "X, built by others", so a verb that comes first counts as nearer.
            gaps = (
                place - at if at < place else 2 * (at - place)
                for at, term in enumerate(terms)
                if term in verbs
                for place in places
            )
            return min(gaps, default=_NEAR + 1)

        return sorted((row for row in rows if gap(row) <= _NEAR), key=gap)


def _terms(text: str) -> Phrase:
    return tuple(token.term for token in tokens(text))
