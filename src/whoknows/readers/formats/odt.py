"""OpenDocument text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import BinaryIO
from zipfile import BadZipFile

from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.markup.archive import open_archive, parse_member
from whoknows.readers.markup.xml import Element, attribute, local_name, text_of
from whoknows.readers.text.lines import Line, compose, once_each
from whoknows.readers.text.metadata import saved_on
from whoknows.readers.text.runs import Run, Style, paragraph_lines
from whoknows.readers.text.tables import table_lines

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SKIPPED = frozenset({"annotation", "tracked-changes", "note-citation", "page-number", "image", "title", "desc"})
_FLOATING = frozenset({"frame", "custom-shape", "rect", "g", "note"})
_POINTS = re.compile(r"(\d+(?:\.\d+)?)pt")
_HEADING_STYLE = re.compile(r"Heading_20_(\d)")
_DEFAULT_SIZE = 12


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    with open_archive(stream, options) as archive:
        if parse_member(archive, "META-INF/manifest.xml", options).find(".//{*}encryption-data") is not None:
            raise limits.encrypted()
        content, styles, meta = (
            parse_member(archive, f"{name}.xml", options) for name in ("content", "styles", "meta")
        )
    text = content.find("{*}body/{*}text")
    if text is None:
        raise BadZipFile("It is some other kind of archive.")
    margins = _Walker([styles], options)
    headers = once_each(margins.blocks(styles.iter("{*}header", "{*}header-first", "{*}header-left")))
    body = _Walker([styles, content], options).blocks(text)
    footers = once_each(margins.blocks(styles.iter("{*}footer", "{*}footer-first", "{*}footer-left")), headers + body)
    title, *dates = (text_of(meta.find(f"{{*}}meta/{{*}}{name}")) for name in ("title", "date", "creation-date"))
    yield replace(compose([*headers, *body, Line(""), *footers], title=title), saved=saved_on(*dates))


class _Walker:
    def __init__(self, parts: Iterable[Element], options: ReadOptions) -> None:
        self._options = options
        self._definitions = {attribute(style, "name"): style for part in parts for style in part.iter("{*}style")}
        self._resolved: dict[str, Style] = {"": Style()}

    def blocks(self, elements: Iterable[Element], *, in_list: bool = False) -> list[Line]:
        lines: list[Line] = []
        for element in elements:
            name = local_name(element)
            if name in ("p", "h"):
                lines += self._paragraph(element, in_list)
            elif name == "table":
                lines += table_lines([[self.blocks(cell) for cell in row] for row in _rows(element)], self._options)
            elif name not in _SKIPPED:
                lines += self.blocks(element, in_list=in_list or name == "list-item")
        return lines

    def _paragraph(self, paragraph: Element, in_list: bool) -> list[Line]:
        outline = attribute(paragraph, "outline-level")
        # The title is level 1, so the first outline level is level 2.
        level = int(outline) + 1 if outline.isdecimal() else 2 if local_name(paragraph) == "h" else None
        named = self._named_style(attribute(paragraph, "style-name"))
        style = Style(level=level, is_item=in_list).over(named).over(Style(_DEFAULT_SIZE))
        frames: list[Line] = []
        lines = paragraph_lines(list(self._runs(paragraph, style, frames)), style)
        return lines + frames

    def _runs(self, parent: Element, style: Style, frames: list[Line]) -> Iterator[Run]:
        """Also adds to `frames` the text boxes and notes that are anchored in the paragraph."""
        yield (parent.text or "").replace("\n", " "), style
        for child in parent:
            name = local_name(child)
            if name in _CHARACTERS:
                yield _CHARACTERS[name], style
            elif name in _FLOATING:
                frames += self.blocks(child)
            elif name not in _SKIPPED:
                yield from self._runs(child, self._named_style(attribute(child, "style-name")).over(style), frames)
            yield (child.tail or "").replace("\n", " "), style

    def _named_style(self, name: str) -> Style:
        if name not in self._resolved:
            self._resolved[name] = Style()  # Ends a cycle of styles that are each other's parents.
            heading = _HEADING_STYLE.fullmatch(name)
            own = Style(level=int(heading[1]) + 1 if heading else 1 if name == "Title" else None)
            if (definition := self._definitions.get(name)) is not None:
                parent = self._named_style(attribute(definition, "parent-style-name"))
                own = own.over(_character_style(definition.find("{*}text-properties"))).over(parent)
            self._resolved[name] = own
        return self._resolved[name]


def _rows(parent: Element) -> Iterator[Element]:
    """Rows may be grouped, as header rows are."""
    for child in parent:
        if local_name(child) == "table-row":
            yield child
        else:
            yield from _rows(child)


def _character_style(properties: Element | None) -> Style:
    if properties is None:
        return Style()
    points = _POINTS.fullmatch(attribute(properties, "font-size"))
    weight, slant = attribute(properties, "font-weight"), attribute(properties, "font-style")
    return Style(
        size=float(points[1]) if points else None,
        bold=weight in ("bold", "600", "700", "800", "900") if weight else None,
        hidden=attribute(properties, "display") == "none" or None,
        italic=slant != "normal" if slant else None,
    )
