import pytest

from tests.profiles.stating import sure_facts
from whoknows import facts
from whoknows.facts import DegreeLevel, Fluency

NOW, PAST = True, False
KNOWN_MISS = pytest.mark.xfail(reason="the tagger gives the right reading a little under even odds", strict=True)


@pytest.mark.parametrize(
    ("text", "employers"),
    [
        ("Una is a chemist at Acme Labs.", {"Acme Labs": NOW}),
        ("Una is Acme's chief scientist.", {"Acme": NOW}),
        ("At Acme (and previously at tarn.io), she has built tools.", {"Acme": NOW, "tarn.io": PAST}),
        ("She was initially at Acme and, since 2023, an architect at Initech.", {"Acme": PAST, "Initech": NOW}),
        ("She has held roles at Acme, Initech, and Globex.", {"Acme": PAST, "Initech": PAST, "Globex": PAST}),
        ("Una joined Acme in 2011. She later joined Globex.", {"Acme": PAST, "Globex": NOW}),
        ("Una is a solicitor at Keel LLP. She joined from Pellow Grant.", {"Keel LLP": NOW, "Pellow Grant": PAST}),
        ("She works on planners. Her previous work at Acme involved pipelines.", {"Acme": PAST}),
        ("She is working as a consultant for Tarnwell.", {"Tarnwell": NOW}),
        ("She left Acme for Globex in 2019.", {"Acme": PAST, "Globex": NOW}),
        ("She came to Acme following four years at Globex.", {"Acme": NOW, "Globex": PAST}),
        ("She is Chief Scientific Officer of Acme Labs.", {"Acme Labs": NOW}),
        pytest.param("She is a platform engineer at tarnwell.", {"tarnwell": NOW}, marks=KNOWN_MISS),
        ("Head of Sales at Globex | Leeds", {"Globex": NOW}),
        ("She works at TARN IT department on the team responsible for backups.", {"TARN IT": NOW}),
        ("I took up sailing, and my aunt, Ida Voigt, who works at Globex, cheered me on.", {}),
        ("She looks after procurement at Globex, Norway's largest ferry operator.", {"Globex": NOW}),
        ("She has worked on tooling since 2020, first at Globex and now at Acme.", {"Globex": PAST, "Acme": NOW}),
        ("Una gave a tutorial at Stanford.", {}),
        ("She runs the Leeds Java User Group and co-founded the Tarn meetup.", {}),
        ("She works with technologies such as Golang, Velero and GCP.", {}),
        ("With Tarnwell as the control centre, she automates everything.", {}),
        ("She is a welder at Acme and a Globex Ambassador.", {"Acme": NOW}),
        ("She read Law at Quay University, and led the rollout at the Leeds site.", {}),
        ("Chemist\nPeople also viewed\nBo Chen\nHead of Sales at Globex", {}),
        ("Una tuned Acme chips for three clients.", {}),
        ("She qualified in medicine at Quay University and completed a DPhil at Tarn College.", {}),
        ("Una has spoken at PyCon and studied at Quay College.", {}),
        ("My father, who works at Acme, taught me.", {}),
        ("I have never worked at Acme.", {}),
        ("I am applying for the post of Head Brewer at Acme Ales.", {}),
        ("She is a tester with over 20 years of IT experience.", {}),
    ],
)
def test_employers(text, employers):
    assert {job.employer: job.current for job in sure_facts(text, facts.JobFact) if job.employer} == employers


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Una is a barista.", {"barista": NOW}),
        ("Una is Acme's chief scientist.", {"chief scientist": NOW}),
        ("I serve as the Head of Research.", {"Head of Research": NOW}),
        ("She is a retired midwife.", {"midwife": PAST}),
        ("Optical Engineer\nLeeds, UK", {"Optical Engineer": NOW}),
        ("Mentored a junior engineer.", {}),
        ("She hopes to become a pilot.", {}),
        ("She is a keen cyclist.", {}),
    ],
)
def test_titles(text, titles):
    assert {job.title: job.current for job in sure_facts(text, facts.JobFact)} == titles


