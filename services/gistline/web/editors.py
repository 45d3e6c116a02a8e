"""Who may edit over HTTP, and the database role that they do it with."""

import hmac
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse

from gistline.store.database import Database
from gistline.web.guard import offered_login

LONGEST_BODY = 20_000


@dataclass(frozen=True, slots=True)
class Editing:
    token: str = field(repr=False)
    database_url: str = field(repr=False)

    @property
    def proof(self) -> str:
        """What the editor's own forms carry. A browser adds its password to any site's form, but no site knows this."""
        return hmac.new(self.token.encode(), b"form", "sha256").hexdigest()


class Refusal(Exception):
    def __init__(self, status: int, detail: str, challenge: str | None = None) -> None:
        self.status, self.detail = status, detail
        self.headers = {"WWW-Authenticate": challenge} if challenge else None


def refuse(request: Request, refusal: Exception) -> Response:
    """Not as the page for errors, which reloads itself, and would ask for the password each time."""
    assert isinstance(refusal, Refusal)
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": refusal.detail}, refusal.status, refusal.headers)
    return PlainTextResponse(refusal.detail + "\n", refusal.status, refusal.headers)


def editing_of(request: Request) -> Editing:
    editing: Editing | None = request.app.state.editing
    if editing is None:
        raise Refusal(403, "Editing is off. Set GISTLINE_EDITOR_TOKEN for the web service to turn it on.")
    return editing


async def require_bearer(request: Request) -> None:
    """For the API. No browser adds a bearer token by itself, so no other site can have one sent."""
    name, token = offered_login(request.headers)
    if not hmac.compare_digest(token, editing_of(request).token.encode()) or name is not None:
        raise Refusal(401, "Give GISTLINE_EDITOR_TOKEN as a bearer token.", "Bearer")


async def require_person(request: Request) -> str:
    """For the pages. The user name is the editor's, for the log."""
    name, token = offered_login(request.headers)
    if not hmac.compare_digest(token, editing_of(request).token.encode()) or not name or not name.strip():
        advice = "Give your own name as the user name, and GISTLINE_EDITOR_TOKEN as the password."
        raise Refusal(401, advice, 'Basic realm="Gistline editors", charset="UTF-8"')
    return name


async def _body(request: Request) -> bytes:
    """FastAPI would read a body of any size, and before asking who sent it."""
    body = b""
    async for piece in request.stream():
        if len(body := body + piece) > LONGEST_BODY:
            raise Refusal(413, f"The request is past the limit of {LONGEST_BODY:,} bytes.")
    return body


def _database(request: Request) -> Iterator[Database]:
    """Edits are few, so each request connects afresh."""
    with Database(editing_of(request).database_url) as database:
        yield database


Body = Annotated[bytes, Depends(_body)]
EditorsDatabase = Annotated[Database, Depends(_database)]
