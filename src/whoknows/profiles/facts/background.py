"""What someone speaks, how long they have worked, and which well-known tools they name."""

import re
from collections.abc import Iterator

from whoknows.language.numbers import NUMBER, number_of
from whoknows.language.terms import name_term
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.phrases import PROPER_NAME
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import ONE_JOB, Fact, Kind

_LANGUAGE = re.compile(rf"\b{any_of(words('places', 'languages'))}\b", re.I)
_LANGUAGE_WORDS = frozenset(language.lower().split()[-1] for language in words("places", "languages"))
_SPEAKS = re.compile(rf"(?i)\b(?:{any_of(words('cues', 'speaking'))}|(?<=[hnei] )speaker)\b(?! at\b| and\b)")
_WORKS_IN = re.compile(
    rf"(?i)\b(?:work|teach|writ|practi|report|present|lectur|publish)\w* in {_LANGUAGE.pattern}(?! [a-z]{{4}})"
)
_DESCRIBES_SOMETHING = re.compile(r"[ -](?:speaking )?(?:communit|compan|market|engineer|citizen|national|countr)")

_UNITS = frozenset(("year", "years", "yrs", "decade", "decades"))
_YEARS = re.compile(
    r"(?i)\b(?P<value>(?:(?:over|more than|nearly|almost|about|around|close to|some) )?"
    rf"(?P<number>{NUMBER}|an?)\+?(?: plus)?[ -]?(?P<unit>{any_of(_UNITS)})\+?)(?![\w-])['’]?(?![ -](?:old|ago|of age))"
)
_OF_EXPERIENCE = re.compile(
    r"(?i)(?: of)?(?: [\w/&,-]+){0,5} (?:experience|expertise|career|practice|work)\b| (?:in|as|working|of \w+ing)\b"
)
_FOR = re.compile(r"(?i)\b(?:for|since|spanning|spans|of|spent) (?:the (?:last|past) )?$")
_WORKED = re.compile(r"(?i)\b(?:experience|career|work\w*|practi[sc]\w+|been|industry|spent)\b")
_AT_AN_EMPLOYER = re.compile(r"(?: working)?(?: as an? [\w -]{1,40}?)? at (?:the )?[A-Z]")
_EMPLOYER_FOR = re.compile(rf"\bat (?:the )?{PROPER_NAME} for (?:the (?:last|past) )?$")
_LONGEST_CAREER = 65


def in_sentence(piece: Piece) -> Iterator[Fact]:
    """The languages and years in a sentence."""
    text, span = piece.text, (piece.start, piece.end)
    present = {token.word for token in piece.tokens}
    if not _LANGUAGE_WORDS.isdisjoint(present) and (_SPEAKS.search(text) or _WORKS_IN.search(text)):
        yield from (Fact(Kind.LANGUAGE, language, *span) for language in languages_in(text))
    for match in _YEARS.finditer(text) if "ear" in text or not _UNITS.isdisjoint(present) else ():
        number = number_of(match["number"]) * (10 if match["unit"].lower().startswith("d") else 1)
        before, after = text[: match.start()], text[match.end() :]
        if 0 < number <= _LONGEST_CAREER and _is_a_career(before, after):
            is_one_job = _AT_AN_EMPLOYER.match(after) or _EMPLOYER_FOR.search(before[-80:])
            yield Fact(Kind.YEARS, match["value"], *span, detail=ONE_JOB if is_one_job else "", number=number)


def skills_in(piece: Piece) -> Iterator[Fact]:
    """The well-known tools that a sentence claims. In lower case, a helm or a flask may be just that."""
    skills = known_skills()
    for token in piece.tokens:
        if token.word in skills and token.term == (name_term(token.word) or token.term):
            is_capitalised = not piece.anonymous[token.start : token.end].islower()
            if is_capitalised and not any(start <= token.start < end for start, end in denied_spans(piece.anonymous)):
                yield Fact(Kind.SKILL, skills[token.word], piece.start, piece.end)


def languages_in(text: str) -> list[str]:
    """The human languages that a text names, less those that it denies or that describe something else."""
    denials = denied_spans(text)
    return [
        match[0] if match[0].isupper() else match[0].title()
        for match in _LANGUAGE.finditer(text)
        if not any(start <= match.start() < end for start, end in denials)
        and not _DESCRIBES_SOMETHING.match(text, match.end())
    ]


def _is_a_career(before: str, after: str) -> bool:
    """As in "ten years of experience", "has worked here for ten years" and "Potter for ten years"."""
    is_duration = _FOR.search(before) and (_WORKED.search(before) or len(before.split()) <= 3)
    return bool(_OF_EXPERIENCE.match(after) or is_duration)
