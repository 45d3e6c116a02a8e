"""The query parameters that the pages and the API take, with their limits. The API refuses any other."""

from collections import Counter
from datetime import datetime
from typing import Annotated
from urllib.parse import urlencode

from fastapi import HTTPException, Query, Request
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from gistline.domain.filters import Filters
from gistline.domain.language_codes import CODE
from gistline.domain.moments import parse_moment
from gistline.domain.subject import Section

MAX_OFFSET = 10_000
_REPEATABLE = {"interest"}

# Postgres takes no NUL in text.
Words = Annotated[str, StringConstraints(max_length=200, pattern=r"^[^\x00]*$")]
Limit = Annotated[int, Field(ge=1, le=200)]
Offset = Annotated[int, Field(ge=0, le=MAX_OFFSET)]
Folded = Annotated[bool, Field(description="Only the first story of each saga.")]
_Code = Annotated[str, StringConstraints(pattern=f"^{CODE.pattern}$")]
_UNLESS_EMPTY = BeforeValidator(lambda value: value or None)  # A form sends its empty fields too.


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")


NoParameters = Annotated[Parameters, Query()]


class Paging(Parameters):
    limit: Limit = 20
    offset: Offset = 0


class LookingBack(Parameters):
    at: Annotated[str, Field(description="ISO 8601, in the past. Shows only what had been published by then.")] = ""

    def moment(self, request: Request) -> datetime | None:
        return _moment_of(request, self.at)


class InLanguage(Parameters):
    language: Annotated[_Code | None, _UNLESS_EMPTY] = None


class Filtering(InLanguage):
    section: Annotated[Section | None, _UNLESS_EMPTY] = None
    tag: Words = ""
    entity: Annotated[Words, Field(description="A person, organisation or place, in any of its spellings.")] = ""
    source: Annotated[Words, Field(description="The source of one of the story's articles.")] = ""
    since: Annotated[str, Field(description="ISO 8601. The story was still being reported at or after this.")] = ""
    until: Annotated[str, Field(description="ISO 8601. The story began before this.")] = ""

    def filters(self, request: Request) -> Filters:
        return Filters(
            language=self.language,
            section=self.section,
            tag=self.tag.strip() or None,
            entity=self.entity.strip() or None,
            source=self.source.strip() or None,
            since=_moment_of(request, self.since),
            until=_moment_of(request, self.until),
        )


async def refuse_repeats(request: Request) -> None:
    """`section=sport&section=crime` would otherwise give only the last, and say nothing."""
    for name, count in Counter(name for name, _ in request.query_params.multi_items()).items():
        if count > 1 and name not in _REPEATABLE:
            raise HTTPException(400, f"{name}: Give it only once.")


def _moment_of(request: Request, at: str) -> datetime | None:
    if not at:
        return None
    # The + of an offset such as +08:00 arrives as a space unless the client escaped it.
    return parse_moment(at.strip().replace(" ", "+") if "T" in at else at, request.app.state.timezone)


def link(request: Request, path: str | None = None, /, **changes: object) -> str:
    """This request's query with some parameters changed, on its own path or another. An empty one is left out."""
    kept = [(name, value) for name, value in request.query_params.multi_items() if name not in changes]
    query = urlencode([(name, value) for name, value in (*kept, *changes.items()) if value])
    return f"{path or request.url.path}?{query}".removesuffix("?")


def next_link(request: Request, *, found: int, limit: int, offset: int) -> str | None:
    """The page after this one. Ask for one story more than `limit`, to learn whether there is any."""
    return link(request, offset=offset + limit) if found > limit and offset + limit <= MAX_OFFSET else None


def page_links(request: Request, *, found: int, limit: int, offset: int) -> dict[str, object]:
    """For the templates' macro `pages`."""
    following = next_link(request, found=found, limit=limit, offset=offset)
    return {"offset": offset, "previous": max(offset - limit, 0), "following": following}
