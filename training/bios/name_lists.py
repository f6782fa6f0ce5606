"""Writes the lists of given and family names, from those that the Faker library keeps for each country."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules

from faker.providers import person

from whoknows.language.folding import fold
from whoknows.profiles.subjects.name_looks import FAMILY_NAMES, GIVEN_NAMES

_NOTICE = "# Written by `python -m training.bios` from the lists in Faker (MIT licence, © 2012 Daniele Faraglia).\n"
_LISTS = {
    GIVEN_NAMES: ("first_names", "first_names_female", "first_names_male", "first_romanized_names"),
    FAMILY_NAMES: ("last_names", "last_romanized_names"),
}


def write() -> None:
    """Only names in Latin letters: in other scripts there is no English word to tell a name from."""
    for path, attributes in _LISTS.items():
        names = {name for name in map(fold, _names(attributes)) if name.isascii() and name.isalpha() and len(name) > 1}
        path.write_text(_NOTICE + "\n".join(sorted(names)) + "\n", encoding="utf-8")


def _names(attributes: tuple[str, ...]) -> Iterator[str]:
    for locale in iter_modules(person.__path__):
        provider = import_module(f"{person.__name__}.{locale.name}").Provider
        for attribute in attributes:
            if not isinstance(names := getattr(provider, attribute, ()), property):
                yield from names
