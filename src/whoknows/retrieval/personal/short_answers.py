"""Short answers that a question-answering model picks out of one person's text."""

import re
from typing import NamedTuple

from whoknows.language import places
from whoknows.language.folding import fold
from whoknows.language.name_finder import NameFinder
from whoknows.language.terms import STOP_WORDS, content_terms, tokens
from whoknows.language.vocabulary import known_skills
from whoknows.profiles.records import Zone
from whoknows.questions.request import SOMEONE, Attribute
from whoknows.retrieval.personal.findings import Finding, Obstacle, Outcome, Proviso, Unknown
from whoknows.retrieval.personal.inquiry import Inquiry
from whoknows.retrieval.personal.statements import MOST_WORDS
from whoknows.store.snapshot import Located

_MOST_CHARACTERS = 900
# The least margin over "no answer", in logits. The model's own threshold of 0 rejects many right answers in terse
# text, so it is lowered as far as the question's words are found. A fact that extraction missed is probably absent.
_IF_ALL_WORDS_FOUND, _IF_HALF_FOUND, _OTHERWISE, _FOR_A_MISSED_FACT = -16.0, -6.0, -1.0, 5.0
_ONE_PRONOUN = re.compile(r"\b(?:[Ss]he|[Hh]er)\b")
_NAMED_THINGS = (Attribute.EMPLOYER, Attribute.PREVIOUS_JOB, Attribute.SCHOOL, Attribute.EDUCATION)


class _Sentence(NamedTuple):
    """`asked` are the question's words that it holds."""

    span: Located
    text: str
    asked: frozenset[str]
    is_shared: bool


def short_answer(inquiry: Inquiry) -> Outcome | None:
    """An answer if the model is sure enough. Failing that, a sentence with all of the question's words may hold one."""
    forms = {word: _forms(inquiry, word) for word in inquiry.request.qualifiers}
    sentences = []
    for row in inquiry.statements:
        text = inquiry.text(row)
        terms = {token.term for token in tokens(text)}
        asked = frozenset(word for word, own in forms.items() if not own.isdisjoint(terms))
        sentences.append(_Sentence(row, text, asked, row.zone == Zone.SHARED))
    chosen = _likeliest(sentences)
    if chosen and (picked := _pick(inquiry, chosen)):
        value, sentence, margin = picked
        found = {word for each in chosen for word in each.asked}
        is_sure = margin >= _least_margin(inquiry, len(found), bool(sentence.asked))
        is_echo = set(content_terms(value)) <= set().union(*forms.values())
        if is_sure and not is_echo and _could_answer(inquiry, value):
            return Finding([value], [sentence.span], (Proviso.PICKED_BY_MODEL,))
    on_the_subject = [each.span for each in sentences if forms and len(each.asked) == len(forms)]
    return Unknown(Obstacle.NOT_PICKED_OUT, on_the_subject) if on_the_subject else None


def _forms(inquiry: Inquiry, word: str) -> set[str]:
    return {each[0] for each in inquiry.sources.aliases.phrases(word) if len(each) == 1} | set(content_terms(word))


def _likeliest(sentences: list[_Sentence]) -> list[_Sentence]:
    """One pass of the model's worth: the sentences with the question's rarer words, and those below them."""
    found = {word for each in sentences for word in each.asked}
    weights = {word: 1 / sum(word in each.asked for each in sentences) for word in found}
    own = [sum(weights[word] for word in each.asked) for each in sentences]

    def score(at: int) -> float:
        around = range(max(0, at - 5), min(len(own), at + 2))
        return sum(0.6 ** abs(at - other) * own[other] for other in around) + 0.01 * (not sentences[at].is_shared)

    chosen, room = [], _MOST_CHARACTERS * (1 if weights else 3)
    for at in sorted(range(len(sentences)), key=score, reverse=True):
        if room > 0:
            chosen.append(at)
            room -= len(sentences[at].text)
    return [sentences[at] for at in sorted(chosen)]


def _pick(inquiry: Inquiry, sentences: list[_Sentence]) -> tuple[str, _Sentence, float] | None:
    # The text is all about one person, and a résumé never repeats their name, so the question goes without it.
    # One pronoun stands for everyone, in the text too: the model would not take "she" for the "he" who is asked about.
    question = inquiry.request.asked.rstrip("?. ").removesuffix(f" of {SOMEONE}").replace(f"{SOMEONE}'s", "the")
    question = question.replace(SOMEONE, "he").removeprefix("and ")
    texts = [_ONE_PRONOUN.sub(_as_he, each.text).removesuffix(".") + ". " for each in sentences]
    picked = inquiry.sources.models.qa().answer(f"{question[:1].upper()}{question[1:]}?", "".join(texts))
    if not picked:
        return None
    start = picked.start
    for sentence, text in zip(sentences, texts, strict=True):
        if start < len(text):
            return sentence.text[start : start + picked.end - picked.start].strip(" .,;:"), sentence, picked.margin
        start -= len(text)
    return None


def _as_he(pronoun: re.Match[str]) -> str:
    """Of the same length, so that offsets still hold."""
    return {"She": " He", "she": " he", "Her": "His", "her": "his"}[pronoun[0]]


def _least_margin(inquiry: Inquiry, words_found: int, is_beside_one: bool) -> float:
    asked, is_open = len(set(inquiry.request.qualifiers)), inquiry.request.attribute is Attribute.OTHER
    if not asked:
        return _OTHERWISE if is_open else _FOR_A_MISSED_FACT
    if words_found == asked and is_beside_one and is_open:
        return _IF_ALL_WORDS_FOUND
    return _IF_HALF_FOUND if 2 * words_found >= asked else _OTHERWISE


def _could_answer(inquiry: Inquiry, value: str) -> bool:
    person, attribute = inquiry.career.person, inquiry.request.attribute
    own_name = NameFinder([inquiry.sources.snapshot.people([person])[person].name])
    if len(value.split()) > MOST_WORDS or own_name.spans(value) == [(0, len(value))]:
        return False
    if attribute is Attribute.LOCATION:
        return places.locate(value) is not None
    if attribute not in _NAMED_THINGS:
        return True
    # Asked where someone works, the model readily offers what they work with.
    parts = [word.strip(",") for word in value.split() if word not in STOP_WORDS]
    is_a_name = 2 * sum(map(str.islower, parts)) < len(parts)
    return is_a_name and fold(parts[0]) not in known_skills() and not places.area_codes(value)
