"""`gistline rejects`: what ingest refused, and another try for it."""

import json
from typing import Annotated

import typer

from gistline.cli.console import complain, err, out
from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store.database import Database
from gistline.store.rejects import StoredReject, forget_rejects, list_rejects, rejected_record

app = typer.Typer()

_LISTED = 50


@app.command()
def rejects(
    numbers: Annotated[list[int] | None, typer.Argument(help="Only these rejects.", min=1, max=2**63 - 1)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a reject, with its record.")] = False,
    records: Annotated[bool, typer.Option("--records", help="Only the records, to edit and publish.")] = False,
    resend: Annotated[bool, typer.Option("--resend", help="Send them again, and forget those that pass.")] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Delete them.")] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, max=10**9, help=f"Only the latest N. The plain list shows {_LISTED}.")
    ] = None,
) -> None:
    """List the records that were refused and why, or send them again.

    Example: gistline rejects --records 7 | sed 's|05/03/2026|2026-03-05|' | gistline publish -
    """
    modes = as_json + records + resend + forget
    if modes > 1:
        raise GistlineError("Give only one of --json, --records, --resend and --forget.")
    settings = Settings.from_environment()
    with open_database(settings) as database:
        with database.transaction() as cursor:
            found = list_rejects(cursor, numbers=numbers or (), limit=limit or (None if modes or numbers else _LISTED))
            if not limit and (missing := set(numbers or ()) - {kept.number for kept in found}):
                raise GistlineError(f"There is no reject {min(missing)}. `gistline rejects` lists them.")
            if forget:
                forget_rejects(cursor, [kept.number for kept in found])
        if forget:
            err.print(f"Forgot {len(found):,}.")
        elif resend:
            _resend(database, found, settings)
        elif as_json or records:
            _print_records(database, found, as_json=as_json)
        else:
            _print_list(found, more=not limit and len(found) == _LISTED)


def _print_list(found: list[StoredReject], *, more: bool) -> None:
    for kept in found:
        out.print(f"{kept.number:>5}  {kept.rejected_at:%Y-%m-%d %H:%M}  {kept.place}: {kept.cause}", soft_wrap=True)
    if not found:
        err.print("Nothing has been rejected.")
    elif more:
        err.print(f"These are the latest {_LISTED}. --limit shows more.")


def _print_records(database: Database, found: list[StoredReject], *, as_json: bool) -> None:
    from gistline.ingest.cleaning import one_line

    for kept in found:
        with database.transaction() as cursor:
            record = rejected_record(cursor, kept.number)
        if as_json:
            fields = {"number": kept.number, "rejected_at": kept.rejected_at.isoformat(), "place": kept.place}
            print(json.dumps(fields | {"cause": kept.cause, "record": record}))
        elif record:
            typer.echo(one_line(record).encode())  # UTF-8 whatever the locale, since `publish` reads it back


def _resend(database: Database, found: list[StoredReject], settings: Settings) -> None:
    from gistline.ingest.resending import resend

    refused = 0
    for kept in found:
        again = resend(database, kept, settings)
        refused += bool(again)
        for reject in again:
            complain(f"{reject.place}: {reject.cause}")
    err.print(f"{len(found) - refused:,} accepted, {refused:,} still refused.")
    if refused:
        raise typer.Exit(1)
