"""The locks by which clusterers lead languages and count each other. They last as long as the connection."""

from collections.abc import Sequence

from gistline.store.database import Cursor, queries

_SQL = queries("leaders")


def join(cursor: Cursor, silence_seconds: float, *, as_replica: bool) -> None:
    """From now on the server closes the connection after `silence_seconds` unused."""
    cursor.execute(_SQL["set_timeouts"], {"milliseconds": round(silence_seconds * 1000)})
    if as_replica:
        cursor.execute(_SQL["join_replicas"])


def end_stuck(cursor: Cursor, silence_seconds: float) -> None:
    cursor.execute(_SQL["end_stuck"], {"seconds": silence_seconds})


def census(cursor: Cursor, wanted: Sequence[str]) -> tuple[int, int]:
    """The number of replicas, and of the languages that are `wanted` or that have a leader."""
    cursor.execute(_SQL["census"], {"wanted": list(wanted)})
    replicas, languages = cursor.fetchall()[0]
    return replicas, languages


def try_to_lead(cursor: Cursor, language: str) -> bool:
    cursor.execute(_SQL["try_to_lead"], {"language": language})
    return bool(cursor.fetchall()[0][0])


def give_up(cursor: Cursor, language: str) -> None:
    cursor.execute(_SQL["give_up"], {"language": language})
