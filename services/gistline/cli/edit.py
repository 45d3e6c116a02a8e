"""`gistline edit`: an editor's lasting changes."""

import getpass
import logging
import os
import signal
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Annotated

import typer

from gistline.cli.console import complain
from gistline.cli.display import print_edit, print_json, print_queue
from gistline.cli.input_report import countdown, progress_bars
from gistline.cli.read import Json
from gistline.domain.edits import HEAVIEST, Edit, EditRequest
from gistline.domain.subject import SECTIONS
from gistline.pipeline.local import catch_up
from gistline.runtime.logs import configure_logs
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import edits, monitoring
from gistline.store.database import Database

app = typer.Typer(help="Put stories right. Every change lasts, is logged, and can be undone.")


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        return f"user {os.getuid()}"


_Id = Annotated[str, typer.Argument(metavar="ID", help="From `gistline trending`.")]
_Into = Annotated[str, typer.Argument(metavar="INTO", help="The one that keeps its id.")]
_Text = Annotated[str, typer.Argument(metavar="TEXT")]
_Source = Annotated[str, typer.Argument(metavar="SOURCE", help="Its name as articles give it, or its domain.")]
_By = Annotated[str, typer.Option(metavar="NAME", help="Who you are, for the log. By default, your login.")]


@app.command()
def summary(id: _Id, text: _Text, by: _By = "") -> None:
    """Set a story's summary: at most 8 words, or under 14 Chinese characters.

    Example: gistline edit summary 42 "Ferry strike ends"
    """
    _make(EditRequest(kind="summary", editor=by, story=id, text=text))


@app.command()
def headline(id: _Id, text: _Text, by: _By = "") -> None:
    """Set a story's headline.

    Example: gistline edit headline 42 "Calder ferry crews go back to work after a pay deal"
    """
    _make(EditRequest(kind="headline", editor=by, story=id, text=text))


@app.command()
def section(id: _Id, name: Annotated[str, typer.Argument(help=f"{', '.join(SECTIONS)}.")], by: _By = "") -> None:
    """Set a story's section.

    Example: gistline edit section 42 business
    """
    _make(EditRequest(kind="section", editor=by, story=id, text=name))


@app.command()
def hide(id: _Id, by: _By = "") -> None:
    """Hide a story, with the articles that join it later.

    Example: gistline edit hide 42
    """
    _make(EditRequest(kind="hide", editor=by, story=id))


@app.command()
def hide_event(
    id: _Id, words: Annotated[str, typer.Argument(help="A part of its text that no other event has.")], by: _By = ""
) -> None:
    """Hide one event of a story's chain.

    Example: gistline edit hide-event 42 "mayor resigns"
    """
    _make(EditRequest(kind="hide-event", editor=by, story=id, text=words))


@app.command()
def merge(id: _Id, into: _Into, by: _By = "") -> None:
    """Merge a story into another.

    Example: gistline edit merge 57 42
    """
    _make(EditRequest(kind="merge", editor=by, story=id, into=into))


@app.command()
def merge_sagas(id: _Id, into: _Into, by: _By = "") -> None:
    """Merge a saga into another.

    Example: gistline edit merge-sagas 228 168
    """
    _make(EditRequest(kind="merge-sagas", editor=by, saga=id, into=into))


@app.command()
def move(
    article: Annotated[str, typer.Argument(help="Its id, from `gistline story ID --json`.")],
    into: Annotated[str | None, typer.Argument(help="A story. Without one, the article starts a new story.")] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="If several sources use the id.")] = None,
    by: _By = "",
) -> None:
    """Move an article to another story, or to a new one.

    Example: gistline edit move invented-21 42
    """
    _make(EditRequest(kind="move", editor=by, article=article, source=source, into=into))


@app.command()
def block(source: _Source, by: _By = "") -> None:
    """Keep a source's past and future articles out of every story.

    Example: gistline edit block spam.example
    """
    _make(EditRequest(kind="block", editor=by, source=source))


@app.command()
def weigh(
    source: _Source, weight: Annotated[float, typer.Argument(help=f"From 0 to {HEAVIEST}; 1 is usual.")], by: _By = ""
) -> None:
    """Set how much a source's past and future articles add to a story's score.

    Example: gistline edit weigh "Harbour Post" 0.5
    """
    _make(EditRequest(kind="weigh", editor=by, source=source, weight=weight))


@app.command()
def undo(edit: Annotated[str, typer.Argument(help="Its number, from `gistline edit log`.")], by: _By = "") -> None:
    """Undo an edit.

    Example: gistline edit undo 7
    """
    _change(lambda database: edits.undo(database, edit, by or _login()))


@app.command()
def log(
    json: Json = False, limit: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="How many.")] = 50
) -> None:
    """Show who changed what and when, the latest first.

    Example: gistline edit log --limit 10
    """
    with _database(Settings.from_environment()) as database:
        found = edits.log(database, limit=limit)
    if json:
        print_json(found)
    elif not found:
        complain("Nothing has been edited.")
    else:
        for edit in found:
            print_edit(edit)


@app.command()
def queue(json: Json = False) -> None:
    """Show the edited stories that have moved on, and the top stories whose confidence is low.

    Setting a summary, even to the same words, takes its story off.

    Example: gistline edit queue
    """
    with _database(Settings.from_environment()) as database:
        found = edits.queue(database)
    if json:
        print_json(found.stories)
    elif found.stories:
        print_queue(found)
    else:
        complain("No story needs a review.")


def _make(request: EditRequest) -> None:
    _change(lambda database: edits.make(database, replace(request, editor=request.editor or _login())))


def _change(work: Callable[[Database], Edit]) -> None:
    settings = Settings.from_environment()
    with _database(settings) as database:
        print_edit(edit := work(database))
        if edit.article_count == 0 and not edit.undone_at:
            complain("warning: No stored article is from this source. The edit holds for any that come.")
        if edit.kind in ("merge", "move", "block") and not monitoring.is_running(database):
            _mine_again(database, settings)


def _mine_again(database: Database, settings: Settings) -> None:
    """The edit shows already. An outside database has workers of its own, which are only stopped."""
    if settings.database_url or settings.editor_database_url:
        complain("The summaries and chains will follow when Gistline next runs.")
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind, so that the embedded database stops too
    configure_logs("edit", level=logging.WARNING)
    with progress_bars() as progress:
        catch_up(database, settings, countdown(progress))


def _database(settings: Settings) -> AbstractContextManager[Database]:
    return open_database(replace(settings, database_url=settings.editor_database_url or settings.database_url))
