"""The pages for people, and the Atom feed."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Header, HTTPException, Query, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute
from starlette.types import Receive, Scope, Send

from gistline.store import page_contents, reading, reading_sagas
from gistline.web.diagram import draw_graph
from gistline.web.parameters import Filtering, Folded, LookingBack, Offset, Words, link, page_links
from gistline.web.reader import SharedReader
from gistline.web.rendering import render

PAGE_SIZE = 30
_ARTICLES_A_PAGE = 100


class _Paged(LookingBack):
    offset: Offset = 0


class _Front(Filtering, _Paged):
    q: Words = ""
    folded: bool | None = None
    """The list is folded unless this says otherwise, and search results are not."""


class _Feed(Filtering):
    q: Words = ""
    folded: Folded = False


_Held = Annotated[str | None, Header(alias="Gistline-Rows", pattern=rf"^\d{{1,18}}(,\d{{1,18}}){{0,{PAGE_SIZE - 1}}}$")]
"""An open page names its rows while the reader is among them. It gets those again, in the same order."""


class _SharedLink(APIRoute):
    """Mail, social sites and feed readers add parameters such as `utm_source`. They are dropped, and not passed on."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        known = [pair for pair in Request(scope).query_params.multi_items() if pair[0] in _Front.model_fields]
        await super().handle({**scope, "query_string": urlencode(known).encode()}, receive, send)


router = APIRouter(route_class=_SharedLink)


@router.get("/", include_in_schema=False)
def front(request: Request, reader: SharedReader, given: Annotated[_Front, Query()], held: _Held = None) -> Response:
    query, filters, at = given.q.strip() or None, given.filters(request), given.moment(request)
    folded = not query if given.folded is None else given.folded
    quiet = None if at else reader.read(reading.quiet_since, filters.language)
    selection = reading.listing(
        filters, limit=PAGE_SIZE + 1, offset=given.offset, folded=folded, query=query, at=at or quiet
    )
    if held:
        ranked = reader.read(reading.ids, selection)
        cards = reader.read(page_contents.cards, reading.by_ids(map(int, held.split(",")), at or quiet))
    else:
        cards = reader.read(page_contents.cards, selection)
        ranked, cards = [card.id for card in cards], cards[:PAGE_SIZE]
    return render(
        request,
        "list.html",
        cards=cards,
        ranked=ranked[:PAGE_SIZE],
        query=query,
        inexact=query and cards and not reader.read(reading.holds_whole, query, filters, at),
        filters=filters,
        folded=folded,
        languages=reader.read(reading.languages),
        at=at,
        quiet=quiet,
        related=reader.read(reading.related_searches, query, filters.language) if query and not at else [],
        paging=page_links(request, found=len(ranked), limit=PAGE_SIZE, offset=given.offset),
    )


@router.get("/stories/{id}", include_in_schema=False)
def story(request: Request, reader: SharedReader, id: str, given: Annotated[_Paged, Query()]) -> Response:
    at = given.moment(request)
    page = reader.read(page_contents.story_page, id, at, limit=_ARTICLES_A_PAGE + 1, offset=given.offset)
    if page is None:
        missing = "No story has this id. Its articles may have been retracted or pruned."
        raise HTTPException(404, "No story of this id had begun by then." if at else missing)
    if str(page.story.id) != id:
        return RedirectResponse(link(request, f"/stories/{page.story.id}"), 301)
    return render(
        request,
        "story.html",
        page=page,
        story=page.story,
        articles=page.articles[:_ARTICLES_A_PAGE],
        saga=page.story.saga_id and reader.read(reading_sagas.saga, str(page.story.saga_id), at),
        graph=draw_graph(page.events, page.order),
        at=at,
        paging=page_links(request, found=len(page.articles), limit=_ARTICLES_A_PAGE, offset=given.offset),
    )


@router.get("/sagas/{id}", include_in_schema=False)
def saga(request: Request, reader: SharedReader, id: str, given: Annotated[_Paged, Query()]) -> Response:
    at = given.moment(request)
    found = reader.read(reading_sagas.saga, id, at)
    if found is None:
        missing = "No saga has this id. Its stories may have been retracted or pruned."
        raise HTTPException(404, "No saga of this id had begun by then." if at else missing)
    if len(found.stories) == 1:
        return RedirectResponse(link(request, f"/stories/{found.stories[0]}", offset=None), 302)
    if found.id != id:
        return RedirectResponse(link(request, f"/sagas/{found.id}"), 302)
    quiet = None if at else reader.read(reading.quiet_since, None)
    selection = reading_sagas.stories_of(found, at or quiet, limit=PAGE_SIZE + 1, offset=given.offset)
    cards = reader.read(page_contents.cards, selection)
    paging = page_links(request, found=len(cards), limit=PAGE_SIZE, offset=given.offset)
    return render(request, "saga.html", saga=found, cards=cards[:PAGE_SIZE], at=at, quiet=quiet, paging=paging)


@router.get("/feed.atom", response_class=Response, responses={200: {"content": {"application/atom+xml": {}}}})
def feed(request: Request, reader: SharedReader, given: Annotated[_Feed, Query()]) -> Response:
    """The top 50 stories that pass the filters and hold every word of `q`, for feed readers."""
    query, filters = given.q.strip() or None, given.filters(request)
    stories = reader.stories(reading.listing(filters, limit=50, folded=given.folded, query=query, exact=True))
    return render(
        request,
        "feed.xml",
        media_type="application/atom+xml",
        stories=stories,
        updated=reader.read(reading.update_times, stories),
        subjects=[query, filters.section, filters.tag, filters.entity, filters.source],
    )
