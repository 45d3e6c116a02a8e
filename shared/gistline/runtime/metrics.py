"""Prometheus metrics, and the port that serves them beside the health probe."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from http.server import ThreadingHTTPServer

from prometheus_client import REGISTRY, Counter, Gauge, Histogram, MetricsHandler
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from gistline.domain.errors import GistlineError
from gistline.runtime.health import is_healthy
from gistline.runtime.listening import listen
from gistline.store.database import CONNECTION_ERRORS, Database
from gistline.store.monitoring import backlogs

RECORDS = Counter("gistline_records", "Records that reached ingest, by what became of them", ["outcome"])
HANDLED = Counter("gistline_handled", "Articles (clusterer) or stories (later stages) finished", ["stage"])
ERRORS = Counter("gistline_errors", "Steps that failed", ["stage"])
WAKE_UPS = Counter("gistline_wake_ups", "Wake-up calls that came through the broker", ["stage"])
FALLBACKS = Counter("gistline_fallback_summaries", "Summaries stored while the summarizer did not answer")
LLM_CALLS = Counter("gistline_llm_calls", "Calls to the language model, by how they ended", ["outcome"])
FEED_POLLS = Counter("gistline_feed_polls", "Polls of feeds, by how they ended", ["outcome"])
FEEDS = Gauge("gistline_feeds", "Feeds, by their health", ["health"])
LATENCY = Histogram(
    "gistline_article_to_summary_seconds",
    "From the arrival of a story's latest article to its stored summary",
    buckets=(0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800),
)


class _BacklogCollector(Collector):
    def __init__(self, database_url: str) -> None:
        self._url = database_url

    def collect(self) -> Iterator[GaugeMetricFamily]:
        waiting = GaugeMetricFamily("gistline_backlog", "Articles or stories that wait", labels=["stage"])
        aside = GaugeMetricFamily("gistline_set_aside", "Work that failed too often to retry", labels=["stage"])
        oldest = GaugeMetricFamily("gistline_longest_wait_seconds", "Age of the oldest waiting work", labels=["stage"])
        with suppress(*CONNECTION_ERRORS), Database(self._url) as database:
            for backlog in backlogs(database):
                waiting.add_metric([backlog.stage], backlog.waiting)
                aside.add_metric([backlog.stage], backlog.set_aside)
                oldest.add_metric([backlog.stage], backlog.longest_wait_seconds)
        yield from (waiting, aside, oldest)


def export_backlog(database_url: str) -> None:
    """Has this process report every stage's backlog, so that a stage with no worker is seen too."""
    REGISTRY.register(_BacklogCollector(database_url))


class _Handler(MetricsHandler):
    timeout = 10

    def do_GET(self) -> None:
        if self.path == "/healthz":
            self.send_response(HTTPStatus.OK if is_healthy() else HTTPStatus.SERVICE_UNAVAILABLE)
            self.end_headers()
        else:
            super().do_GET()


def serve_metrics(host: str, port: int) -> None:
    """Answers `/metrics` and `/healthz` until the process ends."""
    try:
        listener = listen(host, port)
    except OSError as error:
        raise GistlineError(f"Cannot listen on {host}:{port}: {error.strerror}. Set GISTLINE_METRICS_PORT.") from error
    server = ThreadingHTTPServer((host, port), _Handler, bind_and_activate=False)
    server.socket.close()
    server.socket = listener
    threading.Thread(target=server.serve_forever, name="metrics", daemon=True).start()
