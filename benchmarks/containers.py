"""Each service's peak memory and CPU time, under the trial overlay's settings. The manifests' resources come from this.

    python -m benchmarks.containers ARTICLES.jsonl.gz...

Needs what `make check-deploy` installs, and Linux. Publishes the files in one burst, then reads the web service.
"""

import gzip
import json
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.deploy.manifests import copy_with_secrets, kubernetes_containers, render
from tests.deploy.programs import get
from tests.deploy.rehearsal import Rehearsal, rehearse


def cpu_seconds(system: Rehearsal, name: str) -> float:
    exported = get(system.metrics_port(name), "/metrics")
    return float(re.findall(r"^process_cpu_seconds_total (.*)", exported, re.MULTILINE)[0])


def peak_mebibytes(system: Rehearsal, name: str) -> int:
    status = Path(f"/proc/{system.processes[name].child.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) // 1024


def main(files: list[str]) -> None:
    lines = [line.decode().strip() for file in files for line in gzip.decompress(Path(file).read_bytes()).splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        containers = kubernetes_containers(render(copy_with_secrets(Path(folder)), "trial"))
        with rehearse(containers, Path(folder)) as system:
            start = {name: (peak_mebibytes(system, name), cpu_seconds(system, name)) for name in system.services}
            system.crawl(lines, containers["ingest"].env["GISTLINE_GRPC_TOKEN"])
            system.processes["miner"].until(lambda: time.sleep(10) or system.finished(), seconds=3600)
            port, token = system.port("web:8740"), containers["web"].env["GISTLINE_WEB_TOKEN"]
            for story in json.loads(get(port, "/api/trending?limit=100", token))["stories"]:
                get(port, f"/stories/{story['id']}", token)

            print(f"{len(lines)} articles\n")
            print("| Service | MiB when ready | Peak MiB | CPU ms an article |\n|---|---|---|---|")
            for name, (ready, spent) in start.items():
                cost = 1000 * (cpu_seconds(system, name) - spent) / len(lines)
                print(f"| {name} | {ready} | {peak_mebibytes(system, name)} | {cost:.1f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
