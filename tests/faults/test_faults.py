"""Each test causes a fault under a running stream. `rounds` repeats it, and checks the recovery."""

import json
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from gistline.ingest.consumer import QUEUE
from gistline.runtime.queues import WAKE_TASK, broker, celery_app, wake_queue
from tests.commands import GISTLINE, wait_for, write_lines
from tests.faults.checks import wait_until_finished
from tests.faults.sabotage import POISON
from tests.faults.system import SERVICES

STAGES = ("clusterer", "extractor", "miner")
BUSY = {
    "ingest": "select from pg_stat_activity where application_name = 'gistline-ingest' and backend_xid is not null",
    "clusterer": "select from arrival where attempts > 0",
    "extractor": "select from job where stage = 'extractor' and due_at > now()",
    "miner": "select from job where stage = 'miner' and due_at > now()",
}
BUSY["summarizer"] = BUSY["miner"]


def catch_in_mid_task(system, crawler, service, chance):
    """Leaves the service stopped by SIGSTOP with work in hand."""
    for _ in range(40):
        crawler.enqueue(crawler.take(chance.randrange(40, 80)))
        deadline = time.monotonic() + 2
        while time.monotonic() < deadline:
            system.processes[service].send_signal(signal.SIGSTOP)
            if system.rows(BUSY[service]):
                return system.processes[service]
            system.processes[service].send_signal(signal.SIGCONT)
            time.sleep(chance.uniform(0.002, 0.02))
    pytest.fail(f"the {service} was never busy")


@pytest.mark.parametrize("service", SERVICES)
def test_kill(live, rounds, service):
    for chance in rounds(*live):
        catch_in_mid_task(*live, service, chance).kill()


@pytest.mark.parametrize("service", SERVICES)
def test_sigterm(live, rounds, service):
    for chance in rounds(*live):
        process = catch_in_mid_task(*live, service, chance)
        process.terminate()
        process.send_signal(signal.SIGCONT)
        assert process.wait(30) == 0


@pytest.mark.quick
def test_kill_everything(live, rounds):
    system, _ = live
    for chance in rounds(*live):
        catch_in_mid_task(*live, chance.choice(STAGES), chance)
        with system.without("postgres", *SERVICES):
            for service in SERVICES:
                system.processes[service].kill()
            system.kill_postgres()
            if system.rabbitmq:
                system.rabbitmq.kill()
                system.rabbitmq.start()


@pytest.mark.quick
def test_postgres_restarts(live, rounds):
    system, _ = live
    for chance in rounds(*live):
        pids = [system.processes[service].pid for service in SERVICES]
        catch_in_mid_task(*live, chance.choice(["ingest", *STAGES]), chance).send_signal(signal.SIGCONT)
        with system.without("postgres"):
            system.postgres.stop()
            time.sleep(chance.uniform(2, 8))
        assert pids == [system.processes[service].pid for service in SERVICES]


@pytest.mark.quick
def test_a_publish_is_frozen_in_mid_batch(live, rounds):
    """It holds the locks of its batch. Another `publish`, gRPC and the queue get past it, and then it wakes."""
    system, crawler = live
    writing = """
        select from pg_locks join pg_stat_activity using (pid)
        where application_name = 'gistline-frozen' and classid = 'article'::regclass and granted"""
    for _ in rounds(*live):
        articles = crawler.take(60)
        # Copies cost the stages nothing, and give many batches to be caught in.
        command = [GISTLINE, "publish", write_lines(system.folder / "frozen.jsonl", articles * 50)]
        frozen = subprocess.Popen(command, env=system.home.environment | {"PGAPPNAME": "gistline-frozen"})
        try:
            while True:
                frozen.send_signal(signal.SIGSTOP)
                if system.rows(writing) and (time.sleep(0.5) or system.rows(writing)):
                    break
                frozen.send_signal(signal.SIGCONT)
                time.sleep(0.005)
                assert frozen.poll() is None, "it was never caught in a batch"
            crawler.enqueue(articles[:10])
            with ThreadPoolExecutor() as pool:
                call = pool.submit(crawler.call, articles[10:20])
                system.home.call("publish", write_lines(system.folder / "other.jsonl", articles[20:30]))
                call.result()
            assert not system.rows(writing)
            frozen.send_signal(signal.SIGCONT)
            assert frozen.wait(120) == 0
        finally:
            frozen.kill()
        crawler.acknowledged.update(article["id"] for article in articles)


def test_broker_restarts(live, rounds):
    system, _ = live
    if not system.rabbitmq:
        pytest.skip("the embedded broker restarts with Postgres")
    for chance in rounds(*live):
        catch_in_mid_task(*live, "ingest", chance).send_signal(signal.SIGCONT)
        system.rabbitmq.kill()
        time.sleep(chance.uniform(2, 8))
        system.rabbitmq.start()


