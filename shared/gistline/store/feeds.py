"""The feeds that are polled, and the leases by which pollers share them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime

from gistline.store.database import Cursor, queries

_SQL = queries("feeds")
HEALTHS = ("new", "ok", "late", "failing")


@dataclass(frozen=True, slots=True, kw_only=True)
class NewFeed:
    url: str = field(repr=False)
    login: str | None = field(repr=False)
    host: str
    private: bool
    title: str | None = None
    wait: float = 0
    """Seconds until it may be polled."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FeedStatus:
    id: int
    url: str = field(repr=False)
    title: str | None
    private: bool
    health: str
    articles: int
    failures: int
    error: str | None
    polled_at: datetime | None
    succeeded_at: datetime | None
    due_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class ClaimedFeed:
    id: int
    claims: int
    url: str = field(repr=False)
    login: str | None = field(repr=False)
    private: bool
    etag: str | None
    last_modified: str | None
    seen: list[str]
    failures: int


@dataclass(frozen=True, slots=True, kw_only=True)
class FeedContents:
    title: str | None
    etag: str | None
    last_modified: str | None
    seen: list[str]
    articles: int
    """How many were new."""


def add(cursor: Cursor, feed: NewFeed) -> bool:
    """False if its address is there already."""
    cursor.execute(_SQL["add"], asdict(feed))
    return bool(cursor.fetchall())


def renew(cursor: Cursor, feed: NewFeed, *, keep_network: bool) -> None:
    """Gives the stored feed with that address this login, network and time of its next poll."""
    cursor.execute(_SQL["renew"], asdict(feed) | {"private": feed.private and not keep_network})


def remove(cursor: Cursor, ids: Sequence[int]) -> None:
    cursor.execute(_SQL["remove"], {"ids": list(ids)})


def statuses(cursor: Cursor) -> list[FeedStatus]:
    cursor.execute(_SQL["list"])
    return [FeedStatus(**row._asdict()) for row in cursor.fetchall()]


def claim(cursor: Cursor, limit: int, *, lease: float, rest: float, open_to_a_host: int) -> list[ClaimedFeed]:
    """Leases feeds that are due, at most one of each host. That host then rests for `rest` seconds."""
    cursor.execute(_SQL["lock"])
    cursor.execute(_SQL["claim"], {"limit": limit, "lease": lease, "rest": rest, "open_to_a_host": open_to_a_host})
    return [ClaimedFeed(**row._asdict()) for row in cursor.fetchall()]


def note_success(cursor: Cursor, feed: ClaimedFeed, contents: FeedContents | None, *, wait: float) -> None:
    """`contents` is None if the feed has not changed."""
    if contents:
        cursor.execute(_SQL["note_contents"], _fence(feed) | asdict(contents))
    cursor.execute(_SQL["note_success"], _fence(feed) | {"wait": wait})


def note_failure(cursor: Cursor, feed: ClaimedFeed, error: str, *, wait: float, rest: float) -> None:
    cursor.execute(_SQL["note_failure"], _fence(feed) | {"error": error, "wait": wait, "rest": rest})


def release(cursor: Cursor, feed: ClaimedFeed) -> None:
    cursor.execute(_SQL["release"], _fence(feed))


def _fence(feed: ClaimedFeed) -> dict[str, object]:
    return {"id": feed.id, "claims": feed.claims}
