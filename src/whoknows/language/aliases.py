"""The other ways to write a term: aliases from data, and the same letters spaced differently."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from whoknows.language.sentences import Span
from whoknows.language.terms import STOP_WORDS, Token, content_terms, kindred_terms, name_term, stem, tokens
from whoknows.language.wordlists import name_lines

Phrase = tuple[str, ...]
_BUILT_IN = Path(__file__).parent / "data" / "aliases.txt"
_LONGEST_COMPOUND = 24


class Aliases:
    """The built-in aliases, and those in the user's own file."""

    def __init__(self, extra: Path | None = None) -> None:
        self._others: dict[str, list[str]] = defaultdict(list)
        self._usual: dict[str, str] = {}
        for path in filter(None, (_BUILT_IN, extra)):
            for names, narrower in name_lines(path, "WHOKNOWS_ALIASES"):
                for name in names:
                    self._others[squeezed(name)] += names + narrower
                    self._usual.setdefault(squeezed(name), names[0])

    def usual(self, text: str) -> str:
        """The first spelling in the text's line of aliases, or the text itself."""
        return self._usual.get(squeezed(text), text)

    def spellings(self, text: str) -> list[str]:
        """The text and its aliases."""
        return list(dict.fromkeys([text, *self._others.get(squeezed(text), ())]))

    def phrases(self, text: str) -> list[Phrase]:
        """Every run of terms that counts as `text`."""
        found = [phrase for spelling in self.spellings(text) for phrase in _term_phrases(spelling)]
        return list(dict.fromkeys(found))

    def spans(self, text: str, terms: Sequence[str]) -> list[Span]:
        """Where a text holds any of the terms, in order and without overlaps."""
        found = tokens(text)
        held = [token.term for token in found]
        phrases = {phrase for term in terms for phrase in self.phrases(term)}
        phrases |= {(word,) for term in terms if " " in term for word in content_terms(term)}
        sizes = sorted({len(phrase) for phrase in phrases}, reverse=True)
        spans, at = [], 0
        while at < len(found):
            size = next(
                (size for size in sizes if at + size <= len(held) and tuple(held[at : at + size]) in phrases), 0
            )
            if size:
                spans.append((found[at].start, found[at + size - 1].end))
            at += size or 1
        return spans

    def word_phrases(self, text: str) -> list[Phrase]:
        """The same without stemming, for names: Canon is not Canonical."""
        found = [each for spelling in self.spellings(text) for each in _respaced(tokens(spelling))]
        return list(dict.fromkeys(found))


def squeezed(text: str) -> str:
    """A key that ignores case, spacing, punctuation and word endings."""
    return "".join(stem(token.word) for token in tokens(text))


@lru_cache(maxsize=1024)
def _term_phrases(text: str) -> list[Phrase]:
    found = tokens(text)
    if len(found) == 1 and (as_name := name_term(found[0].word)):
        return [(as_name,)]
    phrases = []
    for spaced in _respaced(found):
        phrases.append(tuple(map(stem, spaced)))
        phrases.append(tuple(name_term(word) or stem(word) for word in spaced))
    if found:
        opening = tuple(stem(token.word) for token in found[:-1])
        phrases += [(*opening, term) for term in kindred_terms(found[-1].word)]
    return phrases


def _respaced(found: list[Token]) -> list[Phrase]:
    """As written, run together ("spirv") and split in two ("red hat")."""
    written = tuple(token.word for token in found)
    if not written:
        return []
    if len(written) > 1:
        joined = tuple(token.word for token in tokens("".join(written)))
        return [written, joined] if len(written) <= 3 else [written]
    word = written[0]
    cuts = range(2, len(word)) if 4 <= len(word) <= _LONGEST_COMPOUND else ()
    halves = ((word[:cut], word[cut:]) for cut in cuts)
    return [written, *(pair for pair in halves if not STOP_WORDS.intersection(pair))]
