"""Tells a pasted advert or abstract from a question, however long."""

import re

from whoknows.questions.adverts.cues import cue, has
from whoknows.questions.adverts.layout import Section, outline

_SHORTEST, _SHORTEST_ABSTRACT, _LONGEST_REQUEST = 14, 30, 110
# An asker speaks of themselves and of the search. An advert speaks to the candidate.
_ASKER = re.compile(
    r"(?i:\b(?:who (?:do|should|can|could|would)|do we have|(?<!cannot )(?<!to )find(?! them| out)|show me"
    r"|give me|anyone|anybody|exclude|leave out|skip)\b)|\b[Ii]\b(?!\.)|\?"
    r"|^(?:Dear|Hi|Hello|Hey)\b|\b[Tt]hey (?:should|must|want|need)\b"
)
_PAY = re.compile(r"[$£€]\d[\d.,]* ?(?:/ ?h|an hour|per hour|per annum|\+|plus)")
_OPERATOR = re.compile(r'\b(?:AND|OR|NOT|PREFER|ATLEAST)\b|\w:["(\w]')


def is_advert(text: str) -> bool:
    """Whether the text lists requirements, speaks to candidates, or sums up a paper."""
    size = len(text.split())
    if size < _SHORTEST and not re.search(r"[^\w ,.'?]", text):
        return False
    if len(_OPERATOR.findall(text)) > size / 12:
        return False
    lines = outline(text)
    is_laid_out = len(text.strip().splitlines()) > 2
    listed = [line for line in lines if line.is_item and line.section is not Section.IGNORED]
    if is_laid_out and any(line.is_heading and line.section is Section.REQUIRED for line in lines):
        return True
    if len(listed) > 2 or (len(listed) > 1 and "\n" in text) or size > _LONGEST_REQUEST or is_abstract(text):
        return True
    if size < _SHORTEST:
        return False
    cues = {each.lower() for each in re.findall(cue("hiring"), text, re.I)} | set(_PAY.findall(text))
    if _ASKER.search(text):
        return len(cues) > 1 or (is_laid_out and sum(line.is_heading for line in lines) > 1)
    return is_laid_out or (bool(cues) and len(lines) > 1)


def is_abstract(text: str) -> bool:
    """Whether the text sums up a piece of research, for which reviewers are wanted."""
    is_labelled = re.search(r"\babstract\s*[:\n]", text, re.I) is not None
    is_long = len(text.split()) >= _SHORTEST_ABSTRACT
    wants_reviewers = bool(re.search(r"(?i)\b(?:reviewers|referees)", text)) and not re.search(r"\bI\b", text)
    is_worded_so = has(text, "scholarly") or wants_reviewers
    return (is_labelled or (is_long and is_worded_so)) and not has(text, "hiring")
