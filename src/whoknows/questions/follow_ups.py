"""What a question takes over from the turn before."""

import re
from dataclasses import replace

from whoknows.language.wordlists import table
from whoknows.questions import terms
from whoknows.questions.context import Context
from whoknows.questions.mentions import Mention
from whoknows.questions.query import EMPLOYMENT, TOPICS, Clause, Condition, Form, Lexicon, Query, Relation
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, content, phrase_at

_ORDINALS = {word: at for at, word in enumerate(table("forms")["ordinals"])} | {
    "last": -1,
    "latter": -1,
    "former": 0,
    "top": 0,
}
_NUMBERED = re.compile(r"#(\d\d?)|(\d\d?)(?:st|nd|rd|th)")
_COUNTED = {"two": 2, "2": 2, "three": 3, "3": 3, "four": 4, "five": 5}
_ONE = ("one", "person", "guy", "candidate", "speaker", "result", "match")


def pronoun(words: list[Word], context: Context) -> Mention | None:
    """The first "he", "her" or "they", as the people in focus."""
    for at in range(len(words)):
        if size := phrase_at(words, at, "forms", "singular", "plural")[1]:
            return Mention(at, at + size, frozenset(context.focus))
    return None


def is_plural(words: list[Word], mention: Mention) -> bool:
    """Whether a pronoun may stand for several people."""
    return phrase_at(words, mention.start, "forms", "singular", "plural")[0] == "plural"


def ordinals(words: list[Word], listed: tuple[str, ...]) -> list[Mention]:
    """ "The second one", "#3", "the first two", as people of the last list."""
    found = []
    for at, word in enumerate(words):
        numbered = _NUMBERED.fullmatch(word.low) or (
            re.fullmatch(r"(\d\d?)()", word.low) if len(words) == 1 or words[at - 1].low == "number" else None
        )
        place = int(numbered[1] or numbered[2]) - 1 if numbered else _ORDINALS.get(word.low)
        following = words[at + 1].low if at + 1 < len(words) else "?"
        start = at - (at > 0 and words[at - 1].low in ("the", "number"))
        if place is None or word.is_proper:
            continue
        if following in _COUNTED and place == 0 and listed:
            found += [Mention(start, at + 2, frozenset([person])) for person in listed[: _COUNTED[following]]]
        elif following in _ONE or ((start < at or numbered or len(words) == 1) and listed and _is_left_bare(words, at)):
            end = at + 1 + (following in _ONE)
            found.append(Mention(start, end, frozenset(listed[place:][:1])))
    return found


def narrowed(query: Query, context: Context) -> Query:
    """The query, asked of the people of the last answer."""
    return replace(
        query,
        clauses=tuple(dict.fromkeys(context.clauses + query.clauses)),
        within=context.within,
        excluded=context.excluded + query.excluded,
        by_meaning=query.by_meaning
        and any(c.relation == Relation.DESCRIBES for clause in query.clauses for c in clause),
        is_follow_up=True,
    )


def swapped(query: Query, context: Context, lexicon: Lexicon) -> Query:
    """The last question, with each new clause in place of the old one of its kind: "and in Brazil?"."""
    kept, added = list(context.clauses), []
    for clause in query.clauses:
        typed = tuple(_typed(condition, context.clauses, lexicon) for condition in clause)
        old = next(
            (
                each
                for each in reversed(kept)
                if _family(each[0]) == _family(typed[0]) and each[0].negated == typed[0].negated
            ),
            None,
        )
        if old:
            kept.remove(old)
        added.append(typed)
    form = Form.COUNT if Form.COUNT in (query.form, context.form) else Form.LIST
    return replace(
        query,
        form=form,
        clauses=(*kept, *added),
        excluded=context.excluded + query.excluded,
        by_meaning=query.by_meaning and not context.clauses,
        is_follow_up=True,
    )


def _typed(condition: Condition, before: tuple[Clause, ...], lexicon: Lexicon) -> Condition:
    """A bare term takes the relation of the earlier condition that it could replace."""
    if condition.relation not in (Relation.MENTIONS, Relation.WORKS_AT):
        return condition
    text, relations = condition.text, [clause[0].relation for clause in reversed(before)]
    employment = next((each for each in relations if each in EMPLOYMENT), None)
    topic = next((each for each in relations if each in TOPICS and each != Relation.DESCRIBES), None)
    if employment and (
        condition.relation == Relation.WORKS_AT
        or (lexicon.is_employer(text) and not (topic and terms.is_skill(text)) and not lexicon.is_place(text))
    ):
        return replace(condition, relation=employment, is_vague=False)
    if condition.relation == Relation.WORKS_AT:
        return condition
    if (
        not terms.is_skill(text)
        and (Relation.BASED_IN in relations or not lexicon.is_mentioned(text))
        and lexicon.is_place(text)
    ):
        return replace(condition, relation=Relation.BASED_IN, is_vague=False)
    inherited = topic or next((each for each in relations if each in (*EMPLOYMENT, Relation.STUDIED_AT)), None)
    return replace(condition, relation=inherited) if inherited and (topic or not terms.is_skill(text)) else condition


def _family(condition: Condition) -> Relation:
    relation = condition.relation
    return Relation.KNOWS if relation in TOPICS else Relation.WORKS_AT if relation in EMPLOYMENT else relation


def _is_left_bare(words: list[Word], at: int) -> bool:
    """ "The second" is a person in "where does the second work?", but not in "the second language"."""
    after = words[at + 1 : at + 2]
    return (
        not after
        or after[0].low in (*PUNCTUATION, POSSESSIVE, "work", "live", "study")
        or not content(words[at + 1 : at + 3][:1])
    )
