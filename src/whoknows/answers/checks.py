"""Answers to whether named people meet some conditions."""

from dataclasses import replace

from whoknows.answers import reasons
from whoknows.answers.drafts import about_stale, draft, named_people, names_of
from whoknows.answers.labels import in_words, listed, with_names
from whoknows.answers.turn import Reply, Turn
from whoknows.query import EVERYONE
from whoknows.query.parts import wanted_leaves
from whoknows.questions.conversation import MOST_IN_FOCUS
from whoknows.retrieval.citing import MOST_RELATED, Cited, matches
from whoknows.retrieval.personal.checks import Check, Verdict, as_asked, check
from whoknows.types import Status

_SENTENCES = {
    Verdict.YES: "Yes, going by the documents of {}.",
    Verdict.IN_OTHER_WORDS: "The documents of {} do not put it in those words. The closest that they come is quoted.",
    Verdict.NOT_SHOWN: "Not stated: the documents of {} do not show that.",
    Verdict.CANNOT_TELL: "Cannot work that out from the documents of {}.",
}
_ANSWERED = (Verdict.YES, Verdict.IN_OTHER_WORDS)


def check_reply(turn: Turn) -> Reply:
    """Those for whom it is shown match. The rest are related, with what they miss."""
    people, notes = named_people(turn, MOST_IN_FOCUS)
    evaluator, snapshot = turn.evaluator.among(people), turn.snapshot
    tree = as_asked(evaluator, turn.request.tree or EVERYONE)
    checks = {person: check(evaluator, tree, person) for person in people}
    names = dict(zip(people, names_of(turn, people), strict=True))
    whom = {verdict: [names[each] for each in people if checks[each].verdict is verdict] for verdict in Verdict}
    shown = [person for person in people if checks[person].verdict in _ANSWERED]
    rest = [person for person in people if person not in shown][:MOST_RELATED]
    status: Status = "answered" if shown else "unclear" if whom[Verdict.CANNOT_TELL] else "not_found"
    sentences = [_SENTENCES[verdict].format(listed(each)) for verdict, each in whom.items() if each]
    if len(people) == 1 and rest and any(checks[people[0]].unmet.values()):
        sentences.append(f"Closest: {_reason(checks[people[0]])}.")
    reading = f"Whether {listed(list(names.values()))} {in_words(with_names(tree, snapshot))}"
    cited = [
        Cited(person, 1, checks[person].spans, needed=len(evaluator.proof(tree, person)))
        for person in shown[: turn.limit]
    ]
    related = matches(snapshot, [Cited(person, 0, checks[person].spans, _reason(checks[person])) for person in rest])
    answer = replace(
        draft(turn, status, reading, " ".join(sentences), notes + about_stale(turn, shown)),
        value="yes" if whom[Verdict.YES] else None,
        total=len(shown),
        matches=matches(snapshot, cited),
        related=[
            replace(match, missing=[part.label() for part in checks[person].unmet])
            for match, person in zip(related, rest, strict=True)
        ],
        terms=[name for leaf in wanted_leaves(tree) for name in leaf.names],
        suggestions=[f"Tell me about {names[person]}" for person in people[:1]],
    )
    return Reply(answer, snapshot.ids_of(people), turn.request)


def _reason(found: Check) -> str:
    missing = [(part.label(), doubt) for part, doubt in found.unmet.items()]
    return reasons.shortfall(missing) or "their documents are silent on it, which is no proof either way"
