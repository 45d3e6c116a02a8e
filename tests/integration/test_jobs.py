"""The job queue and its fences, on real Postgres."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg2
import pytest

from gistline.clusterer.service import Clusterer
from gistline.domain.events import Chain
from gistline.domain.extraction import Extraction
from gistline.domain.summary import Candidate, Proposal, Summary
from gistline.ingest.files import read_files
from gistline.ingest.intake import store_all
from gistline.store import status
from gistline.store.clustering import TRIES
from gistline.store.database import Database
from gistline.store.extractions import save_extraction, skip
from gistline.store.jobs import MAX_ATTEMPTS, Job, JobQueue, JobsFailed, request_refresh
from gistline.store.results import save_result
from tests.commands import write_lines


def rows(database, query):
    with database.transaction() as cursor:
        cursor.execute(query)
        return [tuple(row) for row in cursor] if cursor.description else None


def add_stories(database, count):
    rows(
        database,
        "insert into story (id, language, first_seen, last_seen, article_count, source_count, heat) "
        f"select n, 'en', now(), now(), 1, 1, n from generate_series(1, {count}) n",
    )
    refresh(database, *range(1, count + 1))


def refresh(database, *story_ids):
    with database.transaction() as cursor:
        request_refresh(cursor, story_ids)


def take(queue):
    taken = []
    queue.work(taken.extend)
    return taken


def extraction(text):
    proposal = Proposal(language="en", candidates=(Candidate(text=text, articles=()),), sentences=())
    return Extraction(keywords=(), proposal=proposal, mentions=())


def test_the_hottest_stories_go_first_and_a_burst_is_one_job(database):
    add_stories(database, 5)
    refresh(database, 5)
    jobs = take(JobQueue(database, "extractor", batch_articles=2))
    assert {(job.story_id, job.version) for job in jobs} == {(5, 2), (4, 1)}


def test_racing_workers_share_the_jobs(database):
    add_stories(database, 200)

    def drain(_):
        with Database(database.url) as own:
            queue = JobQueue(own, "extractor", batch_articles=3)
            return [job.story_id for jobs in iter(lambda: take(queue), []) for job in jobs]

    with ThreadPoolExecutor(4) as pool:
        taken = [story_id for share in pool.map(drain, range(4)) for story_id in share]
    assert sorted(taken) == list(range(1, 201))


def test_a_story_that_changes_during_its_job_is_done_again(database):
    add_stories(database, 1)
    queue = JobQueue(database, "extractor", batch_articles=9)
    [first] = take(queue)
    refresh(database, 1)
    assert take(queue) == []
    save_extraction(database, first, extraction("old"), [], "spacy")
    assert [job.version for job in take(queue)] == [2]


def test_late_work_changes_nothing(database):
    add_stories(database, 1)
    refresh(database, 1)
    old, new = Job(1, 1, "en", None), Job(1, 2, "en", None)
    for job, text in ((new, "new"), (old, "old")):
        save_extraction(database, job, extraction(text), [], "spacy")
    assert rows(database, "select stage, version from job") == [("miner", 2)]
    for job, text in ((new, "new"), (old, "old"), (new, "repeated")):
        save_result(database, job, Summary(text=text, articles=(), method="extractive"), [], Chain())
    assert rows(database, "select version, summary from result") == [(2, "new")]
    assert rows(database, "select * from job") == []


def test_a_failing_story_is_set_aside_and_its_batch_goes_on(database):
    add_stories(database, 4)
    queue, failures = JobQueue(database, "extractor", batch_articles=9), 0

    def handle(jobs):
        if any(job.story_id == 2 for job in jobs):
            raise ValueError("poison")
        for job in jobs:
            skip(database, job)

    for _ in range(20):
        try:
            queue.work(handle)
        except JobsFailed:
            failures += 1
    assert failures == MAX_ATTEMPTS
    assert status.set_aside(database) == [status.SetAside("extractor", "story 2", "ValueError('poison')")]
    assert rows(database, "select story_id from job") == [(2,)]
    status.retry_set_aside(database)
    assert [job.story_id for job in take(queue)] == [2]


def test_an_outage_costs_no_attempt(database):
    add_stories(database, 1)
    queue = JobQueue(database, "extractor", batch_articles=9)
    for _ in range(MAX_ATTEMPTS + 1):
        with pytest.raises(psycopg2.OperationalError):
            queue.work(lambda _: rows(database, "select pg_terminate_backend(pg_backend_pid())"))
    assert len(take(queue)) == 1


def test_the_schema_and_the_workers_agree_on_when_work_is_set_aside(database):
    views = dict(rows(database, "select viewname, definition from pg_views where schemaname = 'gistline'"))
    assert f"attempts >= {MAX_ATTEMPTS}" in views["job_state"]
    assert f"attempts >= {TRIES}" in views["arrival_state"]


def test_a_retraction_ends_an_arrival_that_was_set_aside(database, settings, tmp_path):
    def send(record):
        list(store_all(database, read_files([write_lines(tmp_path / "one.jsonl", [record])], settings)))

    send({"id": "a", "title": "Council opens a new bridge"})
    rows(database, f"update arrival set attempts = {TRIES}")
    assert status.set_aside(database)
    send({"id": "a", "retracted": True})
    with closing(Clusterer(database)) as clusterer:
        assert clusterer.step() == 1
    assert not status.set_aside(database)
