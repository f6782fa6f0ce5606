"""Judges one condition for one person, strictly: met, possible, or not stated."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from whoknows.facts import JobFact
from whoknows.language.folding import fold
from whoknows.language.sentences import LONGEST_QUOTE
from whoknows.language.terms import STOP_WORDS, content_terms, tokens
from whoknows.language.vocabulary import known_skills
from whoknows.query import About, Job, Knows, Leaf, Node, Or, Study
from whoknows.query.parts import wanted_leaves
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.matchers.strength import Depth, Doubt
from whoknows.store.fact_table import Stated
from whoknows.store.passage_table import Spot
from whoknows.store.snapshot import Located, StatementRow

_CLOSE_IN_MEANING = 0.45
_MOST_WORDS_BETWEEN = 2
_POSSIBLE = (Doubt.UNSURE, Doubt.UNDATED, Doubt.NO_LEVEL, Doubt.BROADER_TITLE, Doubt.SIMILAR_TITLE)
# The documents speak of these and rule them out, so no passage that is close in meaning reopens them.
_SETTLED = (Doubt.OTHER_AMOUNT, Doubt.OTHER_DATES, Doubt.OTHER_LEVEL, Doubt.UNFINISHED, Doubt.PENDING, Doubt.DENIED)


class Cell(NamedTuple):
    """It is met unless there is a `doubt`. The first span shows most. `months` are those that were checked."""

    spans: Sequence[Located]
    doubt: Doubt | None = None
    months: int | None = None


class Judge:
    """The cells of one condition. A cell asks more than a query does: a quote that shows the thing by itself."""

    def __init__(self, evaluator: Evaluator, tree: Node) -> None:
        self._evaluator, self._tree = evaluator, tree

    def literal_cells(self, people: Collection[int]) -> dict[int, Cell]:
        """The cells of those of these people who fit the condition as a query."""
        return {person: self._cell(person) for person in self._evaluator.holders(self._tree).intersection(people)}

    def cells(self, label: str, people: Sequence[int]) -> list[Cell | None]:
        """With those who only may meet it. None is "not stated"."""
        found, shortfalls = self.literal_cells(people), self._evaluator.shortfalls(self._tree)
        near = {person: shortfalls[person] for person in people if person in shortfalls}
        found |= {person: Cell([span], doubt) for person, (doubt, span) in near.items() if doubt in _POSSIBLE}
        rest = [each for each in people if each not in found and (each not in near or near[each].doubt not in _SETTLED)]
        found |= {person: Cell([span], Doubt.BY_MEANING) for person, span in self._closest(label, rest).items()}
        return [found.get(person) for person in people]

    def _closest(self, label: str, people: list[int]) -> dict[int, Located]:
        """Nothing is like Haskell, or like a licence. But a degree in another subject may be a related one."""
        wanted = list(wanted_leaves(self._tree))
        if people and any(map(_has_other_words, wanted)):
            return self._evaluator.sources.meaning.closest_passages([label], people, _CLOSE_IN_MEANING)[0]
        degrees = [Study(level=leaf.level) for leaf in wanted if isinstance(leaf, Study) and leaf.subjects]
        hits = self._evaluator.evidence(degrees[0]).hits if degrees and "related" in label.lower() else {}
        return {person: hits[person][0] for person in people if person in hits}

    def _cell(self, person: int) -> Cell:
        cells = [self._shown(leaf, person) for leaf in dict.fromkeys(self._evaluator.met(self._tree, person))]
        if _is_a_choice(self._tree):
            return min(cells, key=lambda cell: (cell.doubt is not None, len(cell.spans)))
        doubt = next((cell.doubt for cell in cells if cell.doubt), None)
        return Cell([span for cell in cells for span in cell.spans], doubt, cells[0].months if cells else None)

    def _shown(self, leaf: Leaf, person: int) -> Cell:
        evidence = self._evaluator.evidence(leaf)
        proof = self._evaluator.proof(leaf, person)
        if isinstance(leaf, About):
            return Cell(proof, Doubt.BY_MEANING)
        is_timed = bool(getattr(leaf, "years", ())) or str(leaf).startswith("experience")
        needs_weighing = evidence.weigh and (is_timed or isinstance(leaf, Knows))
        strength = evidence.weigh([person]).get(person) if evidence.weigh and needs_weighing else None
        months = strength.months if strength and is_timed else None
        if not isinstance(leaf, Knows):
            return Cell(proof, None, months)
        if strength and strength.depth is Depth.IN_PASSING:
            return Cell(proof, Doubt.ONLY_MENTIONED)
        if is_timed:
            is_plain = all(self._says(leaf, span) for span in proof if isinstance(span, StatementRow))
            return Cell(_joined(proof), None if is_plain else Doubt.SCATTERED, months)
        plain = next((span for span in evidence.hits[person] if self._says(leaf, span)), None)
        return Cell([plain]) if plain else Cell(proof, Doubt.SCATTERED)

    def _says(self, leaf: Knows, span: Located) -> bool:
        """Whether a sentence has the words close together, and not in different items of a list."""
        sources = self._evaluator.sources
        if not leaf.loose or not isinstance(span, StatementRow) or sources.keywords.places_in(span, leaf.skill):
            return True
        words = [token.word for token in tokens(leaf.skill) if token.word not in STOP_WORDS]
        spellings = [
            {phrase[-1] for phrase in sources.aliases.phrases(word)} | {*content_terms(word)} for word in words
        ]
        for item in span.terms.split(" _ "):
            terms = [term for term in item.split() if term not in STOP_WORDS]
            windows = (terms[at : at + len(words) + _MOST_WORDS_BETWEEN] for at in range(len(terms)))
            if any(all(not each.isdisjoint(window) for each in spellings) for window in windows):
                return True
        return False


def _is_a_choice(tree: Node) -> bool:
    return isinstance(tree, Leaf) or (isinstance(tree, Or) and all(isinstance(part, Leaf) for part in tree.parts))


def _has_other_words(leaf: Leaf) -> bool:
    if isinstance(leaf, Knows):
        return fold(leaf.skill) not in known_skills() and (" " in leaf.skill or leaf.skill[1:].islower())
    return isinstance(leaf, Job) and bool(leaf.titles) and not leaf.employers


def _joined(proof: Sequence[Located]) -> list[Located]:
    """A job's dates and the sentence under them make one quote, where that is short enough."""
    joined: list[Located] = []
    for span in proof:
        last = joined[-1] if joined else None
        if last and isinstance(span, Stated) and isinstance(span.fact, JobFact) and last.document == span.document:
            start, end = min(last.start, span.start), max(last.end, span.end)
            if end - start <= LONGEST_QUOTE and not span.fact.correction:
                joined[-1] = Spot(span.person, span.document, start, end)
                continue
        joined.append(span)
    return joined
