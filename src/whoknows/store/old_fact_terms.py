"""How a fact's value is spelt in the keyword index, and in tallies."""

from collections.abc import Iterable
from functools import lru_cache

from whoknows.language.terms import stem, tokens
from whoknows.language.wordlists import words
from whoknows.profiles.records import Fact, Kind

_STEMMED = (Kind.TITLE, Kind.DEGREE, Kind.INTEREST)
_NOT_SEARCHED = (Kind.SKILL, Kind.FIELD, Kind.YEARS)
_LEGAL_FORMS = words("names", "legal_forms")


def of_kind(kind: Kind, phrase: Iterable[str]) -> str:
    """A phrase of folded words as terms that only facts of this kind hold."""
    return " ".join(f"{kind}_{stem(word) if kind in _STEMMED else word}" for word in phrase)


def searched_words(fact: Fact) -> str:
    """The value's terms, then a place's codes or a degree's level."""
    if fact.kind in _NOT_SEARCHED:
        return ""
    value = of_kind(fact.kind, _words(fact.value))
    codes = [] if fact.kind == Kind.EMPLOYER else fact.detail.split()
    return " ".join([value, *map(code_term, codes)]).strip()


def code_term(code: str) -> str:
    """The term for a place's code or a degree's level."""
    return f"code_{code}"


def tally_key(fact: Fact) -> str:
    """Equal for values that should be counted together: "Acme Ltd." and "ACME", or two towns in one country."""
    if fact.kind == Kind.PLACE:
        return next((code[-2:].upper() for code in fact.detail.split() if code.startswith("country_")), "")
    if fact.kind == Kind.EMPLOYER:
        return "".join(word for word in _words(fact.value) if word not in _LEGAL_FORMS)
    return "" if fact.kind in (Kind.FIELD, Kind.YEARS) else "".join(map(stem, _words(fact.value)))


@lru_cache(maxsize=4096)
def _words(value: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(value))
