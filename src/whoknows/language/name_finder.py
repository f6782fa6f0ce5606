"""Finds people's names in running text."""

import re
from collections.abc import Iterable

from whoknows.language.folding import fold
from whoknows.language.names import PARTICLES
from whoknows.language.sentences import Span
from whoknows.language.wordlists import any_of

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]{2,})?")
_INSIDE_A_NAME = re.compile(rf"[ -](?:[A-Z]\.? |{any_of(PARTICLES)} )*")
_FEW_FORMS = 40


class NameFinder:
    """Finds some names whole or in part, but not ordinary words that are spelt alike: Rose, and not a rose."""

    def __init__(self, names: Iterable[str]) -> None:
        parts = {part for name in names for part in _WORD.findall(name) if len(part) > 1} - PARTICLES
        self._forms = {form for part in parts for form in (part, part.title(), part.upper(), fold(part).title())}

    def spans(self, text: str) -> list[Span]:
        """Each run of the names' words."""
        if len(self._forms) < _FEW_FORMS and not any(form in text for form in self._forms):
            return []
        found: list[Span] = []
        for word in _WORD.finditer(text):
            if word[0] in self._forms:
                continues = bool(found) and _INSIDE_A_NAME.fullmatch(text, found[-1][1], word.start())
                found.append((found.pop()[0] if continues else word.start(), word.end()))
        return found
