"""Tells an advert's requirements from its other lines, with the model that `python -m training.adverts` fits."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from whoknows.language.crf import Crf
from whoknows.language.terms import stem, stems
from whoknows.language.titles import looks_like_title
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import words
from whoknows.questions.adverts.cues import has, opening
from whoknows.questions.adverts.layout import Line, announced

MODEL = Crf(Path(__file__).parent.parent / "data" / "adverts.crfsuite")
_CUES = ("demand", "duty", "seeking", "wish", "obligation", "notice", "perk", "credential", "grading", "logistics")
_SHAPES = {
    "years": re.compile(r"(?i)\b(?:years?|yrs)\b"),
    "money": re.compile(r"[$£€₹] ?\d"),
    "address": re.compile(r"\S@\S|https?://|www\."),
    "we": re.compile(r"\b(?:[Ww]e|[Oo]ur|us)\b"),
    "you": re.compile(r"(?i)\byou\b"),
    "acronym": re.compile(r"\b[A-Z]{2,5}\b.*[a-z]|[a-z].*\b[A-Z]{2,5}\b"),
}
_VERBS = stems(words("adverts", "light_verb", "verb"))
_MOST_WORDS = 40


class Kind(StrEnum):
    """TITLE names the job, alone or in a sentence. OTHER is introduction, benefits and formalities."""

    HEADING = "heading"
    TITLE = "title"
    REQUIREMENT = "requirement"
    DUTY = "duty"
    OTHER = "other"


class Judged(NamedTuple):
    """A line's likeliest kind, and the probability that it is a requirement."""

    line: Line
    kind: Kind
    asks: float


def judged(lines: Sequence[Line]) -> list[Judged]:
    """Each line is judged together with those around it."""
    odds = MODEL.probabilities(features(lines)) if lines else []
    return [
        Judged(line, Kind(max(each, key=each.__getitem__)), each[Kind.REQUIREMENT])
        for line, each in zip(lines, odds, strict=True)
    ]


def features(lines: Sequence[Line]) -> list[list[str]]:
    """Those with a colon in their name hold a line's own words."""
    return [
        [*_of_layout(line, lines[at + 1] if at + 1 < len(lines) else None, at), *_of_wording(line.text)]
        for at, line in enumerate(lines)
    ]


def _of_layout(line: Line, after: Line | None, at: int) -> list[str]:
    size = min(len(line.text.split()) // 3, 4)
    end = line.text[-1] if line.text[-1] in ".:!?" else "bare"
    shape = "item" if line.is_item else "row" if line.is_alone else "prose"
    found = [f"{shape} {end}", f"{shape} size {size}", f"{line.section.name} {shape} {line.is_attached}"]
    flags = {
        "first": at == 0,
        "heading": line.is_heading,
        "capitals": line.text.isupper(),
        f"opens a list, {shape}": bool(after and after.is_item and not line.is_item),
        f"after a gap, {shape} {end}": line.follows_gap,
        f"before a gap, {shape}": after is None or after.follows_gap,
        f"names a section, {shape} {size}": announced(line.text) is not None,
    }
    return found + [name for name, holds in flags.items() if holds]


def _of_wording(text: str) -> list[str]:
    written = re.findall(r"[a-z']+|\d", re.sub(r"\d+", "0", text.lower()))[:_MOST_WORDS] or [""]
    terms = [stem(word) for word in written]
    subject, rest = opening(text, "subject")
    head = rest.lower().partition(" ")[0]
    found = [f"word:{term}" for term in terms] + [f"pair:{one} {other}" for one, other in pairwise(terms)]
    found += [f"opens:{' '.join(written[:size])}" for size in (1, 2, 3)]
    found += [f"head:{head}", f"last:{terms[-1]}", f"subject:{subject.lower()}", f"ending {head[-2:]}"]
    found += [name for name in _CUES if has(text, name)]
    found += [name for name, shape in _SHAPES.items() if shape.search(text)]
    flags = {
        "lead": bool(opening(rest, "lead", "grading")[0]),
        "verb": stem(head) in _VERBS and not head.endswith(("ed", "ment", "ion")),
        "tool": not known_skills().keys().isdisjoint(written),
        "title": looks_like_title(re.split(r" ?[,(|–-]", text)[0]),
    }
    return found + [name for name, holds in flags.items() if holds]
