"""The editor's pages: plain forms, each posted to the page that it is on."""

import hmac
from collections.abc import Callable
from functools import partial
from typing import Annotated
from urllib.parse import parse_qsl

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from gistline.domain.edits import HEAVIEST, EditRequest
from gistline.domain.errors import GistlineError
from gistline.store import edits, reading, reading_parts
from gistline.store.database import Database
from gistline.web.editors import Body, EditorsDatabase, Refusal, editing_of, require_person
from gistline.web.parameters import Offset, link, page_links
from gistline.web.rendering import render

_PAGE_SIZE = 50

_Editor = Annotated[str, Depends(require_person)]

router = APIRouter(prefix="/edit", dependencies=[Depends(require_person)], include_in_schema=False)


@router.get("/")
def overview(request: Request, editor: _Editor, database: EditorsDatabase, offset: Offset = 0) -> Response:
    return _overview(request, editor, database, offset)


@router.post("/")
def edit_from_overview(
    request: Request, editor: _Editor, body: Body, database: EditorsDatabase, offset: Offset = 0
) -> Response:
    return _submit(request, editor, body, database, partial(_overview, request, editor, database, offset))


@router.get("/stories/{id}")
def story(request: Request, editor: _Editor, database: EditorsDatabase, id: str, offset: Offset = 0) -> Response:
    return _story(request, editor, database, id, offset)


@router.post("/stories/{id}")
def edit_from_story(
    request: Request, editor: _Editor, body: Body, database: EditorsDatabase, id: str, offset: Offset = 0
) -> Response:
    response = _submit(request, editor, body, database, partial(_story, request, editor, database, id, offset))
    is_gone = isinstance(response, RedirectResponse) and reading.story(database, id) is None
    return RedirectResponse("/edit/#log", 303) if is_gone else response


def _submit(request: Request, editor: str, body: bytes, database: Database, page: Callable[..., Response]) -> Response:
    """A form that is refused comes back with the cause, and with what was typed."""
    form = dict(parse_qsl(body.decode(errors="replace")))
    if not hmac.compare_digest(form.pop("proof", "").encode(), editing_of(request).proof.encode()):
        raise Refusal(403, "This form did not come from Gistline's own page. Open that page again.")
    try:
        if "undo" in form:
            edits.undo(database, form["undo"], editor)
        else:
            edits.make(database, _request_of(form, editor))
    except GistlineError as error:
        response = page(fault=str(error), typed=form)
        response.status_code = 400
        return response
    return RedirectResponse(link(request), 303)


def _request_of(form: dict[str, str], editor: str) -> EditRequest:
    """A browser may send a weight as `.5`, which msgspec would not read."""
    try:
        weight = float(form["weight"]) if "weight" in form else None
        return msgspec.convert({**form, "editor": editor, "weight": weight}, EditRequest)
    except (ValueError, msgspec.ValidationError) as error:
        raise GistlineError(f"The form is wrong: {error}.") from None


def _overview(request: Request, editor: str, database: Database, offset: int, **refused: object) -> Response:
    log = edits.log(database, limit=_PAGE_SIZE + 1, offset=offset)
    shown = {"queue": edits.queue(database), "log": log[:_PAGE_SIZE], "top": edits.TOP_STORIES, "heaviest": HEAVIEST}
    return _render(request, "edit/overview.html", editor, len(log), offset, shown | refused)


def _story(request: Request, editor: str, database: Database, id: str, offset: int, **refused: object) -> Response:
    if (found := reading.story(database, id)) is None:
        raise HTTPException(404, "No story has this id. If it was hidden, the log at /edit/ can undo that.")
    articles = reading_parts.articles(database, found.id, None, limit=_PAGE_SIZE + 1, offset=offset)
    shown = {
        "story": found,
        "articles": articles[:_PAGE_SIZE],
        "others": reading.trending(database, limit=_PAGE_SIZE, language=found.language),
        "log": edits.log(database, limit=_PAGE_SIZE, story=found.id),
    }
    return _render(request, "edit/story.html", editor, len(articles), offset, shown | refused)


def _render(
    request: Request, template: str, editor: str, found: int, offset: int, shown: dict[str, object]
) -> Response:
    paging = page_links(request, found=found, limit=_PAGE_SIZE, offset=offset)
    usual = {"editor": editor, "proof": editing_of(request).proof, "paging": paging, "fault": None, "typed": {}}
    return render(request, template, media_type="text/html", **usual | shown)
