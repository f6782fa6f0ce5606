"""Titles, places and organisations, from the documents through to an answer."""

import pytest
from people import names, write

from whoknows import Assistant, Settings

ANA, BEN, CARA, DOV = "Ana Quiroga", "Ben Thorley", "Cara Lindqvist", "Dov Perlmutter"
ELI, FAY, GIL, HUI = "Eli Nakamura", "Fay Okonkwo", "Gil Ferrante", "Hui Vandermeer"
STAFF = f"""Name,Title,Company,Location,University
{ANA},Staff Accountant,Ernst & Young LLP,"Palo Alto, CA",Delft University of Technology
{BEN},Finance Director,EY,"Sacramento, CA",TU Delft
{CARA},Sr. RN,Quayside Hospital,Zürich,University of Leeds
{DOV},Nurse Recruiter,PricewaterhouseCoopers,"Cambridge, MA",Harvard University
{ELI},Wine Steward,Tarnwell Hotels Ltd,York,
{FAY},SWE,Hewlett Packard Enterprise,"Leeds, UK",
{GIL},Engineering Manager,Brightloom,Doha,
{HUI},Sommelier,TARNWELL HOTELS,"Nowhereton, Kansas",
"""


@pytest.fixture(scope="module")
def staff(tmp_path_factory):
    root = tmp_path_factory.mktemp("staff")
    with Assistant(root / "index") as assistant:
        assistant.sync(write(root / "documents", {"staff.csv": STAFF}))
        yield assistant


@pytest.mark.parametrize(
    ("query", "people"),
    [
        ("title:accountants", {ANA}),
        ('title:"registered nurse"', {CARA}),
        ("title:nurse", {CARA}),
        ('title:"software engineer"', {FAY}),
        ("title:manager[or_above]", {BEN, GIL}),
        ("location:california", {ANA, BEN}),
        ("location:MA", {DOV}),
        ('location:"bay area"', {ANA}),
        ('location:"greater boston"', {DOV}),
        ("location:dach", {CARA}),
        ('location:"the gulf"', {GIL}),
        ("location:emea", {CARA, ELI, FAY, GIL}),
        ("location:nowhereton", {HUI}),
        ("location:leeds[within=30mi]", {ELI, FAY}),
        ("location:leeds[within=30km]", {FAY}),
        ('employer:"ernst and young"', {ANA, BEN}),
        ("employer:hpe", {FAY}),
        ('employer:"big four"', {ANA, BEN, DOV}),
        ('school:"tu delft"', {ANA, BEN}),
        ('school:"ivy league"', {DOV}),
    ],
)
def test_a_name_finds_what_it_stands_for(staff, query, people):
    assert names(staff.find(query).matches) == people


@pytest.mark.parametrize(
    ("query", "widened"),
    [
        ("title:rn", "registered nurse"),
        ("title:manager[or_above]", "director"),
        ("location:dach", "Germany, Austria, Switzerland"),
        ('location:"bay area"', "within 85 km of Oakland"),
        ('employer:"big four"', "Deloitte, PwC, EY, KPMG"),
    ],
)
def test_the_reading_says_what_a_term_was_widened_to(staff, query, widened):
    assert widened in staff.find(query).reading


def test_freelance_is_self_employed_whether_the_title_says_it_or_the_employer(indexed):
    rows = [f"{ANA},Freelance Illustrator,", f"{BEN},Illustrator,Self-employed", f"{CARA},Plumber,Freelance"]
    assistant = indexed({"staff.csv": "\n".join(["Name,Title,Company", *rows, f"{DOV},Illustrator,Brightloom"])})
    for query in ("employer:self-employed", "employer:freelance", "title:freelancers"):
        assert names(assistant.find(query).matches) == {ANA, BEN, CARA}
    assert names(assistant.find('title:"self-employed illustrator"').matches) == {ANA, BEN}


def test_the_nearest_home_comes_first(staff):
    assert [match.person.name for match in staff.find("location:leeds[within=50km]").matches] == [FAY, ELI]


def test_a_distance_that_cannot_be_measured_is_not_passed_over(staff):
    answer = staff.find("location:nowhereton[within=5000km]")
    assert names(answer.matches) == {HUI}
    assert any("on the map" in note for note in answer.notes)


def test_users_add_their_own_groups_and_places_without_indexing_again(indexed, tmp_path):
    groups, aliases = tmp_path / "organisations.txt", tmp_path / "aliases.txt"
    aliases.write_text("head office = Leeds\n")
    assistant = indexed({"staff.csv": STAFF}, Settings(aliases=aliases))
    groups.write_text("Our rivals > Brightloom, Tarnwell Hotels\nBig Four > Quayside Hospital\n")
    assert names(assistant.find('location:"head office"').matches) == {FAY}
    with Assistant(tmp_path / "own-0" / "index", settings=Settings(organisations=groups)) as extended:
        assert names(extended.find('employer:"our rivals"').matches) == {ELI, GIL, HUI}
        assert names(extended.find('employer:"big 4"').matches) == {ANA, BEN, CARA, DOV}


def test_military_service_is_a_job_in_the_forces(indexed):
    assistant = indexed(
        {
            "a.txt": "Una Ash\n\nExperience\nMedic, United States Army, 2010 - 2016\n",
            "b.txt": "Bo Birch\n\nExperience\nClerk, Tarnwell Ltd, 2010 - 2016\n- Administered military leave.\n",
        }
    )
    assert [match.person.name for match in assistant.ask("Who has military experience?").matches] == ["Una Ash"]
