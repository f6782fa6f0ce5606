"""Cuts a sentence into the things that it asks for, and says which of them are only wished for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whoknows.language.numbers import NUMBER
from whoknows.questions.adverts.cues import cue, has, opening, tidy, without
from whoknows.questions.adverts.qualifications import DEGREE

_BRACKET = re.compile(r"\(([^()]*)\)")
_AT_LEAST = r"(?:at least |(?:a )?minimum (?:of )?|over )?"
_YEARS = rf"{_AT_LEAST}{NUMBER}\b[^,]{{0,12}}?\b(?:years?|yrs?)\b"
# "Seven years in sales, of which three as a manager".
_SOME_OF_THE_YEARS = re.compile(
    rf"(?i),? \(?(?:with|of which|including) ({_AT_LEAST}{NUMBER}\+?)(?: years?)?(?: of (?:which|them|those))?"
    r"(?: (?:should|must) (?:be|have been)| were| spent)? (?=(?:as|in|at|\w+ing) )([^()]*)\)?"
)
_TURN = r";|,? (?=ideally|preferably)| [-–—] (?=\D)|,? (?:but|though|although|while) (?!not\b)|,? and (?=you\b)"
_LEAD = r"(?:experience|knowledge|familiarity|proficien\w+|fluen\w+|ability|able|understanding|expertise|willing\w*)\b"
_OPENER = r"(?-i:valid|current|active|holds?|speaks?|knows?|must|be|have|has|can)\b"
_ARTICLE = r"(?-i:an?) (?!related|similar|equivalent)"


class Clause(NamedTuple):
    """One thing that is asked for, in any of its `alternatives`. `is_wish` is None where the section decides."""

    alternatives: list[str]
    is_wish: bool | None


def clauses(sentence: str) -> Iterator[Clause]:
    """A wish or a demand reaches over the whole of its statement: "Rust and Go are a plus"."""
    for statement in _statements(sentence):
        is_wish = True if has(statement, "wish") else False if _demands(statement) else None
        for part in split_outside_brackets(_without_force(statement), _before_another_requirement()):
            alternatives = split_outside_brackets(part, _before_another_way())
            if kept := [text for each in alternatives if (text := _without_subject(each))]:
                yield Clause(kept, is_wish)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The pieces of a text, with each bracket kept whole."""
    masked = _BRACKET.sub(lambda match: f"({'_' * len(match[1])})", text)
    edges = [edge for match in re.finditer(separator, masked, re.I) for edge in match.span()]
    cuts = [0, *edges, len(text)]
    return [piece for start, end in zip(cuts[::2], cuts[1::2], strict=True) if (piece := text[start:end].strip())]


def _statements(sentence: str) -> Iterator[str]:
    asides = [match for match in _BRACKET.finditer(sentence) if has(match[1], "wish") and _without_force(match[1])]
    for match in asides:
        sentence = sentence.replace(match[0], "")
    force = cue("obligation", "wish")
    sentence = re.sub(rf"(?i)^[^:]*?({cue('wish')}): ", r"\1 ", sentence.rstrip("?"))
    concession = rf"(?:though|although|but)(?: it| they)?(?: is| are)? {cue('wish')}|failing that"
    sentence = re.sub(rf"(?i), (?:{concession}),", "", sentence)
    sentence = _SOME_OF_THE_YEARS.sub(r"; \1 years \2", sentence)
    sentence = re.sub(rf"(?i)({force}),? (?:as|and so) (?:is|are|would) (.+)", r"\1; \1 \2", sentence)
    for piece in split_outside_brackets(sentence, _TURN):
        # "A degree is required, and a CPA preferred" is two statements, and so is "Five years in tax, CPA preferred".
        cut = re.sub(rf"(?i)({force})(?:,? and|,| with) (?=\w.*{force})", r"\1\n", piece)
        if cut.count(",") == 1:
            cut = re.sub(rf"(?i)(?<=[^,]{{20}}), (?:with |and )?(?=[^,]*{cue('wish')}\W*$)", "\n", cut)
        yield from _with_bare_marks_joined(cut.splitlines())
    yield from (match[1] for match in asides)


def _with_bare_marks_joined(pieces: list[str]) -> list[str]:
    """In "Excel, preferred" the last word is no statement of its own."""
    joined: list[str] = []
    for piece in pieces:
        if joined and not _without_force(piece):
            joined[-1] += f" {piece}"
        else:
            joined.append(piece)
    return joined


def _demands(statement: str) -> bool:
    return re.search(r"(?i)\b(?:must|required|essential|mandatory)\b", statement) is not None


def _without_force(statement: str) -> str:
    """The statement less the words that say how much it matters."""
    copula, role = rf"(?:{cue('copula')} )*", r" for th(?:is|e) (?:role|position|post|job)\b"
    text = tidy(re.sub(rf"(?i){copula}{cue('wish')}|^it(?:'s| is) {cue('obligation')} (?:that|to)", " ", statement))
    text = re.sub(rf"(?i){copula}{cue('obligation')}(?=\W*$|\)|{role})|^{cue('obligation')}:", " ", text)
    return _without_subject(re.sub(f"(?i){role}", "", text)) if without(text, "subject") else ""


def _without_subject(text: str) -> str:
    """But "IT" is no pronoun, and "A/B" has no article."""
    text = tidy(text)
    subject, rest = opening(text, "subject")
    kept = re.search(r"\bIT $|\bA$", subject)
    return tidy(text[kept.start() :] if kept else rest)


def _before_another_requirement() -> str:
    """As against another item of the same list."""
    start = rf"{_YEARS}|{_LEAD}|{_OPENER}|{cue('grading')}|(?:degree|{DEGREE})\b(?! or\b)"
    joiner = r"(?:,? (?:and|plus|with|as well as|along with)|,)"
    before_an_article = rf"(?:,? (?:and|plus)|,(?!.* or )) (?={_ARTICLE})"
    return rf",? together with |{joiner} (?=(?:{cue('subject')} )*(?:{start}))|{before_an_article}"


def _before_another_way() -> str:
    start = rf"{_YEARS}|(?:degree|{DEGREE}) in\b|experience\b|background in\b|ability to\b"
    return rf"(?<!certificate)(?<!diploma)(?<!certification),? (?:or|and/or) (?=(?:{cue('subject')} )*(?:{start}))"
