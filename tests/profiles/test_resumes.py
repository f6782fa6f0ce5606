"""A résumé's entries are read as positions, studies and credentials, however they are laid out."""

import io
from datetime import date

import pytest

from whoknows import readers
from whoknows.facts import (
    SURE,
    ContactFact,
    CredentialFact,
    Date,
    DegreeLevel,
    EducationFact,
    HomeFact,
    JobFact,
    LanguageFact,
    SkillFact,
    YearsFact,
)
from whoknows.profiles.resumes import read_resume

NEXT_YEAR = date.today().year + 1
TWO_JOBS = [("Head Brewer", "Oxbow Ales", "2019-03", None), ("Cellar Assistant", "Marlpit Foods", "2015-06", "2019-02")]


def resume(text, name="cv.txt"):
    [content] = readers.read(name, io.BytesIO(f"Una Voigt\n{text}".encode()), readers.ReadOptions())
    return content.text, read_resume(content, [(0, len(content.text))])


def sure(fact_type, text, name="cv.txt"):
    return [fact for fact in resume(text, name)[1].facts if isinstance(fact, fact_type) and fact.confidence >= SURE]


def jobs(text, name="cv.txt"):
    found = sure(JobFact, text, name)
    return [(job.title, job.employer, job.began and str(job.began), job.ended and str(job.ended)) for job in found]


@pytest.mark.parametrize(
    "layout",
    [
        "{title}, {employer}, {dates}",
        "{title} at {employer} ({dates})",
        "{employer} | {title} | {dates}",
        "{employer} / {title}\n{dates}, Bristol",
        "{dates}\n{title}\n{employer}, Bristol",
        "{dates}: {title}, {employer}",
        "{employer}, Bristol | {dates}\n{title}",
        "{title}\n\n{employer} - Bristol, UK -\n\n{dates}\n",
        "Company: {employer}\nRole: {title}\nDuration: {dates}",
        "Worked as {title} at {employer} from {dates}.",
    ],
)
def test_layouts_of_a_job(layout):
    first = layout.format(title="Head Brewer", employer="Oxbow Ales", dates="Mar 2019 - Present")
    second = layout.format(title="Cellar Assistant", employer="Marlpit Foods", dates="Jun 2015 - Feb 2019")
    assert (
        jobs(f"Experience\n{first}\n- Planned every brew of the week.\n{second}\n- Kept the casks clean.") == TWO_JOBS
    )


@pytest.mark.parametrize(
    ("heading", "first", "second"),
    [
        ("Expérience professionnelle", "mars 2019 - aujourd'hui", "juin 2015 - févr. 2019"),
        ("Berufserfahrung", "seit 03.2019", "06.2015 bis 02.2019"),
        ("Experiencia laboral", "marzo de 2019 - actualidad", "junio de 2015 - febrero de 2019"),
        ("Esperienza lavorativa", "marzo 2019 - oggi", "giugno 2015 - febbraio 2019"),
        ("Werkervaring", "maart 2019 - heden", "juni 2015 - februari 2019"),
        ("CELLAR EXPERIENCE", "Mar '19 till date", "06/15 - 02/19"),
        ("Where the years went", "Mar 2019 - now", "Jun 2015 - Feb 2019"),
        ("Experience", "March 2019 -\nPresent", "June 2015 - February\n2019"),
        ("Experience", "Mar 2019 â€“ Present", "06/2015 Â to Â 02/2019"),
    ],
)
def test_headings_and_dates_as_people_write_them(heading, first, second):
    text = f"\n{heading}\nHead Brewer, Oxbow Ales | {first}\nCellar Assistant, Marlpit Foods | {second}"
    assert jobs(text) == TWO_JOBS


def test_promotions_take_the_employer_that_stands_over_them():
    text = """
## Experience
### Oxbow Inns
General Manager, Quay House | 2022 - Present
- Runs a house of ninety rooms.

Duty Manager, Guest Services | 2018 - 2022
- Led the night team.
### Marlpit Hotels
Porter | 2012 - 2018"""
    assert [job[:2] for job in jobs(text, "cv.md")] == [
        ("General Manager", "Oxbow Inns"),
        ("Duty Manager", "Oxbow Inns"),
        ("Porter", "Marlpit Hotels"),
    ]


