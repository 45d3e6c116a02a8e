"""A real Prometheus on loopback, with the component's alert rules."""

import json
from contextlib import contextmanager
from urllib.parse import urlencode

import yaml

from tests.deploy.programs import ROOT, get, running
from tests.rabbitmq import free_port

_COMPONENT = ROOT / "k8s/components/prometheus"
RULES = yaml.safe_load((_COMPONENT / "alerts.yaml").read_text())["spec"]
ALERTS = {rule["alert"]: rule["expr"] for group in RULES["groups"] for rule in group["rules"]}
PANELS = [
    target["expr"].replace("$__rate_interval", "1m")
    for panel in json.loads((_COMPONENT / "dashboard.json").read_text())["panels"]
    for target in panel["targets"]
]


class Prometheus:
    def __init__(self, port, process):
        self._port, self.until = port, process.until

    def query(self, expression):
        return self._ask(f"query?{urlencode({'query': expression})}")["result"]

    def raised(self):
        """The alerts whose condition holds, whether or not it has yet held long enough to fire."""
        return {alert["labels"]["alertname"] for alert in self._ask("alerts")["alerts"]}

    def _ask(self, question):
        return json.loads(get(self._port, f"/api/v1/{question}"))["data"]


@contextmanager
def prometheus(folder, ports):
    """Scrapes each service's port, with the labels that the PodMonitor gives. Does not start if a rule is malformed."""
    port = free_port()
    targets = [{"targets": [f"127.0.0.1:{number}"], "labels": {"service": name}} for name, number in ports.items()]
    config = {
        "global": {"scrape_interval": "2s", "evaluation_interval": "1s"},
        "rule_files": ["rules.yaml"],
        "scrape_configs": [{"job_name": "gistline", "static_configs": targets}],
    }
    (folder / "rules.yaml").write_text(yaml.safe_dump(RULES))
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    with running(folder / "log", "prometheus", f"--web.listen-address=127.0.0.1:{port}", cwd=folder) as process:
        process.until(lambda: get(port, "/-/ready"))
        yield Prometheus(port, process)
