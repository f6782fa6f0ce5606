"""Certifications, licences and clearances, each as held, pending or expired."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from whoknows.facts import CredentialFact, doubted
from whoknows.language.credentials import stated_state, without_state
from whoknows.language.periods import Extent, is_future, is_past
from whoknows.profiles.resumes.entries import Part, Tagged, tag_with_alternatives
from whoknows.profiles.resumes.evidence import is_known_organisation
from whoknows.profiles.resumes.grouping import ResumeEntry, entries
from whoknows.profiles.resumes.headings import Topic
from whoknows.profiles.resumes.lines import ResumeLine
from whoknows.profiles.resumes.lists import items
from whoknows.profiles.resumes.sections import Section

_IF_MISSING = {Part.CREDENTIAL: 3.0}
_BRAND = re.compile(r"(?:[A-Z]\w* ){1,3}Certified: $")
_LIKELY = 0.05
# Their names are those of credentials too.
_VENDORS = ("comptia", "osha", "servsafe")
_MOST_IN_A_LINE = 4
_LONGEST_NAME = 14
_MAY_LIST_THEM = (Topic.SKILLS, Topic.SUMMARY, Topic.OTHER)
_NAMES_ONE = re.compile(r"(?i)certifi|licen[sc]e| belt\b")
_IS_ONE = re.compile(
    r"(?i)(?:\S+ ){0,2}(?:certified|licensed)(?: \S+)+|certificat(?:e|ion) in .+"
    r"|(?:\S+ )+(?:certified|certificat(?:e|ion)|(?:green|black|yellow) belt)"
)
_IS_NO_CLAIM = re.compile(r"(?i)\b(?:awards?|appreciation|achievement|honou?rs?|affiliations|reviewer|organi[sz]er)\b")
_RUNS_OUT = re.compile(r"(?i)\b(?:exp|expires?|expiry|expiration|until|through|thru|valid to)(?: date| on)?\W*$")


def listed_credentials(lines: Sequence[ResumeLine]) -> Iterator[CredentialFact]:
    """The credentials of a section that lists them."""
    parts, alternatives = tag_with_alternatives(Topic.CREDENTIALS, lines, (Part.CREDENTIAL,))
    parts = _with_vendors(parts, lines)
    found = entries(parts, lines, _IF_MISSING)
    named = {part.row for part in parts if part.part == Part.CREDENTIAL}
    free = [each for each in alternatives if each.row not in named and each.confidence > _LIKELY]
    found = [each if each.all(Part.CREDENTIAL) else each.completed(Part.CREDENTIAL, free, lines) for each in found]
    for at, entry in enumerate(found):
        if name := entry.best(Part.CREDENTIAL):
            shares_a_line = at and found[at - 1].parts[-1].row == entry.parts[0].row
            stop = found[at + 1].parts[0].start if at + 1 < len(found) else None
            fact = credential(entry, entry.parts[0].start if shares_a_line else 0, stop)
            yield doubted(fact) if _could_be_anything(name, entry, lines[name.row]) else fact


def credentials_elsewhere(sections: Sequence[Section]) -> Iterator[CredentialFact]:
    """The items of other lists that say what they are, such as "Certified Life Coach" among the skills."""
    lines = (line for section in sections if section.topic in _MAY_LIST_THEM for line in section.lines)
    for line in lines:
        for name, (start, end) in items(line) if _NAMES_ONE.search(line.text) and not line.is_prose else ():
            if _IS_ONE.fullmatch(name) and not _IS_NO_CLAIM.search(line.text):
                state = stated_state(line.text) or "held"
                yield CredentialFact(start=start, end=end, name=name, state=state)


def _with_vendors(parts: Sequence[Tagged], lines: Sequence[ResumeLine]) -> list[Tagged]:
    """A vendor names its credentials after itself, as in "Acme Certified: Welding", or else follows as the issuer."""
    found: list[Tagged] = []
    for part in parts:
        last, line = found[-1] if found else None, lines[part.row]
        if part.part != Part.CREDENTIAL:
            found.append(part)
        elif brand := _BRAND.search(line.text, 0, part.start - line.start):
            start = line.start + brand.start()
            found = [each for each in found if each.end <= start]
            found.append(replace(part, text=brand[0] + part.text, start=start))
        else:
            follows_one = last is not None and (last.row, last.part) == (part.row, Part.CREDENTIAL)
            is_vendor = part.text.lower() in _VENDORS or is_known_organisation(part.text)
            found.append(replace(part, part=Part.ISSUER) if follows_one and is_vendor else part)
    return found


def _could_be_anything(name: Tagged, entry: ResumeEntry, line: ResumeLine) -> bool:
    """Awards and skills often follow with no heading of their own, or under one that they share."""
    own = [token for token in line.tokens if name.start <= token.start < name.end]
    if len(own) > _LONGEST_NAME:
        return True
    if any(token.classes & {"credential", "credential_initials"} for token in own):
        return False
    is_a_skill = len(line.phrases) > _MOST_IN_A_LINE and not entry.period
    return is_a_skill or line.is_prose or bool(_IS_NO_CLAIM.search(name.text))


def credential(entry: ResumeEntry, first: int = 0, stop: int | None = None) -> CredentialFact:
    """Only the text from `first` to `stop` is about this one, where a line lists several."""
    near = entry.lines[: len(entry.heading) + 1]
    said = " ".join(
        line.text[max(0, first - line.start) : max(0, (stop or line.end) - line.start)]
        for line in near
        if line in entry.heading or not line.is_prose
    )
    start, end = entry.span
    return CredentialFact(
        start=start,
        end=end,
        confidence=entry.confidence(Part.CREDENTIAL),
        name=without_state(entry.text(Part.CREDENTIAL)),
        issuer=entry.text(Part.ISSUER),
        state=_state(entry, said, near, first, stop),
    )


def after_the_name(line: ResumeLine) -> Iterator[CredentialFact]:
    """As in "Ada Quay, RN, CCRN"."""
    name, *letters = line.phrases or [[]]
    if 2 <= len(name) <= 5 and not any(token.classes & {"occupation", "place"} for token in name[-1:]):
        for token, *more in letters:
            if not more and "credential_initials" in token.classes and token.shape[0] == "X":
                written = line.text_of([token])
                yield CredentialFact(start=line.start, end=token.end, name=written)


def _state(
    entry: ResumeEntry, said: str, near: Sequence[ResumeLine], first: int, stop: int | None
) -> Literal["held", "pending", "expired"]:
    if state := stated_state(said):
        return state
    for line in near:
        for token in line.tokens:
            is_own = first <= token.start < (stop or line.end)
            if (
                is_own
                and token.period
                and token.period.began
                and _RUNS_OUT.search(line.text[: token.start - line.start])
            ):
                return "expired" if is_past(token.period.began) else "held"
    period = next((part.period for part in entry.all(Part.DATES)), None)
    if period and period.extent == Extent.RANGE and period.ended:
        return "expired" if is_past(period.ended) else "held"
    return "pending" if period and period.began and is_future(period.began) else "held"
