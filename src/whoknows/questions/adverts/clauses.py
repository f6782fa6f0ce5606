"""Cuts a sentence into the things that it asks for, and says which of them are only wished for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whoknows.language.numbers import NUMBER
from whoknows.questions.adverts.cues import cue, has, opening, tidy, without
from whoknows.questions.adverts.qualifications import DEGREE

_COPULA = r"(?:(?:is|are|would|will|be|also|but|though|although|strongly|highly|much|very|considered|definitely) )*"
_BRACKET = re.compile(r"\(([^()]*)\)")


class Clause(NamedTuple):
    """One thing that is asked for, in any of its `alternatives`. `is_wish` is None where the section decides."""

    alternatives: list[str]
    is_wish: bool | None


def clauses(sentence: str) -> Iterator[Clause]:
    """A wish or a demand reaches over the whole of its statement: "Rust and Go are a plus"."""
    for statement in _statements(sentence):
        is_wish = True if has(statement, "wish") else False if _demands(statement) else None
        bare = _without_force(statement)
        for part in split_outside_brackets(bare, rf"(?:,? (?:and|plus|with|as well as|along with)|,) (?={_starter()})"):
            alternatives = split_outside_brackets(part, rf",? (?i:or|and/or) (?={_other_way()})")
            if kept := [text for each in alternatives if (text := tidy(opening(tidy(each), "subject")[1]))]:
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
    turns = r";|,? (?=ideally|preferably)| [-–—] (?=\D)|,? (?:but|though|although|while) (?!not\b)|,? and (?=you\b)"
    for piece in split_outside_brackets(sentence, turns):
        # "A degree is required, and a CPA preferred" is two statements.
        ended = re.sub(
            rf"(?i)({cue('obligation', 'wish')})(?:,? and|,| with) (?=\w.*{cue('obligation', 'wish')})", r"\1\n", piece
        )
        ended = (
            re.sub(rf"(?i), (?:with |and )?(?=[^,]*(?:{cue('wish')})$)(?<=[^,]{{25}}, )", "\n", ended)
            if ended.count(",") == 1
            else ended
        )
        yield from _with_bare_marks_joined(ended.splitlines())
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
    text = re.sub(rf"(?i){_COPULA}{cue('wish')}", " ", statement)
    text = re.sub(
        rf"(?i){_COPULA}{cue('obligation')}(?=\W*$|\)| for th(?:is|e) (?:role|position|post|job).*)", " ", tidy(text)
    )
    text = re.sub(r"(?i) for th(?:is|e) (?:role|position|post|job)\b", "", text)
    return tidy(opening(tidy(text), "subject")[1]) if without(text, "subject") else ""


def _starter() -> str:
    """What opens a new requirement, as against another item of the same list."""
    before = rf"(?:{cue('subject')} )*"
    leads = (
        r"(?:experience|knowledge|familiarity|proficien\w+|fluen\w+|ability|able|understanding|expertise|willing\w*)\b"
    )
    others = r"(?:valid|current|active|hold|holds|speak|speaks|know|knows|must|be|have|has)\b"
    return rf"{before}(?:{_years()}|{leads}|{others}|{cue('grading')}|(?:degree|{DEGREE})\b(?! or\b)(?<!, ))"


def _other_way() -> str:
    return rf"(?:{cue('subject')} )*(?:{_years()}|(?:degree|{DEGREE}) in\b|experience\b|ability to\b)"


def _years() -> str:
    return rf"(?:at least |(?:a )?minimum (?:of )?|over )?{NUMBER}\b[^,]{{0,12}}?\b(?:years?|yrs?)\b"
