"""The one way from a question to a `Query`."""

from dataclasses import replace
from itertools import pairwise

from whoknows.language import names, vocabulary
from whoknows.questions import briefs, follow_ups, ordering, references, terms
from whoknows.questions.asides import without_courtesies
from whoknows.questions.attributes import attribute_of
from whoknows.questions.context import Context
from whoknows.questions.mentions import Mention, Mentions
from whoknows.questions.personal import SOMEONE, about_people, asked_again
from whoknows.questions.protected import protected_characteristic
from whoknows.questions.query import Form, Lexicon, Query
from whoknows.questions.seeking import seeking
from whoknows.questions.tallies import tally
from whoknows.questions.words import (
    CLAUSE_ENDS,
    POSSESSIVE,
    Word,
    content,
    ends_at,
    find,
    has_any,
    joined,
    parts,
    phrase_at,
    split,
    without,
)

LONGEST_QUESTION = 10_000
_ABOUT_PEOPLE = ("compare", "common", "similar", "profile")


def parse(question: str, context: Context, lexicon: Lexicon) -> Query:
    """Never raises: a question that cannot be answered gets a form that says why."""
    if len(question) > LONGEST_QUESTION:
        return Query(Form.TOO_LONG)
    if briefs.is_brief(question):
        return briefs.brief(question, lexicon)
    words = without_courtesies(split(question))
    while words and (words[0].low in CLAUSE_ENDS or (has_any(words[:1], "interjections") and len(words) > 1)):
        words = words[1:]
    if restart := find(words, "forms", "restart"):
        words, context = words[restart[1] :], Context()
    if not any(letter.isalnum() for word in words for letter in word.low):
        return Query(Form.EMPTY)
    return _Question(words, context, lexicon).query()


