"""The lark parser of `syntax.lark`, with one method for each of its rules."""

import re
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from whoknows.query.limits import check_size
from whoknows.query.qualifiers import Qualifier, Qualifiers, syntax_error
from whoknows.query.quoting import STRAY_STAR, unquoted
from whoknows.query.relations import FIELDS, OTHER_NAMES, RECORDS, Figure, Near, Term
from whoknows.query.relations.work import MEASURES
from whoknows.query.tree import EVERYONE, AtLeast, Leaf, Node, Not, Or, Prefer, all_of, any_of, leaves, map_leaves

NEAR_BY_DEFAULT = 10


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def any_of(self, *parts: Node) -> Node:
        return any_of(parts)

    def all_of(self, *parts: Node) -> Node:
        return all_of(parts)

    def negation(self, part: Node) -> Node:
        return Not(part)

    def wish(self, part: Node) -> Node:
        return Prefer(part)

    def at_least(self, keyword: Token, *parts: Node) -> Node:
        count = int(keyword.split()[1])
        if not 1 <= count <= len(parts):
            raise syntax_error(_at(keyword), f"ATLEAST needs a number from 1 to {len(parts)}, the count of its parts")
        return AtLeast(parts, count)

    def near(self, left: Node, keyword: Token, right: Node) -> Node:
        distance = int(re.sub(r"\D", "", keyword) or NEAR_BY_DEFAULT)
        return Near(_alternatives(left, keyword), _alternatives(right, keyword), distance)

    def term(self, token: Token) -> Node:
        if token == "*":
            return EVERYONE
        if token.type == "WORD" and STRAY_STAR.search(token):
            raise syntax_error(_at(token), "a wildcard must follow a letter, as in manag*")
        if token.type == "WORD" and (mark := re.search(r"[~^]", token)):
            raise syntax_error(_at(token) + mark.start(), f"{mark[0]} is no operator. Write a NEAR/3 b, or PREFER a")
        return Term(_text(token))

    def field(self, keyword: Token, value: Node, qualifiers: list[Qualifier] | None) -> Node:
        name = keyword[:-1].lower()
        name = OTHER_NAMES.get(name, name)
        if name not in FIELDS:
            raise syntax_error(_at(keyword), f"“{name}” is no field. Put it in quotes, or use {', '.join(FIELDS)}")
        check_size(value)
        if not any(leaves(value)):
            raise syntax_error(_at(keyword), f"{name}: needs a value. For any value at all, write stated:{name}")
        given = Qualifiers(qualifiers or [], _at(keyword))

        def related(leaf: Leaf) -> Node:
            return FIELDS[name](_alternatives(leaf, keyword)[0], given)

        node = map_leaves(value, related)
        given.refuse_unknown(name)
        return node

    def record(self, keyword: Token, qualifiers: list[Qualifier]) -> Node:
        name = keyword.lower()
        if name not in RECORDS:
            raise syntax_error(_at(keyword), f"square brackets follow a field's value, or one of {', '.join(RECORDS)}")
        if name == "column" and not qualifiers:
            raise syntax_error(_at(keyword), "name a column, as in column[team:finance]")
        given = Qualifiers(qualifiers, _at(keyword))
        node = RECORDS[name](given)
        given.refuse_unknown(name)
        return node

    def figure(self, keyword: Token, operator: Token, value: Token) -> Node:
        name = keyword.lower()
        if name not in MEASURES:
            raise syntax_error(_at(keyword), f"compare {', '.join(MEASURES)}, or write column[{name}{operator}{value}]")
        return Figure(name, Qualifier(_at(keyword), name, str(operator), (str(value),)).bound())

    def qualifiers(self, *qualifiers: Qualifier) -> list[Qualifier]:
        return list(qualifiers)

    def qualifier(self, name: Token, operator: Token | None, value: Node | None) -> Qualifier:
        if operator is None or value is None:
            return Qualifier(_at(name), _text(name))
        return Qualifier(_at(name), _text(name), str(operator), _alternatives(value, name))


def _at(token: Token) -> int:
    return token.start_pos or 0


def _text(token: Token) -> str:
    text = unquoted(token) if token.type == "PHRASE" else str(token)
    if not text.strip():
        raise syntax_error(_at(token), "there is nothing between the quotes")
    return text


def _alternatives(node: Node, keyword: Token) -> tuple[str, ...]:
    parts = node.parts if isinstance(node, Or) else (node,)
    texts = tuple(part.text for part in parts if isinstance(part, Term))
    if len(texts) < len(parts):
        raise syntax_error(_at(keyword), f"{keyword} takes a word, a phrase or a bracketed OR of them")
    return texts


_PARSER = Lark.open("syntax.lark", rel_to=__file__, parser="lalr", transformer=_Builder())


def read_tree(text: str) -> Node:
    """The tree of a query's text, whatever its size."""
    try:
        return cast(Node, _PARSER.parse(text))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise syntax_error(len(text), "it ends too soon. Close each bracket, and finish each condition") from None
        position = error.pos_in_stream or 0
        if text[position] in '"“”„':
            raise syntax_error(position, "this quote is never closed, or is out of place") from None
        raise syntax_error(position, f"“{text[position:].split()[0][:20]}” is out of place") from None
