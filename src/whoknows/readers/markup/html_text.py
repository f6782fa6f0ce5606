"""The text that a visitor reads on a web page, without the site's furniture."""

import re

from lxml import etree

from whoknows.readers.content import ReadOptions
from whoknows.readers.markup.xml import Element, check_element_nesting, text_of
from whoknows.readers.text.cleaning import clean
from whoknows.readers.text.grid import GridCell, span_of
from whoknows.readers.text.lines import Line
from whoknows.readers.text.runs import Run, Style, phrases_of
from whoknows.readers.text.tables import tabbed, table_lines
from whoknows.readers.text.ticks import TICKED, UNTICKED

# Not "head": where a page omits <body>, the parser leaves HTML5 elements such as <header> in it.
_UNSEEN = frozenset(
    {"title", "script", "style", "noscript", "template", "nav", "svg", "canvas", "iframe", "object"}
    | {"select", "textarea", "dialog", "audio", "video"}
)
_BLOCKS = frozenset(
    {"p", "div", "section", "article", "main", "header", "footer", "aside", "address", "blockquote", "figure", "form"}
    | {"figcaption", "ul", "ol", "li", "dl", "dt", "dd", "hr", "br", "details", "summary", "fieldset", "legend"}
    | {"center", "caption", "tr", "td", "th", "hgroup", "button"}
)
_HEADING_LEVELS = {f"h{level}": level for level in range(1, 7)}
_FURNITURE_ROLES = frozenset({"navigation", "contentinfo", "search", "dialog", "alertdialog"})
_FURNITURE_NAME = re.compile(
    r"(?:(?:site|page|main|global|top)[-_]?)?(?:footer|nav|navbar|navigation|breadcrumbs?)"
    r"|(?:cookies?|consent|gdpr)(?:[-_]?(?:banner|bar|notice|consent|popup|modal))?"
    r"|ads?|advert|adverts|advertisement|ad[-_](?:banner|slot|container)|sponsored|promo|skip-link"
)
_FLOAT = re.compile(r"float: ?right|\b(?:pull|float)-(?:right|end)\b")
_BOLD = re.compile(r"font-weight:(?:bold|[6-9]00)")
_ADVERT = re.compile(r"\b(?:we use cookies|uses cookies|advertisement)\b|^sponsored\b", re.IGNORECASE)
# The parser would drop whatever follows these, which browsers show.
_EARLY_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def parse_html(markup: str, options: ReadOptions) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    source = _EARLY_END.sub("", markup).replace("\x00", "").encode("utf-8", "ignore")
    root: Element | None = etree.fromstring(source, parser) if source.strip() else None
    if root is None:
        return etree.Element("html")
    check_element_nesting(root, options)
    return root


def visible_lines(element: Element, options: ReadOptions) -> list[Line]:
    """A line for each paragraph, heading, list item and table row inside the element."""
    flow = _Flow(options)
    flow.add_children(element)
    flow.end_line()
    return flow.lines


def is_furniture(element: Element) -> bool:
    """Navigation, footers, adverts and whatever is hidden."""
    if element.tag in _UNSEEN:
        return True
    if element.tag == "footer":
        # Under a quotation, a footer says who is quoted.
        return next(element.iterancestors("blockquote", "figure"), None) is None
    if element.tag == "aside" and _ADVERT.search(clean(text_of(element))):
        return True
    if not element.attrib or element.tag in ("html", "body", "main"):
        return False
    names = f"{element.get('class', '')} {element.get('id', '')}".lower().split()
    return (
        _is_hidden(element, names)
        or element.get("role") in _FURNITURE_ROLES
        or (any(map(_FURNITURE_NAME.fullmatch, names)) and element.find(".//h1") is None)
    )


def _is_hidden(element: Element, names: list[str]) -> bool:
    # With class="hidden md:block", an element is hidden on small screens only.
    by_class = ("hidden" in names or "d-none" in names) and not any(":" in name or "-block" in name for name in names)
    is_styled_away = "display:none" in element.get("style", "")
    return by_class or is_styled_away or element.get("hidden") is not None or element.get("aria-hidden") == "true"


