"""What every kind of answer is given, and what it gives back."""

from dataclasses import dataclass
from typing import NamedTuple

from whoknows.questions.request import Request
from whoknows.retrieval.evaluation import Evaluator
from whoknows.store.snapshot import Snapshot
from whoknows.types import Answer


@dataclass(frozen=True)
class Turn:
    """One question as it was typed and as it was compiled. If `is_exact`, it is a query, and is run as it stands."""

    question: str
    request: Request
    evaluator: Evaluator
    limit: int | None
    is_exact: bool = False

    @property
    def snapshot(self) -> Snapshot:
        """The one commit that the whole answer comes from."""
        return self.evaluator.sources.snapshot

    @property
    def most_shown(self) -> int | None:
        """The caller's limit or the asker's, whichever is lower."""
        return min((each for each in (self.limit, self.request.most_shown) if each is not None), default=None)


class Reply(NamedTuple):
    """An answer, with what the next turn needs: the ids of its people in order, and the request as it was run."""

    answer: Answer
    people: list[str]
    request: Request
