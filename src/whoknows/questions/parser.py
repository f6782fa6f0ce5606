"""The one way from a question to a `Query`."""

from dataclasses import replace
from itertools import pairwise

from whoknows.language import names, vocabulary
from whoknows.language.wordlists import words as listed
from whoknows.questions import briefs, follow_ups, terms
from whoknows.questions.attributes import attribute_of
from whoknows.questions.context import Context
from whoknows.questions.mentions import Mention, mentions
from whoknows.questions.personal import SOMEONE, about_people
from whoknows.questions.protected import protected_characteristic
from whoknows.questions.query import Form, Lexicon, Query, Requirement
from whoknows.questions.seeking import seeking
from whoknows.questions.words import POSSESSIVE, PUNCTUATION, Word, content, find, joined, phrase_at, split, without

LONGEST_QUESTION = 10_000
_TALLIED = {
    "skill": "skill",
    "employer": "employer",
    "place": "place",
    "language": "language",
    "school": "school",
    "title": "title",
}
_PLURALS = {
    "countries": "country",
    "cities": "city",
    "locations": "location",
    "places": "location",
    "universities": "university",
    "titles": "title",
    "roles": "role",
    "organisations": "organisation",
    "organizations": "organization",
    "skill": "skills",
}
_OPENERS = (
    "ok",
    "okay",
    "great",
    "thanks",
    "good",
    "nice",
    "cool",
    "right",
    "hmm",
    "so",
    "lovely",
    "perfect",
    "fine",
    *PUNCTUATION,
)


def parse(question: str, context: Context, lexicon: Lexicon) -> Query:
    """Never raises: a question that cannot be answered gets a form that says why."""
    if len(question) > LONGEST_QUESTION:
        return Query(Form.TOO_LONG)
    if not any(map(str.isalnum, question)):
        return Query(Form.EMPTY)
    if briefs.is_brief(question):
        return _brief(question, lexicon)
    words = split(question)
    while len(words) > 1 and words[0].low in _OPENERS:
        words = words[1:]
    if restart := find(words, "forms", "restart"):
        words, context = words[restart[1] :], Context()
    return _Question(words, context, lexicon).query() if words else Query(Form.EMPTY)


def _brief(question: str, lexicon: Lexicon) -> Query:
    requirements = briefs.requirements(question)
    for requirement in requirements:
        if characteristic := protected_characteristic(split(requirement), is_about_a_person=False, in_prose=True):
            return Query(Form.DECLINED, text=characteristic)
    compiled = tuple(Requirement(text, seeking(split(text), lexicon).clauses) for text in requirements)
    return Query(Form.BRIEF, text=". ".join(requirements), requirements=compiled) if compiled else Query(Form.EMPTY)


