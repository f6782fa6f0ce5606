"""Divides the text of a notice or a team page among its people."""

import re
from collections import defaultdict
from collections.abc import Sequence

from whoknows.language import names
from whoknows.language.labels import section_of
from whoknows.language.name_finder import NameFinder
from whoknows.language.sentences import Span
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.records import Subject
from whoknows.profiles.subjects.mentions import is_a_sentences_subject

_NOBODYS = ("references", "bystander")
_BYLINE = re.compile(r"(?i)(?:\w+ ){0,2}(?:by|with|featuring) ")


def divide(lines: Sequence[OutlineLine], people: Sequence[str]) -> list[Subject]:
    """Each bio goes to its owner, a group's heading to its members, and the rest to everyone."""
    owners = _Owners(people)
    own: dict[str, list[Span]] = defaultdict(list)
    shared: dict[str, set[Span]] = defaultdict(set)
    common: list[Span] = []
    group: list[Span] = []
    owner, owner_level, is_group_open = None, 0, False
    just_named: list[str] = []
    # After a lineup of names with no prose between them, a paragraph is not the last one's bio.
    is_in_a_lineup = is_unspoken_of = False
    for line in lines:
        if owners.are_listed_in(line):
            shares = owners.shares(line)
            for name, span in shares:
                own[name].append(span)
            owner, just_named = None, [name for name, _ in shares]
            continue
        if line.field in ("company", "title") and len(just_named) == 1:  # "Affiliation: …" under "Speaker: …"
            own[just_named[0]].append((line.start, line.end))
            continue
        just_named = []
        opener = owners.opened_by(line)
        is_in_a_lineup = is_in_a_lineup and not line.level
        if opener:
            is_in_a_lineup = bool(owner and owner != opener and line.is_headline and is_unspoken_of)
            is_unspoken_of = line.is_headline
            owner_level = line.level or (owner_level if opener == owner else 0)
            owner = opener
            shared[owner].update(group)
            is_group_open = False
        elif line.section == "bio" and len(people) == 1:
            owner = people[0]
        elif _ends_a_bio(line, owner_level) or (is_in_a_lineup and not line.is_headline):
            common += group if is_group_open else ()
            owner, group, is_group_open = None, [], _heads_a_group(line)
        is_unspoken_of = is_unspoken_of and line.is_headline
        if line.section not in _NOBODYS or opener:
            (own[owner] if owner else group if is_group_open else common).append((line.start, line.end))
    common += group if is_group_open else ()
    return [Subject(name, tuple(own[name]), tuple(sorted([*common, *shared[name]]))) for name in people]


def _ends_a_bio(line: OutlineLine, owner_level: int) -> bool:
    is_above_owner = line.level > 0 and (line.level <= owner_level or not owner_level)
    is_general = line.section in ("abstract", "team", "bio", *_NOBODYS) and bool(line.opens_section or line.label)
    return is_above_owner or (is_general and (line.section != "bio" or (line.opens_section and not owner_level)))


def _heads_a_group(line: OutlineLine) -> bool:
    return line.level > 1 and line.section not in ("abstract", "bio")


class _Owners:
    """Recognises where the text turns to one of the people."""

    def __init__(self, people: Sequence[str]) -> None:
        self._words = {name: names.name_words(name) for name in people}
        self._by_word = defaultdict(list)
        for name, words in self._words.items():
            for word in set(words):
                self._by_word[word].append(name)

    def opened_by(self, line: OutlineLine) -> str | None:
        """The person whose name the line starts with."""
        if line.field == "bystander" or line.section == "references":
            return None
        text = (
            line.value
            if line.field == "name" or (line.label and line.section == "bio" and section_of(line.label))
            else line.text
        )
        cells = (part for cell in text.split(" | ") for part in (cell, cell.partition(",")[0])) if " | " in text else ()
        if in_a_cell := next((name for name in map(names.tidy, cells) if name in self._words), None):
            return in_a_cell
        opening = [word for word in names.name_words(text[:120]) if word not in names.TITLES]
        named = self._by_word.get(opening[0], []) if opening else []
        whole = [name for name in named if set(self._words[name]) <= set(opening[: len(self._words[name]) + 1])]
        if whole:
            return max(whole, key=len)
        first_word_end = len(line.text) - len(text) + text.find(" ")
        return named[0] if len(named) == 1 and is_a_sentences_subject(line, first_word_end) else None

    def are_listed_in(self, line: OutlineLine) -> bool:
        """Whether a line announces some of the people, and so begins nobody's bio."""
        if line.field in ("speaker", "author"):
            return bool(line.value)
        if not line.is_headline or " | " in line.text:
            return False
        count = len(self._named_in(line.text))
        return count > 1 or (count == 1 and _BYLINE.match(line.text) is not None)

    def _named_in(self, text: str) -> list[str]:
        words = names.name_words(text)
        named = dict.fromkeys(name for word in words for name in self._by_word.get(word, ()))
        return [name for name in named if set(self._words[name]) <= set(words)]

    def shares(self, line: OutlineLine) -> list[tuple[str, Span]]:
        """Each speaker's part of a line such as "Speakers: Ann Lee (Acme) and Bo Chen (Quay College)"."""
        starts = sorted(
            (found[0], name)
            for name in self._named_in(line.text)
            if (found := _longest(NameFinder([name]).spans(line.text)))
        )
        ends = [start for start, _ in starts[1:]] + [len(line.text)]
        parts = [
            (name, at, re.sub(r" ?(?:[;,&]|\band)? ?(?:Dr|Prof)?\.? ?$", "", line.text[at:end]))
            for (at, name), end in zip(starts, ends, strict=False)
        ]
        return [(name, (line.start + at, line.start + at + len(part))) for name, at, part in parts]


def _longest(spans: list[Span]) -> Span | None:
    """The whole name, where two speakers share a part of it."""
    return max(spans, key=lambda span: span[1] - span[0], default=None)
