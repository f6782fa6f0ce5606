"""Weighs the evidence for which one person a document is about."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from whoknows.language import names, places, vocabulary
from whoknows.language.folding import fold, plain_words
from whoknows.language.labels import field_of
from whoknows.language.wordlists import any_of
from whoknows.profiles.outline import Line

ENOUGH = 3.0
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")

_OPENING_LINES = 40
_PARTICLE = any_of(names.PARTICLES)
_CAPITALISED = r"(?:[^\W\d_a-z][\w'’.-]{0,30}|(?:d|l|al|el)['’-]\w{1,30})"
_NAME = rf"{_CAPITALISED}(?: (?:{_PARTICLE} ){{0,2}}{_CAPITALISED}){{0,5}}"
_VERB = (
    r"(?:is|was|has|had|currently|grew|leads|holds|began|took|became|runs|spent|won|read|writes|[a-z]{3,12}(?:ed|s))\b"
)
_SAYS_OF = re.compile(rf"({_NAME})(?: \([^()]{{1,60}}\))?(?:,[^,.]{{1,80}},)? {_VERB}")
_WORD_OF_A_NAME = r"[^\W\d_a-z](?:[\w'’-]{1,30}|\.)"
_ANY_NAME = re.compile(rf"(?<![\w-]){_WORD_OF_A_NAME}(?: (?:{_PARTICLE} ){{0,2}}{_WORD_OF_A_NAME}){{0,5}}")
_ACRONYM = re.compile(r"[A-Z]{2}|(?<!\bMc)(?<!\bMac)(?<=[a-z])[A-Z]")
_INTRODUCES = re.compile(
    rf"(?:\b(?:I['’]m|I am|[Mm]y name is|My name['’]s)|\b(?:[Pp]lease|to|[Ww]e) welcome"
    r"|\b(?:given|presented|delivered) by|\bspeaker(?: \w+ \w+)? (?:is|will be)"
    r"|^(?:Re:|RE:|Subject:|About|Meet|Introducing|Welcome,?|Welcoming)(?! Reference)"
    rf"|(?i:\b(?:r[ée]sum[ée]|cv|vitae|portfolio|profile|biography|reference|recommendation) (?:of|for)"
    rf"|\b(?:interview|conversation|q&a|minutes|questions|evening) (?:with|for)|\bspotlight on)) ({_NAME})"
)
_SIGN_OFF = re.compile(
    r"(?i)(?:yours|kind|best|warm|with|many)?[a-z ]{0,8}(?:sincerely|faithfully|regards|wishes|truly),?"
)
_PARTS = re.compile(r" [|–—·•/-] |: |['’]s\b")
_AFFILIATION = re.compile(r" \((?!\w+\) \w+$).*")  # But not the nickname in "Robert (Bob) Lee".
_ABSTRACT_NOUN = re.compile(r"\w{3,}(?:tions?|ments?|ity|ics|ology|ance|ence|ship|ware|ical|ures?)$")
_PERSONAL_HEADING = re.compile(r"(?i)personal (?:information|details|data)(?::| \|)? ")
_STREET_OR_PHONE = re.compile(r"\d{1,5} .{3,40} (?:St|Street|Rd|Road|Ave|Avenue|Dr|Drive|Lane|Blvd)\b|\+\d[\d ()-]{8}")
_BRAND = re.compile(r"[A-Z][a-z]{3,}[A-Z]\w+")
_NOT_ABOUT_THEM = ("references", "bystander")
_LISTS_OTHER_NAMES = ("experience", "education", "skills", "certifications", "other", "interests")


def leading_name(line: Line) -> str | None:
    """The name that a short line starts with: "Dr Ann Lee", "LEE, Ann", "Ann Lee – Surgeon"."""
    if line.opens_section or line.field not in (None, "name") or line.section in _NOT_ABOUT_THEM:
        return None
    text = line.value if line.field else line.text.lstrip("-•* ").rstrip("_|▌")
    first = _AFFILIATION.sub("", _PARTS.split(text[: 2 * names.LONGEST_NAME])[0])
    before_comma = first.partition(",")[0]
    # "Lee, Ann" is a name, but "Leeds, West Yorkshire" is an address.
    is_inverted = " " not in names.tidy(before_comma) and not (
        "," in first and places.is_place(before_comma) and _ends_in_a_place(first)
    )
    for written in (first, before_comma) if is_inverted else (before_comma,):
        if names.has_name_shape(name := names.tidy(written)):
            return name
    return None


def sentence_subject(line: Line) -> str | None:
    """The name in a paragraph that opens "Ann Lee is a…"."""
    said = _SAYS_OF.match(line.value) if line.section not in _NOT_ABOUT_THEM and line.field != "bystander" else None
    name = names.tidy(said[1]) if said else ""
    return name if names.has_name_shape(name) else None


def oddness(name: str) -> float:
    """How much a name-shaped phrase looks like something other than a person."""
    parts = [word for word in plain_words(name) if len(word) > 1 and word not in names.PARTICLES]
    english = [word for word in parts if vocabulary.is_english(word)]
    is_all_english = len(english) == len(parts)
    has_a_gerund = any(word.endswith("ing") and vocabulary.is_common(word[:-3]) for word in parts)
    has_a_gerund |= len(parts) > 1 and _is_a_participle(parts[0])
    return (
        1.0 * is_all_english
        + 2.0 * all(map(vocabulary.is_common, parts))
        + 3.0 * (is_all_english and (len(parts) > 3 or has_a_gerund))
        + 1.5 * any(map(_is_an_abstract_noun, english))
        + 1.0 * (" " not in name and name.isascii())
        + 2.0 * (_BRAND.fullmatch(name) is not None)
        + 2.0 * (fold(name) in vocabulary.known_skills())
        + 2.0 * (places.is_place(name) or names.may_be_an_organisation(name))
    )


def best_candidate(lines: list[Line], hints: str) -> tuple[str, float]:
    """The likeliest subject and the weight of the evidence. `hints` are the file's name and its metadata title."""
    evidence: dict[str, dict[str, float]] = defaultdict(dict)
    for name, reason, weight in (
        *_evidence(lines),
        *_from_forms(lines),
        *_from_prose(lines),
        *_from_clues(lines, hints),
    ):
        evidence[name][reason] = max(weight, evidence[name].get(reason, weight))
    likeliest = sorted(evidence, key=lambda name: -sum(evidence[name].values()))[:40]
    addresses = fold(" ".join(_own_addresses(lines)))
    scores = {}
    for name in likeliest:
        parts = set(names.name_words(name))
        # "Ann is a…" and "Lee has…" support "Ann Lee".
        kin = [other for other in likeliest if set(names.name_words(other)) <= parts]
        reasons = dict(sorted(pair for other in kin for pair in evidence[other].items()))
        long_parts = [part for part in parts if len(part) > 2]
        scores[name] = (
            sum(reasons.values())
            + 2.5 * any(part in addresses for part in long_parts)
            + 2.5
            * any(_is_hinted_at(other, fold(hints)) for other in kin if other == name or "alone" in evidence[other])
            - oddness(name)
        )
    best = max(scores, key=lambda name: scores[name], default="")
    return best, scores.get(best, 0.0)


