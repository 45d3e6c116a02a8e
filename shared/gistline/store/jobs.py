"""The work that stories wait for."""

from collections.abc import Collection

from gistline.store.database import Cursor, queries

_SQL = queries("jobs")


def request_refresh(cursor: Cursor, story_ids: Collection[int]) -> None:
    """Raises the stories' versions and queues them for the extractor. A burst leaves one job for each story."""
    cursor.execute(_SQL["request_refresh"], {"ids": list(story_ids)})
