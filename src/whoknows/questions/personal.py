"""Compiles a question about particular people."""

from dataclasses import replace

from whoknows.language.terms import STOP_WORDS
from whoknows.questions import terms
from whoknows.questions.attributes import attribute_of
from whoknows.questions.calendar_years import years_at
from whoknows.questions.query import Clause, Condition, Form, Lexicon, Query, Relation
from whoknows.questions.seeking import seeking
from whoknows.questions.words import POSSESSIVE, Word, content, find, has_any, joined, parts, split, without

SOMEONE = Word("PERSON", "\0", is_proper=True)
_SHARED = {"employer": Relation.WORKS_AT, "place": Relation.BASED_IN, "school": Relation.STUDIED_AT}
_IN_THE_PAST = {Relation.WORKS_AT: Relation.WORKED_AT, Relation.ROLE: Relation.PAST_OR_PRESENT_ROLE}


def about_people(question: list[Word], people: tuple[str, ...], lexicon: Lexicon) -> Query:
    """The question has SOMEONE in place of each name or pronoun."""
    words = _without_small_talk(question)
    rest = [word for word in words if word is not SOMEONE]
    query = Query(Form.FACT, people=people, asked=joined(words))
    if len(people) > 1 and (between := _between(rest, query, lexicon)):
        return between
    if find(rest, "forms", "similar"):
        return replace(query, form=Form.SIMILAR, clauses=seeking(without(rest, "forms", "similar"), lexicon).clauses)
    if len(people) == 1 and (fellows := _same_as(rest, people[0], lexicon)):
        return fellows
    if check := _yes_or_no(words, lexicon):
        return replace(check, form=Form.CHECK, people=people, asked=query.asked)
    asked_for = _without_purpose(rest)
    attribute, qualifiers = attribute_of(asked_for)
    if _is_open(asked_for) and (not attribute or (attribute == "skill" and find(rest, "forms", "profile"))):
        return replace(query, form=Form.COMPARE if len(people) > 1 else Form.PROFILE)
    return replace(query, attribute=attribute, qualifiers=_calendar_years(rest) or qualifiers)


def asked_again(asked: str) -> list[Word]:
    """The words of an earlier `Query.asked`."""
    words = [SOMEONE if word.text == SOMEONE.text else word for word in split(asked)]
    return words if SOMEONE in words else [*words, SOMEONE]


def _without_small_talk(words: list[Word]) -> list[Word]:
    """Drops clauses such as "just so I get it right," when another clause asks the question."""
    found = parts(words)
    # In "I am to introduce Ann, so what is her background?", the question is where the pronoun is.
    later = [word for part in found[1:] for word in part]
    pronoun = find(later, "forms", "singular")
    is_about_the_asker = SOMEONE in found[0] and has_any(found[0][:1], "asker") and not has_any(found[0], "wanting")
    if is_about_the_asker and pronoun and SOMEONE not in later:
        return [*later[: pronoun[0]], SOMEONE, *later[pronoun[1] :]]

    def asks(part: list[Word]) -> bool:
        return has_any(part, "open_questions") or has_any(part[:1], "yes_or_no") or bool(attribute_of(part)[0])

    def matters(part: list[Word]) -> bool:
        return (
            any(word.is_proper or terms.is_skill(word.text) for word in part)
            or asks(part)
            or bool(find(part, "questions", "before", "ever"))
        )

    is_asked = any(
        asks(part) or find(part, "forms", "profile", "compare") or (part[-1].low == "?" and len(content(part)) > 1)
        for part in found
        if SOMEONE in part
    )
    return [word for part in found if matters(part) or not is_asked for word in part]


def _calendar_years(words: list[Word]) -> tuple[str, ...]:
    """The words "before 2020", if they are all that narrows a question about employers."""
    for at in range(len(words)):
        if years := years_at(words, at):
            attribute, others = attribute_of([*words[:at], *words[at + years.size :]])
            phrase = tuple(word.low for word in words[at : at + years.size])
            return phrase if attribute.endswith("employer") and not others else ()
    return ()


def _without_purpose(words: list[Word]) -> list[Word]:
    """As in "her title, for the badge" and "a bio for the programme"."""
    at = next((at for at in range(len(words) - 2) if words[at].low == "for"), len(words))
    is_purpose = has_any(words[at + 1 : at + 2], "determiners", "singular") and not any(w.is_proper for w in words[at:])
    is_whole = attribute_of(words[:at])[0] not in ("", "years") or has_any(words[:at], "write_ups")
    return words[:at] if is_purpose and is_whole else words


def _between(words: list[Word], query: Query, lexicon: Lexicon) -> Query | None:
    """What several people share, how they compare, or which of them fits: "Ann or Bo, who knows Rust?"."""
    if find(words, "forms", "common"):
        return replace(query, form=Form.COMMON)
    if find(words, "forms", "compare"):
        return replace(query, form=Form.COMPARE)
    start = next((at for at, word in enumerate(words) if word.low in ("who", "which", "or")), None)
    fitting = None if start is None or attribute_of(words)[0] else seeking(words[start:], lexicon)
    return replace(fitting, within=query.people, by_meaning=False) if fitting and fitting.clauses else None


def _same_as(words: list[Word], person: str, lexicon: Lexicon) -> Query | None:
    """As in "who works at the same firm as Ann?". None also if Ann's is not stated."""
    at = next((at for at, word in enumerate(words) if word.low == "same"), len(words))
    noun = words[at + 1 : at + 2]
    attribute = attribute_of(noun)[0]
    if attribute not in _SHARED or not has_any(words[:at], "request_words"):
        return None
    values = lexicon.stated(person, "country" if noun[0].low == "country" else attribute)
    clause = tuple(Condition(_SHARED[attribute], value) for value in values)
    return Query(Form.LIST, (clause,), excluded=(person,)) if clause else None


def _yes_or_no(words: list[Word], lexicon: Lexicon) -> Query | None:
    """To ask "does Ann know Rust?" is to ask "who knows Rust?" of Ann alone."""
    at = words.index(SOMEONE)
    before, after = words[:at], [word for word in words[at + 1 :] if word is not SOMEONE]
    if not after or after[0].low == POSSESSIVE or has_any(before + after[:2], "open_questions"):
        return None
    is_statement = not content(before) and has_any(after[:1], "having") and not has_any(after, "open_questions")
    if not (has_any(before[-1:], "yes_or_no") or has_any(before[-1:], "whether") or is_statement):
        return None
    verb = before[-1].low if before else ""
    copula = {"is": "is", "was": "is", "has": "has", "can": "can"}.get(verb, "")
    query = seeking([*split(f"who {copula}"), *after], lexicon)
    if verb in ("did", "was", "were"):
        query = replace(query, clauses=tuple(map(_at_any_time, query.clauses)))
    return query if query.clauses else None


def _at_any_time(clause: Clause) -> Clause:
    return tuple(replace(each, relation=_IN_THE_PAST.get(each.relation, each.relation)) for each in clause)


def _is_open(words: list[Word]) -> bool:
    """Whether nothing in particular is asked."""
    rest = content(without(words, "forms", "profile", "compare"))
    return all(word.low in STOP_WORDS and word.low not in ("when", "why") for word in rest)
