import pytest
from people import AMARA, BRUNO, CHIARA, DAGNY, EMEKA, GUS, HANA, converse, crowd, names

from whoknows import InvalidError


@pytest.mark.parametrize(
    ("question", "person", "value"),
    [
        ("Where does Amara work?", AMARA, "Brightloom"),
        ("where did oyelaran work before", AMARA, "Tarnwell Systems"),
        ("Where did Amara Oyelarn get her PhD?", AMARA, "University of Dundee"),
        ("What languages does Amara speak?", AMARA, "English; Yoruba"),
        ("Could you remind me where Amara took her PhD?", AMARA, "University of Dundee"),
        ("Might I ask in which room Dr Udo is speaking?", EMEKA, "Room 7B"),
        ("By how many percent Amara cut shader build times?", AMARA, "38%"),
        ("Chiara Bellandi prize? Client waiting", CHIARA, "Marigold Prize"),
        ("I need Hana's title for her badge", HANA, "Data Scientist"),
        ("I have to introduce Amara Oyelaran soon, where does she work?", AMARA, "Brightloom"),
        ("What is Amara's email address?", AMARA, "amara@example.org"),
        ("When did Amara graduate?", AMARA, "2014"),
        ("kasemann location", BRUNO, "München"),
        ("How many years of experience does Bruno have?", BRUNO, "12 years"),
        ("Just so I get it right, what's Hana's job title?", HANA, "Data Scientist"),
        ("Who hosted Emeka Udo's talk?", EMEKA, "Prof. Fenella Strake"),
        ("Which room is Dagny speaking in?", DAGNY, "Room 7B"),
        ("Which prize did Chiara win?", CHIARA, "Marigold Prize"),
        ("By how much did Amara cut shader build times?", AMARA, "38%"),
    ],
)
def test_a_fact_comes_with_the_quote_that_states_it(team, question, person, value):
    answer = team.ask(question)
    assert (names(answer.matches), answer.value) == ({person}, value)
    assert value.split("; ")[0] in answer.matches[0].quotes[0].text


@pytest.mark.parametrize(
    "question",
    [
        "Where did Bruno study?",
        "What is Bruno's notice period?",
        "Does Bruno know CUDA?",
        "Does Bruno have a PhD?",
        "Which prize did Bruno win?",
    ],
)
def test_what_is_not_stated_is_never_guessed_or_denied(team, question):
    answer = team.ask(question)
    assert (answer.status, answer.value, names(answer.related)) == ("not_found", None, {BRUNO})
    assert answer.summary.startswith("Not stated")
    assert team.ask("Where does he live?", context=answer.context).value == "München"


def test_a_tool_is_never_offered_as_an_employer(indexed):
    assistant = indexed(
        {"a.txt": "Una Voigt\nPassionate infrastructure engineer. Keen on Kubernetes. In love with Rust."}
    )
    assert assistant.ask("Which company does Una work at?").status == "not_found"


def test_years_from_dated_jobs_are_marked_as_computed(team):
    assert "computed" in team.ask("How much experience does Amara have?").value


@pytest.mark.parametrize(
    "question",
    [
        "Does Amara know Postgres?",
        "Did Amara work at Tarnwell?",
        "is amara based in england",
        "Am I right in thinking that Amara Oyelaran once worked at Tarnwell?",
        "Is it true that Chiara Bellandi is NICU trained?",
    ],
)
def test_yes_or_no(team, question):
    assert team.ask(question).value == "yes"


@pytest.mark.parametrize("choice", ["Gus", "Gus Holt", "the second one", "2", "the one in Lyon"])
def test_a_shared_name_asks_which_and_the_next_turn_chooses(team, choice):
    first = team.ask("Where does Holt work?")
    assert (first.status, [match.person.name for match in first.related]) == ("unclear", [DAGNY, GUS])
    assert team.ask(choice, context=first.context).value == "Brightloom"


