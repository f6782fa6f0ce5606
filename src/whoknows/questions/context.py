"""What one turn hands to the next. The caller keeps it, as an opaque string."""

import base64
import json
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from whoknows.errors import InvalidError
from whoknows.questions.query import Clause, Form

if TYPE_CHECKING:
    from pydantic import TypeAdapter

LONGEST_CONTEXT = 100_000
MOST_IN_FOCUS = 50


@dataclass(frozen=True)
class Context:
    """`clauses`, `within` and `excluded` define "them"; `listed` gives "the second one"; `focus` is "he" or "they".

    `asked` is the last question about a person, with a pronoun for the name. While it awaits a choice between
    namesakes, they are the `choices`, and anyone else whom it named is `pending`.
    """

    form: Form | None = None
    clauses: tuple[Clause, ...] = ()
    within: tuple[str, ...] | None = None
    excluded: tuple[str, ...] = ()
    listed: tuple[str, ...] = ()
    focus: tuple[str, ...] = ()
    asked: str = ""
    choices: tuple[str, ...] = ()
    pending: tuple[str, ...] = ()

    def encode(self) -> str:
        """The string that the caller passes back."""
        return base64.urlsafe_b64encode(json.dumps(self, default=vars, separators=(",", ":")).encode()).decode()


def decode(text: str | None) -> Context:
    """The inverse of `Context.encode`. No text is an empty context."""
    if not text:
        return Context()
    try:
        return _adapter().validate_json(base64.urlsafe_b64decode(text[:LONGEST_CONTEXT]))
    except ValueError as error:
        raise InvalidError(
            "The context is not one that whoknows gave. Pass an answer's context as is, or none."
        ) from error


@cache
def _adapter() -> "TypeAdapter[Context]":
    from pydantic import TypeAdapter

    return TypeAdapter(Context)
