from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from people import GUS, names
from resumes import ODILE, PAVEL, QUINN, SOREN, in_order

from whoknows.retrieval.groups.cover import smallest_cover

STAFF = """Name,Team,Gender,Skills
Una Ash,Finance,F,Excel; Payroll; Tableau
Bo Birch,Finance,M,Excel; Payroll
Cy Cole,Platform,M,Rust; Excel
Di Dunn,,F,Rust
"""


def counts(answer):
    return {tally.value: tally.people for tally in answer.tallies}


@given(st.lists(st.tuples(st.frozensets(st.integers(0, 7), min_size=1, max_size=4), st.floats(0, 1)), max_size=9))
def test_the_team_is_as_small_and_as_strong_as_brute_force_finds(people):
    covers, strength = ({at: each[part] for at, each in enumerate(people)} for part in (0, 1))

    def covered(team):
        return frozenset().union(*(covers[person] for person in team))

    def worth(team):
        return sum(strength[person] for person in team)

    teams = [team for size in range(len(people) + 1) for team in combinations(covers, size)]
    best = min((team for team in teams if covered(team) == covered(covers)), key=lambda team: (len(team), -worth(team)))
    members, is_smallest = smallest_cover(covers, strength)
    assert (len(members), covered(members), is_smallest) == (len(best), covered(covers), True)
    assert worth(members) >= worth(best) - 1e-3


def test_the_team_is_not_the_greedy_one():
    covers = {0: {0, 1, 3, 4}, 1: {0, 1, 2}, 2: {3, 4, 5}}
    assert set(smallest_cover(covers, {0: 1, 1: 0, 2: 0}).members) == {1, 2}


def test_a_team_says_who_covers_what_and_what_nobody_covers(applicants):
    answer = applicants.ask("What is the smallest team that covers payroll, Excel, CUDA and Haskell?")
    assert in_order(answer.matches) == [ODILE, SOREN]
    assert {row.label: [bool(cell) and row.label in cell.text for cell in row.cells] for row in answer.grid} == {
        "payroll": [True, False],
        "Excel": [True, False],
        "CUDA": [False, True],
        "Haskell": [False, False],
    }
    assert "Nobody is stated to cover Haskell" in answer.summary


def test_a_skill_is_one_persons_only_if_nobody_else_so_much_as_tells_of_it(applicants):
    answer = applicants.ask("Which skills does only one person have?")
    assert {match.person.name: match.why for match in answer.matches} == {
        ODILE: "alone in Excel",
        QUINN: "alone in Negotiation",
    }
    assert "Excel" in answer.matches[in_order(answer.matches).index(ODILE)].quotes[0].text


def test_a_stand_in_is_checked_against_the_persons_own_work(applicants):
    answer = applicants.ask("Who could stand in for Odile?")
    assert PAVEL in names(answer.matches)
    assert ODILE not in names([*answer.matches, *answer.related])
    assert {"Payroll", "Excel"} <= {row.label for row in answer.grid}
    assert any("Nobody else" in note and "Excel" in note for note in answer.notes)


def test_each_count_is_cited_and_its_query_finds_as_many(applicants):
    answer = applicants.ask("How many people are there by employer?")
    assert counts(answer) == {"Brightloom": 2, "Quayside Hospital": 2, "Salesforce": 1, "Tarnwell Systems": 1}
    for tally in answer.tallies:
        assert tally.value in tally.quote.text
        assert applicants.find(tally.query).total == tally.people


def test_counts_for_several_terms_keep_a_zero(applicants):
    answer = applicants.ask("How many people know each of Python, CUDA and Haskell?")
    assert counts(answer) == {"Python": 2, "CUDA": 1, "Haskell": 0}


def test_counts_by_a_column(indexed):
    assistant = indexed({"staff.csv": STAFF})
    answer = assistant.ask("How many people per team?")
    assert (counts(answer), "1 of them" in answer.notes[0]) == ({"Finance": 2, "Platform": 1}, True)
    assert counts(assistant.ask("Count the people who know Rust by team")) == {"Platform": 1}
    by_gender = assistant.ask("How many people by gender?")
    assert (by_gender.status, by_gender.tallies) == ("declined", [])


def test_colleagues_share_an_employer(team):
    found = names(team.ask("Who works at the same company as Amara?").matches)
    assert found == {GUS}


def test_a_comparison_shows_every_value_or_how_many_more(indexed):
    many = [f"Tool{at}x" for at in range(25)]
    assistant = indexed({"staff.csv": f"Name,Skills\nUna Ash,{'; '.join(many)}\nBo Birch,Rust; Excel; Tableau\n"})
    [row] = (row for row in assistant.ask("Compare Una Ash and Bo Birch").grid if row.label == "Skills")
    assert (row.values[0].count("Tool"), row.values[0].endswith("and 5 more")) == (20, True)
    assert set(row.values[1].split("; ")) == {"Rust", "Excel", "Tableau"}


def test_a_word_that_names_no_skill_is_not_counted(indexed):
    assistant = indexed({"a.txt": "Una Ash\n\nSkills\nManaging, Process, Payroll, meetings, Excel\n"})
    assert {each.value for each in assistant.ask("What are the most common skills?").tallies} == {"Payroll", "Excel"}
