"""Near titles, topics and needs: what vectors add to the words."""

import numpy as np
import pytest
from people import names, write
from resumes import in_order

from whoknows import Assistant
from whoknows.models.embedder import unit
from whoknows.models.model_registry import ModelVersion
from whoknows.models.occupations import embedded, vectors_file
from whoknows.models.presets import PRESETS
from whoknows.query import About, parse_query
from whoknows.retrieval.lists.situations import as_a_situation
from whoknows.retrieval.lists.widening import widened_by_meaning

ANA, BEN, CARA, DOV = "Ana Quiroga", "Ben Thorley", "Cara Lindqvist", "Dov Perlmutter"
ELI, FAY, GIL, HUI = "Eli Nakamura", "Fay Okonkwo", "Gil Ferrante", "Hui Vandermeer"
STAFF = f"""Name,Title,Bio
{ANA},Wine Steward,Chooses vintages for the cellar and pairs them with the chef's dishes.
{BEN},Sommelier,Runs tastings of Burgundy and Rioja.
{CARA},District Nurse,Dresses leg ulcers and pressure sores. Treats burns and infected surgical incisions.
{DOV},Clinic Nurse,Provides wound care to diabetic patients. Cleans and bandages wounds that are slow to heal.
{ELI},Tax Accountant,Files corporate returns. Audits ledgers. Once billed a wound care supplier. Advises on VAT.
{FAY},Compiler Engineer,Builds optimising compilers and register allocators.
{GIL},Java Developer,Builds payment services in Java.
{HUI},Wedding Photographer,Takes portraits of couples and retouches them.
"""


@pytest.fixture(scope="module")
def staff(tmp_path_factory):
    root = tmp_path_factory.mktemp("staff")
    with Assistant(root / "index") as assistant:
        assistant.sync(write(root / "documents", {"staff.csv": STAFF}))
        yield assistant


def test_near_titles_follow_the_exact_ones_and_are_marked(staff):
    answer = staff.find('title:"wine steward"')
    assert (in_order(answer.matches), in_order(answer.related)[0]) == ([ANA], BEN)
    assert "meaning" in answer.related[0].reason


def test_a_title_that_nobody_holds_is_met_by_a_similar_one(staff):
    answer = staff.ask("Find me a wine waiter")
    assert (in_order(answer.matches)[0], answer.matches[0].why) == (ANA, "current, a similar title")
    assert "or similar" in answer.reading
    assert staff.find(answer.query).matches == answer.matches


@pytest.mark.parametrize(
    ("query", "wider"),
    [
        ('current_title:"wine waiter"', 'current_title:"wine waiter"[similar]'),
        ('about:mapping AND skill:"underground passages"', 'about:"mapping underground passages"'),
    ],
)
def test_what_finds_nobody_is_widened_by_meaning(staff, query, wider):
    with staff._evaluator() as evaluator:
        assert widened_by_meaning(evaluator, parse_query(query)) == parse_query(wider)


@pytest.mark.parametrize("question", ["Find me an Erlang developer", "Find me a crane operator"])
def test_another_tool_or_trade_is_no_similar_title(staff, question):
    assert staff.ask(question).status == "not_found"


def test_those_who_fit_a_topic_by_meaning_follow_its_literal_matches(staff):
    answer = staff.find('skill:"wound care"')
    assert (in_order(answer.matches), in_order(answer.related)[0]) == ([DOV, ELI], CARA)


def test_a_stray_literal_match_does_not_outrank_those_who_fit_a_need(staff):
    assert in_order(staff.find('about:"wound care"').matches) == [DOV, CARA, ELI]


def test_those_who_follow_by_meaning_meet_the_other_conditions(staff):
    related = staff.find('skill:"wound care" AND NOT title:"district nurse"').related
    assert CARA not in names(related)


@pytest.mark.parametrize("need", ["builds harpsichords", "could shoe a horse", "has flown cargo planes"])
def test_where_nobody_is_close_nobody_fits(staff, need):
    answer = staff.find(f'about:"{need}"')
    assert (answer.status, answer.matches) == ("not_found", [])


def test_a_named_tool_has_no_followers_by_meaning(staff):
    assert staff.find("skill:java").related == []


@pytest.mark.parametrize(("need", "person"), [("lowers what we owe the government", ELI), ("takes pictures", HUI)])
def test_a_need_in_plain_words_finds_its_occupation(staff, need, person):
    assert in_order(staff.find(f'about:"{need}"').matches) == [person]


def test_the_packaged_vectors_are_those_of_the_listed_occupations(staff):
    embedder = staff._models.embedder(ModelVersion.installed(PRESETS["fast"]))
    packaged = {preset: np.load(vectors_file(preset)).astype(np.float32) for preset in PRESETS}
    assert (unit(packaged["fast"]) * embedded(embedder)).sum(axis=-1).min() > 0.97
    assert packaged["best"].shape[:2] == packaged["fast"].shape[:2]


@pytest.mark.parametrize(
    ("question", "query", "is_one_need"),
    [
        ("the ward has sores and burns to be dressed", "skill:ward AND skill:sores", True),
        ("Who knows about the ward and about sores?", "skill:ward AND skill:sores", False),
        ("the team wants Java and sores in one person", "skill:Java AND skill:sores", False),
    ],
)
def test_a_situation_that_nobody_has_word_for_word_is_one_need(staff, question, query, is_one_need):
    with staff._evaluator() as evaluator:
        tree = as_a_situation(evaluator, parse_query(query), question)
    assert tree == (About(question) if is_one_need else parse_query(query))