def test_clear_entries_settle_a_doubtful_one():
    entries = ("Data Engineer, Oxbow Ltd", "Backend Developer, Marlpit Inc.", "Test Analyst, Kafka")
    text = "".join(f"\n{entry}\n{2020 - 3 * at} - {2023 - 3 * at}" for at, entry in enumerate(entries))
    assert jobs(f"Experience{text}")[-1] == ("Test Analyst", "Kafka", "2014", "2017")


def test_an_employers_other_name_and_a_job_alongside():
    first, second = sure(
        JobFact,
        "Experience\nAnalyst, Oxbow Systems (formerly Marlpit Data), 2018 - Present\nFreelance Writer, 2019 - Present",
    )
    assert (first.employer, first.other_names, first.current) == ("Oxbow Systems", ("Marlpit Data",), True)
    assert (second.title, second.employer, second.current) == ("Freelance Writer", "", True)


@pytest.mark.parametrize(
    "aside",
    [
        "Client: Marlpit Bank",
        "Supervisor: Dr. Ida Marlpit",
        "Marlpit is the largest brewer in the region.",
        "- Negotiated prices with Marlpit Supplies and other vendors.",
        "\nProjects\nLead Developer, Marlpit Tracker, 2020 - 2021",
        "\nVolunteering\nDriver, Marlpit Food Bank, 2020 - 2021",
        "\nReferences\nIda Roe, Director, Marlpit Bank",
    ],
)
def test_what_is_no_employer(aside):
    assert jobs(f"Experience\nHead Brewer, Oxbow Ales, Mar 2019 - Present\n{aside}") == TWO_JOBS[:1]


def test_a_placeholder_is_no_employer():
    assert jobs("Experience\nHead Brewer 03/2019 to Current Company Name City , State") == [
        ("Head Brewer", "", "2019-03", None)
    ]


def test_a_jobs_own_achievements_do_not_end_the_section():
    text = "Experience\nHead Brewer, Oxbow Ales, Mar 2019 - Present\nAccomplishments\n- Won two medals."
    assert jobs(f"{text}\nCellar Assistant, Marlpit Foods, Jun 2015 - Feb 2019") == TWO_JOBS


def test_a_job_covers_the_text_under_it():
    text, read = resume(
        "Experience\nHead Brewer, Oxbow Ales, 2019 - Present\n- Planned every brew of the week.\n"
        "Porter, Marlpit Foods, 2015 - 2019\n- Kept the casks clean."
    )
    first = read.facts[0]
    assert text[first.start : first.end] == "Head Brewer, Oxbow Ales, 2019 - Present"
    assert text[first.end : first.body_end].strip() == "- Planned every brew of the week."


def test_a_degree_among_the_jobs_is_a_degree():
    text = "Experience\nHead Brewer, Oxbow Ales, 2019 - Present"
    text += "\nMaster of Science in Brewing, Leeds University, 2017 - 2019"
    assert [job[0] for job in jobs(text)] == ["Head Brewer"]
    assert [(each.school, each.level) for each in sure(EducationFact, text)] == [
        ("Leeds University", DegreeLevel.MASTER)
    ]


def test_studies():
    text = f"""Education
MSc in Food Science, University of Leeds, expected {NEXT_YEAR}
Bachelor of Arts, History | Marlpit College | 2011 - 2014
MS Office Suite"""
    assert [(each.school, each.level, each.subject, each.finished) for each in sure(EducationFact, text)] == [
        ("University of Leeds", DegreeLevel.MASTER, "Food Science", False),
        ("Marlpit College", DegreeLevel.BACHELOR, "History", True),
    ]


def test_lists_and_papers_after_the_last_degree_are_no_degrees():
    text = """Education
Bachelor of Arts, History, Marlpit College, 2014
Voigt, U., Roe, B.A., Quay, M.S., Ames, B.S. (2016). Yeast. Oxbow 4.
Skills
- JD Edwards, Bookkeeping"""
    assert [each.school for each in sure(EducationFact, text)] == ["Marlpit College"]
    assert [each.name for each in sure(SkillFact, text)] == ["JD Edwards", "Bookkeeping"]


@pytest.mark.parametrize(
    ("line", "state"),
    [
        ("Certified Food Manager, 2019", "held"),
        (f"Certified Food Manager, expires {NEXT_YEAR}", "held"),
        ("Certified Food Manager, expires 2019", "expired"),
        ("Certified Food Manager (lapsed)", "expired"),
        ("Certified Food Manager (in progress)", "pending"),
    ],
)
def test_the_state_of_a_credential(line, state):
    found = sure(CredentialFact, f"Certifications\n{line}")
    assert [(each.name, each.state) for each in found] == [("Certified Food Manager", state)]


