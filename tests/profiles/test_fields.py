import io

import pytest

from tests.profiles.stating import sure_facts
from whoknows import facts, readers
from whoknows.profiles.describe import describe
from whoknows.profiles.subjects import find_subjects


@pytest.mark.parametrize(
    ("text", "jobs"),
    [
        ("Position: Trust & Safety", [("Trust & Safety", "", True)]),
        ("Company: Acme, Inc; Globex", [("", "Acme, Inc", True), ("", "Globex", True)]),
        ("Affiliation: Senior Lecturer, Quay College", [("Senior Lecturer", "Quay College", True)]),
        ("Headline: Buyer at Acme", [("Buyer", "Acme", True)]),
        ("Previous employers: Acme, Globex", [("", "Acme", False), ("", "Globex", False)]),
        ("Title: Archivist", [("Archivist", "", True)]),
        ("Title: Dr", []),
    ],
)
def test_jobs(text, jobs):
    assert [(job.title, job.employer, job.current) for job in sure_facts(text, facts.JobFact)] == jobs


def test_an_address_in_several_fields_is_one_home():
    [home] = sure_facts("Country: Peru\nCity: Lima", facts.HomeFact)
    assert home.place == "Lima, Peru"


def test_listed_credentials_have_their_state():
    found = sure_facts("Certifications: PMP; CISSP (in progress); CCNA (expired 2020)", facts.CredentialFact)
    assert {each.name: each.state for each in found} == {"PMP": "held", "CISSP": "pending", "CCNA": "expired"}


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("Tools: Figma, user research and card sorting", ["Figma", "user research", "card sorting"]),
        ("Languages: Rust, Zig", ["Rust", "Zig"]),
        ("She writes Rust at the helm, and has never used Kafka.", ["Rust"]),
    ],
)
def test_skills(text, skills):
    assert [skill.name for skill in sure_facts(text, facts.SkillFact)] == skills


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("Chemist | +44 7700 900123 | una@example.org", {"+44 7700 900123", "una@example.org"}),
        ("Phone: 555 0100\nWebsite: https://example.org/una", {"555 0100", "https://example.org/una"}),
        ("Chemist\nTo book her for a talk, please write to agent@example.org today.", set()),
    ],
)
def test_contacts(text, addresses):
    assert {each.address for each in sure_facts(text, facts.ContactFact)} == addresses


def test_a_no_in_a_skills_matrix_is_a_denial():
    [content] = readers.read("a.csv", io.BytesIO(b"Name,Welding,Scala\nUna Voigt,yes,no\n"), readers.ReadOptions())
    [parsed] = describe(content, find_subjects(content, "a"), len).subjects
    assert [fact.name for fact in parsed.facts if isinstance(fact, facts.SkillFact)] == ["Welding"]
    assert not any("scala" in statement.terms for statement in parsed.statements)
    assert not any("Scala" in passage.wording for passage in parsed.passages)


def test_a_credential_that_is_not_held_is_told_in_any_wording():
    text = "Certifications: CPA (revoked), PMP - in progress, CPR expired 2019, CISSP (planned), CCNA"
    states = {each.name: each.state for each in sure_facts(text, facts.CredentialFact)}
    assert states == {"CPA": "expired", "PMP": "pending", "CPR": "expired", "CISSP": "pending", "CCNA": "held"}


@pytest.mark.parametrize(
    ("text", "fact_type", "names"),
    [
        ("Languages: English, no French", facts.LanguageFact, ["English"]),
        ("Skills: Python, no Rust, Java", facts.SkillFact, ["Python", "Java"]),
        ("Skills: Welding, never used Kafka or Rust", facts.SkillFact, ["Welding"]),
        ("Skills: Welding, No SQL", facts.SkillFact, ["Welding", "No SQL", "SQL"]),
    ],
)
def test_a_denied_item_is_left_out_and_the_others_stay(text, fact_type, names):
    assert [each.name for each in sure_facts(text, fact_type)] == names


@pytest.mark.parametrize("value", ["N/A", "none", "-", "Unknown", "tbd"])
def test_a_placeholder_is_no_fact(value):
    text = f"Company: {value}\nLocation: {value}\nCity: {value}\nCertifications: {value}"
    assert sure_facts(text, facts.JobFact | facts.HomeFact | facts.CredentialFact) == []


def test_a_legal_form_stays_with_its_firm():
    jobs = sure_facts("Previous employers: Acme, Inc., Globex, GmbH, Initech", facts.JobFact)
    assert [job.employer for job in jobs] == ["Acme, Inc.", "Globex, GmbH", "Initech"]
