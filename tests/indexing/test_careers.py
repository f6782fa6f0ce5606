"""Careers assembled from facts that are given, so that no extractor stands between a case and its answer."""

from contextlib import closing
from dataclasses import MISSING, fields, replace
from datetime import date

import pytest

from whoknows import Assistant, facts
from whoknows.facts import CredentialFact, Date, EducationFact, HomeFact, JobFact, SkillFact, YearsFact
from whoknows.language.aliases import Aliases
from whoknows.language.terms import tokens
from whoknows.profiles.records import Described, ParsedSubject, Statement, Subject, Zone
from whoknows.readers import Content
from whoknows.retrieval.careers.career import Careers
from whoknows.store.catalog import Catalog
from whoknows.store.writer import FileRow, Writer

NAME = "Una Voigt"
FILE_DATE = 202406


def job(title, employer, began=None, ended=None, **more):
    more.setdefault("current", ended is None)
    dates = {name: Date(*each) for name, each in (("began", began), ("ended", ended)) if each}
    return JobFact(start=0, end=0, title=title, employer=employer, **dates, **more)


def fact(fact_type, **values):
    return fact_type(start=0, end=0, **values)


def document(*entries, dated=None, saved=None):
    """Each entry is a fact, the line that states it, and the lines under it."""
    text, found, statements = "", [], []
    for stated, *lines in entries:
        start = len(text)
        for line in lines:
            terms = " ".join(token.term for token in tokens(line))
            statements.append(Statement(len(text), len(text) + len(line), Zone.OWN, terms, ""))
            text += f"{line}\n"
        body = {"body_end": len(text)} if isinstance(stated, JobFact) else {}
        found.append(replace(stated, start=start, end=start + len(lines[0]), **body))
    subject = Subject(NAME, ((0, len(text)),), name=NAME)
    parsed = ParsedSubject(subject, (), tuple(statements), tuple(found), (), dated and Date(*dated))
    return Described(Content(text, saved=saved), (parsed,))


@pytest.fixture
def stored(tmp_path):
    def store(*documents):
        with closing(Writer(tmp_path / "whoknows.sqlite")) as writer:
            for number, described in enumerate(documents):
                writer.put_file(FileRow(f"{number}.txt", "", "", modified=FILE_DATE))
                writer.add_document(str(number), f"{number}.txt", str(number), described)
            writer.commit()
        return Catalog(tmp_path / "whoknows.sqlite")

    return store


@pytest.fixture
def card(stored, tmp_path):
    def build(*documents):
        stored(*documents)
        with Assistant(tmp_path) as assistant:
            return assistant.profile(NAME)

    return build


def positions(profile):
    return [(each.title, each.employer, each.start, each.end, each.current) for each in profile.positions]


def labelled(profile, label):
    return [each.value for each in profile.facts if each.label == label]


def test_every_type_of_fact_comes_back_as_it_was_stored(stored):
    given = [
        job("Baker", "Crumb", (2019, 3), (2020,), other_names=("Crust", "Œuf"), confidence=0.25),
        fact(EducationFact, degree="BSc", level=facts.DegreeLevel.BACHELOR, finished=False),
        fact(facts.LanguageFact, name="Welsh", fluency=facts.Fluency.NATIVE),
    ]
    for each in vars(facts).values():
        if isinstance(each, type) and issubclass(each, facts.Fact) and each not in (facts.Fact, *map(type, given)):
            required = (field for field in fields(each) if field.default is MISSING)
            given.append(each(**{field.name: 3 if field.type in (int, float) else "x" for field in required}))
    described = document(*((each, "A line") for each in given))
    with stored(described).snapshot() as snapshot:
        found = [snapshot.facts.everyones(type(each))[0].fact for each in given]
        assert list(map(repr, found)) == list(map(repr, described.subjects[0].facts))
        assert snapshot.facts.with_words(JobFact, "employer", [("crust",)])[0].fact == found[0]
        assert snapshot.facts.with_words(JobFact, "title", [("crust",)]) == []


@pytest.mark.parametrize(
    ("dates", "as_of"),
    [
        ({"dated": (2021, 2), "saved": date(2022, 5, 1)}, "2021-02"),
        ({"saved": date(2022, 5, 1)}, "2022-05"),
        ({"saved": date(2016, 1, 1)}, "2024-06"),
        ({"saved": date(2999, 1, 1)}, "2024-06"),
        ({}, "2024-06"),
    ],
)
def test_a_document_is_dated_by_its_text_then_by_credible_metadata_then_by_its_file(card, dates, as_of):
    assert card(document((job("Baker", "Crumb", (2019, 3)), "Baker, Crumb"), **dates)).as_of == as_of


