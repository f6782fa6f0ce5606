"""Reads the facts of a text about one invented person."""

from whoknows.facts import SURE
from whoknows.profiles.describe import describe
from whoknows.profiles.records import Subject
from whoknows.readers import Content


def sure_facts(text, fact_type):
    text = f"Una Voigt\n{text}"
    [parsed] = describe(Content(text), [Subject("Una Voigt", ((0, len(text)),))], len).subjects
    found = [fact for fact in parsed.facts if isinstance(fact, fact_type) and fact.confidence >= SURE]
    for fact in found:
        quoted = text[fact.start : fact.end]
        assert 0 < len(quoted) <= 400
        assert all(getattr(fact, part, "") in quoted for part in ("title", "employer", "school", "skill"))
    return found
