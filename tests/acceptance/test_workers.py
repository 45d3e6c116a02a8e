"""`run` and `summarize` in their worker processes."""

import signal
import subprocess
from contextlib import chdir
from itertools import islice

import psutil
import pytest

from gistline.runtime.settings import Settings
from gistline.runtime.system import open_database
from tests.commands import GISTLINE, wait_for, write_lines
from tests.faults.news import articles

ARTICLES = 200


@pytest.fixture
def news(tmp_path):
    grouped = [article | {"group": str(number // 4)} for number, article in enumerate(islice(articles(1), ARTICLES))]
    return write_lines(tmp_path / "news.jsonl", grouped)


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


def test_summarize_keeps_the_order_of_groups_and_imports_nothing_from_the_current_folder(home, news, tmp_path):
    (tmp_path / "spacy.py").write_text("raise SystemExit")
    with chdir(tmp_path):
        stories = home.stories("summarize", news)
    assert [story["group"] for story in stories] == [str(number) for number in range(ARTICLES // 4)]
