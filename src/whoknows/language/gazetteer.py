"""The world's towns and countries, from GeoNames (CC BY 4.0). `python -m training.places` writes the two files."""

import gzip
import math
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from whoknows.language.folding import plain_words

TOWNS_FILE = Path(__file__).parent / "data" / "towns.tsv.gz"
AREAS_FILE = Path(__file__).parent / "data" / "areas.tsv"
EARTH_RADIUS_KM = 6371
_SHORT_FORMS = {"saint": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}


class Point(NamedTuple):
    """In degrees."""

    latitude: float
    longitude: float

    def km_to(self, other: "Point") -> float:
        """The distance along a great circle."""
        lat, lon, other_lat, other_lon = map(math.radians, (*self, *other))
        across = math.cos(lat) * math.cos(other_lat) * math.sin((other_lon - lon) / 2) ** 2
        return 2 * EARTH_RADIUS_KM * math.asin(min(1, math.sqrt(math.sin((other_lat - lat) / 2) ** 2 + across)))


class Town(NamedTuple):
    """`is_official` is false if it was found by another of its names, such as Bombay."""

    number: int
    country: str
    region: str
    point: Point
    population: int
    is_official: bool


def place_key(name: str) -> str:
    """Equal for spellings of a place's name: "Saint-Étienne" and "St. Etienne"."""
    return " ".join(_SHORT_FORMS.get(word, word) for word in plain_words(name.replace(".", " ")) if word != "the")


@lru_cache(maxsize=1 << 14)
def towns_named(key: str) -> tuple[Town, ...]:
    """The towns with this `place_key`, the likeliest first."""
    rows, start = _sorted_rows(), key.encode() + b"\t"

    def row_at(offset: int) -> bytes:
        return rows[rows.rfind(b"\n", 0, offset) + 1 : rows.find(b"\n", offset)]

    # Searching the bytes as they lie spares every process from parsing a hundred thousand rows.
    row = row_at(bisect_left(range(len(rows) - 1), start, key=row_at))
    return tuple(map(_town, row.decode().split("\t")[1:])) if row.startswith(start) else ()


def countries() -> dict[str, tuple[str, str]]:
    """Each country's name and continent, by its ISO code."""
    return _areas("country")


def us_states() -> dict[str, tuple[str, str]]:
    """Each state's name and country, by its postal code."""
    return _areas("state")


def _town(cell: str) -> Town:
    number, country, region, latitude, longitude, thousands, official = cell.split(",")
    point = Point(float(latitude), float(longitude))
    return Town(int(number), country, region, point, 1000 * int(thousands), bool(official))


@cache
def _areas(kind: str) -> dict[str, tuple[str, str]]:
    rows = (line.split("\t") for line in AREAS_FILE.read_text(encoding="utf-8").splitlines())
    return {row[1]: (row[2], row[3]) for row in rows if row[0] == kind}


@cache
def _sorted_rows() -> bytes:
    return gzip.decompress(TOWNS_FILE.read_bytes())
