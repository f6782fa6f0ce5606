"""Word documents and templates."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO
from zipfile import BadZipFile

from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.markup.archive import open_archive, parse_member
from whoknows.readers.markup.xml import Element, attribute, local_name, text_of
from whoknows.readers.text.lines import Line, compose, once_each
from whoknows.readers.text.metadata import saved_on
from whoknows.readers.text.runs import Run, Style, paragraph_lines
from whoknows.readers.text.tables import table_lines

_HEADING_STYLE = re.compile(r"heading ?(\d)")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box is stored twice, the second time as a fallback. The rest is deleted text and formatting.
_SKIPPED = frozenset({"Fallback", "del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"})
_DEFAULT_SIZE = 10
_BODY_TEXT_OUTLINE = 9


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Content]:
    with open_archive(stream, options) as archive:

        def parts(pattern: str) -> list[Element]:
            names = sorted(name for name in archive.namelist() if re.fullmatch(rf"word/{pattern}\d*\.xml", name))
            return [parse_member(archive, name, options) for name in names]

        documents = parts("document")
        if not documents:
            raise BadZipFile("It is some other kind of archive.")
        walker = _Walker(parse_member(archive, "word/styles.xml", options), options)
        headers = once_each(line for part in parts("header") for line in walker.blocks(part))
        body = [line for part in documents + parts("(?:foot|end)notes") for line in walker.blocks(part)]
        footers = once_each((line for part in parts("footer") for line in walker.blocks(part)), known=headers + body)
        core = parse_member(archive, "docProps/core.xml", options)
    title, *dates = (text_of(core.find(f"{{*}}{name}")) for name in ("title", "modified", "created"))
    yield replace(compose([*headers, *body, Line(""), *footers], title=title), saved=saved_on(*dates))


class _Walker:
    """Names are matched without their namespace, which differs between Word's two dialects."""

    def __init__(self, styles: Element, options: ReadOptions) -> None:
        self._options = options
        self._definitions = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._resolved: dict[str, Style] = {}
        defaults = _character_style(styles.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self._defaults = defaults.over(Style(_DEFAULT_SIZE))

    def blocks(self, parent: Element) -> list[Line]:
        lines: list[Line] = []
        for child in parent:
            name = local_name(child)
            if name == "p":
                lines += self._paragraph(child)
            elif name == "tbl":
                rows = [[self.blocks(cell) for cell in _children(row, "tc")] for row in _children(child, "tr")]
                lines += table_lines(rows, self._options)
            elif name not in _SKIPPED:
                lines += self.blocks(child)
        return lines

    def _paragraph(self, paragraph: Element) -> list[Line]:
        properties = paragraph.find("{*}pPr")
        named = self._named_style(_value(properties, "pStyle") or "Normal")
        style = _paragraph_style(properties).over(named).over(self._defaults)
        boxes: list[Line] = []
        lines = paragraph_lines(list(self._runs(paragraph, style, boxes)), style)
        return lines + boxes

    def _runs(self, parent: Element, style: Style, boxes: list[Line]) -> Iterator[Run]:
        """Also adds to `boxes` the text boxes that are anchored in the paragraph."""
        for child in parent:
            name = local_name(child)
            if name == "t":
                yield child.text or "", style
            elif name in _CHARACTERS:
                yield _CHARACTERS[name], style
            elif name == "txbxContent":
                boxes += self.blocks(child)
            elif name == "r":
                properties = child.find("{*}rPr")
                named = self._named_style(_value(properties, "rStyle") or "")
                yield from self._runs(child, _character_style(properties).over(named).over(style), boxes)
            elif name not in _SKIPPED:
                yield from self._runs(child, style, boxes)

    def _named_style(self, style_id: str) -> Style:
        if style_id not in self._resolved:
            self._resolved[style_id] = Style()  # Ends a cycle of styles that are based on each other.
            definition = self._definitions.get(style_id)
            own = Style(level=_heading_level(_value(definition, "name") or style_id))
            if style_id and definition is not None:
                own = own.over(_paragraph_style(definition.find("{*}pPr")))
                own = own.over(_character_style(definition.find("{*}rPr")))
                own = own.over(self._named_style(_value(definition, "basedOn") or ""))
            self._resolved[style_id] = own
        return self._resolved[style_id]


def _children(parent: Element, name: str) -> Iterator[Element]:
    """Rows and cells may be wrapped in content controls."""
    for child in parent:
        if local_name(child) == name:
            yield child
        elif local_name(child) not in _SKIPPED:
            yield from _children(child, name)


def _value(properties: Element | None, name: str) -> str | None:
    element = None if properties is None else properties.find(f"{{*}}{name}")
    return None if element is None else attribute(element, "val")


def _switch(properties: Element | None, name: str) -> bool | None:
    value = _value(properties, name)
    return None if value is None else value not in ("0", "false", "off")


def _heading_level(style_name: str) -> int | None:
    """The title is level 1, so Heading 1 is level 2."""
    heading = _HEADING_STYLE.fullmatch(style_name.lower())
    return int(heading[1]) + 1 if heading else 1 if style_name.lower() == "title" else None


def _paragraph_style(properties: Element | None) -> Style:
    outline = _value(properties, "outlineLvl") or ""
    level = None if not outline.isdecimal() else 0 if int(outline) >= _BODY_TEXT_OUTLINE else int(outline) + 2
    numbering = _value(properties, "numPr/{*}numId")
    return Style(level=level, is_item=None if numbering is None else numbering != "0")


def _character_style(properties: Element | None) -> Style:
    half_points = _value(properties, "sz") or ""
    size = int(half_points) / 2 if half_points.isdecimal() else None
    return Style(size, _switch(properties, "b"), hidden=_switch(properties, "vanish"), italic=_switch(properties, "i"))
