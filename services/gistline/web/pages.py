"""The pages for people, and the Atom feed."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse

from gistline.store import page_contents, reading, reading_sagas
from gistline.web.diagram import draw_graph
from gistline.web.parameters import At, Filtering, Folded, Offset, Words, moment_of, next_link
from gistline.web.reader import Connections
from gistline.web.rendering import render

PAGE_SIZE = 30

router = APIRouter()


class _Front(Filtering):
    q: Words = ""
    at: At = ""
    offset: Offset = 0
    folded: bool | None = None
    """The list is folded unless this says otherwise, and search results are not."""


class _Feed(Filtering):
    q: Words = ""
    folded: Folded = False


@router.get("/", include_in_schema=False)
def front(request: Request, pool: Connections, given: Annotated[_Front, Query()]) -> Response:
    query, filters = given.q.strip() or None, given.filters(request)
    folded = not query if given.folded is None else given.folded
    moment = None if query else moment_of(request, given.at)
    quiet = None if query or moment else pool.read(reading.quiet_since, filters.language)
    selection = reading.listing(
        filters, limit=PAGE_SIZE + 1, offset=given.offset, folded=folded, query=query, at=moment or quiet
    )
    cards = pool.read(page_contents.cards, selection)
    return render(
        request,
        "list.html",
        cards=cards[:PAGE_SIZE],
        query=query,
        inexact=query and cards and not pool.read(reading.holds_whole, query, filters),
        filters=filters,
        folded=folded,
        languages=pool.read(reading.languages),
        at=moment,
        quiet=quiet,
        related=pool.read(reading.related_searches, query, filters.language) if query else [],
        paging=_paging(request, len(cards), given.offset),
    )


@router.get("/stories/{id}", include_in_schema=False)
def story(request: Request, pool: Connections, id: str) -> Response:
    page = pool.read(page_contents.story_page, id)
    if page is None:
        raise HTTPException(404, "No story has this id. Its articles may have been retracted or pruned.")
    if str(page.story.id) != id:
        return RedirectResponse(f"/stories/{page.story.id}", 301)
    return render(request, "story.html", page=page, story=page.story, graph=draw_graph(page.events, page.order))


@router.get("/sagas/{id}", include_in_schema=False)
def saga(request: Request, pool: Connections, id: str, offset: Offset = 0) -> Response:
    found = pool.read(reading_sagas.saga, id)
    if found is None:
        raise HTTPException(404, "No saga has this id. Its stories may have been retracted or pruned.")
    if len(found.stories) == 1:
        return RedirectResponse(f"/stories/{found.stories[0]}", 302)
    if found.id != id:
        return RedirectResponse(f"/sagas/{found.id}", 302)
    cards = pool.read(page_contents.cards, reading_sagas.stories_of(found, limit=PAGE_SIZE + 1, offset=offset))
    return render(
        request, "saga.html", saga=found, cards=cards[:PAGE_SIZE], paging=_paging(request, len(cards), offset)
    )


@router.get("/feed.atom", response_class=Response, responses={200: {"content": {"application/atom+xml": {}}}})
def feed(request: Request, pool: Connections, given: Annotated[_Feed, Query()]) -> Response:
    """The top 50 stories that pass the filters and hold every word of `q`, for feed readers."""
    query, filters = given.q.strip() or None, given.filters(request)
    stories = pool.stories(reading.listing(filters, limit=50, folded=given.folded, query=query, exact=True))
    return render(
        request,
        "feed.xml",
        media_type="application/atom+xml",
        stories=stories,
        updated=pool.read(reading.update_times, stories),
        subjects=[query, filters.section, filters.tag, filters.entity, filters.source],
    )


def _paging(request: Request, found: int, offset: int) -> dict[str, object]:
    following = next_link(request, found=found, limit=PAGE_SIZE, offset=offset)
    return {"offset": offset, "previous": max(offset - PAGE_SIZE, 0), "following": following}
