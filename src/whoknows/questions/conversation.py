"""What one turn hands to the next. The caller keeps it, as an opaque string."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from whoknows.errors import InvalidError
from whoknows.query import EVERYONE, Named, Node, any_of, parse_query
from whoknows.questions.request import Intent, Request

if TYPE_CHECKING:
    from pydantic import TypeAdapter

LONGEST_CONTEXT = 200_000
MOST_IN_FOCUS = 50
_MOST_CHOICES = 200
_MOST_UNDONE = 10
_SEARCHES = (Intent.LIST, Intent.COUNT, Intent.TALLY, Intent.COUNT_EACH)
_RANKINGS = (Intent.ADVERT, Intent.SIMILAR, Intent.STAND_IN, Intent.COLLEAGUES, Intent.COVER)
_OF_PEOPLE = (Intent.FACT, Intent.CHECK, Intent.PROFILE, Intent.COMPARE, Intent.COMMON)


@dataclass(frozen=True)
class Conversation:
    """`queries` are the searches so far, and the last of them is "them". `listed` gives "the second one".

    `focus` is "he" or "they": the first of `total` people. `asked` is the last question about a person. While it awaits
    a choice between namesakes, they are the `choices`, and anyone else whom it named is `pending`.
    """

    queries: tuple[str, ...] = ()
    is_counting: bool = False
    listed: tuple[str, ...] = ()
    focus: tuple[str, ...] = ()
    total: int = 0
    asked: str = ""
    choices: tuple[str, ...] = ()
    pending: tuple[str, ...] = ()

    def tree(self, back: int = 0) -> Node | None:
        """The last search, or the one so many steps before it. Without one, "them" are those who were listed."""
        if back < len(self.queries):
            try:
                return parse_query(self.queries[-1 - back])
            except InvalidError:
                return None
        return any_of(map(Named, self.listed)) if self.listed and not back else None

    def after(self, request: Request, people: Sequence[str]) -> "Conversation":
        """The conversation once a request is answered. `people` are the ids of everyone who fitted, in order."""
        listed = tuple(people[:MOST_IN_FOCUS])
        if request.intent in _SEARCHES:
            is_counting = request.intent is Intent.COUNT
            return Conversation(self._with(request.tree or EVERYONE, request), is_counting, listed, listed, len(people))
        if request.intent in _RANKINGS:
            return Conversation(self._with(any_of(map(Named, listed)), request), False, listed, listed, len(people))
        if request.intent in _OF_PEOPLE:
            is_new_list = not self.listed or (len(request.people) > 1 and not request.is_follow_up)
            earlier = Conversation(listed=request.people) if is_new_list else self
            total = self.total if request.people == self.focus else len(request.people)
            return replace(earlier, focus=request.people, total=total, asked=request.asked, choices=(), pending=())
        if request.intent is Intent.CHOOSE:
            choices = tuple(people or request.choices)[:_MOST_CHOICES]
            return replace(self, asked=request.asked, choices=choices, pending=request.people)
        return replace(self, focus=(), asked="", choices=()) if request.intent is Intent.STRANGER else self

    def encode(self) -> str:
        """The string that the caller passes back."""
        return base64.urlsafe_b64encode(json.dumps(vars(self), separators=(",", ":")).encode()).decode()

    def _with(self, tree: Node, request: Request) -> tuple[str, ...]:
        earlier = self.queries[: len(self.queries) - request.undoes]
        queries = earlier if earlier[-1:] == (str(tree),) else (*earlier, str(tree))[-_MOST_UNDONE:]
        return queries if sum(map(len, queries)) < LONGEST_CONTEXT // 4 else queries[-1:]


def decode(context: str | None) -> Conversation:
    """The inverse of `Conversation.encode`. Of an earlier release's context, it keeps the people."""
    if not context:
        return Conversation()
    try:
        return _adapter().validate_json(base64.urlsafe_b64decode(context[:LONGEST_CONTEXT]))
    except ValueError as error:
        raise InvalidError(
            "The context is not one that whoknows gave. Pass an answer's context as is, or none."
        ) from error


@cache
def _adapter() -> "TypeAdapter[Conversation]":
    from pydantic import TypeAdapter

    return TypeAdapter(Conversation)
