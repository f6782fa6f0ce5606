"""Reads a follow-up as an edit to the tree of the search before."""

from collections.abc import Sequence
from dataclasses import replace

from whoknows.facts import Fluency
from whoknows.query import EVERYONE, Bound, Knows, Node, Not, Prefer, When, all_of, conjuncts, leaves
from whoknows.questions import edits
from whoknows.questions.amounts import amount, numeral
from whoknows.questions.edits import Edit
from whoknows.questions.grammar import compose
from whoknows.questions.leaves import field_named
from whoknows.questions.spans import Kind, Link, Mood, Role, Span
from whoknows.questions.tagger import Tagging
from whoknows.questions.utterance import Utterance

_LONGEST_VALUE = 6
_AFTER_A_BARE_WHICH = ("has", "have", "is", "are", "one", "ones", "know", "knows", "speak", "speaks", "live", "lives")
_TENSES = {"now": When.CURRENT, "former": When.FORMER, "ever": When.EVER}


def kinds_in(earlier: Node) -> set[Kind]:
    """The kinds of thing that a search was about."""
    return {Kind(field) for leaf in leaves(earlier) if (field := edits.field_of(leaf)) in tuple(Kind)}


def kind_of_edit(tagging: Tagging, earlier: Node, spans: Sequence[Span]) -> Edit:
    """The network reads the follow-up alone. What the search before it had settles some cases."""
    utterance, edit = tagging.utterance, tagging.choose("edit", tuple(Edit))
    repeated = _repeated(earlier, utterance)
    is_nothing_new = bool(repeated) and all(any(_overlap(span, old) for old in repeated) for span in spans)
    if edit in (Edit.FRESH, Edit.NARROW) and is_nothing_new and utterance.is_cue(0, "drop"):
        return Edit.DROP
    if utterance.key(0) == "and" and _only_names_another(utterance, earlier, spans):
        return Edit.SWAP
    if edit is Edit.FRESH and utterance.key(0) == "which" and utterance.key(1) in _AFTER_A_BARE_WHICH:
        return Edit.NARROW
    return edit


def _only_names_another(utterance: Utterance, earlier: Node, spans: Sequence[Span]) -> bool:
    """As "and in Leeds?" and "and Swahili?" do, after a search by place or by language."""
    if len(spans) != 1 or spans[0].kind not in kinds_in(earlier):
        return False
    before, after = utterance.keys[1 : spans[0].first], utterance.words[spans[0].stop :]
    return {"how", "many", "in", "at", "the"}.issuperset(before) and all(word.is_mark for word in after)


def edited(edit: Edit, earlier: Node, utterance: Utterance, spans: Sequence[Span], added: Node) -> Node:
    """The earlier tree, changed by the spans of a follow-up, which compose to `added`."""
    repeated = _repeated(earlier, utterance)
    new = [span for span in spans if span.kind is not Kind.NUMBER and not any(_overlap(span, old) for old in repeated)]
    old = [utterance.slice(each.start, each.stop) for each in repeated]
    if edit is Edit.DROP:
        return _dropped(earlier, utterance, old, new)
    if not new and not old:
        return _requalified(edit, earlier, utterance, spans, added)
    if edit is Edit.SWAP and old and new:
        if len(old) == len(new) == 1 and edits.value_key(old[0]) not in edits.value_key(new[0].text):
            return edits.with_value(earlier, old[0], new[0].text)
        return edits.narrowed(edits.without_values(earlier, old), _plainly(utterance, new))
    if old and not new:
        return _restated(earlier, old, spans, added)
    return {Edit.SWAP: edits.swapped, Edit.WIDEN: edits.widened}.get(edit, edits.narrowed)(earlier, added)


