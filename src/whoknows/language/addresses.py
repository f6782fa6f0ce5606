"""Resolves a written place, in which each name settles what the others mean: "Paris, Texas"."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from whoknows.language import place_names
from whoknows.language.gazetteer import place_key
from whoknows.language.place_names import Place
from whoknows.language.wordlists import any_of, words

SMALL_TOWN = 15_000
_LARGE_CITY, _NEIGHBOURING_KM = 1_000_000, 25
_LONGEST_NAME, _MOST_WORDS, _LONGEST_ADDRESS = 5, 12, 300
_IDLE = words("places", "idle", "surroundings")
_SEPARATOR = re.compile(r"[,;/|()\n·•]| [-–] ")
_STREET_WORD = any_of(words("places", "streets"))
_STREET = re.compile(rf"^\d+\w? .*?\w {_STREET_WORD}\b\.?|^.*\w {_STREET_WORD}\.?$", re.IGNORECASE)
_INITIALS = re.compile(r"\b([A-Z])\.([A-Z])\b\.?")


class Mention(NamedTuple):
    """A name in an address, with all that it may stand for. A word that names nothing has no `places`."""

    key: str
    places: tuple[Place, ...]

    @property
    def weight(self) -> int:
        """A state or a country is believed before a town, since most small towns are not in the gazetteer."""
        return 2 if any(place.point is None for place in self.places) else 1


@lru_cache(maxsize=1 << 14)
def locate(address: str) -> Place | None:
    """The place that an address such as "Leith, Edinburgh" or "4 Elm St, Austin, TX 78701" stands for."""
    named = [mention for mention in mentions(address) if mention.places]
    candidates = [place for mention in named for place in mention.places]
    if not candidates:
        return None
    best = max(candidates, key=lambda place: sum(each.weight for each in named if _agrees(place, each)))
    # Leith is in Edinburgh because the address says so.
    around = [place.codes[0] for mention in named[1:] for place in mention.places if _is_next_to(best, place)]
    return replace(best, codes=tuple(dict.fromkeys([best.codes[0], *around, *best.codes])))


@lru_cache(maxsize=1 << 14)
def mentions(address: str) -> tuple[Mention, ...]:
    """The longest names in each part of an address, less its street and postcode."""
    parts = [part.strip() for part in _SEPARATOR.split(_INITIALS.sub(r"\1\2", address[:_LONGEST_ADDRESS]))]
    found: list[Mention] = []
    for part in filter(None, parts):
        is_a_town = len(parts) == 1 or place_names.cities_named(place_key(part))
        found += _mentions_in(part if is_a_town and not part[0].isdigit() else _STREET.sub("", part))
    return tuple(found)


def _mentions_in(part: str) -> list[Mention]:
    rest = [word for word in place_key(part).split() if not any(map(str.isdigit, word))][:_MOST_WORDS]
    whole, found = " ".join(rest), []
    while rest:
        keys = (" ".join(rest[:size]) for size in range(min(_LONGEST_NAME, len(rest)), 0, -1))
        key = next((key for key in keys if _places_named(key)), rest[0])
        rest = rest[key.count(" ") + 1 :]
        places = _places_named(key)
        ends_part = all(word in _IDLE for word in rest)
        if ends_part and (part.islower() or key == whole or key.upper() in part.split()):
            places = _with_codes(key, places)
        if key != whole and not any(place_names.areas_coded(word) or place_names.areas_named(word) for word in rest):
            places = [place for place in places if not 0 < place.population < SMALL_TOWN]
        if key not in _IDLE:
            found.append(Mention(key, tuple(places)))
    return found


def _with_codes(key: str, places: list[Place]) -> list[Place]:
    """Alone, "LA" is the city before it is Louisiana, but "PA" is the state before any village."""
    coded = place_names.areas_coded(key)
    return [*(place for place in places if not coded or not 0 < place.population < 10 * SMALL_TOWN), *coded]


def _places_named(key: str) -> list[Place]:
    if key in _IDLE:
        return []
    areas, cities = place_names.areas_named(key), place_names.cities_named(key)
    if metro := place_names.metro_named(key) or place_names.metro_named(key.removesuffix(" area")):
        return [_with_city(place_names.metro_place(metro), key), *cities]
    # People who write "New York" or "Singapore" mean the city, but "Mexico" is the country.
    inner = [city for city in cities[:1] for area in areas if _is_its_city(city, area)]
    return [*inner, *areas, *cities]


def _is_its_city(city: Place, area: Place) -> bool:
    is_state = area.codes[0].startswith("region_")
    is_whole = city.population >= _LARGE_CITY if is_state else area.country in words("places", "city_states")
    return is_whole and area.codes[0] in city.codes


def _with_city(metro: Place, key: str) -> Place:
    """Whoever writes "Greater Boston" is found by "Boston" too."""
    name = key.removeprefix("greater ").removesuffix(" area").removesuffix(" bay")
    cities = [city for city in place_names.cities_named(name)[:1] if metro.codes[0] in city.codes]
    return replace(cities[0], population=0) if cities else metro


def _agrees(place: Place, mention: Mention) -> bool:
    return any(other.codes[0] in place.codes or _is_next_to(place, other) for other in mention.places)


def _is_next_to(place: Place, city: Place) -> bool:
    is_larger = city.population > place.population
    return bool(is_larger and place.point and city.point and place.point.km_to(city.point) <= _NEIGHBOURING_KM)