@pytest.mark.parametrize(
    ("text", "jobs"),
    [
        ("From 2004 to 2012 she was a solicitor at Keel.", ["Keel 2004 2012"]),
        ("She spent years at Keel, which she joined as a trainee in 2013 and left in 2021.", ["Keel 2013 2021"]),
        (
            "She worked at Acme, where she was a buyer from 2014 to 2018, and then at Globex until 2023.",
            ["Acme 2014 2018", "Globex None 2023"],
        ),
        ("She has been a buyer at Acme since March 2020.", ["Acme 2020-03 None"]),
        ("She works at Acme and has coached rowing since 2011.", ["Acme None None"]),
    ],
)
def test_a_job_has_its_dates(text, jobs):
    assert [f"{job.employer} {job.began} {job.ended}" for job in sure_facts(text, facts.JobFact)] == jobs


def test_several_posts_at_several_firms_are_not_paired():
    found = sure_facts("She has also worked as a chemist and buyer at Acme Labs and Globex Ltd.", facts.JobFact)
    assert {job.employer for job in found} >= {"Acme Labs", "Globex Ltd"}
    assert not any(job.title and job.employer for job in found)


@pytest.mark.parametrize("aside", ["formerly Holt Mutual", "acquired by Holt Mutual"])
def test_an_employers_other_name_is_no_second_job(aside):
    [job] = sure_facts(f"Una is an actuary at Veridane ({aside}).", facts.JobFact)
    assert (job.employer, job.other_names, job.current) == ("Veridane", ("Holt Mutual",), True)


@pytest.mark.parametrize(
    ("text", "courses"),
    [
        ("She holds a PhD in Optics.", [(DegreeLevel.DOCTORATE, "Optics", "", True)]),
        ("She is a PhD student.", [(DegreeLevel.DOCTORATE, "", "", False)]),
        ("She is pursuing an MBA.", [(DegreeLevel.MASTER, "", "", False)]),
        ("She read Law at Quay University.", [(DegreeLevel.UNKNOWN, "Law", "Quay University", True)]),
        ("Statistician. PhD Cambridge. Uses Stan.", [(DegreeLevel.DOCTORATE, "", "Cambridge", True)]),
        (
            "Degrees: MSc in Physics, PhD in Optics",
            [(DegreeLevel.MASTER, "Physics", "", True), (DegreeLevel.DOCTORATE, "Optics", "", True)],
        ),
        ("She supervises PhD students, and knows MS Office.", []),
        ("She is a professor at Quay University.", []),
    ],
)
def test_education(text, courses):
    found = sure_facts(text, facts.EducationFact)
    assert [(each.level, each.subject, each.school, each.finished) for each in found] == courses


