"""One running system for the trial overlay and one for Compose. The last test stops it."""

import json
import re
from urllib.error import HTTPError

import kombu
import psycopg2
import pytest

from gistline.store.database import Database
from tests.deploy.manifests import compose_containers, compose_project, kubernetes_containers, of_kind, render, secrets
from tests.deploy.programs import ROOT, Refused, get, run
from tests.deploy.prometheus import ALERTS, PANELS, prometheus
from tests.deploy.rehearsal import POSTGRES, rehearse

SAMPLE = (ROOT / "samples/invented-news.jsonl").read_text().splitlines()
SECRETS = {"trial": "k8s/overlays/trial/secrets", "compose": "docker/secrets"}


@pytest.fixture(scope="module", params=SECRETS)
def deployment(request):
    return request.param


@pytest.fixture(scope="module")
def generated(deployment, tree):
    return dict(line.split("=", 1) for line in (tree / SECRETS[deployment] / "env").read_text().splitlines())


@pytest.fixture(scope="module")
def system(deployment, tree, tmp_path_factory):
    """Has taken the sample: a third by gRPC, a third from the queue, and a third by a command in the ingest pod."""
    if deployment == "compose":
        containers = compose_containers(compose_project(tree))
    else:
        containers = kubernetes_containers(render(tree, deployment))
    with rehearse(containers, tmp_path_factory.mktemp(deployment)) as started:
        ingest = started.env("ingest")
        started.crawl(SAMPLE[0::3], ingest["GISTLINE_GRPC_TOKEN"])
        with kombu.Connection(ingest["GISTLINE_BROKER_URL"], transport_options={"confirm_publish": True}) as broker:
            started.processes["ingest"].until(lambda: has_queue(broker))
            for line in SAMPLE[1::3]:
                broker.Producer().publish(json.loads(line), routing_key="gistline.articles")
        started.execute("ingest", "publish", "-", "--wait", stdin="\n".join(SAMPLE[2::3]))
        started.processes["miner"].until(lambda: started.finished() == len(SAMPLE))
        yield started


def has_queue(broker):
    try:
        return broker.channel().queue_declare("gistline.articles", passive=True)
    except broker.channel_errors:
        return False


def local(system, url):
    return re.sub(r"@.*/", f"@127.0.0.1:{system.port('postgres:5432')}/", url)


def query(system, url, statement):
    with Database(local(system, url)) as database, database.transaction() as cursor:
        cursor.execute(statement)
        return cursor.fetchall()


def test_every_article_is_in_a_story_with_a_summary(system, generated):
    page = json.loads(get(system.port("web:8740"), "/api/trending?limit=100", generated["WEB_TOKEN"]))
    assert all(story["summary"] for story in page["stories"])
    assert {story["language"] for story in page["stories"] if story["chain"]} == {"en", "zh"}
    members = [article for story in page["stories"] for article in story["articles"]]
    assert sorted(members) == sorted(json.loads(line)["id"] for line in SAMPLE)


def test_ingest_and_the_web_service_want_their_own_tokens(system, generated):
    with pytest.raises(Refused, match="token is missing or wrong"):
        system.crawl(SAMPLE[:1], generated["SUMMARIZER_TOKEN"])
    with pytest.raises(HTTPError, match="401"):
        get(system.port("web:8740"), "/")


def test_apps_read_the_stories_and_nothing_else(system, generated):
    assert query(system, generated["READER_DATABASE_URL"], "select summary from gistline_api.trending")
    for role in ("READER", "WEB", "MONITOR"):
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            query(system, generated[f"{role}_DATABASE_URL"], "select from gistline.article")


def test_the_web_container_edits_by_command_but_not_by_http_until_it_has_a_token(system, generated):
    system.execute("web", "edit", "weigh", "nobody.example", "2", "--by", "Ada")
    assert query(system, generated["EDITOR_DATABASE_URL"], "select editor from edit_log") == [("Ada",)]
    with pytest.raises(HTTPError, match="403"):
        get(system.port("web:8740"), "/api/edits", generated["WEB_TOKEN"])


def test_kedas_queries_each_give_one_number_to_its_role(system, generated, trial):
    for scaled in of_kind(trial, "ScaledObject").values():
        (trigger,) = scaled["spec"]["triggers"]
        authentication = of_kind(trial, "TriggerAuthentication")[trigger["authenticationRef"]["name"]]
        (reference,) = authentication["spec"]["secretTargetRef"]
        assert reference["key"] in secrets(trial)[reference["name"]]
        assert query(system, generated[reference["key"]], trigger["metadata"]["query"]) == [(0,)]


def test_alerts_and_panels_name_real_metrics_and_no_alert_is_raised(system, tmp_path):
    ports = {name: system.metrics_port(name) for name in system.services}
    exported = "".join(get(port, "/metrics") for port in ports.values())
    named = set(re.findall(r"\b(?:gistline|process)_\w+", " ".join([*ALERTS.values(), *PANELS])))
    assert named and [name for name in named if f"# TYPE {name.removesuffix('_bucket')} " not in exported] == []
    with prometheus(tmp_path, ports) as server:
        # Errors have no series until there is one.
        server.until(lambda: all(server.query(panel) or "errors" in panel for panel in PANELS), seconds=60)
        server.until(lambda: server.query(f"sum(up) == {len(ports)}") and not server.raised(), seconds=60)


def test_the_owner_restores_a_dump_and_migrates_it(system, generated, tmp_path):
    """By the commands in docs/operating.md."""
    owner, reader = (local(system, generated[f"{role}_DATABASE_URL"]) for role in ("OWNER", "READER"))
    server = re.sub(r"//.*@", f"//postgres:{generated['POSTGRES_PASSWORD']}@", owner)
    run(POSTGRES / "pg_dump", "--format=custom", "--file", tmp_path / "dump", owner)
    run(POSTGRES / "psql", server, "-c", "create database gistline2 owner gistline_owner")
    run(POSTGRES / "pg_restore", "--single-transaction", "--dbname", owner + "2", tmp_path / "dump")
    run("gistline", "db", "migrate", env=system.env("migrate") | {"GISTLINE_DATABASE_URL": owner + "2"})
    listing = "select id, summary from gistline_api.stories order by id"
    assert query(system, reader + "2", listing) == query(system, reader, listing) != []


def test_wake_up_calls_come_through_the_broker(system):
    for name in ("clusterer", "extractor", "miner"):
        assert f'gistline_wake_ups_total{{stage="{name}"}}' in get(system.metrics_port(name), "/metrics")


def test_services_stop_on_sigterm_having_logged_only_json_and_no_secret(system, generated):
    assert {name: process.stop() for name, process in system.processes.items()} == dict.fromkeys(system.services, 0)
    for process in system.processes.values():
        log = process.log.read_text()
        assert all("action" in json.loads(line) for line in log.splitlines())
        assert [secret for secret in re.findall(r"[0-9a-f]{48}", " ".join(generated.values())) if secret in log] == []
        assert "permission denied for table" not in log
