import pytest

from whoknows.facts import SkillFact
from whoknows.profiles.describe import describe
from whoknows.profiles.records import Subject
from whoknows.readers import Content


def skills(text):
    [parsed] = describe(Content(text), [Subject("", ((0, len(text)),))], len).subjects
    return {fact.name for fact in parsed.facts if isinstance(fact, SkillFact)}


@pytest.mark.parametrize(
    ("listed", "kept"),
    [
        ("managing, clients, Office, processes, fast, Receptionist, Welding, sales", {"Welding", "sales"}),
        ("Go, R, Excel, IT, client relations", {"Go", "R", "Excel", "IT", "client relations"}),
        ("Typing, with plans to grow, Familiar in, Ability to lift boxes", {"Typing"}),
        ("Adobe Illustrator, Microsoft Excel", {"Adobe Illustrator", "Microsoft Excel"}),
    ],
)
def test_only_the_skills_of_a_list_are_kept(listed, kept):
    assert skills(f"Skills\n{listed}") == kept


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Gave wound care and ran triage on a busy ward.", {"wound care", "triage"}),
        ("Handled Accounts Payable in QuickBooks.", {"accounts payable", "QuickBooks"}),
        ("Worked beside the project manager.", set()),
        ("I have no experience of welding.", set()),
        ("Interests\nBaking", set()),
    ],
)
def test_sentences_name_skills_in_any_trade(text, named):
    assert skills(text) == named
