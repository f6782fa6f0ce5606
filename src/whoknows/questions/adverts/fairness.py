"""Notices a line of an advert that selects by a protected characteristic."""

import re

from whoknows.language.wordlists import any_of, table, words
from whoknows.questions.adverts.cues import cue

_CHARACTERISTICS = ("gender", "age", "family status", "national origin", "ethnicity", "religion", "health")
_NO_AMOUNT = (
    r"\b(?! ?\+? ?(?:%|[a-z]*'|(?:years?|yrs) (?!old|of age)\w|hours|wpm|lbs?|kg|pounds|miles|km|staff|people))"
)
_AGE = re.compile(
    rf"(?i)\baged?:? (?:[a-z]+ ){{0,3}}\d\d"
    rf"|\b(?:be|and|are|candidates|applicants) (?:under|over|below|between) \d\d{_NO_AMOUNT}"
    r"|^(?:under|over|below|between) \d\d(?= (?:and|only|with)\b|,|$)"
    r"|\b(?:older|younger) than \d\d|\bin (?:your|their|his|her) \d0s"
)
# Whom someone has worked with is experience: "with young people", "female athletes".
_AS_A_TOPIC = re.compile(r"(?i)\b(?:with|for|of|in|on|to|[a-z]{3,}ing) (?:[\w-]+,? ){0,3}$")
_OF_THE_SOUGHT = re.compile(
    r"(?i)\b(?:(?:looking|searching|vacancy|opening|role|post|position|job|is|suitable) for"
    r"|(?:open|given|restricted) to|seeking|hiring|recruiting)\b"
)


def characteristic_in(text: str) -> str | None:
    """The characteristic that the text asks the candidate to have or lack."""
    for word in re.finditer(_said_of_a_person(), text, re.I):
        if not _is_a_topic(text, word):
            return _characteristic(next(filter(None, word.groups())))
    if (age := _AGE.search(text)) and not _is_a_topic(text, age):
        return "age"
    demands = ((name, re.search(cue(name), text, re.I)) for name in _CHARACTERISTICS)
    return next((name for name, found in demands if found and not _is_a_topic(text, found)), None)


def _said_of_a_person() -> str:
    """Some words describe nothing else. Others do so as a form's label, or before "only" or "candidates"."""
    any_word = any_of(words("characteristics", *_CHARACTERISTICS))
    return (
        rf"\b({any_of(words('characteristics', 'of_people'))})\b|^({any_of(words('characteristics', 'columns'))}) ?:"
        rf"|\b({any_word}) (?:only|candidates?|applicants?|preferred|need not)\b"
        rf"|(?:^|\b(?:must be|should be|only|no|prefer) )(?:an? )?({any_word})(?=\W*$|,| and\b| or\b| need\b)"
        r"|\b(young)\b(?! (?:people|persons|adults|children|learners|families|athletes|team|company))"
    )


def _is_a_topic(text: str, found: re.Match[str]) -> bool:
    return _AS_A_TOPIC.search(_OF_THE_SOUGHT.sub("", text[: found.start()])) is not None


def _characteristic(word: str) -> str:
    return next(name for name in _CHARACTERISTICS if word.lower() in table("characteristics")[name])
