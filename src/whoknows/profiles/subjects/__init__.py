"""Decides whom a document is about, and which of its text is whose."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from whoknows.language import names
from whoknows.language.contacts import EMAIL
from whoknows.language.folding import fold
from whoknows.profiles.outline import OutlineLine, outline
from whoknows.profiles.records import Subject
from whoknows.profiles.subjects.choice import choose
from whoknows.profiles.subjects.genres import Genre, genre_of
from whoknows.profiles.subjects.letters import own_spans
from whoknows.profiles.subjects.name_looks import look_of
from whoknows.profiles.subjects.ownership import divide
from whoknows.profiles.subjects.parts import separate_resumes
from whoknows.readers import Content


def find_subjects(content: Content, file_name: str) -> list[Subject]:
    """At least one subject: an unnamed one if no name can be found."""
    everything = (0, len(content.text))
    declared = list(dict.fromkeys(name for name in map(names.tidy, content.names) if name))
    if content.is_record:
        return [Subject(declared[0] if declared else "", (everything,))]
    lines = outline(content)
    if len(declared) > 1:
        return divide(lines, declared)
    genre = genre_of(lines)
    if genre == Genre.RESUME and len(resumes := separate_resumes(lines)) > 1:
        return [
            Subject(name, own_spans(content.text, part, name, (part[0].start, part[-1].end))) for name, part in resumes
        ]
    # The author that a notice's page declares is whoever put it up.
    is_about_others = genre == Genre.NOTICE and any(line.field == "speaker" for line in lines)
    hints = f"{file_name}\n{PurePosixPath(content.member).stem}\n{content.title}"
    chosen = [] if declared and not is_about_others else [each.name for each in choose(lines, hints, genre)]
    if genre == Genre.RESUME:
        chosen = [name.title() if name.islower() and " " in name else name for name in chosen]  # A design's lower case.
    people = chosen or declared or [_named_by_title(content)]
    if len(people) > 1 or (chosen and genre == Genre.NOTICE and _sets_bios_apart(lines)):
        return divide(lines, people)
    return [Subject(people[0], own_spans(content.text, lines, people[0], everything))]


def _named_by_title(content: Content) -> str:
    """A personal site may have its owner's full name in its title alone. An address in the text must bear it out."""
    addresses = fold(" ".join(address.partition("@")[0] for address in EMAIL.findall(content.text)))
    for name in map(names.tidy, re.split(" [|–—-] ", content.title)):
        if (
            name
            and look_of(name).overall == "person"
            and any(len(word) > 2 and word in addresses for word in names.name_words(name))
        ):
            return name
    return ""


def _sets_bios_apart(lines: Sequence[OutlineLine]) -> bool:
    """A bio that merely mentions a talk is all its subject's."""
    return any(line.section in ("abstract", "bio") or line.field in ("speaker", "venue") for line in lines) or any(
        line.is_headline and line.text.lower().startswith(("by ", "with ")) for line in lines[:5]
    )
