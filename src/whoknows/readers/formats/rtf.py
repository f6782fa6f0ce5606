"""Rich Text Format, as text without its formatting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

from striprtf.striprtf import rtf_to_text

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.text.cleaning import with_plain_bullet
from whoknows.readers.text.decoding import decode
from whoknows.readers.text.lines import PAGE_NUMBER, Line, compose
from whoknows.readers.text.metadata import saved_on
from whoknows.readers.text.tables import tabbed
from whoknows.readers.text.visibility import HIDDEN_TEXT, SMALLEST_TYPE, WHITE, blends_in

_TOKEN = re.compile(r"\\([a-z]+)(-?\d{1,9})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_COLOUR_TABLE = re.compile(r"\{\\colortbl([^}]*)")
_RGB = re.compile(r"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_SAVED = re.compile(r"\\(?:revtim|creatim)\s*\\yr(\d{4})\s*\\mo(\d\d?)\s*\\dy(\d\d?)")
_AFTER_ROW = re.compile(r"(?<=\\row)(?![a-z])")
_PARAGRAPH_END = re.compile(r"\\par(?![a-z])")
_CELL_END = re.compile(r"(?<!\\)\\(?:nest)?cell(?![a-z])")
_SHADED = ("cbpat", "chcbpat", "highlight", "cb")
_NOT_TEXT = ("fonttbl", "stylesheet", "listtable", "info", "pict", "fldinst", "sp")
# The converter leaves these groups out, so their text is moved to where it will be read.
_MOVED = {"header": "top", "headerr": "top", "footer": "end", "footerr": "end", "shptxt": "box", "footnote": "end"}
_MOVED_IF = {"headerf": "titlepg", "footerf": "titlepg", "headerl": "facingp", "footerl": "facingp"}


@dataclass(frozen=True, slots=True)
class _State:
    """What holds inside a group. `place` is where its source goes."""

    place: str = "body"
    switches: frozenset[str] = frozenset()
    is_text: bool = True

    def switched(self, name: str, is_on: bool) -> "_State":
        return replace(self, switches=self.switches | {name} if is_on else self.switches - {name})

    @property
    def is_hidden(self) -> bool:
        is_white = "white" in self.switches and self.switches.isdisjoint(_SHADED) and self.place != "box"
        return self.is_text and (is_white or not self.switches.isdisjoint(("v", "strike", "tiny", "deleted")))


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    source = decode(stream).strip("\x00\x1a \r\n\t")
    if not source.startswith("{\\rtf"):
        raise UnreadableError("it is not really RTF; give it the suffix of its real format")
    shown = _Shown(source, options)
    converted = "".join(map(_with_cell_breaks, _AFTER_ROW.split(shown.source)))
    text = rtf_to_text(converted, errors="replace")  # type: ignore[no-untyped-call]
    # RTF writes a character beyond U+FFFF as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    lines = [tabbed(with_plain_bullet(line)) for line in text.splitlines()]
    content = compose(Line(line) for line in lines if line.isdecimal() or not PAGE_NUMBER.fullmatch(line))
    dates = sorted((f"{year}-{month:0>2}-{day:0>2}" for year, month, day in _SAVED.findall(source)), reverse=True)
    yield replace(content, saved=saved_on(*dates), notes=(HIDDEN_TEXT,) if shown.has_hidden_text else ())


class _Shown:
    """The source of what the page shows: no hidden or deleted runs, and with its headers, footers and boxes."""

    def __init__(self, source: str, options: ReadOptions) -> None:
        self.has_hidden_text = False
        self._whites = _whites(source)
        self._moved = _MOVED | {
            group: "top" if group[0] == "h" else "end" for group, word in _MOVED_IF.items() if f"\\{word}" in source
        }
        self._has_shaded_cells = "\\clcbpat" in source
        self._places: dict[str, list[str]] = {"body": [], "box": [], "end": []}
        self._places["top"] = self._places["body"]
        self._states = [_State()]
        for token in _TOKEN.finditer(source.removesuffix("}")):
            self._take(token)
            limits.check_depth(len(self._states) - 1, options)
        if len(self._states) > 1 and not source.endswith("}"):
            raise UnreadableError("it is truncated; save it again")
        self.source = "".join([*self._places["body"], "\\par ", *self._places["box"], *self._places["end"], "}"])

    def _take(self, token: re.Match[str]) -> None:
        word, state = token[1], self._states[-1]
        if token[0] == "{":
            self._states.append(state)
        elif token[0] == "}" and len(self._states) > 1:
            self._states.pop()
        elif word in self._moved:
            self._move(self._moved[word])
            return
        elif word:
            self._states[-1] = self._after(state, word, int(token[2] or 1))
        is_ink = token[0] not in ("{", "}", "\\*") and word in (None, "u", "tab", "endash", "emdash", "bullet")
        if is_ink and state.is_hidden:
            self.has_hidden_text |= "deleted" not in state.switches and any(map(str.isalpha, token[0]))
            return
        self._places[state.place].append(f"{token[0].rstrip()} " if word else token[0])
        if word == "par" and state.place == "body":
            self._places["body"] += self._places["box"]
            self._places["box"].clear()

    def _move(self, place: str) -> None:
        """The group's opening brace has been written already, and goes with it."""
        written = self._places[self._states[-1].place]
        while written and written.pop() != "{":
            pass
        self._places[place].append("{\\par " if place != "top" else "{")
        self._states[-1] = _State(place)

    def _after(self, state: _State, word: str, number: int) -> _State:
        if word in ("v", "strike", "deleted", *_SHADED):
            return state.switched(word, number != 0 and (word not in _SHADED or number not in self._whites))
        if word == "cf":
            return state.switched("white", number in self._whites)
        if word == "fs":
            return state.switched("tiny", 0 < number < 2 * SMALLEST_TYPE)
        if word == "plain":
            return replace(state, switches=state.switches & {"cbpat"})
        if word in ("pard", "intbl"):
            return state.switched("cbpat", word == "intbl" and (self._has_shaded_cells or "cbpat" in state.switches))
        return replace(state, is_text=False) if word in _NOT_TEXT else state


def _whites(source: str) -> set[int]:
    """The colours that do not show on the page. If a shape may lie behind the text, any colour may show."""
    table = _COLOUR_TABLE.search(source)
    if table is None or "\\shpfblwtxt1" in source or "\\background" in source.replace("\\background1", ""):
        return set()
    colours = enumerate(map(_RGB.search, table[1].split(";")))
    return {at for at, rgb in colours if rgb and blends_in((int(rgb[1]), int(rgb[2]), int(rgb[3])), WHITE)}


def _with_cell_breaks(source: str) -> str:
    """For source that ends with a table row. Cells of several paragraphs are columns, and each ends its line."""
    is_layout = _PARAGRAPH_END.search(source.partition("\\intbl")[2]) is not None
    return _CELL_END.sub(r"\\par" if is_layout else r"\\tab", source)
