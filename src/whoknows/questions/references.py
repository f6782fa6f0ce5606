"""Words that point at people of the last turn: "she", "they", "the second one"."""

import re

from whoknows.language.wordlists import table
from whoknows.questions.mentions import Mention
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, content, find, has_any, phrase_at

_PLACES = {word: at for at, word in enumerate(table("forms")["ordinals"])}
_PLACES |= {"last": -1, "latter": -1, "former": 0, "top": 0}
_NUMBERED = re.compile(r"#([0-9]{1,2})|([0-9]{1,2})(?:st|nd|rd|th)")
_COUNTED = {"two": 2, "2": 2, "three": 3, "3": 3, "four": 4, "five": 5}


def pronoun(words: list[Word], focus: tuple[str, ...], seeks: bool) -> Mention | None:
    """The first pronoun, if the question is about whom it stands for. In "which of them…?" it is not."""
    span = find(words, "forms", "singular", "plural")
    if span is None:
        return None
    mention = Mention(*span, frozenset(focus))
    word, before = words[span[0]].low, words[max(0, span[0] - 1) : span[0]]
    if find(words, "forms", "compare", "common", "similar"):
        return mention
    if _has_its_noun(words[: span[0]], seeks) and not focus:
        return None
    if not is_plural(words, mention):
        is_someones = seeks and ((word in ("his", "her") and not focus) or not has_any(words[:1], "asking", "linking"))
        return None if is_someones else mention
    if seeks:  # "Who do they work for?" is about them; "who are they?" only asks for the list again.
        return (
            mention
            if (words[0].low, word) == ("who", "they") and has_any(before, "yes_or_no") and words[1].low != "are"
            else None
        )
    return mention if word == "their" or has_any(before, "yes_or_no") or find(before, "forms", "profile") else None


def _has_its_noun(before: list[Word], seeks: bool) -> bool:
    """As in "who knows Rust but he has no Go?" and "a talk on bees and what ails them"."""
    return len(content(before)) > (0 if seeks else 1) and any(word.low in ("and", "but", "on") for word in before)


def is_plural(words: list[Word], mention: Mention) -> bool:
    """Whether a pronoun may stand for several people."""
    return phrase_at(words, mention.start, "forms", "singular", "plural")[0] == "plural"


def ordinals(words: list[Word], listed: tuple[str, ...]) -> list[Mention]:
    """The people of the last list for "the second one", "#3" and "the first two"."""
    found = []
    for at in range(len(words)):
        place, is_numeral = _place(words, at)
        if place is None:
            continue
        start = at - (at > 0 and words[at - 1].low in ("the", "number"))
        following = words[at + 1 : at + 2]
        if listed and place == 0 and following and following[0].low in _COUNTED:
            found += [Mention(start, at + 2, frozenset([person])) for person in listed[: _COUNTED[following[0].low]]]
        elif has_any(following, "ones"):
            found.append(Mention(start, at + 2, frozenset(listed[place:][:1])))
        elif listed and (start < at or is_numeral or len(words) == 1) and _stands_alone(following):
            found.append(Mention(start, at + 1, frozenset(listed[place:][:1])))
    return found


def _place(words: list[Word], at: int) -> tuple[int | None, bool]:
    low = words[at].low
    if numbered := _NUMBERED.fullmatch(low):
        return int(numbered[1] or numbered[2]) - 1, True
    if re.fullmatch("[1-9][0-9]?", low) and (len(words) == 1 or words[at - 1].low == "number"):
        return int(low) - 1, True
    return None if words[at].is_proper else _PLACES.get(low), False


def _stands_alone(following: list[Word]) -> bool:
    """The second is a person in "where does the second work?", but not in "the second language"."""
    return not content(following) or following[0].low in (*PUNCTUATION, POSSESSIVE, "work", "live", "study")
