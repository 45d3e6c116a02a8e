"""Articles, their tombstones, and the arrivals that wait for the clusterer."""

from collections.abc import Sequence
from dataclasses import fields

import msgspec

from gistline.domain.article import Article, Lookup, Tombstone
from gistline.store.database import Cursor, queries

_SQL = queries("articles")


def lock_and_load(cursor: Cursor, lookup: Lookup, latest: int) -> tuple[list[Article | Tombstone], dict[str, int]]:
    """What the lookup finds, oldest first, and the key of each identity. Its names are locked, stored or not.

    Of the articles that share an identity or a title, only the `latest` are read.
    """
    given = {field.name: _json(list(getattr(lookup, field.name))) for field in fields(lookup)}
    cursor.execute(_SQL["lock"], given)
    cursor.execute(_SQL["load"], given | {"latest": latest})
    states: list[Article | Tombstone] = []
    keys = {}
    for row in cursor.fetchall():
        columns = row._asdict()
        columns["names"], columns["tags"] = tuple(columns["names"]), tuple(columns["tags"])
        keys[columns["identity"]] = columns.pop("key")
        retracted, outline = columns.pop("retracted"), columns.pop("outline")
        if retracted:
            states.append(msgspec.convert(columns | {"outline": outline}, Tombstone))
        else:
            states.append(Article(**columns))
    return states, keys


def save(cursor: Cursor, states: Sequence[Article | Tombstone]) -> dict[str, int]:
    """Writes each state over its identity's row, and gives the keys."""
    keys: dict[str, int] = {}
    for statement, kind in (("save", Article), ("retract", Tombstone)):
        if rows := [state for state in states if isinstance(state, kind)]:
            cursor.execute(_SQL[statement], {"rows": _json(rows)})
            keys |= {row[0]: row[1] for row in cursor.fetchall()}
    return keys


def erase_from_stories(cursor: Cursor, keys: Sequence[int]) -> None:
    """Erases what was made from these articles' earlier text. See `erase_story` in the migrations."""
    cursor.execute(_SQL["erase_from_stories"], {"keys": list(keys)})


def add_arrivals(cursor: Cursor, arrivals: Sequence[tuple[int, str]]) -> None:
    """Each is an article's key and a language."""
    if arrivals:
        keys, languages = zip(*arrivals, strict=True)
        cursor.execute(_SQL["add_arrivals"], {"keys": list(keys), "languages": list(languages)})


def backlog_is_past(cursor: Cursor, limit: int) -> bool:
    cursor.execute(_SQL["backlog_is_past"], {"limit": limit})
    return bool(cursor.fetchall()[0][0])


def _json(value: object) -> str:
    """Sets are sorted, so that the order of an outline's hashes says nothing."""
    return msgspec.json.encode(value, order="deterministic").decode()
