"""Connections, transactions and named SQL."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self, TypeAlias

import psycopg2
import psycopg2.extensions
from psycopg2.errors import ReadOnlySqlTransaction
from psycopg2.extras import NamedTupleCursor

Cursor: TypeAlias = NamedTupleCursor

CONNECTION_ERRORS = (psycopg2.OperationalError, psycopg2.InterfaceError, ReadOnlySqlTransaction)
"""Faults of the server or the way to it, which say nothing against the work in hand."""

TIMEOUTS: dict[str, Any] = {
    "connect_timeout": 10,
    # Notice within about 20 seconds a server that vanished without closing the connection.
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "keepalives_count": 3,
    "tcp_user_timeout": 20_000,
}


class Database:
    """One connection, opened on first use and again after it is lost. For one thread at a time."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._connection: psycopg2.extensions.connection | None = None

    @contextmanager
    def transaction(self) -> Iterator[Cursor]:
        """Commits when the block ends, and rolls back when it raises."""
        if self._connection is None or self._connection.closed:
            self._connection = self._connect()
        connection = self._connection
        try:
            with connection.cursor(cursor_factory=NamedTupleCursor) as cursor:
                yield cursor
            connection.commit()
        except ReadOnlySqlTransaction:  # after a failover; a new connection may reach the new primary
            connection.close()
            raise
        except BaseException:
            with suppress(*CONNECTION_ERRORS):  # on a lost connection, the first error is the one that says why
                connection.rollback()
            raise

    def _connect(self) -> psycopg2.extensions.connection:
        connection = psycopg2.connect(
            self.url, fallback_application_name="gistline", client_encoding="utf8", **TIMEOUTS
        )
        with connection, connection.cursor() as cursor:
            # Every query is short, and compiling one takes longer than running it.
            cursor.execute("set search_path = gistline; set timezone = 'UTC'; set jit = off")
        return connection

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@cache
def queries(topic: str) -> dict[str, str]:
    """The statements of `sql/TOPIC.sql`, each under the name in the `-- name: NAME` line above it."""
    text = (Path(__file__).parent / "sql" / f"{topic}.sql").read_text(encoding="utf-8")
    _, *parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))
