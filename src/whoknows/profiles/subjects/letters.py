"""Sets aside what a letter says of others: its addressee, the advertised post and a referee's own career."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from whoknows.language import places
from whoknows.language.name_finder import NameFinder
from whoknows.language.periods import periods
from whoknows.language.sentences import Span, sentences
from whoknows.language.titles import looks_like_title
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.genres import FIRST_PERSON, SALUTATION, SIGN_OFF

_MOST_HEAD_LINES, _MOST_SIGNATURE_LINES = 20, 5
_APPLIES = re.compile(
    r"(?i)\b(?:apply(?:ing)? (?:for|to)|application for|advertis\w+|vacancy|(?:interest(?:ed)? in|considered for) "
    r"(?:the|your|this) [^.]{0,60}(?:post|position|role|opening|job))\b|^(?:re|subject|ref):"
)
_SPEAKS_OF_THEIR_PAST = re.compile(r"(?i)\b(?:years|experience|currently|worked|degree)\b")


def own_spans(text: str, lines: Sequence[OutlineLine], name: str, whole: Span) -> tuple[Span, ...]:
    """What is left of `whole` for the person called `name`: all of it, unless it holds a letter."""
    spans, at = [], whole[0]
    for start, end in sorted(_of_others(text, lines, NameFinder([name]))):
        spans.append((at, start))
        at = max(at, end)
    return tuple((start, end) for start, end in (*spans, (at, whole[1])) if text[start:end].strip())


def _of_others(text: str, lines: Sequence[OutlineLine], name: NameFinder) -> Iterator[Span]:
    opening = next(
        (row for row, line in enumerate(lines) if line.is_headline and SALUTATION.fullmatch(line.text)), None
    )
    if opening is None:
        return
    body = list(takewhile(lambda line: not (SIGN_OFF.fullmatch(line.text) or line.opens_section), lines[opening + 1 :]))
    addressee = _addressee(_head(lines, opening), name)
    yield from ((line.start, line.end) for line in (*addressee, lines[opening]))
    signature = lines[opening + len(body) + 1 :][:_MOST_SIGNATURE_LINES]
    is_signed = len(signature) > 1 and SIGN_OFF.fullmatch(signature[0].text)
    is_a_reference = is_signed and not name.spans(signature[1].text) and any(name.spans(line.text) for line in body)
    if is_a_reference:
        yield from ((line.start, line.end) for line in takewhile(lambda line: not name.spans(line.text), signature))
    for start, end in (span for line in body for span in sentences(text, line.start, line.end)):
        sentence = text[start:end]
        if (is_a_reference and FIRST_PERSON.match(sentence) and not name.spans(sentence)) or (
            _APPLIES.search(sentence) and not _SPEAKS_OF_THEIR_PAST.search(sentence)
        ):
            yield start, end


def _head(lines: Sequence[OutlineLine], opening: int) -> Sequence[OutlineLine]:
    """The lines above the salutation. Where a résumé comes first, only those on the letter's page."""
    first = next((row for row in range(opening, -1, -1) if lines[row].opens_page), 0)
    head = lines[first:opening]
    is_after_a_resume = any(line.opens_section and line.section != "summary" for line in head)
    return () if is_after_a_resume else head[-_MOST_HEAD_LINES:]


def _addressee(head: Sequence[OutlineLine], name: NameFinder) -> list[OutlineLine]:
    """All but the sender's name, with the title and address below it."""
    others, below_name = [], None
    for line in head:
        if name.spans(line.text) and line.field != "bystander" and not _APPLIES.search(line.text):
            below_name = 0
        elif below_name is not None and (_is_an_address(line) or (below_name == 0 and looks_like_title(line.text))):
            below_name += 1
        else:
            others.append(line)
            below_name = None
    return others


def _is_an_address(line: OutlineLine) -> bool:
    if line.field in ("email", "phone", "location") or "@" in line.text:
        return True
    return not periods(line.text) and (any(map(str.isdigit, line.text)) or places.locate(line.text) is not None)
