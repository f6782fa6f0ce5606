"""vCard 2.1, 3 and 4, a card at a time.

Parsed here because address books export cards that strict libraries refuse whole, and the grammar is small.
"""

import io
import quopri
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import BinaryIO

from babel import Locale

from whoknows.errors import UnreadableError
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.records.columns import column_for
from whoknows.readers.records.record import make_record
from whoknows.readers.text.decoding import decoded_lines
from whoknows.readers.text.metadata import saved_on

Property = tuple[str, str]

_FOLD_IN_CHARACTER = re.compile(rb"(?<=[\x80-\xff])\r?\n[ \t](?=[\x80-\xbf])")
_PROPERTY = re.compile(r'(?:[\w-]++\.)?([\w-]++)((?:"[^"]*+"|[^:"])*+):(.*)', re.DOTALL)
_PART = re.compile(r"((?:\\.|[^;])*+)(?:;|$)", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)")
_CHARSET = re.compile(r"CHARSET=([\w-]+)")
_LABELS = {"FN": "Name", "TEL": "Phone", "TITLE": "Position", "BDAY": "Birthday", "URL": "URL"}
_PART_LABELS = {
    "N": ("Last name", "First name", "Middle name"),
    "ADR": ("PO box", "Street", "Street", "City", "Region", "Postal code", "Country"),
    "ORG": ("Company", "Department", "Unit"),
}
_PLACE_LABELS = ("Location", "City", "Region", "Country")
_MACHINERY = re.compile(
    r"VERSION|PRODID|UID|REV|PHOTO|LOGO|SOUND|KEY|KIND|CLASS|LABEL|LANG|AGENT|X-(?:AB|ADDRESSBOOK|PHONETIC|MS|ANDROID).*"
)


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    # A card may hold the card of its owner's assistant, who is not its subject.
    cards: list[list[Property]] = []
    others = 0
    for line in _unfolded(decoded_lines(_with_whole_characters(stream, options), options), options):
        match = _PROPERTY.match(line)
        if match is None:
            _keep_stray(line, cards)
            continue
        name, parameters, value = match[1].upper(), match[2].upper(), match[3]
        if name == "BEGIN" and cards and cards[-1] and cards[-1][-1][0] == "AGENT":
            cards.append([])
        elif name in ("BEGIN", "END"):
            card = cards.pop() if cards else []
            if card and not cards and _is_person(card):
                yield _record(card, options)
            others += bool(card) and not cards and not _is_person(card)
            cards += [[]] if name == "BEGIN" else []
        elif cards:
            cards[-1].append((name, _unquoted(value, parameters)))
    if cards:
        raise UnreadableError("it is truncated: its last card has no END:VCARD; export it again")
    if others:
        yield Content("", notes=(f"cards of groups, organisations or places were left out ({others})",))


def _keep_stray(line: str, cards: list[list[Property]]) -> None:
    """Some programs write a note's line breaks as they are. A picture's lines are no text."""
    if line.strip() and cards and cards[-1] and not _MACHINERY.fullmatch(cards[-1][-1][0]):
        cards[-1].append(("NOTE", line))


def _with_whole_characters(stream: BinaryIO, options: ReadOptions) -> BinaryIO:
    """Lines are folded after so many bytes, which may be in the middle of a character."""
    if stream.seek(0, io.SEEK_END) > options.max_unpacked_bytes:
        return stream
    stream.seek(0)
    return io.BytesIO(_FOLD_IN_CHARACTER.sub(b"", stream.read()))


def _is_person(card: list[Property]) -> bool:
    values = {name: value.strip().lower() for name, value in card}
    kind = values.get("KIND") or values.get("X-ADDRESSBOOKSERVER-KIND") or "individual"
    is_named_as_firm = "FN" in values and values["FN"] == values.get("ORG", "").rstrip(";")
    is_firm = values.get("X-ABSHOWAS") == "company" or is_named_as_firm
    return kind == "individual" and not (is_firm and not values.get("N", "").strip(";"))


def _record(card: list[Property], options: ReadOptions) -> Content:
    cells: list[tuple[str, str]] = []
    for name, value in card:
        if not _MACHINERY.fullmatch(name):
            found = _cells(name, value)
            if name == "ADR" and any(label in _PLACE_LABELS for label, _ in cells):
                found = [("Other address", ", ".join(part for _, part in found))]
            cells += found
    if tags := [value.strip() for name, value in card if name == "LANG"]:
        cells.append(("Languages", "; ".join(dict.fromkeys(map(_language_name, tags)))))
    content = make_record((column_for(label, options.columns), text) for label, text in cells).as_content()
    return replace(content, saved=saved_on(*(value for name, value in card if name == "REV")))


def _language_name(tag: str) -> str:
    """ "de-CH" is German."""
    return str(Locale("en").languages.get(tag.partition("-")[0].lower(), tag))


def _unfolded(lines: Iterable[str], options: ReadOptions) -> Iterator[str]:
    parts: list[str] = []
    size = 0
    is_quoted = keeps_blank = False
    for line in (line.rstrip("\n") for line in lines):
        if is_quoted and parts[-1].endswith("="):
            parts.append(f"\n{line}")
        elif line.startswith((" ", "\t")):
            # Version 2.1 folds at a space, and later versions add one.
            parts.append(line if keeps_blank else line[1:])
        elif line:
            yield "".join(parts)
            # Files that were concatenated without a final line end run two cards together.
            if line.upper() == "END:VCARDBEGIN:VCARD":
                line = "BEGIN:VCARD"
            if line.upper().startswith("VERSION:"):
                keeps_blank = line.strip().endswith("2.1")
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