def test_a_skill_has_the_months_of_the_jobs_that_name_it_up_to_the_documents_date(card):
    profile = card(
        document(
            (job("Analyst", "Crumb", (2019, 1)), "Analyst, Crumb", "Kept the books in Postgres."),
            (job("Tutor", "Fernworks", (2018, 1), (2019, 6)), "Tutor, Fernworks", "Taught PostgreSQL and Perl."),
            (fact(SkillFact, name="Excel"), "Excel"),
            (fact(SkillFact, name="Perl"), "Perl"),
            (fact(SkillFact, name="PostgreSQL"), "PostgreSQL"),
            (fact(YearsFact, years=7, skill="Python"), "7 years of Python"),
            dated=(2020, 12),
        )
    )
    assert [(each.name, each.months, each.last_used) for each in profile.skills] == [
        ("Python", 84, None),
        ("PostgreSQL", 36, "2020-12"),
        ("Perl", 18, "2019-06"),
        ("Excel", None, None),
    ]
    assert labelled(profile, "Experience") == ["3 years (computed from dated jobs)"]


def test_an_employers_name_is_no_skill(card):
    entries = [(job("Clerk", "Spark", (2019, 1)), "Clerk, Spark", "At Spark I ran the post room in Excel.")]
    profile = card(document(*entries, (fact(SkillFact, name="Excel"), "Excel")))
    assert [each.name for each in profile.skills] == ["Excel"]


@pytest.mark.parametrize("dates", [((2020, 1), (2023, 1)), (None, None)])
def test_a_newer_cv_says_what_is_current_and_the_same_job_is_listed_once(card, dates):
    old = document(
        (job("Baker", "Crumb Ltd", (2017, 2)), "Baker, Crumb Ltd"),
        (job("Tutor", "Fernworks", (2018, 1)), "Tutor, Fernworks"),
        dated=dates[0],
    )
    new = document(
        (job("Head Chef", "Oakhollow", (2021, 9)), "Head Chef, Oakhollow"),
        (job("Baker", "CRUMB", (2017,), (2021, 8)), "Baker, CRUMB"),
        dated=dates[1],
    )
    profile = card(old, new)
    assert positions(profile) == [
        ("Head Chef", "Oakhollow", "2021-09", None, True),
        ("Tutor", "Fernworks", "2018-01", None, False),
        ("Baker", "CRUMB", "2017", "2021-08", False),
    ]
    assert labelled(profile, "Works at") == ["Oakhollow"]


def test_a_newer_document_that_says_nothing_of_work_ends_no_job(card):
    cv = document(
        (job("Baker", "Crumb", (2017, 2)), "Baker, Crumb"), (fact(HomeFact, place="Leeds"), "Leeds"), dated=(2020, 1)
    )
    profile = card(cv, document((fact(HomeFact, place="Porto"), "Porto"), dated=(2023, 1)))
    assert [labelled(profile, label) for label in ("Works at", "Based in", "Lived in")] == [
        ["Crumb"],
        ["Porto"],
        ["Leeds"],
    ]


def test_a_title_and_an_employer_stated_apart_are_one_position_and_keep_their_quotes(card):
    profile = card(document((job("", "Crumb"), "Company: Crumb"), (job("Baker", ""), "Position: Baker")))
    assert positions(profile) == [("Baker", "Crumb", None, None, True)]
    assert [each.quote.text for each in profile.facts[1:]] == ["Position: Baker", "Company: Crumb"]


def test_a_headline_a_passing_mention_and_a_doubtful_fact_add_no_position(card):
    profile = card(
        document(
            (job("Pastry Expert", ""), "Pastry Expert"),
            (job("", "Crumb", current=False), "Won prizes at Crumb."),
            (job("Baker", "Crumb", (2017, 2)), "Baker, Crumb"),
            (job("Judge", "County Fair", (2018,), (2019,), confidence=0.3), "Judge, County Fair"),
            (fact(CredentialFact, name="First Aid", confidence=0.3), "First Aid"),
        )
    )
    assert (positions(profile), profile.credentials) == ([("Baker", "Crumb", "2017-02", None, True)], [])
    assert labelled(profile, "Worked at") == []


def test_the_newest_document_gives_the_state_of_a_degree_and_a_credential(card):
    def cv(year, finished, state):
        course = fact(EducationFact, school="Fern College", degree="BSc", subject="Physics", finished=finished)
        return document((course, "BSc"), (fact(CredentialFact, name="CPA", state=state), "CPA"), dated=(year, 1))

    profile = card(cv(2019, False, "pending"), cv(2022, True, "held"))
    assert [each.finished for each in profile.education] == [True]
    assert [each.state for each in profile.credentials] == ["held"]


def test_promotions_are_one_stay_and_a_break_is_a_gap(stored):
    cv = document(
        (job("Head Baker", "Crumb", (2020, 1), (2021, 12)), "Head Baker"),
        (job("Baker", "Crumb", (2018, 1), (2019, 12)), "Baker"),
        (job("Tutor", "Fernworks", (2015, 1), (2016, 12)), "Tutor"),
    )
    with stored(cv).snapshot() as snapshot:
        [career] = Careers(snapshot, Aliases()).of(snapshot.everyone()).values()
        assert (career.mean_tenure, [gap.months for gap in career.gaps], career.experience.months) == (36, [12], 72)
