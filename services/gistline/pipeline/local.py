"""`run`: the stages' own steps, driven to the end with no broker. Only the workers import the stages."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, BrokenExecutor, wait
from contextlib import closing
from typing import TYPE_CHECKING

from gistline.domain.errors import GistlineError
from gistline.pipeline.workers import unwinding, worker_pool, workers_for
from gistline.runtime.logs import log
from gistline.runtime.settings import Settings
from gistline.store import clustering, monitoring
from gistline.store.database import Database

if TYPE_CHECKING:
    from gistline.runtime.stage import Stage

_STAGES = ("clusterer", "extractor", "miner")
_POLL_SECONDS = 0.05
_AHEAD_SECONDS = 0.25
"""Between looks for new stories during clustering. A look reads the whole backlog."""
_REPORT_SECONDS = 0.5
_MOST_FAILURES = 20


def catch_up(database: Database, settings: Settings, report: Callable[[str, int], None]) -> None:
    """Works until no stage has a backlog. `report` hears how many articles, then stories, are still to do."""
    database.transact(clustering.resume)  # The encoder may be within reach by now.
    if settings.llm_url:
        _work_and_ask(database, settings, report)
    _work(database, settings, report)


def _work_and_ask(database: Database, settings: Settings, report: Callable[[str, int], None]) -> None:
    """A story that the language model answers is queued again, perhaps when the workers have gone."""
    from gistline.runtime.llm_caller import LlmCaller
    from gistline.store.llm_questions import StoredQuestions, count_waiting

    with Database(database.url) as own, LlmCaller(settings, StoredQuestions(own)) as caller:
        _work(database, settings, report)
        caller.finish()
    if waiting := count_waiting(database):
        log("llm.unanswered", level=logging.WARNING, stories=waiting)


def _work(database: Database, settings: Settings, report: Callable[[str, int], None]) -> None:
    for _ in range(_MOST_FAILURES):
        if not (waiting := _waiting(database, *_STAGES)):
            return None
        try:
            return _share_out(database, settings, workers_for(waiting), report)
        except BrokenExecutor:
            log("worker.died", level=logging.ERROR)
    raise GistlineError("The workers keep dying, perhaps for lack of memory. The articles are stored.")


def _share_out(database: Database, settings: Settings, workers: int, report: Callable[[str, int], None]) -> None:
    """One worker clusters while the others extract, and then it joins them."""
    with worker_pool(workers) as pool:
        tasks = {pool.submit(_work_on_articles, database.url)}
        tasks |= {pool.submit(_work_on_stories, database.url, settings, clusters=False) for _ in range(workers - 1)}
        tasks.add(pool.submit(_work_on_stories, database.url, settings, clusters=True))  # once the first has ended
        while tasks:
            done, tasks = wait(tasks, _REPORT_SECONDS, FIRST_EXCEPTION)
            for task in done:
                task.result()
            report("Grouping articles", articles := _waiting(database, "clusterer"))
            if not articles:
                report("Mining stories", _waiting(database, "extractor", "miner"))


def _work_on_articles(url: str) -> None:
    with unwinding(), Database(url) as database:
        _cluster(database)


def _cluster(database: Database) -> None:
    from gistline.clusterer.service import Clusterer

    with closing(Clusterer(database)) as clusterer:
        stage = _stage("clusterer", clusterer.step)
        while _waiting(database, "clusterer"):
            _drain(stage)


def _work_on_stories(url: str, settings: Settings, *, clusters: bool) -> None:
    """Mining waits until clustering is over, so that timing cannot change a result.

    The worker that `clusters` takes any later articles: the `run` that stored them may be gone.
    """
    from gistline.checker.checker import Checker
    from gistline.extractor.service import Extractor
    from gistline.miner.service import Miner
    from gistline.summaries.engine import Summarizer

    with unwinding(), Database(url) as database:
        extractor = Extractor(database, settings)
        summarizer, uses_llm = Summarizer(Checker()), bool(settings.llm_url)
        miner = Miner(database, summarizer.summarize, summarizer.checker.check, only_final=True, uses_llm=uses_llm)
        ahead = _stage("extractor", extractor.step_ahead)
        extracting, mining = _stage("extractor", extractor.step), _stage("miner", miner.step)
        while not clusters and _waiting(database, "clusterer"):
            if not ahead.step():
                time.sleep(_AHEAD_SECONDS)
        while _waiting(database, *_STAGES):
            if clusters and _waiting(database, "clusterer"):
                _cluster(database)
            _drain(extracting, mining)


def _waiting(database: Database, *stages: str) -> int:
    return sum(backlog.waiting for backlog in monitoring.backlogs(database) if backlog.stage in stages)


def _stage(name: str, step: Callable[[], int]) -> "Stage":
    from gistline.runtime.stage import Stage

    return Stage(name, step, most_failures=_MOST_FAILURES)


def _drain(*stages: "Stage") -> None:
    """Steps until nothing more gets done, and then rests a moment."""
    while sum(stage.step() for stage in stages):
        pass
    time.sleep(_POLL_SECONDS)
