"""Word's formatting. Names are matched without their namespace, which differs between its two dialects."""

import re

from whoknows.readers.markup.xml import Element, attribute
from whoknows.readers.text.runs import Style
from whoknows.readers.text.visibility import WHITE, Backdrop, Colour, hex_colour

_HEADING_STYLE = re.compile(r"heading ?(\d)")
_DEFAULT_SIZE = 10
_BODY_TEXT_OUTLINE = 9


class Styles:
    """A document's named styles, and the formatting that paragraphs and runs set over them."""

    def __init__(self, styles: Element) -> None:
        self._definitions = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        self._resolved: dict[str, Style] = {}
        defaults = _character_style(styles.find("{*}docDefaults/{*}rPrDefault/{*}rPr"))
        self.defaults = defaults.over(Style(_DEFAULT_SIZE))

    def of_paragraph(self, paragraph: Element) -> Style:
        properties = paragraph.find("{*}pPr")
        return _paragraph_style(properties).over(self._named(value(properties, "pStyle") or "Normal"))

    def of_run(self, run: Element) -> Style:
        properties = run.find("{*}rPr")
        return _character_style(properties).over(self._named(value(properties, "rStyle") or ""))

    def of_table(self, table: Element) -> Style:
        """A table's style may shade some of its rows."""
        properties = table.find("{*}tblPr")
        definition = self._definitions.get(value(properties, "tblStyle") or "")
        is_banded = definition is not None and definition.find(".//{*}shd") is not None
        return Style(backdrop=Backdrop.UNKNOWN if is_banded else shading(properties))

    def _named(self, style_id: str) -> Style:
        if style_id not in self._resolved:
            self._resolved[style_id] = Style()  # Ends a cycle of styles that are based on each other.
            definition = self._definitions.get(style_id)
            own = Style(level=_heading_level(value(definition, "name") or style_id))
            if style_id and definition is not None:
                own = own.over(_paragraph_style(definition.find("{*}pPr")))
                own = own.over(_character_style(definition.find("{*}rPr")))
                own = own.over(self._named(value(definition, "basedOn") or ""))
            self._resolved[style_id] = own
        return self._resolved[style_id]


def value(properties: Element | None, name: str) -> str | None:
    element = None if properties is None else properties.find(f"{{*}}{name}")
    return None if element is None else attribute(element, "val")


def switch(properties: Element | None, name: str) -> bool | None:
    setting = value(properties, name)
    return None if setting is None else setting not in ("0", "false", "off")


def shading(properties: Element | None) -> Colour | Backdrop | None:
    shade = None if properties is None else properties.find("{*}shd")
    if shade is None:
        return None
    is_patterned = attribute(shade, "val") not in ("", "clear", "nil")
    return Backdrop.UNKNOWN if is_patterned else hex_colour(attribute(shade, "fill"))


def _heading_level(style_name: str) -> int | None:
    """The title is level 1, so Heading 1 is level 2."""
    heading = _HEADING_STYLE.fullmatch(style_name.lower())
    return int(heading[1]) + 1 if heading else 1 if style_name.lower() == "title" else None


def _paragraph_style(properties: Element | None) -> Style:
    outline = value(properties, "outlineLvl") or ""
    level = None if not outline.isdecimal() else 0 if int(outline) >= _BODY_TEXT_OUTLINE else int(outline) + 2
    numbering = value(properties, "numPr/{*}numId")
    return Style(level=level, is_item=None if numbering is None else numbering != "0", backdrop=shading(properties))


def _character_style(properties: Element | None) -> Style:
    half_points, colour, highlight = (value(properties, name) or "" for name in ("sz", "color", "highlight"))
    marked: Colour | Backdrop = WHITE if highlight == "white" else Backdrop.UNKNOWN
    return Style(
        size=int(half_points) / 2 if half_points.isdecimal() else None,
        bold=switch(properties, "b"),
        italic=switch(properties, "i"),
        hidden=switch(properties, "strike") or switch(properties, "dstrike") or switch(properties, "vanish"),
        colour=Backdrop.UNKNOWN if colour == "auto" else hex_colour(colour),
        backdrop=marked if highlight not in ("", "none") else shading(properties),
    )
