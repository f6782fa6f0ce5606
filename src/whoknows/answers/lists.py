"""The answer to a query: who fits, how many, and what the reader should know before relying on it."""

from dataclasses import replace

from whoknows.answers import reasons
from whoknows.answers.drafts import about_stale, about_unread, counted, draft, in_quotation_marks
from whoknows.answers.labels import conditions, in_words, with_names
from whoknows.answers.turn import Reply, Turn
from whoknows.query import EVERYONE, About, Figure, Job, Knows, Leaf, Lives, Named, Node, Or, conjuncts, leaves
from whoknows.query.parts import required_part, wanted_leaves
from whoknows.questions.request import Intent, Request
from whoknows.retrieval.lists.hit_list import HitList, hit_list
from whoknows.retrieval.lists.situations import as_a_situation
from whoknows.retrieval.lists.widening import corrected, in_words_alone, widened_by_meaning, widened_by_words, with_deed

_MOST_WIDENED = 6


def list_reply(turn: Turn) -> Reply:
    """The answer to a request for a list or a count."""
    request, evaluator, snapshot = turn.request, turn.evaluator, turn.snapshot
    is_count, tree = request.intent is Intent.COUNT, request.tree or EVERYONE
    typos: dict[str, str] = {}
    if not turn.is_exact:
        tree, typos = corrected(evaluator, tree)
        tree = with_deed(evaluator, widened_by_words(evaluator, tree), request.deed)
        # Vectors may order a list or stand in for an empty one. They never decide a count.
        tree = in_words_alone(tree) if is_count else widened_by_meaning(evaluator, tree)
        if not is_count and not request.is_follow_up:
            tree = as_a_situation(evaluator, tree, turn.question)
    found = hit_list(evaluator, tree, turn.most_shown, by_meaning=not is_count, by_experience=request.by_experience)
    reading = _reading(request, with_names(tree, snapshot), found)
    summary = _summary(tree, found, snapshot.count("people"))
    answer = draft(turn, "answered" if found.total else "not_found", reading, summary)
    answer = replace(
        answer,
        value=str(found.total) if is_count else None,
        total=found.total,
        matches=[reasons.with_why(hit) for hit in found.hits],
        related=[reasons.with_missing(miss) for miss in found.misses],
        notes=[*_about_typos(typos), *_likely_mistakes(found), *answer.notes, *_cautions(turn, tree, found)],
        terms=list(dict.fromkeys(name for leaf in wanted_leaves(tree) for name in leaf.names)),
        suggestions=_suggestions(turn.question, found),
        query=str(tree),
        conditions=conditions(tree, snapshot),
    )
    return Reply(answer, found.ids, replace(request, tree=tree))


def _reading(request: Request, tree: Node, found: HitList) -> str:
    parts = conjuncts(tree)
    labels = [in_words(part) for part in parts]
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
        text += f"; not used as a condition: {in_quotation_marks(request.unused)}"
    return text


def _summary(tree: Node, found: HitList, people: int) -> str:
    if not people:
        return "Nobody is indexed yet. Add profiles to the folder and run `whoknows index`."
    total, out_of = found.total, counted(people, "person")
    if not total:
        sentences = [f"Not found: out of {out_of}, nobody is stated to fit."]
    elif required_part(tree) == EVERYONE:
        sentences = [f"The documents are about {out_of}."]
    elif any(map(_is_by_meaning, wanted_leaves(required_part(tree)))):
        sentences = [f"{total:,} of {out_of} {'comes' if total == 1 else 'come'} close by meaning, the closest first."]
    else:
        sentences = [f"{total:,} of {out_of} {'fits' if total == 1 else 'fit'}."]
    if 0 < len(found.hits) < total:
        sentences.append(f"Showing the first {len(found.hits):,}.")
    if found.one_short:
        verb = "misses" if found.one_short == 1 else "miss"
        sentences.append(f"{found.one_short:,}{' more' if total else ''} {verb} one condition.")
    return " ".join(sentences)


def _is_by_meaning(leaf: Leaf) -> bool:
    return isinstance(leaf, About) or (isinstance(leaf, Job) and leaf.similar)


def _about_typos(typos: dict[str, str]) -> list[str]:
    return [f"No document has “{wrong}”, so it was read as “{right}”." for wrong, right in typos.items()]


def _likely_mistakes(found: HitList) -> list[str]:
    typos = [f"Did you mean “{right}” instead of “{wrong}”?" for wrong, right in found.respellings.items()]
    return [*typos, *map(_about_unknown, found.unknown)]


def _cautions(turn: Turn, tree: Node, found: HitList) -> list[str]:
    notes = []
    if turn.request.unsure:
        notes.append(f"Not understood for sure, so used only to rank: {in_quotation_marks(turn.request.unsure)}.")
    required = required_part(tree)
    if any(not isinstance(leaf, Named) for leaf in set(leaves(required)) - set(wanted_leaves(required))):
        notes.append("“Not” means that a person's documents do not state it, which is no proof that it is untrue.")
    if any(isinstance(leaf, Figure) and leaf.measure == "experience" for leaf in leaves(tree)):
        notes.append("Years are of a whole career: as stated, or else computed from dated jobs.")
    if any(isinstance(leaf, Knows) and (leaf.years or leaf.used or leaf.ago) for leaf in leaves(tree)):
        notes.append("A skill's years and last use are those of the jobs that name it, or else as stated.")
    return notes + about_stale(turn, [hit.person for hit in found.hits]) + about_unread(turn)


def _about_unknown(leaf: Leaf) -> str:
    if isinstance(leaf, Named):
        return f"Nobody in the index is called “{leaf.person}”."
    if isinstance(leaf, Lives):
        return f"“{leaf.place}” is no town that whoknows can place on the map, so only homes inside it were counted."
    return f"No document has the field or column in {leaf}."


def _suggestions(question: str, found: HitList) -> list[str]:
    if found.respellings:
        lowered = question.lower()
        places = {wrong: lowered.find(wrong.lower()) for wrong in found.respellings}
        return [
            question[:at] + found.respellings[wrong] + question[at + len(wrong) :]
            for wrong, at in places.items()
            if at >= 0
        ]
    names = [hit.match.person.name for hit in found.hits if hit.match.person.named]
    more = ["Compare the first two", "What are the most common skills among them?"] if len(names) > 1 else []
    return [f"Tell me about {name}" for name in names[:1]] + more
