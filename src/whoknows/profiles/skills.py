"""Someone's skills: the items of their lists that are skills, and the well-known ones that their sentences name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from whoknows.facts import Fact, SkillFact, YearsFact
from whoknows.language import names
from whoknows.language.folding import fold
from whoknows.language.terms import STOP_WORDS, name_term, tokens
from whoknows.language.vocabulary import known_skills
from whoknows.language.wordlists import words
from whoknows.profiles.pieces import Piece, denied_spans
from whoknows.profiles.records import Zone

_VAGUE, _MAKERS = words("skill_words", "vague"), words("skill_words", "makers")
# A course's subject or a hobby is no skill in a trade.
_NOT_OF_WORK = ("education", "interests")


def is_tool(name: str) -> bool:
    """Whether a name, however capitalised, is a well-known tool's."""
    return fold(name) in known_skills()


def with_skills_settled(found: Iterable[Fact], pieces: Sequence[Piece]) -> list[Fact]:
    """The facts less the listed items that are no skill, and with the skills that only sentences name."""
    kept = [fact for fact in found if _names_no_false_skill(fact, pieces)]
    listed = {_without_maker(fact.name) for fact in kept if isinstance(fact, SkillFact)}
    named = (*_named_tools(pieces), *_named_in_a_trade(pieces))
    return [*kept, *(skill for skill in named if _without_maker(skill.name) not in listed)]


def _names_no_false_skill(fact: Fact, pieces: Sequence[Piece]) -> bool:
    if isinstance(fact, YearsFact) and fact.skill:
        return _could_be_a_skill(fact.skill)
    # A column's head or a project's name may be any word.
    return not isinstance(fact, SkillFact) or _could_be_a_skill(fact.name) or _is_in_a_field(fact, pieces)


def _could_be_a_skill(name: str) -> bool:
    """It is not part of a sentence, a job title, or one vague word."""
    first, *rest = name.split()
    if is_tool(name) or (first.isupper() and len(first) > 1 and not rest):
        return True
    if rest:
        opens_a_clause = first == "I" or (first.islower() and first in STOP_WORDS) or fold(name).startswith("ability")
        return not (opens_a_clause or (rest[-1].islower() and rest[-1] in STOP_WORDS) or denied_spans(f": {name}"))
    word = fold(first)
    singulars = {word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y"}
    return singulars.isdisjoint(_VAGUE) and not names.is_role(word) and first not in STOP_WORDS


def _is_in_a_field(fact: Fact, pieces: Sequence[Piece]) -> bool:
    return any(piece.start == fact.start and (piece.line.answer or piece.line.field == "projects") for piece in pieces)


def _without_maker(name: str) -> str:
    first, _, rest = fold(name).partition(" ")
    return rest if rest and first in _MAKERS else fold(name)


def _claims(pieces: Sequence[Piece]) -> Iterator[Piece]:
    return (piece for piece in pieces if piece.zone == Zone.OWN and piece.line.answer is not False)


def _is_denied(piece: Piece, offset: int) -> bool:
    return any(start <= offset < end for start, end in denied_spans(piece.anonymous))


def _named_tools(pieces: Sequence[Piece]) -> Iterator[SkillFact]:
    """The first claim to each. In lower case, a helm or a flask may be just that."""
    unnamed = dict(known_skills())
    for piece in _claims(pieces):
        for token in piece.tokens:
            if token.word not in unnamed or token.term != (name_term(token.word) or token.term):
                continue
            if not _is_denied(piece, token.start) and not piece.anonymous[token.start : token.end].islower():
                yield SkillFact(start=piece.start, end=piece.end, name=unnamed.pop(token.word))


def _named_in_a_trade(pieces: Sequence[Piece]) -> Iterator[SkillFact]:
    """The first claim to each, word for word: a stem would take a project manager for project management."""
    seen = set()
    for piece in _claims([piece for piece in pieces if piece.line.section not in _NOT_OF_WORK]):
        for at, token in enumerate(piece.tokens):
            for name, wanted in _trade_skills().get(token.word, ()):
                is_here = [each.word for each in piece.tokens[at : at + len(wanted)]] == wanted
                if is_here and name not in seen and not _is_denied(piece, token.start):
                    seen.add(name)
                    yield SkillFact(start=piece.start, end=piece.end, name=name)


@cache
def _trade_skills() -> dict[str, list[tuple[str, list[str]]]]:
    """Each with its words, by the first of them."""
    found = defaultdict(list)
    for name in sorted(words("skill_words", "trades")):
        wanted = [token.word for token in tokens(name)]
        found[wanted[0]].append((name, wanted))
    return dict(found)
