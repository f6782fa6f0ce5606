"""Word 97 to 2003. The library leaves out hidden and deleted text."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, BinaryIO

import office_oxide

from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.text.grid import GridCell
from whoknows.readers.text.lines import Line, compose, once_each
from whoknows.readers.text.metadata import saved_on
from whoknows.readers.text.runs import Run, Style, paragraph_lines
from whoknows.readers.text.tables import table_lines
from whoknows.readers.text.visibility import WHITE, Backdrop

Node = Mapping[str, Any]

_LARGEST_BODY_TYPE = 12


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    try:
        document = office_oxide.Document.from_bytes(stream.read(), "doc").to_ir()
    except office_oxide.OfficeOxideError as error:
        if any(word in str(error).lower() for word in ("encrypt", "password")):
            raise limits.encrypted() from error
        raise
    sections, metadata = document["sections"], document["metadata"]

    def margins(kind: str) -> Iterator[Line]:
        parts = (part for section in sections for key, part in section.items() if key.endswith(kind) and part)
        return (line for part in parts for line in _lines(part["content"], Style(backdrop=Backdrop.UNKNOWN), options))

    headers = once_each(margins("header"))
    body = [line for section in sections for line in _lines(section["elements"], Style(backdrop=WHITE), options)]
    footers = once_each(margins("footer"), known=headers + body)
    content = compose([*headers, *body, Line(""), *footers], title=metadata.get("title") or "")
    yield replace(content, saved=saved_on(metadata.get("modified") or "", metadata.get("created") or ""))


def _lines(nodes: Iterable[Node], style: Style, options: ReadOptions) -> list[Line]:
    # The library does not tell how cells and boxes are shaded.
    boxed = Style(backdrop=Backdrop.UNKNOWN)
    lines: list[Line] = []
    for node in nodes:
        kind = node.get("type")
        if kind in ("paragraph", "heading"):
            own = Style(level=node["level"] + 1).over(boxed) if kind == "heading" else style
            lines += paragraph_lines(_runs(node.get("content", ()), own), own)
        elif kind == "table":
            rows = [[_cell(cell, boxed, options) for cell in row["cells"]] for row in node["rows"]]
            lines += table_lines(rows, options)
        elif "items" in node:
            for item in node["items"]:
                lines += _lines([*item["content"], item.get("nested") or {}], Style(is_item=True).over(style), options)
        elif isinstance(node.get("content"), list):
            lines += _lines(node["content"], boxed, options)
    return lines


def _cell(cell: Node, style: Style, options: ReadOptions) -> GridCell:
    return GridCell(_lines(cell["content"], style, options), cell.get("col_span", 1), cell.get("row_span", 1))


def _runs(nodes: Iterable[Node], paragraph: Style) -> Iterator[Run]:
    for node in nodes:
        size = node.get("font_size_half_pt", 0) / 2
        # Nor does it tell how paragraphs are shaded, and a name or heading in white is on a band of colour.
        stands_out = node.get("bold") or size > _LARGEST_BODY_TYPE
        own = Style(
            size=size or None,
            bold=node.get("bold"),
            italic=node.get("italic"),
            hidden=node.get("strikethrough"),
            colour=tuple(node["color"]) if node.get("color") and not (stands_out or node.get("highlight")) else None,
        )
        yield "\n" if node.get("type") == "line_break" else node.get("text", ""), own.over(paragraph)
