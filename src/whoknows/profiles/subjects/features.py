"""The features by which the model judges whether a candidate is a document's subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from whoknows.language import names, places
from whoknows.language.folding import fold
from whoknows.language.labels import field_of
from whoknows.profiles.outline import OutlineLine
from whoknows.profiles.subjects.candidates import NameCandidate
from whoknows.profiles.subjects.genres import FIRST_PERSON, Genre
from whoknows.profiles.subjects.mentions import NameMention
from whoknows.profiles.subjects.name_looks import look_of
from whoknows.profiles.subjects.surroundings import Surroundings

# Where another name has one of these, it is the less likely that this one is the subject.
_STRONG_CLAIMS = frozenset(
    {"label name", "label speaker", "byline", "introduced", "in email whole", "in hints whole", "opens the text"}
)


def subject_features(found: Sequence[NameCandidate], lines: Sequence[OutlineLine], genre: Genre) -> Iterator[list[str]]:
    """For each candidate: its words, its place, and how the others compare."""
    voice = "I" if any(FIRST_PERSON.search(line.text, 0, 1000) for line in lines if not line.is_headline) else "they"
    people = [each for each in found if each.is_personal]
    claims = {
        claim
        for each in found
        if each.is_personal or each.is_labelled or "byline" in each.claims
        for claim in each.claims
    }
    patterns = Counter(pattern for each in people for pattern in {around.pattern for around in each.surroundings})
    by_word = defaultdict(list)
    for each in found:
        for word in each.words:
            by_word[word].append(each)
    for candidate in found:
        is_personal = candidate.is_personal
        signs = {*candidate.claims, f"mentions {len(candidate.mentions)}", *_signs_of_kin(candidate, by_word)}
        signs |= {f"rival {claim}" for claim in claims & _STRONG_CLAIMS - candidate.claims}
        signs.add(f"people {min(len(people) - is_personal, 3)} first {bool(people) and people[0] is candidate}")
        mention, around = candidate.mentions[candidate.main], candidate.surroundings[candidate.main]
        signs.update(_signs_of_place(mention, around, len(lines)))
        signs.add(
            f"peers {max(0, min(patterns[around.pattern] - is_personal, 2))} {around.own_line} {around.prominence}"
        )
        signs.update(_signs_elsewhere(candidate, voice))
        crossed = (f"{sign} / {by}" for sign in signs for by in (genre, candidate.kind))
        words = _wording(mention, around, lines[mention.row])
        yield sorted({"bias", *signs, *crossed, *words, *_name_features(candidate, genre)})


def _name_features(candidate: NameCandidate, genre: Genre) -> Iterator[str]:
    look, classes = look_of(candidate.name)
    yield from (
        f"look {look}",
        f"look {look} {genre}",
        f"first {classes[0]}",
        f"last {classes[-1]}",
        f"length {len(classes)}",
    )
    yield f"ends {classes[0]} {classes[-1]} {min(len(classes), 4)}"
    yield from (f"has {each}" for each in classes)
    yield from (f"look {look} {claim}" for claim in candidate.claims)
    if places.is_place(candidate.name) or any(places.is_place(word) for word in candidate.name.split()[-1:]):
        yield f"place {places.is_place(candidate.name)} {candidate.mentions[0].form}"
    if field_of(candidate.name.split()[0]):
        yield "opens with a label"
    if not candidate.is_in_latin_letters:
        yield "another script"
    if candidate.name.split()[0].endswith(("ing", "ed")) and classes[0] in ("rare", "common"):
        yield "participle"


def _signs_of_kin(candidate: NameCandidate, by_word: dict[str, list[NameCandidate]]) -> Iterator[str]:
    for other in min((by_word[word] for word in candidate.words), key=len)[:20]:
        if candidate.words < other.words:
            yield f"inside {other.look} {other.mentions[0].form}"
    for other in (each for word in candidate.words for each in by_word[word][:20]):
        if other.words < candidate.words and other.is_personal:
            yield f"holds a name {other.mentions[0].form}"


def _signs_of_place(mention: NameMention, around: Surroundings, rows: int) -> Iterator[str]:
    opens, closes = around.before[0] in "^-", around.after[0] == "$"
    stands = (
        f"{around.own_line} {'alone' if opens and closes else 'first' if opens else 'last' if closes else 'inside'}"
    )
    row = (
        "last"
        if mention.row > 4 and mention.row >= rows - 2
        else str(next(each for each in (12, 6, 3, 2, 1, 0) if mention.row >= each))
    )
    yield from (
        f"form {mention.form}",
        f"stands {stands}",
        f"row {row} {stands}",
        f"prominence {around.prominence} {opens}",
    )
    if opens and closes and mention.row < 3:
        yield f"at the top {mention.row} {around.below}"
    yield from (f"heading {around.heading}", f"heading {around.heading} {stands}", f"then {around.next_phrase} {opens}")
    if around.own_line != "prose" and opens:
        yield from (f"above {around.above}", f"below {around.below}", f"below {around.below} {around.prominence}")


def _signs_elsewhere(candidate: NameCandidate, voice: str) -> Iterator[str]:
    for at, around in enumerate(candidate.surroundings):
        if around.above == "sign-off" or around.label == "sender":
            yield f"signs {voice}"
        if at != candidate.main:
            yield f"also {around.own_line} {around.before[0] == '^'} {around.next_phrase} {around.heading == 'bio'}"


def _wording(mention: NameMention, around: Surroundings, line: OutlineLine) -> Iterator[str]:
    written = line.text[mention.start : mention.end]
    yield from (f"before {around.before[0]}", f"before {around.before[1]} {around.before[0]}")
    yield from (f"after {around.after[0]}", f"after {around.after[0]} {around.after[1]}")
    yield f"after {around.after[0]} {around.own_line} {around.before[0] == '^'} {mention.row == 0}"
    yield f"before {around.before[0]} {around.label} {around.own_line}"
    if written.islower():
        yield f"in lower case {around.label} {around.prominence} {around.before[0] in '^:'}"
    if " " in written and written.split()[0].istitle() and written.split()[-1].isupper() and around.after[0] == "$":
        yield f"ends in capitals {around.own_line}"
    elif not written.isupper() and any(
        len(word) > 1 and word.isupper() and "." not in word for word in written.split()
    ):
        yield f"partly in capitals {around.own_line}"
    if written.isupper():
        yield f"in capitals {around.own_line} {around.before[0] == '^'}"
    if fold(written.split()[0]).rstrip(".") in names.TITLES:
        yield "honorific"
    if around.before[0] in ("by", "with") and around.before[1] == "^":
        yield f"opened by {around.before[0]} {min(mention.row, 4)}"
