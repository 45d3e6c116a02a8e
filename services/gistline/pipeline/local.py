"""`run`: the stages' own steps, driven to the end with no broker."""

import logging
import multiprocessing
import multiprocessing.synchronize
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress

from gistline.domain.errors import GistlineError
from gistline.runtime.cores import usable_cores
from gistline.runtime.logs import configure_logs, log
from gistline.runtime.settings import Settings
from gistline.store import status
from gistline.store.database import CONNECTION_ERRORS, Database

_MOST_PROCESSES = 4  # each holds its own models
_ARTICLES_FOR_A_PROCESS = 300  # fewer do not repay its start
_POLL_SECONDS = 0.05


def catch_up(database: Database, settings: Settings, report: Callable[[str, int], None]) -> None:
    """Works until no stage has a backlog. `report` hears how many articles, then stories, are still to do.

    All articles are clustered first, so that each story is mined once.
    """
    from gistline.clusterer.service import Clusterer

    processes = min(usable_cores(), _MOST_PROCESSES, _waiting(database, "clusterer") // _ARTICLES_FOR_A_PROCESS + 1)
    with _assistants(processes - 1, settings, database.url) as clustered:
        with closing(Clusterer(database)) as clusterer:
            while waiting := _waiting(database, "clusterer"):
                report("Grouping articles", waiting)
                _attempt(clusterer.step)
        report("Grouping articles", 0)
        clustered.set()
        step = _story_step(database, settings)
        while waiting := _waiting(database, "extractor", "miner"):
            report("Mining stories", waiting)
            _attempt(step)
        report("Mining stories", 0)


def _waiting(database: Database, *stages: str) -> int:
    return sum(backlog.waiting for backlog in status.backlogs(database) if backlog.stage in stages)


def _story_step(database: Database, settings: Settings) -> Callable[[], int]:
    from gistline.extractor.service import Extractor
    from gistline.miner.service import Miner
    from gistline.summarizer.engine import Summarizer

    extractor, miner = Extractor(database, settings), Miner(database, Summarizer(settings.model_dir).summarize)
    return lambda: extractor.step() + miner.step()


def _attempt(step: Callable[[], int]) -> None:
    """A failed batch is counted in the database, which sets aside whatever keeps failing."""
    try:
        if not step():
            time.sleep(_POLL_SECONDS)
    except (GistlineError, *CONNECTION_ERRORS):
        raise
    except Exception:
        log("step.failed", level=logging.ERROR, exc_info=True)
        time.sleep(_POLL_SECONDS)


@contextmanager
def _assistants(count: int, settings: Settings, url: str) -> Iterator[multiprocessing.synchronize.Event]:
    """Processes that load their models at once, and take stories from when the event is set."""
    context = multiprocessing.get_context("spawn")
    clustered = context.Event()
    processes = [context.Process(target=_assist, args=(settings, url, clustered), daemon=True) for _ in range(count)]
    for process in processes:
        process.start()
    try:
        yield clustered
    finally:
        for process in processes:
            process.kill()
            process.join()


def _assist(settings: Settings, url: str, clustered: multiprocessing.synchronize.Event) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    configure_logs("run", level=logging.WARNING)
    parent = multiprocessing.parent_process()
    # The parent meets the same fault, and reports it.
    with suppress(GistlineError, *CONNECTION_ERRORS), Database(url) as database:
        step = _story_step(database, settings)
        while parent and parent.is_alive():
            if clustered.wait(1):
                _attempt(step)
