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
from whoknows.readers.text.grid import GridCell, span_of
from whoknows.readers.text.lines import Line, compose, once_each
from whoknows.readers.text.metadata import saved_on
from whoknows.readers.text.runs import Run, Style, paragraph_lines
from whoknows.readers.text.tables import table_lines
from whoknows.readers.text.visibility import WHITE, Backdrop, Colour, hex_colour

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SKIPPED = frozenset(
    {
        "annotation",
        "tracked-changes",
        "note-citation",
        "page-number",
        "image",
        "title",
        "desc",
        "placeholder",
        "covered-table-cell",
    }
)
_FLOATING = frozenset({"frame", "custom-shape", "rect", "g", "note"})
_POINTS = re.compile(r"(\d+(?:\.\d+)?)pt")
_HEADING_STYLE = re.compile(r"Heading_20_(\d)")
_DEFAULT_SIZE = 12
_MOST_REPEATS = 64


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
    page = Style(_DEFAULT_SIZE, backdrop=_page_colour(styles, content))
    margins = _Walker([styles], options)
    headers = once_each(margins.lines(_margins(styles, content, "header"), page))
    body = _Walker([styles, content], options).lines(text, page)
    footers = once_each(margins.lines(_margins(styles, content, "footer"), page), headers + body)
    title, *dates = (text_of(meta.find(f"{{*}}meta/{{*}}{name}")) for name in ("title", "date", "creation-date"))
    yield replace(compose([*headers, *body, Line(""), *footers], title=title), saved=saved_on(*dates))


class _Walker:
    def __init__(self, parts: Iterable[Element], options: ReadOptions) -> None:
        self._options = options
        self._definitions = {attribute(style, "name"): style for part in parts for style in part.iter("{*}style")}
        self._resolved: dict[str, Style] = {"": Style()}

    def lines(self, elements: Iterable[Element], around: Style) -> list[Line]:
        lines: list[Line] = []
        for element in elements:
            name = local_name(element)
            if name in ("p", "h"):
                lines += self._paragraph(element, around)
            elif name == "table":
                style = self._style_of(element).over(around)
                lines += table_lines([list(self._cells(row, style)) for row in _rows(element)], self._options)
            elif name not in _SKIPPED:
                own = Style(
                    is_item=name == "list-item" or None,
                    hidden=attribute(element, "display") == "none" or None,
                    backdrop=Backdrop.UNKNOWN if name in _FLOATING else self._style_of(element).backdrop,
                )
                lines += self.lines(element, own.over(around))
        return lines

    def _cells(self, row: Element, table: Style) -> Iterator[GridCell]:
        for cell in row.iterfind("{*}table-cell"):
            style = self._style_of(cell).over(self._style_of(row)).over(table)
            columns, rows = (span_of(attribute(cell, f"number-{side}-spanned")) for side in ("columns", "rows"))
            repeats = min(span_of(attribute(cell, "number-columns-repeated")), _MOST_REPEATS)
            yield from [GridCell(self.lines(cell, style), columns, rows)] * repeats

    def _paragraph(self, paragraph: Element, around: Style) -> list[Line]:
        outline = attribute(paragraph, "outline-level")
        # The title is level 1, so the first outline level is level 2.
        level = int(outline) + 1 if outline.isdecimal() else 2 if local_name(paragraph) == "h" else None
        style = Style(level=level).over(self._style_of(paragraph)).over(around)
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
                frames += self.lines([child], Style(_DEFAULT_SIZE, hidden=style.hidden))
            elif name not in _SKIPPED:
                own = Style(hidden=attribute(child, "is-hidden") == "true" or None).over(self._style_of(child))
                yield from self._runs(child, own.over(style), frames)
            yield (child.tail or "").replace("\n", " "), style

    def _style_of(self, element: Element) -> Style:
        return self._named_style(attribute(element, "style-name"))

    def _named_style(self, name: str) -> Style:
        if name not in self._resolved:
            self._resolved[name] = Style()  # Ends a cycle of styles that are each other's parents.
            heading = _HEADING_STYLE.fullmatch(name)
            own = Style(level=int(heading[1]) + 1 if heading else 1 if name == "Title" else None)
            if (definition := self._definitions.get(name)) is not None:
                parent = self._named_style(attribute(definition, "parent-style-name"))
                own = own.over(_character_style(definition.find("{*}text-properties")))
                own = own.over(Style(backdrop=_fill(definition))).over(parent)
            self._resolved[name] = own
        return self._resolved[name]


def _margins(styles: Element, content: Element, kind: str) -> Iterator[Element]:
    """The headers or footers of the page styles that are in use."""
    used = {"Standard", *(attribute(style, "master-page-name") for style in content.iter("{*}style"))}
    pages = list(styles.iter("{*}master-page"))
    used |= {attribute(page, "next-style-name") for page in pages if attribute(page, "name") in used}
    for page in [page for page in pages if attribute(page, "name") in used] or pages[:1]:
        shown = (margin for margin in page if attribute(margin, "display") != "false")
        yield from (margin for margin in shown if local_name(margin).startswith(kind))


def _page_colour(styles: Element, content: Element) -> Colour | Backdrop:
    """Where a shape or picture in the background lies is known only once the pages are laid out."""
    graphics = (each for part in (styles, content) for each in part.iter("{*}graphic-properties"))
    if any(attribute(graphic, "run-through") == "background" for graphic in graphics):
        return Backdrop.UNKNOWN
    return next(filter(None, map(_fill, styles.iter("{*}page-layout"))), WHITE)


def _fill(definition: Element) -> Colour | None:
    fills = (
        attribute(each, "fill-color" if attribute(each, "fill") == "solid" else "background-color")
        for each in definition
    )
    return next(filter(None, map(hex_colour, fills)), None)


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
    is_struck_out = attribute(properties, "text-line-through-style") not in ("", "none")
    is_automatic = attribute(properties, "use-window-font-color") == "true"
    return Style(
        size=float(points[1]) if points else None,
        bold=weight in ("bold", "600", "700", "800", "900") if weight else None,
        hidden=attribute(properties, "display") == "none" or is_struck_out or None,
        colour=Backdrop.UNKNOWN if is_automatic else hex_colour(attribute(properties, "color")),
        italic=slant != "normal" if slant else None,
    )
