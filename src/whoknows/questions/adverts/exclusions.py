"""Who is ruled out: "nobody from Acme", "not the author"."""

import re
from typing import NamedTuple

from whoknows.query import Job, Named, Node, Not, Study, Term, When, any_of
from whoknows.questions.adverts.cues import cue, tidy

_NOBODY, _WHO, _TIE, _AUTHORS = cue("nobody"), cue("who"), cue("tie"), cue("authors")
_NAME = r"(?:the )?[A-Z0-9][\w&'.-]*(?: (?:of |de |van |von |& )?[A-Z][\w&'.-]*)*"
_BETWEEN_NAMES = r"(?:,? (?:or|and|nor)|,) (?:(?:anyone |anybody )?(?:from|at) )?"
_NAMES = rf"{_NAME}(?:{_BETWEEN_NAMES}{_NAME})*"
_RULE = re.compile(
    rf"(?i:{_NOBODY}:?(?: {_WHO})*(?P<now> current(?:ly)?)?(?: {_WHO})*) "
    rf"(?:(?i:{_TIE}) (?P<employers>{_NAMES}|[a-z][\w&-]*(?=[,.;)]|$))"
    rf"|(?P<authors>(?i:(?:any of |one of )?(?:the |its |an )?{_AUTHORS}(?!')))"
    rf"(?:[ ,(]+(?P<named>{_NAMES})\)?(?=[,.;]|$))?"
    rf"|(?P<staff>{_NAMES}) (?:employees|staff|people|alumni)|(?P<others>{_NAMES}))"
)
# One "not" may govern a list: "not the author or anyone from Acme".
_GOVERNED = re.compile(
    rf"(?i)(?:,? (?:or|and)|,) (?=(?:anyone|anybody|people|those) (?:{_WHO} )*{_TIE}|the {_AUTHORS})"
)
_BYLINE = re.compile(
    rf"(?:(?i:{_AUTHORS}(?:\(s\))?(?::| is| are))|(?i:\b(?:written|submitted|paper|abstract) by)|^[Bb]y) ({_NAMES})",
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
    if first := _RULE.search(sentence):
        sentence = sentence[: first.start()] + _GOVERNED.sub(", not ", sentence[first.start() :])
    for rule in _RULE.finditer(sentence):
        ruled_out: list[Node] = []
        if organisations := rule["employers"] or rule["staff"]:
            ruled_out = _tied_to(_names(organisations), When.CURRENT if rule["now"] else When.EVER)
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
    names = (tidy(name).removeprefix("the ") for name in re.split(_BETWEEN_NAMES, listed))
    return [name for name in names if name]


def _tied_to(organisations: list[str], when: When) -> list[Node]:
    jobs = Job(employers=tuple(organisations), when=when)
    return [jobs, Study(schools=tuple(organisations))] if when is When.EVER else [jobs]


def _fingerprint(text: str) -> list[Node]:
    """Whoever's own documents hold the text's longest run of plain words wrote it."""
    runs: list[list[str]] = [[], *(run.split() for run in re.findall(r"[A-Za-z][A-Za-z ]+", text))]
    longest = max(runs, key=len)[1:-1][:_WORDS_OF_A_FINGERPRINT]
    return [Term(" ".join(longest))] if len(longest) > _WORDS_OF_A_FINGERPRINT // 2 else []