def _is_hinted_at(name: str, hints: str) -> bool:
    parts = [part for part in names.name_words(name) if len(part) > 2]
    return bool(parts) and all(part in hints for part in parts)


def _is_an_abstract_noun(word: str) -> bool:
    """Compliance has a plural, and Lawrence has none."""
    is_name_like = word.endswith(("ance", "ence")) and not vocabulary.is_english(word + "s")
    return _ABSTRACT_NOUN.match(word) is not None and not is_name_like


def _is_a_participle(word: str) -> bool:
    """As in "Taming Tests" and "Structured Interviews", but not "Irving" or "Jared"."""
    root = re.fullmatch(r"(\w{3,})ing|(\w{4,})ed", word)
    return root is not None and any(vocabulary.is_english((root[1] or root[2]) + end) for end in ("", "e"))


def _ends_in_a_place(text: str) -> bool:
    last = text.rpartition(",")[2].strip()
    return places.is_place(last) or last.isupper() or " " in last or last.endswith("shire")


def _own_addresses(lines: list[Line]) -> Iterator[str]:
    for line in lines:
        if "@" in line.text and line.section != "references" and line.field != "bystander":
            yield from (address.partition("@")[0] for address in EMAIL.findall(line.text))


def _evidence(lines: list[Line]) -> Iterator[tuple[str, str, float]]:
    fields = {line.field: line.value for line in reversed(lines) if line.section not in _NOT_ABOUT_THEM}
    if fields.get("first_name") and fields.get("last_name"):
        yield names.tidy(f"{fields['first_name']} {fields['last_name']}"), "label", 9
    # A letter is about its signer, unless it is about someone whom it names.
    is_first_person = any(re.search(r"\bI\b", line.text) for line in lines) and not any(
        " " in name and oddness(name) <= 1 for name in map(sentence_subject, lines) if name
    )
    top_level = min((line.level for line in lines if line.level), default=0)
    for position, line in enumerate(lines):
        following = lines[position + 1] if position + 1 < len(lines) else None
        for name in _names_standing_alone(line, following):
            yield name, "alone", -1 if line.section in _LISTS_OTHER_NAMES and line.level != top_level else 2
            yield name, "early", 2 if position == 0 else 1 if position < 5 else 0
            yield name, "large", 0 if not line.level else 2.5 if line.level == top_level else 0.5
            yield name, "label", 6 * (line.field == "name")
            yield name, "titled", 1.5 * (fold(line.text.split()[0]).rstrip(".") in names.TITLES)
            yield (
                name,
                "signed",
                4 * bool(is_first_person and position and _SIGN_OFF.fullmatch(lines[position - 1].text)),
            )
            yield name, "role follows", 1 * bool(following and _is_role_or_contact(following))
        if line.label == "From" and names.has_name_shape(sender := names.tidy(line.value)):
            yield sender, "sent", 4 if is_first_person else -8
        if subject := sentence_subject(line):
            yield subject, "sentence", 3
            yield subject, "opens the text", 1.5 * (position < 5)
        introduced = _INTRODUCES.search(line.text, 0, 300) if line.section not in _NOT_ABOUT_THEM else None
        if introduced and names.has_name_shape(name := names.tidy(introduced[1].partition(". I")[0].rstrip("."))):
            yield name, "introduced", 9 if "y name" in introduced[0] else 4.5


