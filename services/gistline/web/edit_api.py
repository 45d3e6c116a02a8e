"""The HTTP API for editors."""

from dataclasses import dataclass, fields
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response

from gistline.domain.edits import Edit, EditRequest, Queue
from gistline.store import edits
from gistline.web.api import Fault, json_response
from gistline.web.editors import Body, EditorsDatabase, require_bearer
from gistline.web.parameters import NoParameters, Paging, next_link


@dataclass(frozen=True, slots=True)
class Undoing:
    editor: str


@dataclass(frozen=True, slots=True)
class EditPage:
    """`next` is the path of the following page, or null after the last."""

    edits: list[Edit]
    next: str | None


_Form = TypeVar("_Form", EditRequest, Undoing)

router = APIRouter(
    prefix="/api/edits", dependencies=[Depends(require_bearer)], responses={"4XX": {"model": Fault}}, tags=["editing"]
)


def _takes(form: type) -> dict[str, Any]:
    [schema] = msgspec.json.schema_components([form])[1].values()
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


@router.post("", status_code=201, response_model=Edit, openapi_extra=_takes(EditRequest))
def make_edit(body: Body, database: EditorsDatabase, _: NoParameters) -> Response:
    """Makes an edit, which shows in the views and the change feed before this answers."""
    return json_response(edits.make(database, _read(body, EditRequest)), 201)


@router.post("/{id}/undo", response_model=Edit, openapi_extra=_takes(Undoing))
def undo_edit(id: str, body: Body, database: EditorsDatabase, _: NoParameters) -> Response:
    return json_response(edits.undo(database, id, _read(body, Undoing).editor))


@router.get("", response_model=EditPage)
def edit_log(request: Request, database: EditorsDatabase, given: Annotated[Paging, Query()]) -> Response:
    """Who changed what and when, the latest first."""
    found = edits.log(database, limit=given.limit + 1, offset=given.offset)
    following = next_link(request, found=len(found), limit=given.limit, offset=given.offset)
    return json_response(EditPage(found[: given.limit], following))


@router.get("/queue", response_model=Queue)
def edit_queue(database: EditorsDatabase, _: NoParameters) -> Response:
    """The edited stories that later reports have overtaken, and the top stories whose confidence is low."""
    return json_response(edits.queue(database))


def _read(body: bytes, form: type[_Form]) -> _Form:
    """An id may come as a number."""
    try:
        given = msgspec.json.decode(body, type=dict[str, str | int | float | None])
        if unknown := given.keys() - {field.name for field in fields(form)}:
            raise HTTPException(400, f"There is no field {min(unknown)!r} here.")
        texts = {name: str(value) for name, value in given.items() if type(value) is int and name != "weight"}
        return msgspec.convert(given | texts, form)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"The body is not the JSON that this takes: {error}.") from None
