"""Runs a query's tree as it stands, as set operations over everyone."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from whoknows.query import About, And, AtLeast, Leaf, Node, Not, Or, Prefer, all_of, conjuncts, leaves
from whoknows.query.parts import required_part, wanted_leaves
from whoknows.retrieval.matchers import MATCHERS
from whoknows.retrieval.matchers.evidence import Evidence, Shortfall, Sources
from whoknows.store.snapshot import Located


class Evaluator:
    """Each condition is looked up once, however many trees it is part of."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self._evidence: dict[Leaf, Evidence] = {}
        self._holders: dict[Node, frozenset[int]] = {}

    def among(self, people: Collection[int]) -> "Evaluator":
        """An evaluator for these people alone, which is quicker if they are few."""
        return Evaluator(replace(self.sources, among=frozenset(people)))

    def holders(self, tree: Node) -> frozenset[int]:
        """The people who fit. A wish removes nobody."""
        if tree not in self._holders:
            required = required_part(tree)
            self._narrow_needs(required)
            self._holders[tree] = self._holding(required)
        return self._holders[tree]

    def evidence(self, leaf: Leaf) -> Evidence:
        """All that was found for one condition."""
        if leaf not in self._evidence:
            self._evidence[leaf] = MATCHERS[type(leaf)](self.sources, leaf)
        return self._evidence[leaf]

    def met(self, tree: Node, person: int, *, holds: bool = True) -> Iterator[Leaf]:
        """The conditions by which a person fits, leaving out wishes and what they merely lack."""
        if isinstance(tree, Prefer) or (person in self.holders(tree)) != holds:
            return
        if isinstance(tree, Leaf) and holds:
            yield tree
        for child in tree.children:
            yield from self.met(child, person, holds=holds != isinstance(tree, Not))

    def spans(self, tree: Node, person: int) -> list[list[Located]]:
        """For each condition by which a person fits, the spans that show it."""
        found = (self.evidence(leaf).hits[person] for leaf in dict.fromkeys(self.met(tree, person)))
        return [spans for spans in found if spans]

    def proof(self, tree: Node, person: int) -> list[Located]:
        """The fewest spans that show every condition by which a person fits."""
        found = [self.evidence(leaf) for leaf in dict.fromkeys(self.met(tree, person))]
        return list(dict.fromkeys(span for each in found for span in each.hits[person][: each.needed.get(person, 1)]))

    def shortfalls(self, tree: Node) -> dict[int, Shortfall]:
        """The people who don't fit, but would if the doubts about them were settled in their favour."""
        holders, tree = self.holders(tree), required_part(tree)
        nearly = self._nearly_holding(tree) - holders
        found: dict[int, Shortfall] = {}
        for leaf in wanted_leaves(tree):
            evidence = self.evidence(leaf)
            for person, shortfall in evidence.near.items():
                is_nearer = person not in found or shortfall.doubt.value < found[person].doubt.value
                if is_nearer and person in nearly and person not in evidence.hits:
                    found[person] = shortfall
        return found

    def _holding(self, tree: Node) -> frozenset[int]:
        if tree not in self._holders:
            if isinstance(tree, Leaf):
                among = self.sources.among
                self._holders[tree] = frozenset(person for person in self.evidence(tree).hits if person in among)
            else:
                self._holders[tree] = self._combined(tree, [self._holding(child) for child in tree.children])
        return self._holders[tree]

    def _nearly_holding(self, tree: Node) -> frozenset[int]:
        if isinstance(tree, Leaf):
            return self._holding(tree).union(filter(self.sources.among.__contains__, self.evidence(tree).near))
        if isinstance(tree, Not):
            return self._holding(tree)
        return self._combined(tree, [self._nearly_holding(child) for child in tree.children])

    def _combined(self, tree: Node, parts: list[frozenset[int]]) -> frozenset[int]:
        match tree:
            case And() if parts:
                return frozenset.intersection(*sorted(parts, key=len))
            case Or():
                return frozenset().union(*parts)
            case AtLeast():
                counts = Counter(person for part in parts for person in part)
                return frozenset(person for person, count in counts.items() if count >= tree.count)
            case Not():
                return self._everyone() - parts[0]
        return self._everyone()

    def _everyone(self) -> frozenset[int]:
        return frozenset(self.sources.among)

    def _narrow_needs(self, tree: Node) -> None:
        """Only the closest fit a need, so they are looked for among those who meet what stands beside it."""
        needs = [leaf for leaf in leaves(tree) if isinstance(leaf, About) and leaf not in self._evidence]
        if needs:
            firm = [part for part in conjuncts(tree) if not any(isinstance(leaf, About) for leaf in leaves(part))]
            narrowed = replace(self.sources, among=self._holding(all_of(firm)))
            for need in needs:
                self._evidence[need] = MATCHERS[About](narrowed, need)
