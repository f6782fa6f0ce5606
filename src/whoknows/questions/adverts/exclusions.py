"""Who is ruled out: "nobody from Acme", "not the author"."""

import re
from typing import NamedTuple

from whoknows.query import Job, Named, Node, Not, Study, Term, When, any_of
from whoknows.questions.adverts.cues import cue, tidy

_NOBODY = (
    r"(?:nobody|no[ -]one|none|not anyone|not anybody|no|not|neither|nor|excluding|exclude|except|leave out|avoid|skip)"
)
_WHO = r"(?:anyone|anybody|people|reviewers|referees|candidates|applicants|applications|staff|employees|those|be|who|that|is|are|has|have)"
_TIE = r"(?:from|at|affiliated with|employed (?:by|at)|work\w* (?:at|for)|employees of|staff of)"
_NAME = r"(?:the )?[A-Z0-9][\w&'.-]*(?: (?:of |de |van |von |& )?[A-Z][\w&'.-]*)*"
_NAMES = rf"{_NAME}(?:(?:,? (?:or|and|nor)|,) (?:from |at )?{_NAME})*"
_RULE = re.compile(
    rf"(?i:\b{_NOBODY}(?: {_WHO})*(?P<now> current(?:ly)?)?(?: (?:ever|former|previously))?(?: {_WHO})*) "
    rf"(?:(?i:{_TIE}) (?P<employers>{_NAMES}|[a-z][\w&-]*(?=[,.;)]|$))|(?P<authors>(?i:(?:any of |one of )?(?:the |its )?{cue('authors')}))"
    rf"(?:[ ,(]+(?P<named>{_NAMES})\)?(?=[,.;]|$))?|(?P<others>{_NAMES}))"
)
_BYLINE = re.compile(
    rf"(?:(?i:{cue('authors')}(?:\(s\))?(?::| is| are))|(?i:\b(?:written|submitted|paper|abstract) by)|^[Bb]y) ({_NAMES})",
    re.M,
)
_WORDS_OF_A_FINGERPRINT = 10


class Exclusion(NamedTuple):
    """The words that rule people out, and the condition that does so."""

    label: str
    tree: Node


def exclusions(sentence: str, whole: str, *, names_people: bool) -> tuple[list[Exclusion], str]:
    """The exclusions in one sentence of the `whole` text, and the rest of that sentence.

    With `names_people`, a bare "not Acme" or "not Ann Lee" counts too. In an advert it is more often a tool.
    """
    found = []
    for rule in _RULE.finditer(sentence):
        ruled_out: list[Node] = []
        if rule["employers"]:
            ruled_out = _tied_to(_names(rule["employers"]), When.CURRENT if rule["now"] else When.EVER)
        elif rule["authors"]:
            ruled_out = [*map(Named, _names(rule["named"] or "") or authors(whole)), *_fingerprint(whole)]
        elif names_people:
            ruled_out = [*map(Named, _names(rule["others"])), *_tied_to(_names(rule["others"]), When.EVER)]
        if ruled_out:
            found.append(Exclusion(tidy(rule[0]), Not(any_of(ruled_out))))
            sentence = sentence.replace(rule[0], "")
    return found, sentence


def authors(text: str) -> list[str]:
    """The people whom a byline names."""
    return [name for byline in _BYLINE.findall(text) for name in _names(byline)]


def is_byline(sentence: str) -> bool:
    """Whether a sentence only says who wrote the text."""
    return _BYLINE.match(sentence) is not None


def _names(listed: str) -> list[str]:
    names = (tidy(name).removeprefix("the ") for name in re.split(r"(?:,? (?:or|and|nor)|,) (?:from |at )?", listed))
    return [name for name in names if name]


def _tied_to(organisations: list[str], when: When) -> list[Node]:
    jobs = Job(employers=tuple(organisations), when=when)
    return [jobs, Study(schools=tuple(organisations))] if when is When.EVER else [jobs]


def _fingerprint(text: str) -> list[Node]:
    """Whoever's own documents hold the text's longest run of plain words wrote it."""
    runs = (run.split() for run in re.findall(r"[A-Za-z][A-Za-z ]+", text))
    longest = max(runs, key=len, default=[])[1:-1][:_WORDS_OF_A_FINGERPRINT]
    return [Term(" ".join(longest))] if len(longest) > _WORDS_OF_A_FINGERPRINT // 2 else []
