"""`run`: the stages' own steps, driven to the end with no broker."""

import logging
import multiprocessing
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from ctypes import c_bool

from gistline.domain.errors import GistlineError
from gistline.runtime.logs import configure_logs, log
from gistline.runtime.process import tune_process, usable_cores
from gistline.runtime.settings import Settings
from gistline.store import status
from gistline.store.database import CONNECTION_ERRORS, Database

_MOST_PROCESSES = 4  # each holds its own models
_ARTICLES_FOR_A_PROCESS = 300  # fewer do not repay its start
_POLL_SECONDS = 0.05
_MOST_FAILURES = 20


def catch_up(database: Database, settings: Settings, report: Callable[[str, int], None]) -> None:
    """Works until no stage has a backlog. `report` hears how many articles, then stories, are still to do.

    Other cores extract while this one clusters. Mining waits until the end, so that timing cannot change a result.
    """
    from gistline.clusterer.service import Clusterer

    processes = min(usable_cores(), _MOST_PROCESSES, _waiting(database, "clusterer") // _ARTICLES_FOR_A_PROCESS + 1)
    with _assistants(processes - 1, settings, database.url) as clustered:
        with closing(Clusterer(database)) as clusterer:
            while waiting := _waiting(database, "clusterer"):
                report("Grouping articles", waiting)
                _attempt(clusterer.step)
        report("Grouping articles", 0)
        clustered.value = True
        step = _story_step(database, settings, clustered)
        while waiting := _waiting(database, "extractor", "miner"):
            report("Mining stories", waiting)
            _attempt(step)
        report("Mining stories", 0)


def _waiting(database: Database, *stages: str) -> int:
    return sum(backlog.waiting for backlog in status.backlogs(database) if backlog.stage in stages)


def _story_step(database: Database, settings: Settings, clustered: c_bool) -> Callable[[], int]:
    from gistline.extractor.service import Extractor
    from gistline.miner.service import Miner
    from gistline.summarizer.engine import Summarizer

    extractor = Extractor(database, settings)
    miner = Miner(database, Summarizer(settings.model_dir).summarize, only_final=True)
    return lambda: extractor.step() + (miner.step() if clustered.value else 0)


def _attempt(step: Callable[[], int]) -> None:
    """A failed batch is counted in the database, which sets aside whatever keeps failing. So trying again gets on."""
    for _ in range(_MOST_FAILURES):
        try:
            if not step():
                time.sleep(_POLL_SECONDS)
            return
        except (GistlineError, *CONNECTION_ERRORS):
            raise
        except Exception as error:
            log("step.failed", level=logging.ERROR, exc_info=True)
            cause = str(error).partition("\n")[0]
    raise GistlineError(f"The work keeps failing ({cause}). The articles are stored; see the log above.")


@contextmanager
def _assistants(count: int, settings: Settings, url: str) -> Iterator[c_bool]:
    """Processes that take stories too. The flag tells them that clustering is over."""
    context = multiprocessing.get_context("spawn")
    clustered = context.RawValue(c_bool)  # it has no lock for a killed process to keep
    processes = [context.Process(target=_assist, args=(settings, url, clustered), daemon=True) for _ in range(count)]
    for process in processes:
        process.start()
    try:
        yield clustered
    finally:
        for process in processes:
            process.kill()
            process.join()


def _assist(settings: Settings, url: str, clustered: c_bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_process()
    configure_logs("run", level=logging.WARNING)
    parent = multiprocessing.parent_process()
    # The parent meets the same fault, and reports it.
    with suppress(GistlineError, *CONNECTION_ERRORS), Database(url) as database:
        step = _story_step(database, settings, clustered)
        while parent and parent.is_alive():
            _attempt(step)
