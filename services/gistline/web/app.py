"""Puts the routes together, and turns faults into answers."""

import logging
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from psycopg2 import errors
from starlette.exceptions import HTTPException

from gistline.domain.edits import NoSuchTarget
from gistline.domain.errors import GistlineError
from gistline.runtime.logs import log
from gistline.store.database import CONNECTION_ERRORS
from gistline.store.pool import Pool, PoolExhausted
from gistline.web import api, edit_api, edit_pages, pages
from gistline.web.editors import Editing, Refusal, refuse
from gistline.web.parameters import refuse_repeats
from gistline.web.reader import Reader
from gistline.web.rendering import render

_NOT_READY = (errors.InvalidSchemaName, errors.UndefinedTable, errors.InsufficientPrivilege)


def create_app(pool: Pool, timezone: str, editing: Editing | None) -> FastAPI:
    # FastAPI's pages of docs load their scripts from another site.
    app = FastAPI(title="Gistline", version=version("gistline"), docs_url=None, redoc_url=None)
    app.state.reader, app.state.timezone, app.state.editing = Reader(pool), timezone, editing
    for routes in (api, pages, edit_api, edit_pages):
        app.include_router(routes.router, dependencies=[Depends(refuse_repeats)])
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (HTTPException, RequestValidationError, GistlineError, *CONNECTION_ERRORS, *_NOT_READY):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(Refusal, refuse)
    return app


def _explain(request: Request, error: Exception) -> Response:
    headers = None
    match error:
        case HTTPException():
            status, detail, headers = error.status_code, error.detail, error.headers
        case RequestValidationError():
            status, detail = 400, " ".join(map(_parameter_fault, error.errors()))
        case GistlineError():
            status, detail = 404 if isinstance(error, NoSuchTarget) else 400, str(error)
        case PoolExhausted():
            status, detail, headers = 503, "The server is busy. Try again soon.", {"Retry-After": "5"}
        case _:
            log("database.unavailable", level=logging.WARNING, error=str(error).partition("\n")[0])
            status, detail, headers = 503, "The database is not answering. Try again soon.", {"Retry-After": "5"}
            if isinstance(error, _NOT_READY):
                detail = "The database is not set up for this role. Run `gistline db url` as its owner."
    if request.url.path.startswith("/api/"):
        return JSONResponse({"detail": detail}, status, headers)
    response = render(request, "error.html", status=status, detail=detail)
    response.status_code = status
    response.headers.update(headers or {})
    return response


def _parameter_fault(fault: Mapping[str, Any]) -> str:
    cause = "There is no such parameter here" if fault["type"] == "extra_forbidden" else fault["msg"]
    return f"{fault['loc'][1]}: {cause}."
