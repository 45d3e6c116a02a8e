"""Articles, their tombstones, and the arrivals that wait for the clusterer."""

from collections.abc import Collection, Sequence

import msgspec

from gistline.domain.article import Article, Retraction
from gistline.store.database import Cursor, queries

_SQL = queries("articles")


def lock_and_load(
    cursor: Cursor, identities: Collection[str]
) -> tuple[dict[str, Article | Retraction], dict[str, int]]:
    """The stored state and key of each identity that has one. All are locked, stored or not."""
    cursor.execute(_SQL["lock"], {"identities": list(identities)})
    cursor.execute(_SQL["load"], {"identities": list(identities)})
    held: dict[str, Article | Retraction] = {}
    keys = {}
    for row in cursor.fetchall():
        columns = row._asdict()
        identity = columns["identity"]
        keys[identity] = columns.pop("key")
        held[identity] = (
            Retraction(identity=identity, id=columns["id"]) if columns.pop("retracted") else Article(**columns)
        )
    return held, keys


def save(cursor: Cursor, states: Sequence[Article | Retraction]) -> dict[str, int]:
    """Writes each state over its identity's row, and gives the keys."""
    keys: dict[str, int] = {}
    for statement, kind in (("save", Article), ("retract", Retraction)):
        if rows := [state for state in states if isinstance(state, kind)]:
            cursor.execute(_SQL[statement], {"rows": msgspec.json.encode(rows).decode()})
            keys |= {row[0]: row[1] for row in cursor.fetchall()}
    return keys


def add_arrivals(cursor: Cursor, arrivals: Sequence[tuple[int, str]]) -> None:
    """Each is an article's key and a language."""
    if arrivals:
        keys, languages = zip(*arrivals, strict=True)
        cursor.execute(_SQL["add_arrivals"], {"keys": list(keys), "languages": list(languages)})


def backlog_is_past(cursor: Cursor, limit: int) -> bool:
    cursor.execute(_SQL["backlog_is_past"], {"limit": limit})
    return bool(cursor.fetchall()[0][0])
