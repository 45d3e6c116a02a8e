"""`gistline publish`."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from gistline.cli.console import err
from gistline.cli.input_report import Encoding, Files, InputReport, countdown, progress_bars
from gistline.domain.article import Article, Item
from gistline.domain.errors import GistlineError
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import monitoring
from gistline.store.articles import backlog_is_past
from gistline.store.database import CONNECTION_ERRORS, Database

if TYPE_CHECKING:
    from gistline.ingest.intake import StoredBatch

app = typer.Typer()

_START_SECONDS = 5  # so that `gistline up & gistline publish` works
_OUTAGE_SECONDS = 60
_BACKLOG_SECONDS = 0.2


@app.command()
def publish(
    files: Files,
    wait: Annotated[bool, typer.Option("--wait", help="Return only when their stories are up to date.")] = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Send articles to a running system. Returns once they are in Postgres.

    While the backlog is past GISTLINE_BACKLOG_LIMIT, it waits.

    Example: gistline publish news.jsonl --wait
    """
    from gistline.ingest.file_reader import read_files
    from gistline.runtime.queues import Waker

    settings, input_report = Settings.from_environment(), InputReport()
    records = read_files(files, settings, encoding=encoding)
    with open_database(settings) as database, progress_bars() as progress:
        _await_system(database, _START_SECONDS, "Start it with `gistline up`, or use `gistline run FILE`.")
        with Waker(settings, database.url) as waker:
            batches = _store_within_limit(database, records, settings.backlog_limit)
            input_report.store(batches, progress, after_each=lambda: waker.wake("clusterer"))
        if wait:
            _await_stories(database, input_report.keys, countdown(progress))
            input_report.note_set_aside(database)
    err.print(f"Published {len(input_report.keys)} article{'' if len(input_report.keys) == 1 else 's'}.")
    err.print(f"Articles: {input_report.tally()}.", soft_wrap=True)
    input_report.close()


def _store_within_limit(database: Database, records: Iterable[Item], limit: int) -> Iterator["StoredBatch"]:
    """Stores the records in order. While the backlog is full it waits before an article, and before nothing else."""
    from gistline.ingest.intake import store_all

    held: list[Article] = []

    def is_full() -> bool:
        return database.transact(lambda cursor: backlog_is_past(cursor, limit))

    def until_full(stream: Iterable[Item]) -> Iterator[Item]:
        nonlocal held
        for record in stream:
            if full and isinstance(record, Article):
                held = [record]
                return
            yield record

    rest, full, told = iter(records), is_full(), False
    while True:
        stream, held = chain(held, rest), []
        for stored in store_all(database, until_full(stream)):
            yield stored
            full = is_full()
        if not held:
            return
        while full := is_full():
            if not told:
                err.print(f"Waiting: the backlog is at GISTLINE_BACKLOG_LIMIT ({limit:,} articles).")
                told = True
            time.sleep(_BACKLOG_SECONDS)
            _await_system(database, _OUTAGE_SECONDS, "Only a part is stored. Start `gistline up`, and publish again.")


def _await_system(database: Database, seconds: float, advice: str) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(*CONNECTION_ERRORS):
            if monitoring.is_running(database):
                return
        time.sleep(0.1)
    raise GistlineError(f"Gistline is not running. {advice}")


def _await_stories(database: Database, keys: Collection[int], report: Callable[[str, int], None]) -> None:
    """Waits until all are clustered, and then until each of their stories has caught up with that moment."""
    versions: dict[int, int] | None = None
    while True:
        started = time.monotonic()
        with suppress(*CONNECTION_ERRORS):
            if versions is None:
                left = monitoring.unclustered(database, keys)
                report("Grouping articles", left)
                versions = None if left else monitoring.pending_versions(database, keys)
            if versions is not None:
                versions = monitoring.still_behind(database, versions)
                report("Mining stories", len(versions))
                if not versions:
                    return
        time.sleep(0.05 + 10 * min(time.monotonic() - started, 0.2))  # looking must not slow the work
        _await_system(database, _OUTAGE_SECONDS, "The articles are stored, and `gistline up` will finish them.")
