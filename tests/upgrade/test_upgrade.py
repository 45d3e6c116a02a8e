"""A home that the first release wrote opens whole and goes on. See README.md."""

import json
import shutil
from pathlib import Path

import numpy as np
import psycopg2
import pytest
from pgmq import get_embedded_install_sql

from gistline.domain.edits import EditRequest
from gistline.lexicon.background import background
from gistline.models.files import download_folder
from gistline.parsing import load_parser
from gistline.runtime.settings import Settings
from gistline.store import edits, reading
from gistline.store.database import Database
from gistline.store.embedded import embedded_postgres
from gistline.store.migrate import MIGRATIONS, migrate
from gistline.stories.decision_file import load_matcher
from gistline.stories.versions import features_version, sketch_version
from tests import news
from tests.commands import Home, wait_for, write_lines
from tests.downloads import lend_encoders
from tests.dumps import traces
from tests.integration.reading.archive import column, rows
from tests.unit.stories.test_grouper import Stream

HERE = Path(__file__).parent
BRIDGE = "b4942e9d27b48629b7520b7480ec657d"
TAKEN_BACK = ("Vasque", "Quillfeather", "Oddbrook", "Marrowgate")
STORIES = {
    "1": {"quake-1"},
    "3": {"strike-1", "strike-2", "strike-3"},
    "6": {"dali-1", "dali-2"},
    "7": {"fire-1"},
    "9": {"https://outlet1.example/lone0"},
    "10": {BRIDGE},
    "11": {"lone2-1"},
    "12": {"lone3-1"},
    "15": {"japan-1", "japan-2"},
    "17": {"peru-1", "peru-2"},
    "22": {"sturm-1", "sturm-2"},
    "26": {"german"},
}
UNSUPPORTED = [
    ("sturm-1", "eins", *news.DE_STORM[0]),
    ("sturm-2", "zwei", *news.DE_STORM[1]),
    ("blocked", "drei", "Zugriff verweigert", "Sie haben keine Berechtigung, auf diese Seite zuzugreifen."),
    ("consent", "vier", "Vier", "Wir verwenden Cookies. Bitte stimmen Sie zu, um unsere Seite weiter zu nutzen."),
]
"""Further rows as the first release stored them. It took block pages for news."""


def restore(url):
    connection = psycopg2.connect(url, client_encoding="utf8")
    with connection, connection.cursor() as cursor:
        cursor.execute(get_embedded_install_sql())
        cursor.execute("select pgmq.create('gistline_articles'); create schema gistline; set search_path = gistline")
        cursor.execute("create table migration (number integer primary key, applied_at timestamptz default now())")
        for path in sorted(MIGRATIONS.glob("000[1-8]_*.sql")):
            cursor.execute(path.read_text(encoding="utf-8"))
        cursor.execute("set session_replication_role = replica")  # the dump has what the triggers wrote
        cursor.execute((HERE / "home.sql").read_text(encoding="utf-8"))
        cursor.executemany(
            """insert into gistline.article (identity, id, title, text, language, published_at, dated, outlet)
            values (%(id)s, %(id)s, %(title)s, %(text)s, 'de', '2026-03-02 08:00+00', true, %(outlet)s)""",
            [dict(zip(("id", "outlet", "title", "text"), row, strict=True)) for row in UNSUPPORTED],
        )
    connection.close()


@pytest.fixture
def own_models(tmp_path):
    """A copy of the user's model folder, since Gistline fetches into it. What is fetched already is lent."""
    folder = lend_encoders(shutil.copytree(HERE / "models", tmp_path / "models"))
    for parser in download_folder().glob("*_core_web_*"):
        (folder / parser.name).symlink_to(parser)
    return folder


@pytest.fixture
def old_home(tmp_path, own_models):
    """The home, and its database's URL."""
    home = Home(tmp_path / "home", model_dir=own_models)
    home.path.mkdir(mode=0o700)
    with embedded_postgres(home.path, Settings(home=home.path).socket_folder()) as url:
        restore(url)
        yield home, url


def stories_in(home):
    return {story["id"]: story for story in home.stories("trending", "--limit", 100)}


def members(stories):
    return {id: set(story["articles"]) for id, story in stories.items()}


def status_of(home, *options):
    return json.loads(home.call("status", "--json", *options, status=None).stdout)


def test_the_home_opens_whole_and_goes_on(old_home):
    home, url = old_home
    assert traces(url, *TAKEN_BACK).keys() == set(TAKEN_BACK)
    assert stories_in(home)["7"]["summary"] == "Dana Holt torched Denholt warehouse"
    assert traces(url, *TAKEN_BACK) == {}
    waiting = {stage["stage"]: stage["waiting"] + stage["set_aside"] for stage in status_of(home, "--retry")["stages"]}
    assert waiting["clusterer"] == 2 + 1 + len(UNSUPPORTED)
    assert waiting["extractor"] + waiting["miner"] >= 3

    def has_caught_up():
        report = status_of(home)
        busy = any(stage["waiting"] or stage["set_aside"] for stage in report["stages"])
        return not busy and not report["problems"] and report["totals"]["articles"] == sum(map(len, STORIES.values()))

    with home.up():
        wait_for(has_caught_up, 240, "the waiting work")
        before = stories_in(home)
        assert members(before) == STORIES
        assert all(story["summary"] and story["keywords"] for story in before.values())
        assert all(story["headline"] for story in before.values())
        assert all(before[id]["confidence"] is not None for id in ("1", "3", "6", "15", "17"))
        assert all(event["text"] in event["evidence"][0]["sentence"] for event in before["3"]["chain"])
        assert before["26"]["summary"] == "Erdbeben erschüttert den Süden von Mexiko"
        assert all(before[id]["chain"] for id in ("3", "6", "15", "17"))
        assert {before[id]["section"] for id in ("1", "6", "15", "17")} == {"disaster"}
        assert {"name": "Japan", "kind": "place"} in before["15"]["entities"]
        assert {"name": "云南", "kind": "place"} in before["6"]["entities"]

        again = home.call("publish", HERE / "sent.jsonl", "--wait")
        assert "unsupported" not in again.stderr
        assert "Articles: 0 new," in again.stderr
        assert members(stories_in(home)) == STORIES
        assert traces(url, *TAKEN_BACK) == {}

        home.call("publish", HERE / "later.jsonl", "--wait")
        after = stories_in(home)
        grown = {"1": {"quake-1", "quake-2", "quake-3"}, "6": {"dali-1", "dali-2", "hk-1"}}
        assert members(after) == STORIES | grown
        assert after["1"]["chain"]
        assert status_of(home)["problems"] == []
    assert json.loads(home.call("rejects", "--records", 1).stdout)["title"] == "Monsoon reaches Kerala"


