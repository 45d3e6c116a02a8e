"""What a page of the clusterer's index is made again from."""

from collections.abc import Sequence
from typing import NamedTuple

from gistline.store.database import Cursor, queries

_SQL = queries("index_pages")


class Entries(NamedTuple):
    last_position: int | None
    """None if there were no more."""
    members: int
    entries: bytes
    sampled: list[int]
    outdated: list[int]
    """The keys of the articles of another version, which the rest leaves out."""


def entries(cursor: Cursor, language: str, page: int, version: str, after: int, limit: int) -> Entries:
    """Of the page's next articles after the position `after`."""
    given = {"language": language, "page": page, "version": version, "after": after, "limit": limit}
    cursor.execute(_SQL["entries"], given)
    last_position, members, joined, sampled, outdated = cursor.fetchall()[0]
    return Entries(last_position, members, bytes(joined or b""), sampled or [], outdated or [])


def features(cursor: Cursor, keys: Sequence[int]) -> dict[int, bytes]:
    cursor.execute(_SQL["features"], {"keys": list(keys)})
    return {key: bytes(packed) for key, packed in cursor.fetchall()}
