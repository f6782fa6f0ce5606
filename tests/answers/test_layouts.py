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
}
PIA, JOSS, NIA, ABE, AMAL, RUNA = (
    "Pia Ramstad",
    "Joss Meulen",
    "Nia Orlov",
    "Abe Lindgren",
    "Amal Haddow",
    "Runa Sether",
)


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
    ],
)
def test_facts(mixed, question, value):
    assert mixed.ask(question).value == value


def test_people_may_be_counted_of_one_person(mixed):
    assert "28" in mixed.ask("How many people does Amal lead?").value


def test_a_typo_inside_a_term_gets_a_suggestion(mixed):
    assert "“electron microscopy”" in mixed.ask("who does electron microscpy").text
