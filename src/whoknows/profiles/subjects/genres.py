"""The broad kind of a document, which decides what a name in a given place means."""

import re
from collections.abc import Sequence
from enum import StrEnum

from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.mentions import CAREER_SECTIONS

SALUTATION = re.compile(
    r"(?i)(?:dear|to whom it may|sehr geehrte|madame, monsieur|estimad[oa]|prezad[oa]|gentile|geachte)\b.{0,60}"
)
SIGN_OFF = re.compile(
    r"(?i)(?:yours|kind|best|warm|with|many)?[a-z ]{0,8}"
    r"(?:sincerely|faithfully|regards|wishes|truly|respectfully)(?: yours)?,?"
    r"|mit freundlichen grüßen|cordialement,?|atentamente,?"
)
FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y)\b")
TIME = re.compile(r"\b\d\d?[:h]\d\d\b|\b\d\d?(?:\.\d\d)? ?[ap]\.?m\b")
_ANNOUNCES = re.compile(r"(?i)\b(?:this|the|my|our) (?:talk|session|presentation|lecture|seminar|webinar|workshop)\b")


class Genre(StrEnum):
    """A letter with a résumé after it is a résumé."""

    RESUME = "resume"
    NOTICE = "notice"
    LETTER = "letter"
    OTHER = "other"


def genre_of(lines: Sequence[OutlineLine]) -> Genre:
    """Going by its headings, labels and set phrases."""
    sections = {line.section for line in lines}
    if is_one_career(lines):
        return Genre.RESUME
    if "abstract" in sections or any(line.field == "speaker" and line.section not in CAREER_SECTIONS for line in lines):
        return Genre.NOTICE
    if CAREER_SECTIONS & sections:
        return Genre.RESUME
    if any(_ANNOUNCES.search(line.text, 0, 2000) or (line.is_headline and TIME.search(line.text)) for line in lines):
        return Genre.NOTICE
    return Genre.LETTER if any(SALUTATION.fullmatch(line.text) for line in lines[:20]) else Genre.OTHER


def is_one_career(lines: Sequence[OutlineLine]) -> bool:
    """Whether it has enough of a résumé's sections to be nothing else."""
    return len(CAREER_SECTIONS & {line.section for line in lines}) > 1