class _Flow:
    """Lays out elements as a browser does: inline ones extend the line, and blocks end it."""

    def __init__(self, options: ReadOptions) -> None:
        self.lines: list[Line] = []
        self._options = options
        self._runs: list[Run] = []
        self._level = 0
        self._style = Style()
        self._starts_item = False

    def add_children(self, element: Element) -> None:
        self._add_text(element.text)
        for child in element:
            if not is_furniture(child):
                outer, self._style = self._style, _style_of(child).over(self._style)
                self._add(child)
                self._style = outer
            self._add_text(child.tail)

    def end_line(self) -> None:
        if text := tabbed("".join(text for text, _ in self._runs)):
            bullet = "- " if self._starts_item and not self._level else ""
            bold = all(style.bold for text, style in self._runs if text.strip())
            self.lines.append(Line(bullet + text, self._level, bold=bold, phrases=tuple(phrases_of(self._runs))))
            self._starts_item = False
        self._runs = []

    def _add_text(self, text: str | None) -> None:
        if text:
            self._runs.append((text.replace("\t", " "), self._style))

    def _add(self, element: Element) -> None:
        if element.tag in _HEADING_LEVELS:
            self.end_line()
            self._level = _HEADING_LEVELS[element.tag]
            self.add_children(element)
            self.end_line()
            self._level = 0
        elif element.tag in ("table", "pre") or (element.tag == "dl" and element.find("dt") is not None):
            self.end_line()
            self.lines += self._set_apart(element)
        elif element.tag in _BLOCKS:
            self.end_line()
            self._starts_item |= element.tag == "li"
            self.add_children(element)
            self.end_line()
            self._starts_item &= element.tag != "li"
        else:
            self._add_inline(element)

    def _add_inline(self, element: Element) -> None:
        if element.tag == "input":
            self._add_text(_entered(element))
        if _stands_apart(element):
            self._runs.append(("\t", self._style))
        elif _is_chip(element):
            self._add_text(" ")
        self.add_children(element)
        link = element.get("href", "")
        if link.lower().startswith("mailto:") and (address := link[7:].partition("?")[0]) not in text_of(element):
            self._add_text(f" {address}")

    def _set_apart(self, element: Element) -> list[Line]:
        if element.tag == "pre":
            return [Line(tabbed(line)) for line in text_of(element).splitlines()]
        return table_lines(self._rows(element), self._options)

    def _rows(self, element: Element) -> list[list[GridCell]]:
        """Anything else found among the rows, such as a caption, becomes a row of one cell."""
        rows = [[GridCell([Line(clean(element.text or ""))])]]
        for child in element:
            if is_furniture(child):
                continue
            if child.tag in ("thead", "tbody", "tfoot") or (child.find("tr") is not None and child.tag != "table"):
                rows += self._rows(child)
            elif child.tag == "tr":
                rows.append([self._cell(cell) for cell in child if not is_furniture(cell)])
            elif child.tag == "dd":
                rows[-1].append(self._cell(child))
            else:
                rows.append([self._cell(child)])
            if tail := clean(child.tail or ""):
                rows.append([GridCell([Line(tail)])])
        return rows

    def _cell(self, cell: Element) -> GridCell:
        return GridCell(visible_lines(cell, self._options), span_of(cell.get("colspan")), span_of(cell.get("rowspan")))


def _style_of(element: Element) -> Style:
    declared = element.get("style", "")
    is_bold = element.tag in ("b", "strong") or _BOLD.search(declared) is not None
    is_italic = element.tag in ("i", "em") or "font-style:italic" in declared
    return Style(bold=is_bold or (False if "font-weight:" in declared else None), italic=is_italic or None)


def _entered(field: Element) -> str:
    """What a saved form shows in a field."""
    kind = field.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return f" {UNTICKED if field.get('checked') is None else TICKED} "
    return f" {field.get('value', '')} " if kind in ("text", "email", "tel", "number", "date") else ""


def _stands_apart(element: Element) -> bool:
    """A date is often floated to the right of its job."""
    return _FLOAT.search(f"{element.get('class', '')} {element.get('style', '')}") is not None


def _is_chip(element: Element) -> bool:
    """Tags and badges touch in the markup and are spaced by a style sheet. A drop capital is not one."""
    previous = element.getprevious()
    if previous is None or previous.tail or previous.tag != element.tag:
        return False
    is_repeated = element.tag == "a" or (element.get("class") or "") == previous.get("class")
    return (is_repeated and len(element) == 0 and "font-size" not in element.get("style", "")) or (element.text or " ")[
        0
    ].isupper()
