"""The parts of one story that its JSON leaves out. The reader role's rights are enough."""

from typing import TypeVar

import msgspec

from gistline.domain.story_parts import EventLink, PastSummary, RelatedStory, StoryArticle
from gistline.store.database import Database, queries
from gistline.store.reading import by_id

_SQL = queries("reading_parts")
_T = TypeVar("_T")


def present_id(database: Database, id: str) -> str | None:
    """The story's id, or that of the story that it was merged into."""
    selection = by_id(id)
    with database.transaction() as cursor:
        cursor.execute(selection.within(_SQL["id"]), selection.parameters)
        return next((found for (found,) in cursor), None)


def articles(database: Database, id: str, *, limit: int, offset: int) -> list[StoryArticle]:
    """Oldest first."""
    return _read(database, "articles", StoryArticle, id=id, limit=limit, offset=offset)


def related(database: Database, id: str) -> list[RelatedStory]:
    """The closest first."""
    return _read(database, "related", RelatedStory, id=id)


def event_order(database: Database, id: str) -> list[EventLink]:
    return _read(database, "event_order", EventLink, id=id)


def history(database: Database, id: str) -> list[PastSummary]:
    """The latest first."""
    return _read(database, "history", PastSummary, id=id)


def _read(database: Database, name: str, kind: type[_T], **parameters: object) -> list[_T]:
    with database.transaction() as cursor:
        cursor.execute(_SQL[name], parameters)
        return [msgspec.convert(row._asdict(), kind) for row in cursor.fetchall()]
