"""Random queries, against a slow scan that is plainly right."""

import csv
import io
import itertools
import random
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from people import names, write

from whoknows import Assistant, Error
from whoknows import query as q
from whoknows.facts import DegreeLevel, Fluency

SKILLS = ["C", "C++", "C#", "Go", "R", "Java", "JavaScript", "Rust", "Python", ".NET", "Kafka", "Terraform"]
CITIES = {"Oslo": "Norway", "Bergen": "Norway", "Lyon": "France", "Osaka": "Japan"}
FIRMS, TITLES = ["Brightloom", "Tarnwell", "Quayside"], ["Accountant", "Nurse", "Welder"]


def generated_people():
    chance = random.Random(11)
    syllables = ["".join(pair) for pair in itertools.product("bdkmvz", "aeiou")]
    return [
        {
            "Name": f"{first.title()}rek {last.title()}lund",
            "Skills": chance.sample(SKILLS, chance.randint(1, 6)),
            "City": (city := chance.choice(list(CITIES))),
            "Country": CITIES[city],
            "Company": chance.choice(FIRMS),
            "Title": chance.choice(TITLES),
            "Day rate": chance.randrange(200, 1400, 50),
        }
        for first, last in itertools.product(syllables, syllables[:4])
    ]


PEOPLE = generated_people()
CONDITIONS = {
    **{node(skill): lambda one, s=skill: s in one["Skills"] for skill in SKILLS for node in (q.Knows, q.Term)},
    **{q.Lives(at): lambda one, at=at: at in (one["City"], one["Country"]) for at in (*CITIES, *CITIES.values())},
    **{q.Job(employers=(firm,)): lambda one, firm=firm: one["Company"] == firm for firm in FIRMS},
    **{
        q.Job((title,), (firm,), q.When.CURRENT): lambda one, job=(title, firm): (one["Title"], one["Company"]) == job
        for title, firm in itertools.product(TITLES, FIRMS)
    },
    **{q.Column("day rate", "<=", str(most)): lambda one, most=most: one["Day rate"] <= most for most in (500, 1000)},
    q.Term("terra*"): lambda one: "Terraform" in one["Skills"],
    q.Named(PEOPLE[0]["Name"]): lambda one: one is PEOPLE[0],
}


def random_tree(chance, size, leaf=lambda chance: chance.choice(list(CONDITIONS)), prefixes=(q.Not,)):
    if size == 1:
        tree = leaf(chance)
    else:
        cuts = sorted(chance.sample(range(1, size), chance.randint(1, min(size - 1, 7))))
        sizes = [end - start for start, end in itertools.pairwise([0, *cuts, size])]
        parts = tuple(random_tree(chance, each, leaf, prefixes) for each in sizes)
        tree = chance.choice([q.all_of(parts), q.any_of(parts), q.AtLeast(parts, chance.randint(1, len(parts)))])
    return chance.choice(prefixes)(tree) if chance.random() < 0.25 else tree


def holds(tree, person):
    if isinstance(tree, q.Leaf):
        return CONDITIONS[tree](person)
    met = [holds(child, person) for child in tree.children]
    if isinstance(tree, q.AtLeast):
        return sum(met) >= tree.count
    return {q.And: all(met), q.Or: any(met), q.Not: not any(met)}[type(tree)]


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    root, table = tmp_path_factory.mktemp("crowd"), io.StringIO()
    rows = (each | {"Skills": "; ".join(each["Skills"]), "Day rate": f"£{each['Day rate']:,}"} for each in PEOPLE)
    csv.writer(table).writerows([PEOPLE[0], *(row.values() for row in rows)])
    with Assistant(root / "index") as assistant:
        assistant.sync(write(root / "documents", {"people.csv": table.getvalue()}))
        yield assistant


