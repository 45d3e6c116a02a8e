"""Sagas in their JSON form. The reader role's rights are enough."""

from datetime import UTC

from gistline.domain.saga import Saga, TurningPoint
from gistline.store.database import Cursor, Database, queries
from gistline.store.reading import Row, Selection, as_number, snapshot

_SQL = queries("reading_sagas")


def saga(database: Database, id: str) -> Saga | None:
    """The saga with this id, or the one that took its place. If only a story remains of it, the saga holds that one."""
    with snapshot(database) as cursor:
        cursor.execute(_SQL["redirect"], {"id": (number := as_number(id))})
        number, story_id = next(iter(cursor.fetchall()), (number, None))
        return _whole(cursor, number) if story_id is None else _remnant(cursor, id, story_id)


def stories_of(found: Saga, *, limit: int, offset: int) -> Selection:
    """The latest first."""
    return Selection("given", {"ids": [int(id) for id in found.stories[::-1][offset : offset + limit]]})


def _whole(cursor: Cursor, id: int | None) -> Saga | None:
    cursor.execute(_SQL["saga"], {"id": id})
    head: Row = cursor.fetchone()
    if head is None or not head.stories:
        return None
    cursor.execute(_SQL["timeline"], {"id": id})
    timeline = tuple(TurningPoint(date=date, text=text, story=story) for date, text, story in cursor.fetchall())
    return _saga(str(id), head, tuple(head.stories), timeline)


def _remnant(cursor: Cursor, id: str, story_id: int) -> Saga | None:
    cursor.execute(_SQL["remnant"], {"id": story_id})
    head: Row = cursor.fetchone()
    if head is None:
        return None
    point = TurningPoint(date=head.first_seen.astimezone(UTC).date(), text=head.headline, story=str(story_id))
    return _saga(id, head, (point.story,), (point,))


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
