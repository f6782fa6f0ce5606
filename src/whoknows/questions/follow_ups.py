"""What a question that names nobody takes over from the turn before."""

from dataclasses import replace

from whoknows.questions import terms
from whoknows.questions.attributes import attribute_of
from whoknows.questions.context import Context
from whoknows.questions.personal import SOMEONE, about_people, asked_again
from whoknows.questions.query import EMPLOYMENT, TOPICS, Clause, Condition, Form, Lexicon, Query, Relation
from whoknows.questions.seeking import seeking
from whoknows.questions.words import Word, content, find, has_any, phrase_at, split, without

_LONGEST_RECOUNT = 6


def follow_up(words: list[Word], context: Context, lexicon: Lexicon, seeks: bool) -> Query | None:
    """None if the question stands on its own."""
    if context.form is None:
        return Query(Form.NO_REFERENT, text="them") if find(words, "forms", "needs_a_list") else None
    if context.choices and not seeks:
        return _choice(words, context, lexicon)
    if narrows(words):
        return narrowed(seeking([*split("who"), *without(words, "forms", "narrowing")], lexicon), context)
    opening = phrase_at(words, 0, "forms", "swap")[1]
    rest = words[opening:]
    if (
        context.asked
        and context.focus
        and not seeks
        and (query := _of_the_same_people(rest, bool(opening), context, lexicon))
    ):
        return replace(query, is_follow_up=True)
    is_swap = opening and phrase_at(rest, 0, "questions")[0] != "people"
    if not context.clauses or not (is_swap or (not seeks and phrase_at(words, 0, "forms", "fragment")[1])):
        return None
    query = seeking(rest, lexicon)
    adds = has_any(words, "adding") or query.form == Form.COUNT
    return narrowed(query, context) if adds else _swapped(query, context, lexicon)


def narrows(words: list[Word]) -> bool:
    """Whether the question is put to the people of the last answer."""
    is_recount = len(words) <= _LONGEST_RECOUNT and not content(words) and find(words, "forms", "recount")
    opens_so = phrase_at(words, 0, "forms", "narrow_opener")[1]
    return bool(find(words, "forms", "narrow") or opens_so or (is_recount and not find(words, "forms", "everyone")))


def narrowed(query: Query, context: Context) -> Query:
    """The query, asked of the people of the last answer."""
    return replace(
        query,
        clauses=tuple(dict.fromkeys(context.clauses + query.clauses)),
        within=context.within,
        excluded=context.excluded,
        is_follow_up=True,
    )


def _choice(words: list[Word], context: Context, lexicon: Lexicon) -> Query | None:
    """As in "the one at Acme", after being asked which person was meant."""
    clauses = seeking(words, lexicon).clauses
    fitting = lexicon.fitting(clauses, context.choices) if clauses else []
    if len(fitting) != 1:
        return None
    return replace(about_people(asked_again(context.asked), (*context.pending, *fitting), lexicon), is_follow_up=True)


def _of_the_same_people(words: list[Word], is_linked: bool, context: Context, lexicon: Lexicon) -> Query | None:
    """As in "location?", "and before that?" or "what about Python?", after a question about a person."""
    attribute, qualifiers = attribute_of(words)
    if (attribute and not qualifiers) or (is_linked and (attribute or has_any(words[:1], "asking"))):
        asked = [*words, SOMEONE]
    elif is_linked and not content(words):
        asked = [*asked_again(context.asked), *words]
    elif is_linked:
        asked = [*split("does"), SOMEONE, *split("know" if content(words[:1]) else ""), *words]
    else:
        return None
    return about_people(asked, context.focus, lexicon)


def _swapped(query: Query, context: Context, lexicon: Lexicon) -> Query:
    """The last question, with each new clause in place of the old one of its kind: "and in Brazil?"."""
    kept, added = list(context.clauses), []
    for clause in query.clauses:
        added.append(tuple(_typed(condition, context.clauses, lexicon) for condition in clause))
        if old := next((each for each in reversed(kept) if _kind(each) == _kind(added[-1])), None):
            kept.remove(old)
    form = Form.COUNT if context.form == Form.COUNT else Form.LIST
    return replace(
        query, form=form, clauses=(*kept, *added), excluded=context.excluded, by_meaning=False, is_follow_up=True
    )


def _typed(condition: Condition, before: tuple[Clause, ...], lexicon: Lexicon) -> Condition:
    """A bare term takes the relation of the earlier condition that it could replace."""
    text, relations = condition.text, [clause[0].relation for clause in reversed(before)]
    employment = next((clause[0] for clause in reversed(before) if clause[0].relation in EMPLOYMENT), None)
    topic = next((each for each in relations if each in TOPICS and each != Relation.DESCRIBES), None)
    if condition.relation == Relation.WORKS_AT and employment and not condition.detail:
        return replace(employment, text=text, negated=condition.negated)
    if condition.relation != Relation.MENTIONS:
        return condition
    if terms.is_skill(text) and (topic or not lexicon.is_employer(text)):
        return replace(condition, relation=topic or Relation.KNOWS)
    if (Relation.BASED_IN in relations or not lexicon.is_mentioned(text) or lexicon.is_home(text)) and lexicon.is_place(
        text
    ):
        return replace(condition, relation=Relation.BASED_IN, is_vague=False)
    if employment and (lexicon.is_employer(text) or not topic):
        return replace(employment, text=text, negated=condition.negated)
    school = Relation.STUDIED_AT if Relation.STUDIED_AT in relations else None
    return replace(condition, relation=topic or school or condition.relation)


def _kind(clause: Clause) -> tuple[Relation, bool]:
    relation = clause[0].relation
    family = Relation.KNOWS if relation in TOPICS else Relation.WORKS_AT if relation in EMPLOYMENT else relation
    return family, clause[0].negated
