"""How large a query may be."""

from whoknows.errors import InvalidError
from whoknows.query.relations import Job, Near, Study
from whoknows.query.tree import Node

MAX_CHARACTERS = 20_000
MAX_CONDITIONS = 300
MAX_DEPTH = 40


def check_size(query: Node) -> None:
    """Raises an `InvalidError` for a query with too many conditions or too deep a nesting."""
    # Level by level, since a query that is too deep is too deep to recurse into.
    level, conditions = [query], 0
    for _ in range(MAX_DEPTH):
        conditions += sum(map(_conditions, level))
        level = [child for node in level for child in node.children]
    if level:
        raise InvalidError(f"The query is nested more than {MAX_DEPTH} deep. Remove some brackets.")
    if conditions > MAX_CONDITIONS:
        raise InvalidError(f"The query has {conditions} conditions, and the limit is {MAX_CONDITIONS}. Split it up.")


def _conditions(node: Node) -> int:
    match node:
        case Near():
            return len(node.left) + len(node.right)
        case Job():
            return max(1, len(node.titles) + len(node.employers))
        case Study():
            return max(1, len(node.schools) + len(node.degrees) + len(node.subjects))
    return 0 if node.children else 1
