import contextlib
import dataclasses
import json
import os
import pickle
import re
import socket
import subprocess
import sys
import threading
import time
import zlib
from pathlib import Path

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from gistline.client import Client, GistlineError
from gistline.ingest import receiver
from gistline.ingest.consumer import QUEUE
from gistline.ingest.service import serve
from gistline.rpc.ingest.v1 import ingest_pb2, ingest_pb2_grpc
from gistline.rpc.transport import open_channel
from gistline.runtime.queues import broker, durable_queue, wake_queue
from tests.dumps import traces
from tests.integration.test_intake import rows
from tests.unit.ingest.test_identity import FIRE, HOME, POOL, post
from tests.unit.ingest.tools import FLOOD, NEWS, QUAKE, STRIKE

DOCS = (Path(__file__).parents[2] / "docs" / "publishing.md").read_text()
IDS = "select id from article where not retracted order by key"


@contextlib.contextmanager
def running(settings):
    stop = threading.Event()
    thread = threading.Thread(target=serve, args=(settings, settings.database_url, stop))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def execute(database, statement):
    with database.transaction() as cursor:
        cursor.execute(statement)


def publish(settings, *bodies, **options):
    with broker(settings, settings.database_url) as connection:
        producer = connection.Producer()
        for body in bodies:
            producer.publish(body, routing_key=QUEUE, declare=[durable_queue(QUEUE)], **options)


def waiting(settings, queue=durable_queue(QUEUE)):  # noqa: B008
    with broker(settings, settings.database_url) as connection:
        queue(connection).declare()
        return queue(connection).queue_declare(passive=True).message_count


@pytest.fixture
def on_rabbitmq(settings, rabbitmq):
    settings = dataclasses.replace(settings, broker_url=rabbitmq)
    yield settings
    with broker(settings, settings.database_url) as connection:
        for queue in (durable_queue(QUEUE), wake_queue("clusterer")):
            queue(connection).delete()


@pytest.fixture(params=["settings", "on_rabbitmq"], ids=["embedded", "rabbitmq"])
def queued(request):
    return request.getfixturevalue(request.param)


def test_the_queue_stores_what_it_can_and_no_message_sticks(queued, database):
    event = {"specversion": "1.0", "id": "e", "source": "/crawler", "type": "org.example.article"}
    raw = {"content_type": "application/octet-stream", "content_encoding": "binary"}
    publish(queued, QUAKE)
    publish(queued, b"{broken", b"\xff\xfe\0", b"", b"[" * 100_000, json.dumps([STRIKE, QUAKE]).encode(), **raw)
    publish(queued, pickle.dumps(FLOOD), **raw | {"content_type": "application/x-python-serialize"})
    publish(queued, b"plain", zlib.compress(b" " * 40_000_000), headers={"compression": "application/x-gzip"}, **raw)
    publish(queued, event | {"type": "org.example.article.retracted", "data": {"id": "2", "source": "Valley Times"}})
    publish(queued, event | {"data": FLOOD}, compression="gzip")
    with running(queued):
        until(lambda: rows(database, IDS) == [("1",), ("3",)])
    causes = [cause for (cause,) in rows(database, "select cause from reject order by number")]
    expected = ["valid JSON", "UTF-8", "valid JSON", "nested", "UTF-8", "decompress", "past the limit"]
    assert all(part in cause for part, cause in zip(expected, causes, strict=True))
    assert waiting(queued) == 0
    assert waiting(queued, wake_queue("clusterer")) > 0


def test_a_row_that_plain_sql_put_in_the_embedded_queue_does_not_stick(settings, database):
    assert waiting(settings) == 0
    with database.transaction() as cursor:
        cursor.execute("select queue_name from pgmq.meta where queue_name like '%articles'")
        [(name,)] = cursor.fetchall()
        for body in ("nonsense", QUAKE):
            cursor.execute("select pgmq.send(%s, %s::jsonb)", (name, json.dumps(body)))
    with running(settings):
        until(lambda: rows(database, IDS))
    assert rows(database, "select cause from reject") == [("not a JSON object",)]


