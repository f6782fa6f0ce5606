"""Every relation is complete: it has a matcher, and the manual has its fields."""

import re
from pathlib import Path

from whoknows.query import Leaf, parse_query
from whoknows.query.relations import FIELDS, RECORDS
from whoknows.retrieval.matchers import MATCHERS

MANUAL = (Path(__file__).parents[2] / "docs" / "queries.md").read_text(encoding="utf-8")
EXAMPLES = [
    example.replace("\\|", "|")
    for row in re.findall(r"^\| (`.*?`) \| ", MANUAL, re.MULTILINE)
    for example in re.findall(r"`(.*?)`", row)
]


def test_every_relation_has_a_matcher():
    assert set(Leaf.__subclasses__()) == set(MATCHERS)


def test_every_field_has_a_row_in_the_manual():
    openings = [*(f"{field}:" for field in FIELDS), *(f"{record}[" for record in RECORDS)]
    assert [each for each in openings if not any(example.startswith(each) for example in EXAMPLES)] == []


def test_every_example_in_the_manual_is_a_query():
    for example in (each for each in EXAMPLES if not each.endswith(":")):
        assert parse_query(str(parse_query(example))) == parse_query(example)
