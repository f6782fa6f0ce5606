"""Answers that are a whole sentence of someone's text, or the value beside a label."""

import re

from whoknows.facts import FieldFact
from whoknows.language.labels import field_of, label_key
from whoknows.language.terms import content_terms, stems
from whoknows.language.wordlists import words
from whoknows.profiles.records import Zone
from whoknows.retrieval.citing import opening_spans
from whoknows.retrieval.personal.findings import Finding
from whoknows.retrieval.personal.inquiry import Inquiry
from whoknows.store.fact_table import Stated
from whoknows.store.snapshot import Located

MOST_WORDS = 15
_IS_AN_OCCASION = re.compile(r"^(?:\w+ ){0,5}(?:seminar|colloquium|lectur|talk)(?: seri)?$")
_IS_ABOUT_WORK = re.compile(r"\b(?:work on|focus|research|special)")
_LEAD_IN = re.compile(r"(?i)^(?:title|bio): |^.*?\b(?:work\w* on|focus\w* (?:is )?on|speciali[sz]\w+ in) ")


def talk(inquiry: Inquiry) -> Finding | None:
    """The title of their talk."""
    shared = [row for row in inquiry.statements if row.zone == Zone.SHARED]
    titles = [row for row in shared if not _IS_AN_OCCASION.search(row.terms)] or shared
    return _sentence(inquiry, titles[0]) if titles and not inquiry.wanted else None


def work(inquiry: Inquiry) -> Finding | None:
    """The sentence that says what they work on, or else the one that introduces them."""
    person = inquiry.career.person
    said = [row for row in inquiry.statements if row.zone == Zone.OWN and _IS_ABOUT_WORK.search(row.terms)]
    spans = said or opening_spans(inquiry.sources.snapshot, [person]).get(person, [])
    return _sentence(inquiry, spans[0]) if spans and not inquiry.wanted else None


def field(inquiry: Inquiry) -> Finding | None:
    """The value of the column, or of the "Label: value" line, that the question asks for."""
    short = (each for each in inquiry.career.fields if len(each.fact.value.split()) <= MOST_WORDS)
    found = next((each for each in short if _is_asked_for(inquiry, each)), None)
    return Finding([found.fact.value], [found]) if found else None


def _sentence(inquiry: Inquiry, span: Located) -> Finding:
    return Finding([" ".join(_LEAD_IN.sub("", inquiry.text(span)).split()[:MOST_WORDS])], [span])


def _is_asked_for(inquiry: Inquiry, stated: Stated[FieldFact]) -> bool:
    label, question = stated.fact.label, inquiry.question.lower()
    meaning = field_of(label)
    if meaning == "personal":
        return False
    if meaning in ("email", "phone"):
        return meaning in map(field_of, (inquiry.request.subject, *inquiry.request.qualifiers))
    if label_key(label) in ("date", "when"):
        is_of_a_talk = inquiry.wanted <= stems(words("personal", "talk")) and not inquiry.request.subject
        return (question.startswith("when") and is_of_a_talk) or "date" in inquiry.wanted
    if meaning == "location":  # One that is not where they live is where they speak.
        return inquiry.says("venue") and not any(home.start == stated.start for home in inquiry.career.homes)
    if question.startswith("who ") and meaning not in ("bystander", "author", "speaker", None):
        return False
    wanted, named = inquiry.wanted or set(content_terms(question)), set(content_terms(label))
    is_all_asked = len(wanted - named) <= 1 or meaning in ("bystander", "venue")
    is_named = named <= set(content_terms(question)) and not named.isdisjoint(wanted)
    return is_named and is_all_asked and label_key(label) not in ("title", "projects")
