"""Invents people's names, in the forms that documents give them."""

from functools import cache
from random import Random
from typing import NamedTuple

from faker import Faker

from training.bios.grammar import Grammar

_LOCALES = ["en_US"] * 6 + ["en_GB", "en_IN", "en_IN", "en_IE", "de_DE", "fr_FR", "es_ES", "es_MX", "it_IT", "nl_NL"]
_LOCALES += ["pt_BR", "pl_PL", "sv_SE", "tr_TR", "cs_CZ", "fi_FI", "id_ID", "yo_NG", "ro_RO"]
_OTHER_SCRIPTS = ["ru_RU", "el_GR", "ko_KR", "zh_CN", "ja_JP"]
_UNLISTED, _IN_LATIN_LETTERS = 0.2, 0.975


class Person(NamedTuple):
    """`name` is the whole of it. Somebody who goes by one word has that as both of the others."""

    name: str
    given: str
    family: str


def invent(grammar: Grammar, *, may_be_a_handle: bool = False) -> Person:
    """Real names are often in no list, or are everyday words, so many of these are too."""
    random, chance = grammar.random, grammar.random.random()
    faker = _faker(random, _OTHER_SCRIPTS if chance > _IN_LATIN_LETTERS else _LOCALES)
    given, family = faker.first_name().split()[0], faker.last_name()
    if chance > _IN_LATIN_LETTERS:
        return Person(f"{given} {family}" if given[0].isupper() else family + given, given, family)
    grammar.fixed |= {"real_given": given, "real_family": family}
    if chance < (0.1 if may_be_a_handle else 0.01):
        word = grammar.expand("$handle" if may_be_a_handle else "$Coined")
        return Person(word, word, word)
    rules = ("$unlisted_name", "$unlisted_name") if random.random() < _UNLISTED else ("$given_name", "$family_name")
    given, family = map(grammar.expand, rules)
    return Person(f"{given} {grammar.expand('$middle')} {family}".replace("  ", " "), given, family)


def in_another_script(random: Random) -> str:
    """A given name, such as some add after their name in Latin letters."""
    return _faker(random, _OTHER_SCRIPTS).first_name()


def _faker(random: Random, locales: list[str]) -> Faker:
    faker = _faker_for(random.choice(locales))
    faker.seed_instance(random.random())
    return faker


@cache
def _faker_for(locale: str) -> Faker:
    return Faker(locale)
