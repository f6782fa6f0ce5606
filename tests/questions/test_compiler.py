"""English to a request, with no index."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whoknows.language.wordlists import table
from whoknows.query import EVERYONE, canonical, parse_query
from whoknows.query.parts import required_part
from whoknows.questions.compiler import compile_question
from whoknows.questions.conversation import Conversation, decode
from whoknows.questions.lexicon import Lexicon
from whoknows.questions.request import Attribute, Intent

PEOPLE = ("ann", "bo", "cy")


def compiled(*turns):
    """The last turn's request. Each search before it found `PEOPLE`."""
    conversation = Conversation()
    for turn in turns:
        request = compile_question(turn, conversation, Lexicon())
        conversation = decode(conversation.after(request, PEOPLE).encode())
    return request


def assert_means(request, query):
    assert str(canonical(request.tree or EVERYONE)) == str(canonical(parse_query(query)))


RELATIONS = {
    "Who has at least 6 years of Scala?": "skill:scala[years>=6]",
    "anyone who has used Ansible in the past 2 years": "skill:ansible[ago<=2]",
    "Who was a buyer at Tesco?": "job[title:buyer, employer:tesco]",
    "Who was at Nokia in 2011?": "job[employer:nokia, during=2011]",
    "Who has been in their present job for more than 4 years?": "job[current, years>4]",
    "Who works at Siemens?": "current_employer:siemens",
    "Who used to work for Siemens?": "former_employer:siemens",
    "Who holds a CISA?": "certified:cisa",
    "Who has a bachelor's degree or above?": "education[level>=bachelor]",
    "Who graduated after 2019?": "education[year>2019]",
    "Who is fluent in Polish?": "speaks:polish[level>=fluent]",
    "Who has led a team of at least 12?": "team>=12",
    "Who lives within 30 km of Lyon?": "location:lyon[within=30km]",
    "Whose day rate is under 500?": 'column["day rate"<500]',
    "Who doesn't list a phone number?": "NOT stated:phone",
    "welders, ideally with TIG": "title:welder PREFER skill:tig",
    "Who could stop a crowded website from falling over?": 'about:"stop a crowded website from falling over"',
    "Who knows at least two of Rust, Go and Zig?": "ATLEAST 2 (skill:rust, skill:go, skill:zig)",
    'Who mentions "month end close"?': '"month end close"',
}
FRAGMENTS = {
    "tulsa payroll coordinators": 'location:tulsa title:"payroll coordinator"',
    "category manager based in oregon": 'title:"category manager" location:oregon',
    "Head Of Treasury In Oslo": 'title:"head of treasury" location:oslo',
    "accountants with CIMA/ACA": "title:accountant certified:(cima OR aca)",
    "need ppl w kubernetes exp": "skill:kubernetes",
    "who knwos Python": "skill:python",
    "nurses with experiance in dialysis": "title:nurse skill:dialysis",
}
SCOPE = {
    "Who knows not only Perl but also Ruby?": "skill:perl skill:ruby",
    "a chemist at Bayer or a pharmacist at Boots": (
        "job[title:chemist, employer:bayer, current] OR job[title:pharmacist, employer:boots, current]"
    ),
    "Who doesn't know both Perl and Ruby?": "NOT (skill:perl skill:ruby)",
    "Who knows neither Perl nor Ruby?": "NOT skill:(perl OR ruby)",
    "Who is employed outside Siemens?": "stated:current_employer NOT current_employer:siemens",
    "actuaries, nobody from Aviva": "title:actuary NOT employer:aviva",
    "no job hoppers: bookkeepers with Xero": "tenure>=2 title:bookkeeper skill:xero",
    "Rust in Japan or Taiwan": "skill:rust location:(japan OR taiwan)",
}
LONG = {
    "Hello again, hope the conference went well. A retail client of ours is rebuilding its reporting and wants a data "
    "analyst who knows Looker and has at least 3 years of SQL. Some dbt would be a bonus. Please leave out anyone who "
    "has worked at Target, as we have an agreement with them. Only show people from Canada. Who should I interview?": (
        'title:"data analyst" skill:looker skill:sql[years>=3] PREFER skill:dbt NOT employer:target location:canada'
    ),
}
FOLLOW_UPS = {
    ("Who knows Rust?", "how many are in Germany?"): "skill:rust location:germany",
    ("Who knows Rust?", "which of them speak Dutch?"): "skill:rust speaks:dutch",
    ("Who knows Rust in China?", "no, I meant Japan"): "skill:rust location:japan",
    ("Who knows Rust in France or Spain?", "drop France"): "skill:rust location:spain",
    ("Who knows Rust in Spain?", "not Rust, Go"): "skill:go location:spain",
    ("Who knows Rust in Spain?", "add Portugal too"): "skill:rust location:(spain OR portugal)",
    ("Who knows Rust in Spain?", "forget the location"): "skill:rust",
    ("Who has 5+ years of Java?", "make it 8 years"): "skill:java[years>=8]",
    ("Who knows Rust?", "only those in Peru", "undo"): "skill:rust",
    ("Who knows Rust?", "only those in Peru", "who also know Go", "undo", "undo"): "skill:rust",
    ("Who speaks Dutch?", "And Urdu?"): "speaks:urdu",
    ("Who knows Rust?", "which has a PhD"): "skill:rust degree:phd",
    ("Who is fluent in Dutch?", "drop the fluent, any level is fine"): "speaks:dutch",
    ("Who knows Rust?", "Who is a dentist?"): "title:dentist",
}


