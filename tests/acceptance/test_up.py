import json
import os
import shutil
import signal
import urllib.request
from pathlib import Path

import psutil
import pytest

from gistline.runtime.process import cores_to_use
from tests.commands import SAMPLE, Home, grouping, sample_articles, wait_for, write_lines
from tests.rabbitmq import free_port


def children(process):
    pids = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
    commands = {int(pid): Path(f"/proc/{pid}/cmdline").read_text().split("\0") for pid in pids}
    return {pid: words[words.index("serve") + 1] for pid, words in commands.items() if "serve" in words}


def get(port, path):
    with urllib.request.urlopen(f"http://127.0.0.1:{port}{path}") as response:
        return response.read().decode()


@pytest.mark.parametrize("broker", ["embedded", "rabbitmq"])
def test_the_services_give_what_run_gives(broker, request, tmp_path, sample_run):
    outside = {"broker_url": request.getfixturevalue("rabbitmq")} if broker == "rabbitmq" else {}
    count = 6 + max(cores_to_use() // 2, 1)
    metrics_port = free_port(count)
    home = Home(tmp_path / "home", metrics_port=metrics_port, **outside)
    with home.up() as process:
        home.call("publish", SAMPLE, "--wait")
        stories = home.stories("trending", "--limit", 100)
        assert grouping(stories) == grouping(sample_run[1])
        assert all(bool(story["chain"]) == (len(story["articles"]) > 1) for story in stories)

        ports = range(metrics_port, metrics_port + count)
        for stage in ("clusterer", "extractor", "miner"):
            woken = f'gistline_wake_ups_total{{stage="{stage}"}}'
            wait_for(lambda woken=woken: any(woken in get(port, "/metrics") for port in ports), what=woken)
        assert 'gistline_backlog{stage="miner"} 0' in get(metrics_port, "/metrics")
        assert stories[0]["summary"] in get(home.environment["GISTLINE_WEB_PORT"], "/")
        assert "publish" in home.call("run", SAMPLE, status=2).stderr
        assert "already running" in home.call("up", status=2).stderr
        services = children(process)
        assert len(services) == count and len(set(services.values())) == 7
        with_torch = {name for pid, name in services.items() if "libtorch" in Path(f"/proc/{pid}/maps").read_text()}
        assert with_torch == {"summarizer"}
    assert process.returncode == 0
    assert not any(Path(f"/proc/{pid}").exists() for pid in services)
    assert not home.postgres_is_running()
    records = [json.loads(line) for line in home.log().splitlines() if line.startswith("{")]
    assert sum(record["action"] == "service.stop" for record in records) == count


def test_up_starts_again_whatever_dies(home, tmp_path):
    first, *rest = sample_articles()[:6]
    with home.up() as process:
        home.call("publish", write_lines(tmp_path / "first.jsonl", [first]), "--wait")
        [clusterer] = (pid for pid, name in children(process).items() if name == "clusterer")
        os.kill(clusterer, signal.SIGKILL)
        postmaster = int((home.path / "postgres/data/postmaster.pid").read_text().split()[0])
        os.kill(postmaster, signal.SIGQUIT)
        wait_for(lambda: "service.died" in home.log())
        home.call("publish", write_lines(tmp_path / "rest.jsonl", rest), "--wait")
        assert sum(len(story["articles"]) for story in home.stories("trending")) == 6


@pytest.mark.parametrize("fate", ["moved", "deleted"])
def test_up_stops_when_it_loses_its_home(home, tmp_path, fate):
    """While its services are still starting, and would each look for the database."""
    with home.up() as process, (home.path / "up.log").open() as log:
        postmaster = psutil.Process(int((home.path / "postgres/data/postmaster.pid").read_text().split()[0]))
        moved = home.path.rename(tmp_path / "elsewhere")
        if fate == "deleted":
            shutil.rmtree(moved, ignore_errors=True)  # the server deletes files of its own as it stops
        assert process.wait(120) == 2
        assert f"The home {home.path} was moved or deleted" in " ".join(log.read().split())
        assert not postmaster.is_running() or postmaster.status() == psutil.STATUS_ZOMBIE
        assert not home.path.exists()
    if fate == "moved":
        assert Home(moved).stories("trending") == []
