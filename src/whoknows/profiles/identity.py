"""Decides which subjects with the same name are one person."""

from dataclasses import dataclass, field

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


@dataclass
class Identity:
    """Appearances that are one person."""

    members: list[Appearance] = field(default_factory=list)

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
    # The best identified go first, so that a document without an address sees every person whom it could be about.
    for each in sorted(namesakes, key=lambda a: (not a.group, not a.is_record, not a.emails, a.source, a.document)):
        possible = [identity for identity in found if not any(_differ(each, other) for other in identity.members)]
        certain = [identity for identity in found if any(_same(each, other) for other in identity.members)]
        home = next((identity for identity in certain if each.group or identity in possible), None)
        is_full_name = len(name_words(each.name)) > 1 or not each.name.isascii()
        if home is None and len(possible) == 1 and is_full_name and not _other_addresses(each, possible[0]):
            home = possible[0]
        if home is None:
            found.append(home := Identity())
        home.members.append(each)
    return found


def _same(one: Appearance, other: Appearance) -> bool:
    if one.group and other.group:
        return one.group == other.group
    return not one.group and (one.digest == other.digest or bool(one.emails & other.emails))


def _differ(one: Appearance, other: Appearance) -> bool:
    if one.group and other.group:
        return one.group != other.group
    letters = initials(one.name), initials(other.name)
    return one.source == other.source or (all(letters) and letters[0].isdisjoint(letters[1]))


def _other_addresses(one: Appearance, identity: Identity) -> bool:
    known = {email for member in identity.members for email in member.emails}
    return bool(one.emails and known) and known.isdisjoint(one.emails)
