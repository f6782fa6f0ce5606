"""One question about one person."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from whoknows.language.folding import plain_words
from whoknows.language.terms import content_terms
from whoknows.language.wordlists import words
from whoknows.questions.request import SOMEONE, Request
from whoknows.retrieval.careers.career import Career
from whoknows.retrieval.matchers.evidence import Sources
from whoknows.store.snapshot import Located, StatementRow

T = TypeVar("T")


@dataclass(frozen=True)
class Inquiry:
    """The request, and the ways to read that person's documents."""

    sources: Sources
    request: Request
    career: Career

    @cached_property
    def statements(self) -> list[StatementRow]:
        """All of their sentences, in reading order."""
        return self.sources.snapshot.statements_of([self.career.person])

    @cached_property
    def question(self) -> str:
        """The question without their name."""
        return self.request.asked.replace(f"{SOMEONE}'s", "").replace(SOMEONE, "").strip()

    @cached_property
    def wanted(self) -> frozenset[str]:
        """The terms that an answer's quote must have: the qualifiers, but for those that are acted on."""
        cues = words("personal", "before", "after", "longest", "shortest", "latest", "duties", "implied")
        return frozenset(content_terms(" ".join(each for each in self.request.qualifiers if each.lower() not in cues)))

    def says(self, *cues: str) -> bool:
        """Whether the question has a word from one of these lists in personal.toml."""
        return not words("personal", *cues).isdisjoint(plain_words(self.question))

    def mentions(self, name: str) -> bool:
        """Whether the question has all the words of a name."""
        return set(plain_words(name)) <= set(plain_words(self.question))

    def text(self, span: Located) -> str:
        """The words of a span."""
        return self.sources.snapshot.quote(span).text

    def qualified(self, found: Iterable[T], span_of: Callable[[T], Located]) -> list[T]:
        """For "the firm that she founded", those whose quotes have the word."""
        return [each for each in found if not self.wanted or self.wanted <= {*content_terms(self.text(span_of(each)))}]