@pytest.mark.parametrize(
    ("text", "homes"),
    [
        ("I grew up in Valencia, and have called Toronto home since 2024.", ["Toronto"]),
        ("I moved to Dublin, where I still live.", ["Dublin"]),
        ("I live on a narrowboat in Bath, and visit a care home in York.", ["Bath"]),
        ("She leads the assay group at Acme Labs in Boston.", ["Boston"]),
        ("Based in Oslo, Una builds boats.", ["Oslo"]),
        ("She is based in Vienna and Berlin.", ["Vienna", "Berlin"]),
        ("I'm a chemist at Acme Labs in Leeds, where I mix things.", ["Leeds"]),
        ("Chemist | Dayton, OH | una@example.org", ["Dayton, OH"]),
        ("She advises a company based in Oslo, and spoke in Rome.", []),
        ("She was a chemist at Acme in Leeds. My father works at Globex in York.", []),
        ("She holds a PhD from TU Quay (topic: peak loads in grids) and lives in Utrecht, NL.", ["Utrecht, NL"]),
        ("She is a speaker at PyCon in Prague.", []),
    ],
)
def test_homes(text, homes):
    assert [home.place for home in sure_facts(text, facts.HomeFact)] == homes


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("She holds the PMP certification and is studying for the CFA exam.", {"PMP": "held", "CFA": "pending"}),
        ("Her forklift licence expired in 2020.", {"forklift licence": "expired"}),
        ("She holds an active Secret clearance.", {"Secret clearance": "held"}),
        ("Payroll clerk, studying for the CPA.", {"CPA": "pending"}),
        ("She helps students pass the CPA exam.", {}),
    ],
)
def test_credentials(text, states):
    assert {each.name: each.state for each in sure_facts(text, facts.CredentialFact)} == states


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        ("Swedish and German spoken.", {"Swedish": Fluency.UNKNOWN, "German": Fluency.UNKNOWN}),
        ("She is fluent in Welsh but does not speak French.", {"Welsh": Fluency.FLUENT}),
        ("She speaks native Polish and basic Thai.", {"Polish": Fluency.NATIVE, "Thai": Fluency.BASIC}),
        ("She reads Greek myths.", {}),
    ],
)
def test_languages(text, languages):
    assert {each.name: each.fluency for each in sure_facts(text, facts.LanguageFact)} == languages


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("She has over twenty years of industry experience.", {"": 20}),
        ("She has 7 years of Python.", {"Python": 7}),
        ("She has 12 years of experience, including 4 years with Rust.", {"": 12, "Rust": 4}),
        ("Glassblower for two decades.", {"": 20}),
        ("She is 44 years old, and moved here 3 years ago.", {}),
    ],
)
def test_years(text, years):
    assert {each.skill: each.years for each in sure_facts(text, facts.YearsFact)} == years


@pytest.mark.parametrize(
    ("bullet", "sizes"),
    [
        ("Led a team of 12 nurses across two wards.", [12]),
        ("Supervised eight technicians.", [8]),
        ("Managed a 25-person crew.", [25]),
        ("Lead 4 pharmacists across two sites.", [4]),
        ("Worked in a team of 6.", []),
        ("Managed 40 accounts.", []),
    ],
)
def test_team_sizes_under_a_job(bullet, sizes):
    text = f"Experience\nCharge Nurse, Quay Hospital, 2019 - 2024\n- {bullet}\nEducation\nBSN, Quay College, 2015"
    assert [team.size for team in sure_facts(text, facts.TeamFact)] == sizes


def test_a_list_of_likings_that_is_too_long_for_one_quote():
    liked = [
        f"{kind} {thing}" for kind in ("Old", "Paper", "Glass", "River") for thing in ("Maps", "Boats", "Kites")
    ] * 4
    found = sure_facts(f"Una Voigt likes {', '.join(liked)} and Chess.", facts.InterestFact)
    assert {each.name for each in found} == {*liked, "Chess"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Una goes by Oonie.", "Oonie"),
        ("Una Voigt (née Lindqvist) is a chemist.", "Lindqvist"),
        ("Maiden name: Aune", "Aune"),
    ],
)
def test_other_names(text, name):
    assert [each.name for each in sure_facts(text, facts.OtherNameFact)] == [name]


def test_an_exam_that_is_being_studied_for_is_not_held():
    found = sure_facts("Summary\nBookkeeper. Studying for the CPA exam; two sections passed.", facts.CredentialFact)
    assert [(each.name, each.state) for each in found] == [("CPA", "pending")]


def test_a_headline_gives_the_present_job_where_the_entries_lack_it():
    text = "Chemist at Acme\nCity of Leeds, England, United Kingdom\n\nExperience\nTester, Globex, 2015 - 2018"
    assert {job.employer: job.current for job in sure_facts(text, facts.JobFact)} == {"Acme": NOW, "Globex": PAST}
    assert "Leeds" in sure_facts(text, facts.HomeFact)[0].place


def test_a_bar_admission_under_the_address_is_no_home():
    text = "Albany, New York\nBAR ADMISSIONS | New Jersey (2014); Ohio\n\nExperience\nCounsel, Acme, 2019 - present"
    assert [home.place for home in sure_facts(text, facts.HomeFact)] == ["Albany, New York"]
