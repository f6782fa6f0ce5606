"""Who is let in when a token is set."""

import asyncio
import secrets
import time
from dataclasses import dataclass, field

from pydantic import SecretStr
from starlette.requests import Request
from starlette.responses import Response

_FREE_GUESSES = 3
_FIRST_DELAY, _LONGEST_DELAY = 0.25, 2.0
_SECONDS_TO_FORGIVE = 600


@dataclass
class _Guesser:
    """One address. Its attempts take turns, so that many at once are no quicker than one after another."""

    wrong: int = 0
    last: float = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Keys:
    """Programs send the token. Browsers trade it for a cookie, which is good until they log out or the server stops."""

    def __init__(self, token: SecretStr | None) -> None:
        self._token = token
        # Cookies ignore ports, so each server on a machine needs a name of its own.
        self._cookie = f"whoknows-{secrets.token_hex(4)}"
        self._passes: set[str] = set()
        self._guessers: dict[str, _Guesser] = {}

    async def is_token(self, text: str, request: Request) -> bool:
        """Whether this is the token. After a few wrong ones, the answer takes longer."""
        if self._token is None or not text.strip():
            return False
        guesser = self._guesser(request.client.host if request.client else "")
        async with guesser.turn:
            if _same(text.strip(), self._token.get_secret_value().strip()):
                return True
            guesser.wrong, guesser.last = guesser.wrong + 1, time.monotonic()
            await asyncio.sleep(delay_after(guesser.wrong))
            return False

    async def admit(self, request: Request) -> bool:
        """Whether a request may pass."""
        scheme, _, offered = request.headers.get("authorization", "").partition(" ")
        return (
            self._token is None
            or request.cookies.get(self._cookie) in self._passes
            or (scheme.lower() == "bearer" and await self.is_token(offered, request))
        )

    def log_in(self, response: Response, is_https: bool) -> None:
        """Gives a browser its cookie."""
        self._passes.add(given := secrets.token_urlsafe(32))
        response.set_cookie(self._cookie, given, httponly=True, samesite="lax", secure=is_https)

    def log_out(self, request: Request, response: Response) -> None:
        """Ends one browser's login. A copy of its cookie is worth nothing afterwards."""
        self._passes.discard(request.cookies.get(self._cookie, ""))
        response.delete_cookie(self._cookie)

    def _guesser(self, address: str) -> _Guesser:
        since = time.monotonic() - _SECONDS_TO_FORGIVE
        self._guessers = {key: each for key, each in self._guessers.items() if each.wrong and each.last > since}
        return self._guessers.setdefault(address, _Guesser())


def delay_after(wrong: int) -> float:
    """The seconds that an address waits for the answer to its latest wrong token."""
    if wrong <= _FREE_GUESSES:
        return 0
    return min(_FIRST_DELAY * (wrong - _FREE_GUESSES), _LONGEST_DELAY)


def _same(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret.encode(errors="replace"))
