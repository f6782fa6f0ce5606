"""What the readers of HTML and of XML share."""

from lxml import etree

from whoknows.readers import limits
from whoknows.readers.content import ReadOptions

Element = etree._Element


def check_element_nesting(root: Element, options: ReadOptions) -> None:
    """Goes down a level at a time, so that recursive readers can follow safely."""
    level, depth = [root], 1
    while level:
        limits.check_depth(depth, options)
        level = [child for parent in level for child in parent if len(child)]
        depth += 1


def text_of(element: Element | None) -> str:
    """All the text inside an element."""
    return "" if element is None else "".join(map(str, element.itertext()))


def local_name(element: Element) -> str:
    """An element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """The value of the attribute with this name in any namespace, or an empty string."""
    return next((str(value) for key, value in element.items() if str(key).rpartition("}")[2] == name), "")
