"""Whether the place where someone lives lies in, or near, the one that is asked for."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from whoknows.language import place_names, vocabulary
from whoknows.language.addresses import SMALL_TOWN, locate, mentions
from whoknows.language.gazetteer import EARTH_RADIUS_KM, Point, countries, place_key, towns_named, us_states
from whoknows.language.place_names import Place
from whoknows.language.wordlists import words

__all__ = [
    "Place",
    "PlaceKind",
    "area_codes",
    "city_codes",
    "country_name",
    "distance_km",
    "is_on_the_map",
    "is_place",
    "is_state_code",
    "lies_in",
    "locate",
    "place_kind",
    "place_lookup",
    "place_terms",
    "widened_place",
]

PlaceKind = Literal["city", "town", "metro", "region", "country", "group", "code"]

_SURROUNDINGS = words("places", "surroundings")
_USUAL_METRO_KM, _CITY, _WELL_KNOWN_CITY = 50, 100_000, 200_000
_NAMESAKE_SHARE = 1 / 12  # Portland may be the one in Maine, but London is not the one in Ontario.
_MOST_CELLS, _LONGEST_CODE = 400, 3
_ON_THE_MAP = "cell_any"


class _Wanted(NamedTuple):
    """An asked place. It holds whatever has one of its `codes` and all its unknown `words`, or is within `km`."""

    codes: tuple[str, ...] = ()
    centres: tuple[Point, ...] = ()
    km: float = 0
    words: tuple[str, ...] = ()
    note: str = ""


def lies_in(held: str, asked: str, *, within_km: float | None = None) -> bool:
    """Whether a written place lies in the asked one, or within a distance of it."""
    wanted, place = _wanted(asked), locate(held)
    km = within_km or wanted.km
    if km and place and place.point and any(place.point.km_to(centre) <= km for centre in wanted.centres):
        return True
    terms = set(place_terms(held))
    return any(terms.issuperset(group) for group in _named_by(wanted)) or _is_its_county(held, asked)


def distance_km(held: str, asked: str) -> float | None:
    """From a written place to the nearest town of the asked name, if both are towns."""
    place = locate(held)
    if not place or not place.point:
        return None
    return min(map(place.point.km_to, _wanted(asked).centres), default=None)


def is_on_the_map(asked: str) -> bool:
    """Whether a distance can be measured from it: from a town or a metropolitan area, but not from a country."""
    return bool(_wanted(asked).centres)


@lru_cache(maxsize=1 << 14)
def place_terms(held: str) -> tuple[str, ...]:
    """The terms under which to index a place: its codes, its cell on the map, and its words."""
    place = locate(held)
    cells = (_cell(*map(math.floor, place.point)), _ON_THE_MAP) if place and place.point else ()
    return (*(place.codes if place else ()), *cells, *place_key(held).split())


def place_lookup(asked: str, *, within_km: float | None = None) -> tuple[tuple[str, ...], ...]:
    """Each place that lies in the asked one has all the `place_terms` of one of these groups."""
    wanted = _wanted(asked)
    km = within_km or wanted.km
    cells = {cell for centre in wanted.centres for cell in _cells_around(centre, km)} if km else set()
    groups = (*_named_by(wanted), tuple(place_key(asked).split()), *((cell,) for cell in sorted(cells)))
    return tuple(dict.fromkeys(filter(None, groups)))


def widened_place(asked: str) -> str:
    """What the asked place was taken to mean, if that needs saying."""
    return _wanted(asked).note


def place_kind(text: str) -> PlaceKind | None:
    """What sort of place a text names, in any case of letters. A "code" or a "town" may well be another word."""
    key = place_key(text)
    if place_names.group_codes(key):
        return "group"
    wanted = _wanted(text)
    if wanted.words or not wanted.codes:
        return None
    if wanted.km or wanted.codes[0].startswith("metro_"):
        return "metro"
    if place_names.areas_coded(key) and not place_names.areas_named(key) and not wanted.codes[0].startswith("city_"):
        return "code"
    if not wanted.codes[0].startswith("city_"):
        return "region" if wanted.codes[0].startswith("region_") else "country"
    place = locate(text)
    is_large = place and place.population >= (10 * _CITY if vocabulary.is_common(key) else _CITY)
    return "city" if is_large or len(mentions(text)) > 1 else "town"


def area_codes(name: str) -> tuple[str, ...]:
    """The codes of a country, state, metropolitan area, continent or group. Empty for anything else."""
    key = place_key(name)
    if metro := place_names.metro_named(key):
        return (metro.code,)
    return place_names.group_codes(key) or tuple(area.codes[0] for area in place_names.areas_named(key))


def city_codes(name: str) -> tuple[str, ...]:
    """The code of the largest city that goes by this name. Small towns share their names with too much else."""
    key = place_key(name)
    towns = towns_named(key)
    if towns and not any(town.population >= (SMALL_TOWN if town.is_official else _WELL_KNOWN_CITY) for town in towns):
        return ()
    return tuple(city.codes[0] for city in place_names.cities_named(key)[:1])


def is_place(name: str) -> bool:
    """Whether this is an area's name, or a city's."""
    return bool(area_codes(name) or city_codes(name))


def is_state_code(text: str) -> bool:
    """Whether this is how an address in the United States ends, as "TX" is."""
    return text in us_states()


def country_name(code: str) -> str:
    """The English name of the country with this ISO code."""
    return countries()[code][0]


@lru_cache(maxsize=1024)
def _wanted(asked: str) -> _Wanted:
    key = place_key(asked)
    if whole := _by_one_name(key):
        return whole
    core = " ".join(word for word in key.split() if word not in _SURROUNDINGS and word != "and")
    if core and not _SURROUNDINGS.isdisjoint(key.split()):
        return _surroundings(core)
    address = asked.lower()
    place = locate(address)
    if place is None:
        return _Wanted(words=tuple(key.split()))
    # In "Paris, Kansas" the place is the state, which leaves the town to be found by its name.
    unplaced = [each for each in mentions(address) if all(other.codes[0] not in place.codes for other in each.places)]
    unknown = tuple(word for mention in unplaced for word in mention.key.split())
    return _Wanted(place.codes[:1], (place.point,) if place.point and not unknown else (), words=unknown)


def _by_one_name(key: str) -> _Wanted | None:
    if metro := place_names.metro_named(key):
        return _Wanted((metro.code,), (metro.centre.point,), note=f"places within {metro.km} km of {metro.centre_name}")
    if codes := place_names.group_codes(key):
        return _Wanted(codes, note=", ".join(map(_area_name, codes)) if len(codes) > 1 else "")
    cities, areas, coded = place_names.cities_named(key), place_names.areas_named(key), place_names.areas_coded(key)
    largest = max((city.population for city in cities), default=0)
    least = max(_NAMESAKE_SHARE * largest, _WELL_KNOWN_CITY if areas or coded else 0)
    cities = [city for city in cities if city.population >= least]
    places = [*areas, *cities]
    if coded and not areas:  # "in" is Indiana before it is India.
        places += coded[:1] if coded[0].country == "US" else coded
    if not places:
        return None
    distinct = [place for place in places if not any(area.codes[0] in place.codes[1:] for area in areas)]
    names = dict.fromkeys(map(_whereabouts, distinct))
    note = " or ".join(names) if len(names) > 1 or (coded and not cities and not areas) else ""
    centres = tuple(city.point for city in cities if city.point)
    return _Wanted(tuple(place.codes[0] for place in places), centres, note=note)


def _surroundings(core: str) -> _Wanted:
    """The Greater Lyon area is a circle, but the Texas area is Texas."""
    listed = [place_names.metro_named(name) for name in (f"greater {core}", f"{core} area", core)]
    inner = _wanted(core)
    if inner.centres:
        listed += map(place_names.greater_area_of, place_names.cities_named(core)[:1])
    if metro := next(filter(None, listed), None):
        return _wanted(metro.name)
    if not inner.centres:
        return inner
    cities = tuple(code for code in inner.codes if code.startswith("city_"))
    return _Wanted(cities, inner.centres[:1], _USUAL_METRO_KM, note=f"places within {_USUAL_METRO_KM} km")


def _is_its_county(held: str, asked: str) -> bool:
    """The gazetteer has no counties, and takes the Surrey of "Guildford, Surrey" for a town in Canada."""
    return (
        not area_codes(asked) and len(asked) > _LONGEST_CODE and place_key(asked) in map(place_key, held.split(",")[1:])
    )


def _named_by(wanted: _Wanted) -> list[tuple[str, ...]]:
    if not wanted.codes:
        return [wanted.words] if wanted.words else []
    return [(code, *wanted.words) for code in wanted.codes]


def _whereabouts(place: Place) -> str:
    state = next((code for code in place.codes if code.startswith("region_us_")), "")
    area = _area_name(state) if state else country_name(place.country)
    if place.point:
        return f"the town in {area}"
    if state:
        return f"the US state of {area}"
    return f"the region in {area}" if place.codes[0].startswith("region_") else f"the country {area}"


def _area_name(code: str) -> str:
    kind, *_, letters = code.split("_")
    if kind == "continent":
        return next(name for name, each in place_names.CONTINENTS.items() if each == letters).title()
    return us_states()[letters.upper()][0] if kind == "region" else country_name(letters.upper())


def _cell(latitude: int, longitude: int) -> str:
    """One degree each way."""
    return f"cell_{latitude + 90}_{longitude % 360}"


def _cells_around(centre: Point, km: float) -> list[str]:
    tall = math.degrees(km / EARTH_RADIUS_KM)
    wide = tall / math.cos(math.radians(min(89.9, abs(centre.latitude) + tall)))
    if 4 * (tall + 1) * (wide + 1) > _MOST_CELLS:
        return [_ON_THE_MAP]
    latitudes = range(math.floor(centre.latitude - tall), math.floor(centre.latitude + tall) + 1)
    longitudes = range(math.floor(centre.longitude - wide), math.floor(centre.longitude + wide) + 1)
    return [_cell(latitude, longitude) for latitude in latitudes for longitude in longitudes]
