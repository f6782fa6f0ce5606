"""What a matcher looks in, and what it finds."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from whoknows.facts import Fact
from whoknows.language.aliases import Aliases
from whoknows.language.organisations import Organisations
from whoknows.models.model_registry import ModelRegistry
from whoknows.retrieval.careers.career import Career, Careers
from whoknows.retrieval.matchers.strength import Doubt, Strength
from whoknows.retrieval.search.keywords import Keywords
from whoknows.retrieval.search.meaning import Meaning
from whoknows.store.fact_table import Stated
from whoknows.store.snapshot import Located, Snapshot


@dataclass(frozen=True)
class Sources:
    """One snapshot, and the ways to read it. A matcher may leave out whoever is not `among` those asked about."""

    snapshot: Snapshot
    aliases: Aliases
    organisations: Organisations
    keywords: Keywords
    careers: Careers
    meaning: Meaning
    models: ModelRegistry
    among: Collection[int]

    def careers_of(self, people: Iterable[int]) -> dict[int, Career]:
        """The careers of those of these people who are asked about."""
        return self.careers.of([person for person in people if person in self.among])


class Shortfall(NamedTuple):
    """How someone just misses a condition, and the span that shows it."""

    doubt: Doubt
    span: Located


@dataclass
class Evidence:
    """Who meets one condition, with the spans that show it, best first; and who nearly does.

    `needed` is how many of someone's first spans it takes to show it, where one is not enough.
    `fit` is how exactly someone meets it, from 0 to 1, where some do so less than others.
    `weigh` is costly, so it is asked only of the people who fit the whole query.
    `widened` are the other words that were taken to mean the same, and `is_unknown` marks a name that means nothing.
    """

    hits: dict[int, list[Located]] = field(default_factory=dict)
    near: dict[int, Shortfall] = field(default_factory=dict)
    needed: dict[int, int] = field(default_factory=dict)
    fit: dict[int, float] = field(default_factory=dict)
    weigh: Callable[[Collection[int]], dict[int, Strength]] | None = None
    widened: tuple[str, ...] = ()
    is_unknown: bool = False

    def add(self, spans: Iterable[Located]) -> None:
        """Counts these spans for their owners."""
        for span in spans:
            self.hits.setdefault(span.person, []).append(span)

    def prove(self, person: int, together: Iterable[Located], further: Iterable[Located] = ()) -> None:
        """Counts spans that show the condition only if all of them are quoted."""
        proof = dict.fromkeys(together)
        self.hits[person], self.needed[person] = [*proof, *(span for span in further if span not in proof)], len(proof)

    def add_near(self, doubt: Doubt, spans: Iterable[Located]) -> None:
        """Notes the owners of these spans as near misses, unless they are nearer already."""
        for span in spans:
            if span.person not in self.near or doubt.value < self.near[span.person].doubt.value:
                self.near[span.person] = Shortfall(doubt, span)

    def judge(self, stated: Stated[Fact], doubt: Doubt | None = None) -> None:
        """A fact makes a match if nothing speaks against it and it was read for sure."""
        if doubt or not stated.is_sure:
            self.add_near(doubt or Doubt.UNSURE, [stated])
        else:
            self.add([stated])
