"""Degrees in a question, whose level and subject may stand in different slots."""

from dataclasses import replace

from whoknows.language.degrees import ANY_LEVEL, degrees
from whoknows.questions import terms
from whoknows.questions.query import DEGREES, TOPICS, Condition, Lexicon, Relation
from whoknows.questions.slots import Slot
from whoknows.questions.words import Word, joined

_NO_SUBJECT = ("university", "college", "academic")


def joined_with(previous: Condition, is_adjacent: bool, slot: Slot, lexicon: Lexicon) -> Condition | None:
    """The one condition in "a chemistry PhD" or "a PhD in chemistry". "A PhD in Norway" is two."""
    if _names_a_degree(slot) and is_adjacent and previous.relation in TOPICS and not terms.is_skill(previous.text):
        subject = "" if previous.text.lower() in _NO_SUBJECT else previous.text
        return replace(_degree(slot), text=subject, negated=previous.negated)
    follows = previous.relation in DEGREES and slot.word_before == slot.cue == "in" and not slot.link
    is_subject = follows and not slot.ready and not lexicon.is_place(joined(slot.run))
    return replace(previous, text=joined(slot.run)) if is_subject else None


def degree_in(slot: Slot, previous: Condition | None, lexicon: Lexicon) -> Condition | None:
    """As in "doing a PhD" and "physics graduates", and for the second subject in "a PhD in physics or chemistry"."""
    text = joined(slot.run)
    if _names_a_degree(slot):
        return _degree(slot)
    if slot.follower == "graduates" and lexicon.is_subject(text) and not lexicon.is_school(text):
        return replace(_degree(slot), text=text)
    is_alternative = slot.link == "or" and slot.cue == "in" and slot.is_cue_inherited and not slot.ready
    has_subject = previous is not None and previous.relation in DEGREES and previous.text
    return replace(previous, text=text) if previous and has_subject and is_alternative else None


def is_alma_mater(name: str, following: list[Word], lexicon: Lexicon) -> bool:
    """As in "a Leiden PhD", but not "a chemistry PhD"."""
    is_degree_next = any(degrees(joined(following), about_education=True))
    return is_degree_next and name[:1].isupper() and lexicon.is_school(name) and lexicon.is_place(name)


def _names_a_degree(slot: Slot) -> bool:
    return slot.ready is not None and slot.ready.relation == Relation.DEGREE


def _degree(slot: Slot) -> Condition:
    relation = Relation.STUDIES_FOR if slot.cue == "studies_for" else Relation.DEGREE
    return Condition(relation, "", detail=slot.ready.detail if slot.ready else ANY_LEVEL)
