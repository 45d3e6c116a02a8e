"""What the web pages show, as rows of the `gistline_api` views."""

from dataclasses import dataclass
from datetime import datetime

from gistline.store.database import Database, queries
from gistline.store.reading import Row, Selection, by_id, snapshot

_SQL = queries("page_contents") | queries("reading_parts")
_MOST_RELATED, _MOST_SUMMARIES = 12, 10


@dataclass(frozen=True, slots=True, kw_only=True)
class StoryPage:
    story: Row
    events: list[Row]
    evidence: list[Row]
    order: list[Row]
    articles: list[Row]
    related: list[Row]
    history: list[Row]


def cards(database: Database, selection: Selection) -> list[Row]:
    """The stories, each with its first sources and its count of articles in 24 equal spans of time."""
    with database.transaction() as cursor:
        return selection.read(cursor, _SQL["cards"])


def story_page(database: Database, id: str, at: datetime | None, *, limit: int, offset: int) -> StoryPage | None:
    """`limit` and `offset` choose among its articles, the latest first."""
    with snapshot(database) as cursor:
        found = by_id(id, at).read(cursor, _SQL["cards"])
        if not found:
            return None

        def part(name: str, **parameters: object) -> list[Row]:
            cursor.execute(_SQL[name], {"id": found[0].id, "at": at, **parameters})
            return cursor.fetchall()

        return StoryPage(
            story=found[0],
            events=part("events"),
            evidence=part("evidence"),
            order=part("order"),
            articles=part("articles", latest_first=True, limit=limit, offset=offset),
            related=part("related", limit=_MOST_RELATED),
            history=part("history", limit=_MOST_SUMMARIES),
        )
