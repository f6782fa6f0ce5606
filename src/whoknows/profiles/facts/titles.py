"""Job titles from sentences."""

import re
from collections.abc import Iterator

from whoknows.language import names
from whoknows.language.folding import fold
from whoknows.language.terms import STOP_WORDS
from whoknows.language.wordlists import any_of, words
from whoknows.profiles.facts.phrases import PROPER_NAME, last_cue, tense
from whoknows.profiles.pieces import Piece
from whoknows.profiles.records import Fact, Kind, State

_LEAD = re.compile(
    r"^\W*|(?:\b(?:is|am|was|(?<!such )(?<!well )[Aa]s|been|became|[Cc]urrently|now|then|formerly)|['’]m),? "
    r"(?:(?:currently|now|also|previously|presently) )?"
)
_WORD = re.compile(r"([\w&+./'’-]*\w) ?(?:& )?")
_FIELD = re.compile(rf" (?:of|in|for) (?:(?=[A-Z]){PROPER_NAME}|[a-z]+(?: [a-z]+)?(?= at |[.,]))")
_PRAISE = re.compile(rf"(?i)^(?:{any_of(words('work', 'praise'))},? )+")
_ARTICLES = ("a", "an", "the")
_LONGEST_TITLE = 8


def in_sentence(piece: Piece, is_near_top: bool) -> Iterator[Fact]:
    """The titles that a sentence says its subject has or had."""
    is_labelled = piece.line.label and piece.start == piece.line.start
    text = piece.anonymous.partition(":")[2] if is_labelled else piece.anonymous
    for lead in _LEAD.finditer(text):
        before = text[: lead.end()]
        # Further down, a line that opens with "Memory Planner" is a project's name.
        if not (is_near_top or before.strip("-•*, ") or " at " in text):
            continue
        title = _PRAISE.sub("", _title_at(text, lead.end()))
        if title and not last_cue(before[-60:], "others"):
            is_over = tense(before) == State.PAST or title.lower().startswith("former")
            yield Fact(Kind.TITLE, title, piece.start, piece.end, State.PAST if is_over else State.CURRENT)


def _title_at(text: str, start: int) -> str:
    """The noun phrase at `start`, if a role ends it: "a senior nurse and clinical lead", "Head of Research"."""
    position, end, role = start, 0, ""
    for count in range(_LONGEST_TITLE):
        match = _WORD.match(text, position)
        if match is None:
            break
        word = fold(match[1])
        if count == 0 and word in _ARTICLES:
            start = match.end()
        elif names.is_role(last := re.split("[-/]", word)[-1]):
            end, role = match.end(1), last
        elif _ends_the_phrase(word, is_first=count == 0, follows_role=bool(end)):
            break
        position = match.end()
    field = _FIELD.match(text, end) if role in words("work", "takes_a_field") else None
    return text[start : field.end() if field else end]


def _ends_the_phrase(word: str, is_first: bool, follows_role: bool) -> bool:
    is_a_deed = is_first and word.endswith(("ed", "s")) and word not in words("work", "adjectives")
    return is_a_deed or (word in STOP_WORDS and word not in ("and", "it")) or (follows_role and word.endswith("ing"))
