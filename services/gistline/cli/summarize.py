"""`gistline summarize`."""

import logging
import signal
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from gistline.cli.console import out
from gistline.cli.display import print_json, print_story
from gistline.cli.input_report import Encoding, Files, InputReport, progress_bars
from gistline.cli.read import Json
from gistline.domain.article import Article, Reject
from gistline.models.files import warn_of_retired
from gistline.pipeline.workers import start_importing
from gistline.runtime.logs import configure_logs
from gistline.runtime.settings import Settings

if TYPE_CHECKING:
    from gistline.pipeline.grouped import GroupStory

app = typer.Typer()


@app.command()
def summarize(files: Files, json: Json = False, encoding: Encoding = "utf-8") -> None:
    """Give a summary and a chain for articles already grouped by their `group` field. Uses no database.

    Example: gistline summarize grouped.jsonl --json
    """
    start_importing()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # unwind, so that the workers' files are removed
    configure_logs("summarize", level=logging.WARNING)
    warn_of_retired()
    settings, input_report = Settings.from_environment(), InputReport()
    groups = read_groups(files, settings, input_report, encoding=encoding)
    stories = mine_groups(groups, settings, input_report)
    if json:
        print_json(stories)
    else:
        for story in stories:
            print_story(story)
            out.print()
    input_report.close()


def mine_groups(
    groups: Mapping[str, Sequence[Article]], settings: Settings, input_report: InputReport
) -> "list[GroupStory]":
    from gistline.pipeline.grouped import summarize_groups

    with progress_bars() as progress:
        stories = summarize_groups(groups, settings, lambda failure: input_report.note([failure]))
        return list(progress.track(stories, len(groups), description="Mining stories"))


def read_groups(
    files: Sequence[Path], settings: Settings, input_report: InputReport, *, encoding: str = "utf-8"
) -> dict[str, list[Article]]:
    from gistline.domain.language_codes import is_language
    from gistline.ingest.file_reader import read_files
    from gistline.ingest.revisions import revise_all

    articles, rejects = revise_all(read_files(files, settings, encoding=encoding))
    groups, unsupported = defaultdict(list), []
    for article in articles:
        if article.group is None:
            cause = "no `group`; add one, or use `gistline run`, which finds the groups itself"
            rejects.append(Reject(place=article.place, cause=cause, record=""))
        elif is_language(article.language):
            groups[article.group].append(article)
        else:
            unsupported.append(article)
    input_report.note(rejects, unsupported)
    return groups
