"""Sagas in their JSON form. The reader role's rights are enough."""

from dataclasses import replace
from datetime import UTC, datetime

from gistline.domain.saga import Saga, TurningPoint
from gistline.store.database import Cursor, Database, queries
from gistline.store.reading import Row, Selection, as_number, by_ids, snapshot

_SQL = queries("reading_sagas")


def saga(database: Database, id: str, at: datetime | None = None) -> Saga | None:
    """The saga with this id, or the one that took its place. If only a story remains of it, the saga holds that one."""
    with snapshot(database) as cursor:
        cursor.execute(_SQL["redirect"], {"id": (number := as_number(id))})
        number, story_id = next(iter(cursor.fetchall()), (number, None))
        found = _whole(cursor, number, at) if story_id is None else _remnant(cursor, id, story_id, at)
        return _as_of(cursor, found, at) if found and at else found


def stories_of(found: Saga, at: datetime | None, *, limit: int, offset: int) -> Selection:
    """The latest first."""
    return by_ids(map(int, found.stories[::-1][offset : offset + limit]), at)


def _whole(cursor: Cursor, id: int | None, at: datetime | None) -> Saga | None:
    cursor.execute(_SQL["saga"], {"id": id})
    head: Row = cursor.fetchone()
    if head is None or not head.stories:
        return None
    cursor.execute(_SQL["timeline"], {"id": id, "at": at})
    timeline = tuple(TurningPoint(date=date, text=text, story=story) for date, text, story in cursor.fetchall())
    return _saga(str(id), head, tuple(head.stories), timeline)


def _remnant(cursor: Cursor, id: str, story_id: int, at: datetime | None) -> Saga | None:
    head = next(iter(by_ids([story_id], at).read(cursor, _SQL["remnant"])), None)
    if head is None:
        return None
    point = TurningPoint(date=head.first_seen.astimezone(UTC).date(), text=head.headline, story=str(story_id))
    return _saga(id, head, (point.story,), (point,))


def _as_of(cursor: Cursor, today: Saga, at: datetime) -> Saga | None:
    begun = by_ids(map(int, today.stories), at).read(cursor)
    if not begun:
        return None
    # An editor's headline bears the date of its story's start, though it may tell of later news.
    headlines = {str(story.id): story.headline for story in begun}
    return replace(
        today,
        title=max(begun, key=lambda story: (not story.routine, story.source_count)).summary,
        score=sum(story.score for story in begun),
        last_seen=max(story.last_seen for story in begun),
        stories=tuple(headlines),
        timeline=tuple(replace(one, text=headlines[one.story]) for one in today.timeline if one.story in headlines),
    )


def _saga(id: str, head: Row, stories: tuple[str, ...], timeline: tuple[TurningPoint, ...]) -> Saga:
    return Saga(
        id=id,
        language=head.language,
        title=head.title,
        score=head.score,
        first_seen=head.first_seen,
        last_seen=head.last_seen,
        stories=stories,
        timeline=timeline,
    )
