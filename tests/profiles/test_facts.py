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
        ("She left Acme for Globex in 2019.", {"Acme": PAST, "Globex": NOW}),
        ("She came to Acme following four years at Globex.", {"Acme": NOW, "Globex": PAST}),
        ("She is Chief Scientific Officer of Acme Labs.", {"Acme Labs": NOW}),
        ("She read Law at Quay University, and led the rollout at the Leeds site.", {}),
        ("Chemist\nPeople also viewed\nBo Chen\nHead of Sales at Globex", {}),
        ("Una tuned Acme chips for three clients.", {}),
        ("She qualified in medicine at Quay University and completed a DPhil at Tarn College.", {}),
        ("Experience\nAcme, Austin, TX 06/2017 - 05/2022\nChemist\n- Mixed paint.", {"Acme": PAST}),
        ("Experience\nAcme, Tarnville, OR 06/2022 - Present\nChemist\n- Mixed paint.", {"Acme": NOW}),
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
        ("school", "Statistician. PhD Cambridge. Uses Stan.", {"Cambridge": NOW}),
        ("school", "1983: PhD, University of Quay", {"University of Quay": NOW}),
        ("school", "She has a PhD, Germany being her home.", {}),
        ("degree", "She read Law at Quay University.", {"Law": NOW}),
        ("degree", "I did my PhD, finishing in 2018, and my BSc too.", {"PhD": NOW, "BSc": NOW}),
        ("place", "I grew up in Valencia, and have called Toronto home since 2024.", {"Toronto": NOW}),
        ("place", "I moved to Dublin, where I still live.", {"Dublin": NOW}),
        ("place", "I live on a narrowboat in Bath, and visit a care home in York.", {"Bath": NOW}),
        ("place", "She leads the assay group at Acme Labs in Boston.", {"Boston": NOW}),
        ("language", "Swedish and German spoken.", {"Swedish": NOW, "German": NOW}),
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


@pytest.mark.parametrize(
    ("text", "jobs"),
    [
        (
            "Experience\nAcme, Leeds\nLead Chemist Apr 2024 - present\nChemist Feb 2020 - Mar 2024\n- Mixed.",
            ["Acme 2024-", "Acme 2020-2024"],
        ),
        (
            "Experience\nAcme\nFull-time · 6 yrs\nDublin, Ireland\nLead Chemist\nJan 2023 - Present · 4 yrs\n"
            "Chemist\nJan 2021 - Dec 2022 · 2 yrs\nIntern\nGlobex · Full-time\nSep 2016 - Dec 2020",
            ["Acme 2023-", "Acme 2021-2022", "Globex 2016-2020"],
        ),
        (
            "Experience\nQuay Hospital\n- Sister, Renal Ward, May 2024 onwards\n- Nurse, Renal Ward, 2022 to 2024",
            ["Quay Hospital 2024-", "Quay Hospital 2022-2024"],
        ),
        ("Experience\nAcme\nChemist, 2020 - 2024\nFreelance Chemist, 2018 - 2020", ["Acme 2020-2024"]),
        ("Experience\nAcme\nChemist, 2020 - 2024\nWaiter and Cleaner, 2008 - 2010", ["Acme 2020-2024"]),
        ("Experience\nChemist, Acme, 2020 - 2024\nTutor, 2018 - 2020", ["Acme 2020-2024"]),
        ("Experience\nDates | Firm | Position\n2023 – now | Acme | Director", ["Acme 2023-"]),
        ("Experience\n01/2021 – Present\nCharge Nurse, Medical ICU\nQuay Health, Chicago, IL", ["Quay Health 2021-"]),
        ("- 2013–2017: Acme, as a software engineer. Mostly Java, and my first bug.", ["Acme 2013-2017"]),
        ("From 2004 to 2012 she was a solicitor at Keel.", ["Keel 2004-2012"]),
        ("She spent years at Keel, which she joined as a trainee in 2013 and left in 2021.", ["Keel 2013-2021"]),
        (
            "She worked at Acme, where she was a buyer from 2014 to 2018, and then at Globex until 2023.",
            ["Acme 2014-2018", "Globex -2023"],
        ),
        ("She works at Acme and has coached rowing since 2011.", ["Acme "]),
    ],
)
def test_each_post_has_its_employer_and_its_years(text, jobs):
    text = f"Una Voigt\n{text}"
    [portrait] = describe(Content(text), [Subject("Una Voigt", ((0, len(text)),))], len).portraits
    assert [f"{fact.value} {fact.detail}" for fact in portrait.facts if fact.kind == "employer"] == jobs


@pytest.mark.parametrize("town", ["Austin, TX", "Tarnville, OR"])
def test_a_state_is_no_job_title(town):
    assert facts(f"Experience\nAcme, {town} 06/2017 - 05/2022\nChemist\n- Mixed paint.", "title") == {"Chemist": PAST}


@pytest.mark.parametrize(
    ("line", "schools"),
    [
        ("MSc in Cybernetics, NTNU, 2011", {"NTNU"}),
        ("M.S. Chemistry, Virginia Tech (2017)", {"Virginia Tech"}),
        ("MBBS, FRCS, 2004", set()),
        ("BSc Physics, USA, 2004", set()),
    ],
)
def test_a_school_may_go_by_a_short_name(line, schools):
    assert set(facts(f"Education\n{line}", "school")) == schools
