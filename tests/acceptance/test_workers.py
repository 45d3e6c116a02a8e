"""`run` and `summarize` in their worker processes."""

import os
import signal
import subprocess
from contextlib import chdir, suppress
from functools import partial
from itertools import islice

import psutil
import pytest

from gistline.ingest.file_reader import read_files
from gistline.ingest.intake import store_all
from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from tests.commands import GISTLINE, wait_for, write_lines
from tests.faults.news import articles

ARTICLES = 100
"""The fewest that get a second worker."""


def grouped(count):
    return [article | {"group": str(number // 4)} for number, article in enumerate(islice(articles(1), count))]


@pytest.fixture
def news(tmp_path):
    return write_lines(tmp_path / "news.jsonl", grouped(ARTICLES))


@pytest.fixture
def running(home, news):
    """A `run` that is extracting, its descendants, and a way to query its database."""

    def ask(query):
        with database.transaction() as cursor:
            cursor.execute(query)
            return cursor.fetchall()[0][0]

    with (
        open_database(Settings(home=home.path)) as database,
        subprocess.Popen([GISTLINE, "run", news], env=home.environment, stderr=subprocess.PIPE, text=True) as process,
    ):
        wait_for(lambda: ask("select count(*) from job where attempts > 0"))
        yield process, psutil.Process(process.pid).children(recursive=True), ask
        process.kill()


def have_ended(processes):
    return not any(one.is_running() and one.status() != psutil.STATUS_ZOMBIE for one in processes)


def test_a_run_outlives_a_workers_crash(running):
    process, descendants, ask = running
    next(one for one in descendants if one.ppid() != process.pid).kill()
    assert process.wait() == 0
    assert ask("select sum(article_count) from story join result on story_id = id") == ARTICLES


def test_an_interrupted_run_gives_its_work_back(running):
    process, descendants, ask = running
    process.send_signal(signal.SIGTERM)
    assert "Traceback" not in process.communicate()[1]
    wait_for(lambda: have_ended(descendants))
    assert ask("select count(*) from job") > 0
    assert ask("select count(*) from job where attempts > 0") == 0


def test_no_worker_outlives_a_killed_run(running):
    process, descendants, ask = running
    process.kill()
    wait_for(lambda: have_ended(descendants))
    assert ask("select count(*) from job") > 0


def test_a_run_clusters_what_another_stored_and_left(running, home, tmp_path):
    process, descendants, ask = running
    wait_for(lambda: ask("select count(*) = 0 from pg_locks where locktype = 'advisory'"))  # Clustering is over.
    for one in descendants:
        one.suspend()
    settings, late = Settings(home=home.path), write_lines(tmp_path / "late.jsonl", grouped(ARTICLES + 1)[-1:])
    with open_database(settings) as database:
        list(store_all(database, read_files([late], settings)))
    for one in descendants:
        one.resume()
    assert process.wait(120) == 0
    assert ask("select sum(article_count) from story join result on story_id = id") == ARTICLES + 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_summarize_ends_quietly(home, tmp_path, number):
    def is_at_work(one):
        with suppress(psutil.NoSuchProcess):
            return one.ppid() != process.pid and one.cpu_times().user > 0.3

    command = [GISTLINE, "summarize", write_lines(tmp_path / "many.jsonl", grouped(20 * ARTICLES))]
    in_foreground = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.
    options = {"stderr": subprocess.PIPE, "start_new_session": True, "preexec_fn": in_foreground}
    with subprocess.Popen(command, env=home.environment, **options) as process:
        wait_for(lambda: any(map(is_at_work, psutil.Process(process.pid).children(recursive=True))))
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)  # as a terminal, or a CI system
        try:
            assert process.communicate(timeout=30)[1] == b""
        finally:
            process.kill()
    assert process.returncode == 130


def test_summarize_keeps_the_order_of_groups_whatever_the_current_and_temporary_folders(home, news, tmp_path):
    (temporary := tmp_path / ("long" * 30)).mkdir()
    home.environment["TMPDIR"] = str(temporary)
    (tmp_path / "spacy.py").write_text("raise SystemExit")
    with chdir(tmp_path):
        stories = home.stories("summarize", news)
    assert [story["group"] for story in stories] == [str(number) for number in range(ARTICLES // 4)]
