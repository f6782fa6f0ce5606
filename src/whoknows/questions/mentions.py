"""Finds the people whom a question names."""

from dataclasses import dataclass

from whoknows.language import names, vocabulary
from whoknows.language.terms import STOP_WORDS
from whoknows.questions import terms
from whoknows.questions.attributes import ATTRIBUTE_WORDS
from whoknows.questions.query import Lexicon
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, content, ends_at, has_any, joined, phrase_at

_BEFORE_AN_EMPLOYER = ("at", "for", "ex", "left", "by", "in")
_LONGEST_NAME = 4


@dataclass(frozen=True)
class Mention:
    """Words that stand for a person. Several `people` may share the name, and nobody may have it."""

    start: int
    end: int
    people: frozenset[str]


class Mentions:
    """A full name counts anywhere. One word counts only where a name belongs: "who knows Julia?" names nobody.

    In a question that `seeks` people, words that are nobody's name are never taken for a stranger's.
    """

    def __init__(self, words: list[Word], lexicon: Lexicon, seeks: bool) -> None:
        self._words, self._lexicon, self._seeks = words, lexicon, seeks

    def found(self, anywhere: bool) -> list[Mention]:
        """With `anywhere`, a name is expected, and any word that could be one is tried."""
        found, at = [], 0
        while at < len(self._words):
            mention = self._name_at(at, anywhere)
            found += [mention] if mention else []
            at = mention.end if mention else at + 1
        return found

    def _name_at(self, start: int, anywhere: bool) -> Mention | None:
        words = self._words
        first = start + (words[start].low.rstrip(".") in names.TITLES and self._could_be_name(start + 1))
        if _is_grammar(words[first]):
            return None
        is_titled = first > start and bool(self._exact(first))
        is_expected = is_titled or self._is_name_slot(start, first) or (anywhere and self._could_be_name(first))
        people, end = self._longest_name(first, is_expected)
        if end - first > 1:
            is_firm = (
                start
                and words[start - 1].low in _BEFORE_AN_EMPLOYER
                and self._lexicon.is_employer(joined(words[first:end]))
            )
            return None if is_firm else Mention(start, end, frozenset(people))
        if not is_expected:
            return None
        # "Ann Stranger" is not the Ann who is indexed.
        while self._could_be_name(end) and not terms.is_skill(words[end].text) and end - first < _LONGEST_NAME:
            end += 1
        is_exact = bool(self._exact(first))
        if people and end == first + 1 and (is_exact or not self._lexicon.is_mentioned(words[first].text)):
            return Mention(start, end, frozenset(people))
        is_stranger = (
            self._could_be_name(first) and not terms.is_skill(words[first].text) and self._is_name_slot(start, end - 1)
        )
        return (
            Mention(start, end, frozenset())
            if (is_stranger and not self._seeks) or (is_exact and end > first + 1)
            else None
        )

    def _longest_name(self, first: int, is_expected: bool) -> tuple[set[str], int]:
        """The people who have the most words from here on in their name, allowing for one typo, and where those end."""
        people, end = self._exact(first), first + 1
        allows_typo = bool(people)
        has_surname = self._could_be_name(end) and self._exact(end)
        if not people and (is_expected or has_surname) and self._could_be_name(first):
            people = self._lexicon.nearly_named(self._words[first].low)
        while people and end < len(self._words) and not _is_grammar(self._words[end]):
            both = people & self._exact(end)
            if not both and allows_typo and self._could_be_name(end):
                both = people & self._lexicon.nearly_named(self._words[end].low)
            if not both:
                break
            people, end = both, end + 1
        return people, end

    def _is_name_slot(self, start: int, last: int) -> bool:
        """As in "Ann's", "does Ann", "except Ann", "similar to Ann" and "who mentored Ann"."""
        words, is_known = self._words, bool(self._exact(last))
        if last + 1 < len(words) and words[last + 1].low == POSSESSIVE:
            # In "who treats Parkinson's?" it is part of a term.
            is_term = self._seeks and last + 2 >= len(words) - 1 and self._lexicon.is_mentioned(words[last].text)
            return not is_term and (is_known or words[last].is_proper or not vocabulary.is_english(words[last].low))
        if not start or phrase_at(words, start, "questions")[1] or words[last].low in ATTRIBUTE_WORDS:
            return False
        # In "how many staff is Ann responsible for?" the people are Ann's.
        is_inverted = is_known and words[start - 1].low in ("is", "does") and words[0].low == "how" and start > 3
        if is_inverted and not self._lexicon.is_employer(words[last].text):
            return True
        if has_any(words[start - 1 : start], "yes_or_no") and not self._has_subject(start - 1):
            return is_known or self._could_be_name(last)
        if words[start - 1].low in ("where", "when", "whether") and words[last].is_proper and not self._seeks:
            return True
        if not is_known or terms.is_skill(words[last].text):
            return False
        if (
            ends_at(words, start, "questions", "except") is not None
            or ends_at(words, start, "forms", "similar") is not None
        ):
            return True
        if words[start - 1].low == "as" and any(word.low == "same" for word in words[:start]):
            return True
        has_a_part = self._is_object(start, last) or self._is_doer(last)
        return has_a_part and not self._lexicon.is_mentioned(words[last].text)

    def _is_doer(self, at: int) -> bool:
        """As in "the team Ann leads"."""
        return self._words[at].is_proper and any(map(terms.is_verb, self._words[at + 1 : at + 2]))

    def _has_subject(self, verb: int) -> bool:
        """Whether an auxiliary verb follows its subject, as in "who has…", so that no name comes next."""
        before = self._words[max(0, verb - 1) : verb]
        is_people = bool(before) and phrase_at(before, 0, "questions")[0] in ("people", "speakers", "skilled")
        is_a_name = bool(before) and before[0].is_proper and bool(self._exact(verb - 1))
        return is_people or is_a_name or has_any(before, "before_a_verb")

    def _is_object(self, start: int, last: int) -> bool:
        words, previous = self._words, self._words[start - 1]
        if previous.low == "not":
            return True
        if start != 2 or words[0].low != "who":
            return False
        is_deed = terms.is_verb(previous) and not phrase_at(words, 1, "questions")[1]
        return not content(words[last + 1 :]) if previous.low == "is" else is_deed or previous.low in ("does", "did")

    def _exact(self, at: int) -> set[str]:
        parts = names.name_words(self._words[at].text) if at < len(self._words) else []
        return set.intersection(*map(self._lexicon.named, parts)) if parts else set()

    def _could_be_name(self, at: int) -> bool:
        if at >= len(self._words):
            return False
        word = self._words[at]
        is_cue = (
            word.low in ATTRIBUTE_WORDS
            or phrase_at([word], 0, "questions")[1]
            or phrase_at([word], 0, "forms", "compare", "common", "profile", "asking", "singular", "ordinals")[1]
        )
        if is_cue or not word.low[:1].isalpha():
            return False
        if has_any(self._words[max(0, at - 1) : at + 2], "versus") and self._exact(at):
            return True
        return (
            word.text.istitle() or (word.is_proper and not word.text.isupper()) or not vocabulary.is_english(word.low)
        )


def _is_grammar(word: Word) -> bool:
    return word.low in PUNCTUATION or word.low == POSSESSIVE or (word.low in STOP_WORDS and not word.is_proper)
