"""How a fact is spelt in the keyword index, and in tallies."""

from collections.abc import Iterable
from functools import lru_cache

from whoknows.facts import SURE, EducationFact, Fact, HomeFact, JobFact, SkillFact
from whoknows.language import places
from whoknows.language.organisations import organisation_key, organisation_terms
from whoknows.language.terms import stem, tokens
from whoknows.language.titles import title_terms
from whoknows.store.fact_encoding import own_values, type_name

# Names keep their endings: Canon is not Canonical.
_NAMES = {"employer", "school", "place", "issuer"}
_NOT_SEARCHED = {"value", "address", "channel", "state", "correction"}
_SEARCHED_AS = {"other_names": "employer"}
_GAP = "_"


def field_terms(fact_type: type[Fact], field: str, phrase: Iterable[str]) -> str:
    """A phrase of folded words as terms that only this field of this type of fact holds."""
    prefix = f"{type_name(fact_type)}_{field}_"
    return " ".join(prefix + (word if field in _NAMES else stem(word)) for word in phrase)


def key_term(field: str, key: str) -> str:
    """The term for one of the keys by which a title, an employer, a school or a place is looked up."""
    return f"{field}_key_{key}"


def searched_terms(fact: Fact) -> str:
    """The terms of each text field, and its keys. No phrase runs from one value into the next."""
    found = []
    for field, value in own_values(fact).items():
        for text in value if isinstance(value, tuple) else (value,):
            if isinstance(text, str) and field not in _NOT_SEARCHED:
                found.append(field_terms(type(fact), _SEARCHED_AS.get(field, field), _words(text)))
    found.append(" ".join(key_term(field, key) for field, keys in _keys(fact).items() for key in keys))
    return f" {_GAP} ".join(found)


def _keys(fact: Fact) -> dict[str, Iterable[str]]:
    if isinstance(fact, JobFact):
        employers = [key for name in (fact.employer, *fact.other_names) for key in organisation_terms(name)]
        return {"title": title_terms(fact.title) if fact.title else (), "employer": employers}
    if isinstance(fact, HomeFact):
        return {"place": places.place_terms(fact.place)}
    return {"school": organisation_terms(fact.school)} if isinstance(fact, EducationFact) else {}


def tally_key(fact: Fact) -> str:
    """Equal for the facts that a facet counts together: "Acme Ltd." and "ACME", or two towns in one country."""
    if fact.confidence < SURE:
        return ""
    if isinstance(fact, HomeFact) and fact.current and (place := places.locate(fact.place)):
        return place.country
    if isinstance(fact, JobFact) and fact.current:
        return organisation_key(fact.employer)
    if isinstance(fact, SkillFact):
        return "".join(map(stem, _words(fact.name)))
    return ""


@lru_cache(maxsize=4096)
def _words(value: str) -> tuple[str, ...]:
    return tuple(token.word for token in tokens(value))
