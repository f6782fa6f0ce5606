"""Puts an `Answer` together, with the context for the next turn."""

from dataclasses import replace

from whoknows.answers import markdown, summaries
from whoknows.answers.findings import Basis, Findings, Population
from whoknows.answers.reading import reading
from whoknows.questions.context import MOST_IN_FOCUS, Context
from whoknows.questions.query import Form, Query
from whoknows.types import Answer, Status

_STATUSES: dict[Form, Status] = {
    Form.CHOOSE: "unclear",
    Form.NO_REFERENT: "unclear",
    Form.EMPTY: "unclear",
    Form.TOO_LONG: "unclear",
    Form.DECLINED: "declined",
}


def compose(question: str, query: Query, findings: Findings, population: Population, context: Context) -> Answer:
    """The answer to a query."""
    is_found = bool(findings.tallies) if query.form == Form.TALLY else findings.total > 0
    value = str(findings.total) if query.form == Form.COUNT else "; ".join(findings.values) or None
    answer = Answer(
        status=_STATUSES.get(query.form, "answered" if is_found else "not_found"),
        text="",
        reading=reading(query, findings, population),
        value=value,
        total=findings.total,
        matches=findings.matches,
        related=findings.related,
        context=_next_context(query, findings, context).encode(),
        summary=summaries.summary(query, findings, population),
        notes=summaries.notes(query, findings, population),
        terms=[each.text for clause in query.clauses for each in clause if each.text and not each.negated],
        grid=findings.grid,
        tallies=findings.tallies,
        suggestions=summaries.suggestions(question, query, findings),
    )
    return replace(answer, text=markdown.render(answer))


def _next_context(query: Query, findings: Findings, before: Context) -> Context:
    listed = tuple(findings.ids[:MOST_IN_FOCUS])
    if query.form in (Form.LIST, Form.COUNT) and findings.basis != Basis.MEANING:
        # The conditions stand for "them", however many they are.
        return Context(query.form, query.clauses, query.within, query.excluded, listed, listed)
    if query.form in (Form.LIST, Form.BRIEF, Form.SIMILAR, Form.COMPARE, Form.COMMON):
        return Context(query.form, within=tuple(findings.ids), listed=listed, focus=listed)
    if query.form in (Form.FACT, Form.CHECK, Form.PROFILE):
        earlier = before if before.form else Context(query.form, within=query.people, listed=query.people)
        return replace(earlier, focus=query.people, asked=query.asked, choices=(), pending=())
    if query.form == Form.CHOOSE:
        return replace(
            before, form=before.form or query.form, asked=query.asked, choices=tuple(findings.ids), pending=query.people
        )
    return replace(before, focus=(), asked="", choices=()) if query.form == Form.STRANGER else before
