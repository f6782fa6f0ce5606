"""Hands a request to the answer for its intent."""

from collections.abc import Callable
from dataclasses import replace

from whoknows.answers import markdown
from whoknows.answers.adverts import advert_reply
from whoknows.answers.checks import check_reply
from whoknows.answers.clarifications import choice_reply, plain_reply, stranger_reply
from whoknows.answers.comparisons import cards_reply, common_reply
from whoknows.answers.counts import count_each_reply, tally_reply
from whoknows.answers.lists import list_reply
from whoknows.answers.peers import colleagues_reply, similar_reply, stand_in_reply
from whoknows.answers.personal import fact_reply
from whoknows.answers.teams import cover_reply, sole_skills_reply
from whoknows.answers.turn import Reply, Turn
from whoknows.questions.request import Intent
from whoknows.retrieval.search.caveats import Caveat, PartlyEmbedded, WithoutChroma, WithoutModel

HANDLERS: dict[Intent, Callable[[Turn], Reply]] = {
    Intent.LIST: list_reply,
    Intent.COUNT: list_reply,
    Intent.COUNT_EACH: count_each_reply,
    Intent.TALLY: tally_reply,
    Intent.COVER: cover_reply,
    Intent.SOLE_SKILLS: sole_skills_reply,
    Intent.ADVERT: advert_reply,
    Intent.FACT: fact_reply,
    Intent.CHECK: check_reply,
    Intent.PROFILE: cards_reply,
    Intent.COMPARE: cards_reply,
    Intent.COMMON: common_reply,
    Intent.SIMILAR: similar_reply,
    Intent.STAND_IN: stand_in_reply,
    Intent.COLLEAGUES: colleagues_reply,
    Intent.CHOOSE: choice_reply,
    Intent.STRANGER: stranger_reply,
    Intent.NO_REFERENT: plain_reply,
    Intent.OFF_TOPIC: plain_reply,
    Intent.EMPTY: plain_reply,
    Intent.TOO_LONG: plain_reply,
    Intent.BAD_QUERY: plain_reply,
    Intent.DECLINED: plain_reply,
}


def respond(turn: Turn, handler: Callable[[Turn], Reply] | None = None) -> Reply:
    """The whole answer but for its `context`. A handler leaves `text` empty, and need not say that a model failed."""
    reply = (handler or HANDLERS[turn.request.intent])(turn)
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
