"""The read-only HTTP API."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field

from gistline.domain.saga import Saga
from gistline.domain.story import Change, Story, Suggestion
from gistline.domain.story_parts import EventLink, PastSummary, RelatedStory, StoryArticle
from gistline.store import reading, reading_parts, reading_sagas
from gistline.web.parameters import (
    Filtering,
    Folded,
    InLanguage,
    Limit,
    LookingBack,
    NoParameters,
    Paging,
    Words,
    link,
    next_link,
)
from gistline.web.reader import SharedReader


@dataclass(frozen=True, slots=True)
class Page:
    """`next` is the path of the following page, or null after the last."""

    stories: list[Story]
    next: str | None


@dataclass(frozen=True, slots=True)
class ArticlePage:
    """`next` is the path of the following page, or null after the last."""

    articles: list[StoryArticle]
    next: str | None


@dataclass(frozen=True, slots=True)
class Changes:
    """`next` is the path to ask again, at once if there were changes and after a pause if not."""

    changes: list[Change]
    next: str


@dataclass(frozen=True, slots=True)
class Fault:
    detail: str


class _Paged(LookingBack, Paging):
    pass


class _Trending(Filtering, _Paged):
    folded: Folded = False
    interest: Annotated[list[Words], Field(max_length=50, description="A keyword to favour; repeatable.")] = []  # noqa: RUF012


class _Search(Filtering, _Paged):
    q: Words
    folded: Folded = False
    exact: Annotated[bool, Field(description="Only the stories that hold every word, whole.")] = False


class _Typed(InLanguage):
    q: Words


class _Following(Filtering):
    after: Annotated[int, Field(ge=0, lt=2**63)] = 0
    limit: Limit = 200
    q: Annotated[Words, Field(description="Only the stories that hold every word, whole.")] = ""


def _present_story(request: Request, reader: SharedReader, id: str, at: datetime | None) -> None:
    _require(request, "story", id, next(map(str, reader.read(reading.ids, reading.by_id(id, at))), None), at)


def _present_saga(request: Request, reader: SharedReader, id: str, at: datetime | None) -> Saga:
    found = reader.read(reading_sagas.saga, id, at)
    _require(request, "saga", id, found.id if found else None, at)
    assert found
    return found


def _require(request: Request, noun: str, id: str, present: str | None, at: datetime | None) -> None:
    """Ends the request, unless `id` is the present one."""
    if present is None:
        raise HTTPException(404, f"No {noun} of this id had begun by then." if at else f"No {noun} has this id.")
    if present != id:
        # A saga's id may come back into use, so no client should keep its redirect.
        location = link(request, request.url.path.replace(f"/{id}", f"/{present}", 1))
        raise HTTPException(301 if noun == "story" else 302, f"The {noun} is now {present}.", {"Location": location})


_When = Annotated[LookingBack, Query()]
_STORY_MERGED: dict[int | str, dict[str, Any]] = {301: {"description": "The story was merged."}}
_SAGA_MERGED: dict[int | str, dict[str, Any]] = {302: {"description": "Another saga took this one's place."}}

router = APIRouter(prefix="/api", responses={"4XX": {"model": Fault}, 503: {"model": Fault}})


@router.get("/trending", response_model=Page)
def trending(request: Request, reader: SharedReader, given: Annotated[_Trending, Query()]) -> Response:
    """The top stories that pass the filters."""
    if given.at and given.interest:
        raise HTTPException(400, "Give `at` or `interest`, not both.")
    selection = reading.listing(
        given.filters(request),
        limit=given.limit + 1,
        offset=given.offset,
        folded=given.folded,
        at=given.moment(request),
        interests=given.interest,
    )
    return _page(request, reader.stories(selection), given)


@router.get("/search", response_model=Page)
def search(request: Request, reader: SharedReader, given: Annotated[_Search, Query()]) -> Response:
    """The stories that hold every word of `q`, by relevance and then by score. If none does, the nearest ones."""
    selection = reading.listing(
        given.filters(request),
        limit=given.limit + 1,
        offset=given.offset,
        folded=given.folded,
        query=given.q,
        exact=given.exact,
        at=given.moment(request),
    )
    return _page(request, reader.stories(selection), given)


@router.get("/stories/{id}", response_model=Story, responses=_STORY_MERGED)
def story(request: Request, reader: SharedReader, id: str, given: _When) -> Response:
    """One story. The id of a merged story redirects to the story that it became."""
    found = reader.read(reading.story, id, at := given.moment(request))
    _require(request, "story", id, found.id if found else None, at)
    return json_response(found)


@router.get("/stories/{id}/articles", response_model=ArticlePage, responses=_STORY_MERGED)
def articles(request: Request, reader: SharedReader, id: str, given: Annotated[_Paged, Query()]) -> Response:
    """A story's articles, oldest first."""
    _present_story(request, reader, id, at := given.moment(request))
    found = reader.read(reading_parts.articles, id, at, limit=given.limit + 1, offset=given.offset)
    following = next_link(request, found=len(found), limit=given.limit, offset=given.offset)
    return json_response(ArticlePage(found[: given.limit], following))


