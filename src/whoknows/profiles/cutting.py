"""Cuts some subjects out of a document that they share with others."""

from dataclasses import replace

from whoknows.language.name_finder import NameFinder
from whoknows.language.sentences import Span
from whoknows.profiles.records import Subject
from whoknows.readers import Content


def without(content: Content, erased: list[Subject], kept: list[Subject]) -> Content:
    """Blanks all but the kept subjects' text, and the erased names in what is shared. Offsets stay as they were."""
    letters = [character if character == "\n" else " " for character in content.text]

    def keep(span: Span) -> None:
        letters[span[0] : span[1]] = content.text[span[0] : span[1]]

    for span in {span for subject in kept for span in subject.shared}:
        keep(span)
    for start, end in NameFinder(name for each in erased for name in (each.found, each.name)).spans(content.text):
        letters[start:end] = " " * (end - start)
    for subject in kept:
        for span in subject.own:
            keep(span)
    text = "".join(letters)
    headings = tuple(heading for heading in content.headings if text[heading.start : heading.end].strip())
    blocks = tuple(block for block in content.blocks if text[block.start : block.end].strip())
    return replace(content, text=text, headings=headings, blocks=blocks, names=(), title="")
