"""Each relation: who meets it, by which words, and who only nearly does."""

import pytest
from people import names
from resumes import NOW, ODILE, PAVEL, QUINN, RHEA, SOREN, TALIA, said


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("skill:netsuite", {ODILE: ["close the books in NetSuite"], PAVEL: ["timesheets into NetSuite"]}),
        ("skill:salesforce", {QUINN: ["Salesforce, Negotiation"]}),
        ("skill:cuda", {SOREN: ["Write CUDA kernels"]}),
        ("cuda", {SOREN: ["Write CUDA kernels"], QUINN: ["competitors use CUDA"]}),
        ("skill:netsuite[ago<=0]", {ODILE: ["in NetSuite", f"Jan {NOW - 3} - Present"]}),
        (f"skill:netsuite[used<{NOW - 5}]", {PAVEL: ["into NetSuite", f"Dec {NOW - 7}"]}),
        (
            "skill:payroll[years>=8]",
            {ODILE: ["Run the payroll", f"Jan {NOW - 3} - Present", "payroll controls", f"Jan {NOW - 9} - Dec"]},
        ),
        ("title:auditor", {ODILE: ["Auditor, KPMG"], PAVEL: ["Auditor, Quayside"]}),
        ("title:RN", {TALIA: ["Registered Nurse"]}),
        ("former_title:auditor", {ODILE: ["Auditor, KPMG"]}),
        ('job[title:auditor, employer:"big four"]', {ODILE: ["Auditor, KPMG"]}),
        ("job[current, years<3]", {PAVEL: [f"Jan {NOW - 1} - Present"]}),
        (f"job[employer:kpmg, during={NOW - 5}]", {ODILE: [f"KPMG, Jan {NOW - 9} - Dec {NOW - 4}"]}),
        ("experience>=9", {TALIA: [f"Jan {NOW - 12} - Present"], ODILE: [f"Jan {NOW - 9}", f"Jan {NOW - 3}"]}),
        ("team>=1", {ODILE: ["team of 6"], RHEA: ["Supervise the reception staff"]}),
        ("location:norway", {SOREN: ["Bergen"], TALIA: ["Oslo"]}),
        ("certified:cpa", {ODILE: ["Certified Public Accountant"]}),
        ("certified:cpa[pending]", {PAVEL: ["in progress"]}),
        ("education[level>=master]", {ODILE: ["MSc"]}),
        ('school:"leeds university"', {PAVEL: ["University of Leeds"]}),
        ("speaks:german[level>=fluent]", {ODILE: ["German (fluent)"]}),
        ("time*ets OR negoti?tion", {PAVEL: ["timesheets"], QUINN: ["Negotiation"]}),
        ("review NEAR/3 ward*", {PAVEL: ["Review purchasing in the wards"]}),
        (
            "title:accountant skill:netsuite location:leeds degree:master certified:cpa speaks:german",
            {ODILE: ["Senior Accountant", "NetSuite", "Leeds", "MSc", "CPA", "German"]},
        ),
    ],
)
def test_each_match_is_quoted_with_the_words_that_show_it(applicants, query, shown):
    quoted = {match.person.name: said(match) for match in applicants.find(query).matches}
    assert quoted.keys() == shown.keys()
    assert [(name, words) for name in shown for words in shown[name] if words not in quoted[name]] == []


@pytest.mark.parametrize(
    ("query", "name", "words", "reason"),
    [
        ("skill:salesforce", RHEA, "Office Manager, Salesforce", "only mentions"),
        ("skill:payroll", RHEA, "Liaised with payroll", "only mentions"),
        ("skill:python", RHEA, "Recruited Python developers", "only mentions"),
        ("skill:nursing", QUINN, "auditors and nurses", "only mentions"),
        ("skill:cuda", QUINN, "competitors use CUDA", "only mentions"),
        ("skill:netsuite", SOREN, "never used NetSuite", "denies"),
        ("skill:payroll[years>=8]", QUINN, "Payroll, Salesforce", "possible"),
        ("title:nurse", QUINN, "auditors and nurses", "only mentions"),
        ("job[title:auditor, employer:kpmg]", PAVEL, "KPMG", "not in one job"),
        ("job[title:nurse, employer:kpmg]", ODILE, "Auditor, KPMG", "another title"),
        ("team>=5", RHEA, "Supervise the reception staff", "no number"),
        ("current_employer:kpmg", ODILE, "KPMG", "in the past"),
        ("certified:cpa", PAVEL, "in progress", "working towards"),
        ("speaks:german[level>=fluent]", PAVEL, "German (basic)", "another level"),
    ],
)
def test_words_that_do_not_show_the_condition_make_a_near_miss(applicants, query, name, words, reason):
    answer = applicants.find(query)
    assert name not in names(answer.matches)
    [miss] = (match for match in answer.related if match.person.name == name)
    assert words in miss.quotes[0].text
    assert reason in miss.reason
    assert miss.missing == [answer.conditions[0].label]


@pytest.mark.parametrize("query", ['"payroll of clients"', '"chips graphics"', 'title:"retail auditor"'])
def test_a_phrase_is_never_met_by_its_scattered_words(applicants, query):
    assert applicants.find(query).total == 0


@pytest.mark.parametrize(
    ("bio", "is_held"),
    [
        ("As a CISA, I review controls.", True),
        ("Her credentials, earned at night school, run to ITIL, CISA and more.", True),
        ("Her employer is a CISA training provider.", False),
        ("She is preparing for several certifications: ITIL, CISA.", False),
    ],
)
def test_a_credential_in_a_bio(indexed, bio, is_held):
    assistant = indexed({"a.txt": f"Una Voigt\n{bio}", "b.txt": "Per Aune\nCertifications\nCISA, 2020"})
    assert ("Una Voigt" in names(assistant.find("certified:CISA").matches)) == is_held
