import random
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
import requests

from gistline.domain.filters import Filters
from gistline.store import reading
from tests.commands import GISTLINE, Home
from tests.integration.reading.archive import add_story, ago, column, merge, rows, set_sagas, update
from tests.integration.reading.conftest import listed

RECIPES = Path(__file__).parents[3] / "docs" / "apps.md"
MARSH = {"name": "Ida Marsh", "kind": "person", "aliases": ["Marsh", "馬什"]}
EXPECTED = [
    ({"section": "sport"}, ["1", "3"]),
    ({"tag": "RÉGATTA"}, ["1"]),
    ({"entity": "ida marsh"}, ["1", "2"]),
    ({"entity": "马什"}, ["1", "2"]),
    ({"entity": "Ida"}, []),
    ({"source": "coastal wire"}, ["1", "4"]),
    ({"language": "zh"}, ["3"]),
    ({"since": ago(60).isoformat()}, ["1", "2", "3"]),
    ({"until": ago(60).isoformat()}, ["2", "4"]),
    ({"section": "sport", "entity": "Marsh", "language": "en"}, ["1"]),
]


@pytest.fixture
def news(database, reader):
    def add(summary, hours, source, language="en", **subject):
        add_story(
            database, f"{summary} today", hours=hours, source=source, language=language, chosen={"subject": subject}
        )

    add("Marsh wins regatta", [1], "Coastal Wire", section="sport", tags=["Regatta"], entities=[MARSH])
    add("Marsh runs for mayor", [5, 70], "Post", section="politics", entities=[MARSH])
    add("帆船赛开幕", [50], "澜州日报", "zh", section="sport")
    add("Regatta tax planned", [99], "Coastal Wire", section="business")
    return reader


def test_every_list_and_the_change_feed_take_every_filter(news, site):
    for given, ids in EXPECTED:
        query = urlencode(given)
        assert listed(site, f"/api/trending?limit=1&{query}") == ids, given
        assert listed(site, f"/api/search?q=today&{query}") == ids, given
        links = ElementTree.fromstring(requests.get(f"{site}/feed.atom?{query}").content).iterfind("{*}entry/{*}id")
        assert [link.text.rpartition("/")[2] for link in links] == ids, given
        assert re.findall(r'href="/stories/(\d+)"', requests.get(f"{site}/?{query}").text) == ids, given
        assert [change["story"] for change in requests.get(f"{site}/api/changes?{query}").json()["changes"]] == ids, (
            given
        )


def test_the_terminal_filters_and_searches(news, settings):
    home = Home(settings.home, database_url=settings.database_url)

    def ids(*arguments):
        return [story["id"] for story in home.stories(*arguments)]

    assert ids("trending", "--section", "sport", "--source", "澜州日报") == ["3"]
    assert ids("trending", "--entity", "marsh", "--until", ago(60).isoformat()) == ["2"]
    assert ids("search", "regat") == ["1", "4"]
    assert ids("search", "regatta", "--tag", "regatta", "--since", ago(9).isoformat()) == ["1"]
    nearest = home.call("search", "mayor", "zebra")
    assert "runs for mayor" in nearest.stdout and "nearest" in nearest.stderr
    assert "Give one of" in home.call("trending", "--section", "sports", status=2).stderr


def test_a_story_of_the_first_release_is_filtered_by_its_keywords_until_it_has_entities(database, reader):
    add_story(database, "Marsh wins", keywords=["Ida Marsh"])
    old = "select id from gistline_api.find_stories(with_entity => 'Ida Marsh', in_section => 'other')"
    assert column(reader, old) == [1]
    update(database, 1, "Marsh wins", keywords=["Ida Marsh"], subject={"section": "other"})
    assert column(reader, old) == []


