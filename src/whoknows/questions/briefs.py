"""Recognises a pasted job description or abstract, and compiles it into requirements."""

import re

from whoknows.language.sentences import lines, sentences
from whoknows.language.terms import content_terms
from whoknows.questions import words
from whoknows.questions.protected import demanded_characteristic
from whoknows.questions.query import Clause, Condition, Form, Lexicon, Query, Relation, Requirement
from whoknows.questions.seeking import seeking
from whoknows.questions.terms import is_skill

_MOST_REQUIREMENTS = 12
_INLINE_BULLET = re.compile(r" [-•] ")
_BETWEEN_REQUIREMENTS = re.compile(r"; |,? and (?=(?:\S+ ){3})|, ")


def is_brief(question: str) -> bool:
    """Long, or in several lines, or worded like an advertisement."""
    size = len(question.split())
    is_worded_so = (size > 18 or question.count(" - ") > 1) and words.find(
        words.split(question), "forms", "brief"
    ) is not None
    is_prose = size > 30 and ". " in question and ("?" not in question or len(question.rpartition(". ")[2]) < 30)
    return size > 45 or is_prose or is_worded_so or len(list(lines(question))) > 2


def brief(question: str, lexicon: Lexicon) -> Query:
    """The query for a job description or an abstract."""
    texts = _requirements(question)
    for start, end in lines(question):
        for first, last in sentences(question, start, end):
            if characteristic := demanded_characteristic(words.split(question[first:last])):
                return Query(Form.DECLINED, text=characteristic)
    requirements = tuple(Requirement(text, _clauses(words.split(text), lexicon)) for text in texts)
    return Query(Form.BRIEF, text=". ".join(texts), requirements=requirements) if texts else Query(Form.EMPTY)


def _clauses(requirement: list[words.Word], lexicon: Lexicon) -> tuple[Clause, ...]:
    """A tool that is named inside a longer phrase is a condition of its own."""
    clauses = seeking(requirement, lexicon).clauses
    known = {condition.text for clause in clauses for condition in clause}
    tools = [word.text for word in requirement if is_skill(word.text) and word.is_proper and word.text not in known]
    return (*clauses, tuple(Condition(Relation.KNOWS, tool) for tool in tools)) if tools else clauses


def _requirements(brief: str) -> tuple[str, ...]:
    """What the brief asks for, in its own words."""
    found = [
        part
        for start, end in lines(brief)
        for first, last in sentences(brief, start, end)
        for item in _INLINE_BULLET.split(brief[first:last])
        for part in _parts(words.split(item))
    ]
    # Pairs are joined rather than any being dropped.
    while len(found) > _MOST_REQUIREMENTS:
        at = min(range(len(found) - 1), key=lambda each: len(found[each]) + len(found[each + 1]))
        found[at : at + 2] = [f"{found[at]}; {found[at + 1]}"]
    return tuple(dict.fromkeys(found))


def _parts(sentence: list[words.Word]) -> list[str]:
    if words.phrase_at(sentence, 0, "forms", "not_required")[1]:
        return []
    while size := words.phrase_at(sentence, 0, "forms", "lead_ins")[1] or (sentence and sentence[0].low == ":"):
        sentence = sentence[int(size) :]
    if not words.content(sentence):
        return []
    parts: list[str] = []
    for part in _BETWEEN_REQUIREMENTS.split(words.joined(sentence)):
        if parts and min(len(content_terms(part)), len(content_terms(parts[-1]))) < 3:
            parts[-1] += f", {part}"
        elif content_terms(part):
            parts.append(part)
    return parts
