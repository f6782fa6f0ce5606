"""Finds the people whom a question names."""

from dataclasses import dataclass

from whoknows.language import names, vocabulary
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import words as listed
from whoknows.questions import terms
from whoknows.questions.attributes import ATTRIBUTE_WORDS
from whoknows.questions.query import Lexicon
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, content, phrase_at

_AUXILIARIES = listed("forms", "yes_or_no")
_BEFORE_AN_EMPLOYER = ("at", "for", "ex", "left", "by", "in")


@dataclass(frozen=True)
class Mention:
    """Words that stand for a person. Several `people` may share the name, and nobody may have it."""

    start: int
    end: int
    people: frozenset[str]


def mentions(words: list[Word], lexicon: Lexicon, expects_name: bool) -> list[Mention]:
    """Full names count anywhere. One word counts only where a name is expected: "who knows Julia?" names nobody."""
    found, at = [], 0
    while at < len(words):
        mention = _name_at(words, at, lexicon, expects_name)
        found += [mention] if mention else []
        at = mention.end if mention else at + 1
    return found


def _name_at(words: list[Word], at: int, lexicon: Lexicon, expects_name: bool) -> Mention | None:
    first = at + (words[at].low.rstrip(".") in names.TITLES and at + 1 < len(words) and _could_be_name(words[at + 1]))
    word, previous = words[first], words[at - 1].low if at else ""
    if word.low in PUNCTUATION or (word.low in STOP_WORDS and not word.is_proper):
        return None
    people, end = _exact(word, lexicon), first + 1
    is_exact = bool(people)
    in_slot = _is_name_slot(words, at, first, lexicon) or (expects_name and _could_be_name(word))
    has_surname = end < len(words) and _could_be_name(words[end]) and bool(_exact(words[end], lexicon))
    if not people and (in_slot or has_surname) and _could_be_name(word):
        people = lexicon.nearly_named(word.low)
    while end < len(words) and (both := people & _following(words[end], people, lexicon, is_exact)):
        people, end = both, end + 1
    if end - first > 1 and not (
        previous in _BEFORE_AN_EMPLOYER and lexicon.is_employer(" ".join(w.text for w in words[first:end]))
    ):
        return Mention(at, end, frozenset(people))
    if not in_slot:
        return None
    # "Ann Stranger" is not the Ann who is indexed.
    stop = end
    while (
        stop < len(words) and _could_be_name(words[stop]) and not terms.is_skill(words[stop].text) and stop - first < 4
    ):
        stop += 1
    if people and stop == end and (is_exact or not lexicon.is_mentioned(word.text)):
        return Mention(at, end, frozenset(people))
    is_stranger = _could_be_name(word) and not terms.is_skill(word.text) and _is_name_slot(words, at, stop - 1, lexicon)
    return Mention(at, stop, frozenset()) if is_stranger or (is_exact and stop > end) else None


def _exact(word: Word, lexicon: Lexicon) -> set[str]:
    parts = names.name_words(word.text)
    return set.intersection(*map(lexicon.named, parts)) if parts else set()


def _following(word: Word, people: set[str], lexicon: Lexicon, allows_typo: bool) -> set[str]:
    if not people or word.low == POSSESSIVE or (word.low in STOP_WORDS and not word.is_proper):
        return set()
    exact = _exact(word, lexicon)
    return exact if exact & people or not (allows_typo and _could_be_name(word)) else lexicon.nearly_named(word.low)


def _could_be_name(word: Word) -> bool:
    if (
        not word.low[:1].isalpha()
        or word.low in ATTRIBUTE_WORDS
        or phrase_at([word], 0, "questions")[1]
        or phrase_at([word], 0, "forms")[1]
    ):
        return False
    return (
        word.text.istitle()
        or word.is_proper
        and not word.text.isupper()
        or not vocabulary.is_common(word.low)
        and not vocabulary.is_english(word.low)
    )


def _is_name_slot(words: list[Word], start: int, last: int, lexicon: Lexicon) -> bool:
    """ "Ann's", "does Ann", "except Ann", "similar to Ann", "who mentored Ann"."""
    if last + 1 < len(words) and words[last + 1].low == POSSESSIVE:
        # In "who treats Parkinson's?" it is part of a term.
        if words[0].low not in listed("forms", "asking") and any(
            phrase_at(words, at, "questions")[0] == "people" for at in range(start)
        ):
            return bool(_exact(words[last], lexicon)) and not lexicon.is_mentioned(words[last].text)
        return words[last].is_proper or bool(_exact(words[last], lexicon)) or not vocabulary.is_english(words[last].low)
    if not start or phrase_at(words, start, "questions")[1] or words[last].low in ATTRIBUTE_WORDS:
        return False
    previous, opener = words[start - 1], words[0].low
    is_all = not content(words[last + 1 :])
    if previous.low in _AUXILIARIES and not (
        start > 1 and phrase_at(words, start - 2, "questions")[0] in ("people", "speakers", "skilled")
    ):
        is_after_we = start > 1 and words[start - 2].low in (
            "we",
            "you",
            "i",
            "them",
            "that",
            "and",
            "but",
            "also",
            "not",
            "many",
        )
        return not is_after_we and (bool(_exact(words[last], lexicon)) or _could_be_name(words[last]))
    is_known = bool(_exact(words[last], lexicon)) and not terms.is_skill(words[last].text)
    if start == 2 and opener == "who" and is_known:
        is_deed = previous.low in ("is", "does", "did") or (
            terms.is_verb(previous) and not phrase_at(words, 1, "questions")[1]
        )
        return is_deed and (is_all or previous.low != "is") and not lexicon.is_mentioned(words[last].text)
    ends_here = (
        phrase_at(words, at, file, name)[1] + at == start
        for file, name in (("questions", "except"), ("forms", "similar"))
        for at in range(start)
    )
    is_negated = previous.low == "not" and not lexicon.is_mentioned(words[last].text)
    return is_known and (is_negated or any(ends_here))
