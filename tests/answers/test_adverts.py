import pytest
from people import BRUNO, DAGNY, EMEKA, names
from resumes import ODILE, PAVEL, QUINN, RHEA, TALIA, in_order

from whoknows import Condition, InvalidError

ADVERT = """Senior Accountant

Harbour Foods feeds half the county.

Requirements:
- 3+ years of payroll
- Experience with NetSuite
- CPA
- Must be under 35

Nice to have:
- Fluent German

We offer a pension and free lunches. Apply by 2 May."""
ABSTRACT = "Abstract: We use satellite images to show how warm seas make coral reefs bleach.\n"


def cells(answer, label, kind="cells"):
    [row] = (row for row in answer.grid if row.label == label)
    return {name: quote.text for name, quote in zip(in_order(answer.matches), getattr(row, kind), strict=True) if quote}


def everyone(assistant):
    return [person.id for person in assistant.people()]


def test_an_advert_becomes_conditions_and_those_who_meet_most_come_first(applicants):
    answer = applicants.ask(ADVERT)
    assert [(each.label, each.required) for each in answer.conditions] == [
        ("3+ years of payroll", True),
        ("Experience with NetSuite", True),
        ("CPA", True),
        ("Fluent German", False),
    ]
    assert (in_order(answer.matches)[0], answer.matches[0].missing) == (ODILE, [])
    assert answer.summary.startswith("1 of 6 people meets all 3")
    assert "%" not in answer.text
    assert names(applicants.find(answer.query).matches) == names(answer.matches)


def test_a_line_that_selects_by_age_is_named_and_the_rest_runs(applicants):
    answer = applicants.ask(ADVERT)
    assert answer.status == "answered"
    assert any("age" in note and "under 35" in note for note in answer.notes)


def test_a_cell_is_met_only_with_its_years_and_its_state(applicants):
    answer = applicants.screen(applicants.ask(ADVERT).conditions, people=everyone(applicants))
    payroll = cells(answer, "3+ years of payroll")
    assert set(payroll) == {ODILE}
    assert "payroll" in payroll[ODILE]
    assert "Jan" in payroll[ODILE]
    assert QUINN in cells(answer, "3+ years of payroll", "possible")
    assert set(cells(answer, "Experience with NetSuite")) == {ODILE, PAVEL}
    assert set(cells(answer, "CPA")) == set(cells(answer, "Fluent German")) == {ODILE}
    assert not cells(answer, "CPA", "possible")
    assert answer.matches[in_order(answer.matches).index(PAVEL)].missing == ["3+ years of payroll", "CPA"]


def test_a_passing_mention_is_only_possible_and_says_so(applicants):
    answer = applicants.screen("skill:payroll", people=[TALIA, ODILE, RHEA])
    assert set(cells(answer, "knows payroll")) == {ODILE}
    assert TALIA in cells(answer, "knows payroll", "possible")
    assert "possible: mentioned in passing" in answer.text


def test_words_apart_must_belong_together(indexed):
    said = {
        "Managed budgets, rotas and projects.": True,
        "Managed three large projects for the council.": True,
        "Project management for a builder.": True,
        "Managed the canteen; took photographs of projects.": False,
        "Managed large project archives.": False,
    }
    people = {
        f"Una {surname}": text for surname, text in zip(["Ash", "Birch", "Cole", "Dunn", "Eyre"], said, strict=True)
    }
    assistant = indexed({f"{at}.txt": f"{name}\n\n{text}" for at, (name, text) in enumerate(people.items())})
    condition = Condition("Managing projects", 'skill:"managing projects"[loose]', required=True)
    met = cells(assistant.screen([condition], people=list(people)), "Managing projects")
    assert set(met.values()) == {text for text, is_shown in said.items() if is_shown}


def test_an_adverts_exclusion_holds_for_everyone_who_is_shown(applicants):
    answer = applicants.ask(f"{ADVERT}\nNo candidates from Tarnwell Systems.")
    assert PAVEL in names(answer.matches)
    assert ODILE not in names([*answer.matches, *answer.related])


