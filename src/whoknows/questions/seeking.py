"""Compiles a question about who fits: a list, a count, or a need in the asker's own words."""

from dataclasses import replace
from itertools import pairwise

from whoknows.language.vocabulary import is_english
from whoknows.language.wordlists import words as listed
from whoknows.questions import terms
from whoknows.questions.asides import strays, without_asides
from whoknows.questions.clauses import clauses
from whoknows.questions.conditions import Placed, conditions
from whoknows.questions.idioms import stated_problem, without_idioms
from whoknows.questions.moves import with_moves_spelt_out
from whoknows.questions.query import ROLES, TOPICS, Condition, Form, Lexicon, Query, Relation
from whoknows.questions.quorums import with_quorum, without_quorum
from whoknows.questions.slots import sentence
from whoknows.questions.stints import with_stints, without_stints
from whoknows.questions.words import Word, find, has_any, joined

_LONGEST_TERM = 3


def seeking(question: list[Word], lexicon: Lexicon) -> Query:
    """The query for a question that names no person."""
    if problem := stated_problem(question):
        described = Condition(Relation.DESCRIBES, problem, is_vague=True)
        return Query(Form.LIST, ((described,),), text=problem, by_meaning=True)
    words, asides = without_asides(question)
    words, stints = without_stints(with_moves_spelt_out(words, lexicon), lexicon)
    words, quorum = without_quorum(words)
    words, idioms = without_idioms(words, lexicon)
    parsed = sentence(words, lexicon)
    placed, trimmings = conditions(parsed.slots, lexicon)
    placed = with_stints(words, placed, stints)
    stray = strays(words, placed, lexicon)
    placed = [_as_subject(each) if parsed.is_loose else each for each in placed if each not in stray]
    unplaced = [*asides, *idioms, *(each.condition.text for each in stray), *parsed.dangling_negations]

    soft = [each for each in placed if _is_soft(words, each, lexicon)]
    firm = [each for each in placed if each not in soft]
    need = _need(words, soft, firm)
    is_description = _is_description(words, soft, parsed.is_loose)
    if is_description:
        # Whether "without" or "not" is a filter cannot be told inside a description.
        unplaced += [word.text for word in need if word.low in listed("questions", "not")]
        described = Condition(Relation.DESCRIBES, joined(need), is_vague=True)
        placed = [replace(soft[0], condition=described, link="and"), *firm]
    else:
        unplaced += trimmings
    is_count = parsed.is_count and (not soft or not find(words[soft[0].start : soft[-1].end], "questions", "count"))
    placed = [_as_employer(words, each, lexicon) if is_count else each for each in placed]
    spelt, unused = with_quorum(words, placed, quorum)
    return Query(
        Form.COUNT if is_count else Form.LIST,
        clauses(spelt),
        text=joined(need),
        by_meaning=is_description or _is_a_subject(words, placed, parsed.is_loose),
        unplaced=tuple(dict.fromkeys(unplaced + unused)),
    )


def _as_subject(placed: Placed) -> Placed:
    """A subject such as "the GNU toolchain" is more than the name in it."""
    has_ordinary_word = any(word.islower() and not terms.is_skill(word) for word in placed.condition.text.split()[1:])
    is_vague = has_ordinary_word and placed.condition.relation in TOPICS
    return replace(placed, condition=replace(placed.condition, is_vague=True)) if is_vague else placed


def _as_employer(words: list[Word], placed: Placed, lexicon: Lexicon) -> Placed:
    """As in "Acme has how many people here?" and "how many people does Acme have?"."""
    condition = placed.condition
    is_a_firm = not terms.is_skill(condition.text) and lexicon.is_employer(condition.text)
    is_subject = not placed.start or words[placed.start - 1].low == "does"
    is_bare = is_subject and condition.relation == Relation.MENTIONS and condition.text[0].isupper()
    return replace(placed, condition=Condition(Relation.WORKS_AT, condition.text)) if is_bare and is_a_firm else placed


def _is_soft(words: list[Word], placed: Placed, lexicon: Lexicon) -> bool:
    """A soft condition may be part of a description. The others filter in any case."""
    condition = placed.condition
    if condition.relation in ROLES:
        return bool(condition.detail) and not lexicon.is_role(condition.text)
    # The "go" in "things that go wrong" is not the language.
    is_a_verb = condition.text in listed("terms", "homographs") and words[placed.start - 1].low in ("that", "to")
    is_firm_name = terms.is_skill(condition.text) or (condition.negated and not condition.is_vague)
    return condition.relation in TOPICS and (is_a_verb or not is_firm_name)


def _is_description(words: list[Word], soft: list[Placed], is_loose: bool) -> bool:
    """A list of terms is joined by "and", "or" and commas. A description is joined by grammar."""
    vague = [each for each in soft if each.condition.is_vague and each.condition.relation in TOPICS]
    if any(len(each.condition.text.split()) > _LONGEST_TERM for each in vague):
        return True
    glued = [(left, right) for left, right in pairwise(soft) if not right.link and (left in vague or right in vague)]
    if len(glued) != 1:
        return bool(glued)
    [(left, right)] = glued
    between = words[left.end : right.start]
    if len(soft) == 2 and right.condition.negated:
        return False
    is_one_phrase = left in vague and right in vague and not has_any(between, "having")
    return is_loose or is_one_phrase or has_any(between, "describing")


def _is_a_subject(words: list[Word], placed: list[Placed], is_loose: bool) -> bool:
    """Whether ordinary words are put as a subject ("robots", "who treats burns?") and not as a skill to look up."""
    vague = [each.condition for each in placed if each.condition.is_vague and not each.condition.negated]
    topics = [each for each in vague if each.relation in TOPICS]
    if is_loose and vague:
        return True
    is_bare = not find(words, "questions", "people", "skilled", "speakers") and all(
        p.cue_start == p.start for p in placed
    )
    has_a_verb = any(each.detail and each.detail not in listed("forms", "made", "keeps") for each in topics)
    return (is_bare or has_a_verb) and any(" " in each.text or is_english(each.text.lower()) for each in topics)


def _need(words: list[Word], soft: list[Placed], firm: list[Placed]) -> list[Word]:
    """The words from the first soft condition to the last, without the frame around them or the filters among them."""
    if not soft:
        return []
    start, verb = soft[0].start, soft[0].condition.detail
    start = next((at for at in range(max(0, start - 2), start) if words[at].low == verb), start)
    filters = [each for each in firm if each.condition.relation not in (*TOPICS, *ROLES) or each.condition.negated]
    dropped = {at for each in filters for at in range(each.cue_start, each.end)}
    return [words[at] for at in range(start, soft[-1].end) if at not in dropped]
