"""What a phrase or a line looks like, in the few words that both taggers use as features."""

from collections.abc import Sequence
from functools import lru_cache

from whoknows.language.organisations import organisations
from whoknows.profiles.resumes.lines import ResumeLine, ResumeToken, TypeStyle

_TELLING = ("occupation", "legal", "school", "degree", "organisation", "credential_initials", "degree_initials")
_FAINT = ("credential", "contract", "duration", "language", "tool", "street", "department")
_BROADER = {"legal": "organisation", "degree_initials": "degree"}
_LONGEST_NAME = 12
_LONGEST_KNOWN = 40
_PLACE = frozenset(("place", "state", "=city", "=state", "=area", "=greater"))


def phrase_kind(phrase: Sequence[ResumeToken]) -> str:
    """The one thing that best describes a phrase. Its last word counts most: a "School Nurse" is no school."""
    if len(phrase) >= 3 and sum([token.is_prose for token in phrase[:_LONGEST_NAME]]) >= 3:
        return "prose"
    if phrase[0].classes & _PLACE and all(token.classes & _PLACE for token in phrase):
        return "place"
    anywhere = frozenset[str]().union(*[token.classes for token in phrase])
    for kinds, classes in ((_TELLING, phrase[-1].classes), (_TELLING, anywhere), (_FAINT, anywhere)):
        if not classes.isdisjoint(kinds):
            return next(kind for kind in kinds if kind in classes)
    if "field" in phrase[-1].classes:
        return "field"
    return "name" if phrase[0].shape[0] == "X" or phrase[0].shape == "xX" else "other"


def broad_kind(phrase: Sequence[ResumeToken]) -> str:
    """As `phrase_kind`, with a firm's legal form and a degree's initials not told apart."""
    kind = phrase_kind(phrase)
    return _BROADER.get(kind, kind)


@lru_cache(maxsize=1 << 14)
def is_known_organisation(name: str) -> bool:
    """Whether the table of employers and schools has it."""
    return len(name) <= _LONGEST_KNOWN and not name.islower() and organisations().is_known(name)


def line_kinds(line: ResumeLine) -> set[str]:
    """The kinds of a line's phrases and dates."""
    dates = {token.shape for token in line.tokens if token.period}
    if line.is_prose:
        return {"prose", *(f"prose-{date}" for date in dates)}
    return dates | {phrase_kind(phrase) for phrase in line.phrases}


def line_form(line: ResumeLine) -> str:
    """Whether a line is an item, a sentence or a row of names, and whether it is dated."""
    form = "bullet" if line.is_bullet else "prose" if line.is_prose else "label" if line.text[-1] == ":" else "names"
    return f"{form}-dated" if line.period else form


def style_features(style: TypeStyle) -> list[str]:
    """Nothing for body text."""
    marks = {"bold": style.bold, "italic": style.italic, "large": style.size > 1.05, "small": style.size < 0.95}
    return [name for name, holds in marks.items() if holds]


def rounded(count: int) -> int:
    """A count on a scale that coarsens, so that rare values share their evidence."""
    return next((step for step in (0, 1, 2, 3, 4, 6, 9, 14, 24) if count <= step), 99)