class _Question:
    """One question in its context. It is about particular people if it names or points at any, else about everyone."""

    def __init__(self, words: list[Word], context: Context, lexicon: Lexicon) -> None:
        self._words, self._context, self._lexicon = words, context, lexicon
        self._seeks = _seeks_people(words)
        # The length of an opening "and" or "what about".
        self._link = phrase_at(words, 0, "forms", "swap")[1] if context.form else 0

    def query(self) -> Query:
        named = self._named()
        excluded = self._excluded(named)
        subjects = [mention for mention in named if mention not in excluded]
        referred = self._referred(named)
        if characteristic := protected_characteristic(self._with_someone(named), bool(subjects or referred)):
            return Query(Form.DECLINED, text=characteristic)
        if subjects or referred:
            return self._about_people(sorted(subjects + referred, key=lambda mention: mention.start), referred)
        words = self._words
        if excluded and self._exception_at(excluded[0]) is None:
            words = [word for part in parts(self._with_someone(excluded)) if SOMEONE not in part for word in part]
        elif excluded:
            words = words[: self._exception_at(excluded[0])] + words[excluded[-1].end :]
        words, most_shown = ordering.without_size(words)
        words, by_experience = ordering.without_superlative(words)
        query = self._about_everyone(words, keeps_list=bool(excluded) and self._exception_at(excluded[0]) == 0)
        left_out = (*query.excluded, *sorted(person for each in excluded for person in each.people))
        return replace(query, excluded=left_out, most_shown=most_shown, by_experience=by_experience)

    def _named(self) -> list[Mention]:
        words, mentions = self._words, Mentions(self._words, self._lexicon, self._seeks)
        is_personal = find(words, "forms", *_ABOUT_PEOPLE) or has_any(words[:2], "asking")
        found = mentions.found(anywhere=bool(is_personal) and not self._seeks and not self._link)
        # Someone may be called Rust, but in "is Rust one of Ann Lee's skills?" and "Rust is a must" it is the tool.
        tools = [each for each in found if each.end - each.start == 1 and terms.is_skill(words[each.start].text)]
        if any(each.end - each.start > 1 for each in found) or has_any(words[1:2], "yes_or_no"):
            found = [each for each in found if each not in tools]
        if found or self._seeks:
            return found
        # In "Lee", "lee employer" and "what about Lee?", a word is a name if nothing but an attribute goes with it.
        guesses = [mention for mention in mentions.found(anywhere=True) if mention.people] or self._first_word()
        attribute, qualifiers = attribute_of([word for word in self._with_someone(guesses) if word is not SOMEONE])
        texts = [words[mention.start].text for mention in guesses]
        is_topic = any(terms.is_skill(text) or self._lexicon.is_mentioned(text) for text in texts)
        context = self._context
        is_expected = attribute or context.choices or (self._link and context.asked and not context.clauses)
        return guesses if not qualifiers and (is_expected or not is_topic) else []

    def _first_word(self) -> list[Mention]:
        """A name that is an ordinary word too, typed in lower case: "rose location"."""
        first = content(self._words[self._link :])[:1]
        people = self._lexicon.named(first[0].low) if first else set()
        return [Mention(at := self._words.index(first[0]), at + 1, frozenset(people))] if people else []

    def _excluded(self, named: list[Mention]) -> list[Mention]:
        """The people after "except", and any listed with them. Or Ann, in "we have Ann, but who else…?"."""
        asks_who_else = next(
            (
                at
                for at, (a, b) in enumerate(pairwise(self._words))
                if b.low == "else" and has_any([a], "request_words")
            ),
            0,
        )
        if named and named[-1].end <= asks_who_else and all(mention.people for mention in named):
            return named
        found: list[Mention] = []
        for mention in named:
            is_listed = found and all(w.low in (",", "and", "or") for w in self._words[found[-1].end : mention.start])
            if mention.people and (is_listed or (not found and self._exception_at(mention) is not None)):
                found.append(mention)
        return found

    def _exception_at(self, mention: Mention) -> int | None:
        return ends_at(self._words, mention.start, "questions", "except", "not")

    def _referred(self, named: list[Mention]) -> list[Mention]:
        words, context = self._words, self._context
        if found := references.ordinals(words, context.choices or context.listed):
            return found
        pronoun = references.pronoun(words, context.focus, self._seeks)
        # In "Ann Lee: where does she work?" it is Ann, but "compare her with Ann Lee" is about two people.
        is_another = not named or (
            pronoun and pronoun.start < named[0].start and find(words, "forms", "compare", "common")
        )
        return [pronoun] if pronoun and is_another else []

    def _about_people(self, named: list[Mention], referred: list[Mention]) -> Query:
        words, context = self._with_someone(named), self._context
        is_repeat = self._repeats(words[self._link :])
        words = asked_again(context.asked) if is_repeat else words
        people = list(context.pending) if is_repeat else []
        for mention in named:
            # A shared name means the one who was just talked about, if there is one.
            fitting = mention.people.intersection(context.choices or context.focus + context.listed) or mention.people
            text = joined(self._words[mention.start : mention.end])
            if not fitting:
                return Query(Form.NO_REFERENT if mention in referred else Form.STRANGER, text=text)
            if len(fitting) > 1 and not (mention in referred and references.is_plural(self._words, mention)):
                settled = tuple(person for each in named if len(each.people) == 1 for person in each.people)
                return Query(Form.CHOOSE, people=settled, within=tuple(sorted(fitting)), text=text, asked=joined(words))
            people += [person for person in context.focus if person in fitting] or fitting
        query = about_people(words, tuple(dict.fromkeys(people)), self._lexicon)
        return replace(query, is_follow_up=is_repeat or bool(referred))

    def _repeats(self, words: list[Word]) -> bool:
        """Whether the words only name someone to put the last question to."""
        rest = [word for word in words if word is not SOMEONE]
        asks_more = content(rest) or attribute_of(rest)[0] or find(rest, "forms", *_ABOUT_PEOPLE)
        return bool(self._context.asked and (self._link or self._context.choices) and not asks_more)

    def _about_everyone(self, words: list[Word], keeps_list: bool) -> Query:
        context, lexicon = self._context, self._lexicon
        if keeps_list and context.form and not content(words):
            return follow_ups.narrowed(Query(Form.LIST), context)
        if query := tally(words, lexicon):
            return follow_ups.narrowed(query, context) if context.form and follow_ups.narrows(words) else query
        if words and (query := follow_ups.follow_up(words, context, lexicon, self._seeks)):
            return query
        query = seeking(words, lexicon)
        return query if self._seeks else self._stranger(words) or _if_about_people(words, query)

    def _stranger(self, words: list[Word]) -> Query | None:
        """To say "tell me about Ann Stranger" is to ask for a person, even if a document mentions her."""
        rest = content(without(words, "forms", "profile"))
        is_name = len(rest) > 1 and all(word.is_proper for word in rest) and names.has_name_shape(joined(rest))
        if not is_name or not find(words, "forms", "profile") or self._lexicon.is_employer(joined(rest)):
            return None
        return None if all(vocabulary.is_common(word.low) for word in rest) else Query(Form.STRANGER, text=joined(rest))

    def _with_someone(self, named: list[Mention]) -> list[Word]:
        """The words with SOMEONE for each mention."""
        words, result, at = self._words, [], 0
        for mention in named:
            is_possessive = words[mention.start].low in ("his", "her", "their") and content(words[mention.end :][:1])
            result += [*words[at : mention.start], SOMEONE, *[Word(POSSESSIVE, POSSESSIVE)] * bool(is_possessive)]
            at = max(at, mention.end)
        return result + words[at:]


def _seeks_people(words: list[Word]) -> bool:
    """Whether the question has a word for the people whom it wants."""
    tags = [phrase_at(words, at, "questions")[0] for at in range(len(words))]
    plurals = [(word, tag) for word, tag in zip(words, tags, strict=True) if word.low.endswith("s")]
    has_plural_noun = any(
        terms.role_in([word]) or (tag in ("skilled", "speakers", "employees") and word.low not in ("skills", "talks"))
        for word, tag in plurals
    )
    counts_people = "count" in tags and not any(word.low in ("did", "does", "has") for word in words)
    counts_people = counts_people and words[0].low != "by"  # "By how much…" asks for a figure.
    return (
        "people" in tags
        or any(word.low == "whose" for word in words)
        or has_plural_noun
        or counts_people
        or find(words, "forms", "narrow") is not None
    )


def _if_about_people(words: list[Word], query: Query) -> Query:
    """A bare "Rust" asks for people. "How do I install Rust?" and "write me a poem about rust" do not."""
    is_general = (
        words and words[0].low in ("what", "where", "when", "why", "how") and not find(words, "questions", "about")
    )
    wants_a_thing = query.by_meaning and any(a.low == "me" and b.low in ("a", "an") for a, b in pairwise(words[:4]))
    return Query(Form.OFF_TOPIC) if is_general or wants_a_thing or not query.clauses else query
