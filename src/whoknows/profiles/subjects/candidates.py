"""Gathers the mentions of each name into a candidate, with what the document claims of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from whoknows.language import names
from whoknows.language.contacts import EMAIL
from whoknows.language.folding import fold, plain_words
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.genres import SALUTATION
from whoknows.profiles.subjects.mentions import NameMention, is_a_sentences_subject, mentions
from whoknows.profiles.subjects.name_looks import PERSONAL, look_of
from whoknows.profiles.subjects.surroundings import Layout, Surroundings

_MOST_MENTIONS, _MOST_LINES = 5, 200
_OPENING_WORD = re.compile(r"(?:^|[.!?] )([^\W\d_a-z]\w+)")
NAMING_LABELS = ("name", "speaker")
_INTRODUCTIONS = frozenset({("is", "name"), ("am", "i"), *(("i'm", word) for word in "^,!.")})


@dataclass(slots=True)
class NameCandidate:
    """One name, however often and in whatever form the document has it."""

    name: str
    words: frozenset[str]
    mentions: list[NameMention] = field(default_factory=list)
    surroundings: list[Surroundings] = field(default_factory=list)
    claims: set[str] = field(default_factory=set)

    @property
    def look(self) -> str:
        """What its words amount to."""
        return look_of(self.name).overall

    @property
    def is_personal(self) -> bool:
        """Whether its words alone suggest a person."""
        return self.look in PERSONAL

    @property
    def kind(self) -> str:
        """Its look, more broadly."""
        return "personal" if self.is_personal else "single" if self.look.startswith("one") else "phrase"

    @property
    def is_in_latin_letters(self) -> bool:
        """With or without accents."""
        return fold(self.name).isascii()

    @property
    def is_labelled(self) -> bool:
        """Whether a label calls it a name or a speaker."""
        return "labelled first" in self.claims

    @property
    def main(self) -> int:
        """The mention that presents it. A label or a line of its own gives a name as its owner writes it."""
        ranks = [
            (around.label not in NAMING_LABELS, around.own_line == "prose", mention.form.endswith("of a run"))
            for mention, around in zip(self.mentions, self.surroundings, strict=True)
        ]
        return ranks.index(min(ranks))

    def is_spelt_as(self, other: "NameCandidate") -> bool:
        """Such as "Jo Müller" and "Jo Mueller", or "Mary-Jo Lee" and "MJ Lee"."""
        spellings = (re.sub("(?<=[aou])e", "", fold(each.name)) for each in (self, other))
        short, long = sorted(map(names.name_words, spellings), key=len)
        initials = "".join(word[0] for word in long[:-1])
        return short == long or (short[-1:] == long[-1:] and "".join(short[:-1]) == initials)

    def overlaps(self, other: "NameCandidate") -> bool:
        """Whether both could stand for one person, or are two readings of one phrase."""
        if self.words <= other.words or other.words <= self.words or self.is_spelt_as(other):
            return True
        # A name may be followed by itself in another script, after a dash or in brackets.
        gap = len(" - ") + 1 if self.is_in_latin_letters != other.is_in_latin_letters else 0
        pairs = ((a, b) for a in self.mentions for b in other.mentions if a.row == b.row)
        return any(a.start < b.end + gap and b.start < a.end + gap for a, b in pairs)


def candidates(lines: Sequence[OutlineLine], hints: str) -> list[NameCandidate]:
    """In the order of their first mention. `hints` are the file's name and its metadata title."""
    addresses = fold(" ".join(_own_addresses(lines)))
    hints = fold(hints.replace("_", " "))
    layout, by_key = Layout(lines), dict[str, NameCandidate]()
    for mention in mentions(
        lines, {word for word in plain_words(re.sub(r"[\d._]", " ", f"{addresses} {hints}")) if len(word) > 2}
    ):
        if key := names.name_key(mention.name):
            candidate = by_key.setdefault(key, NameCandidate(mention.name, frozenset(key.split())))
            if len(candidate.mentions) < _MOST_MENTIONS:
                candidate.mentions.append(mention)
                candidate.surroundings.append(layout.around(mention))
    found, called = list(by_key.values()), set(_called_by_one_word(lines))
    greeted = {word for line in lines if SALUTATION.fullmatch(line.text) for word in names.name_words(line.text)}
    for candidate in found:
        candidate.name = candidate.mentions[candidate.main].name
        candidate.claims.update(_claims(candidate, called, addresses, hints))
        if candidate.words & greeted:
            candidate.claims.add("greeted")
    return found


def _own_addresses(lines: Sequence[OutlineLine]) -> Iterator[str]:
    for line in lines:
        if "@" in line.text and line.section != "references" and line.field != "bystander":
            yield from (address.partition("@")[0] for address in EMAIL.findall(line.text))


def _claims(candidate: NameCandidate, called: set[tuple[str, str]], addresses: str, hints: str) -> Iterator[str]:
    parts = [word for word in candidate.words if len(word) > 2]
    for source, text in (("email", addresses), ("hints", hints)):
        if count := sum(part in text for part in parts):
            yield f"in {source} {'whole' if count == len(parts) > 1 else 'part'}"
    for mention, around in zip(candidate.mentions, candidate.surroundings, strict=True):
        yield f"label {around.label}"
        if around.label in NAMING_LABELS and mention.form == "segment" and around.before[0] in ":|":
            yield "labelled first"
        if around.before[:2] == ("by", "^") and around.own_line == "short" and mention.row < 4:
            yield "byline"
        if around.before in _INTRODUCTIONS:
            yield "introduced"
        if mention.row == 0 and around.before[0] == "^" and candidate.is_personal:
            yield "opens the text"
        if around.heading == "bio" and around.before[0] in "^:" and candidate.is_personal:
            yield "in bio"
    if len(candidate.words) > 1:
        yield from (f"called again {where} {candidate.look}" for word, where in called if word in candidate.words)
        yield from (f"called again {where}" for word, where in called if word in candidate.words)


def _called_by_one_word(lines: Sequence[OutlineLine]) -> Iterator[tuple[str, str]]:
    """The lone capitalised words that open a sentence as its subject, each with the kind of section."""
    for line in lines[:_MOST_LINES]:
        for match in _OPENING_WORD.finditer(line.value):
            if is_a_sentences_subject(line, line.value_at + match.end()):
                yield fold(match[1]), line.section if line.section in ("bio", "abstract") else "elsewhere"