def test_a_message_outlives_a_failed_commit(queued, database, caplog):
    execute(database, "alter table arrival rename to away; create view arrival as select * from away offset 0")
    publish(queued, QUAKE)
    with running(queued):
        until(lambda: "queue.failed" in caplog.messages)
        assert rows(database, IDS) == []
        execute(database, "drop view arrival; alter table away rename to arrival")
        until(lambda: rows(database, IDS) == [("1",)])
    assert rows(database, "select count(*) from reject") == [(0,)]


def test_the_service_outlives_its_database_connections(queued, database):
    with running(queued), Client(queued.ingest_target()) as client:
        publish(queued, QUAKE)
        until(lambda: rows(database, IDS))
        others = "datname = current_database() and pid <> pg_backend_pid()"
        execute(database, f"select pg_terminate_backend(pid) from pg_stat_activity where {others}")
        assert client.publish([STRIKE])[0].outcome == "new"
        publish(queued, FLOOD)
        until(lambda: ("3",) in rows(database, IDS))


def test_the_consumer_outlives_its_queue(on_rabbitmq, database):
    with running(on_rabbitmq):
        publish(on_rabbitmq, QUAKE)
        until(lambda: rows(database, IDS))
        with broker(on_rabbitmq, database.url) as connection:
            durable_queue(QUEUE)(connection).delete()
        publish(on_rabbitmq, STRIKE)
        until(lambda: len(rows(database, IDS)) == 2)


def test_grpc_works_while_the_broker_is_away(settings, database):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        settings = dataclasses.replace(settings, broker_url=f"amqp://127.0.0.1:{closed.getsockname()[1]}//")
        with running(settings), Client(settings.ingest_target()) as client:
            assert [result.outcome for result in client.publish(NEWS)] == ["new"] * 3


def test_a_full_backlog_pauses_both_ways_in_but_not_retractions(queued, database, caplog):
    caplog.set_level("INFO", "gistline")
    queued = dataclasses.replace(queued, backlog_limit=1)
    with running(queued), Client(queued.ingest_target()) as client, Client(queued.ingest_target(), patience=0) as hasty:
        client.publish([QUAKE])
        publish(queued, STRIKE)
        until(lambda: "queue.paused" in caplog.messages)
        with pytest.raises(GistlineError, match="Slow down") as refusal:
            hasty.publish([FLOOD])
        assert refusal.value.__cause__.code() == grpc.StatusCode.RESOURCE_EXHAUSTED
        assert client.retract(id="1", source="Harbour Post").outcome == "retracted"
        assert rows(database, IDS) == []
        execute(database, "delete from arrival")
        until(lambda: rows(database, IDS) == [("2",)])


def test_a_record_that_breaks_validation_is_rejected_alone(settings, database, monkeypatch):
    validate = receiver.validate
    monkeypatch.setattr(
        receiver, "validate", lambda one, given: 1 / 0 if getattr(one, "fields", 0) == STRIKE else validate(one, given)
    )
    with running(settings), Client(settings.ingest_target()) as client:
        assert [result.outcome for result in client.publish(NEWS)] == ["new", "rejected", "new"]
    assert json.loads(rows(database, "select record from reject")[0][0]) == STRIKE


def test_grpc_gives_a_result_for_each_record(settings):
    def article(**fields):
        return ingest_pb2.Record(article=ingest_pb2.Article(**QUAKE | fields))

    records = [
        article(),
        article(),
        article(text="Nine died."),
        article(id="4", title="", text="Землетрясение в Мексике"),
        article(id="5", title="403 Forbidden", text=""),
    ]
    records += [ingest_pb2.Record(), ingest_pb2.Record(json=json.dumps(NEWS))]
    with running(settings), open_channel(settings.ingest_target(), settings) as channel:
        check = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), wait_for_ready=True)
        assert check.status == health_pb2.HealthCheckResponse.SERVING
        stub = ingest_pb2_grpc.IngestServiceStub(channel)
        results = stub.Publish(ingest_pb2.PublishRequest(records=records)).results
        with pytest.raises(grpc.RpcError) as refusal:
            stub.Publish(ingest_pb2.PublishRequest(records=[article()] * 1001))
    assert [(ingest_pb2.Outcome.Name(one.outcome)[8:], one.id, one.cause) for one in results] == [
        ("NEW", "1", ""),
        ("UNCHANGED", "1", ""),
        ("CORRECTED", "1", ""),
        ("NEW", "4", ""),
        ("UNSUPPORTED", "5", ""),
        ("REJECTED", "", "it has no title and no text"),
        ("REJECTED", "", "it holds 3 articles, not one"),
    ]
    assert refusal.value.code() == grpc.StatusCode.INVALID_ARGUMENT


