"""`gistline db url` and `gistline db migrate`."""

from typing import Annotated

import psycopg2
import typer

from gistline.cli.console import err
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store.migrate import skip_lost_positions
from gistline.store.reader_role import reader_url
from gistline.store.service_roles import grant_services

app = typer.Typer(help="Connect apps to the database, and keep its schema up to date.")

# From the environment, since other users can read a command line.
Password = Annotated[str | None, typer.Option(envvar="GISTLINE_READER_PASSWORD", hidden=True)]


@app.command()
def url(password: Password = None) -> None:
    """Print a connection string for the reader role, which sees the gistline_api schema and nothing else.

    Makes the role if need be. On an outside server, GISTLINE_READER_PASSWORD sets its password.

    Example: psql "$(gistline db url)" -c "select summary from gistline_api.trending limit 5"
    """
    settings = Settings.from_environment()
    with open_database(settings) as database:
        address = reader_url(database, password)
    typer.echo(address)
    if settings.database_url and not password:
        err.print("The string holds no password. To set one, run this again with GISTLINE_READER_PASSWORD.")
    elif not settings.database_url:
        try:
            psycopg2.connect(address).close()
        except psycopg2.OperationalError:
            err.print("The embedded database is not running now. Start `gistline up`, then connect.")


@app.command()
def migrate(
    restored: Annotated[
        bool, typer.Option("--restored", help="After a restore: use no story's id or change's position again.")
    ] = False,
    password: Password = None,
) -> None:
    """Bring the schema, and the rights of the services' roles, up to date. Safe to run twice at once.

    With GISTLINE_READER_PASSWORD, also sets up the reader role.

    Example: GISTLINE_DATABASE_URL=postgresql://gistline@db/gistline gistline db migrate
    """
    with open_database(Settings.from_environment()) as database:
        with database.transaction() as cursor:  # for roles that were made after the last migration
            roles = grant_services(cursor)
        if restored:
            database.transact(skip_lost_positions)
        for role in roles:
            err.print(f"Granted {role} its rights.")
        if password:
            reader_url(database, password)
    err.print("The schema is up to date.")
