"""The answer to a query: who fits, how many, and what the reader should know before relying on it."""

from dataclasses import dataclass, field, replace

from whoknows.answers import markdown
from whoknows.answers.findings import Population
from whoknows.answers.reading import listed
from whoknows.facts import Date
from whoknows.query import About, Figure, Job, Knows, Leaf, Named, Node, Or, Prefer, conjuncts, leaves, map_leaves
from whoknows.query.parts import required_part, wanted_leaves
from whoknows.query.tree import EVERYONE
from whoknows.questions.request import Intent, Request
from whoknows.types import Answer, Condition, Match

_MOST_NAMED = 3
_MOST_WIDENED = 6


@dataclass(frozen=True)
class HitList:
    """What a query found. `matches` are cut to the limit; `total` and `ids` (which are capped generously) are not.

    `one_short` counts those who miss one of several conditions. `stale` has the dates of old documents, by the place
    of their owner in `matches`. `unknown` are conditions on a column or a person that the index doesn't have.
    """

    matches: list[Match]
    related: list[Match]
    total: int
    ids: list[str]
    one_short: int = 0
    widened: dict[Leaf, tuple[str, ...]] = field(default_factory=dict)
    unknown: list[Leaf] = field(default_factory=list)
    respellings: dict[str, str] = field(default_factory=dict)
    stale: dict[int, Date] = field(default_factory=dict)


def list_answer(
    question: str, request: Request, found: HitList, population: Population, notes: list[str], context: str
) -> Answer:
    """The answer to a request for a list or a count."""
    tree = request.tree or EVERYONE
    answer = Answer(
        status="answered" if found.total else "not_found",
        text="",
        reading=_reading(request, tree, found, population),
        value=str(found.total) if request.intent is Intent.COUNT else None,
        total=found.total,
        matches=found.matches,
        related=found.related,
        context=context,
        summary=_summary(tree, found, population),
        notes=list(dict.fromkeys([*_notes(request, tree, found, population), *notes])),
        terms=list(dict.fromkeys(name for leaf in wanted_leaves(tree) for name in leaf.names)),
        suggestions=_suggestions(question, found),
        query=str(tree),
        conditions=conditions(tree, population),
    )
    return replace(answer, text=markdown.render(answer))


def conditions(tree: Node, population: Population) -> list[Condition]:
    """The top-level parts of a query."""
    return [
        Condition(in_words(part, population), str(part), required=not isinstance(part, Prefer))
        for part in conjuncts(tree)
    ]


def in_words(tree: Node, population: Population) -> str:
    """A query's label, with names for the ids in it."""
    if isinstance(tree, Or) and len(tree.parts) > _MOST_NAMED and all(isinstance(each, Named) for each in tree.parts):
        return f"is among those {len(tree.parts):,}"
    names = population.names
    return map_leaves(
        tree, lambda leaf: Named(names.get(leaf.person, leaf.person)) if isinstance(leaf, Named) else leaf
    ).label()


def _reading(request: Request, tree: Node, found: HitList, population: Population) -> str:
    parts = conjuncts(tree)
    labels = [in_words(part, population) for part in parts]
    said = " and ".join(
        f"({label})" if isinstance(part, Or) and len(parts) > 1 else label
        for part, label in zip(parts, labels, strict=True)
    )
    if request.intent is Intent.COUNT:
        text = f"The number of people, each of whom {said}" if said else "The number of people"
    else:
        text = f"Everyone who {said}" if said else "Everyone"
    if request.by_experience:
        text += ", the longest careers first"
    for leaf, others in found.widened.items():
        more = f" and {len(others) - _MOST_WIDENED} more" if len(others) > _MOST_WIDENED else ""
        text += f"; “{' or '.join(leaf.names)}” includes {', '.join(others[:_MOST_WIDENED])}{more}"
    if request.unused:
        text += f"; not used as a condition: {_quoted(request.unused)}"
    return f"{text} (following on from the last question)" if request.is_follow_up else text


