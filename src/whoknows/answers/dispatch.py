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
from whoknows.retrieval.caveats import Caveat, PartlyEmbedded, WithoutChroma, WithoutModel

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
    notes = [*reply.answer.notes, *map(caveat_note, turn.evaluator.sources.meaning.caveats)]
    answer = replace(reply.answer, notes=list(dict.fromkeys(notes)))
    return reply._replace(answer=replace(answer, text=markdown.render(answer)))


def caveat_note(caveat: Caveat) -> str:
    """What to tell the reader of an answer for which a model or the vectors were lacking."""
    match caveat:
        case PartlyEmbedded(done, total):
            return f"Search by meaning covers {done:,} of {total:,} passages so far. Keyword answers are complete."
        case WithoutModel(cause):
            return f"Only keywords and extracted facts were used. {cause}"
        case WithoutChroma(cause):
            return f"{cause} The vectors in the catalog were scanned instead, which is slower."
