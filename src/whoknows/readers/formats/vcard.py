"""vCard 2.1, 3 and 4, a card at a time.

Parsed here because address books export cards that strict libraries refuse whole, and the grammar is small.
"""

import quopri
import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.records.columns import column_for
from whoknows.readers.records.record import make_record
from whoknows.readers.text.decoding import decoded_lines

_PROPERTY = re.compile(r'(?:[\w-]++\.)?([\w-]++)((?:"[^"]*+"|[^:"])*+):(.*)', re.DOTALL)
_PART = re.compile(r"((?:\\.|[^;])*+)(?:;|$)", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)")
_CHARSET = re.compile(r"CHARSET=([\w-]+)")
_LABELS = {"FN": "Name", "TEL": "Phone", "TITLE": "Position", "BDAY": "Birthday", "LANG": "Languages", "URL": "URL"}
_PART_LABELS = {
    "N": ("Last name", "First name", "Middle name"),
    "ADR": ("PO box", "Street", "Street", "City", "Region", "Postal code", "Country"),
    "ORG": ("Company", "Department", "Unit"),
}
_PLACE_LABELS = ("Location", "City", "Region", "Country")
_MACHINERY = re.compile(r"VERSION|PRODID|UID|REV|PHOTO|LOGO|SOUND|KEY|KIND|CLASS|LABEL|X-(?:AB|PHONETIC|MS|ANDROID).*")


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    cells: list[tuple[str, str]] | None = None
    for line in _unfolded(decoded_lines(stream, options), options):
        match = _PROPERTY.match(line)
        if match is None:
            continue
        name, parameters, value = match[1].upper(), match[2].upper(), match[3]
        if name in ("BEGIN", "END"):
            if cells:
                yield make_record((column_for(label, options.columns), text) for label, text in cells).as_content()
            cells = [] if name == "BEGIN" else None
        elif cells is not None and not _MACHINERY.fullmatch(name):
            found = _cells(name, _unquoted(value, parameters))
            if name == "ADR" and any(label in _PLACE_LABELS for label, _ in cells):
                found = [("Other address", ", ".join(part for _, part in found))]
            cells += found
    if cells is not None:
        raise UnreadableError("it is truncated: its last card has no END:VCARD; export it again")


def _unfolded(lines: Iterable[str], options: ReadOptions) -> Iterator[str]:
    parts: list[str] = []
    size = 0
    is_quoted = False
    for line in (line.rstrip("\n") for line in lines):
        if is_quoted and parts[-1].endswith("="):
            parts.append(f"\n{line}")
        elif line.startswith((" ", "\t")):
            parts.append(line[1:])
        elif line:
            yield "".join(parts)
            # Files that were concatenated without a final line end run two cards together.
            if line.upper() == "END:VCARDBEGIN:VCARD":
                line = "BEGIN:VCARD"
            parts, size, is_quoted = [line], 0, "QUOTED-PRINTABLE" in line.partition(":")[0].upper()
        size += len(line)
        limits.check_document_size(size, options, "one of its cards")
    yield "".join(parts)


def _unquoted(value: str, parameters: str) -> str:
    if "QUOTED-PRINTABLE" not in parameters:
        return value
    data = quopri.decodestring(value.encode())
    charset = _CHARSET.search(parameters)
    try:
        return data.decode(charset[1] if charset else "utf-8")
    except (LookupError, UnicodeDecodeError):
        return data.decode("cp1252", "replace")


def _cells(name: str, value: str) -> list[tuple[str, str]]:
    if name not in _PART_LABELS:
        label = _LABELS.get(name) or name.removeprefix("X-").capitalize()
        return [(label, _unescaped(value.removeprefix("tel:")))]
    parts = [_unescaped(part[1]) for _, part in zip(range(7), _PART.finditer(value), strict=False)]
    cells = [(label, part) for label, part in zip(_PART_LABELS[name], parts, strict=False) if part]
    if name == "ADR" and [label for label, _ in cells] == ["Street"]:
        return [("Location", cells[0][1])]  # Some programs put the whole address in that part.
    return cells


def _unescaped(value: str) -> str:
    return _ESCAPE.sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], value)
