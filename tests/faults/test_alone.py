"""Faults and checks that need a system of their own."""

import errno
import statistics
import subprocess
import time

import pytest

from gistline.store.embedded import installed_servers
from tests.commands import Home, wait_for
from tests.conftest import administer
from tests.faults.checks import recover
from tests.faults.conftest import running


@pytest.fixture
def small_volume(tmp_path):
    volume = tmp_path / "small"
    volume.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m,mode=700", "tmpfs", volume]).returncode:
        pytest.skip("mounting a small volume needs root")
    yield volume
    subprocess.run(["umount", "--lazy", volume], check=True)


@pytest.mark.parametrize("broker", ["embedded", "rabbitmq"])
def test_a_full_disk(tmp_path, small_volume, rounds, broker):
    def complaints():
        return sum(system.log(name).count("No space left") for name in ("ingest", "clusterer", "extractor", "miner"))

    with running(tmp_path, broker, small_volume) as (system, crawler):
        for chance in rounds(system, crawler):
            before = complaints()
            with (small_volume / "ballast").open("wb", buffering=0) as ballast, pytest.raises(OSError) as full:
                while True:
                    ballast.write(bytes(1 << 16))
            assert full.value.errno == errno.ENOSPC
            wait_for(lambda before=before: complaints() > before)
            time.sleep(chance.uniform(5, 15))
            (small_volume / "ballast").unlink()


@pytest.mark.quick
def test_the_checker_fails_when_ingest_acknowledges_before_the_commit(tmp_path):
    with running(tmp_path, "embedded") as (system, crawler):
        with system.sabotaged("acknowledge-first"):
            crawler.call(crawler.take(8))
            system.processes["ingest"].kill()
        with pytest.raises(AssertionError, match="acknowledged but not finished"):
            recover(system, crawler)


def test_the_checker_fails_when_one_chain_is_missing(tmp_path):
    with running(tmp_path, "embedded") as (system, crawler):
        crawler.call(crawler.take(200))
        recover(system, crawler, seconds=120)
        system.rows("delete from event where story_id = (select min(story_id) from event)")
        with pytest.raises(AssertionError, match="lack their chains"):
            recover(system, crawler)


@pytest.mark.quick
def test_a_restored_dump_gives_the_same_list_and_carries_on(tmp_path):
    installed = installed_servers()
    programs = installed[max(installed)]
    with running(tmp_path, "embedded") as (system, crawler):
        crawler.call(crawler.take(200))
        recover(system, crawler, seconds=120)
        with crawler.resting():
            wait_for(lambda: not system.rows("select from backlog where waiting > 0"))
            subprocess.run([programs / "pg_dump", "-Fc", "-f", tmp_path / "dump", system.postgres.url], check=True)
            listing = ("trending", "--limit", 1000, "--at", "2015-01-09")
            original = system.home.stories(*listing)
        administer(system.postgres.url, "create database restored")
        url = system.postgres.url.replace("/postgres?", "/restored?")
        subprocess.run([programs / "pg_restore", "--exit-on-error", "-d", url, tmp_path / "dump"], check=True)
        restored = Home(tmp_path / "restored", database_url=url)
        assert len(original) > 20
        assert restored.stories(*listing) == original
        (tmp_path / "more.jsonl").write_text('{"title": "Council opens a new bridge"}')
        [new] = restored.stories("run", tmp_path / "more.jsonl")
        assert new["id"] not in {story["id"] for story in original}


def test_soak(tmp_path, request):
    minutes = request.config.getoption("--soak")
    if not minutes:
        pytest.skip("give --soak MINUTES")
    with running(tmp_path, "rabbitmq") as (system, crawler):
        pids, samples = {name: process.pid for name, process in system.processes.items()}, []
        for _ in range(30):
            time.sleep(2 * minutes)
            samples.append(system.megabytes())
            print(f"{len(crawler.owed())} articles, MB: {samples[-1]}")
        recover(system, crawler)
        assert pids == {name: process.pid for name, process in system.processes.items()}
    for name in samples[0]:
        middle, last = (statistics.mean(sample[name] for sample in part) for part in (samples[10:20], samples[20:]))
        assert last < 1.05 * middle, name