@router.get("/stories/{id}/related", responses=_STORY_MERGED)
def related(request: Request, reader: SharedReader, id: str, given: _When) -> list[RelatedStory]:
    """The same event in other languages, and the earlier and later stories. The closest come first."""
    _present_story(request, reader, id, at := given.moment(request))
    return reader.read(reading_parts.related, id, at)


@router.get("/stories/{id}/event-order", responses=_STORY_MERGED)
def event_order(request: Request, reader: SharedReader, id: str, given: _When) -> list[EventLink]:
    """The arrows of the story's event graph."""
    _present_story(request, reader, id, at := given.moment(request))
    return reader.read(reading_parts.event_order, id, at)


@router.get("/stories/{id}/history", responses=_STORY_MERGED)
def history(request: Request, reader: SharedReader, id: str, given: _When) -> list[PastSummary]:
    """The summaries that the story has had, the latest first."""
    _present_story(request, reader, id, at := given.moment(request))
    return reader.read(reading_parts.history, id, at)


@router.get("/sagas/{id}", responses=_SAGA_MERGED)
def saga(request: Request, reader: SharedReader, id: str, given: _When) -> Saga:
    """One saga, with the ids of its stories and its turning points."""
    return _present_saga(request, reader, id, given.moment(request))


@router.get("/sagas/{id}/stories", response_model=Page, responses=_SAGA_MERGED)
def saga_stories(request: Request, reader: SharedReader, id: str, given: Annotated[_Paged, Query()]) -> Response:
    """A saga's stories, the latest first."""
    found = _present_saga(request, reader, id, at := given.moment(request))
    selection = reading_sagas.stories_of(found, at, limit=given.limit + 1, offset=given.offset)
    return _page(request, reader.stories(selection), given)


@router.get("/languages")
def languages(reader: SharedReader, _: NoParameters) -> list[str]:
    """The languages that have stories."""
    return reader.read(reading.languages)


@router.get("/suggest")
def suggest(reader: SharedReader, given: Annotated[_Typed, Query()]) -> list[Suggestion]:
    """Keywords and summaries for a query that is still being typed."""
    return reader.read(reading.suggest, given.q, given.language)


@router.get("/related-searches")
def related_searches(reader: SharedReader, given: Annotated[_Typed, Query()]) -> list[str]:
    """Other keywords of the stories that `q` finds."""
    return reader.read(reading.related_searches, given.q, given.language)


@router.get("/changes")
def changes(request: Request, reader: SharedReader, given: Annotated[_Following, Query()]) -> Changes:
    """The change feed past the position `after`, for the stories that now pass the filters. Removals always pass."""
    filters, query = given.filters(request), given.q.strip() or None
    latest = reader.read(reading.latest_position)  # Read first, so that every change up to it is looked at below.
    found = reader.read(reading.changes, filters, after=given.after, limit=given.limit, query=query)
    reached = found[-1].position if found else given.after
    return Changes(found, link(request, after=reached if len(found) == given.limit else max(reached, latest)))


def _page(request: Request, stories: list[Story], paging: Paging) -> Response:
    following = next_link(request, found=len(stories), limit=paging.limit, offset=paging.offset)
    return json_response(Page(stories[: paging.limit], following))


def json_response(value: object, status: int = 200) -> Response:
    """Stories are large, and FastAPI would check every field of theirs again."""
    return Response(msgspec.json.encode(value), status, media_type="application/json")