class _Question:
    """One question in its context."""

    def __init__(self, words: list[Word], context: Context, lexicon: Lexicon) -> None:
        self._words, self._context, self._lexicon = words, context, lexicon
        self._seeks = _seeks_people(words)
        self._swap = phrase_at(words, 0, "forms", "swap")[1] if context.form else 0
        self._named = self._names()

    def query(self) -> Query:
        words, context = self._words, self._context
        excluded = self._excluded()
        subjects = [mention for mention in self._named if mention not in excluded]
        referred = follow_ups.ordinals(words, context.choices or context.listed) or self._pronoun(subjects)
        is_personal = bool(subjects or referred)
        if characteristic := protected_characteristic(_replaced(words, self._named), is_personal):
            return Query(Form.DECLINED, text=characteristic)
        if is_personal:
            return self._about(sorted(subjects + referred, key=lambda mention: mention.start), referred)
        rest = [word for at, word in enumerate(words) if not any(each.start <= at < each.end for each in excluded)]
        if excluded:
            rest = _without_cue_before(rest, excluded[0].start)
        query = self._about_everyone(rest)
        return replace(
            query, excluded=(*query.excluded, *sorted(person for each in excluded for person in each.people))
        )

    def _names(self) -> list[Mention]:
        words = self._words
        is_personal = find(words, "forms", "compare", "common", "profile") or words[0].low in listed("forms", "asking")
        found = mentions(words, self._lexicon, expects_name=not self._seeks and bool(is_personal) and not self._swap)
        if found or self._seeks:
            return found
        # "Lee", "lee employer", "what about Lee?": a name, if nothing but an attribute goes with it.
        bare = content(words[self._swap :])[:1]
        guesses = [each for each in mentions(words, self._lexicon, expects_name=True) if each.people]
        if bare and not guesses and (people := self._lexicon.named(bare[0].low)):
            guesses = [Mention(words.index(bare[0]), words.index(bare[0]) + 1, frozenset(people))]
        attribute, qualifiers = attribute_of([word for word in _replaced(words, guesses) if word is not SOMEONE])
        is_topic = any(
            terms.is_skill(words[m.start].text) or self._lexicon.is_mentioned(words[m.start].text) for m in guesses
        )
        is_expected = (
            attribute or self._context.choices or (self._swap and self._context.asked and not self._context.clauses)
        )
        return guesses if not qualifiers and (is_expected or not is_topic) else []

    def _excluded(self) -> list[Mention]:
        """The people after "except", and any listed with them."""
        found: list[Mention] = []
        for mention in self._named:
            is_listed = found and all(
                word.low in (",", "and", "or") for word in self._words[found[-1].end : mention.start]
            )
            if mention.people and (is_listed or _cue_before(self._words, mention.start) is not None):
                found.append(mention)
        return found

    def _pronoun(self, subjects: list[Mention]) -> list[Mention]:
        words = self._words
        mention = follow_ups.pronoun(words, self._context)
        relates_two = find(words, "forms", "compare", "common", "similar")
        if mention is None or (subjects and not (relates_two and mention.start < subjects[0].start)):
            return []
        if follow_ups.is_plural(words, mention):
            follows_verb = mention.start > 0 and words[mention.start - 1].low in listed("forms", "yes_or_no")
            is_personal = (
                relates_two
                or follows_verb
                or words[mention.start].low == "their"
                and not self._seeks
                or (words[mention.start - 1].low == "about" and not self._seeks)
            )
            return [mention] if is_personal and not (self._seeks and words[0].low != "who" and not relates_two) else []
        is_theirs = words[mention.start].low in ("his", "her") and self._seeks and not self._context.focus
        return (
            []
            if is_theirs or (self._seeks and words[0].low not in listed("forms", "asking") | {"who", "and"})
            else [mention]
        )

    def _about(self, named: list[Mention], referred: list[Mention]) -> Query:
        words, context = _replaced(self._words, named), self._context
        has_more = (
            content([word for word in words[self._swap :] if word is not SOMEONE])
            or attribute_of(words[self._swap :])[0]
        )
        is_repeat = (
            bool(context.asked)
            and not has_more
            and bool(self._swap or context.choices)
            and not find(words[self._swap :], "forms", "compare", "common", "similar", "profile")
        )
        if is_repeat:
            words = _template(context.asked)
        people: list[str] = list(context.pending) if is_repeat else []
        for mention in named:
            fitting = mention.people & set(context.choices or context.focus + context.listed) or mention.people
            text = joined(self._words[mention.start : mention.end])
            if not fitting:
                return Query(Form.NO_REFERENT if mention in referred else Form.STRANGER, text=text)
            if len(fitting) > 1 and not (mention in referred and follow_ups.is_plural(self._words, mention)):
                settled = tuple(person for each in named if len(each.people) == 1 for person in each.people)
                return Query(Form.CHOOSE, people=settled, within=tuple(sorted(fitting)), text=text, asked=joined(words))
            people += sorted(fitting, key=lambda person: (*context.focus, person).index(person))
        query = about_people(words, tuple(dict.fromkeys(people)), self._lexicon)
        return replace(query, is_follow_up=is_repeat or bool(referred))

    def _about_everyone(self, words: list[Word]) -> Query:
        context, lexicon = self._context, self._lexicon
        narrows = context.form and (find(words, "forms", "narrow") or phrase_at(words, 0, "forms", "narrow_opener")[1])
        if context.choices and not self._seeks:
            return self._choose_by_description(words)
        if tally := self._tally(words):
            return follow_ups.narrowed(tally, context) if narrows else tally
        if narrows:
            return follow_ups.narrowed(
                seeking([Word("who", "who"), *without(words, "forms", "narrowing")], lexicon), context
            )
        if any(
            phrase_at(words, at, "forms", "narrow")[1]
            and words[at].low in ("of", "among")
            and words[at + 1].low != "the"
            for at in range(len(words))
        ):
            return Query(Form.NO_REFERENT, text="them")
        if context.asked and not self._seeks and (elliptic := self._same_person(words)):
            return elliptic
        if self._swap and not _seeks_people(words[self._swap :][:1]) and context.clauses:
            query = seeking(words[self._swap :], lexicon)
            adds = any(word.low in ("also", "too") for word in words) or find(words[1:], "questions", "count")
            return follow_ups.narrowed(query, context) if adds else follow_ups.swapped(query, context, lexicon)
        if (
            not self._seeks
            and not self._swap
            and words[0].low in ("what", "where", "when", "why", "how")
            and not find(words, "questions", "about")
        ):
            return Query(Form.OFF_TOPIC)
        query = seeking(words, lexicon)
        if not self._seeks and (stranger := self._stranger(words)):
            return stranger
        # "Write me a poem about…" asks for a thing, not for people.
        wants_a_thing = query.by_meaning and any(a.low == "me" and b.low in ("a", "an") for a, b in pairwise(words[:4]))
        return query if self._seeks or (query.clauses and not wants_a_thing) else Query(Form.OFF_TOPIC)

    def _tally(self, words: list[Word]) -> Query | None:
        """ "The most common skills", "which employers come up most among the nurses?"."""
        singular = [Word(word.text, _PLURALS.get(word.low, word.low), word.is_proper) for word in words]
        at = next((at for at in range(len(words)) if attribute_of(singular[at : at + 1])[0] in _TALLIED), None)
        if at is None or words[0].low == "who":
            return None
        is_asked = at == 1 and words[0].low in ("what", "which") and words[at].low.endswith("s")
        if not is_asked and not find(words, "forms", "commonest"):
            return None
        among = next(
            (each for each in range(at, len(words)) if words[each].low in ("among", "in", "at", "for", "of")),
            len(words),
        )
        query = seeking(words[among + (among < len(words) and words[among].low == "among") :], self._lexicon)
        return replace(query, form=Form.TALLY, attribute=attribute_of(singular[at : at + 1])[0], by_meaning=False)

    def _same_person(self, words: list[Word]) -> Query | None:
        """ "And before that?", "location?" or "what about Python?", after a question about a person."""
        context, rest = self._context, words[self._swap :]
        attribute, qualifiers = attribute_of(rest)
        if not context.focus or not rest:
            return None
        if attribute and (self._swap or not qualifiers) or (self._swap and rest[0].low in listed("forms", "asking")):
            asked = [*rest, SOMEONE]
        elif self._swap and not content(rest):
            asked = _template(context.asked) + rest
        elif self._swap:
            asked = [Word("does", "does"), SOMEONE, *([Word("know", "know")] * bool(content(rest[:1]))), *rest]
        else:
            return None
        return replace(about_people(asked, context.focus, self._lexicon), is_follow_up=True)

    def _choose_by_description(self, words: list[Word]) -> Query:
        """ "The one at Acme", after being asked which person was meant."""
        query = seeking(words, self._lexicon)
        fitting = self._lexicon.fitting(query.clauses, self._context.choices) if query.clauses else []
        if len(fitting) != 1:
            return query
        asked = about_people(_template(self._context.asked), (*self._context.pending, *fitting), self._lexicon)
        return replace(asked, is_follow_up=True)

    def _stranger(self, words: list[Word]) -> Query | None:
        """ "Tell me about Ann Stranger" asks for a person, even if a document mentions her."""
        rest = content(without(words, "forms", "profile"))
        is_name = len(rest) > 1 and all(word.is_proper for word in rest) and names.has_name_shape(joined(rest))
        is_unusual = (
            is_name
            and not all(vocabulary.is_common(word.low) for word in rest)
            and not self._lexicon.is_employer(joined(rest))
        )
        return Query(Form.STRANGER, text=joined(rest)) if is_unusual and find(words, "forms", "profile") else None


