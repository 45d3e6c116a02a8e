"""What the web pages show, as rows of the `gistline_api` views."""

from dataclasses import dataclass

from gistline.store.database import Cursor, Database, queries
from gistline.store.reading import Row, Selection, by_id, snapshot

_SQL = queries("page_contents")
_PARTS = ("events", "evidence", "order", "articles", "related", "sagas", "history")


@dataclass(frozen=True, slots=True, kw_only=True)
class StoryPage:
    story: Row
    events: list[Row]
    evidence: list[Row]
    order: list[Row]
    articles: list[Row]
    related: list[Row]
    sagas: list[Row]
    """Its own, if it has one."""
    history: list[Row]


def cards(database: Database, selection: Selection) -> list[Row]:
    """The stories, each with its first sources and its count of articles in 24 equal spans of time."""
    with database.transaction() as cursor:
        return _cards(cursor, selection)


def story_page(database: Database, id: str) -> StoryPage | None:
    with snapshot(database) as cursor:
        found = _cards(cursor, by_id(id))
        if not found:
            return None
        parts = {}
        for name in _PARTS:
            cursor.execute(_SQL[name], {"id": found[0].id})
            parts[name] = cursor.fetchall()
        return StoryPage(story=found[0], **parts)


def _cards(cursor: Cursor, selection: Selection) -> list[Row]:
    cursor.execute(selection.within(_SQL["cards"]), {"at": None} | selection.parameters)
    return cursor.fetchall()
