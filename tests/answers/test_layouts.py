import pytest
from people import names, write

from whoknows import Assistant

FILES = {
    "team.html": """<title>Our team | Heron Analytics</title><h1>Meet the flock</h1>
<p>Heron Analytics is a small consultancy.</p>
<h3>Pia Ramstad</h3><p>Chief Technology Officer</p><p>Pia writes Rust. She holds an LLB from Quay University.</p>
<h3>Joss Meulen</h3><p>Data Scientist</p><p>Joss came to us from the Met Office. He does electron microscopy.</p>
<h3>Nia Orlov</h3><p>Designer at Globex</p><p>Nia is a doctoral candidate, funded by Wellcome.</p>
<h2>Alumni</h2><h3>Abe Lindgren</h3><p>Software Engineer</p><p>Abe wrote our first compiler. PhD Cambridge.</p>""",
    "profile.txt": """Top Skills
Salesforce
Negotiation

Languages
Arabic
French
English

Amal Haddow
VP of Sales at Verdant Labs
Boston, Massachusetts, United States

Experience
Verdant Labs
VP of Sales
July 2024 - Present
Leads 28 people across North America.
Sales Director
April 2020 - June 2024

Education
McGill University
""",
    "notice.txt": """ENERGY SEMINAR SERIES
Title: Power from the tide
Speaker: Runa Sether
Affiliation: Head of Engineering, Tidewell Energy
Location: Room 5
Abstract
Tidal turbines are predictable but hard to maintain.
""",
    "meetup.md": """# Mapping caves
**Speaker:** Ylva Kerr, Surveyor at Karst Ltd

## Details
A talk on lidar underground.

## About the speaker
Ylva Kerr is one of our beekeepers. Her PhD at the University of Oxford was supervised by Tove Lindahl.
She won a gold medal for cartography, and runs safety briefings.
""",
    "board.html": """<header><ul><li>Jobs</li><li>Pricing</li></ul></header><h1>Otto Brandl</h1>
<p>Firmware Engineer at Karst Ltd</p><p>Graz, Austria</p><h2>Work</h2>
<p>Firmware Engineer, Karst Ltd, 2019 - present</p><p>Maintains a fleet of 350 flood sensors in the Alps.</p>
<p>Technician, Oxford Instruments, 2011 - 2019</p><p>Calibrated the cryostats for a dozen laboratories.</p>""",
}
PIA, JOSS, NIA, ABE, AMAL, RUNA = (
    "Pia Ramstad",
    "Joss Meulen",
    "Nia Orlov",
    "Abe Lindgren",
    "Amal Haddow",
    "Runa Sether",
)
YLVA, OTTO = "Ylva Kerr", "Otto Brandl"


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layouts")
    with Assistant(folder / "index") as assistant:
        assistant.sync(write(folder / "documents", FILES))
        yield assistant


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who works at Heron Analytics?", {PIA, JOSS}),
        ("How many people does Heron Analytics have?", {PIA, JOSS}),
        ("Who came to us from the Met Office?", {JOSS}),
        ("Who is based in Boston?", {AMAL}),
        ("Who works at Tidewell Energy?", {RUNA}),
        ("anyone with a law degree", {PIA}),
        ("Who are the PhD students?", {NIA}),
        ("Who has a PhD from Cambridge?", {ABE}),
        ("people with a Cambridge PhD", {ABE}),
        ("funded by Wellcome or Leverhulme", {NIA}),
        ("anyone who's held the title Sales Director", {AMAL}),
        ("Who uses Rust for their services?", {PIA}),
        ("Who knows lidar?", {YLVA}),
        ("Who is based in Austria?", {OTTO}),
        ("Oxford alumni", {YLVA}),
        ("Any beekeepers who work at Karst?", {YLVA}),
        ("who was it that won a gold medal", {YLVA}),
        ("Does Ylva offer safety briefings?", {YLVA}),
        ("Give me a short bio of Ylva for the programme", {YLVA}),
    ],
)
def test_lists(mixed, question, expected):
    assert names(mixed.ask(question).matches) == expected


@pytest.mark.parametrize(
    ("question", "value"),
    [
        ("What is Runa's job?", "Head of Engineering"),
        ("What's the title of Runa's seminar?", "Power from the tide"),
        ("When did Amal join Verdant Labs?", "April 2020"),
        ("Which university awarded Pia her degree?", "Quay University"),
        ("who supervised Ylva's PhD", "Tove Lindahl"),
    ],
)
def test_facts(mixed, question, value):
    assert mixed.ask(question).value == value


def test_people_may_be_counted_of_one_person(mixed):
    assert "28" in mixed.ask("How many people does Amal lead?").value


def test_a_typo_inside_a_term_gets_a_suggestion(mixed):
    assert "“electron microscopy”" in mixed.ask("who does electron microscpy").text


def test_a_name_counts_inside_a_clause(mixed):
    assert "350" in mixed.ask("How big is the sensor fleet Brandl maintains?").value


def test_what_someone_did_at_a_firm_is_their_post_and_its_duties(mixed):
    answer = mixed.ask("What did Otto do at Karst?")
    assert answer.value == "Firmware Engineer"
    assert [quote.text for quote in answer.matches[0].quotes][1:] == [
        "Maintains a fleet of 350 flood sensors in the Alps."
    ]
