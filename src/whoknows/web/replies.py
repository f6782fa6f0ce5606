"""The answers to a kept conversation. They are remembered, and worked out again after a restart or an erasure."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass

from whoknows.assistant import Assistant
from whoknows.errors import InvalidError
from whoknows.notebook import SavedTurn, Search
from whoknows.types import Answer, Headline
from whoknows.web.chips import Chip, chips_of, conditions_of, query_of

PEOPLE_AT_FIRST = 10
_MORE_IN_A_GRID, _MORE_IN_A_LIST = 20, 200
_MOST_REMEMBERED = 600


@dataclass(frozen=True)
class ChatMessage:
    """A turn with its answer, the context in which it was asked, and a headline for each person in it."""

    turn: SavedTurn
    context: str | None
    answer: Answer
    headlines: dict[str, Headline]

    @property
    def chips(self) -> list[Chip]:
        """The answer's conditions."""
        return chips_of(self.answer.conditions)

    @property
    def search(self) -> Search:
        """What finds the answer's people again, whatever was asked before it."""
        is_grid = self.turn.search.is_grid if self.turn.search else bool(self.answer.grid)
        return Search(conditions=conditions_of(self.chips), is_grid=is_grid)

    @property
    def next_limit(self) -> int:
        """How many people to show when the user asks for more."""
        return len(self.answer.matches) + (_MORE_IN_A_GRID if self.answer.grid else _MORE_IN_A_LIST)


class Replies:
    """`era` changes when what is remembered may name someone who has gone, or has another name."""

    def __init__(self, assistant: Assistant, era: Callable[[], object]) -> None:
        self._assistant, self._era, self._lock = assistant, era, threading.Lock()
        self._remembered: OrderedDict[tuple[str, str], ChatMessage] = OrderedDict()
        self._remembered_in: object = None

    def to(self, turns: list[SavedTurn]) -> list[ChatMessage]:
        """Each turn follows on from the one before."""
        self.forget_if_stale()
        replies: list[ChatMessage] = []
        for turn in turns:
            context = replies[-1].answer.context if replies else None
            replies.append(self._remembered.get(_key(turn)) or self.anew(turn, context, PEOPLE_AT_FIRST))
        return replies

    def forget_if_stale(self) -> None:
        """Leaves nothing of an erased person in memory."""
        era = self._era()
        with self._lock:
            if era != self._remembered_in:
                self._remembered, self._remembered_in = OrderedDict(), era

    def anew(self, turn: SavedTurn, context: str | None, limit: int | None) -> ChatMessage:
        """Answers one turn, and remembers it."""
        remembered = self._remembered  # If the era ends meanwhile, this reply goes with it.
        answer = self.answer(turn, context, limit)
        ids = [*(match.person.id for match in [*answer.matches, *answer.related]), *(turn.new or [])]
        reply = ChatMessage(turn, context, answer, {each.person.id: each for each in self._assistant.headlines(ids)})
        with self._lock:
            remembered[_key(turn)] = reply
            while len(remembered) > _MOST_REMEMBERED:
                remembered.popitem(last=False)
        return reply

    def answer(self, turn: SavedTurn, context: str | None, limit: int | None) -> Answer:
        """A turn's answer as the index stands now."""
        if turn.search is None:
            return self._assistant.ask(turn.question, context=context, limit=limit)
        try:
            return self.run(turn.search, limit)
        except InvalidError:
            # A kept query may name a column that has gone. `ask` says so in an answer, and the rest still opens.
            return self._assistant.ask(query_of(chips_of(turn.search.conditions)), limit=limit)

    def run(self, search: Search, limit: int | None) -> Answer:
        """Conditions that cannot be used are an `InvalidError`."""
        if search.is_grid and search.conditions:
            return self._assistant.screen(search.conditions, limit=limit)
        return self._assistant.find(query_of(chips_of(search.conditions)), limit=limit)

    def fitting(self, search: Search) -> list[str]:
        """The ids of all whom a search lists."""
        # A grid's query finds the same people, without the cost of a cell for each.
        query = self.run(search, 0).query
        return [match.person.id for match in self._assistant.find(query, limit=None).matches] if query else []

    def fold(self, reply: ChatMessage) -> None:
        """Every turn is drawn with each answer, so a list of thousands closes once it is no longer the last."""
        if len(reply.answer.matches) > PEOPLE_AT_FIRST and reply.answer.query:
            self.anew(reply.turn, reply.context, PEOPLE_AT_FIRST)


def _key(turn: SavedTurn) -> tuple[str, str]:
    return turn.id, turn.search.model_dump_json() if turn.search else ""
