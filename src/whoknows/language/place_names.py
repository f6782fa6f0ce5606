"""What one name can stand for: towns, metropolitan areas, states, countries and groups of them."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

from whoknows.language.gazetteer import Point, Town, countries, place_key, towns_named, us_states
from whoknows.language.wordlists import table

CONTINENTS = {
    "africa": "af",
    "asia": "as",
    "europe": "eu",
    "north america": "na",
    "south america": "sa",
    "oceania": "oc",
}
_DISTRICT_KM = 45


@dataclass(frozen=True, slots=True)
class Place:
    """`codes` name the place and then each area around it, as search terms such as "city_2657896" or "country_ch".

    A town or a metropolitan area has a `point`, and a town a `population`.
    """

    codes: tuple[str, ...]
    country: str
    point: Point | None = None
    population: int = 0


@dataclass(frozen=True, slots=True)
class Metro:
    """A metropolitan area, as a circle around the town that is called `centre_name`."""

    name: str
    centre: Town
    centre_name: str
    km: int

    @property
    def code(self) -> str:
        """Its search term."""
        return "metro_" + place_key(self.name).replace(" ", "_")


def cities_named(key: str) -> list[Place]:
    """The towns that go by a name or a nickname, the likeliest first."""
    nicknamed = [_town(entry) for entry in _by_name("cities").get(key, ())]
    return [_city(town) for town in dict.fromkeys([*nicknamed, *towns_named(key)])]


def areas_named(key: str) -> list[Place]:
    """The countries and states that go by a name."""
    listed = [area(code) for code in _by_name("countries").get(key, ())]
    regions = [_region_of(entry) for entry in _by_name("regions").get(key, ()) if key not in _postal_codes()]
    return list(dict.fromkeys([*listed, *(area(*each) for each in _official_areas().get(key, ())), *regions]))


def areas_coded(key: str) -> list[Place]:
    """What the "CA" in "San Jose, CA 95112" may be: a US state, another country's, or a country."""
    code = key.upper()
    found = [area("US", code)] if code in us_states() else []
    if key in _postal_codes():
        found += map(_region_of, _by_name("regions")[key])
    if code in countries():
        found.append(area(code))
    return found


def metro_named(key: str) -> Metro | None:
    """The listed metropolitan area of this name."""
    return _metros()[key] if key in _by_name("metros") else None


def greater_area_of(city: Place) -> Metro | None:
    """The listed area that is named after a city, whichever of the city's names was used: "LA", "NYC"."""
    greater = ((key.removeprefix("greater "), metro) for key, metro in _metros().items() if key.startswith("greater "))
    return next((metro for name, metro in greater if metro.code in city.codes and city in cities_named(name)), None)


def metro_place(metro: Metro) -> Place:
    """A metropolitan area as somewhere to live. Its centre stands for it."""
    centre = metro.centre
    around = [
        each.code for each in metros_around(centre) if each.centre.point.km_to(centre.point) + metro.km <= each.km
    ]
    codes = dict.fromkeys([metro.code, *around, *area(centre.country, centre.region).codes])
    return Place(tuple(codes), centre.country, centre.point)


def metros_around(town: Town) -> list[Metro]:
    """The listed metropolitan areas in which a town lies."""
    return [metro for metro in _metros_in(town.country) if metro.centre.point.km_to(town.point) <= metro.km]


@lru_cache(maxsize=1024)
def group_codes(key: str) -> tuple[str, ...]:
    """The codes of the members of a group of countries or states. Empty for any other name."""
    if key in CONTINENTS:
        return (f"continent_{CONTINENTS[key]}",)
    codes = [area("US", state).codes[0] for entry in _by_name("state_groups").get(key, ()) for state in entry.split()]
    for member in (member for entry in _by_name("groups").get(key, ()) for member in entry.split()):
        codes += area(member).codes[:1] if member.isupper() else group_codes(place_key(member))
    return tuple(dict.fromkeys(codes))


@cache
def area(country: str, region: str = "") -> Place:
    """A country, or one of its regions by GeoNames' code."""
    regions = [f"region_{country}_{region}"] if region else []
    codes = [*regions, f"country_{country}", f"continent_{countries()[country][1]}"]
    return Place(tuple(code.lower() for code in codes), country)


@cache
def _city(town: Town) -> Place:
    cities = [f"city_{number}" for number in (town.number, _districts(town.country).get(town.number)) if number]
    codes = (*cities, *(metro.code for metro in metros_around(town)), *area(town.country, town.region).codes)
    return Place(codes, town.country, town.point, town.population)


@cache
def _town(entry: str) -> Town:
    """The town of an entry such as "US Oakland"."""
    country, name = entry.split(maxsplit=1)
    return next(town for town in towns_named(place_key(name)) if town.country == country)


def _region_of(entry: str) -> Place:
    return area(_town(entry).country, _town(entry).region)


def _entries(name: str) -> list[tuple[list[str], str]]:
    halves = (entry.split(" = ") for entry in table("places")[name])
    return [(names.split("|"), value) for names, value in halves]


@cache
def _by_name(name: str) -> dict[str, list[str]]:
    found = defaultdict(list)
    for names, value in _entries(name):
        for each in names:
            found[place_key(each)].append(value)
    return dict(found)


@cache
def _postal_codes() -> frozenset[str]:
    return frozenset(name.lower() for names, _ in _entries("regions") for name in names if name.isupper())


@cache
def _official_areas() -> dict[str, list[tuple[str, str]]]:
    found = defaultdict(list)
    for code, (name, _) in countries().items():
        found[place_key(name)].append((code, ""))
    for code, (name, country) in us_states().items():
        found[place_key(name)].append((country, code))
    return dict(found)


@cache
def _metros() -> dict[str, Metro]:
    found: dict[str, Metro] = {}
    for names, value in _entries("metros"):
        centre, km = value.rsplit(maxsplit=1)
        metro = Metro(names[0], _town(centre), centre.split(maxsplit=1)[1], int(km))
        found |= dict.fromkeys(map(place_key, names), metro)
    return found


@cache
def _metros_in(country: str) -> list[Metro]:
    return [metro for metro in dict.fromkeys(_metros().values()) if metro.centre.country == country]


@cache
def _districts(country: str) -> dict[int, int]:
    """The number of the city that each district belongs to."""
    found: dict[int, int] = {}
    for (entry,), names in _entries("districts"):
        if entry.startswith(country):
            city = _town(entry)
            towns = (town for name in names.split("|") for town in towns_named(place_key(name)))
            found |= {town.number: city.number for town in towns if town.point.km_to(city.point) < _DISTRICT_KM}
    return found
