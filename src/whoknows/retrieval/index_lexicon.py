"""What the compiler asks of the index."""

from whoknows.query import Knows, Leaf, Node, Term, leaves
from whoknows.questions.lexicon import Lexicon
from whoknows.retrieval.evaluation import Evaluator

_SHORTEST_WITH_TYPO, _SHORTEST_WITH_TWO = 4, 9


class IndexLexicon(Lexicon):
    """It shares the evaluator that will run the question, so nothing is looked up twice."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator, self._snapshot = evaluator, evaluator.sources.snapshot
        self._named: dict[str, set[str]] = {}

    def named(self, word: str) -> set[str]:
        if word not in self._named:
            self._named[word] = self._snapshot.ids_named(word) or self._in_the_file(word)
        return self._named[word]

    def nearly_named(self, word: str) -> set[str]:
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        if len(word) < _SHORTEST_WITH_TYPO:
            return set()
        reach = 1 if len(word) < _SHORTEST_WITH_TWO else 2
        close = process.extract(word, self._snapshot.name_words(), scorer=OSA.distance, score_cutoff=reach, limit=20)
        return {person for other, _, _ in close for person in self.named(other)}

    def holds(self, condition: Node) -> bool:
        return any(map(self._holds, leaves(condition)))

    def fitting(self, tree: Node, people: tuple[str, ...]) -> list[str]:
        keys = self._snapshot.keys_of(people)
        return self._snapshot.ids_of(sorted(self._evaluator.among(keys).holders(tree)))

    @property
    def is_empty(self) -> bool:
        return not self._evaluator.sources.among

    def _in_the_file(self, word: str) -> set[str]:
        """Someone without a name goes by their file's, which is often a number."""
        unnamed = self._snapshot.unnamed() if word.isdigit() else {}
        return set(self._snapshot.ids_of([key for key, file in unnamed.items() if file.partition(".")[0] == word]))

    def _holds(self, leaf: Leaf) -> bool:
        if isinstance(leaf, Knows | Term):
            return bool(self._evaluator.sources.keywords.some_statements(leaf.names[0]))
        return bool(self._evaluator.evidence(leaf).hits)
