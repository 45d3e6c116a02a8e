"""Applies the numbered SQL files in `migrations/`."""

from pathlib import Path

from gistline.domain.errors import GistlineError
from gistline.store.database import Database, queries

MIGRATIONS = Path(__file__).parent / "migrations"
_SQL = queries("migrate")


def migrate(database: Database) -> None:
    """Brings the schema up to date in one transaction. Safe to run twice at once."""
    files = {int(path.name.partition("_")[0]): path for path in sorted(MIGRATIONS.glob("*.sql"))}
    with database.transaction() as cursor:
        cursor.execute(_SQL["lock"])
        cursor.execute(_SQL["has_ledger"])
        if not cursor.fetchall()[0][0]:
            cursor.execute(_SQL["create_ledger"])
        cursor.execute(_SQL["applied"])
        applied = {number for (number,) in cursor.fetchall()}
        if applied - files.keys():
            raise GistlineError("The database was written by a newer Gistline. Upgrade this one.")
        for number, path in files.items():
            if number not in applied:
                cursor.execute(path.read_text(encoding="utf-8"))
                cursor.execute(_SQL["record"], {"number": number})
