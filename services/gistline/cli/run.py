"""`gistline run`."""

import logging
import signal
from collections.abc import Iterable, Iterator
from itertools import islice

import typer

from gistline.cli.console import err
from gistline.cli.display import print_json, print_trending
from gistline.cli.input_report import Encoding, Files, InputReport, countdown, progress_bars
from gistline.cli.read import Json
from gistline.domain.errors import GistlineError
from gistline.domain.story import Story
from gistline.models.files import warn_of_retired
from gistline.pipeline.local import catch_up
from gistline.pipeline.workers import start_importing
from gistline.runtime.logs import configure_logs
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from gistline.store import monitoring, reading

app = typer.Typer()

_SHOWN = 20


@app.command()
def run(files: Files, json: Json = False, encoding: Encoding = "utf-8") -> None:
    """Put files through the whole pipeline, into the database, and show their stories.

    Example: gistline run monday.jsonl tuesday.jsonl.gz --json > stories.jsonl
    """
    start_importing()
    from gistline.ingest.file_reader import read_files
    from gistline.ingest.intake import store_all

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind, so that the embedded database stops too
    configure_logs("run", level=logging.WARNING)
    warn_of_retired()
    settings, input_report = Settings.from_environment(), InputReport()
    records = read_files(files, settings, encoding=encoding)
    with open_database(settings) as database:
        if monitoring.is_running(database):
            raise GistlineError("`gistline up` is running on this database. Use `gistline publish FILE --wait`.")
        with progress_bars() as progress:
            input_report.store(store_all(database, records), progress)
            catch_up(database, settings, countdown(progress))
        input_report.note_set_aside(database)
        stories = reading.stories_of_articles(database, list(input_report.keys))
        if json:
            print_json(stories)
        elif top := list(islice(_front_page(stories), _SHOWN)):
            print_trending(top, folded=True)
        else:
            err.print("These files hold no story that trends.")
    err.print(f"Articles: {input_report.tally()}.", soft_wrap=True)
    input_report.close()


def _front_page(stories: Iterable[Story]) -> Iterator[Story]:
    """Without routine stories, and with only the first of each saga."""
    sagas = set()
    for story in stories:
        if not story.routine and story.saga not in sagas:
            yield story
            if story.saga:
                sagas.add(story.saga)
