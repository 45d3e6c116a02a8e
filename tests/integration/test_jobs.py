"""The job queue and its fences, on real Postgres."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg2
import pytest

from gistline.clusterer.service import Clusterer
from gistline.domain.errors import ModelError
from gistline.domain.events import Chain
from gistline.domain.extraction import Extraction
from gistline.domain.summary import Candidate, Proposal, Summary
from gistline.extractor import service as extractor
from gistline.ingest.file_reader import read_files
from gistline.ingest.intake import store_all
from gistline.miner import service as miner
from gistline.store import clustering, monitoring
from gistline.store.database import Database
from gistline.store.extractions import save_extractions, skip
from gistline.store.jobs import MAX_ATTEMPTS, Job, JobQueue, request_refresh
from gistline.store.results import StoryResult, save_results
from tests.commands import wait_for, write_lines
from tests.mining import real_miner

STORM = (
    "A storm flooded Kelby harbour on Monday and destroyed twelve boats.",
    "The storm flooded the harbour of Kelby on Monday, and rescuers evacuated the quay.",
    "On Monday a violent storm flooded Kelby harbour, where waves destroyed twelve boats.",
    "Rescuers evacuated the quay after the storm flooded Kelby harbour on Monday.",
)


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


def result(text):
    return StoryResult(
        Summary(text=text, articles=(), method="extractive", headline=text, headline_articles=()), [], Chain()
    )


def test_the_hottest_stories_go_first_and_a_burst_is_one_job(database):
    add_stories(database, 5)
    refresh(database, 5)
    jobs = take(JobQueue(database, "extractor", batch_articles=2))
    assert {(job.story_id, job.version) for job in jobs} == {(5, 2), (4, 1)}


def test_a_backfill_takes_the_coldest_stories_first(database):
    add_stories(database, 5)
    jobs = take(JobQueue(database, "extractor", batch_articles=2, coldest_first=True))
    assert {job.story_id for job in jobs} == {1, 2}


def test_a_backfill_extracts_a_growing_story_only_once_ahead_of_mining(database, settings, tmp_path):
    stage = extractor.Extractor(database, settings)
    with closing(Clusterer(database)) as clusterer:
        for number, ahead in enumerate([1, 0]):
            article = {"title": "Storm floods Kelby harbour", "text": STORM[number], "source": f"Outlet {number}"}
            list(store_all(database, read_files([write_lines(tmp_path / "news.jsonl", [article])], settings)))
            assert (clusterer.step(), stage.step_ahead()) == (1, ahead)
    assert stage.step() == 1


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
    save_extractions(database, {first: (extraction("old"), [])}, {1: "a parser"})
    assert [job.version for job in take(queue)] == [2]


def test_a_renewed_lease_keeps_a_slow_batch_from_other_workers(database, monkeypatch):
    add_stories(database, 2)
    slow, other = (JobQueue(database, "extractor", batch_articles=9) for _ in range(2))
    jobs = take(slow)
    rows(database, "update job set due_at = now()")
    monkeypatch.setattr("gistline.store.jobs._RENEW_SECONDS", 0)
    slow.renew(jobs[:1])
    assert [job.story_id for job in take(other)] == [jobs[1].story_id]


def test_late_work_changes_nothing(database):
    add_stories(database, 1)
    refresh(database, 1)
    old, new = Job(1, 1, "en"), Job(1, 2, "en")
    for job, text in ((new, "new"), (old, "old")):
        save_extractions(database, {job: (extraction(text), [])}, {1: "a parser"})
    assert rows(database, "select stage, version from job") == [("miner", 2)]
    for job, text in ((new, "new"), (old, "old"), (new, "repeated")):
        save_results(database, {job: result(text)})
    assert rows(database, "select version, summary from result") == [(2, "new")]
    assert rows(database, "select * from job") == []


def test_a_batch_waits_for_a_held_story_without_holding_the_others(database):
    add_stories(database, 3)
    done = {Job(number, 1, "en"): result("saved") for number in (1, 2, 3, 99)}
    with Database(database.url) as worker, Database(database.url) as clusterer, ThreadPoolExecutor() as pool:
        with clusterer.transaction() as cursor:
            cursor.execute("select from story where id = 2 for update")
            saving = pool.submit(save_results, worker, done)
            wait_for(lambda: rows(database, "select story_id from result order by 1") == [(1,), (3,)])
            cursor.execute("delete from story where id = 1")
        saving.result()
    assert rows(database, "select story_id from result order by 1") == [(2,), (3,)]


@pytest.mark.parametrize("poisoned", [1, 4])
@pytest.mark.parametrize(("module", "function"), [(extractor, "extract"), (miner, "mine_chains")])
def test_one_bad_article_does_not_stop_its_story(database, settings, tmp_path, monkeypatch, module, function, poisoned):
    towns = ("Orlan", "Tessaly", "Verin", "Maldor")
    reports = [
        {"id": town, "source": town, "title": "Storm floods Kelby harbour", "text": text}
        for town, text in zip(towns, STORM, strict=True)
    ]
    list(store_all(database, read_files([write_lines(tmp_path / "storm.jsonl", reports)], settings)))
    with closing(Clusterer(database)) as clusterer:
        clusterer.step()
    original = getattr(module, function)
    monkeypatch.setattr(module, function, lambda *a: 1 / 0 if STORM[poisoned - 1] in repr(a) else original(*a))
    failures = 0
    for stage in (
        extractor.Extractor(database, settings),
        real_miner(database),
    ):
        for _ in range(MAX_ATTEMPTS):
            try:
                stage.step()
            except ZeroDivisionError:
                failures += 1
    assert failures >= 2
    assert rows(database, "select article_count from story join result on story_id = id") == [(4,)]
    assert rows(database, "select text from event")
    assert rows(database, "select * from job") == []


def test_a_language_whose_parser_is_missing_waits_and_the_others_go_on(database, settings, monkeypatch):
    add_stories(database, 3)
    rows(database, "update story set language = 'zh' where id > 1; update job set attempts = 1 where story_id = 3")
    load_parser, reachable = extractor.load_parser, {"en"}

    def load(language, settings):
        assert rows(database, "select story_id from job where due_at > now()") == [], "a lease is running"
        if language not in reachable:
            raise ModelError("Cannot fetch it.")
        return load_parser(language, settings)

    monkeypatch.setattr(extractor, "load_parser", load)
    monkeypatch.setattr(extractor, "_RETRY_SECONDS", 0)
    with pytest.raises(ModelError):
        extractor.Extractor(database, settings).step()
    service = extractor.Extractor(database, settings, waits_for_models=True)
    assert [service.step() for _ in range(MAX_ATTEMPTS + 1)] == [1, 0, 0, 0, 0]
    assert rows(database, "select story_id, attempts from job order by 1") == [(2, 0), (3, 1)]
    reachable.add("zh")
    assert service.step() + service.step() == 2


def test_a_language_that_arrives_between_two_looks_is_not_leased_before_it_is_loaded(database, settings, monkeypatch):
    monkeypatch.setattr(extractor, "_LOOK_SECONDS", 600)
    add_stories(database, 1)
    service = extractor.Extractor(database, settings)
    assert service.step() == 1
    rows(database, "update story set language = 'zh'")
    refresh(database, 1)
    assert service.step() == 0
    assert rows(database, "select attempts from job") == [(0,)]
    assert service.step() == 1


def test_stored_parses_are_used_until_the_parser_changes(database, settings, tmp_path, monkeypatch):
    reports = [{"id": str(n), "title": "Storm floods Kelby harbour", "text": text} for n, text in enumerate(STORM)]
    list(store_all(database, read_files([write_lines(tmp_path / "storm.jsonl", reports)], settings)))
    with closing(Clusterer(database)) as clusterer:
        clusterer.step()
    parser = extractor.load_parser("en", settings)
    monkeypatch.setattr(extractor, "load_parser", lambda *_, **__: parser)
    service = extractor.Extractor(database, settings)
    assert service.step() == 1
    parsed, parse = [], parser.parse
    parser.parse = lambda sentences: parsed.extend(sentences) or parse(sentences)
    refresh(database, 1)
    assert (service.step(), parsed) == (1, [])
    parser.version = "another"
    refresh(database, 1)
    assert service.step() == 1
    assert STORM[0] in parsed
    assert rows(database, "select parser from parse_cache") == [("another",)]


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
        except ValueError:
            failures += 1
    assert failures == MAX_ATTEMPTS
    assert monitoring.set_aside(database) == [monitoring.SetAside("extractor", "story 2", "ValueError('poison')")]
    assert rows(database, "select story_id from job") == [(2,)]
    monitoring.retry_set_aside(database)
    assert [job.story_id for job in take(queue)] == [2]


def test_a_story_that_was_set_aside_is_tried_whole_when_it_changes(database):
    add_stories(database, 1)
    rows(database, f"update job set attempts = {MAX_ATTEMPTS}")
    refresh(database, 1)
    [job] = take(JobQueue(database, "extractor", batch_articles=9))
    assert job.trusted(STORM) == STORM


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
    assert f"attempts >= {clustering.MAX_ATTEMPTS}" in views["arrival_state"]


def test_a_retraction_ends_an_arrival_that_was_set_aside(database, settings, tmp_path):
    def send(record):
        list(store_all(database, read_files([write_lines(tmp_path / "one.jsonl", [record])], settings)))

    send({"id": "a", "title": "Council opens a new bridge"})
    rows(database, f"update arrival set attempts = {clustering.MAX_ATTEMPTS}")
    assert monitoring.set_aside(database)
    send({"id": "a", "retracted": True})
    with closing(Clusterer(database)) as clusterer:
        assert clusterer.step() == 1
    assert not monitoring.set_aside(database)
