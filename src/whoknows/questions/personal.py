"""Compiles a question about particular people."""

from dataclasses import replace

from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import words as listed
from whoknows.questions.attributes import attribute_of
from whoknows.questions.query import Form, Lexicon, Query
from whoknows.questions.seeking import seeking
from whoknows.questions.words import POSSESSIVE, Word, content, find, joined, without

SOMEONE = Word("PERSON", "\0", is_proper=True)
_OPEN_QUESTIONS = ("what", "where", "which", "when", "who", "how", "why")


def about_people(words: list[Word], people: tuple[str, ...], lexicon: Lexicon) -> Query:
    """`words` have SOMEONE in place of each name or pronoun."""
    asked = joined(words)
    rest = [word for word in words if word is not SOMEONE]
    if len(people) > 1 and find(rest, "forms", "common"):
        return Query(Form.COMMON, people=people, asked=asked)
    if len(people) > 1 and find(rest, "forms", "compare"):
        return Query(Form.COMPARE, people=people, asked=asked)
    if find(rest, "forms", "similar"):
        others = seeking(without(rest, "forms", "similar"), lexicon)
        return replace(others, form=Form.SIMILAR, people=people, asked=asked)
    if check := _yes_or_no(words, lexicon):
        return replace(check, form=Form.CHECK, people=people, asked=asked)
    attribute, qualifiers = attribute_of(rest)
    is_open = not [word for word in content(without(rest, "forms", "profile", "compare")) if word.low not in STOP_WORDS]
    is_open = is_open and not any(word.low in ("when", "why", "how") for word in rest[:1] if len(people) == 1)
    if is_open and (not attribute or (attribute == "skill" and find(rest, "forms", "profile"))):
        return Query(Form.COMPARE if len(people) > 1 else Form.PROFILE, people=people, asked=asked)
    return Query(Form.FACT, people=people, asked=asked, attribute=attribute, qualifiers=qualifiers)


def _yes_or_no(words: list[Word], lexicon: Lexicon) -> Query | None:
    """ "Does Ann know Rust?" is "who knows Rust?" asked of Ann."""
    at = words.index(SOMEONE)
    before, after = words[:at], [word for word in words[at + 1 :] if word is not SOMEONE]
    if any(word.low in _OPEN_QUESTIONS for word in before) or (after and after[0].low == POSSESSIVE):
        return None
    is_inverted = bool(before) and before[-1].low in listed("forms", "yes_or_no")
    is_embedded = bool(before) and before[-1].low in ("if", "whether")
    is_statement = not content(before) and bool(after) and after[0].low in ("knows", "know", "has", "speaks", "uses")
    if not (is_inverted or is_embedded or is_statement) or any(word.low in _OPEN_QUESTIONS for word in after[:2]):
        return None
    verb = before[-1:] if is_inverted and before[-1].low in ("is", "has", "was", "can") else []
    query = seeking([Word("who", "who"), *(Word(word.low, word.low) for word in verb), *after], lexicon)
    return query if query.clauses else None
