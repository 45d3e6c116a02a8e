"""The client, against the real web service."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import msgspec
import pytest

from gistline.api import Client, GistlineError, NotFound
from gistline.client import reading
from tests.integration.reading.archive import add_story, ago, column, merge, rows, set_sagas
from tests.integration.reading.conftest import serving
from tests.integration.test_ingest_service import running
from tests.rabbitmq import free_port

MANUAL = (Path(__file__).parents[3] / "docs" / "library.md").read_text()
ABOUT = {"subject": {"section": "disaster", "entities": [{"name": "Ilse Marrow", "kind": "person", "aliases": []}]}}


@pytest.fixture(autouse=True)
def own_home(settings, monkeypatch):
    monkeypatch.setenv("GISTLINE_HOME", str(settings.home))


@pytest.fixture
def client(site):
    with Client(url=site, patience=0) as opened:
        yield opened


@pytest.fixture
def stories(database):
    """Two of one saga, and a colder one."""
    link = {"source": "Harbour Post", "url": "https://post.example/1"}
    quake = add_story(database, "Quake hits port", hours=(3, 2, 1), events=["Quake hits"], chosen=ABOUT, **link)
    shock = add_story(database, "Aftershock shakes port", hours=(2, 1), chosen=ABOUT)
    strike = add_story(database, "Ferry strike ends", hours=(30,))
    set_sagas(database, {quake: quake, shock: quake})
    return list(map(str, (quake, shock, strike)))


def ids(found):
    return [story.id for story in found]


def script(section, site):
    code = re.search(rf"## {section}\n.*?```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    environment = os.environ | {"GISTLINE_WEB_PORT": site.rpartition(":")[2]}
    return subprocess.Popen([sys.executable, "-c", code], env=environment, stdout=subprocess.PIPE, text=True)


def test_lists_are_filtered_folded_and_paged(client, stories, monkeypatch):
    quake, shock, strike = stories
    monkeypatch.setattr(reading, "_PAGE", 2)
    assert ids(client.trending()) == stories
    assert ids(client.trending(limit=1)) == [quake]
    assert ids(client.trending(folded=True)) == [quake, strike]
    assert ids(client.trending(section="disaster", entity="Ilse Marrow", tag=None)) == [quake, shock]
    assert ids(client.trending(until=ago(10))) == ids(client.trending(at=ago(10))) == [strike]
    assert ids(client.trending(interests="aftershock", limit=1)) == [shock]
    assert ids(client.search("port", source="Harbour Post")) == [quake]
    assert ids(client.search("port", at=ago(2.5))) == [quake]
    assert ids(client.search("ferry stri")) == [strike] and client.search("ferry stri", exact=True) == []
    assert list(client.trending().to_dataframe()["id"]) == stories
    assert [article.id for article in client.articles(quake)] == [f"{quake}-{number}" for number in range(3)]


def test_a_story_has_every_field_of_the_json_and_a_merged_one_is_followed(client, site, stories, database):
    quake, shock, strike = stories
    with urlopen(f"{site}/api/stories/{quake}") as answer:
        expected = json.load(answer)
    story = client.story(int(quake))
    assert json.loads(msgspec.json.encode(story)) == expected | {"score": pytest.approx(expected["score"], rel=0.01)}
    assert (story.first_seen, story.entities[0].name) == (ago(3), "Ilse Marrow")
    assert client.saga(story.saga).stories == (quake, shock)

    link = "insert into related_story (story_id, related_id, relation, similarity) values (%s, %s, 'continues', 0.9)"
    rows(database, link, shock, quake)
    assert [(one.id, one.relation) for one in client.related(shock)] == [(quake, "continues")]
    merge(database, int(strike), int(quake))
    assert client.story(strike).id == quake and len(client.articles(strike)) == 4


def test_changes_go_on_from_their_position(client, stories, database):
    first = client.changes(entity="Ilse Marrow")
    assert {change.story for change in first.changes} == set(stories[:2])
    assert client.changes(first.position).changes == []
    later = add_story(database, "Bridge opens")
    assert [(change.kind, change.story) for change in client.changes(first.position).changes] == [("new", str(later))]


def test_refusals_say_what_is_wrong(client, settings, reader, monkeypatch):
    with pytest.raises(NotFound, match="No story has this id"):
        client.story(99)
    with pytest.raises(GistlineError, match="sektion: There is no such parameter"):
        client.trending(sektion="sport")
    with pytest.raises(GistlineError, match="Check that Gistline is up"):
        Client(url=f"http://127.0.0.1:{free_port()}", patience=0.3).trending()
    with serving(settings, reader.url, web_token="t0ken") as guarded:
        with pytest.raises(GistlineError, match="Set GISTLINE_WEB_TOKEN"):
            Client(url=guarded).trending()
        monkeypatch.setenv("GISTLINE_WEB_TOKEN", "t0ken")
        with Client(url=guarded) as allowed:
            assert allowed.trending() == []


def test_the_manuals_client(site, stories, settings, database):
    with running(settings), script("A running system", site) as process:
        lines = process.stdout.read().splitlines()
    assert process.returncode == 0
    assert lines[:2] == ["Quake hits port", "    Harbour Post https://post.example/1"]
    assert lines[4].startswith("    Part of: ") and lines[5:] == ["['Ferry strike ends']"]
    assert column(database, "select title from article where id = 'q-1'") == ["Earthquake hits southern Mexico"]


def test_the_manuals_alert(site, database):
    add_story(database, "Governor visits port", chosen=ABOUT)
    with script("An alert", site) as process:
        try:
            assert process.stdout.readline() == "Governor visits port\n"
            add_story(database, "Ferry strike ends")
            add_story(database, "Governor resigns", chosen=ABOUT)
            assert process.stdout.readline() == "Governor resigns\n"
        finally:
            process.terminate()
