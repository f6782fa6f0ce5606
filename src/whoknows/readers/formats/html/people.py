"""The people whom a web page declares, in schema.org JSON-LD or in h-cards."""

import json
import re
from collections.abc import Iterator

from whoknows.readers.content import ReadOptions
from whoknows.readers.markup.html_text import is_furniture
from whoknows.readers.markup.xml import Element, text_of
from whoknows.readers.records.nested import NestedRecord, Tree, nested_record
from whoknows.readers.records.schema_org import people_in
from whoknows.readers.text.cleaning import clean

_CARDS = frozenset({"h-card", "vcard"})
_CREDITS = frozenset({"p-author", "u-author", "author", "byline", "p-org"})
_CARD_FIELDS = {
    "p-name": "Name",
    "fn": "Name",
    "p-given-name": "First name",
    "p-family-name": "Last name",
    "p-job-title": "Position",
    "p-role": "Position",
    "p-org": "Company",
    "p-locality": "City",
    "p-region": "Region",
    "p-country-name": "Country",
    "p-note": "Bio",
    "p-category": "Skills",
}
_COMMENT_MARKS = re.compile(r"<!--|-->|<!\[CDATA\[|\]\]>")


def declared_people(root: Element, options: ReadOptions) -> list[NestedRecord]:
    """Those with a name, JSON-LD first."""
    trees = [*people_in(list(_linked_data(root))), *map(_card_fields, _cards(root))]
    profiles = (nested_record(tree, options) for tree in trees)
    return [profile for profile in profiles if profile.record.name]


def _linked_data(root: Element) -> Iterator[object]:
    for script in root.iter("script"):
        if "ld+json" in script.get("type", "").lower():
            try:
                yield json.loads(_COMMENT_MARKS.sub("", script.text or ""), strict=False)
            except ValueError:
                continue  # Browsers ignore broken metadata too, and the page's own text is still read.


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _cards(element: Element) -> Iterator[Element]:
    if is_furniture(element) or not _CREDITS.isdisjoint(_classes(element)):
        return
    if _CARDS.isdisjoint(_classes(element)):
        for child in element:
            yield from _cards(child)
    else:
        yield element


def _card_fields(card: Element) -> Tree:
    fields: dict[str, list[str]] = {}
    for element in _properties(card):
        labels = {_CARD_FIELDS[name] for name in _classes(element) if name in _CARD_FIELDS}
        if "Company" in labels or "org" in _classes(element):
            labels = {"Company"}  # A name that is also the organisation's is not a person's.
        for label in sorted(labels):
            value = clean(text_of(element)) or element.get("value") or element.get("alt") or element.get("title")
            fields.setdefault(label, []).append(value or "")
    return {label: values[0] if label == "Name" else values for label, values in fields.items()}


def _properties(element: Element) -> Iterator[Element]:
    """A card's elements, without the insides of any card within it."""
    yield element
    for child in element:
        if _CARDS.isdisjoint(_classes(child)):
            yield from _properties(child)
        elif "p-org" in _classes(child):
            yield child
