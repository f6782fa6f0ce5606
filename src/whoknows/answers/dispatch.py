"""Hands a request to the answer for its intent."""

from collections.abc import Callable
from dataclasses import replace

from whoknows.answers import markdown
from whoknows.answers.checks import check_reply
from whoknows.answers.comparisons import cards_reply, common_reply
from whoknows.answers.lists import list_reply
from whoknows.answers.personal import fact_reply
from whoknows.answers.turn import Reply, Turn
from whoknows.questions.request import Intent

HANDLERS: dict[Intent, Callable[[Turn], Reply]] = {
    Intent.LIST: list_reply,
    Intent.COUNT: list_reply,
    Intent.FACT: fact_reply,
    Intent.CHECK: check_reply,
    Intent.PROFILE: cards_reply,
    Intent.COMPARE: cards_reply,
    Intent.COMMON: common_reply,
}


def respond(turn: Turn) -> Reply:
    """The whole answer but for its `context`. A handler leaves `text` empty, and need not say that a model failed."""
    reply = HANDLERS[turn.request.intent](turn)
    notes = [*reply.answer.notes, *turn.evaluator.sources.meaning.notes]
    answer = replace(reply.answer, notes=list(dict.fromkeys(notes)))
    return reply._replace(answer=replace(answer, text=markdown.render(answer)))
