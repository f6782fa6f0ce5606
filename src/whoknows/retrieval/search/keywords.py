"""Finds words, phrases and wildcards in statements."""

import re
from collections.abc import Sequence

from whoknows.language.aliases import Aliases, Phrase
from whoknows.language.folding import fold
from whoknows.language.terms import STOP_WORDS, Token, stem, stems, tokens, wildcard_matches, wildcard_prefix
from whoknows.language.wordlists import words
from whoknows.store.snapshot import Snapshot, StatementRow

_LIGHT_WORDS = stems(words("evidence", "light"))
_MOST_LOOSE_WORDS, _ENOUGH_TO_SHOW = 8, 100


class Keywords:
    """Every search is exhaustive unless it is given a limit, and is run once."""

    def __init__(self, snapshot: Snapshot, aliases: Aliases) -> None:
        self._snapshot, self._aliases = snapshot, aliases
        self._found: dict[tuple[str, bool, int], list[StatementRow]] = {}
        self._phrases: dict[str, list[Phrase]] = {}

    def statements(self, text: str, *, denied: bool = False, limit: int = -1) -> list[StatementRow]:
        """The statements that claim, or else deny, the text or an alias of it, with its words together and in order."""
        key = (text, denied, limit)
        if key not in self._found:
            if _is_wildcard(text):
                self._found[key] = [] if denied else self._with_wildcard(text)
            else:
                self._found[key] = self._snapshot.statements_with([self.phrases(text)], denied=denied, limit=limit)
        return self._found[key]

    def some_statements(self, text: str) -> list[StatementRow]:
        """Enough statements with the text to show as near misses."""
        return self.statements(text, limit=_ENOUGH_TO_SHOW)

    def loose_statements(self, text: str) -> list[StatementRow]:
        """The statements with each word that matters, in any order. None for one word, or for a whole sentence."""
        every = tokens(text)
        meant = [token for token in every if token.word not in STOP_WORDS]
        kept = [token for token in meant if token.term not in _LIGHT_WORDS] or meant
        if len(every) < 2 or len(kept) > _MOST_LOOSE_WORDS or _is_wildcard(text):
            return []
        return self._snapshot.statements_with([self._spellings(token) for token in kept])

    def phrases(self, text: str) -> list[Phrase]:
        """Of the ways to split a word in two, only those whose halves are both indexed are worth asking for."""
        if text not in self._phrases:
            every, frequency = self._aliases.phrases(text), self._snapshot.frequency
            self._phrases[text] = [each for each in every if len(each) != 2 or all(map(frequency, each))]
        return self._phrases[text]

    def places_in(self, row: StatementRow, text: str) -> list[range]:
        """Which words of a statement, counted from 0, make up each occurrence of the text."""
        found = tokens(self._snapshot.text_at(row))
        if _is_wildcard(text):
            patterns = _patterns(text)
            runs = (range(at, at + len(patterns)) for at in range(len(found) - len(patterns) + 1))
            return [run for run in runs if all(map(_fits, patterns, found[run.start : run.stop]))]
        return occurrences([token.term for token in found], self._aliases.phrases(text))

    def _with_wildcard(self, text: str) -> list[StatementRow]:
        groups = [
            [(term,) for term in self._snapshot.terms_starting(wildcard_prefix(each))]
            if _is_wildcard(each)
            else [(stem(each),), *self._aliases.phrases(each)]
            for each in _patterns(text)
        ]
        # The index holds stems, so only the text can tell whether a word fits.
        rows = self._snapshot.statements_with(groups)
        if len(groups) > 1:
            return [row for row in rows if self.places_in(row, text)]
        [pattern] = _patterns(text)
        start, texts = re.split(r"[*?]", pattern)[0], (fold(self._snapshot.text_at(row)) for row in rows)
        starting = re.compile(rf"{re.escape(start)}(?<![^\W_].{{{len(start)}}})(?:[^\W_]|[+#])*")
        return [
            row
            for row, written in zip(rows, texts, strict=True)
            if any(wildcard_matches(pattern, word) for word in starting.findall(written))
        ]

    def _spellings(self, token: Token) -> list[Phrase]:
        aliases = (tuple(each.term for each in tokens(spelling)) for spelling in self._aliases.spellings(token.word))
        return [*filter(None, aliases), (token.term,), (stem(token.word),)]


def occurrences(terms: Sequence[str], phrases: Sequence[Phrase]) -> list[range]:
    """Where any of the phrases stands among the terms."""
    return [
        range(at, at + len(phrase))
        for phrase in phrases
        if phrase and phrase[0] in terms
        for at in range(len(terms))
        if terms[at] == phrase[0] and tuple(terms[at : at + len(phrase)]) == phrase
    ]


def _is_wildcard(text: str) -> bool:
    return bool(re.search(r"[^\W_](?:\*|\?[^\W_])", text))


def _patterns(text: str) -> list[str]:
    return re.findall(r"[^\W_](?:[^\W_]|[*+#]|\?(?=\w))*", fold(text))


def _fits(pattern: str, token: Token) -> bool:
    return wildcard_matches(pattern, token.word) if _is_wildcard(pattern) else stem(pattern) == stem(token.word)
