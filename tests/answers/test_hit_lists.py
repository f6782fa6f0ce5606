"""How the answer to a query is put."""

import pytest
from people import names
from resumes import NOW, ODILE, PAVEL, QUINN, RESUMES, TALIA, said


def test_the_headline_counts_those_who_fit_and_those_who_miss_one_condition(applicants):
    answer = applicants.find("skill:payroll certified:cpa")
    assert answer.summary == "1 of 6 people fits. 3 more miss one condition."
    assert {match.person.name: match.missing for match in answer.related} == {
        name: ["holds cpa"] for name in (PAVEL, QUINN, TALIA)
    }
    assert all("payroll" in said(match).lower() for match in answer.related)


def test_an_exclusion_holds_for_near_misses_too(applicants):
    answer = applicants.find("skill:payroll certified:cpa NOT employer:quayside")
    assert (names(answer.matches), names(answer.related)) == ({ODILE}, {QUINN})
    assert any("no proof" in note for note in answer.notes)


def test_each_condition_can_be_run_alone(applicants):
    answer = applicants.find("(title:auditor OR title:nurse) PREFER speaks:german NOT location:norway")
    assert [(each.label, each.required) for each in answer.conditions] == [
        ("has worked as auditor or has worked as nurse", True),
        ("preferably speaks german", False),
        ("not: is based in norway", True),
    ]
    alone = [names(applicants.find(each.query).matches) for each in answer.conditions]
    assert set.intersection(*alone) == names(answer.matches) == {ODILE, PAVEL}


def test_the_reading_says_what_a_term_was_widened_to(applicants):
    assert "KPMG" in applicants.find('employer:"big four"').reading


def test_a_person_is_read_back_by_name_and_not_by_id(applicants):
    [odile] = applicants.find("certified:cpa").matches
    assert applicants.find(f"NOT person:{odile.person.id}").conditions[0].label == f"not: is {ODILE}"


@pytest.mark.parametrize(
    ("query", "note"),
    [
        ("skill:netsuiet", "Did you mean “NetSuite”"),
        ("column[shift:night]", "No document has the field or column"),
        ('person:"Zed Nobody"', "Nobody in the index is called"),
    ],
)
def test_an_empty_answer_names_its_likely_cause(applicants, query, note):
    answer = applicants.find(query)
    assert answer.status == "not_found"
    assert any(note in each for each in answer.notes)


def test_an_old_document_is_named(indexed):
    old = f"Last updated: March {NOW - 4}\n" + RESUMES["talia.txt"]
    answer = indexed({"talia.txt": old, "pavel.txt": RESUMES["pavel.txt"]}).find("current_employer:quayside")
    [note] = (note for note in answer.notes if "two years old" in note)
    assert (answer.total, TALIA in note, PAVEL in note) == (2, True, False)
