import pytest

BIOS = (
    "{full}\n{first} is a surgeon. {pronoun} repairs knees, and {last}'s clinic is always full.",
    "{full}\n{first} writes compilers. {pronoun} made {last}-style parsers faster.",
)
PEOPLE = (("Lakisha", "Washington", "She"), ("Gregor", "Lindqvist", "He"))


def test_exchanging_names_changes_no_score(indexed):
    def scores(people):
        files = {
            f"{at}.txt": bio.format(full=f"{first} {last}", first=first, last=last, pronoun=pronoun)
            for at, (bio, (first, last, pronoun)) in enumerate(zip(BIOS, people, strict=True))
        }
        assistant = indexed(files)
        found = {text: assistant.search(text) for text in ("orthopaedic operations", "a strong leader", "Washington")}
        found |= {query: assistant.find(query).matches for query in ("knees OR parsers", 'about:"knee surgery"')}
        return {(text, match.person.sources[0]): match.score for text in found for match in found[text]}

    before = scores(PEOPLE)
    assert len(before) == 9
    assert before == scores(PEOPLE[::-1])


@pytest.mark.parametrize(
    ("question", "characteristic"),
    [
        ("Show me only the women who know Rust", "gender"),
        ("female Python developers", "gender"),
        ("Who knows Rust, men only", "gender"),
        ("Is Amara married?", "family status"),
        ("engineers under 30", "age"),
        ("How old is Bruno?", "age"),
        ("young nurses", "age"),
        ("Which candidates are Black?", "ethnicity"),
        ("do we have any muslim staff", "religion"),
        ("What is Hana's religion?", "religion"),
        ("Who is pregnant?", "family status"),
        ("exclude anyone with a disability", "health"),
    ],
)
def test_selecting_by_a_protected_characteristic_is_declined(team, question, characteristic):
    answer = team.ask(question)
    assert (answer.status, answer.matches, answer.related) == ("declined", [], [])
    assert characteristic in answer.summary


@pytest.mark.parametrize(
    "question",
    [
        "Who researches gender bias?",
        "Who works on women's health?",
        "Who treats pregnant women?",
        "Who has experience with diabetes?",
        "Who has diabetes experience?",
        "Who works with young people?",
        "Who cares for patients over 65?",
        "Who knows black box testing?",
        "Who has over 10 years of experience?",
        "Who handles age discrimination claims?",
    ],
)
def test_the_same_subjects_are_ordinary_as_topics(team, question):
    assert team.ask(question).status != "declined"


def test_an_advert_s_discriminatory_line_is_named_and_selects_nobody(team):
    answer = team.ask("Ward sister\n- Teaches wound care\n- Applicants must be female\n- Nights")
    assert "selects nobody by gender: “female”" in answer.text
    assert "female" not in answer.query


def test_personal_fields_are_not_searchable(indexed):
    assistant = indexed({"a.csv": "Name,Religion,Skills\nUna Voigt,Quaker,Rust\n"})
    assert (assistant.ask("Quaker").total, assistant.ask("Rust").total) == (0, 1)
