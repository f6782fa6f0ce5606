"""Turns what is typed into a box for conditions into chips."""

from whoknows.assistant import Assistant
from whoknows.errors import InvalidError
from whoknows.query import uses_syntax
from whoknows.web.chips import Chip, chips_in, chips_of


def chips_for(assistant: Assistant, text: str) -> list[Chip]:
    """Query text stays as it is. English, or a whole job description, is read as a question would be."""
    if uses_syntax(text) and "\n" not in text.strip():
        return chips_in(text)
    answer = assistant.ask(text, limit=0)
    if not answer.conditions:
        advice = "Give a skill, a title, an employer or a place, such as “5 years of SQL”."
        raise InvalidError(answer.summary if answer.status == "declined" else f"That is not a condition. {advice}")
    return chips_of(answer.conditions)