def _repeated(earlier: Node, utterance: Utterance) -> list[range]:
    """Where the follow-up says a value of the earlier tree again, and not as a part of a longer name."""
    known, found = edits.values(earlier), list[range]()
    longer = [range(first, stop) for name, first, stop in utterance.names if name == "place"]
    for first in range(len(utterance)):
        for stop in range(min(first + _LONGEST_VALUE, len(utterance)), first, -1):
            is_part = any(first in each and len(each) > stop - first for each in (*found, *longer))
            is_word = utterance.is_content(first) or utterance.is_capitalised(first)
            if is_word and not is_part and edits.value_key(utterance.slice(first, stop)) in known:
                found.append(range(first, stop))
    return found


def _overlap(span: Span, words: range) -> bool:
    return words.start <= span.first and span.stop <= words.stop


def _plainly(utterance: Utterance, spans: Sequence[Span]) -> Node:
    plain = [replace(span, mood=Mood.REQUIRED) for span in spans]
    return compose(utterance, [replace(plain[0], link=Link.AND), *plain[1:]])[0]


def _dropped(earlier: Node, utterance: Utterance, old: list[str], new: list[Span]) -> Node:
    """To drop what was never asked for is to exclude it."""
    if old:
        return edits.without_values(earlier, old)
    if utterance.has_cue(*(level.name.lower() for level in Fluency)):
        return edits.with_qualifiers(earlier, level=())
    runs = (utterance.slice(first, stop) for cue, first, stop in utterance.cue_phrases if cue.startswith("field_"))
    for field in (*map(field_named, runs), *(key for at, key in enumerate(utterance.keys) if utterance.is_content(at))):
        if (rest := edits.without_field(earlier, field)) != earlier:
            return rest
    named = [span for span in new if span.kind is not Kind.STATED]
    return edits.narrowed(earlier, Not(_plainly(utterance, named))) if named else earlier


def _restated(earlier: Node, old: list[str], spans: Sequence[Span], added: Node) -> Node:
    """A condition is said again, to make it a wish, a must or an exclusion, or to give it years or a tense."""
    keys = set(map(edits.value_key, old))
    if not spans or any(span.kind is Kind.NUMBER or span.role is not Role.PLAIN for span in spans):
        return edits.narrowed(earlier, added)
    if spans[0].mood is Mood.EXCLUDED:
        return edits.narrowed(edits.without_values(earlier, old), added)
    parts = []
    for part in conjuncts(earlier):
        plain = part.part if isinstance(part, Prefer | Not) else part
        if keys.isdisjoint(edits.values(part)):
            parts.append(part)
        elif keys < edits.values(part) and spans[0].mood is Mood.REQUIRED and plain is part:
            parts.append(edits.without_values(part, edits.values(part) - keys))
        else:
            parts.append(Prefer(plain) if spans[0].mood is Mood.WISHED else plain)
    return all_of(parts)


def _requalified(edit: Edit, earlier: Node, utterance: Utterance, spans: Sequence[Span], added: Node) -> Node:
    """A follow-up that names nothing gives a figure, a tense or a level to what was named before."""
    numbers = [at for at, key in enumerate(utterance.keys) if numeral(key) is not None and key != "one"]
    if edit is not Edit.NARROW and numbers:
        changed = edits.with_number(earlier, numeral(utterance.keys[numbers[0]]) or 0, utterance.has_cue("miles"))
        if changed != earlier:
            return changed
    for span in spans:
        if span.role in (Role.AGO, Role.USED) and any(isinstance(leaf, Knows) for leaf in leaves(earlier)):
            bound = Bound(span.operator, amount(utterance, span.first, span.role) or 0)
            return edits.with_qualifiers(earlier, **{span.role.value: (bound,)})
    if added != EVERYONE:
        return edits.narrowed(earlier, added)
    for cue, first, _ in utterance.cue_phrases:
        if utterance.key(first - 1) == "not":
            continue
        if cue in _TENSES and first:
            return edits.with_qualifiers(earlier, when=_TENSES[cue])
        if cue.upper() in Fluency.__members__:
            return edits.with_qualifiers(earlier, level=(Bound(">=", Fluency[cue.upper()]),))
    return earlier