def test_edited_conditions_are_screened_again(applicants):
    kept = [each for each in applicants.ask(ADVERT).conditions if "NetSuite" in each.label]
    answer = applicants.screen(kept)
    assert (names(answer.matches), len(answer.grid)) == ({ODILE, PAVEL}, 1)
    assert applicants.ask("Which of them live in Leeds?", context=answer.context).total == 1


@pytest.mark.parametrize(("conditions", "people"), [([], None), ("skill:(", None), ("skill:payroll", [])])
def test_screening_with_nothing_to_check_is_an_error(applicants, conditions, people):
    with pytest.raises(InvalidError):
        applicants.screen(conditions, people=people)


def test_screening_by_a_characteristic_is_declined(applicants):
    assert applicants.screen("female").status == "declined"


def test_requirements_past_the_limit_are_named(applicants):
    answer = applicants.ask("Requirements:\n" + "".join(f"- Knowledge of Tool{at}x\n" for at in range(62)))
    assert len(answer.conditions) == 60
    assert any("Tool60x" in note and "Tool61x" in note for note in answer.notes)


def test_an_abstract_finds_as_many_reviewers_as_were_asked_for(team):
    assert {DAGNY, EMEKA} <= names(team.ask(ABSTRACT + "Who could review this?").matches)
    assert len(team.ask(ABSTRACT + "One reviewer, please.").matches) == 1


@pytest.mark.parametrize(
    "request_",
    [
        "Two reviewers, nobody from the University of Bergen.",
        "Reviewers please, not Dagny Holt.",
        "Author: Dagny Holt\nFind reviewers, but not the author.",
    ],
)
def test_an_abstracts_exclusions_hold(team, request_):
    answer = team.ask(ABSTRACT + request_)
    assert EMEKA in names(answer.matches)
    assert DAGNY not in names([*answer.matches, *answer.related])
    assert DAGNY not in names(team.find(answer.query).matches)


def test_an_unnamed_author_is_known_by_their_own_words(team):
    answer = team.ask(
        "Abstract: Bruno is a site reliability engineer at Tarnwell Systems with 12 years of experience.\n"
        "Two reviewers, not the author."
    )
    assert BRUNO not in names([*answer.matches, *answer.related])
    assert any("No author is named" in note for note in answer.notes)


@pytest.mark.parametrize(
    ("title", "work", "is_met"),
    [
        ("Sales Manager", "Opened forty accounts.", True),
        ("Branch Manager", "Ran sales across the county.", True),
        ("Accountant", "Prepared the monthly reports for the head of sales.", False),
    ],
)
def test_one_line_about_a_field_does_not_give_it_the_years_of_a_job(indexed, title, work, is_met):
    assistant = indexed({"a.txt": f"Una Ash\n\nExperience\n{title}, Tarnwell Ltd, Jan 2010 - Dec 2019\n- {work}\n"})
    [row] = assistant.screen("skill:sales[years>=5]", people=["Una Ash"]).grid
    assert (bool(row.cells[0]), bool(row.possible[0])) == (is_met, not is_met)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("skill:Salesforce", "Supported a sales force of 300."),
        ('skill:"call center"', "Reviewed letters written by call center agents."),
        ("skill:Java", "Knows Java script and HTML."),
        ("skill:teaching", "Thanks to the chef who taught me."),
        ("skill:agile", "Speed and agility."),
        ('skill:"pest control"', "Pest Control Workshop"),
        ("certified:CPA", "Certifications\nCertified Phlebotomy Assistant"),
        ("certified:CPA", "CPA license revoked in 2019."),
        ("certified:teaching", "Actively joined in teaching weeks."),
        ("education[subject:art]", "Education\nBachelor of Arts in Economics, Leeds University, 2010"),
    ],
)
def test_words_that_are_about_something_else_meet_no_cell(indexed, query, text):
    assistant = indexed({"a.txt": f"Una Ash\n\n{text}\n"})
    assert assistant.screen(query, people=["Una Ash"]).grid[0].cells == [None]