def test_all_queues_are_lost(live, rounds):
    system, crawler = live
    for chance in rounds(*live):
        catch_in_mid_task(*live, "clusterer", chance).send_signal(signal.SIGCONT)
        with crawler.resting(), broker(system.settings, system.postgres.url) as connection:
            for name in (QUEUE, *(wake_queue(stage).name for stage in STAGES)):
                if system.rabbitmq:
                    connection.default_channel.queue_delete(name)
                else:
                    system.rows("select pgmq.drop_queue(%s)", name.replace(".", "_"))
            # What ingest had not yet taken went with the queue. It had acknowledged none of that.
            crawler.queued &= {id for (id,) in system.rows("select id from article")}
        crawler.enqueue(crawler.take(4))


@pytest.mark.parametrize("state", ["down", "slow", "failing"])
def test_summarizer(live, rounds, state):
    system, _ = live
    for _ in rounds(*live):
        faults = {
            "down": system.without,
            "slow": system.paused,
            "failing": lambda _: system.sabotaged("summarizer-errors"),
        }
        with faults[state]("summarizer"):
            if state == "down":
                system.processes["summarizer"].kill()
            wait_for(lambda: len(system.rows("select from result where summary_method = 'fallback'")) > 5, 30)


def test_messages_come_twice_and_out_of_order(live, rounds):
    system, crawler = live
    app = celery_app(system.settings, system.postgres.url)
    for chance in rounds(*live):
        articles = crawler.take(80)
        old = [article | {"title": "Draft", "updated_at": "2020-01-01T00:00:00Z"} for article in articles]
        new = [article | {"updated_at": "2020-01-02T00:00:00Z"} for article in articles]
        crawler.enqueue(chance.sample(2 * (old + new), 4 * len(articles)))
        with broker(system.settings, system.postgres.url) as connection:
            for stage in chance.choices(STAGES, k=60):
                app.send_task(WAKE_TASK, queue=wake_queue(stage), connection=connection)
        [last] = crawler.take(1)
        crawler.enqueue([last])
        wait_until_finished(system, [last["id"]])
        assert not system.rows("select id from article where title = 'Draft'")


@pytest.mark.parametrize("stage", ["extractor", "miner"])
def test_two_workers_on_one_story(live, rounds, stage):
    """The first is paused with stories in hand, and wakes after a second has done them."""
    system, crawler = live
    for chance in rounds(*live):
        first = catch_in_mid_task(*live, stage, chance)
        with system.second(stage):
            wait_until_finished(system, crawler.owed(), 60)
            first.send_signal(signal.SIGCONT)


def test_a_paused_clusterer_wakes_after_its_standby_took_over(live, rounds):
    system, crawler = live
    for chance in rounds(*live):
        wait_until_finished(system, crawler.owed(), 120)
        leader = catch_in_mid_task(*live, "clusterer", chance)
        with system.second("clusterer"):
            wait_until_finished(system, crawler.owed())
            members = (
                "select article_key, story_id from membership where story_id not in (select story_id from redirect)"
            )
            before = set(system.rows(members))
            with crawler.resting():
                leader.send_signal(signal.SIGCONT)
                time.sleep(3)
            merged = {story_id for (story_id,) in system.rows("select old_id from redirect")}
            now = set(system.rows("select article_key, story_id from membership"))
            assert {pair for pair in before if pair[1] not in merged} <= now


@pytest.mark.parametrize("stage", STAGES)
def test_an_article_that_always_crashes_its_worker(live, rounds, stage):
    system, crawler = live
    for chance in rounds(*live):
        name, day = f"{POISON}{chance.randrange(10**6)}", date(1990, 1, 1) + timedelta(chance.randrange(7000))
        text = f"{name} bakers won the {name} cup. The {name} bakers baked {name} bread."
        poison = [
            {
                "id": f"{name}-{n}",
                "source": f"Baker {n}",
                "title": f"{name} bakers win",
                "text": text,
                "published_at": day,
            }
            for n in range(1 if stage == "clusterer" else 2)
        ]
        with system.sabotaged(f"poison-{stage}"):
            crawler.client.publish([*crawler.take(4), *poison, *crawler.take(4)])
            wait_for(lambda: system.rows("select from backlog where stage = %s and set_aside = 1", stage), 180)
            report = json.loads(system.home.call("status", "--json", status=1).stdout)
            assert any(f"The {stage} set aside" in problem for problem in report["problems"])
            wait_until_finished(system, crawler.owed())
        system.home.call("status", "--retry", status=None)
        crawler.acknowledged.update(article["id"] for article in poison)


def test_a_burst_of_ten_times_the_capacity(live, rounds):
    system, crawler = live
    for _ in rounds(*live, seconds=600):
        before = system.megabytes("VmHWM")
        crawler.call(crawler.take(8000))
        assert system.rows("select sum(waiting) from backlog")[0][0] > 1000
        wait_until_finished(system, crawler.owed(), 600)
        growth = {name: peak - before[name] for name, peak in system.megabytes("VmHWM").items()}
        assert max(growth.values()) < 300, growth