def _summary(tree: Node, found: HitList, population: Population) -> str:
    if not population.people:
        return "Nobody is indexed yet. Add profiles to the folder and run `whoknows index`."
    total, out_of = found.total, "1 person" if population.people == 1 else f"{population.people:,} people"
    if not total:
        sentences = [f"Not found: out of {out_of}, nobody is stated to fit."]
    elif required_part(tree) == EVERYONE:
        sentences = [f"The documents are about {out_of}."]
    elif any(map(_is_by_meaning, wanted_leaves(required_part(tree)))):
        sentences = [f"{total:,} of {out_of} {'comes' if total == 1 else 'come'} close by meaning, the closest first."]
    else:
        sentences = [f"{total:,} of {out_of} {'fits' if total == 1 else 'fit'}."]
    if 0 < len(found.matches) < total:
        sentences.append(f"Showing the first {len(found.matches):,}.")
    if found.one_short:
        verb = "misses" if found.one_short == 1 else "miss"
        sentences.append(f"{found.one_short:,}{' more' if total else ''} {verb} one condition.")
    return " ".join(sentences)


def _is_by_meaning(leaf: Leaf) -> bool:
    return isinstance(leaf, About) or (isinstance(leaf, Job) and leaf.similar)


def _notes(request: Request, tree: Node, found: HitList, population: Population) -> list[str]:
    notes = [f"Did you mean “{right}” instead of “{wrong}”?" for wrong, right in found.respellings.items()]
    notes += map(_about_unknown, found.unknown)
    notes += request.notes
    if request.unused:
        notes.append(f"Not used as a condition: {_quoted(request.unused)}.")
    if request.unsure:
        notes.append(f"Not understood for sure, so used only to rank: {_quoted(request.unsure)}.")
    required = required_part(tree)
    if any(not isinstance(leaf, Named) for leaf in set(leaves(required)) - set(wanted_leaves(required))):
        notes.append("“Not” means that a person's documents do not state it, which is no proof that it is untrue.")
    if any(isinstance(leaf, Figure) and leaf.measure == "experience" for leaf in leaves(tree)):
        notes.append("Years are of a whole career: as stated, or else computed from dated jobs.")
    if any(isinstance(leaf, Knows) and (leaf.years or leaf.used or leaf.ago) for leaf in leaves(tree)):
        notes.append("A skill's years and last use are those of the jobs that name it, or else as stated.")
    if found.stale:
        notes.append(_about_stale(found))
    if population.unread_files:
        files = "1 file" if population.unread_files == 1 else f"{population.unread_files:,} files"
        notes.append(f"{files} could not be read, so someone may be missing.")
    return notes


def _about_unknown(leaf: Leaf) -> str:
    if isinstance(leaf, Named):
        return f"Nobody in the index is called “{leaf.person}”."
    return f"No document has the field or column in {leaf}."


def _about_stale(found: HitList) -> str:
    names = [f"{found.matches[place].person.name} ({date.year})" for place, date in found.stale.items()]
    if len(names) > _MOST_NAMED:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED:,} more"]
    return f"The documents of {listed(names)} are over two years old, so what they call current may have changed."


def _suggestions(question: str, found: HitList) -> list[str]:
    if found.respellings:
        lowered = question.lower()
        places = {wrong: lowered.find(wrong.lower()) for wrong in found.respellings}
        return [
            question[:at] + found.respellings[wrong] + question[at + len(wrong) :]
            for wrong, at in places.items()
            if at >= 0
        ]
    names = [match.person.name for match in found.matches if match.person.named]
    more = ["Compare the first two", "What are the most common skills among them?"] if len(names) > 1 else []
    return [f"Tell me about {name}" for name in names[:1]] + more


def _quoted(phrases: tuple[str, ...]) -> str:
    return listed([f"“{phrase}”" for phrase in phrases])
