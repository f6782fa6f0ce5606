"""Takes "the top five" and "the most experienced" out of a question: they order and cut a list, and select nobody."""

import re

from whoknows.language.numbers import NUMBER, number_of
from whoknows.questions.words import Word, find, has_any, phrase_at

_PEOPLE = ("people", "skilled", "speakers")
_UNITS = re.compile(r"years?|yrs?|yoe|y|decades?|months?|or|to|plus|\+|of")


def without_size(words: list[Word]) -> tuple[list[Word], int | None]:
    """The other words, and how many people are wanted."""
    for at, word in enumerate(words[:-1]):
        is_number = re.fullmatch(NUMBER, word.low) and "." not in word.low and word.low not in ("0", "one")
        if not is_number or _UNITS.fullmatch(words[at + 1].low):
            continue
        # The "11" in "Java 11 developers" is a version.
        is_asked = has_any(words[at - 1 : at], "before_a_size") if at else not words[1].text.isupper()
        is_counted = any(phrase_at(words, later, "questions")[0] in _PEOPLE for later in range(at + 1, at + 6))
        if is_asked and (is_counted or words[at - 1].low in ("top", "best")):
            return [*words[:at], *words[at + 1 :]], int(number_of(word.low))
    return words, None


def without_superlative(words: list[Word]) -> tuple[list[Word], bool]:
    """The other words, and whether the longest careers are wanted first."""
    span = find(words, "forms", "most_experienced")
    return ([*words[: span[0]], *words[span[1] :]], True) if span else (words, False)
