import pytest

from whoknows.facts import DegreeLevel, Fluency
from whoknows.language.degree_levels import level_of
from whoknows.language.periods import is_day_first, periods
from whoknows.language.spoken import languages_in


def read(text, **options):
    return [(each.extent, str(each.began), str(each.ended)) for each in periods(text, **options)]


@pytest.mark.parametrize(
    ("text", "began", "ended"),
    [
        ("Sep '21 - Present", "2021-09", "None"),
        ("09/21 – 03/23", "2021-09", "2023-03"),
        ("June 2015 till date", "2015-06", "None"),
        ("Jan-15 to Mar-18", "2015-01", "2018-03"),
        ("03/2011 | 08/2016", "2011-03", "2016-08"),
        ("1998–03", "1998", "2003"),
        ("2009-11", "2009", "2011"),
        ("2014-2016", "2014", "2016"),
        ("2019-03-01 — 2021-11-30", "2019-03", "2021-11"),
        ("May – August 2019", "2019-05", "2019-08"),
        ("Nov - Feb 2020", "2019-11", "2020-02"),
        ("March 3, 2012 through 14th July 2013", "2012-03", "2013-07"),
        ("Dec. 2020 ‑ Now", "2020-12", "None"),
        ("2018 / 09 - 2019 / 06", "2018-09", "2019-06"),
        ("03–06 2012", "2012-03", "2012-06"),
        ("2015 - ahora", "2015", "None"),
        ("Febuary 2012 to Auguest 2012", "2012-02", "2012-08"),
        ("1997/99", "1997", "1999"),
        ("since 2018", "2018", "None"),
        ("Févr. 2019 - Aujourd'hui", "2019-02", "None"),
        ("März 2014 bis heute", "2014-03", "None"),
        ("enero de 2010 – diciembre de 2012", "2010-01", "2012-12"),
        ("out/2016 até atual", "2016-10", "None"),
        ("dal maggio 2011 al giugno 2013", "2011-05", "2013-06"),
        ("mrt. 2020 t/m heden", "2020-03", "None"),
    ],
)
def test_a_range_is_read_as_it_is_written(text, began, ended):
    assert read(f"Cooper, Quay Casks | {text}") == [("range", began, ended)]


@pytest.mark.parametrize("text", ["555-2019-77", "$2019", "ISO 9001", "a 24/7 desk", "Room 2010B", "grew by 2000%"])
def test_other_numbers_are_no_range(text):
    assert [each for each in read(text) if each[0] == "range"] == []


def test_half_a_range_is_marked_as_such():
    assert read("Summer 2015") == [("single", "2015", "None")]
    assert read("Jan 2015 –") == [("open", "2015-01", "None")]
    assert read("2024-09 —") == [("open", "2024-09", "None")]
    assert read("Present") == [("now", "None", "None")]


def test_one_clear_date_settles_the_order_of_day_and_month():
    assert is_day_first("03/04/2011 - 28/02/2013")
    assert not is_day_first("03/04/2011 - 02/28/2013")
    assert read("03/04/2011 - 05/02/2013", day_first=True) == [("range", "2011-04", "2013-02")]


@pytest.mark.parametrize(
    ("degree", "level"),
    [
        ("B. Tech", DegreeLevel.BACHELOR),
        ("B.S./M.S.", DegreeLevel.MASTER),
        ("Master's degree", DegreeLevel.MASTER),
        ("BS-Biology", DegreeLevel.BACHELOR),
        ("Ph. D.", DegreeLevel.DOCTORATE),
        ("Associate of Applied Science", DegreeLevel.ASSOCIATE),
        ("High School Diploma", DegreeLevel.SECONDARY),
        ("Laurea magistrale", DegreeLevel.MASTER),
        ("Certificate", DegreeLevel.UNKNOWN),
    ],
)
def test_a_degree_has_a_level(degree, level):
    assert level_of(degree) == level


def test_each_language_keeps_its_own_level():
    assert languages_in("Deutsch (Muttersprache), Englisch: C1, Polnisch") == [
        ("German", "Muttersprache", Fluency.NATIVE),
        ("English", "C1", Fluency.FLUENT),
        ("Polish", "", Fluency.UNKNOWN),
    ]
    spoken = languages_in("Fluent in Thai and Hindi; basic Korean")
    assert [each.fluency for each in spoken] == [Fluency.FLUENT, Fluency.FLUENT, Fluency.BASIC]
