"""Query text and its tree, with no index behind them."""

import pytest

from whoknows import InvalidError
from whoknows.query import And, Bound, Job, Knows, Near, Not, Or, Term, When, canonical, parse_query, uses_syntax

A, B, C = Term("a"), Term("b"), Term("c")


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("a b OR c", Or((And((A, B)), C))),
        ("a|b && !c", Or((A, And((B, Not(C)))))),
        ("a&&b||c", Or((And((A, B)), C))),
        ("NOT a b", And((Not(A), B))),
        ("(a or b) and not c", And((Or((A, B)), Not(C)))),
        ("+a -(b OR c)", And((A, Not(Or((B, C)))))),
        ('(“a”OR"b")NOT c', And((Or((A, B)), Not(C)))),
        (
            "C++ .NET R&D CI/CD std::map e-mail",
            And(tuple(map(Term, ["C++", ".NET", "R&D", "CI/CD", "std::map", "e-mail"]))),
        ),
        ("'a b' + «c» ANDNOT ‘a’", And((Term("a b"), C, Not(A)))),
        ("o'brien d'or", And((Term("o'brien"), Term("d'or")))),
        ("a w/5 b", Near(("a",), ("b",), 5)),
        ("company:a", Job(employers=("a",))),
        ("oracle android notary", And((Term("oracle"), Term("android"), Term("notary")))),
        ("(a OR b) NEAR/3 manag*", Near(("a", "b"), ("manag*",), 3)),
        ("skill:(a OR b)[years>=5]", Or(tuple(Knows(skill, (Bound(">=", 5),)) for skill in "ab"))),
        ("Title:(a NOT b)", And((Job(("a",)), Not(Job(("b",)))))),
        ("job[title:a, employer:(b OR c), former]", Job(("a",), ("b", "c"), When.FORMER)),
    ],
)
def test_text_gives_its_tree(text, tree):
    assert parse_query(text) == tree


@pytest.mark.parametrize(
    "text",
    [
        "*",
        'skill:sap[years>=2.5, used>=2023, ago<=2] AND (about:"keeps old trains running" OR interest:sailing)',
        "title:manager[or_above] AND NOT former_employer:acme AND job[current, years<2, during=2017]",
        "experience>=10 AND tenure>2 AND team=4 AND location:leeds[within=30mi]",
        'education[level>=master, subject:physics, school:"ohio state", year>=2020, unfinished] OR degree:mba',
        "certified:cpa[pending] AND PREFER speaks:german[level>=fluent]",
        'column["day rate"<=500] AND column[team:finance] AND column["available from"<2027-03-01]',
        'ATLEAST 2 (stated:email, person:"Ada \\"Al\\" Example", a OR "not")',
    ],
)
def test_a_query_prints_as_it_was_written(text):
    assert str(parse_query(text)) == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a AND", "position 6: it ends too soon"),
        ("(a OR b", "position 8: it ends too soon"),
        ("a OR OR b", "position 6: “OR” is out of place"),
        ("{a OR b} c", "position 1: “{a” is out of place"),
        ('a "b c', "position 3: this quote is never closed"),
        ("a site:example.org", "position 3: “site” is no field"),
        ("skill:go[yeras>3]", "position 10: “yeras” is no qualifier of skill, which takes years, used, ago"),
        ("speaks:urdu[level>=good]", "is one of basic, intermediate, fluent, native"),
        ("experience>=many", "needs a comparison with a number"),
        ('"a b"~3', "position 6: ~ is no operator"),
        ("ATLEAST 3 (a, b)", "from 1 to 2"),
        ("job[current, former]", "choose one of current and former"),
        (" ", "empty"),
        ("a " * 301, "301 conditions"),
        ("NOT " * 4000 + "a", "nested more than"),
        ("a" * 20_001, "20,001 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_syntax_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(InvalidError, match=message):
        parse_query(text)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("skill:Go title:A", "job[title:a] AND skill:go", True),
        ("NOT (a OR b)", "-b -a", True),
        ("job[employer:(a OR b), current]", "current_employer:b OR current_employer:a", True),
        ("degree:master", "education[level=master]", True),
        ("NOT (a b)", "-a -b", False),
        ("title:a employer:b", "job[title:a, employer:b]", False),
        ("skill:a[years>3]", "skill:a[years>=3]", False),
    ],
)
def test_the_canonical_form_ignores_order_case_and_spelling_alone(one, other, same):
    assert (canonical(parse_query(one)) == canonical(parse_query(other))) is same


def test_a_query_is_told_from_english():
    queries = ["(java OR kotlin) AND", "skill:go", "java -android", "manag*", '"head of sales" OR vp', "a|b"]
    queries += ['Title:"VP of Sales"', "title: (nurse OR midwife)", "company:acme"]
    queries += ['(java or kotlin) and "spring boot" and not android']
    english = ["analysts (ideally SQL or R)", "java or kotlin"]
    english += ["Who knows Go AND Rust?", "nurses in Portland, OR", "front-end people", "Location: Leeds", "A* search"]
    assert [text for text in queries + english if uses_syntax(text)] == queries
