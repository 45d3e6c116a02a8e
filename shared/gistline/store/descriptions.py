"""The descriptions that clusterers make of waiting articles for each other."""

from collections.abc import Sequence
from typing import NamedTuple

from gistline.store.clustering import MAX_ATTEMPTS, columns_of
from gistline.store.database import Cursor, queries

_SQL = queries("descriptions")


class Claimed(NamedTuple):
    position: int
    title: str
    text: str


class DescriptionRow(NamedTuple):
    position: int
    basis: int
    description: bytes


def claim(cursor: Cursor, language: str, *, skip: int, among: int, limit: int, characters: int) -> list[Claimed]:
    """The first that nobody has begun, `among` so many arrivals after the first `skip`."""
    given = {"language": language, "skip": skip, "among": among, "limit": limit, "characters": characters}
    cursor.execute(_SQL["claim"], given | {"tries": MAX_ATTEMPTS})
    return list(map(Claimed._make, cursor.fetchall()))


def write(cursor: Cursor, rows: Sequence[DescriptionRow]) -> None:
    cursor.execute(_SQL["write"], columns_of(rows))
