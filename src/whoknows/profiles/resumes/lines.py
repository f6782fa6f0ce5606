"""A résumé's lines as the taggers see them: tokens with their classes of word, in phrases between separators."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from whoknows.language import places, vocabulary
from whoknows.language.folding import fold
from whoknows.language.labels import section_of
from whoknows.language.periods import Extent, Period, is_day_first, periods, range_wraps
from whoknows.language.sentences import Span, lines
from whoknows.language.wordlists import table, words
from whoknows.readers.content import Block, Content

_TOKEN = re.compile(
    r"(?P<link>[\w.+-]{1,64}@[\w-]+\.[\w.-]+|(?:https?://|www\.)\S+|[\w.-]{1,60}\.(?:com|org|net|io)/\S*)"
    r"|(?P<word>(?:[^\W\d_]{1,4}\.){2,}(?![^\W_])|[^\W_]+(?:[-‑'’&.](?!https?:)[^\W_]+)*[+#]*)"
    r"|(?P<leader>(?:[._=~-] ?){4,})|\S"
)
_BULLET = re.compile(r"[-*•·▪◦‣–—●■➢✓+>] ?|\d\d?[.)] ")
_SEPARATORS = {",": ",", ";": ";", ":": ":", "(": "(", "[": "(", ")": ")", "]": ")", "@": "@", " / ": " / "}
_SEPARATORS |= dict.fromkeys("-–—－‒‑−", "-") | dict.fromkeys("|•·▪◦●■♦*\t", "|")
_ENDINGS = re.compile(r"(?<=...)(?:ists?|ians?|ants?|[eo]rs?|ing|ed|ions?|ment|ly|al|ive|eur|ics|ity|man|s)$")
_COMPOUND = re.compile(
    r"(?<=...)(?:(leiter|entwickler|berater|arbeiter|techniker|ingenieur|manager)(?:in)?|kauf(?:mann|frau))$"
)
_LETTER_SPACED = re.compile(r"(?:\S +){3,}\S")
_ENDS_IN_A_WORD = re.compile(r"[^\W\d]{3} $")
_MEANT = {"â€“": "-", "â€”": "-", "ï¼": "-", "â€¢": "•", "ï‚·": "•", "Â·": "•"}
_GARBLED = re.compile(rf"{'|'.join(_MEANT)}|â€‹|Â(?<![A-Z]Â)(?![^\sÂ])")
_LONGEST_LINE = 700
_LONGEST_PLACE = 3


class TypeStyle(NamedTuple):
    """How text is set."""

    size: float = 1.0
    bold: bool = False
    italic: bool = False


BODY_TEXT = TypeStyle()


@dataclass(slots=True)
class ResumeToken:
    """A word, a mark or a whole date. `word` is folded and has no dots."""

    start: int
    end: int
    word: str
    shape: str
    classes: frozenset[str] = frozenset()
    style: TypeStyle = BODY_TEXT
    period: Period | None = None

    @property
    def is_separator(self) -> bool:
        """Whether it ends one phrase of a line, as a comma or a date does."""
        return self.shape in _SEPARATORS or self.period is not None

    @property
    def is_prose(self) -> bool:
        """Whether it is a word in lower case, other than the small ones that names have too."""
        return self.shape == "x" and len(self.word) > 3


@dataclass
class ResumeLine:
    """`tokens` leave out the bullet, and the end of a very long line."""

    start: int
    end: int
    text: str
    tokens: list[ResumeToken]
    level: int
    is_bullet: bool
    follows_gap: bool

    def text_of(self, tokens: Sequence[ResumeToken]) -> str:
        """The text from the first of these tokens to the last."""
        return self.text[tokens[0].start - self.start : tokens[-1].end - self.start]

    @cached_property
    def period(self) -> Period | None:
        """The first date, wherever it stands."""
        return next((token.period for token in self.tokens if token.period), None)

    @cached_property
    def is_prose(self) -> bool:
        """Whether it reads as a sentence rather than as names."""
        count = sum(token.is_prose for token in self.tokens)
        return count >= 4 or (count >= 2 and 2 * count >= len(self.tokens) - 1 and not self.period)

    @cached_property
    def phrases(self) -> list[list[ResumeToken]]:
        """The runs of words between separators and changes of style."""
        runs = groupby(self.tokens, key=lambda token: None if token.is_separator else token.style)
        return [list(run) for style, run in runs if style]


def resume_lines(content: Content, spans: Sequence[Span]) -> list[ResumeLine]:
    """The lines of these spans that have any words."""
    text, day_first = _plain(content.text), is_day_first(content.text)
    levels = {heading.start: heading.level for heading in content.headings}
    found = []
    for start, end in _unwrapped(content.text, spans):
        bullet = _BULLET.match(text, start, end)
        tokens = list(_tokens(text, bullet.end() if bullet else start, min(end, start + _LONGEST_LINE), day_first))
        if any(token.period or token.word[:1].isalnum() for token in tokens):
            _mark_places(tokens, text)
            _set_styles(tokens, content.blocks)
            follows_gap = content.text[max(0, start - 2) : start] == "\n\n"
            is_bullet = bullet is not None and not section_of(text[bullet.end() : end])
            found.append(ResumeLine(start, end, text[start:end], tokens, levels.get(start, 0), is_bullet, follows_gap))
    return found


def _plain(text: str) -> str:
    """The same length of text in one line, with the marks that a wrong encoding made letters of put back."""
    return _GARBLED.sub(lambda mark: _MEANT.get(mark[0], "").ljust(len(mark[0])), text.replace("\n", " "))


def _unwrapped(text: str, spans: Sequence[Span]) -> list[Span]:
    """A heading that fills its line may wrap in the middle of its dates."""
    found: list[Span] = []
    for start, end in (line for span in spans for line in lines(text, *span)):
        if found and found[-1][1] + 1 == start and range_wraps(text[slice(*found[-1])], text[start:end]):
            start = found.pop()[0]
        found.append((start, end))
    return found


def _tokens(text: str, start: int, end: int, day_first: bool) -> Iterator[ResumeToken]:
    if _LETTER_SPACED.fullmatch(text, start, end) and section_of(text[start:end]):
        yield ResumeToken(start, end, *_described(text[start:end].replace(" ", "")))
        return
    at = start
    for period in periods(text[start:end], day_first=day_first):
        if period.extent == Extent.NOW and _ENDS_IN_A_WORD.search(text, at, start + period.start):
            continue  # As in the name "Gulf Current".
        yield from _words(text, at, start + period.start)
        at = start + period.end
        yield ResumeToken(start + period.start, at, "", f"date-{period.extent}", period=period)
    yield from _words(text, at, end)


def _words(text: str, start: int, end: int) -> Iterator[ResumeToken]:
    for match in _TOKEN.finditer(text, start, end):
        if match["word"]:
            yield ResumeToken(match.start(), match.end(), *_described(match[0]))
        elif match["link"]:
            yield ResumeToken(match.start(), match.end(), "link", "email" if "@" in match[0] else "link")
        elif match["leader"]:
            yield ResumeToken(match.start(), match.end(), "|", "|")
        elif text[match.start() - 1 : match.end() + 1] == " / ":
            yield ResumeToken(match.start(), match.end(), "/", " / ")
        else:
            yield ResumeToken(match.start(), match.end(), match[0], _SEPARATORS.get(match[0], _mark(match[0])))


def _mark(character: str) -> str:
    return character if character in "./&$%" else "mark"


@lru_cache(maxsize=1 << 16)
def _described(written: str) -> tuple[str, str, frozenset[str]]:
    word = fold(written).replace(".", "")
    classes = set(_classes().get(word) or _classes().get(word.replace("'", "")) or ())
    if "-" in word and not classes:
        classes = set(_classes().get(word.rpartition("-")[2], ()))
        classes |= _classes().get(word.partition("-")[0], set()) & {"credential_initials"}
    if _COMPOUND.search(word):
        classes.add("occupation")
    if word in vocabulary.known_skills():
        classes.add("tool")
    if places.is_state_code(written):
        classes.add("state")
    if word.isalpha():
        classes.add("common" if vocabulary.is_common(word) else "rare" if vocabulary.is_english(word) else "unknown")
    if ending := _ENDINGS.search(word):
        classes.add(f"-{ending[0]}")
    return word, _shape(written), frozenset(classes)


def _shape(written: str) -> str:
    if any(map(str.isdigit, written)):
        return f"9x{min(len(written), 6)}" if written.isdigit() else "a9"
    if written.isupper():
        return "X.X" if "." in written else "XXX" if len(written) <= 4 else "XXXXX"
    return "x" if written.islower() else "Xx" if written.istitle() or "-" in written or "'" in written else "xX"


@cache
def _classes() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for name, entries in table("resume_words").items():
        for word in entries:
            found.setdefault(word, set()).add(f"={word}" if name == "literal" else name)
    for word in words("degrees", *table("degrees")):
        found.setdefault(word, set()).add("degree" if len(word) > 3 else "degree_initials")
    for word in words("places", "languages"):
        found.setdefault(fold(word), set()).add("language")
    return found


def _mark_places(tokens: list[ResumeToken], text: str) -> None:
    at = 0
    while at < len(tokens):
        size = _place_length(tokens[at : at + _LONGEST_PLACE], text)
        for token in tokens[at : at + size]:
            token.classes |= {"place"}
        at += size or 1


def _place_length(tokens: list[ResumeToken], text: str) -> int:
    if tokens[0].shape[0] != "X":
        return 0
    for size in range(len(tokens), 0, -1):
        run = tokens[:size]
        is_name = run[-1].shape[0] == "X" and not any(token.is_separator for token in run)
        if is_name and _is_place(text[run[0].start : run[-1].end]):
            return size
    return 0


@lru_cache(maxsize=1 << 16)
def _is_place(name: str) -> bool:
    return places.is_place(name)


def _set_styles(tokens: list[ResumeToken], blocks: Sequence[Block]) -> None:
    style, end = BODY_TEXT, 0
    for token in tokens if blocks else ():
        if token.start >= end:
            block = blocks[max(0, bisect_right(blocks, token.start, key=lambda block: block.start) - 1)]
            if not block.start <= token.start < block.end:
                continue
            style, end = TypeStyle(round(block.size, 1), block.bold, block.italic), block.end
        token.style = style
