import csv
import io
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from people import names, write
from score import score

from whoknows import Assistant
from whoknows.language.wordlists import table

SKILLS = ["C", "C++", "C#", "Go", "R", "Java", "JavaScript", "Rust", "Python", ".NET", "Kafka", "Terraform"]
CITIES = {"Oslo": "Norway", "Bergen": "Norway", "Lyon": "France", "Osaka": "Japan"}
FIRMS = ["Brightloom", "Tarnwell", "Quayside"]


def generated_people():
    chance = random.Random(7)
    syllables = ["".join(pair) for pair in itertools.product("bdkmvz", "aeiou")]
    return [
        {
            "name": f"{first.title()}rek {last.title()}lund",
            "skills": chance.sample(SKILLS, chance.randint(1, 5)),
            "city": chance.choice(list(CITIES)),
            "company": chance.choice(FIRMS),
        }
        for first, last in itertools.product(syllables, syllables[:10])
    ]


PEOPLE = generated_people()


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    root, table_text = tmp_path_factory.mktemp("crowd"), io.StringIO()
    rows = ([each["name"], "; ".join(each["skills"]), each["city"], each["company"]] for each in PEOPLE[::2])
    csv.writer(table_text).writerows([["Name", "Skills", "City", "Company"], *rows])
    bio = "{name}\n{name} is an engineer at {company}. They live in {city}. They use {listed} every day."
    files = {f"{at}.txt": bio.format(**each, listed=", ".join(each["skills"])) for at, each in enumerate(PEOPLE[1::2])}
    with Assistant(root / "index") as assistant:
        assistant.sync(write(root / "documents", files | {"people.csv": table_text.getvalue()}))
        yield assistant


@settings(max_examples=200)
@given(
    skills=st.permutations(SKILLS),
    sizes=st.tuples(st.integers(1, 3), st.integers(0, 2)),
    link=st.sampled_from(["and", "or"]),
    country=st.none() | st.sampled_from(sorted(CITIES.values())),
    firm=st.none() | st.sampled_from(FIRMS),
    opening=st.sampled_from(["Who knows", "How many people know", "anyone with"]),
)
def test_lists_logic_and_counts_equal_a_naive_scan(crowd, skills, sizes, link, country, firm, opening):
    wanted, unwanted = skills[: sizes[0]], skills[sizes[0] :][: sizes[1]]
    question = f"{opening} {f' {link} '.join(wanted)}" + f" but not {' or '.join(unwanted)}" * bool(unwanted)
    question += f" and lives in {country}" * bool(country) + f" and works at {firm}" * bool(firm)
    expected = {
        each["name"]
        for each in PEOPLE
        if (all if link == "and" else any)(skill in each["skills"] for skill in wanted)
        and not set(unwanted) & set(each["skills"])
        and country in (None, CITIES[each["city"]])
        and firm in (None, each["company"])
    }
    answer = crowd.ask(question, limit=None)
    assert (names(answer.matches), answer.total) == (expected, len(expected))


CUES = sorted({cue for file in ("phrasing", "characteristics") for cues in table(file).values() for cue in cues})
OTHERS = [
    "Amara",
    "Holt",
    "Bruno's",
    "he",
    "Rust",
    "Porto",
    "Brightloom",
    "PhD",
    "5+ years",
    "nurses",
    "#2",
    *",.?()\"'*:",
]
QUESTIONS = st.text() | st.lists(st.sampled_from(CUES) | st.sampled_from(OTHERS), max_size=9).map(" ".join)


@settings(max_examples=700)
@given(turns=st.lists(QUESTIONS, min_size=1, max_size=3))
def test_any_conversation_gets_answers_that_keep_the_contract(team, turns):
    context = None
    for turn in turns:
        answer = team.ask(turn, context=context)
        context = answer.context
        assert answer.reading
        assert answer.status == "answered" or not answer.matches
        assert len(answer.related) <= 10
        if answer.query and answer.status == "answered":
            assert team.find(answer.query).total == answer.total
        for quote in (quote for match in answer.matches + answer.related for quote in match.quotes):
            assert team.text(quote.document)[quote.start : quote.end] == quote.text
            assert len(quote.text) <= 400


def test_every_trap_is_avoided(request, tmp_path):
    result = score(request.config.rootpath / "tests/fixtures/traps", "whoknows", tmp_path, misses=True)
    assert (result["subjects"], result["score"], result["quotes_exact"]) == (1, 1, 1)
