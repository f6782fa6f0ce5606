"""The order of those who fit, and of those who nearly do."""

import pytest
from resumes import ODILE, PAVEL, QUINN, RESUMES, SOREN, TALIA, in_order


def test_long_and_recent_work_comes_first_then_a_bare_listing_then_a_passing_mention(applicants):
    matches = applicants.find("skill:payroll").matches
    assert in_order(matches) == [ODILE, PAVEL, QUINN, TALIA]
    assert matches[0].why.endswith("years, two jobs, current")
    assert [match.why for match in matches[2:]] == ["listed", "mentioned in passing"]


def test_described_work_is_quoted_before_a_listing(applicants):
    assert applicants.find("skill:payroll").matches[0].quotes[0].text.startswith("Run the payroll")


def test_a_wish_that_is_met_outranks_stronger_evidence(applicants):
    matches = applicants.find("skill:payroll PREFER location:france").matches
    assert in_order(matches) == [QUINN, ODILE, PAVEL, TALIA]
    assert "france" in matches[0].why


def test_the_person_to_whom_a_subject_is_central_comes_first(indexed):
    busy = "Abel keeps bees for honey in the summer. He mends clocks. He teaches chess. He restores old boats."
    files = {"a.txt": f"Abel Ashgrove\n{busy}", "z.txt": "Zora Vikander\nZora keeps bees for honey in the summer."}
    assert in_order(indexed(files).find("skill:bees").matches) == ["Zora Vikander", "Abel Ashgrove"]


def test_a_limit_cuts_the_list_and_changes_nothing_else(applicants):
    assert applicants.find("payroll", limit=2).matches == applicants.find("payroll", limit=None).matches[:2]


def test_a_possible_match_is_the_nearest_miss(applicants):
    assert in_order(applicants.find("skill:payroll[years>=8]").related)[0] == QUINN


@pytest.mark.parametrize("query", ["skill:payroll", "python OR cuda", "title:auditor PREFER location:leeds", "*"])
def test_scores_fall_down_the_list_and_lie_between_0_and_1(applicants, query):
    scores = [match.score for match in applicants.find(query).matches]
    assert scores == sorted(scores, reverse=True)
    assert 0 <= scores[-1] <= scores[0] <= 1


def test_exchanging_names_moves_no_score_at_all(applicants, indexed):
    def scores(assistant):
        queries = ("skill:payroll", "python OR cuda", "employer:kpmg", "experience>=3", 'about:"checks the books"')
        found = {query: assistant.find(query, limit=None).matches for query in queries}
        found |= {text: assistant.search(text) for text in ("looks after patients", "a strong leader", "Marchetti")}
        return {(asked, match.person.sources[0]): match.score for asked in found for match in found[asked]}

    exchanged = {ODILE: SOREN, SOREN: ODILE, PAVEL: TALIA, TALIA: PAVEL}
    files = {}
    for file, text in RESUMES.items():
        name, rest = text.split("\n", 1)
        files[file] = f"{exchanged.get(name, name)}\n{rest}"
    assert scores(indexed(files)) == scores(applicants)


def test_the_strongest_is_the_first_of_that_order_with_the_reason(applicants):
    best = applicants.ask("Who is strongest in payroll?").matches[0]
    assert (best.person.name, best.why) == (ODILE, applicants.find("skill:payroll").matches[0].why)


def test_whoever_did_the_deed_comes_first(indexed):
    user = "Per Aune\nPer builds all his maps with Tilewright. He teaches Tilewright too."
    assistant = indexed({"a.txt": user, "b.txt": "Una Voigt\nUna keeps bees. Long ago she wrote Tilewright."})
    assert [match.person.name for match in assistant.ask("Who wrote Tilewright?").matches] == ["Una Voigt", "Per Aune"]
