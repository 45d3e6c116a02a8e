"""Applies the numbered SQL files in `migrations/`."""

from pathlib import Path

from gistline.domain.errors import GistlineError
from gistline.store.database import Cursor, Database, queries
from gistline.store.service_roles import grant_services

MIGRATIONS = Path(__file__).parent / "migrations"
_SQL = queries("migrate")


def migrate(database: Database) -> None:
    """Brings the schema, and with it the services' rights, up to date in one transaction. Safe to run twice at once."""
    database.transact(_migrate)


def skip_lost_positions(cursor: Cursor) -> None:
    """After a restore, goes on past every change's position and story's id that may have been seen since the backup."""
    cursor.execute(_SQL["skip_positions"])


def _migrate(cursor: Cursor) -> None:
    if (encoding := cursor.connection.get_parameter_status("server_encoding")) != "UTF8":
        raise GistlineError(f"The database's encoding is {encoding}. Create one with ENCODING 'UTF8'.")
    if not _pending(cursor):  # Every command comes this way, and should not have to wait for any other.
        return
    cursor.execute(_SQL["lock"])
    if not _has_ledger(cursor):
        cursor.execute(_SQL["create_ledger"])
    if pending := _pending(cursor):
        for number, path in pending.items():
            cursor.execute(path.read_text(encoding="utf-8"))
            cursor.execute(_SQL["record"], {"number": number})
        grant_services(cursor)


def _pending(cursor: Cursor) -> dict[int, Path]:
    files = {int(path.name.partition("_")[0]): path for path in sorted(MIGRATIONS.glob("*.sql"))}
    if not _has_ledger(cursor):
        return files
    cursor.execute(_SQL["applied"])
    applied = {number for (number,) in cursor.fetchall()}
    unknown = applied - files.keys()
    if unknown and min(unknown) < max(files):
        raise GistlineError(
            f"The database has migration {min(unknown)} of an unreleased Gistline, and cannot be upgraded. "
            "Restore a dump that a release wrote, or publish your articles to a new database."
        )
    if unknown:
        raise GistlineError("The database was written by a newer Gistline. Upgrade this one.")
    return {number: path for number, path in files.items() if number not in applied}


def _has_ledger(cursor: Cursor) -> bool:
    cursor.execute(_SQL["has_ledger"])
    return bool(cursor.fetchall()[0][0])