def _seeks_people(words: list[Word]) -> bool:
    tags = [phrase_at(words, at, "questions")[0] for at in range(len(words))]
    is_plural_trade = any(
        tag in ("skilled", "speakers", "employees") and word.low.endswith("s") and word.low not in ("skills", "talks")
        for tag, word in zip(tags, words, strict=True)
    )
    is_plural_role = any(word.low.endswith("s") and terms.role_in([word]) for word in words[:5])
    return (
        "people" in tags
        or is_plural_trade
        or is_plural_role
        or find(words, "forms", "narrow") is not None
        or "count" in tags[:4]
        and not any(word.low in ("did", "does", "has") for word in words)
    )


def _replaced(words: list[Word], named: list[Mention]) -> list[Word]:
    """The words with SOMEONE for each mention."""
    result, at = [], 0
    for mention in named:
        is_possessive = words[mention.start].low in ("his", "her", "their") and bool(
            content(words[mention.end : mention.end + 1])
        )
        result += [*words[at : mention.start], SOMEONE, *[Word(POSSESSIVE, POSSESSIVE)] * is_possessive]
        at = max(at, mention.end)
    return result + words[at:]


def _template(asked: str) -> list[Word]:
    words = [SOMEONE if word.text == SOMEONE.text else word for word in split(asked)]
    return words if SOMEONE in words else [*words, SOMEONE]


def _cue_before(words: list[Word], start: int) -> int | None:
    """Where the "except" or "not" that ends at `start` begins."""
    return next(
        (
            at
            for at in range(max(0, start - 3), start)
            if at + phrase_at(words, at, "questions", "except", "not")[1] == start
        ),
        None,
    )


def _without_cue_before(words: list[Word], start: int) -> list[Word]:
    return words[: _cue_before(words, start)] + words[start:]
