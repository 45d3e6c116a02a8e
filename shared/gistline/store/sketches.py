"""The sketches of stories, which sagas and links are found by."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gistline.store.clustering import columns_of
from gistline.store.database import Cursor, queries

_SQL = queries("sketches")


class SketchRow(NamedTuple):
    story_id: int
    cluster_id: int
    page: int
    size: int
    outlet: str
    published: float
    kept_until: float
    sketch: bytes


def write(cursor: Cursor, language: str, version: str, rows: Sequence[SketchRow]) -> None:
    if rows:
        cursor.execute(_SQL["write"], {"language": language, "version": version, **columns_of(rows)})


def move(cursor: Cursor, clusters: Mapping[int, int]) -> None:
    """`clusters` is by story."""
    if clusters:
        cursor.execute(_SQL["move"], {"stories": list(clusters), "clusters": list(clusters.values())})


def latest(cursor: Cursor, language: str, version: str, *, several_outlets: bool, limit: int) -> Iterator[SketchRow]:
    """Those that are kept longest. Fetched in parts, so that the session is never silent for long."""
    cursor.execute(_SQL["open"], {"language": language, "version": version, "several": several_outlets, "limit": limit})
    while True:
        cursor.execute(_SQL["fetch"])
        if not (rows := cursor.fetchall()):
            break
        yield from map(SketchRow._make, rows)
    cursor.execute(_SQL["close"])
