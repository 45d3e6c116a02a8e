"""Each service as a process. Imports are inside the functions, so that a process loads only its own service."""

import logging
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from importlib import import_module

from gistline.runtime.logs import configure_logs, log
from gistline.runtime.metrics import serve_metrics
from gistline.runtime.settings import Settings
from gistline.runtime.shutdown import stop_signal
from gistline.runtime.system import DatabaseUnavailable, announce, open_database
from gistline.store.database import Database

_SUMMARIZER_START_SECONDS = 15


def serve(name: str, settings: Settings) -> None:
    """Runs one service until SIGTERM, which lets it finish the batch in hand."""
    stop = stop_signal()
    configure_logs(name)
    announce(name)
    if settings.metrics_port:
        serve_metrics(settings.metrics_host, settings.metrics_port)
    log("service.start")
    if name == "summarizer":
        _summarizer(settings, stop)
    else:
        while not stop.is_set():
            try:
                with open_database(settings) as database:
                    _ON_DATABASE[name](settings, database, stop)
            except DatabaseUnavailable as error:  # exiting would add an orchestrator's back-off to the outage
                log("database.unavailable", level=logging.ERROR, error=str(error))
                stop.wait(1)
    log("service.stop")


def _ingest(settings: Settings, database: Database, stop: threading.Event) -> None:
    from gistline.ingest.service import serve
    from gistline.runtime.metrics import export_backlog

    export_backlog(database.url)
    serve(settings, database.url, stop)


def _feeds(settings: Settings, database: Database, stop: threading.Event) -> None:
    from gistline.ingest.feeds.service import serve

    serve(settings, database.url, stop)


def _clusterer(settings: Settings, database: Database, stop: threading.Event) -> None:
    from gistline.clusterer.service import Clusterer
    from gistline.runtime.stage import Stage
    from gistline.runtime.worker import work

    with closing(Clusterer(database, is_replica=True)) as clusterer:
        work("clusterer", clusterer.step, settings, database.url, stop, spare=Stage("describer", clusterer.describe))


def _extractor(settings: Settings, database: Database, stop: threading.Event) -> None:
    from gistline.extractor.service import Extractor
    from gistline.runtime.worker import work

    _import_spacy_without_torch()
    extractor = Extractor(database, settings, waits_for_models=True)
    work("extractor", extractor.step, settings, database.url, stop)


def _import_spacy_without_torch() -> None:
    """spaCy imports torch wherever it finds it, which takes seconds and 130 MB. Its small models never use it."""
    if "torch" not in sys.modules:
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("gistline.parsing.spacy_parser")
        finally:
            del sys.modules["torch"]


def _miner(settings: Settings, database: Database, stop: threading.Event) -> None:
    from gistline.miner.remote_summaries import RemoteSummaries
    from gistline.miner.service import Miner
    from gistline.runtime.llm_caller import LlmCaller
    from gistline.runtime.worker import work
    from gistline.store.llm_questions import StoredQuestions

    summaries = RemoteSummaries(settings)
    miner = Miner(database, summaries.summarize, summaries.check, uses_llm=bool(settings.llm_url))
    # When both start together, a short wait spares the first stories a fallback summary.
    deadline = time.monotonic() + _SUMMARIZER_START_SECONDS
    while not summaries.is_back() and time.monotonic() < deadline and not stop.wait(0.1):
        pass

    def step() -> int:
        if not (finished := miner.step()):
            summaries.catch_up(database)
        return finished

    with Database(database.url) as own, LlmCaller(settings, StoredQuestions(own)):
        work("miner", step, settings, database.url, stop)


def _summarizer(settings: Settings, stop: threading.Event) -> None:
    from gistline.summarizer.service import serve

    serve(settings, stop)


def _web(settings: Settings, database: Database, stop: threading.Event) -> None:
    from gistline.web.server import serve

    serve(settings, database.url, stop)


_ON_DATABASE: dict[str, Callable[[Settings, Database, threading.Event], None]] = {
    "ingest": _ingest,
    "clusterer": _clusterer,
    "extractor": _extractor,
    "miner": _miner,
    "web": _web,
    "feeds": _feeds,
}