@pytest.mark.parametrize("size", [1, 2, 3, 5, 8, 12, 30, 100])
def test_any_tree_gives_the_people_that_a_scan_gives(crowd, size):
    chance = random.Random(size)
    for _ in range(12):
        tree = random_tree(chance, size)
        expected = {each["Name"] for each in PEOPLE if holds(tree, each)}
        answer = crowd.find(str(q.all_of([tree, q.Prefer(random_tree(chance, 2))])), limit=None)
        assert (names(answer.matches), answer.total) == (expected, len(expected)), tree
        assert not any(match.missing for match in answer.matches)
        for match in answer.related:
            [person] = (each for each in PEOPLE if each["Name"] == match.person.name)
            failed = [part for part in dict.fromkeys(q.conjuncts(tree)) if not holds(part, person)]
            assert match.missing == [part.label() for part in failed]
            assert not any(isinstance(part, q.Not) for part in failed)


AWKWARD = ["or", "NOT", "NEAR/3", "ATLEAST", "-5", "a:b", 'say "hi"', "“so”", "\\", "a\nb", "(x)", "job", "日本", "9e9"]
AWKWARD += ["'a'", "«a»", "w/2", "ANDNOT", "+", "a~1", "a?b", "a&&b", "{a}"]
VALUES = [*AWKWARD, "rust", "c++", "manag*", "nurse", "porto", "brightloom", "phd", "german", "2020-01", "degree"]


def any_leaf(chance):
    def value():
        return chance.choice(VALUES)

    def some(least=0):
        return tuple(chance.sample(VALUES, chance.randint(least, 2)))

    def bound(amounts=(0, 0.5, 3, 2019, 0.00001)):
        return q.Bound(chance.choice([">=", ">", "<=", "<", "="]), chance.choice(amounts))

    def bounds(*amounts):
        return tuple(bound(*amounts) for _ in range(chance.choice([0, 0, 0, 1, 2])))

    def flag():
        return chance.random() < 0.2

    when = chance.choice(list(q.When))
    return chance.choice(
        [
            chance.choice([q.Term, q.Likes, q.About, q.HasAny, q.Named])(value()),
            q.Near(some(1), some(1), chance.randint(0, 50)),
            q.Knows(value(), bounds(), bounds(), bounds(), flag()),
            q.Job(some(), some(), when, flag(), bounds(), bounds(), bounds(), bounds(), flag()),
            q.Figure(chance.choice(["experience", "tenure", "team"]), bound()),
            q.Lives(value(), chance.choice([None, q.Distance(2.5, "mi"), q.Distance(999_999_999)])),
            q.Study(some(), some(), some(), bounds(list(DegreeLevel)[1:]), bounds(), flag()),
            q.Certified(value(), chance.choice(["held", "pending", "expired"])),
            q.Speaks(value(), bounds(list(Fluency)[1:])),
            q.Column(value(), chance.choice([":", "=", "<", ">="]), value()),
        ]
    )


def any_trees(count):
    chance = random.Random(count)
    return [random_tree(chance, chance.randint(1, 6), any_leaf, (q.Not, q.Prefer)) for _ in range(count)]


def test_a_tree_prints_and_parses_back_to_itself():
    for tree in any_trees(1000):
        assert q.parse_query(str(tree)) == tree
        assert q.canonical(q.canonical(tree)) == q.canonical(tree)


def test_any_tree_is_answered_and_its_query_gives_the_same_people(team):
    for tree in any_trees(150):
        answer = team.find(str(tree), limit=None)
        assert answer.status == "answered" or not answer.matches
        assert team.find(answer.query, limit=None).matches == answer.matches


PIECES = 'AND OR NOT PREFER NEAR/2 ATLEAST 2 ( ) [ ] , " “ - * | : >= = rust a* skill: title: job column years team \\'


@settings(max_examples=400)
@given(text=st.text() | st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES.split()))))
def test_no_text_raises_anything_but_an_error_of_ours(team, text):
    with suppress(Error):
        assert team.find(text).reading