def test_a_vendors_credentials():
    found = sure(CredentialFact, "Certifications\nServer+, CompTIA, 2021\nOracle Certified: Java Foundations, 2020")
    assert [(each.name, each.issuer, each.state) for each in found] == [
        ("Server+", "CompTIA", "held"),
        ("Oracle Certified: Java Foundations", "", "held"),
    ]


def test_a_date_of_birth_starts_no_job():
    text = "Experience\nHead Brewer, Oxbow Ales, Mar 2019 - Present\nBirthday: March 10 1966\nNationality: Irish"
    assert jobs(text) == [("Head Brewer", "Oxbow Ales", "2019-03", None)]


def test_letter_spaced_headings():
    text = "E X P E R I E N C E\nHead Brewer, Oxbow Ales\n2019 – Present\nBrews pale ales.\nE D U C A T I O N"
    assert jobs(text) == [("Head Brewer", "Oxbow Ales", "2019", None)]


def test_the_place_of_one_post_is_not_the_employer_of_the_next():
    text = "Experience\nOxbow Ales\n6 years 2 months\nHead Brewer\nMay 2023 - Present\nBath, England, United Kingdom"
    text += "\nShift Brewer\nSeptember 2019 - April 2023\nMarlpit Foods\nPacker\nJanuary 2016 - August 2019"
    assert [employer for _, employer, *_ in jobs(text)] == ["Oxbow Ales", "Oxbow Ales", "Marlpit Foods"]


def test_headings_in_brackets_and_in_the_margin():
    text = "\nEXPERIENCE       OXBOW ALES, Bristol\n                 Head Brewer, Mar 2019 - Present"
    text += "\n\n[Languages]\nDutch"
    assert jobs(text) == [("Head Brewer", "OXBOW ALES", "2019-03", None)]
    assert [each.name for each in sure(LanguageFact, text)] == ["Dutch"]


@pytest.mark.parametrize("heading", ["3. CERTIFICATIONS\n\n", "LICENSES AND TICKETS\n\n", "**Credentials** "])
def test_a_heading_ends_the_section_before_it(heading):
    text = "\nEXPERIENCE\n\nHead Brewer, Oxbow Ales, Mar 2019 - Present\n\nEDUCATION\n\n"
    text += f"B.S. Chemistry, Marlpit College, 2014\n\n{heading}Certified Food Manager, 2018"
    assert [each.subject for each in sure(EducationFact, text, "cv.md")] == ["Chemistry"]
    assert [each.name for each in sure(CredentialFact, text, "cv.md")] == ["Certified Food Manager"]


def test_a_pending_credential_leaves_the_degree_above_it_finished():
    [study] = sure(EducationFact, "Education\nMarlpit College, B.B.A., Accounting, May 2020\nCMA candidate")
    assert (study.finished, study.ended) == (True, Date(2020, 5))


def test_a_credential_among_the_skills():
    _, read = resume("\nSkills\nTriage, Lean Six Sigma Green Belt, Rostering")
    assert [fact.name for fact in read.facts if isinstance(fact, CredentialFact)] == ["Lean Six Sigma Green Belt"]


def test_skills_their_years_and_languages():
    text = "Skills\nLaboratory:\n- Titration (7 years), Microscopy\n\nLanguages\nDutch (fluent), German - B1"
    assert [each.name for each in sure(SkillFact, text)] == ["Titration", "Microscopy"]
    assert [(each.skill, each.years) for each in sure(YearsFact, text)] == [("Titration", 7)]
    assert [(each.name, each.level) for each in sure(LanguageFact, text)] == [("Dutch", "fluent"), ("German", "B1")]


def test_the_heading_and_the_documents_own_date():
    text = "4 Elm St, Austin, TX 78701 | una@example.org | (555) 010-2233\nLast updated March 2021\n\nSkills\nBrewing"
    assert [each.place for each in sure(HomeFact, text)] == ["Austin, TX"]
    assert [each.address for each in sure(ContactFact, text)] == ["una@example.org", "(555) 010-2233"]
    assert resume(text)[1].dated == Date(2021, 3)


def test_a_bio_is_no_resume():
    assert resume("She has brewed at Oxbow Ales in Bristol for most of the years from 2015 to 2019.")[1].facts == ()