@pytest.mark.parametrize(("question", "query"), (RELATIONS | FRAGMENTS | SCOPE | LONG).items())
def test_a_question_means_its_query(question, query):
    request = compiled(question)
    assert request.intent is Intent.LIST
    assert_means(request, query)


@pytest.mark.parametrize(("turns", "query"), FOLLOW_UPS.items())
def test_a_follow_up_edits_the_tree(turns, query):
    assert_means(compiled(*turns), query)


def test_they_are_the_whole_list_or_the_answer_says_which_part():
    assert compiled("Who knows Rust?", "Do they speak Dutch?").people == PEOPLE
    crowd = Conversation().after(compiled("Who knows Rust?"), [str(at) for at in range(70)])
    tally = compile_question("Where do they work?", crowd, Lexicon())
    assert (tally.intent, tally.field, tally.tree) == (Intent.TALLY, "employer", crowd.tree())
    assert "first 50 of 70" in compile_question("What are their phone numbers?", crowd, Lexicon()).notes[0]


@pytest.mark.parametrize("closing", ["Who should I interview?", "Who would you shortlist?", "Anything promising?"])
def test_small_talk_is_no_condition(closing):
    tree = compiled(f"We need a glazier in Cork. {closing}").tree
    assert canonical(required_part(tree)) == canonical(parse_query("title:glazier location:cork"))


@pytest.mark.parametrize(
    ("question", "attribute", "subject"),
    [
        ("Walk me through Una Voigt's career", Attribute.HISTORY, ""),
        ("Where did Una Voigt work before Nokia?", Attribute.PREVIOUS_JOB, "Nokia"),
        ("Where did Una Voigt start out?", Attribute.FIRST_JOB, ""),
        ("How long did Una Voigt stay at Nokia?", Attribute.TENURE, "Nokia"),
        ("Are there gaps in Una Voigt's CV?", Attribute.GAPS, ""),
        ("What is Una Voigt's highest qualification?", Attribute.HIGHEST_DEGREE, ""),
        ("Which certifications does Una Voigt hold?", Attribute.CREDENTIALS, ""),
        ("How do I reach Una Voigt?", Attribute.CONTACT, ""),
        ("What is Una Voigt's phone number?", Attribute.CONTACT, "phone"),
        ("What is Una Voigt's notice period?", Attribute.OTHER, ""),
    ],
)
def test_a_question_about_one_person_names_the_fact(question, attribute, subject):
    request = compiled(question)
    assert (request.intent, request.people) == (Intent.FACT, ("Una Voigt",))
    assert (request.attribute, request.subject) == (attribute, subject)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("forklift drivers in Ohio, no women", "women"),
        ("Find a person of color who knows Java", "person of color"),
        ("Whose date of birth is after 1990?", "date of birth"),
        ("break the list down by gender", "gender"),
        ("column[gender:f] skill:java", "gender"),
        ('column["date of birth">1990-01-01]', "date of birth"),
        ("java AND NOT female", "female"),
    ],
)
def test_a_protected_characteristic_is_declined_with_the_words_to_remove(question, words):
    request = compiled(question)
    assert (request.intent, request.text) == (Intent.DECLINED, words)


def test_the_same_words_are_ordinary_as_a_topic():
    assert_means(compiled("Who researches women's health?"), 'skill:"women\'s health"')


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        (" ?! ", Intent.EMPTY),
        ("Rust " * 3000, Intent.TOO_LONG),
        ("skill:(rust OR", Intent.BAD_QUERY),
        ("undo", Intent.NO_REFERENT),
        ("Where does she work?", Intent.NO_REFERENT),
        ("Will it snow tomorrow?", Intent.OFF_TOPIC),
        ("Ward clerk\n- Types quickly\n- Knows Excel\n- Works nights", Intent.ADVERT),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_search_says_why(question, intent):
    assert compiled(question).intent is intent


CUES = sorted({cue for cues in table("phrasing").values() for cue in cues})
VALUES = ["Una Voigt", "Rust", "Porto", "Nokia", "PhD", "5+", "0", "2019", "1e9", "nurses", "#2", *",.?()\"'*:-/"]
QUESTIONS = st.text() | st.lists(st.sampled_from(CUES) | st.sampled_from(VALUES), max_size=12).map(" ".join)


@settings(max_examples=400)
@given(turns=st.lists(QUESTIONS, min_size=1, max_size=3))
def test_any_conversation_compiles_to_trees_that_print_and_parse_back(turns):
    tree = compiled(*turns).tree or EVERYONE
    assert canonical(parse_query(str(tree))) == canonical(tree)
