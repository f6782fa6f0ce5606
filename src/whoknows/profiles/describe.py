"""Everything that a document says of each of its subjects."""

from collections.abc import Callable, Sequence

from whoknows.facts import Fact
from whoknows.language.contacts import EMAIL
from whoknows.language.name_finder import NameFinder
from whoknows.profiles.fields import labelled_facts, unlabelled_contacts
from whoknows.profiles.outline import outline
from whoknows.profiles.passages import passages
from whoknows.profiles.pieces import Piece, pieces, statement
from whoknows.profiles.prose import read_prose
from whoknows.profiles.records import Described, ParsedSubject, Subject, Zone
from whoknows.profiles.resumes import Resume, read_resume
from whoknows.profiles.skills import with_skills_settled
from whoknows.profiles.team_page import is_on_the_staff, owner_of_page
from whoknows.profiles.title_passages import with_titles
from whoknows.readers import Content


def describe(content: Content, subjects: Sequence[Subject], count_tokens: Callable[[str], int]) -> Described:
    """The statements, facts and passages of each subject."""
    lines = outline(content)
    everyone = NameFinder(subject.found for subject in subjects)
    owner = owner_of_page(content, lines) if len(subjects) > 1 else None
    parsed = []
    for subject in subjects:
        theirs = pieces(content.text, lines, subject, everyone)
        resume = read_resume(content, subject.own, subject.found)
        stated = _facts(content, subject, theirs, resume)
        if owner and is_on_the_staff(subject, stated, lines):
            stated.append(owner)
        parsed.append(
            ParsedSubject(
                subject,
                _emails(theirs),
                tuple(map(statement, theirs)),
                tuple(stated),
                with_titles(passages(theirs, resume, count_tokens), stated),
                dated=resume.dated,
            )
        )
    return Described(content, tuple(parsed))


def _facts(content: Content, subject: Subject, theirs: list[Piece], resume: Resume) -> list[Fact]:
    """The most reliable first: entries, then labels, then sentences."""
    in_prose = read_prose(content.text, theirs, subject.found, resume.has_settled)
    found = resume.joined_by([*labelled_facts(theirs, resume.has_settled), *unlabelled_contacts(theirs), *in_prose])
    return list(dict.fromkeys(with_skills_settled(found, theirs)))


def _emails(theirs: list[Piece]) -> tuple[str, ...]:
    personal = (
        piece.text
        for piece in theirs
        if "@" in piece.text and piece.zone != Zone.SHARED and "bystander" not in (piece.line.field, piece.line.section)
    )
    return tuple(sorted({address.lower() for text in personal for address in EMAIL.findall(text)}))
