"""The well-known tools that a text names, which are skills wherever they stand."""

from collections.abc import Iterator, Sequence

from whoknows.facts import SkillFact
from whoknows.language.folding import fold
from whoknows.language.terms import name_term
from whoknows.language.vocabulary import known_skills
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Zone


def is_tool(name: str) -> bool:
    """Whether a name, however capitalised, is a well-known tool's."""
    return fold(name) in known_skills()


def named_tools(pieces: Sequence[Piece]) -> Iterator[SkillFact]:
    """The first claim to each. In lower case, a helm or a flask may be just that."""
    unnamed = dict(known_skills())
    for piece in pieces:
        if piece.zone != Zone.OWN or piece.line.answer is False:
            continue
        for token in piece.tokens:
            if token.word in unnamed and token.term == (name_term(token.word) or token.term):
                is_denied = any(start <= token.start < end for start, end in denied_spans(piece.anonymous))
                if not is_denied and not piece.anonymous[token.start : token.end].islower():
                    yield SkillFact(start=piece.start, end=piece.end, name=unnamed.pop(token.word))
