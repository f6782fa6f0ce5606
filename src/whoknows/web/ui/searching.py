"""Turns what is typed into a box for conditions into a query."""

from whoknows.assistant import Assistant
from whoknows.errors import InvalidError
from whoknows.query import parse_query, uses_syntax


def query_for(assistant: Assistant, text: str) -> str:
    """Query text stays as it is. English, or a whole job description, is read as a question would be."""
    if uses_syntax(text) and "\n" not in text.strip():
        return str(parse_query(text))
    answer = assistant.ask(text, limit=0)
    if answer.query is None:
        advice = "Give a skill, a title, an employer or a place, such as “5 years of SQL”."
        raise InvalidError(answer.summary if answer.status == "declined" else f"That is not a condition. {advice}")
    return answer.query
