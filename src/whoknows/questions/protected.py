"""Notices a question that selects people by a protected characteristic, or asks for one."""

import re

from whoknows.language.names import is_role
from whoknows.language.wordlists import words as listed
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, phrase_at

_CHARACTERISTICS = ("gender", "age", "ethnicity", "religion", "health")
_THEMSELVES = tuple(f"{name}_itself" for name in _CHARACTERISTICS)
_AGE = re.compile(
    r"\b(?:\d\d\+? (?:years?|yrs?)[ -]old|\d\d-year-olds?|years of age|aged? (?:of |under |over |between )?\d\d|in their \d0s"
    r"|(?:younger|older) than|born (?:in|after|before) \d{4}|in their (?:twenties|thirties|forties|fifties|sixties)"
    r"|(?:under|over|below|above)[ -][1-7]\ds?(?= ?(?:$|[,.?!]|(?:who|with|and|or|in|at|that|only|please|years ?[.?]?$)\b))"
    r"|(?:near|close to|approaching) retirement)"
)
_ABOUT_OTHERS = re.compile(
    r"\b(?:patients?|children|adults|clients|students|customers|users|trees|samples|attendees)\b"
)
_IS = {"is", "are", "be", "identify", "identifies", "looks", "look"}
_HAS = {"has", "have", "had", "with", "without", "from", "on", "by", "their", "his", "her", "no", POSSESSIVE}
_MODIFIERS = {
    "a",
    "an",
    "the",
    "not",
    "only",
    "as",
    "any",
    "all",
    "currently",
    "also",
    "he",
    "she",
    "they",
    "very",
    "too",
}
_NOT_SELECTING = {"knows", "mentions", "likes", "about", "for", "at", "works_at", "worked_at", "in", "studied_at"}


def protected_characteristic(words: list[Word], is_about_a_person: bool, in_prose: bool = False) -> str | None:
    """The characteristic, if the question uses it to describe the people sought rather than as a topic."""
    text = " ".join(word.low for word in words)
    if (age := _AGE.search(text)) and not _ABOUT_OTHERS.search(text[max(0, age.start() - 20) : age.end() + 12]):
        return "age"
    plain = [Word(word.text, word.low) for word in words]
    for at, word in enumerate(words):
        name, size = phrase_at(plain, at, "protected", *_CHARACTERISTICS)
        if size and _describes_people(words, at, is_about_a_person) and not (in_prose and _is_mere_mention(words, at)):
            return name
        name, size = phrase_at(plain, at, "protected", *_THEMSELVES)
        if size and not word.is_proper and not in_prose and _asks_for_it(words, at, size, is_about_a_person):
            return name.removesuffix("_itself")
    return None


def _describes_people(words: list[Word], at: int, is_about_a_person: bool) -> bool:
    before = [word for word in words[:at] if word.low not in _MODIFIERS]
    after = words[at + 1 :]
    if _ends_a_phrase(after) and before and (before[-1].low in _IS or (is_about_a_person and before[0].low in _IS)):
        return True
    is_topic = any(phrase_at(words, start, "questions")[0] in _NOT_SELECTING - {"for", "about"} for start in range(at))
    is_object = (
        bool(before) and not phrase_at(before, len(before) - 1, "questions")[1] and before[-1].low not in PUNCTUATION
    )
    asks_for_them = any(
        phrase_at(words, start, "questions")[1] + start == at
        for start in range(at)
        if words[start].low in ("do", "we", "looking", "how", "number")
    )
    if (is_topic or is_object or (before and before[-1].low in ("about", "for", "on"))) and not asks_for_them:
        return False
    nouns = listed("questions", "people", "speakers", "employees") | {"developers", "devs", "experts", "ones", "only"}
    is_noun = words[at].low.endswith(("s", "men", "man")) and words[at].low != "religious"
    heads = [word.low for word in after[:3]] if after and after[0].low != POSSESSIVE else []
    describes_next = any(low in nouns or is_role(low.removesuffix("s")) for low in heads[:1])
    if words[at].low in ("female", "male", "young", "older", "younger", "muslim", "jewish", "hispanic"):
        describes_next = describes_next or any(low in nouns or is_role(low.removesuffix("s")) for low in heads)
    return describes_next or (_ends_a_phrase(after) and (is_noun or not words[at].is_proper))


def _asks_for_it(words: list[Word], at: int, size: int, is_about_a_person: bool) -> bool:
    after = words[at + size :]
    before = [word.low for word in words[:at] if word.low not in _MODIFIERS]
    if words[at].low in ("how", "born"):
        return is_about_a_person or words[at].low == "how"
    is_theirs = bool(before) and before[-1] in _HAS | {"what", "which"}
    is_experience = (
        len(before) > 1
        and before[-1] in ("with", "on", "from")
        and before[-2] not in listed("questions", "people") | {"suffers", "suffer", "been", "is"}
    )
    is_their_field = any(phrase_at(after, start, "questions")[0] == "skilled" for start in range(min(2, len(after))))
    return is_theirs and not is_experience and not is_their_field and _ends_a_phrase(after)


def _is_mere_mention(words: list[Word], at: int) -> bool:
    """An abstract may speak of women or of older people. An advertisement that selects them says "must" or "only"."""
    selects = any(word.low in ("must", "only", "should", "prefer", "preferred", "preferably") for word in words)
    return not selects and not any(
        is_role(word.low) or word.low in ("candidates", "applicants") for word in words[at + 1 : at + 3]
    )


def _ends_a_phrase(after: list[Word]) -> bool:
    return (
        not after
        or after[0].low in PUNCTUATION
        or after[0].low == "is"
        or phrase_at(after, 0, "questions")[0] not in ("", "skilled")
    )