def _from_forms(lines: list[Line]) -> Iterator[tuple[str, str, float]]:
    """A printed form sets several labels and values on one line, or a heading in the margin beside the name."""
    for line in lines[:_OPENING_LINES]:
        heading = _PERSONAL_HEADING.match(line.text)
        if heading and names.has_name_shape(name := names.tidy(line.text[heading.end() :])):
            yield name, "label", 6 * (" " in name)
        for label, value in pairwise(line.text.split(" | ") if line.section not in _NOT_ABOUT_THEM else ()):
            if field_of(label) == "name" and not field_of(value) and names.has_name_shape(name := names.tidy(value)):
                yield name, "label", 9 * (" " in name)


def _from_prose(lines: list[Line]) -> Iterator[tuple[str, str, float]]:
    """A story names its subject in full once, and by first name or surname after that."""
    prose = "\n".join(line.text for line in lines[:_OPENING_LINES] if _is_story(line))[:5000]
    written = (re.sub(r"['’]s$", "", run) for run in _ANY_NAME.findall(prose))
    runs = [names.tidy(run) for run in written if not _ACRONYM.search(run) and not _is_a_verb(run.split()[0].lower())]
    for name in dict.fromkeys(run for run in runs if " " in run and names.has_name_shape(run) and oddness(run) <= 1):
        recurrences = sum(run in (name.split()[0], name.split()[-1]) for run in runs)
        yield name, "recurs", min(5, 3 + recurrences) if recurrences else 0


def _is_a_verb(word: str) -> bool:
    return vocabulary.is_common(word) or (
        word.endswith(("ed", "ing")) and len(word) > 5 and vocabulary.is_english(word)
    )


def _from_clues(lines: list[Line], hints: str) -> Iterator[tuple[str, str, float]]:
    """An address, a file's name or a page's title may spell a name that the text has in a stylised or partial form."""
    letters = ["".join(plain_words(line.text[:100])) for line in lines[:5]]
    text = (
        " "
        + " ".join(word for line in lines[:_OPENING_LINES] for word in plain_words(EMAIL.sub("", line.text[:1000])))
        + " "
    )
    addresses = [re.sub(r"[._]", " ", address).title() for address in _own_addresses(lines)]
    spelt = {word for address in addresses[:3] for word in plain_words(address) if len(word) > 3}
    for pair in (pair for line in lines[:8] for pair in pairwise(EMAIL.sub("", line.text[:200]).split())):
        if not spelt.isdisjoint(map(fold, pair)) and names.has_name_shape(name := names.tidy(" ".join(pair))):
            yield name, "beside their address", 1
    for written in [*addresses[:3], *_PARTS.split(hints.replace("_", " ").replace("\n", " | "))]:
        name, parts = names.tidy(written), plain_words(written)
        if " " in name and names.has_name_shape(name) and min(map(len, parts)) > 1:
            yield name, "alone", 3 * ("".join(plain_words(name)) in letters)
            is_backed = "".join(parts) in letters or (written not in addresses and not spelt.isdisjoint(parts))
            yield name, "spelt out", 1 if all(f" {part} " in text for part in parts) else -3 * (not is_backed)


def _is_story(line: Line) -> bool:
    return (
        not line.is_bullet
        and line.field not in ("author", "bystander")
        and line.section not in (*_NOT_ABOUT_THEM, *_LISTS_OTHER_NAMES)
    )


def _names_standing_alone(line: Line, following: Line | None) -> Iterator[str]:
    if line.field in ("author", "bystander", "venue") or line.section in _NOT_ABOUT_THEM or not line.is_headline:
        return
    if name := leading_name(line):
        yield name
    if line.field is None or line.field == "name":
        # "Curriculum Vitae – Ann Lee", "Title: Ann Lee"
        later = (names.tidy(part) for part in _PARTS.split(line.text)[1:2])
        yield from (name for name in later if " " in name and names.has_name_shape(name) and not line.is_bullet)
    # Large type often wraps a name onto two lines.
    is_wrapped = following and line.level == following.level > 0 and not (" " in line.text and " " in following.text)
    if following and is_wrapped and names.has_name_shape(whole := names.tidy(f"{line.text} {following.text}")):
        yield whole


def _is_role_or_contact(line: Line) -> bool:
    is_contact = "@" in line.text or _STREET_OR_PHONE.match(line.text)
    return line.is_headline and bool(is_contact or any(map(names.is_role, plain_words(line.text))))