def test_old_stories_get_headlines_and_times_and_the_last_week_is_made_again(old_home):
    _, url = old_home
    with Database(url) as database:
        rows(
            database,
            """set local session_replication_role = replica;
            update article set title = '' where key = 12;
            update result set summary = 'Village choir wins' where story_id = 9;
            update result set summary = 'Zoo welcomes twin' where story_id = 11;
            update story set first_seen = '2026-01-01', last_seen = '2026-01-01' where id = 11""",
        )
        [last] = column(database, "select max(position) from change")
        migrate(database)

        stories = {story.id: story for story in reading.trending(database, limit=99)}
        assert all(story.headline and story.confidence is None for story in stories.values())
        assert stories["9"].headline == "Village choir wins national prize"
        assert stories["12"].headline.startswith("Millbrook Bakery")
        assert column(database, "select id from gistline_api.search('leopards twin')") == [11]
        assert {event.reported_at for event in stories["3"].chain} == {stories["3"].first_seen}
        assert not {"9", "10", "11", "12"} & {one.story for one in reading.changes(database, after=last, limit=99)}

        waiting = "select id from job join story on id = story_id and story.version = job.version order by id"
        assert column(database, "select distinct stage from job") == ["extractor"]
        assert column(database, waiting) == [1, 3, 6, 7, 9, 10, 12, 15, 17]
        redo = "set local search_path = public; select gistline.redo_old_stories(since => '2025-01-01')"
        assert [column(database, redo) for _ in range(2)] == [[1], [0]]
        assert 11 in column(database, waiting)


def test_the_first_releases_features_are_known_to_be_outdated_and_its_parses_to_be_good(old_home):
    with Database(old_home[1]) as database:
        migrate(database)
        for table, today in (("article_features", features_version), ("story_sketch", sketch_version)):
            with database.transaction() as cursor:
                cursor.execute(f"select distinct language, version from {table}")
                stored = dict(cursor.fetchall())
                assert all(stored[code] != today(code) for code in ("en", "zh"))
        with database.transaction() as cursor:
            cursor.execute("select distinct parser from parse_cache")
            assert cursor.fetchall() == [(load_parser("en", Settings()).version,)]


def test_old_stories_can_be_edited(old_home):
    with Database(old_home[1]) as database:
        migrate(database)
        before = {id: reading.story(database, id).articles for id in ("1", "3")}
        edits.make(database, EditRequest(kind="summary", editor="Ada", story="1", text="Ground shakes"))
        merge = edits.make(database, EditRequest(kind="merge", editor="Ada", story="1", into="3"))
        merged = reading.story(database, "1")
        assert (merged.id, merged.summary, set(merged.articles)) == ("3", "Ground shakes", {*before["1"], *before["3"]})
        edits.undo(database, str(merge.id), "Ada")
        assert {id: reading.story(database, id).articles for id in before} == before
        assert reading.story(database, "1").summary == "Ground shakes" != reading.story(database, "3").summary


def test_the_users_own_background_is_the_one_in_use(monkeypatch, own_models):
    monkeypatch.setenv("GISTLINE_MODEL_DIR", str(own_models))
    assert background.__wrapped__("en").documents == 2160


def test_a_decision_that_the_first_release_trained_still_groups(monkeypatch, own_models):
    shipped = load_matcher("en")
    shutil.copy(HERE / "decision.safetensors", own_models)
    monkeypatch.setenv("GISTLINE_MODEL_DIR", str(own_models))
    assert not np.array_equal(load_matcher("en").story.hidden, shipped.story.hidden)
    assert Stream().send_all([*news.QUAKE, *news.STRIKE]).stories() == {1: [1, 2, 3], 4: [4, 5, 6]}


def test_it_is_found_in_the_cache_too_where_the_first_release_wrote_it_by_default(tmp_path, monkeypatch, caplog):
    monkeypatch.delenv("GISTLINE_MODEL_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    shutil.copytree(HERE / "models", tmp_path / "cache" / "gistline")
    assert background.__wrapped__("en").documents == 2160
    assert caplog.messages == ["model.in_cache"]


@pytest.mark.parametrize("command", ["run", "summarize"])
def test_a_model_of_a_kind_that_is_gone_is_named(command, tmp_path, own_models):
    gone = [own_models / name for name in ("ranker-en.json", "shortener-zh.safetensors", "vectors-en.safetensors")]
    for path in gone:
        path.write_text("{}")
    articles = write_lines(tmp_path / "page.jsonl", [{"title": "403 Forbidden", "text": "Access denied", "group": "a"}])
    lines = Home(tmp_path / "home", model_dir=own_models).call(command, articles).stderr.splitlines()
    assert [json.loads(line)["path"] for line in lines if "model.ignored" in line] == list(map(str, gone))
