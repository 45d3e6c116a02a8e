"""Who may ask, and the headers that keep a browser strict."""

import base64
import hmac
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = re.compile(r"(([\w-]+\.)*localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?", re.ASCII | re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Guard:
    def __init__(self, app: ASGIApp, *, token: str | None, editor_token: str | None, public: bool) -> None:
        self._app, self._token, self._public = app, token, public
        self._accepted = [one.encode() for one in (token, editor_token) if one]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_strictly(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        # Probes carry no token. A lost database does not count against health, since a restart would not help.
        answer = PlainTextResponse("ok\n") if scope["path"] == "/healthz" else self._refusal(Headers(scope=scope))
        # The server drops the body of an answer to HEAD.
        as_get = {**scope, "method": "GET"} if scope["method"] == "HEAD" else scope
        await (answer or self._app)(as_get, receive, send_strictly)

    def _refusal(self, headers: Headers) -> Response | None:
        if self._token:
            _, offered = offered_login(headers)
            if not any(hmac.compare_digest(offered, accepted) for accepted in self._accepted):
                return PlainTextResponse(
                    "Give GISTLINE_WEB_TOKEN as a bearer token, or as the password with any user name.\n",
                    401,
                    {"WWW-Authenticate": 'Basic realm="Gistline", charset="UTF-8"'},
                )
        # Any site could otherwise point its own name at 127.0.0.1, and read the stories through a visitor's browser.
        elif not self._public and not _LOOPBACK.fullmatch(headers.get("host", "")):
            advice = "Open this as localhost. For another name, set GISTLINE_WEB_TOKEN or GISTLINE_WEB_PUBLIC.\n"
            return PlainTextResponse(advice, 403)
        return None


def offered_login(headers: Headers) -> tuple[str | None, bytes]:
    """The user name, which a bearer token lacks, and the token."""
    scheme, _, credentials = headers.get("authorization", "").encode("latin-1").partition(b" ")
    try:
        match scheme.lower():
            case b"bearer":
                return None, credentials.strip()
            case b"basic":
                name, _, password = base64.b64decode(credentials).partition(b":")
                return name.decode(errors="replace"), password
    except ValueError:
        pass
    return None, b""
