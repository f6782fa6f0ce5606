"""What a reader makes of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Heading:
    """A line that the format marks as a heading, or sets in larger type. Level 1 is the most prominent."""

    start: int
    end: int
    level: int


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of one line that is set in one style and stands together, such as a cell or a right-aligned date.

    `size` is relative to the body text. `left` is its share of the page's width, or None if the format has no page.
    """

    start: int
    end: int
    size: float = 1.0
    bold: bool = False
    italic: bool = False
    left: float | None = None


@dataclass(frozen=True, slots=True)
class Field:
    """A "Label: value" that the format itself declares: a column, a key or a property. The value may be several lines.

    `name` is the field of data/fields.toml that the label means, if any. `answer` is set where the value is a yes, a
    no or a level of nought, as in a skills matrix.
    """

    start: int
    value_start: int
    end: int
    name: str | None = None
    answer: bool | None = None


@dataclass(frozen=True, slots=True)
class Content:
    """One document: a whole file, or one record of a file of many people.

    `text` is plain NFC text with one paragraph, bullet, table row or "Label: value" field to a line.
    `names` are the people whom the format itself declares as subjects (a name column, JSON-LD, an h-card).
    `title` is from the file's metadata, and may hint at a name. `page_starts` holds the offset of each page, if any.
    `blocks` are in order, and empty where the format has no layout. `saved` is the date in the file's metadata.
    `notes` tell the user what was left unread, such as hidden text or a scanned page.
    `member` is the document's path inside an archive or a message, and may hint at a name as a file's does.
    """

    text: str
    headings: tuple[Heading, ...] = ()
    page_starts: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    title: str = ""
    is_record: bool = False
    blocks: tuple[Block, ...] = ()
    saved: date | None = None
    notes: tuple[str, ...] = ()
    fields: tuple[Field, ...] = ()
    member: str = ""


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Limits, and the user's mapping from unusual column names to the fields of data/fields.toml.

    `archive_share` is the part of the unpacking limit that is left to an archive inside another.
    """

    max_document_bytes: int = 50_000_000
    max_records_bytes: int = 2_000_000_000
    max_unpacked_bytes: int = 250_000_000
    max_depth: int = 200
    columns: Mapping[str, str] = field(default_factory=dict)
    max_archive_depth: int = 4
    archive_share: float = 1.0
