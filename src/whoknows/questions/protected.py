"""Notices a question that selects people by a protected characteristic, or asks for one."""

import re

from whoknows.language.wordlists import words as listed
from whoknows.questions import terms
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, content, has_any, phrase_at

_CHARACTERISTICS = ("gender", "age", "ethnicity", "religion", "health")
_THEMSELVES = tuple(f"{name}_itself" for name in _CHARACTERISTICS)
_AGE = re.compile(
    r"\b(?:\d\d\+? (?:years?|yrs?)[ -]old|\d\d-year-olds?|years of age|aged? (?:of |under |over |between )?\d\d"
    r"|in their (?:\d0s|twenties|thirties|forties|fifties|sixties)"
    r"|(?:younger|older) than|born (?:in|after|before) \d{4}"
    r"|(?:under|over|below|above)[ -][1-7]\ds?(?= ?(?:$|[,.?!]|(?:who|with|and|or|in|at|only|please|years ?[.?]?$)\b))"
    r"|(?:near|close to|approaching) retirement)"
)
_ABOUT_OTHERS = re.compile(
    r"\b(?:patients?|children|adults|clients|students|customers|users|trees|samples|attendees)\b"
)
_INTRODUCES_A_TOPIC = ("knows", "mentions", "likes", "about", "for", "at", "in", "works_at", "worked_at", "studied_at")
_PEOPLE = ("people", "speakers", "employees")


def protected_characteristic(words: list[Word], is_about_a_person: bool) -> str | None:
    """The characteristic, if the question uses it of the people sought rather than as a topic."""
    if _limits_age(words):
        return "age"
    uncased = [Word(word.text, word.low) for word in words]
    for at, word in enumerate(words):
        name, size = phrase_at(uncased, at, "protected", *_CHARACTERISTICS)
        if size and (_is_said_of_them(words, at, is_about_a_person) or _names_them(words, at)):
            return name
        name, size = phrase_at(uncased, at, "protected", *_THEMSELVES)
        if size and not word.is_proper and _is_theirs(words, at, size, is_about_a_person):
            return name.removesuffix("_itself")
    return None


def demanded_characteristic(requirement: list[Word]) -> str | None:
    """An abstract may speak of women or of older people. An advertisement that selects them demands it."""
    is_demand = not listed("protected", "demands").isdisjoint(word.low for word in requirement)
    return protected_characteristic(requirement, is_about_a_person=False) if is_demand else None


def _limits_age(words: list[Word]) -> bool:
    text = " ".join(word.low for word in words)
    age = _AGE.search(text)
    return age is not None and not _ABOUT_OTHERS.search(text[max(0, age.start() - 20) : age.end() + 12])


def _is_said_of_them(words: list[Word], at: int, is_about_a_person: bool) -> bool:
    """As in "who is pregnant?" and "is Ann married?"."""
    before = _without_modifiers(words[:at])
    verbs = before[-1:] + before[:1] * is_about_a_person
    return _ends_a_phrase(words[at + 1 :]) and not listed("protected", "being").isdisjoint(verbs)


def _names_them(words: list[Word], at: int) -> bool:
    """As in "women who…" and "young Python developers", but not "who treats women?" or "women's health"."""
    before, after = words[:at], words[at + 1 :]
    cues = [phrase_at(before, start, "questions") for start in range(at)]
    is_request_only = not content(before) and not any(
        tag in _INTRODUCES_A_TOPIC and not _is_inside(cues, start) for start, (tag, _) in enumerate(cues)
    )
    is_added = bool(before) and before[-1].low in (",", "only", "preferably", "ideally", "but")
    if not (is_request_only or is_added) or (after and after[0].low == POSSESSIVE):
        return False
    reach = 3 if words[at].low in listed("protected", "only_of_people") else 1
    describes_next = any(_is_person_noun(after, each) for each in range(min(reach, len(after))))
    is_noun = words[at].low.endswith(("s", "men", "man"))
    return describes_next or (_ends_a_phrase(after) and (is_noun or not words[at].is_proper))


def _is_theirs(words: list[Word], at: int, size: int, is_about_a_person: bool) -> bool:
    """As in "what is her religion?" and "who has diabetes?", but not "who has experience with diabetes?"."""
    if words[at].low in ("how", "born"):
        return is_about_a_person or words[at].low == "how"
    before, after = _without_modifiers(words[:at]), words[at + size :]
    if not before or before[-1] not in listed("protected", "owning") or not _ends_a_phrase(after):
        return False
    owners = (
        listed("questions", "people") | listed("protected", "being") | {"suffers", "suffer", "sort", "filter", "rank"}
    )
    return before[-1] not in ("with", "on", "from", "by") or len(before) == 1 or before[-2] in owners


def _is_inside(cues: list[tuple[str, int]], start: int) -> bool:
    """The "have" in "do we have" introduces nothing."""
    return any(earlier + size > start for earlier, (_, size) in enumerate(cues[:start]))


def _is_person_noun(words: list[Word], at: int) -> bool:
    is_listed = phrase_at(words, at, "questions")[0] in _PEOPLE or words[at].low in ("devs", "experts", "ones", "only")
    return is_listed or bool(terms.role_in(words[at : at + 1]))


def _without_modifiers(words: list[Word]) -> list[str]:
    return [word.low for word in words if word.low not in listed("protected", "modifiers")]


def _ends_a_phrase(after: list[Word]) -> bool:
    if not after or after[0].low in PUNCTUATION or has_any(after[:1], "yes_or_no"):
        return True
    return phrase_at(after, 0, "questions")[0] not in ("", "skilled", "request", "term")
