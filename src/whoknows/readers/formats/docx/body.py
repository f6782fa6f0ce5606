"""The paragraphs, tables and boxes of one part of a Word document."""

from collections.abc import Callable, Iterator

from whoknows.readers.content import ReadOptions
from whoknows.readers.formats.docx.styles import Styles, shading, switch, value
from whoknows.readers.markup.xml import Element, attribute, local_name
from whoknows.readers.text.grid import GridCell, span_of
from whoknows.readers.text.lines import Line
from whoknows.readers.text.runs import Run, Style, paragraph_lines
from whoknows.readers.text.tables import table_lines
from whoknows.readers.text.ticks import TICKED, UNTICKED
from whoknows.readers.text.visibility import Backdrop

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A text box is stored twice, the second time as a fallback. The rest is deleted text and formatting.
_SKIPPED = frozenset({"Fallback", "del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"})
_WINGDINGS = {"F0FE": TICKED, "F0FD": TICKED, "F078": TICKED, "F0A8": UNTICKED, "F06F": UNTICKED, "F0FC": "✓"}


class Walker:
    """`imported` gives the lines of another file that the document embeds, by its relationship's id."""

    def __init__(self, styles: Styles, imported: Callable[[str], list[Line]], options: ReadOptions) -> None:
        self._styles, self._imported, self._options = styles, imported, options

    def lines(self, parent: Element, around: Style) -> list[Line]:
        lines: list[Line] = []
        for child in filter(_is_content, parent):
            name = local_name(child)
            if name == "p":
                style = self._styles.of_paragraph(child).over(around).over(self._styles.defaults)
                boxes: list[Line] = []
                lines += paragraph_lines(list(self._runs(child, style, boxes)), style) + boxes
            elif name == "tbl":
                style = self._styles.of_table(child).over(around)
                lines += table_lines([list(self._cells(row, style)) for row in _children(child, "tr")], self._options)
            elif name == "altChunk":
                lines += self._imported(attribute(child, "id"))
            else:
                lines += self.lines(child, around)
        return lines

    def _cells(self, row: Element, table: Style) -> Iterator[GridCell]:
        if skipped := value(row.find("{*}trPr"), "gridBefore"):
            yield GridCell([], span_of(skipped))
        for cell in _children(row, "tc"):
            properties = cell.find("{*}tcPr")
            yield GridCell(
                self.lines(cell, Style(backdrop=shading(properties)).over(table)),
                span_of(value(properties, "gridSpan")),
                is_merged_up=value(properties, "vMerge") in ("", "continue"),
            )

    def _runs(self, parent: Element, style: Style, boxes: list[Line]) -> Iterator[Run]:
        """Also adds to `boxes` the text boxes that are anchored in the paragraph."""
        for child in filter(_is_content, parent):
            name = local_name(child)
            if name == "t":
                yield child.text or "", style
            elif name in _CHARACTERS:
                yield _CHARACTERS[name], style
            elif name == "sym" and attribute(child, "font") == "Wingdings":
                yield _WINGDINGS.get(attribute(child, "char").upper(), " "), style
            elif name == "ffData":
                yield _form_value(child), style
            elif name == "txbxContent":
                boxes += self.lines(child, Style(backdrop=Backdrop.UNKNOWN))
            else:
                yield from self._runs(child, self._styles.of_run(child).over(style) if name == "r" else style, boxes)


def _is_content(element: Element) -> bool:
    """A control that still shows its prompt has not been filled in."""
    name = local_name(element)
    return name not in _SKIPPED and not (name == "sdt" and switch(element.find("{*}sdtPr"), "showingPlcHdr"))


def _children(parent: Element, name: str) -> Iterator[Element]:
    """Rows and cells may be wrapped in content controls. An unfilled cell keeps its place."""
    for child in parent:
        if local_name(child) == name:
            yield child
        elif _is_content(child):
            yield from _children(child, name)
        elif local_name(child) == "sdt" and name == "tc":
            yield from (cell.makeelement(cell.tag) for cell in child.iterfind("{*}sdtContent/{*}tc"))


def _form_value(field: Element) -> str:
    """The older kind of tick box or drop-down list holds its state, and no text."""
    if (box := field.find("{*}checkBox")) is not None:
        checked = switch(box, "checked")
        return TICKED if (switch(box, "default") if checked is None else checked) else UNTICKED
    choices = [attribute(entry, "val") for entry in field.iterfind("{*}ddList/{*}listEntry")]
    chosen = value(field.find("{*}ddList"), "result") or "0"
    return choices[int(chosen)] if chosen.isdecimal() and int(chosen) < len(choices) else ""
