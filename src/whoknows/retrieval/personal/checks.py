"""Whether one person meets some conditions."""

from enum import Enum, auto
from typing import NamedTuple

from whoknows.query import EVERYONE, About, Knows, Node, Term, all_of, conjuncts, leaves
from whoknows.query.parts import required_part, wanted_leaves, wishes
from whoknows.retrieval.citing import in_turn
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.lists.paraphrasable import is_topic
from whoknows.retrieval.lists.widening import widened_by_words
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.store.snapshot import Located

_CLOSE_FOR_ONE_PERSON = 0.38
_CANNOT_TELL = (Doubt.UNSURE, Doubt.UNDATED, Doubt.NO_LEVEL)
_IN_OTHER_WORDS = (None, Doubt.SCATTERED, Doubt.BY_MEANING)


class Verdict(Enum):
    """There is no "no": that a document is silent proves nothing."""

    YES = auto()
    IN_OTHER_WORDS = auto()
    NOT_SHOWN = auto()
    CANNOT_TELL = auto()


class Check(NamedTuple):
    """`unmet` has each condition that is not shown, with how nearly it is."""

    verdict: Verdict
    spans: list[Located]
    unmet: dict[Node, Doubt | None]


def as_asked(evaluator: Evaluator, tree: Node) -> Node:
    """Of one person there is nobody to rank, so wishes are checked only where nothing else was asked."""
    required = required_part(tree)
    return widened_by_words(evaluator, all_of(wishes(tree)) if required == EVERYONE else required)


def check(evaluator: Evaluator, tree: Node, person: int) -> Check:
    """A yes needs a quote."""
    if person in evaluator.holders(tree):
        spans = [*evaluator.proof(tree, person), *in_turn(evaluator.spans(tree, person))]
        return Check(Verdict.YES if spans else Verdict.NOT_SHOWN, spans, {})
    missed = [part for part in conjuncts(tree) if person not in evaluator.holders(part)]
    near = {part: evaluator.shortfalls(part).get(person) for part in missed}
    unmet = {part: each.doubt if each else None for part, each in near.items()}
    spans = [each.span for each in near.values() if each]
    # Whatever they were asked not to have is quoted too, since it is why the answer is not yes.
    spans += [
        span for part in missed for leaf in leaves(part) for span in evaluator.evidence(leaf).hits.get(person, ())
    ]
    if all(doubt in _CANNOT_TELL for doubt in unmet.values()):
        return Check(Verdict.CANNOT_TELL, spans, unmet)
    if all(doubt in _IN_OTHER_WORDS and _could_be_reworded(part) for part, doubt in unmet.items()):
        need = " ".join(name for leaf in wanted_leaves(tree) for name in leaf.names)
        for ranked in evaluator.sources.meaning.ranked(need, [person]):
            if ranked.closeness >= _CLOSE_FOR_ONE_PERSON:
                return Check(Verdict.IN_OTHER_WORDS, list(ranked.spans), unmet)
    return Check(Verdict.NOT_SHOWN, spans, unmet)


def _could_be_reworded(part: Node) -> bool:
    if isinstance(part, Term):
        return is_topic(Knows(part.text))
    return isinstance(part, About) or (isinstance(part, Knows) and is_topic(part))
