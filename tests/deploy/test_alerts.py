import threading
from http.server import HTTPServer

from prometheus_client import REGISTRY, CollectorRegistry, Gauge, MetricsHandler

from gistline.runtime import metrics
from tests.deploy.programs import ROOT
from tests.deploy.prometheus import ALERTS, prometheus
from tests.rabbitmq import free_port


def test_every_alert_is_raised_by_a_system_where_all_goes_wrong(tmp_path):
    """The counters are the services' own. The two gauges stand in for the database's."""
    registry = CollectorRegistry()
    registry.register(REGISTRY)
    for name in ("gistline_longest_wait_seconds", "gistline_set_aside"):
        Gauge(name, "", ["stage"], registry=registry).labels("miner").set(301)

    def all_raised():
        metrics.ERRORS.labels("miner").inc()
        metrics.FEEDS.labels("failing").set(1)
        metrics.FALLBACKS.inc()
        metrics.LATENCY.observe(100)
        metrics.RECORDS.labels("rejected").inc()
        return server.raised() == ALERTS.keys()

    with HTTPServer(("127.0.0.1", 0), MetricsHandler.factory(registry)) as exporter:
        threading.Thread(target=exporter.serve_forever, daemon=True).start()
        with prometheus(tmp_path, {"miner": exporter.server_port, "web": free_port()}) as server:
            server.until(all_raised, seconds=60)
        exporter.shutdown()


def test_the_manual_says_what_to_do_about_every_alert():
    manual = (ROOT / "docs/operating.md").read_text()
    assert [alert for alert in ALERTS if f"| `{alert}` |" not in manual] == []
