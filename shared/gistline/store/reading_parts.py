"""The parts of one story that its JSON leaves out, now or as of `at`. The reader role's rights are enough."""

from datetime import datetime
from typing import TypeVar

import msgspec

from gistline.domain.story_parts import EventLink, PastSummary, RelatedStory, StoryArticle
from gistline.store.database import Database, queries

_SQL = queries("reading_parts")
_MOST_ROWS = 200
_T = TypeVar("_T")


def articles(database: Database, id: str, at: datetime | None, *, limit: int, offset: int) -> list[StoryArticle]:
    """Oldest first."""
    return _read(database, "articles", StoryArticle, id=id, at=at, latest_first=False, limit=limit, offset=offset)


def related(database: Database, id: str, at: datetime | None) -> list[RelatedStory]:
    """The closest first."""
    return _read(database, "related", RelatedStory, id=id, at=at, limit=_MOST_ROWS)


def event_order(database: Database, id: str, at: datetime | None) -> list[EventLink]:
    return _read(database, "event_order", EventLink, id=id, at=at)


def history(database: Database, id: str, at: datetime | None) -> list[PastSummary]:
    """The latest first."""
    return _read(database, "history", PastSummary, id=id, at=at, limit=_MOST_ROWS)


def _read(database: Database, name: str, kind: type[_T], **parameters: object) -> list[_T]:
    with database.transaction() as cursor:
        cursor.execute(_SQL[name], parameters)
        return [msgspec.convert(row._asdict(), kind) for row in cursor.fetchall()]
