"""Query text to a tree."""

import re

from whoknows.errors import InvalidError
from whoknows.query.limits import MAX_CHARACTERS, check_size
from whoknows.query.relations import FIELDS, OTHER_NAMES, RECORDS
from whoknows.query.relations.work import MEASURES
from whoknows.query.tree import Node

_NAMES = "|".join([*FIELDS, *OTHER_NAMES])
# In lower case with no space after the colon, or else before a quote: "Location: Leeds" is a line of an advert.
_FIELD = (
    rf"(?<![^\s(-])(?:(?:{_NAMES}):(?:\S| \()|(?i:{_NAMES}):[\"(]"
    rf"|(?:{'|'.join(RECORDS)})\[|(?:{'|'.join(MEASURES)})[<>=]+\d)"
)
_OPERATOR = r"(?<![^\s()])(?:AND|OR|NOT|ANDNOT|PREFER|ATLEAST|NEAR/\d+)(?![^\s(\"“])"
_SIGN = r"(?<![^\s(])-[^\W\d]|(?<![^\s(])-[\"“(]|\w{2}\*|[\w\"”)]\|[\w\"“(]"
# Marks of a sentence, in which capitals are emphasis ("who knows Go AND Rust?") or a state ("Portland, OR").
_ENGLISH = (
    r"\?|, OR\b|\w[.:] |^\s*[-*]\s|^\W*(?i:who|which|what|how|does|is|are|do|find|show|list|any\w+|some\w+|i|we)\s"
    r"|\s(?i:who|with|knows?|in|at|from|but|that|has|have)\s"
)


def parse_query(text: str) -> Node:
    """The tree of a query. Raises an `InvalidError` that gives the position of bad syntax."""
    if not text.strip():
        raise InvalidError("The query is empty. Write one such as: skill:python AND location:germany")
    if len(text) > MAX_CHARACTERS:
        raise InvalidError(f"The query has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Split it up.")
    # A question in English never needs lark, so it does not wait for it.
    from whoknows.query.grammar import read_tree

    tree = read_tree(text)
    check_size(tree)
    return tree


def uses_syntax(text: str) -> bool:
    """Whether a question is plainly a query: it has a field, or operators and none of the marks of a sentence."""
    unquoted = re.sub(r'["“”„][^"“”]*["“”]', '""', text)
    if re.search(_FIELD, unquoted) or _is_in_lower_case(unquoted):
        return True
    return bool(re.search(f"{_OPERATOR}|{_SIGN}", unquoted)) and not re.search(_ENGLISH, unquoted, re.MULTILINE)


def _is_in_lower_case(unquoted: str) -> bool:
    """Such a Boolean string has brackets or quotes, and "and", "or" or "not" between every two terms."""
    terms = re.findall(r'""|[^\s()]+', unquoted.lower())
    shape = "".join("&" if term in ("and", "or", "not") else "t" for term in terms)
    return bool(re.search(r'[("]', unquoted) and re.fullmatch(r"t(?:&&?t)+", shape)) and not re.search("[?,]", unquoted)
