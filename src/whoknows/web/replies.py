"""The answers to a kept conversation. They are remembered, and worked out again after a restart or an erasure."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, replace

from whoknows.assistant import Assistant
from whoknows.errors import InvalidError
from whoknows.notebook import Turn
from whoknows.types import Answer, Headline
from whoknows.web.chips import Chip, chips_of
from whoknows.web.grids import requirements_grid

PEOPLE_AT_FIRST = 10
_MORE_IN_A_GRID, _MORE_IN_A_LIST = 20, 200
_MOST_REMEMBERED = 600


@dataclass(frozen=True)
class Reply:
    """A turn with its answer, the context in which it was asked, and a headline for each person in it."""

    turn: Turn
    context: str | None
    answer: Answer
    headlines: dict[str, Headline]

    @property
    def chips(self) -> list[Chip]:
        """The answer's conditions."""
        return chips_of(self.answer)

    @property
    def next_limit(self) -> int:
        """How many people to show when the user asks for more."""
        return len(self.answer.matches) + (_MORE_IN_A_GRID if self.answer.grid else _MORE_IN_A_LIST)


class Replies:
    """`era` changes when what is remembered may name someone who has gone, or has another name."""

    def __init__(self, assistant: Assistant, era: Callable[[], object]) -> None:
        self._assistant, self._era, self._lock = assistant, era, threading.Lock()
        self._remembered: OrderedDict[tuple[str, str], Reply] = OrderedDict()
        self._remembered_in: object = None

    def to(self, turns: list[Turn]) -> list[Reply]:
        """Each turn follows on from the one before."""
        self.forget_if_stale()
        replies: list[Reply] = []
        for turn in turns:
            context = replies[-1].answer.context if replies else None
            replies.append(self._remembered.get((turn.id, turn.query)) or self.anew(turn, context, PEOPLE_AT_FIRST))
        return replies

    def forget_if_stale(self) -> None:
        """Leaves nothing of an erased person in memory."""
        era = self._era()
        with self._lock:
            if era != self._remembered_in:
                self._remembered, self._remembered_in = OrderedDict(), era

    def anew(self, turn: Turn, context: str | None, limit: int | None) -> Reply:
        """Answers one turn, and remembers it."""
        remembered = self._remembered  # If the era ends meanwhile, this reply goes with it.
        answer = self.answer(turn, context, limit)
        ids = [*(match.person.id for match in [*answer.matches, *answer.related]), *(turn.new or [])]
        reply = Reply(turn, context, answer, {each.person.id: each for each in self._assistant.headlines(ids)})
        with self._lock:
            remembered[turn.id, turn.query] = reply
            while len(remembered) > _MOST_REMEMBERED:
                remembered.popitem(last=False)
        return reply

    def answer(self, turn: Turn, context: str | None, limit: int | None) -> Answer:
        """A turn's answer as the index stands now."""
        if not turn.query:
            return self._assistant.ask(turn.question, context=context, limit=limit)
        try:
            answer = self._assistant.find(turn.query, limit=limit)
        except InvalidError:
            # A kept query may name a column that has gone. `ask` says so in an answer, and the rest still opens.
            return self._assistant.ask(turn.query, limit=limit)
        if turn.is_grid and answer.matches:
            people = [match.person.id for match in answer.matches]
            return replace(answer, grid=requirements_grid(self._assistant, turn.query, people))
        return answer

    def fold(self, reply: Reply) -> None:
        """Every turn is drawn with each answer, so a list of thousands closes once it is no longer the last."""
        if len(reply.answer.matches) > PEOPLE_AT_FIRST and reply.answer.query:
            self.anew(reply.turn, reply.context, PEOPLE_AT_FIRST)
