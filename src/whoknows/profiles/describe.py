"""Everything that a document says of each of its subjects."""

from collections.abc import Callable, Sequence

from whoknows.facts import SkillFact
from whoknows.language.name_finder import NameFinder
from whoknows.profiles.adapter import typed
from whoknows.profiles.candidates import EMAIL
from whoknows.profiles.facts import facts
from whoknows.profiles.facts.team_page import is_on_the_staff, owner_of_page
from whoknows.profiles.outline import outline
from whoknows.profiles.passages import passages
from whoknows.profiles.pieces import Piece, pieces, statement
from whoknows.profiles.records import Described, Portrait, Subject, Zone
from whoknows.profiles.resumes import read_resume
from whoknows.profiles.title_passages import with_titles
from whoknows.readers import Content


def describe(content: Content, subjects: Sequence[Subject], count_tokens: Callable[[str], int]) -> Described:
    """A portrait of each subject."""
    lines = outline(content)
    everyone = NameFinder(subject.found for subject in subjects)
    owner = owner_of_page(content, lines) if len(subjects) > 1 else None
    portraits = []
    for subject in subjects:
        theirs = pieces(content.text, lines, subject, everyone)
        resume = read_resume(content, subject.own)
        stated = facts(theirs)
        stated += [owner] if owner and is_on_the_staff(subject, stated, lines) else []
        found = resume.joined_by(
            fact for fact in typed(stated) if not resume.has_settled(fact.start) or isinstance(fact, SkillFact)
        )
        portraits.append(
            Portrait(
                subject,
                _emails(theirs),
                tuple(map(statement, theirs)),
                found,
                with_titles(passages(theirs, count_tokens), found),
                dated=resume.dated,
                old_facts=tuple(stated),
            )
        )
    return Described(content, tuple(portraits))


def _emails(theirs: list[Piece]) -> tuple[str, ...]:
    personal = (
        piece.text
        for piece in theirs
        if "@" in piece.text and piece.zone != Zone.SHARED and "bystander" not in (piece.line.field, piece.line.section)
    )
    return tuple(sorted({address.lower() for text in personal for address in EMAIL.findall(text)}))
