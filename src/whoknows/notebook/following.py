"""Keeps an entry with its person, whatever has been merged, split, renamed or rebuilt since it was made."""

from collections import defaultdict

from whoknows.notebook.contents import Entry
from whoknows.store.snapshot import Snapshot


def follow(entry: Entry, snapshot: Snapshot) -> None:
    """Brings an entry up to date, if its person is in the index."""
    key = _person_of(entry, snapshot)
    if key is None:
        return
    person, documents = snapshot.people([key])[key], [each.id for each in snapshot.documents(key)]
    entry.person, entry.name, entry.sources = person.id, person.name, person.sources
    # The first documents stay on record through a merge, so that a split takes the entry back to them.
    if set(entry.documents).isdisjoint(documents):
        owners = _owners(snapshot)
        entry.documents = [each for each in documents if len(owners[each]) == 1]


def _person_of(entry: Entry, snapshot: Snapshot) -> int | None:
    by_id = next(iter(snapshot.keys_of([entry.person])), None)
    if by_id is not None and any(each.id in entry.documents for each in snapshot.documents(by_id)):
        return by_id
    for document in entry.documents:
        if len(owners := _owners(snapshot).get(document, [])) == 1:
            return owners[0]
    return by_id if by_id is not None else _namesake_in_same_file(entry, snapshot)


def _namesake_in_same_file(entry: Entry, snapshot: Snapshot) -> int | None:
    people = snapshot.remembered("people by key", lambda: snapshot.people(snapshot.everyone()))
    sources = set(entry.sources)
    found = [key for key, each in people.items() if each.name == entry.name and not sources.isdisjoint(each.sources)]
    return found[0] if len(found) == 1 else None


def _owners(snapshot: Snapshot) -> dict[str, list[int]]:
    """The people whom each document is about."""

    def gather() -> dict[str, list[int]]:
        owners = defaultdict(list)
        for person in snapshot.everyone():
            for document in snapshot.documents(person):
                owners[document.id].append(person)
        return dict(owners)

    return snapshot.remembered("owners of documents", gather)
