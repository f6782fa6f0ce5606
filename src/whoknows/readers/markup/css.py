"""Applies a web page's own styles, as far as they decide what is seen. Linked style sheets are never fetched."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import cssselect
import tinycss2
from lxml import etree
from tinycss2.color3 import parse_color

from whoknows.readers.markup.xml import Element, text_of
from whoknows.readers.text.visibility import SMALLEST_TYPE, WHITE, Backdrop, Colour, blends_in

Declarations = dict[str, str]

_PROPERTIES = re.compile(r"display|visibility|opacity|color|background|font|float|left|top|text-indent|anim|transition")
_LENGTH = re.compile(r"(-?\d*\.?\d+)(px|pt|r?em|%|)")
_POINTS = {"px": 0.75, "pt": 1, "em": 12, "rem": 12, "%": 0.12, "": 0.75}
_FAR_OFF = -700
_MOST_RULES = 3000
_STRUCK_OUT = ("del", "s", "strike")
_NOT_TEXT = ("script", "style", "nav", "template", "noscript", "svg", "select", "dialog")


@dataclass(frozen=True, slots=True)
class _Look:
    """What an element hands down to those inside it."""

    backdrop: Colour | Backdrop
    colour: Colour | None = None
    is_tiny: bool = False
    is_invisible: bool = False
    is_removed: bool = False

    @property
    def is_seen(self) -> bool:
        return not (self.is_removed or self.is_invisible or self.is_tiny or blends_in(self.colour, self.backdrop))


def apply_styles(root: Element) -> bool:
    """Writes each element's styles into its attribute, and removes the text that they hide. True if there was any."""
    styles = _from_style_sheets(root)
    is_linked = any("stylesheet" in link.get("rel", "").lower() for link in root.iter("link"))
    return _strip(root, _Look(Backdrop.UNKNOWN if is_linked else WHITE), styles)


def _strip(element: Element, outer: _Look, styles: dict[Element, Declarations]) -> bool:
    if element.tag in _NOT_TEXT:
        return False
    declared = styles.get(element, {}) | _declarations(element.get("style", ""))
    if declared:
        element.set("style", ";".join(f"{name}:{value}" for name, value in declared.items()))
    look = _look(element, declared, outer) if element.attrib or element.tag in _STRUCK_OUT else outer
    had_words = False
    if not look.is_seen:
        had_words = any(map(str.isalpha, "".join([element.text or "", *(child.tail or "" for child in element)])))
        element.text = None
        for child in element:
            child.tail = None
    return any([had_words, *(_strip(child, look, styles) for child in element)])


def _look(element: Element, declared: Declarations, outer: _Look) -> _Look:
    look = outer
    if ink := declared.get("color") or element.get("color") or element.get("text"):
        look = replace(look, colour=_colour(ink))
    fills = [value for name, value in declared.items() if name.startswith("background")]
    fills += filter(None, [element.get("bgcolor"), element.get("background")])
    if fills := [fill for fill in fills if fill not in ("none", "transparent")]:
        look = replace(look, backdrop=(_colour(fills[0]) if len(fills) == 1 else None) or Backdrop.UNKNOWN)
    if (size := declared.get("font-size")) and element.tag != "html":
        points = _points(size)
        look = replace(look, is_tiny=points is not None and points < SMALLEST_TYPE)
    if visibility := declared.get("visibility"):
        look = replace(look, is_invisible=visibility in ("hidden", "collapse"))
    # A whole page is often hidden until its script has run.
    is_removed = element.tag not in ("html", "body") and _is_removed(element, declared)
    return replace(
        look, is_removed=outer.is_removed or is_removed, is_invisible=look.is_invisible and element.tag != "body"
    )


def _is_removed(element: Element, declared: Declarations) -> bool:
    fades_in = any(name.startswith(("animation", "transition")) for name in declared)
    is_clear = (_points(declared.get("opacity", "1")) == 0 and not fades_in) or declared.get("color") == "transparent"
    is_far_off = any((_points(declared.get(name, "0")) or 0) < _FAR_OFF for name in ("left", "top", "text-indent"))
    is_marked = element.tag in _STRUCK_OUT or element.get("hidden") is not None
    has_no_fill = not any(name.startswith("background") for name in declared)
    return is_marked or declared.get("display") == "none" or is_far_off or (is_clear and has_no_fill)


def _from_style_sheets(root: Element) -> dict[Element, Declarations]:
    sheets = (text_of(style) for style in root.iter("style") if style.get("media", "").strip() != "print")
    rules = [rule for sheet in sheets for rule in _rules(tinycss2.parse_stylesheet(sheet, True, True))]
    names = {name for element in root.iter() for name in f"{element.get('class', '')} {element.get('id', '')}".split()}
    selected: list[tuple[Any, Any, Declarations]] = []
    for selectors, declared in rules:
        for selector in selectors.split(","):
            # Most of a framework's rules name classes that the page does not use.
            if names.issuperset(re.findall(r"[.#]([\w-]+)", selector)) and len(selected) < _MOST_RULES:
                selected += _selected(root, selector, declared)
    styles: dict[Element, Declarations] = defaultdict(dict)
    for _, elements, declared in sorted(selected, key=lambda match: match[0]):
        for element in elements:
            styles[element] |= declared
    return styles


def _selected(root: Element, selector: str, declared: Declarations) -> list[tuple[Any, Any, Declarations]]:
    try:
        (parsed,) = cssselect.parse(selector)
        if parsed.pseudo_element:
            return []
        return [(parsed.specificity(), root.xpath(cssselect.HTMLTranslator().selector_to_xpath(parsed)), declared)]
    except (cssselect.SelectorError, etree.XPathError, ValueError):
        return []  # Browsers pass over a rule that they do not understand, too.


def _rules(nodes: list[Any]) -> Iterator[tuple[str, Declarations]]:
    """Rules for narrow screens and for print are passed over: the page is read as on a desk."""
    for node in nodes:
        if node.type == "qualified-rule" and (declared := _declarations(node.content)):
            yield tinycss2.serialize(node.prelude), declared
        elif node.type == "at-rule" and node.lower_at_keyword in ("media", "layer", "supports") and node.content:
            condition = tinycss2.serialize(node.prelude).lower()
            if (
                not re.search(r"max-(?:device-)?width|width ?<|dark|\bnot\b", condition)
                and condition.strip() != "print"
            ):
                yield from _rules(tinycss2.parse_rule_list(node.content, True, True))


def _declarations(source: Any) -> Declarations:
    nodes = tinycss2.parse_blocks_contents(source, True, True) if source else ()
    return {
        node.lower_name: tinycss2.serialize(node.value).strip().lower()
        for node in nodes
        if node.type == "declaration" and _PROPERTIES.match(node.lower_name)
    }


def _points(length: str) -> float | None:
    match = _LENGTH.fullmatch(length)
    return float(match[1]) * _POINTS[match[2]] if match else None


def _colour(text: str) -> Colour | None:
    rgba = parse_color(text)
    if not isinstance(rgba, tuple) or rgba[3] < 1:
        return None
    return round(255 * rgba[0]), round(255 * rgba[1]), round(255 * rgba[2])
