"""Finds the people in parsed JSON or YAML: one person, a list, a mapping keyed by id, or any of them wrapped."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from whoknows.language.labels import field_of, label_key, section_of
from whoknows.readers import limits
from whoknows.readers.content import Content, ReadOptions
from whoknows.readers.records.columns import NAME_FIELDS, column_for, looks_like_name
from whoknows.readers.records.entries import as_text
from whoknows.readers.records.nested import Tree, flattened, nested_record
from whoknows.readers.records.rows import SAMPLE_ROWS, names_people, records_of, with_name_column
from whoknows.readers.records.schema_org import people_in

_NOT_PEOPLE = frozenset({"event", "conference", "venue", "meta", "metadata", "company", "organisation", "organization"})
_LISTS_OF_PEOPLE = frozenset({"employees", "users", "contacts", "candidates", "persons", "speakers", "records"})


def contents_of(tree: object, options: ReadOptions) -> Iterator[Content]:
    """The documents in a file that holds one value."""
    if isinstance(tree, dict) and "@context" in tree and (people := people_in(tree)):
        tree = people[0] if len(people) == 1 else people
    if isinstance(tree, dict) and _is_person(tree, options):
        yield nested_record(tree, options).as_content(is_record=False)
    elif isinstance(tree, dict) and not any(members_of(tree, options)):
        yield _only_record(tree, options)
    else:
        yield from records_in(members_of(tree, options), options)


def records_in(items: Iterable[object], options: ReadOptions) -> Iterator[Content]:
    """One record for each item. Items that are lists are the rows of a table."""
    remaining = (item for item in items if item)
    sample = list(islice(remaining, SAMPLE_ROWS))
    everyone = chain(sample, remaining)
    if sample and all(isinstance(item, list) for item in sample):
        yield from records_of(([as_text(cell) for cell in _as_row(item)] for item in everyone), options)
        return
    options = _with_name_key([_as_person(item) for item in sample], options) if sample else options
    for item in everyone:
        yield nested_record(_as_person(item), options).as_content(is_record=True)


def members_of(tree: object, options: ReadOptions) -> Iterator[object]:
    """The items of a list, or the people under a mapping's keys."""
    if isinstance(tree, list):
        for item in tree:
            yield from _unwrapped(item, options)
    elif isinstance(tree, dict):
        for key, value in tree.items():
            yield from members_under(str(key), value, options)


def members_under(key: str, value: object, options: ReadOptions) -> Iterator[object]:
    """The people that one entry of a mapping holds. A wrapper's own details, such as a count, hold none."""
    if isinstance(value, dict) and _is_of_the_wrapper(key, value):
        return
    if isinstance(value, list):
        if _lists_people(key) or any(isinstance(item, dict | list) for item in value):
            yield from members_of(value, options)
    elif isinstance(value, dict) and _is_person(value, options):
        yield value
    elif isinstance(value, dict):
        is_described = any(column.field for column, _ in flattened(value, options))
        if is_described and looks_like_name(key):
            yield {"name": key, **value}
        elif inner := list(members_of(value, options)):
            yield from inner
        elif is_described:
            yield {"id": key, **value}
    elif isinstance(value, str) and looks_like_name(key) and column_for(key, options.columns).field is None:
        yield {"name": key, "bio": value}


def check_nesting(tree: object, options: ReadOptions) -> None:
    """Goes down a level at a time, so that recursive readers can follow safely."""
    level, depth = [tree], 0
    while level := [node for node in level if isinstance(node, dict | list)]:
        depth += 1
        limits.check_depth(depth, options)
        level = [child for node in level for child in (node.values() if isinstance(node, dict) else _as_row(node))]


def _unwrapped(item: object, options: ReadOptions) -> Iterator[object]:
    """An item of a list may be a team that has members of its own."""
    teams = [value for key, value in item.items() if _is_team(str(key), value)] if isinstance(item, dict) else []
    if teams:
        for team in teams:
            yield from members_of(team, options)
    else:
        yield item


def _is_of_the_wrapper(key: str, value: Tree) -> bool:
    """The event that lists the people has a name too, and so has its organiser, of whom nothing else is said."""
    is_flat = not any(isinstance(each, dict | list) for each in value.values())
    return is_flat and (label_key(key) in _NOT_PEOPLE or (field_of(key) == "bystander" and len(value) == 1))


def _is_person(tree: Tree, options: ReadOptions) -> bool:
    """A team has a name too, but also a list of its members."""
    has_name = any(column.field in NAME_FIELDS and value for column, value in flattened(tree, options))
    return has_name and not any(_is_team(str(key), value) for key, value in tree.items())


def _is_team(key: str, value: object) -> bool:
    first = next(iter(value), None) if isinstance(value, list) else None
    return isinstance(first, dict) and _lists_people(key) and label_key(key) not in ("contacts", "leadership", "board")


def _lists_people(key: str) -> bool:
    return section_of(key) == "team" or label_key(key) in _LISTS_OF_PEOPLE


def _only_record(tree: Tree, options: ReadOptions) -> Content:
    return nested_record(tree, _with_name_key([tree], options) if tree else options).as_content(is_record=False)


def _with_name_key(sample: list[Tree], options: ReadOptions) -> ReadOptions:
    """If no key is a usual one for a name, adds the one that plainly holds names to the user's mapping."""
    people = [dict(flattened(person, options)) for person in sample]
    columns = list(dict.fromkeys(column for person in people for column in person))
    if names_people(columns):
        return options
    named = with_name_column(columns, [[as_text(person.get(column)) for column in columns] for person in people])
    renamed = {old.source: new.label for old, new in zip(columns, named, strict=True) if old != new}
    return replace(options, columns={**options.columns, **renamed})


def _as_person(item: object) -> Tree:
    return item if isinstance(item, dict) else {"value": item}


def _as_row(item: object) -> list[object]:
    return item if isinstance(item, list) else [item]
