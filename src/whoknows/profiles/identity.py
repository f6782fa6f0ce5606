"""Decides which subjects with the same name are one person."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from whoknows.language.names import initials, name_words


@dataclass(frozen=True, slots=True)
class Appearance:
    """A subject, with what is known that could tell them from a namesake. `digest` is that of the document."""

    subject: int
    person: str
    found: str
    name: str
    document: str
    source: str
    digest: str
    is_record: bool
    addresses: str
    group: str

    @property
    def emails(self) -> set[str]:
        """Their email addresses."""
        return set(self.addresses.split())


class Identity:
    """Appearances that are one person. It keeps what they have among them, so that no test has to visit each."""

    def __init__(self) -> None:
        self.members: list[Appearance] = []
        self.emails: set[str] = set()
        self._groups: set[str] = set()
        self._sources: dict[bool, set[str]] = {True: set(), False: set()}
        self._initials: dict[bool, set[frozenset[str]]] = {True: set(), False: set()}

    def add(self, member: Appearance) -> None:
        """Counts an appearance as this person."""
        self.members.append(member)
        self.emails |= member.emails
        self._groups |= {member.group} - {""}
        self._sources[bool(member.group)].add(member.source)
        self._initials[bool(member.group)].add(_initials(member.name))

    def could_be(self, other: Appearance) -> bool:
        """Whether nothing tells an appearance from any member. Between two that the user grouped, only that counts."""
        if other.group and self._groups - {other.group}:
            return False
        letters = _initials(other.name)
        for is_grouped in (False,) if other.group else (False, True):
            if other.source in self._sources[is_grouped]:
                return False
            if letters and any(each and each.isdisjoint(letters) for each in self._initials[is_grouped]):
                return False
        return True

    @property
    def name(self) -> str:
        """The fullest spelling, with accents and capitals if any has them."""
        spellings = {member.name for member in self.members}
        return max(spellings, key=lambda name: (len(name), not name.isascii(), name.istitle(), name))

    @property
    def anchors(self) -> list[str]:
        """What identifies this person from one sync to the next, the most lasting first."""
        emails = sorted(email for member in self.members for email in member.emails)
        places = [member.document if member.is_record else member.source for member in self.members]
        return list(dict.fromkeys(emails + sorted(places) + sorted(member.digest for member in self.members)))


def identities(namesakes: list[Appearance]) -> list[Identity]:
    """The people among subjects that share a name key. The result does not depend on their order."""
    found: list[Identity] = []
    holding: dict[str, set[int]] = defaultdict(set)  # For a digest, address or group, who has it.
    in_file: dict[str, set[int]] = defaultdict(set)
    # The best identified go first, so that a document without an address sees every person whom it could be about.
    for each in sorted(namesakes, key=lambda a: (not a.group, not a.is_record, not a.emails, a.source, a.document)):
        marks = [f"group {each.group}"] if each.group else [each.digest, *each.emails]
        has_candidates = bool(each.group) or len(in_file[each.source]) < len(found)
        certain = sorted({at for mark in marks for at in holding[mark]}) if has_candidates else []
        home = next((at for at in certain if each.group or found[at].could_be(each)), None)
        if home is None and has_candidates:
            home = _only_candidate(each, found)
        if home is None:
            home = len(found)
            found.append(Identity())
        found[home].add(each)
        in_file[each.source].add(home)
        for mark in (*marks, each.digest, *each.emails):
            holding[mark].add(home)
    return found


def _only_candidate(one: Appearance, found: list[Identity]) -> int | None:
    """A full name is enough if just one person could be meant, and has no other address."""
    if len(name_words(one.name)) < 2 and one.name.isascii():
        return None
    possible = list(islice((at for at, identity in enumerate(found) if identity.could_be(one)), 2))
    if len(possible) != 1:
        return None
    known = found[possible[0]].emails
    return None if one.emails and known and known.isdisjoint(one.emails) else possible[0]


_initials = lru_cache(maxsize=1024)(initials)
