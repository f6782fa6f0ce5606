import pytest
from people import write

from whoknows import Assistant

ASTRID, BASIL, CLEO, DOV, ESME = "Astrid Quill", "Basil Norcott", "Cleo Vantongeren", "Dov Perrault", "Esme Okonedo"
FILES = {
    "astrid.txt": """Astrid Quill

Experience
Architect, Fernleigh Bank, 2020 - present
Senior Developer, Corvid Labs, 2017 - 2020
- Wrote Rust.
Developer, Corvid Labs, Mar 2012 - Jan 2017
""",
    "basil.txt": "Basil Norcott\n\nBasil joined Corvid Labs in 2021 as a tester. He left Fernleigh Bank in 2019.",
    "cleo.txt": "Cleo Vantongeren\n\nCleo is a designer at Corvid Labs. She joined the Kubernetes project in 2021.",
    "dov.txt": "Dov Perrault\n\nDov worked at Corvid Labs from 2008 to 2013. In 2014 he joined Fernleigh Bank.",
    "esme.txt": "Esme Okonedo\n\nEsme is a nurse. She used software from Corvid Labs in 2015.",
}
QUESTIONS = {
    "Who joined Corvid Labs?": {ASTRID, BASIL, CLEO, DOV},
    "Who was hired by Fernleigh Bank?": {ASTRID, BASIL, DOV},
    "Who joined the Kubernetes project?": {CLEO},
    "Who worked at Corvid Labs in 2015?": {ASTRID},
    "who was at corvid labs in 2013": {ASTRID, DOV},
    "In 2023, who was at Corvid Labs?": {BASIL},
    "Who worked at Corvid Labs between 2018 and 2022?": {ASTRID, BASIL},
    "Who worked for Corvid Labs 2009-2011?": {DOV},
    "Who worked at Corvid Labs before 2012?": {DOV},
    "Who worked at Corvid Labs or Fernleigh Bank in 2016?": {ASTRID, DOV},
    "Who was at Corvid Labs in 2013 and knows Rust?": {ASTRID},
    "Who was at Corvid Labs in 2013 and at Fernleigh Bank in 2015?": {DOV},
    "Who was at Corvid Labs in 2009 or 2022?": {BASIL, DOV},
    "Who worked at Corvid Labs in March 2015?": {ASTRID},
    "Who was at Corvid Labs last year?": {BASIL},
    "Who worked at Corvid Labs until 2013?": {DOV},
    "Who has been at Fernleigh Bank since 2016?": {DOV},
    "Who joined Corvid Labs in 2021?": {BASIL},
    "Who joined Corvid Labs after 2012?": {BASIL},
    "Who joined Fernleigh Bank since 2014?": {ASTRID, DOV},
    "Who left Corvid Labs before 2020?": {DOV},
    "Who left Fernleigh Bank in 2019?": {BASIL},
    "Who left Corvid Labs for Fernleigh Bank in 2020?": {ASTRID},
}


@pytest.fixture(scope="module")
def staff(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dated")
    with Assistant(folder / "index") as assistant:
        assistant.sync(write(folder / "documents", FILES))
        yield assistant


@pytest.mark.parametrize(("question", "expected"), QUESTIONS.items())
def test_years_are_asked_of_the_job(staff, question, expected):
    assert {match.person.name for match in staff.ask(question).matches} == expected


def test_a_promotion_is_neither_joining_nor_leaving(staff):
    assert [staff.ask(f"Who {verb} Corvid Labs in 2017?").status for verb in ("joined", "left")] == ["not_found"] * 2


def test_the_quote_is_of_the_post_held_then_and_a_job_without_dates_is_set_apart(staff):
    answer = staff.ask("Who worked at Corvid Labs in 2015?")
    assert "Corvid Labs in 2015" in answer.reading
    assert [quote.text for quote in answer.matches[0].quotes] == ["Developer, Corvid Labs, Mar 2012 - Jan 2017"]
    assert {match.person.name: match.reason for match in answer.related}[CLEO].startswith("possible, but no dates")


def test_years_carry_over_to_another_employer_and_to_one_person(staff):
    swapped = staff.ask("What about Fernleigh Bank?", context=staff.ask("Who was at Corvid Labs in 2015?").context)
    assert [match.person.name for match in swapped.matches] == [DOV]
    assert [staff.ask(f"Was Astrid at Corvid Labs in {year}?").value for year in (2015, 2010)] == ["yes", None]


@pytest.mark.parametrize(
    ("when", "value"),
    [
        ("in 2015", "Corvid Labs"),
        ("before 2020", "Corvid Labs"),
        ("last year", "Fernleigh Bank"),
        ("between 2018 and 2022", "Fernleigh Bank; Corvid Labs"),
        ("in 2005", None),
    ],
)
def test_where_someone_worked_then_is_read_from_their_dates(staff, when, value):
    assert staff.ask(f"Where did Astrid work {when}?").value == value
