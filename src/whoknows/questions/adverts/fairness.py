"""Notices a line of an advert that selects by a protected characteristic."""

import re

from whoknows.language.wordlists import any_of, table, words
from whoknows.questions.adverts.cues import has

_CHARACTERISTICS = ("gender", "age", "family status", "national origin", "religion", "health")
_AGE = re.compile(
    r"(?i)\b(?:aged?:? (?:\w+ )?\d\d|(?:be|and) (?:under|over|below|between) \d\d\b(?! ?\+? ?(?:years? of e|years'|%)))|^(?:under|below) \d\d$|^young\b(?! (?:people|adults|children))"
)
# Whom someone has worked with is experience: "with young people", "female athletes".
_AS_A_TOPIC = re.compile(r"(?i)\b(?:with|for|of|supporting|serving|teaching|coaching|treating|in|on|to) (?:\w+ ){0,2}$")


def characteristic_in(text: str) -> str | None:
    """The characteristic that the text asks the candidate to have or lack."""
    listed = table("characteristics")
    for word in re.finditer(rf"(?i)\b{any_of(words('characteristics', 'of_people'))}\b", text):
        before = re.sub(
            r"(?i)\b(?:looking|searching|vacancy|opening) for|open to|given to|restricted to", "", text[: word.start()]
        )
        if not _AS_A_TOPIC.search(before):
            return next(name for name, entries in listed.items() if word[0].lower() in entries)
    if _AS_A_TOPIC.search(re.split(r"(?i)\baged?\b|\d", text)[0]):
        return None
    return "age" if _AGE.search(text) else next((name for name in _CHARACTERISTICS if has(text, name)), None)
