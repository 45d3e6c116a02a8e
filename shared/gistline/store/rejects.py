"""What ingest refused."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

import msgspec

from gistline.domain.article import Reject
from gistline.store.database import Cursor, queries

_SQL = queries("rejects")


@dataclass(frozen=True, slots=True)
class StoredReject:
    number: int
    rejected_at: datetime
    place: str
    cause: str


def keep_rejects(cursor: Cursor, rejects: Mapping[Reject, Sequence[str]]) -> None:
    """Each comes with the names of the articles in it, by which `rejects_named` finds it."""
    if rejects:
        rows = [asdict(one) | {"names": names} for one, names in rejects.items()]
        cursor.execute(_SQL["keep"], {"rows": msgspec.json.encode(rows).decode()})


def rejects_named(cursor: Cursor, names: Collection[str]) -> list[tuple[int, str]]:
    """Each one's number and record."""
    cursor.execute(_SQL["named"], {"names": list(names)})
    return [(number, record) for number, record in cursor.fetchall()]


def unnamed_rejects(cursor: Cursor) -> dict[int, str]:
    """The records of a few rejects from before rejects had names, by number."""
    cursor.execute(_SQL["unnamed"])
    return dict(cursor.fetchall())


def name_rejects(cursor: Cursor, names: Mapping[int, Sequence[str]]) -> None:
    rows = [{"number": number, "names": own} for number, own in names.items()]
    cursor.execute(_SQL["name"], {"rows": msgspec.json.encode(rows).decode()})


def list_rejects(cursor: Cursor, *, numbers: Sequence[int] = (), limit: int | None = None) -> list[StoredReject]:
    """The latest `limit` of those numbered, or of all, oldest first."""
    cursor.execute(_SQL["list"], {"numbers": list(numbers) or None, "limit": limit})
    return [StoredReject(*row) for row in reversed(cursor.fetchall())]


def rejected_record(cursor: Cursor, number: int) -> str:
    cursor.execute(_SQL["record"], {"number": number})
    return "".join(record for (record,) in cursor.fetchall())


def forget_rejects(cursor: Cursor, numbers: Sequence[int]) -> None:
    cursor.execute(_SQL["forget"], {"numbers": list(numbers)})
