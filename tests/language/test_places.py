import pytest

from whoknows.language import place_names, places
from whoknows.language.gazetteer import place_key
from whoknows.language.wordlists import table


def is_fetched(held, asked, km=None):
    return any(set(group) <= set(places.place_terms(held)) for group in places.place_lookup(asked, within_km=km))


@pytest.mark.parametrize(
    ("held", "asked"),
    [
        ("Portland, ME", "Maine"),
        ("Portland, ME", "portland"),
        ("Portland", "or"),
        ("Baltimore", "md"),
        ("Gary, Indiana", "in"),
        ("Pune, IN", "India"),
        ("123 Washington Ave, Albany, NY 12207", "new york"),
        ("14 Victoria Street, Leeds LS1 4AB", "England"),
        ("Dayton OH 45402", "dayton, oh"),
        ("80331 München", "Munich"),
        ("Köln", "north rhine-westphalia"),
        ("東京", "Japan"),
        ("Bangalore", "Karnataka"),
        ("Chennai, TN", "India"),
        ("Perth, WA", "Western Australia"),
        ("London, ON", "ontario"),
        ("Saint Louis, Missouri", "St. Louis"),
        ("Brooklyn, NY", "NYC"),
        ("New York, NY", "new york city"),
        ("New York", "greater new york"),
        ("Jersey City, NJ", "nyc metro area"),
        ("Washington, D.C.", "washington dc"),
        ("Arlington, VA", "the DC area"),
        ("Palo Alto", "Bay Area"),
        ("San Jose, CA", "the san francisco bay area"),
        ("San Francisco Bay Area", "California"),
        ("Greater Boston Area", "Boston"),
        ("Cambridge, MA", "Greater Boston"),
        ("Cambridge, MA", "cambridge"),
        ("Villeurbanne", "Lyon area"),
        ("El Paso", "texas area"),
        ("Zürich", "DACH"),
        ("Nairobi", "EMEA"),
        ("Doha", "the Gulf"),
        ("Lagos", "Sub-Saharan Africa"),
        ("Boston", "US East Coast"),
        ("Nashville", "the South"),
        ("Guildford, Surrey", "surrey"),
        ("Burlington, Vermont", "New England"),
        ("Atlanta", "Georgia"),
        ("Tbilisi", "Georgia"),
        ("Salford, Manchester", "Manchester"),
        ("Nowhereton, Kansas", "nowhereton, ks"),
        ("Nowhereton, Rutlandshire", "rutlandshire"),
        ("Remote (UK)", "Europe"),
    ],
)
def test_a_place_lies_in_the_areas_around_it(held, asked):
    assert places.lies_in(held, asked)
    assert is_fetched(held, asked)


@pytest.mark.parametrize(
    ("held", "asked"),
    [
        ("Portland, ME", "Oregon"),
        ("Portland, OR", "portland, me"),
        ("London, Ontario", "London"),
        ("Paris, Texas", "France"),
        ("Atlanta, Georgia", "Caucasus"),
        ("Mumbai", "in"),
        ("Kansas City, MO", "Kansas"),
        ("Charleston, West Virginia", "Virginia"),
        ("Santa Fe, New Mexico", "Mexico"),
        ("Sydney, New South Wales", "Wales"),
        ("New York", "York"),
        ("Buffalo, NY", "Greater New York"),
        ("Seattle, Washington", "Washington DC"),
        ("Sacramento", "Bay Area"),
        ("Cambridge, UK", "Greater Boston"),
        ("Wichita, Kansas", "nowhereton, ks"),
        ("9 Boston Road, Leeds", "Boston"),
        ("Texas", "Austin"),
        ("Leeds", ""),
    ],
)
def test_a_namesake_or_a_neighbour_is_another_place(held, asked):
    assert not places.lies_in(held, asked)


@pytest.mark.parametrize(
    ("held", "asked", "km"), [("York", "Leeds", 36), ("Malmö", "Copenhagen", 28), ("Suva", "Apia", 1150)]
)
def test_distance_follows_the_coordinates(held, asked, km):
    assert places.distance_km(held, asked) == pytest.approx(km, rel=0.05)
    assert places.lies_in(held, asked, within_km=1.1 * km) and is_fetched(held, asked, 1.1 * km)
    assert not places.lies_in(held, asked, within_km=0.9 * km)


def test_a_country_has_no_distance_but_still_holds_its_towns():
    assert places.distance_km("Lima", "Peru") is None
    assert places.lies_in("Lima", "Peru", within_km=50)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("houston", "city"),
        ("austin tx", "city"),
        ("reading", "town"),
        ("greater phoenix area", "metro"),
        ("bay area", "metro"),
        ("Bavaria", "region"),
        ("uk", "country"),
        ("apac", "group"),
        ("or", "code"),
        ("houston nurses", None),
        ("area", None),
        ("kubernetes", None),
    ],
)
def test_the_kind_of_a_place_says_how_far_to_trust_it(text, kind):
    assert places.place_kind(text) == kind


def test_the_reading_can_say_what_a_place_was_taken_to_mean():
    assert places.widened_place("DACH") == "Germany, Austria, Switzerland"
    assert places.widened_place("Georgia") == "the country Georgia or the US state of Georgia"
    assert places.widened_place("md") == "the US state of Maryland"
    assert places.widened_place("Tokyo") == ""


@pytest.mark.parametrize("name", ["countries", "groups", "state_groups", "regions", "cities", "metros"])
def test_every_listed_name_resolves(name):
    for entry in table("places")[name]:
        for each in entry.partition(" = ")[0].split("|"):
            assert places.place_kind(each), each


def test_no_two_listed_regions_share_a_code():
    first_names = {place_key(entry.partition(" = ")[0].split("|")[0]) for entry in table("places")["regions"]}
    codes = [area.codes[0] for name in first_names for area in place_names.areas_named(name)]
    assert len(codes) == len(set(codes))


@pytest.mark.parametrize(
    ("address", "country"),
    [
        ("München", "DE"),
        ("Cambridge", "GB"),
        ("Cambridge, MA", "US"),
        ("Atlanta, Georgia", "US"),
        ("Tbilisi, Georgia", "GE"),
        ("Toronto, CA", "CA"),
        ("Nowhereton, Scotland", "GB"),
    ],
)
def test_an_address_implies_its_country(address, country):
    assert places.locate(address).country == country