def test_the_client_splits_a_long_list_and_spares_the_rest_of_a_huge_record(settings):
    articles = [{"id": number, "title": "Quake hits"} for number in range(1100)]
    articles[5]["text"] = "x" * (33 << 20)
    with running(settings), Client(settings.ingest_target()) as client:
        results = client.publish(iter(articles))
    assert [result.id for result in results] == ["" if number == 5 else str(number) for number in range(1100)]


def test_the_client_takes_bytes_as_text(settings, database):
    with running(settings), Client(settings.ingest_target()) as client:
        client.publish([{"title": FLOOD["title"].encode()}])
    assert rows(database, "select title from article") == [(FLOOD["title"],)]


def example(heading, language="python"):
    return re.search(rf"## {heading}\n.*?```{language}\n(.*?)```", DOCS, re.DOTALL)[1]


def run(script, settings):
    environment = os.environ | {"GISTLINE_HOME": str(settings.home), "GISTLINE_BROKER_URL": settings.broker_url or ""}
    with running(settings):
        result = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_the_kombu_example(on_rabbitmq, database):
    run(example("The queue"), on_rabbitmq)
    with running(on_rabbitmq):
        until(lambda: rows(database, IDS) == [("q-1",)])


def test_the_grpc_example_which_imports_nothing_heavy(settings):
    light = "import sys; assert not {'numpy', 'torch', 'spacy', 'psycopg2', 'celery', 'rjieba'} & set(sys.modules)"
    assert run(example("gRPC") + light, settings) == example("gRPC", "text")


def test_the_scrapy_example(settings, database):
    crawl = f"""
import scrapy.crawler

class Spider(scrapy.Spider):
    name = "news"

    async def start(self):
        for item in {[*NEWS, {"id": "empty"}]!r}:
            yield item

off = dict(TELNETCONSOLE_ENABLED=False, REMOTE_CONTROL_ENABLED=False)
process = scrapy.crawler.CrawlerProcess(dict(off, ITEM_PIPELINES={{GistlinePipeline: 1}}))
crawler = process.create_crawler(Spider)
process.crawl(crawler)
process.start()
print(crawler.stats.get_value("item_scraped_count"), crawler.stats.get_value("item_dropped_count"))
"""
    assert run(example("Scrapy") + crawl, settings) == "3 1\n"
    assert sorted(rows(database, IDS)) == [("1",), ("2",), ("3",)]


def test_the_queue_and_grpc_agree_on_a_shared_link_and_leave_no_retracted_text(settings, database):
    queue_rows = "select msg_id from pgmq.q_gistline_articles union all select msg_id from pgmq.a_gistline_articles"
    publish(settings, post(POOL), post(FIRE))
    with running(settings), Client(settings.ingest_target()) as client:
        until(lambda: len(rows(database, IDS)) == 2)
        results = client.publish([post(POOL), post(FIRE)])
        assert [(one.outcome, one.id) for one in results] == [("unchanged", id) for (id,) in rows(database, IDS)]
        assert client.retract(url=HOME).outcome == "rejected"
        assert client.retract(id=results[1].id, source="town.example").outcome == "retracted"
        publish(settings, post(FIRE), post(FIRE, at="05/03/2026"))
        until(lambda: rows(database, queue_rows) == [])
    assert rows(database, IDS) == [(HOME,)]
    assert traces(database.url, "Vasque") == {}
