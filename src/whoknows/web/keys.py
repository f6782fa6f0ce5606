"""Who is let in when a token is set."""

import secrets

from pydantic import SecretStr
from starlette.requests import Request
from starlette.responses import Response


class Keys:
    """Programs send the token. Browsers trade it for a cookie, which is good until the server stops."""

    def __init__(self, token: SecretStr | None) -> None:
        self._token = token
        # Cookies ignore ports, so each server on a machine needs a name of its own.
        self._cookie, self._pass = f"whoknows-{secrets.token_hex(4)}", secrets.token_urlsafe(32)

    def is_token(self, text: str) -> bool:
        """Whether this is the token."""
        return self._token is not None and _same(text.strip(), self._token.get_secret_value().strip())

    def admit(self, request: Request) -> bool:
        """Whether a request may pass."""
        scheme, _, offered = request.headers.get("authorization", "").partition(" ")
        return (
            self._token is None
            or (scheme.lower() == "bearer" and self.is_token(offered))
            or _same(request.cookies.get(self._cookie, ""), self._pass)
        )

    def log_in(self, response: Response, is_https: bool) -> None:
        """Gives a browser its cookie."""
        response.set_cookie(self._cookie, self._pass, httponly=True, samesite="lax", secure=is_https)


def _same(offered: str, secret: str) -> bool:
    return bool(offered) and secrets.compare_digest(offered.encode(errors="replace"), secret.encode(errors="replace"))
