"""How much a phrase looks like a person's name, going by its words alone."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from whoknows.language import names, vocabulary
from whoknows.language.folding import fold

GIVEN_NAMES = Path(__file__).parent.parent / "data" / "given_names.txt"
FAMILY_NAMES = Path(__file__).parent.parent / "data" / "family_names.txt"
PERSONAL = frozenset({"person", "unknown words", "name and rare", "unknown and rare"})

_NAMES, _EVERYDAY_NAMES, _WORDS = {"given", "family"}, {"everyday given", "everyday family"}, {"rare", "common"}
_BRAND = re.compile(r"(?<!^Mc)(?<!^Mac)(?<!^De)(?<!^Di)(?<!^Le)(?<!^La)(?<=[a-z])[A-Z]|\d|\w\.\w\w")


class Look(NamedTuple):
    """`classes` has the class of each word, and `overall` sums them up."""

    overall: str
    classes: tuple[str, ...]


@lru_cache(maxsize=1 << 14)
def look_of(name: str) -> Look:
    """For a tidy name."""
    words = [word for word in name.split() if word[0] not in '("“']
    classes = tuple(_class_of(word, is_first=at == 0) for at, word in enumerate(words))
    found = set(classes) - {"initial", "particle"}
    if len(classes) == 1:
        return Look(f"one {classes[0]}", classes)
    if not names.has_name_shape(" ".join(word if word[0].isupper() else word.title() for word in words)):
        return Look("barred" if found.isdisjoint(_NAMES) else "barred with a name", classes)
    if any(word.islower() and each != "particle" for word, each in zip(words, classes, strict=True)):
        return Look("lower case names" if found <= _NAMES | {"unknown"} else "lower case", classes)
    partner = "name" if found & _NAMES else "unknown" if "unknown" in found else ""
    if found & {"brand", "tool"}:
        return Look(f"{partner} and product" if partner else "product", classes)
    if "common" in found:
        return Look(f"{partner} and word" if partner else "words", classes)
    if "rare" in found:
        return Look(f"{partner} and rare" if partner else "rare words", classes)
    if found & _NAMES or (found & _EVERYDAY_NAMES and "unknown" in found):
        return Look("person", classes)
    return Look("everyday names" if found & _EVERYDAY_NAMES else "unknown words", classes)


def is_given_name(word: str) -> bool:
    """Whether a word is on the list of given names."""
    return fold(word) in _listed(GIVEN_NAMES)


def is_ordinary(word: str) -> bool:
    """Whether a word is English and is nobody's name."""
    return _class_of(word, is_first=False) in (*_WORDS, "barred")


@lru_cache(maxsize=1 << 16)
def _class_of(written: str, *, is_first: bool) -> str:
    word = fold(written).rstrip(".")
    if len(word.replace(".", "")) == 1 or re.fullmatch(r"(?:\w[.-]+)+\w", word):
        return "initial"
    if word in names.PARTICLES and written.islower():
        return "particle"
    if _BRAND.search(written):
        return "brand"
    if names.rules_out_a_name(word):
        return "barred"
    lists = (("given", GIVEN_NAMES), ("family", FAMILY_NAMES))
    for kind, path in lists if is_first else reversed(lists):
        if any(part in _listed(path) for part in (word, *word.split("-"))):
            return f"everyday {kind}" if any(map(vocabulary.is_common, word.split("-"))) else kind
    if word in vocabulary.known_skills():
        return "tool"
    return "common" if vocabulary.is_common(word) else "rare" if vocabulary.is_english(word) else "unknown"


@cache
def _listed(path: Path) -> frozenset[str]:
    return frozenset(line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
