"""Finds the subjects in schema.org data, and renames their properties to the usual labels."""

from collections.abc import Iterator

from whoknows.readers.records.nested import Tree

# The properties that lead to whom a page is about, unlike "author", "creator" or "publisher".
_LEADS_TO_SUBJECTS = (
    *("@graph", "mainEntity", "about", "itemListElement", "item"),
    *("employee", "employees", "member", "members", "performer", "performers"),
)
_CREDITS = ("author", "creator", "publisher", "editor", "contributor", "copyrightHolder", "organizer")
_LABELS = {
    "knowsLanguage": "Languages",
    "hasOccupation": "Occupation",
    "hasCredential": "Certifications",
    "homeLocation": "Location",
    "workLocation": "Location",
    "addressLocality": "City",
    "addressRegion": "Region",
    "addressCountry": "Country",
}
_ROLE_SECTIONS = {"worksFor": "Experience", "hasOccupation": "Experience", "alumniOf": "Education"}
_MACHINERY = frozenset({"sameAs", "url", "mainEntityOfPage", "identifier", "logo", "interactionStatistic"})


def people_in(data: object) -> list[Tree]:
    """Each Person that the data is about. One who is only credited, perhaps by a reference, is left out."""
    nodes = list(_subjects(data))
    credited = {key for node in nodes for key in _references(node, _CREDITS)}
    featured = {key for node in nodes for key in _references(node, ("mainEntity", "about"))}
    only_credited = credited - featured
    return [_renamed(node) for node in nodes if _is_person(node) and only_credited.isdisjoint(_keys(node))]


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _subjects(data: object) -> Iterator[Tree]:
    if isinstance(data, list):
        for item in data:
            yield from _subjects(item)
    elif isinstance(data, dict):
        yield data
        if not _is_person(data):
            yield from _subjects([data.get(key) for key in _LEADS_TO_SUBJECTS])


def _is_person(node: Tree) -> bool:
    return any(str(kind).rpartition("/")[2] == "Person" for kind in _listed(node.get("@type")))


def _references(node: Tree, properties: tuple[str, ...]) -> Iterator[str]:
    for name in properties:
        for target in _listed(node.get(name)):
            if isinstance(target, dict):
                yield from _keys(target)


def _keys(node: Tree) -> list[str]:
    return [str(node["@id"])] if "@id" in node else []


def _renamed(node: Tree) -> Tree:
    renamed: dict[str, object] = {}
    for key, value in node.items():
        items = _listed(value)
        if key in _ROLE_SECTIONS and any(isinstance(item, dict) and "startDate" in item for item in items):
            renamed[_ROLE_SECTIONS[key]] = [_role(item, key) for item in items]
        elif key not in _MACHINERY:
            values = [_renamed(item) if isinstance(item, dict) else item for item in items]
            if key == "email":
                values = [str(address).removeprefix("mailto:") for address in values]
            renamed[_LABELS.get(key, key)] = values[0] if len(values) == 1 else values
    return renamed


def _role(item: object, key: str) -> object:
    """A dated role repeats the property that it qualifies, to name the organisation or occupation."""
    if not isinstance(item, dict):
        return item
    meaning = "position" if key == "hasOccupation" else "organization"
    return {meaning if name == key else name: value for name, value in item.items() if name not in _MACHINERY}
