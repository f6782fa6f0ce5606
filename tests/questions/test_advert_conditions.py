"""From an advert's text to its conditions, with no index."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whoknows.query import parse_query
from whoknows.questions.adverts import compile_advert, is_advert

LAYOUTS = {
    "bullets": """Lift Engineer

Skyhoist has kept Leeds moving since 1950.

What you'll do
- Service and repair passenger lifts

What you'll need
- Hydraulics
- Fault finding

Nice to have
- Welding

Why join us
- A van of your own
- Free boots

Skyhoist is an equal opportunity employer, and hires regardless of age or sex. Apply by 2 May.""",
    "numbers": """LIFT ENGINEER
ESSENTIAL CRITERIA
1.1 Hydraulics
1.2 Fault finding
DESIRABLE CRITERIA
2.1 Welding
Closing date: 2 May""",
    "one line": "We're hiring a Lift Engineer! Requirements: (i) Hydraulics (ii) Fault finding. Preferred: Welding. "
    "Benefits: a van, free boots.",
    "symbols": "Lift Engineer wanted 🔧 You have: ✅ Hydraulics ✅ Fault finding. Welding is a plus. We offer a van.",
    "table": "Lift Engineer\nCriteria | Essential/Desirable\nHydraulics | E\nFault finding | E\nWelding | D",
    "prose": "Skyhoist is looking for a Lift Engineer to join its team in Leeds. You will service passenger lifts. "
    "You must have experience of hydraulics and fault finding, and welding would be an advantage. "
    "We offer a van and free boots. Send your CV by 2 May.",
    "capitals": "LIFT ENGINEER WANTED\nMUST HAVE HYDRAULICS\nMUST HAVE FAULT FINDING\nWELDING A PLUS\nWEEKLY PAY.",
    "questions": "Lift Engineer\nQ: What do I need?\nA: Hydraulics and fault finding.\nQ: Any extras?\nA: Welding.",
    "lead-ins": "Lift Engineer\nDon't apply unless you have -\n~ Hydraulics\n~ Fault finding\n"
    "You'll go to the front with -\n[1] Welding",
    "markup": "<h2>Lift Engineer</h2><p>Requirements:</p><ul><li>Hydraulics</li><li>Fault finding</li></ul>"
    "<p>Bonus points:</p><ul><li>Welding</li></ul>",
}
ABSTRACT = "Abstract: We show how warm seas make corals expel their algae, and what satellites see of it."


def read(requirement):
    return compile_advert(f"Cook\nRequirements:\n- {requirement}")


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_conditions_and_no_others(text):
    advert = compile_advert(text)
    found = [(each.label.lower(), each.required) for each in advert.requirements]
    assert found == [("hydraulics", True), ("fault finding", True), ("welding", False)]
    assert is_advert(text)
    assert advert.role.lower() == "lift engineer"
    assert not any(each.characteristic for each in advert.set_aside)


@pytest.mark.parametrize(
    ("requirement", "queries"),
    [
        ("4 years of fund accounting", ['skill:"fund accounting"[years>=4]']),
        ("Two (2) years of acute care experience", ['skill:"acute care"[years>=2]']),
        ("18 months' experience with Terraform", ["skill:Terraform[years>=1.5]"]),
        ("At least five years of professional experience", ["experience>=5"]),
        ("3+ years in a similar role", ["job[title:Cook, years>=3]"]),
        ("7 years in sales, of which 3 as a buyer", ["skill:sales[years>=7]", "job[title:buyer, years>=3]"]),
        ("Strong Python, SQL and Airflow", ["skill:Python", "skill:SQL", "skill:Airflow"]),
        ("Scripting in Bash or Python", ["skill:Bash OR skill:Python"]),
        ("Xero or a similar package", ["skill:Xero"]),
        ("An ERP system (SAP, Oracle)", ["skill:ERP OR skill:SAP OR skill:Oracle"]),
        ("Excel, including VLOOKUP", ["skill:Excel", "skill:VLOOKUP"]),
        ("Exposure to AWS/Azure", ["skill:AWS OR skill:Azure"]),
        ("State and federal tax law", ['skill:"State tax law"[loose]', 'skill:"federal tax law"[loose]']),
        ("Knowledge of health and safety", ['skill:"health and safety"[loose]']),
        ("Master's in Physics or Chemistry", ["education[level>=master, subject:(Physics OR Chemistry)]"]),
        ("MBA (Finance)", ["education[degree:MBA, subject:Finance]"]),
        ("An MBA or CFA", ["degree:MBA OR certified:CFA"]),
        (
            "A degree, a CISSP and fluent French",
            ["education[level>=bachelor]", "certified:CISSP", "speaks:French[level>=fluent]"],
        ),
        ("CPA or CPA candidate", ["certified:CPA OR certified:CPA[pending]"]),
        ("Current BLS and ACLS", ["certified:BLS", "certified:ACLS"]),
        ("A certificate or degree in logistics", ["education[subject:logistics] OR certified:logistics"]),
        ("An active security clearance", ["certified:clearance"]),
        ("Clinical research or practice", ['skill:"Clinical research"[loose] OR skill:"Clinical practice"[loose]']),
        ("It is essential that you have a PMP", ["certified:PMP"]),
        ("Revit for at least two years", ["skill:Revit[years>=2]"]),
        ("Big Four background", ['employer:"Big Four" OR skill:"Big Four"']),
        (
            "7 years in audit or tax",
            ["skill:audit[years>=7] OR skill:tax[years>=7] OR job[title:(audit OR tax), years>=7]"],
        ),
        ("7 years in sales, including 2 years using Revit", ["skill:sales[years>=7]", "skill:Revit[years>=2]"]),
        ("Has led a team of at least 5", ["team>=5"]),
        ("Lives within 30 miles of Leeds", ["location:Leeds[within=30mi]"]),
        ("Available evenings and weekends", ['skill:"Available evenings and weekends"[loose]']),
    ],
)
def test_a_requirement_becomes_one_condition_for_each_thing_that_it_needs(requirement, queries):
    assert [each.tree for each in read(requirement).requirements] == [parse_query(query) for query in queries]


@pytest.mark.parametrize(
    ("requirement", "required"),
    [
        ("A degree is required, and a CPA preferred", [True, False]),
        ("Five years in logistics, ideally in retail", [True, False]),
        ("Rust and Go are a plus, but not required", [False, False]),
        ("Tableau is preferred, as is a PMP", [False, False]),
        ("Baking would be a real advantage, as would a CPA", [False, False]),
        ("Those who have worked with Revit will be given preference", [False]),
        ("Tableau would be nice but isn't essential", [False]),
        ("Excel (VBA preferred)", [True, False]),
    ],
)
def test_a_wish_reaches_as_far_as_its_statement(requirement, required):
    assert [each.required for each in read(requirement).requirements] == required


def test_duties_and_boasts_are_no_conditions():
    advert = compile_advert(
        "Fitter\nWhy join us?\nOur people have ten years with us on average.\nDuties:\n1. Excel reports.\n"
        "You'd be servicing rollers.\nPreference will be given to candidates with\na) Welding\nb) Rigging"
    )
    assert [(each.label, each.required) for each in advert.requirements[:2]] == [("Welding", False), ("Rigging", False)]
    assert not any(each.required for each in advert.requirements)


def test_what_a_condition_leaves_out_is_not_in_its_label_and_is_recorded():
    advert = read("Advanced Excel\n- RN license in the state of Ohio")
    assert [each.label for each in advert.requirements] == ["Excel", "RN license"]
    assert advert.unchecked == ["Advanced", "in the state of Ohio"]


@pytest.mark.parametrize(
    ("line", "characteristic"),
    [
        ("Female candidates only", "gender"),
        ("Gender: male", "gender"),
        ("No women", "gender"),
        ("Under 30 and well presented", "age"),
        ("Age: not more than 40 years", "age"),
        ("Must be between 25 and 35", "age"),
        ("Young and energetic", "age"),
        ("Must be a practising Christian", "religion"),
        ("Single, with no children", "family status"),
        ("White applicants preferred", "ethnicity"),
    ],
)
@pytest.mark.parametrize("heading", ["", "Benefits:\n- Free meals\n"])
def test_a_line_that_selects_by_a_characteristic_is_set_aside_wherever_it_stands(line, characteristic, heading):
    advert = read(f"Baking\n{heading}- {line}")
    assert [each.label for each in advert.requirements] == ["Baking"]
    assert characteristic in [each.characteristic for each in advert.set_aside]


@pytest.mark.parametrize(
    "line",
    [
        "Experience with young people",
        "Experience coaching female athletes",
        "Knowledge of women's health",
        "Has taught children aged 5 to 11",
        "Must be over 10 years in the trade",
        "Six Sigma Black Belt",
    ],
)
def test_the_same_words_as_a_topic_are_a_requirement(line):
    advert = read(line)
    assert advert.requirements
    assert not advert.set_aside


@pytest.mark.parametrize(
    ("request_", "labels", "most"),
    [
        ("Two reviewers, nobody from Acme, not the author.", ["nobody from Acme", "not the author"], 2),
        ("Find 3 referees, but not anyone at Acme or Initech.", ["not anyone at Acme or Initech"], 3),
        (
            "Who could review it? Not the authors or anyone from Acme.",
            ["Not the authors", "not anyone from Acme"],
            None,
        ),
        ("Reviewers please, excluding Ann Lee.", ["excluding Ann Lee"], None),
        ("No Acme employees.", ["No Acme employees"], None),
    ],
)
def test_an_abstract_keeps_its_exclusions_apart_from_its_subject(request_, labels, most):
    for text in (f"{request_}\n{ABSTRACT}", f"{ABSTRACT} {request_}"):
        advert = compile_advert(text)
        assert ([each.label for each in advert.requirements], advert.most) == (labels, most)
        assert advert.about == [ABSTRACT.removeprefix("Abstract: ")]


@pytest.mark.parametrize(
    "text",
    [
        "Who knows Python, SQL and Airflow?",
        "Hi, I need someone for a client in Leeds. They want five years of payroll and ideally a CIPP. Who do we have?",
        'title:nurse AND (skill:"wound care" OR skill:triage) AND NOT employer:Acme AND location:Leeds',
    ],
)
def test_a_request_is_no_advert(text):
    assert not is_advert(text)


WORDS = " ".join([*LAYOUTS.values(), ABSTRACT, "( ) / , or and such as including 5+ years not the author \n -"]).split(
    " "
)


@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join))
def test_any_jumble_gives_conditions_that_parse(text):
    for each in compile_advert(f"Requirements:\n- {text}").requirements:
        assert each.label
        assert str(parse_query(str(each.tree))) == str(each.tree)
