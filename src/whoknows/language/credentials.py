"""The words that say that a certification or a licence is not held now."""

import re
from typing import Literal

_PENDING = re.compile(
    r"(?i)\b(?:in progress|in process|pending|candidate|expected|anticipated|scheduled|booked|planned|pursuing"
    r"|eligible|studying|preparing|working towards?|awaiting|part.qualified|en cours|en curso|in corso)\b"
)
_EXPIRED = re.compile(r"(?i)\b(?:expired|lapsed|inactive|revoked|former(?:ly)?|not renewed|no longer|abgelaufen)\b")
_TRAILING_STATE = re.compile(
    rf"[ (,–-]+(?:{_PENDING.pattern[4:]}|{_EXPIRED.pattern[4:]})(?:[^()]*\)|(?: in)?[\W\d]*)$", re.IGNORECASE
)


def stated_state(text: str) -> Literal["pending", "expired"] | None:
    """None unless the text says either."""
    return "expired" if _EXPIRED.search(text) else "pending" if _PENDING.search(text) else None


def without_state(name: str) -> str:
    """As "CPR" for "CPR (expired 2019)"."""
    return _TRAILING_STATE.sub("", name)
