"""The feeds that are polled, and the leases by which pollers share them."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from gistline.store.database import Cursor, queries

_SQL = queries("feeds")
HEALTHS = ("new", "ok", "late", "failing")


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredAddress:
    url: str
    """Without its login, and with any key in it masked."""
    encrypted_url: str
    """Empty if `url` is the whole address."""
    encrypted_login: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class NewFeed:
    host: str
    private: bool
    title: str | None = None
    wait: float = 0
    """Seconds until it may be polled."""


@dataclass(frozen=True, slots=True, kw_only=True)
class FeedStatus:
    id: int
    url: str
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
class ClaimedFeed(StoredAddress):
    id: int
    claims: int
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


def add(cursor: Cursor, address: StoredAddress, feed: NewFeed) -> bool:
    """False if its address is there already."""
    cursor.execute(_SQL["add"], asdict(address) | asdict(feed))
    return bool(cursor.fetchall())


def renew(cursor: Cursor, address: StoredAddress, feed: NewFeed, *, keep_network: bool) -> None:
    """Gives the stored feed with that address this login, network and time of its next poll."""
    cursor.execute(_SQL["renew"], asdict(address) | asdict(feed) | {"private": feed.private and not keep_network})


def find(cursor: Cursor, address: StoredAddress) -> int | None:
    cursor.execute(_SQL["find"], asdict(address))
    return next((id for (id,) in cursor), None)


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
