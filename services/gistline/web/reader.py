"""How the threads that answer requests read the database."""

from collections.abc import Callable
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends, Request

from gistline.domain.story import Story
from gistline.store import reading
from gistline.store.database import CONNECTION_ERRORS, Database
from gistline.store.pool import Pool

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Reader:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._cache = reading.ContentsCache()

    def stories(self, selection: reading.Selection) -> list[Story]:
        return self.read(reading.stories, selection, self._cache)

    def read(self, query: Callable[Concatenate[Database, _P], _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        with self._pool.borrow() as database:
            try:
                return query(database, *args, **kwargs)
            except CONNECTION_ERRORS:
                # An idle connection learns of a restart only when it is used.
                return query(database, *args, **kwargs)


async def _reader_of(request: Request) -> Reader:
    reader: Reader = request.app.state.reader
    return reader


SharedReader = Annotated[Reader, Depends(_reader_of)]
