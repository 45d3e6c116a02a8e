"""A few database connections, shared by the threads that answer requests."""

import queue
from collections.abc import Callable
from typing import Annotated, Concatenate, ParamSpec, TypeVar

from fastapi import Depends, HTTPException, Request

from gistline.domain.story import Story
from gistline.store import reading
from gistline.store.database import CONNECTION_ERRORS, Database

_P = ParamSpec("_P")
_T = TypeVar("_T")
_SIZE = 8
_WAIT_SECONDS = 5


class Pool:
    def __init__(self, url: str) -> None:
        self._databases = [Database(url) for _ in range(_SIZE)]
        self._idle: queue.LifoQueue[Database] = queue.LifoQueue()
        for database in self._databases:
            self._idle.put(database)
        self._cache = reading.ContentsCache()

    def stories(self, selection: reading.Selection) -> list[Story]:
        return self.read(reading.stories, selection, self._cache)

    def read(self, query: Callable[Concatenate[Database, _P], _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        try:
            database = self._idle.get(timeout=_WAIT_SECONDS)
        except queue.Empty:
            raise HTTPException(503, "The server is busy. Try again soon.", {"Retry-After": "5"}) from None
        try:
            return query(database, *args, **kwargs)
        except CONNECTION_ERRORS:
            # An idle connection learns of a restart only when it is used.
            return query(database, *args, **kwargs)
        finally:
            self._idle.put(database)

    def close(self) -> None:
        for database in self._databases:
            database.close()


async def _pool_of(request: Request) -> Pool:
    pool: Pool = request.app.state.pool
    return pool


Connections = Annotated[Pool, Depends(_pool_of)]
