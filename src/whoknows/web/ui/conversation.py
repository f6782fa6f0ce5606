"""One page's conversation. Gradio keeps it in memory for that page alone, and it is never written down."""

from dataclasses import dataclass, field, replace

from whoknows.assistant import Assistant
from whoknows.types import Answer

_PEOPLE_AT_FIRST = 10
_MOST_TURNS = 30


@dataclass(frozen=True)
class Turn:
    """A question, the context in which it was asked, and its answer."""

    question: str
    context: str | None
    answer: Answer


@dataclass
class Conversation:
    """The latest turns. `was_cleared` is true from an erasure until the next question."""

    turns: list[Turn] = field(default_factory=list)
    departures: int = 0
    was_cleared: bool = False

    def ask(self, assistant: Assistant, question: str) -> None:
        """Adds a turn that follows on from the last one."""
        context = self.turns[-1].answer.context if self.turns else None
        turn = Turn(question, context, assistant.ask(question, context=context, limit=_PEOPLE_AT_FIRST))
        self.turns = [*map(_folded, self.turns), turn][-_MOST_TURNS:]
        self.was_cleared = False

    def unfold(self, assistant: Assistant, number: int) -> None:
        """Lists everyone in one turn's answer."""
        if 0 <= number < len(self.turns):
            turn = self.turns[number]
            self.turns[number] = replace(turn, answer=assistant.ask(turn.question, context=turn.context, limit=None))

    def catch_up(self, departures: int) -> None:
        """Starts afresh if someone has left the index: their name could be in any question, reading or quote."""
        if departures != self.departures and self.turns:
            self.turns, self.was_cleared = [], True
        self.departures = departures


def _folded(turn: Turn) -> Turn:
    """Every turn is drawn again with each answer, so a list of thousands closes once it is no longer the last."""
    if turn.answer.grid:
        return turn
    return replace(turn, answer=replace(turn.answer, matches=turn.answer.matches[:_PEOPLE_AT_FIRST]))
