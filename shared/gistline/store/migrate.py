"""Applies the numbered SQL files in `migrations/`."""

from pathlib import Path

from gistline.domain.errors import GistlineError
from gistline.store.database import Database, queries
from gistline.store.service_roles import grant_services

MIGRATIONS = Path(__file__).parent / "migrations"
_SQL = queries("migrate")


def migrate(database: Database) -> None:
    """Brings the schema, and with it the services' rights, up to date in one transaction. Safe to run twice at once."""
    files = {int(path.name.partition("_")[0]): path for path in sorted(MIGRATIONS.glob("*.sql"))}
    with database.transaction() as cursor:
        if (encoding := cursor.connection.get_parameter_status("server_encoding")) != "UTF8":
            raise GistlineError(f"The database's encoding is {encoding}. Create one with ENCODING 'UTF8'.")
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
        if applied != files.keys():
            grant_services(cursor)
