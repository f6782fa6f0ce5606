"""Some askers describe their trouble and name no conditions: "hospital pumps keep failing and need servicing"."""

import re

from whoknows.language.vocabulary import is_tool
from whoknows.query import About, Job, Knows, Likes, Node, Prefer, conjuncts
from whoknows.retrieval.evaluation import Evaluator

_SHORTEST = 7
_ASKS_OUTRIGHT = re.compile(r"(?i)\W*(?:who\w*|which|what|list|show|find|do|does|is|are|any\w*|some\w*|people)\b")


def as_a_situation(evaluator: Evaluator, tree: Node, question: str) -> Node:
    """The whole question as one need, if it was read as plain words that nobody has together."""
    parts = [part for part in conjuncts(tree) if not isinstance(part, Prefer)]
    if len(question.split()) < _SHORTEST or _ASKS_OUTRIGHT.match(question) or not all(map(_is_plain, parts)):
        return tree
    is_pieced_together = len(parts) > 1 or isinstance(tree, About)
    if is_pieced_together and not evaluator.holders(tree):
        return About(" ".join(question.split()).rstrip("?.!"))
    return tree


def _is_plain(part: Node) -> bool:
    if isinstance(part, Knows):
        return part == Knows(part.skill, loose=part.loose) and not is_tool(part.skill)
    if isinstance(part, Job):
        return part == Job(titles=part.titles, similar=part.similar)
    return isinstance(part, About | Likes)
