"""Splits a sentence into words, and gives each the class, shape and ending by which the tagger knows it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from whoknows.language import names, vocabulary
from whoknows.language.folding import fold
from whoknows.language.wordlists import table, words

SELF, MARK, ROLE, PLAIN = "self", "mark", "role", "plain"
SMALL_CLASSES = frozenset(
    {"article", "pronoun", "possessive", "pointer", "preposition", "conjunction", "is", "was", "has", "not", "will"}
    | {"now", "since", "until", "before", "after", MARK}
)
_WORD = re.compile(
    r"(?:https?://|www\.)\S+|[\w.+-]{1,64}@[\w-]+\.[\w.-]*\w"
    r"|(?i:ex-|-based\b|\w+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|m|ve|re|d|ll)\b)"
    r"|\d{4}(?=-)|\d+(?=-?(?:years?|yrs?|person|member|strong|man)\b)|(?<=\d)-|(?:Sr|Jr|Dr|Prof|St|Mrs?|Ms)\."
    r"|\w+(?:(?:[.&]|-(?!based\b)|['’](?!(?:s|m|ve|re|d|ll)\b))\w+)*(?:\+\+|#)?|\n|\S"
)
_ENDINGS = (("ies", "y"), ("ied", "y"), ("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))
_IRREGULAR_PASTS = frozenset(
    {"led", "ran", "oversaw", "taught", "held", "got", "did", "left", "became", "began", "spent", "came", "went"}
    | {"grew", "gave", "spoke", "won", "built", "wrote", "made", "drove", "rose", "had", "was", "were", "sold"}
    | {"brought"}
)
_MARKS = {"–": "-", "—": "-", "·": "|", "•": "|", "“": '"', "”": '"', "!": ".", "[": "(", "]": ")"}
_AGENT_NOUN = re.compile(r"\w{3,}(?:er|or|ist|ian|ant|eur|man|smith|wright)$")


class Traits(NamedTuple):
    """`spelling` is empty unless the word is in a class, so that the tagger cannot learn names by heart."""

    spelling: str
    kind: str
    shape: str
    ending: str


class Word(NamedTuple):
    """A word or mark, and where it stands in the sentence."""

    start: int
    end: int
    text: str
    traits: Traits


def words_of(text: str, name: str = "") -> list[Word]:
    """The words of a text about the person called `name`."""
    own = _name_parts(name)
    found: list[Word] = []
    for match in _WORD.finditer(text):
        traits = traits_of(match[0])
        is_initial = bool(found) and found[-1].traits.kind == SELF and match[0] in name.split()
        if is_initial or (match[0] in own and (not found or traits.kind not in SMALL_CLASSES)):
            traits = Traits(SELF, SELF, SELF, "")
        found.append(Word(match.start(), match.end(), match[0], traits))
    return found


@lru_cache(maxsize=1 << 16)
def traits_of(written: str) -> Traits:
    """All that the tagger sees of a word by itself."""
    word = fold(written)
    if not any(map(str.isalnum, word)):
        mark = _MARKS.get(word, word if word.isascii() else "|")
        return Traits("nl" if mark == "\n" else mark, _classes().get(mark, MARK), MARK, "")
    word = word.rstrip(".")
    spelling, kind = _class_of(word)
    # IT, US and May are not small words.
    if kind in SMALL_CLASSES and len(word) > 1 and written.isupper() and len(word) < 4:
        spelling, kind = "", PLAIN
    if written == "May":
        spelling, kind = "", "month"
    return Traits(spelling, kind, _shape(written, word), _ending(word))


def _class_of(word: str) -> tuple[str, str]:
    if word.isdigit() or re.fullmatch(r"\d+\.\d", word):
        return "", "date" if re.fullmatch(r"19[5-9]\d|20[0-4]\d", word) else "number"
    if re.fullmatch(r"\d\d?(?:st|nd|rd|th|x)", word):
        return "", "multiple" if word.endswith("x") else "ordinal"
    classes = _classes()
    if word in classes:
        return ("", ROLE) if classes[word] == "trade" else (word, classes[word])
    last = word.rpartition("-")[2]
    if names.is_role(last):
        return "", ROLE
    if last in words("word_classes", "number") or word in _languages():
        return "", "tongue" if word in _languages() else "number"
    for root in _roots(word):
        if classes.get(root) == "trade" or names.is_role(root):
            return "", "roles" if word.endswith("s") else PLAIN
        if root in classes and classes[root] not in SMALL_CLASSES:
            return root, classes[root]
    return "", PLAIN


def _roots(word: str) -> Iterator[str]:
    for ending, restored in _ENDINGS:
        if word.endswith(ending) and len(root := word.removesuffix(ending)) > 1:
            yield root + restored
            if root[-1] == root[-2] and not restored:
                yield root[:-1]


def _shape(written: str, word: str) -> str:
    if "@" in word or "/" in word or word.startswith("www."):
        return "link"
    if word.isdigit():
        return "digits"
    if written.islower():
        return "coined" if re.search(r"\d[a-z]{2}|[a-z]\.[a-z]{2}", word) else "lower"
    if written.isupper():
        return "initials" if len(word) < 6 else "capitals"
    if not written[0].isupper() or re.search(r"[a-z][A-Z]|\d|\.", written):
        return "camel"
    return "title" if vocabulary.is_english(word) else "proper"


def _ending(word: str) -> str:
    if word in _IRREGULAR_PASTS:
        return "ed"
    if _AGENT_NOUN.match(word):
        return "agent"
    return next((ending for ending in ("ed", "ing", "ly", "ss", "s") if word.endswith(ending) and len(word) > 3), "")


@lru_cache(maxsize=64)
def _name_parts(name: str) -> frozenset[str]:
    parts = {part for part in re.findall(r"\w+(?:['’-]\w+)*", name) if len(part) > 1} - names.PARTICLES
    return frozenset(form for part in parts for form in (part, part.title(), part.upper(), fold(part).title()))


@cache
def _classes() -> dict[str, str]:
    return {fold(word): kind for kind, members in reversed(table("word_classes").items()) for word in members}


@cache
def _languages() -> frozenset[str]:
    return frozenset(fold(language) for language in words("places", "languages") if " " not in language)
