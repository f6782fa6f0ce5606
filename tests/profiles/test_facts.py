import pytest

from whoknows.profiles.describe import describe
from whoknows.profiles.records import Subject
from whoknows.readers import Content


def facts(text, kind):
    text = f"Una Voigt\n{text}"
    [portrait] = describe(Content(text), [Subject("Una Voigt", ((0, len(text)),))], len).portraits
    found = [fact for fact in portrait.facts if fact.kind == kind]
    assert all(fact.value in text[fact.start : fact.end] for fact in found)
    return {fact.value or fact.number: str(fact.state) for fact in found}


NOW, PAST = "current", "past"


@pytest.mark.parametrize(
    ("text", "employers"),
    [
        ("Una is a chemist at Acme Labs.", {"Acme Labs": NOW}),
        ("At Acme (and previously at tarn.io), she has built tools.", {"Acme": NOW, "tarn.io": PAST}),
        ("She was initially at Acme and, since 2023, an architect at Initech.", {"Acme": PAST, "Initech": NOW}),
        ("She has held roles at Acme, Initech, and Globex.", {"Acme": PAST, "Initech": PAST, "Globex": PAST}),
        ("Una joined Acme in 2011. She later joined Globex.", {"Acme": PAST, "Globex": NOW}),
        ("Una is a solicitor at Keel LLP. She joined from Pellow Grant.", {"Keel LLP": NOW, "Pellow Grant": PAST}),
        ("She works on planners. Her previous work at Acme involved pipelines.", {"Acme": PAST}),
        ("She is working as a consultant for Tarnwell.", {"Tarnwell": NOW}),
        ("Experience\nKeel Pellow | Partner, Forensic Services | 2017 - present", {"Keel Pellow": NOW}),
        ("Una tuned Acme chips for three clients.", {}),
        ("Una has spoken at PyCon and studied at Quay College.", {}),
        ("My father, who works at Acme, taught me.", {}),
        ("I have never worked at Acme.", {}),
        ("Experience\nAcme: Chemist (Jan 2021 - Present)\nGlobex: Intern (2018 - 2020)", {"Acme": NOW, "Globex": PAST}),
        (
            "Experience\n2021 – Current\nAcme Inc.\nChemist\nMixed things all day long.\n2018 – 2020\nGlobex\nIntern",
            {"Acme Inc": NOW, "Globex": PAST},
        ),
        (
            "Experience\nChemist\nAcme (Leeds, UK) 2015 - 2022\n- Mixed.\nIntern\nGlobex 2013 - 2015",
            {"Acme": PAST, "Globex": PAST},
        ),
        (
            "Experience\nAcme, Chemist\n- Mixed.\nLeeds\n2021 – present\nGlobex, Intern\n- Swept.\nYork\n2018 – 2020",
            {"Acme": NOW, "Globex": PAST},
        ),
    ],
)
def test_employers(text, employers):
    assert facts(text, "employer") == employers


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("degree", "She holds a PhD in Optics.", {"PhD in Optics": NOW}),
        ("degree", "She is a PhD student.", {"PhD": "unfinished"}),
        ("degree", "She is pursuing an MBA.", {"MBA": "unfinished"}),
        ("degree", "She supervises PhD students, and knows MS Office.", {}),
        ("school", "She read law at the University of Art and Design.", {"University of Art and Design": NOW}),
        ("school", "She is a professor at Quay University.", {}),
        ("title", "I serve as the Head of Research.", {"Head of Research": NOW}),
        ("title", "Mentored a junior engineer.", {}),
        ("place", "Based in Oslo, Una builds boats.", {"Oslo": NOW}),
        ("place", "She is based in Vienna and Berlin.", {"Vienna": NOW, "Berlin": NOW}),
        ("place", "She advises a company based in Oslo, and spoke in Rome.", {}),
        ("place", "I'm a chemist at Acme Labs in Leeds, where I mix things.", {"Leeds": NOW}),
        ("place", "She was a chemist at Acme in Leeds. My father works at Globex in York.", {}),
        ("place", "She is a speaker at PyCon in Prague.", {}),
        ("skill", "Skills\nDesign: Figma, user research\nNotice: two weeks", {"Figma": NOW, "user research": NOW}),
        ("field", "Chemist | +44 7700 900123 | una@example.org", {"+44 7700 900123": NOW, "una@example.org": NOW}),
        ("field", "Chemist, 01.2016 - 03.2021\nTo book her for a talk, please write to agent@example.org today.", {}),
        ("language", "She is fluent in Welsh but does not speak French.", {"Welsh": NOW}),
        ("language", "She reads Greek myths.", {}),
        ("years", "She has over twenty years of industry experience.", {"over twenty years": NOW}),
        ("years", "She is 44 years old, and moved here 3 years ago.", {}),
        ("years", "Experience\nActuary, Acme, 2016 - 2022\nLecturer, Quay College, 2018 - 2020", {6.0: "computed"}),
    ],
)
def test_other_facts(kind, text, expected):
    assert facts(text, kind) == expected
