"""Prometheus metrics, and the port that serves them beside the health probe."""

import threading
from http import HTTPStatus
from http.server import ThreadingHTTPServer

from prometheus_client import Counter, Histogram, MetricsHandler

from gistline.domain.errors import GistlineError
from gistline.runtime.health import is_healthy

_RECORDS = Counter("gistline_records", "Records that reached ingest, by what became of them", ["outcome"])
HANDLED = Counter("gistline_handled", "Articles (clusterer) or stories (later stages) finished", ["stage"])
ERRORS = Counter("gistline_errors", "Steps that failed", ["stage"])
WAKE_UPS = Counter("gistline_wake_ups", "Wake-up calls that came through the broker", ["stage"])
FALLBACKS = Counter("gistline_fallback_summaries", "Summaries stored while the summarizer did not answer")
LATENCY = Histogram(
    "gistline_article_to_summary_seconds",
    "From the arrival of the oldest article that a refresh took in, to the stored summary",
    buckets=(0.25, 0.5, 1, 2, 5, 10, 30, 60, 300, 1800),
)


def count_ingest(outcome: str, count: int = 1) -> None:
    _RECORDS.labels(outcome).inc(count)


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
        server = ThreadingHTTPServer((host, port), _Handler)
    except OSError as error:
        raise GistlineError(f"Cannot listen on {host}:{port}: {error.strerror}. Set GISTLINE_METRICS_PORT.") from error
    threading.Thread(target=server.serve_forever, name="metrics", daemon=True).start()
