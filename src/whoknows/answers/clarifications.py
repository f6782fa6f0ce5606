"""Answers that search for nobody: they ask what was meant, or say why there is no answer."""

from dataclasses import replace

from whoknows.answers.drafts import about_unread, draft
from whoknows.answers.turn import Reply, Turn
from whoknows.questions.request import LONGEST_QUESTION, Intent
from whoknows.retrieval.citing import MOST_RELATED, Cited, matches
from whoknows.types import Answer, Status

_EXAMPLES = "Try “Who knows Python?”, “Who is in here?” or “Tell me about” and a name."
# The status, the reading and the summary.
_WORDING: dict[Intent, tuple[Status, str, str]] = {
    Intent.EMPTY: ("unclear", "An empty question", f"Ask a question about the people in your documents. {_EXAMPLES}"),
    Intent.TOO_LONG: (
        "unclear",
        "A question that is too long to read",
        f"That is over {LONGEST_QUESTION:,} characters. Paste only the part that lists the requirements.",
    ),
    Intent.OFF_TOPIC: (
        "not_found",
        "A question that names no indexed person and asks for none",
        f"Not found: whoknows answers only from the profiles that it has indexed. {_EXAMPLES}",
    ),
    Intent.BAD_QUERY: ("unclear", "A query that cannot be run", "{text}"),
    Intent.NO_REFERENT: (
        "unclear",
        "A question about “{text}”, with nothing to refer to",
        "There is nothing for “{text}” to refer to. Give a name, or ask for some people first.",
    ),
    Intent.DECLINED: (
        "declined",
        "A question that selects or describes people by {field}",
        "whoknows does not select or describe people by {field}, and never infers it: that would be unfair to them, "
        "and is often unlawful. Remove “{text}” and ask again. Such subjects are fine as topics of work.",
    ),
    Intent.STRANGER: (
        "not_found",
        "A question about someone called “{text}”",
        "Not found: no document is about someone called “{text}”.",
    ),
    Intent.CHOOSE: (
        "unclear",
        "A question about “{text}”, who could be several people",
        "“{text}” could be {choices} people. Which one do you mean?",
    ),
}


def plain_reply(turn: Turn) -> Reply:
    """A sentence, and nobody."""
    return Reply(_worded(turn), [], turn.request)


def stranger_reply(turn: Turn) -> Reply:
    """Those whose documents mention the name are related."""
    rows = {row.person: row for row in turn.evaluator.sources.keywords.some_statements(turn.request.text)}
    cited = [Cited(person, 0, [row], "their document mentions this name") for person, row in rows.items()]
    related = matches(turn.snapshot, cited[:MOST_RELATED])
    return Reply(replace(_worded(turn), related=related, notes=about_unread(turn)), [], turn.request)


def choice_reply(turn: Turn) -> Reply:
    """The namesakes are related, and the suggestions choose among them in the same order."""
    snapshot = turn.snapshot
    people = sorted(snapshot.keys_of(turn.request.choices), key=snapshot.everyone().__getitem__)
    related = matches(snapshot, [Cited(person, 0, []) for person in people[:MOST_RELATED]], 1)
    names = [match.person.name for match in related]
    choices = [name if names.count(name) == 1 else f"Number {place}" for place, name in enumerate(names, start=1)]
    return Reply(replace(_worded(turn), related=related, suggestions=choices), snapshot.ids_of(people), turn.request)


def _worded(turn: Turn) -> Answer:
    request = turn.request
    status, *sentences = _WORDING[request.intent]
    reading, summary = (
        each.format(text=request.text, field=request.field, choices=len(request.choices)) for each in sentences
    )
    return draft(turn, status, reading, summary)