def test_a_filtered_list_equals_a_plain_scan(database, reader):
    draw, stories = random.Random(4), {}
    for _ in range(70):
        start, section = draw.uniform(0, 10 ** draw.uniform(1, 4.5)), draw.choice(["sport", "crime"])
        hours = [start + draw.expovariate(1 / draw.choice([3, 500])) for _ in range(draw.randint(1, 3))]
        stories[add_story(database, "A story", hours=hours, chosen={"subject": {"section": section}})] = section, hours
    ranked = column(reader, "select id from gistline_api.trending")
    for since, until in [(None, None), (30, None), (None, 100), (400, 20), (9000, 2000), (None, 90_000), (-5, None)]:
        for section in (None, "sport"):
            expected = [
                str(id)
                for id in ranked
                if section in (None, stories[id][0])
                and (since is None or min(stories[id][1]) <= since)
                and (until is None or max(stories[id][1]) > until)
            ]
            filters = Filters(section=section, since=since and ago(since), until=until and ago(until))
            for limit in (3, 99):
                found = reading.stories(reader, reading.listing(filters, limit=limit))
                assert [story.id for story in found] == expected[:limit], (since, until, section)


@pytest.mark.parametrize("behind", [0, 5000])
def test_a_filtered_feed_follows_merges_and_passes_removals(database, news, site, behind):
    rows(database, "alter table change alter position restart %s", 10 + behind)
    update(database, 3, "Marsh visits", subject={"entities": [MARSH]})
    update(database, 4, "Tax dropped")
    merge(database, 1, into=2)
    rows(database, "delete from story where id = 4")
    add_story(database, "Unrelated")
    path, seen = "/api/changes?entity=Marsh&limit=2", []
    while (page := requests.get(site + path).json())["changes"]:
        path, seen = page["next"], seen + [(change["kind"], change["story"]) for change in page["changes"]]
    assert seen == [("new", "1"), ("new", "2"), ("new", "3"), ("updated", "3"), ("merged", "1"), ("removed", "4")]
    assert page["next"].endswith(f"after={reading.latest_position(news)}")
    by_words = requests.get(f"{site}/api/changes?q=unrelated").json()["changes"]
    assert [change["story"] for change in by_words] == ["4", "5"]


def test_the_recipes_of_the_manual(database, news, site, settings, tmp_path):
    def recipe(title, language):
        section = RECIPES.read_text(encoding="utf-8").split(f"## {title}\n")[1]
        return re.search(rf"```{language}\n(.*?)```", section, re.DOTALL)[1].replace("http://127.0.0.1:8740", site)

    def python(title, *arguments):
        command = [sys.executable, "-c", recipe(title, "python"), *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True, encoding="utf-8").splitlines()

    rows(database, "update article set title = 'Title of ' || id, url = 'https://a.example/' || id")
    set_sagas(database, {2: 2, 4: 2})
    assert python("A section page", "sport") == ["Marsh wins regatta today", "帆船赛开幕 today"]
    assert python("A section page", "politics") == ["Marsh runs for mayor today (+1 more)"]
    page = "\n".join(python("A story page", "2"))
    assert "Post: Title of 2-1 https://a.example/2-1" in page and "Regatta tax planned" in page

    rows(database, """update article set image = url || '.jpg', author = 'Al Finch', extra = '{"desk": 7}'""")
    assert python("Search results with pictures", "marsh regat") == [
        "[sport] Marsh wins regatta today",
        "About: Ida Marsh Regatta",
        "https://a.example/1-0.jpg Al Finch {'desk': 7}",
    ]

    assert python("Follow a person", "Ida Marsh") == ["Marsh wins regatta today", "Marsh runs for mayor today"]
    update(database, 1, "Marsh wins again", subject={"entities": [MARSH]})
    update(database, 4, "Marsh backs regatta tax", subject={"entities": [MARSH]})
    add_story(database, "Zoo opens", hours=[30])
    assert python("Follow a person", "Ida Marsh") == ["Marsh backs regatta tax"]

    digest = rows(news, recipe("A daily digest", "sql"))
    assert [row[:2] for row in digest] == [("other", "Marsh wins again"), ("politics", "Marsh runs for mayor today")]
    home = Home(settings.home, database_url=settings.database_url)
    command = recipe("A daily digest", "sh").replace("gistline", GISTLINE)
    shown = subprocess.check_output(command, shell=True, env=home.environment, text=True)
    assert "Marsh wins again" in shown and "Zoo" not in shown
