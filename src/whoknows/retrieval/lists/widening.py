"""English asks loosely. These edits say in the query itself how far it was taken, so that `find` gives the same."""

from collections.abc import Iterator
from dataclasses import replace

from whoknows.language import vocabulary
from whoknows.language.folding import fold
from whoknows.language.terms import stem, stems
from whoknows.language.wordlists import words
from whoknows.query import About, Certified, Job, Knows, Leaf, Near, Node, Prefer, all_of, any_of, conjuncts, map_leaves
from whoknows.query.parts import required_part, wanted_leaves
from whoknows.retrieval.evaluation import Evaluator
from whoknows.retrieval.lists.paraphrasable import is_ordinary_title, is_topic
from whoknows.retrieval.matchers.strength import Doubt
from whoknows.retrieval.search.spelling import respelled

_TRADES = stems(words("evidence", "trades"))
_GRADES = ("senior", "sr", "junior", "jr", "lead", "principal", "staff")
_LONGEST_SHORT_WORD, _REACH_OF_A_VERB = 6, 3


def widened_by_words(evaluator: Evaluator, tree: Node) -> Node:
    """A skill that nobody has as a phrase may be loose, and a Rust developer is anyone who knows Rust."""

    def widened(leaf: Leaf) -> Node:
        if isinstance(leaf, Knows) and evaluator.sources.organisations.is_class(leaf.skill):
            # Whoever "knows the military" has served in it.
            job = Job(employers=(leaf.skill,), years=leaf.years)
            if evaluator.evidence(job).hits:
                return job
        if isinstance(leaf, Knows) and " " in leaf.skill.strip():
            keywords = evaluator.sources.keywords
            if not keywords.statements(leaf.skill) and keywords.loose_statements(leaf.skill):
                return replace(leaf, loose=True)
        if isinstance(leaf, Job) and leaf == Job(titles=leaf.titles) and leaf.titles:
            return any_of([leaf, *(each for title in leaf.titles for each in _other_ways_to_be(evaluator, title))])
        return leaf

    return map_leaves(tree, widened)


def with_deed(evaluator: Evaluator, tree: Node, deed: str) -> Node:
    """Of those who name a thing, whoever is said to have founded or written it comes first."""
    if not deed or not isinstance(tree, Knows):
        return tree
    done = Near((deed,), (tree.skill,), _REACH_OF_A_VERB)
    return all_of([tree, Prefer(done)]) if evaluator.holders(done) else tree


def corrected(evaluator: Evaluator, tree: Node) -> tuple[Node, dict[str, str]]:
    """The tree with its plain typos put right, and what became of each. A rare name may only look like a typo."""
    sources, changes = evaluator.sources, {}

    def right(text: str) -> str:
        meant = respelled(sources.snapshot, sources.keywords, text)
        if meant and all(_is_well_known(word) for word in meant.split() if word not in text.split()):
            changes[text] = meant
        return changes.get(text, text)

    def spelt(leaf: Leaf) -> Node:
        if isinstance(leaf, Knows) and not evaluator.evidence(leaf).hits:
            return replace(leaf, skill=right(leaf.skill))
        if isinstance(leaf, Job) and leaf.titles and not evaluator.evidence(leaf).hits:
            return replace(leaf, titles=tuple(map(right, leaf.titles)))
        return leaf

    return map_leaves(tree, spelt), changes


def _is_well_known(word: str) -> bool:
    return fold(word) in vocabulary.known_skills() or (
        len(word) > _LONGEST_SHORT_WORD and vocabulary.is_english(fold(word))
    )


def _other_ways_to_be(evaluator: Evaluator, title: str) -> Iterator[Node]:
    """A senior Rust developer is a senior developer who knows Rust, and an RN is whoever holds that licence."""
    grade, _, rest = title.partition(" ")
    if fold(grade) in _GRADES and (tool := _tool_in(evaluator, rest)):
        yield all_of([Job(titles=(f"{grade} {rest.rpartition(' ')[2]}",)), Knows(tool)])
    elif tool := _tool_in(evaluator, title):
        yield Knows(tool)
    if fold(title) in words("evidence", "licensed_titles") and evaluator.evidence(Certified(title)).hits:
        yield Certified(title)


def in_words_alone(tree: Node) -> Node:
    """For a count, which vectors never decide: a need is met only by its own words."""
    return map_leaves(tree, lambda leaf: Knows(leaf.need, loose=True) if isinstance(leaf, About) else leaf)


def widened_by_meaning(evaluator: Evaluator, tree: Node) -> Node:
    """If nobody fits, a topic or a title that nobody has in those words is looked for by meaning."""
    if evaluator.holders(tree):
        return all_of(_wished_by_meaning(evaluator, part) for part in conjuncts(tree))
    wanted = set(wanted_leaves(required_part(tree)))

    def widened(leaf: Leaf) -> Node:
        if leaf not in wanted or evaluator.evidence(leaf).hits:
            return leaf
        doubts = {shortfall.doubt for shortfall in evaluator.evidence(leaf).near.values()}
        if isinstance(leaf, Knows) and is_topic(leaf) and Doubt.DENIED not in doubts:
            sources = evaluator.sources
            return leaf if respelled(sources.snapshot, sources.keywords, leaf.skill) else About(leaf.skill)
        if isinstance(leaf, Job) and leaf == Job(titles=leaf.titles, when=leaf.when) and is_ordinary_title(leaf):
            return replace(leaf, similar=True)
        return leaf

    wider = map_leaves(tree, widened)
    return wider if evaluator.holders(wider) else _as_one_need(tree)


def _wished_by_meaning(evaluator: Evaluator, part: Node) -> Node:
    """A wish for a long topic that nobody has in those words would otherwise rank nobody."""
    wish = part.part if isinstance(part, Prefer) else None
    if isinstance(wish, Knows) and is_topic(wish) and wish.skill.count(" ") > 1 and not evaluator.evidence(wish).hits:
        return Prefer(About(wish.skill))
    return part


def _as_one_need(tree: Node) -> Node:
    """A need that was cut in two, into a need and a topic, is joined again."""
    parts = conjuncts(tree)
    said = [each for each in parts if isinstance(each, About) or (isinstance(each, Knows) and is_topic(each))]
    if len(said) < len(parts) or not any(isinstance(each, About) for each in said):
        return tree
    return About(" ".join(each.need if isinstance(each, About) else each.skill for each in said))


def _tool_in(evaluator: Evaluator, title: str) -> str | None:
    """What stands before a word such as "developer", unless it is an ordinary word that makes it a title."""
    field, _, noun = title.rpartition(" ")
    if not field or stem(fold(noun)) not in _TRADES or not evaluator.sources.keywords.some_statements(field):
        return None
    if vocabulary.is_tool(evaluator.sources.aliases.usual(field)):
        return field
    return None if evaluator.evidence(Job(titles=(title,))).hits else field
