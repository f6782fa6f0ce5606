"""What the index tells the compiler. It is extra evidence: questions compile without it too."""

from whoknows.query import Node


class Lexicon:
    """The lexicon of an empty index. `retrieval` overrides each method."""

    def named(self, word: str) -> set[str]:
        """The people with this folded word in any of their names."""
        return set()

    def nearly_named(self, word: str) -> set[str]:
        """The people with a word in their name that is a typo away."""
        return set()

    def holds(self, condition: Node) -> bool:
        """Whether anyone meets a condition. For a skill, it is enough that the words occur."""
        return False

    def fitting(self, tree: Node, people: tuple[str, ...]) -> list[str]:
        """Those of the people who fit the tree."""
        return []

    @property
    def is_empty(self) -> bool:
        """If so, that nobody has a thing is no evidence about the word for it."""
        return True
