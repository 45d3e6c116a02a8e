"""The command tree, and how errors end a command."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer
from psycopg2.errors import InsufficientPrivilege

from gistline.cli import db, edit, evaluate, feeds, prune, publish, read, rejects, run, status, summarize, train, up
from gistline.cli.console import complain, prepare_console
from gistline.domain.errors import GistlineError, first_line
from gistline.runtime.process import tune_process
from gistline.runtime.settings import misspelt_settings
from gistline.store.database import CONNECTION_ERRORS

app = typer.Typer(
    no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="markdown"
)
for module in (run, summarize, up, publish, read, status, rejects, prune):
    app.add_typer(module.app)
app.add_typer(feeds.app, name="feeds", no_args_is_help=True)
app.add_typer(edit.app, name="edit", no_args_is_help=True)
app.add_typer(db.app, name="db", no_args_is_help=True)
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="evaluate")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("gistline"))
        raise typer.Exit


@app.callback()
def gistline(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_print_version)] = False,
) -> None:
    """Groups news articles into stories, each with a short summary and a chain of events.

    Example: gistline run news.jsonl && gistline trending
    """
    for given, meant in misspelt_settings().items():
        complain(f"warning: {given} is not a setting, and is ignored. Did you mean {meant}?")
    if context.invoked_subcommand != "train":
        tune_process()


def main() -> None:
    prepare_console()
    try:
        app(prog_name="gistline")
    except GistlineError as error:
        complain(f"error: {error}")
        sys.exit(2)
    except InsufficientPrivilege:
        complain("error: This database role may not do that. Give GISTLINE_DATABASE_URL as the database's owner.")
        sys.exit(2)
    except CONNECTION_ERRORS as error:
        complain(f"error: The database failed ({first_line(error)}). What was stored is safe; run the command again.")
        sys.exit(3)
    except OSError as error:  # such as a full disk. Python's own status, 1, would say that the rest was processed
        complain(f"error: {error}.")
        sys.exit(2)