def test_a_stranger_with_a_known_first_name_is_not_that_person(team):
    assert team.ask("Where does Amara Quillfeather work?").status == "not_found"
    assert team.ask("Could you tell me where Fenella Strake works?").status == "not_found"


def test_a_comparison_has_a_quote_or_nothing_in_each_cell(team):
    rows = {row.label: row for row in team.ask("Compare Amara and Bruno").grid}
    assert rows["Works at"].values == ["Brightloom", "Tarnwell Systems"]
    assert [cell is not None for cell in rows["Degree"].cells] == [True, False]


def test_people_without_names_are_asked_about_by_their_files_numbers(indexed):
    assistant = indexed({"204817.txt": "Skills: Rust, Zig", "204952.txt": "Skills: Rust, Excel", "9.txt": "Skills: Go"})
    assert names(assistant.ask("Compare 204817 and 204952").matches) == {"204817.txt", "204952.txt"}


def test_what_people_have_in_common(team):
    assert {row.label for row in team.ask("What do Amara and Bruno have in common?").grid} == {
        "Rust",
        "Tarnwell Systems",
    }


def test_similar_people(team):
    assert team.ask("Who is similar to Dagny?").matches[0].person.name == EMEKA


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (["Who knows Rust?", "Which of them speak German?"], {BRUNO}),
        (["Who knows Rust?", "any in the UK?"], {AMARA}),
        (["Who knows Rust?", "how many?"], {AMARA, BRUNO}),
        (["Who knows Rust?", "except Bruno"], {AMARA}),
        (["Rust people in Germany", "and in England?"], {AMARA}),
        (["Who knows Rust?", "what about Python?"], {EMEKA, HANA}),
        (["Who works at Red Hat?", "what about Brightloom?"], {AMARA, GUS}),
        (["Who knows Rust?", "Who knows Python?"], {EMEKA, HANA}),
        (["Who knows Haskell?", "Which of them know Rust?"], set()),
        (["Compare Amara and Hana", "who has more Rust experience?"], {AMARA}),
        (["Who knows Rust?", "where do they live?"], {AMARA, BRUNO}),
    ],
)
def test_follow_ups_on_a_list(team, turns, expected):
    assert names(converse(team, *turns).matches) == expected


@pytest.mark.parametrize(
    ("turns", "value"),
    [
        (["Who knows CUDA?", "Oh lovely, and where does she work?"], "Brightloom"),
        (["Compare Amara and Hana", "Where does the second one work?"], "Red Hat"),
        (["Where does Amara work?", "and Hana?"], "Red Hat"),
        (["Where does Amara work?", "and before that?"], "Software Engineer at Tarnwell Systems"),
        (["Tell me about Hana", "what about Python?"], "yes"),
    ],
)
def test_follow_ups_on_a_person(team, turns, value):
    answer = converse(team, *turns)
    assert answer.value == value
    assert "following on" in answer.reading


@pytest.mark.parametrize(
    "turns", [["Where does he work?"], ["Which of them know Rust?"], ["Who knows Rust?", "Where does he work?"]]
)
def test_a_pronoun_with_no_clear_referent_is_unclear(team, turns):
    assert converse(team, *turns).status == "unclear"


@pytest.mark.parametrize("context", ["nonsense", "e30x", "W10=", "eyJmb2N1cyI6IDN9"])
def test_a_malformed_context_is_an_error(team, context):
    with pytest.raises(InvalidError, match="context"):
        team.ask("Who knows Rust?", context=context)


def test_they_are_each_checked_and_a_cut_is_reported(indexed):
    assistant = indexed({"crowd.csv": crowd(60)})
    answer = converse(assistant, "Who knows Zig?", "Do they know Zig?")
    assert (answer.total, answer.related, "the first 50 of 60" in answer.notes[0]) == (50, [], True)
    assert "only the first 20" in converse(assistant, "Who knows Zig?", "Compare them").notes[-1]
