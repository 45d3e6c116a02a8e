"""The clusterer's backlog, and the stories that it reads and writes."""

import logging
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from gistline.domain.arrival import Arrival
from gistline.runtime.logs import log
from gistline.store.database import Cursor, queries
from gistline.store.work_queue import WorkQueue

MAX_ATTEMPTS = 3
"""An arrival with this many attempts is set aside. One with more is postponed."""

_SQL = queries("clustering")


class Waiting(NamedTuple):
    arrival: Arrival
    attempts: int
    unjudged: bool
    """It was stored before ingest could tell block pages from news."""
    description: bytes | None
    basis: int | None
    """A hash of all that the description was made from."""
    in_hand: bool
    """Another replica has just begun to describe it."""


class MemberRow(NamedTuple):
    key: int
    page: int
    position: int
    outlet: str
    published: float
    counted: float
    family: int
    sampled: bool
    features: bytes
    entry: bytes
    version: str


class MembershipRow(NamedTuple):
    key: int
    story_id: int
    reprint_of: int | None
    counted: float
    weight: float


class StoryRow(NamedTuple):
    id: int
    first_seen: float
    last_seen: float
    article_count: int
    source_count: int
    routine: bool
    meaning: bytes


def hold_off_pruning(cursor: Cursor) -> int:
    """Until the transaction ends. Returns a number that changes when stories are pruned."""
    cursor.execute(_SQL["hold_off_pruning"])
    return int(cursor.fetchall()[0][0])


def waiting_languages(cursor: Cursor) -> list[str]:
    """Postponed arrivals count."""
    cursor.execute(_SQL["waiting_languages"], {"tries": MAX_ATTEMPTS})
    return [language for (language,) in cursor.fetchall()]


def postpone(cursor: Cursor, language: str, cause: str) -> None:
    """Sets all of a language's arrivals aside for a fault that is not theirs."""
    cursor.execute(_SQL["postpone"], {"language": language, "error": cause, "tries": MAX_ATTEMPTS})


def resume(cursor: Cursor, language: str | None = None) -> None:
    """Undoes `postpone`, for one language or for all."""
    cursor.execute(_SQL["resume"], {"language": language, "tries": MAX_ATTEMPTS})


def waiting(cursor: Cursor, language: str, *, limit: int, characters: int) -> list[Waiting]:
    cursor.execute(
        _SQL["waiting"], {"language": language, "limit": limit, "characters": characters, "tries": MAX_ATTEMPTS}
    )
    rows: list[Any] = cursor.fetchall()
    return [
        Waiting(
            Arrival(
                position=row.position,
                key=row.key,
                title=row.title,
                text=row.text,
                outlet=row.outlet,
                published=row.published,
                arrived=row.arrived,
                withdrawn=row.withdrawn,
            ),
            attempts=row.attempts,
            unjudged=row.abridged,
            description=row.description and bytes(row.description),
            basis=row.basis,
            in_hand=row.in_hand,
        )
        for row in rows
    ]


def count_attempt(cursor: Cursor, batch: Sequence[Waiting]) -> None:
    cursor.execute(_SQL["count_attempt"], {"positions": _positions(batch), "tries": MAX_ATTEMPTS})


def refund_attempt(cursor: Cursor, batch: Sequence[Waiting]) -> None:
    attempts = [one.attempts + 1 for one in batch]
    cursor.execute(_SQL["refund_attempt"], {"positions": _positions(batch), "attempts": attempts})


class ArrivalQueue(WorkQueue[Waiting]):
    """The articles that wait for the clusterer."""

    def _refund(self, batch: Sequence[Waiting]) -> None:
        with self._database.transaction() as cursor:
            refund_attempt(cursor, batch)

    def _record_failure(self, batch: Sequence[Waiting], cause: str) -> None:
        """Only for one that has had its last attempt, since an arrival with an error counts as set aside."""
        if batch[0].attempts + 1 >= MAX_ATTEMPTS:
            log("article.set_aside", level=logging.ERROR, article_key=batch[0].arrival.key, error=cause)
            with self._database.transaction() as cursor:
                cursor.execute(_SQL["record_failure"], {"position": batch[0].arrival.position, "error": cause})


def show_life(cursor: Cursor) -> None:
    cursor.execute(_SQL["show_life"])


def finish(cursor: Cursor, batch: Sequence[Waiting]) -> None:
    cursor.execute(_SQL["finish"], {"positions": _positions(batch)})


def _positions(batch: Sequence[Waiting]) -> list[int]:
    return [one.arrival.position for one in batch]


def stories_holding(cursor: Cursor, language: str, keys: Collection[int]) -> list[Any]:
    """A row for each member of their stories: its membership and its features."""
    cursor.execute(_SQL["stories_holding"], {"language": language, "keys": list(keys)})
    return cursor.fetchall()


def write_members(cursor: Cursor, language: str, removed: Collection[int], added: Sequence[MemberRow]) -> None:
    if removed:
        cursor.execute(_SQL["remove_members"], {"keys": list(removed)})
    if added:
        cursor.execute(_SQL["add_features"], {"language": language, **columns_of(added)})


def texts(cursor: Cursor, keys: Collection[int], characters: int) -> dict[int, tuple[str, str]]:
    """Each article's title and text."""
    cursor.execute(_SQL["texts"], {"keys": list(keys), "characters": characters})
    return {key: (title, text) for key, title, text in cursor.fetchall()}


def replace_features(cursor: Cursor, rows: Sequence[MemberRow]) -> None:
    if rows:
        cursor.execute(_SQL["replace_features"], columns_of(rows))


def write_stories(
    cursor: Cursor, language: str, stories: Sequence[StoryRow], memberships: Sequence[MembershipRow]
) -> None:
    """`memberships` need hold only those that changed."""
    if memberships:
        cursor.execute(_SQL["write_memberships"], columns_of(memberships))
    if stories:
        cursor.execute(_SQL["write_stories"], {"language": language, **columns_of(stories)})


def forget_moved_members(cursor: Cursor, ids: Collection[int]) -> None:
    """Erases from these stories the words of articles that have left them. A later retraction would not reach those."""
    if ids:
        cursor.execute(_SQL["forget_moved_members"], {"ids": sorted(ids)})


def delete_stories(cursor: Cursor, ids: Collection[int], redirects: Mapping[int, int]) -> None:
    """`redirects` leads from those that were merged to stories that remain."""
    if redirects:
        cursor.execute(_SQL["redirect"], {"old": list(redirects), "new": list(redirects.values())})
    if ids:
        cursor.execute(_SQL["delete_stories"], {"ids": list(ids)})


def columns_of(rows: Sequence[Any]) -> dict[str, list[object]]:
    """Named tuples as one array for each field, for `unnest`."""
    return dict(zip(rows[0]._fields, map(list, zip(*rows, strict=True)), strict=True))
