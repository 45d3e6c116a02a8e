"""What ingest refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import msgspec

from gistline.domain.article import Reject
from gistline.store.database import Cursor, queries

_SQL = queries("rejects")


@dataclass(frozen=True, slots=True)
class KeptReject:
    number: int
    rejected_at: datetime
    place: str
    cause: str


def keep_rejects(cursor: Cursor, rejects: Sequence[Reject]) -> None:
    if rejects:
        cursor.execute(_SQL["keep"], {"rows": msgspec.json.encode(list(dict.fromkeys(rejects))).decode()})


def list_rejects(cursor: Cursor, *, numbers: Sequence[int] = (), limit: int | None = None) -> list[KeptReject]:
    """The latest `limit` of those numbered, or of all, oldest first."""
    cursor.execute(_SQL["list"], {"numbers": list(numbers) or None, "limit": limit})
    return [KeptReject(*row) for row in reversed(cursor.fetchall())]


def rejected_record(cursor: Cursor, number: int) -> str:
    cursor.execute(_SQL["record"], {"number": number})
    return "".join(record for (record,) in cursor.fetchall())


def forget_rejects(cursor: Cursor, numbers: Sequence[int]) -> None:
    cursor.execute(_SQL["forget"], {"numbers": list(numbers)})
