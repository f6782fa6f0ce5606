"""What a reader makes of a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Heading:
    """A line that the format marks as a heading, or sets in larger type. Level 1 is the most prominent."""

    start: int
    end: int
    level: int


@dataclass(frozen=True, slots=True)
class Content:
    """One document: a whole file, or one record of a file of many people.

    `text` is plain NFC text with one paragraph, bullet, table row or "Label: value" field to a line.
    `names` are the people whom the format itself declares as subjects (a name column, JSON-LD, an h-card).
    `title` is from the file's metadata, and may hint at a name. `page_starts` holds the offset of each page, if any.
    """

    text: str
    headings: tuple[Heading, ...] = ()
    page_starts: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    title: str = ""
    is_record: bool = False


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Limits, and the user's mapping from unusual column names to the fields of data/fields.toml."""

    max_document_bytes: int = 50_000_000
    max_records_bytes: int = 2_000_000_000
    max_unpacked_bytes: int = 250_000_000
    max_depth: int = 200
    columns: Mapping[str, str] = field(default_factory=dict)
