import socket
import threading
from dataclasses import replace
from datetime import datetime
from xml.etree import ElementTree

import feedparser
import msgspec
import pytest
import requests

from gistline.domain.errors import GistlineError
from gistline.runtime.listening import web_listener
from gistline.store import reading
from gistline.store.database import Database
from gistline.store.embedded import Server
from gistline.store.migrate import migrate
from gistline.web.server import serve
from tests.integration.reading.archive import add_story, ago, merge, rows, set_sagas, update
from tests.integration.reading.conftest import listed, serving


def summaries(site, path, **parameters):
    return [story["summary"] for story in requests.get(site + path, parameters).json()["stories"]]


def test_pages_of_stories(database, site):
    for number in range(5):
        add_story(database, f"Ferry {number}", hours=[number], language="zh" if number == 1 else "en")
    for first in ("/api/trending?", "/api/search?q=ferry&", "/api/trending?interest=ferry&interest=x&"):
        path, pages = f"{first}limit=2&language=en", []
        while path:
            page = requests.get(site + path).json()
            path, pages = page["next"], [*pages, [story["summary"][-1] for story in page["stories"]]]
        assert pages == [["0", "2"], ["3", "4"]]
    assert summaries(site, f"/api/trending?offset=1&at={ago(2.5).isoformat()}") == ["Ferry 4"]
    assert summaries(site, "/api/trending", interest="4", limit=1) == ["Ferry 4"]


def test_a_story_has_the_json_form_and_a_merged_id_redirects(database, site):
    first, second = add_story(database, "Ferry strike", events=["crews struck"]), add_story(database, "Strike")
    merge(database, second, into=first)
    response = requests.get(f"{site}/api/stories/{second}")
    assert (response.history[0].status_code, response.url) == (301, f"{site}/api/stories/{first}")
    expected = msgspec.json.decode(msgspec.json.encode(reading.story(database, str(first))))
    assert response.json() == expected | {"score": pytest.approx(expected["score"], rel=0.01)}
    assert requests.get(f"{site}/stories/{second}").url == f"{site}/stories/{first}"

    schema = requests.get(f"{site}/openapi.json").json()
    assert (
        schema["components"]["schemas"]["Story"]["properties"].keys() == expected.keys() >= {"headline", "confidence"}
    )
    assert schema["components"]["schemas"]["StoryEvent"]["properties"].keys() == expected["chain"][0].keys()
    assert {"/api/trending", "/api/stories/{id}", "/api/search", "/feed.atom"} <= schema["paths"].keys()


def test_http_gives_all_that_a_story_page_shows(database, site):
    subject = {
        "section": "business",
        "tags": ["Ports"],
        "entities": [{"name": "Calder", "kind": "place", "aliases": []}],
    }
    add_story(
        database, "Ferry strike", hours=(1, 3, 2), title="Crews walk out", url="https://a.example/1", source="Wire"
    )
    update(database, 1, "Ferry strike ends", events=["a", "b", "c"], subject=subject)
    add_story(database, "渡轮罢工", language="zh")
    merge(database, add_story(database, "Strike", hours=[0]), into=1)
    rows(
        database,
        """insert into related_story values (2, 1, 'translation', 0.5);
        update article set tags = '{Ports}', image = 'https://a.example/1.jpg', author = 'Ida Marsh',
            extra = '{"desk": 7}';
        update article set retracted = true where key = 1""",
    )

    def get(path):
        return requests.get(f"{site}/api/{path}").json()

    story = get("stories/1")
    assert {name: story[name] for name in subject} == subject | {"entities": [{"name": "Calder", "kind": "place"}]}
    assert listed(site, "/api/stories/3/articles?limit=2", "articles") == story["articles"] == ["1-1", "1-2", "3-0"]
    assert get("stories/1/articles")["articles"][0] == {
        "id": "1-1",
        "title": "Crews walk out",
        "url": "https://a.example/1",
        "source": "Wire",
        "published_at": f"{ago(3):%Y-%m-%dT%H:%M:%SZ}",
        "dated": True,
        "opening": "",
        "reprint": False,
        "tags": ["Ports"],
        "image": "https://a.example/1.jpg",
        "author": "Ida Marsh",
        "extra": {"desk": 7},
    }
    assert [(one["id"], one["relation"], one["summary"]) for one in get("stories/1/related")] == [
        ("2", "translation", "渡轮罢工")
    ]
    assert [event["text"] for event in story["chain"]] == ["b", "c"]
    assert get("stories/1/event-order") == [{"earlier": 0, "later": 1, "support": 1}]
    assert [one["summary"] for one in get("stories/1/history")] == ["Ferry strike ends", "Ferry strike"]
    assert get("languages") == ["en", "zh"]
    page = requests.get(f"{site}/stories/1").text
    links = ("/?section=business", "/?tag=Ports", "/?entity=Calder", "https://a.example/1.jpg")
    assert "Ida Marsh" in page and all(f'href="{link}"' in page for link in links)


def test_lists_follow_every_change(database, site):
    def top():
        story = requests.get(f"{site}/api/trending").json()["stories"][0]
        return len(story["articles"]), [event["text"] for event in story["chain"]]

    first, second = add_story(database, "Ferry strike", events=["a"]), add_story(database, "Strike", hours=[9])
    assert top() == (1, ["a"])
    merge(database, second, into=first)
    assert top() == (2, ["a"])
    update(database, first, "Ferry strike", events=["b"])
    assert top() == (2, ["b"])


def test_the_change_feed(database, site):
    add_story(database, "Ferry strike")
    page = requests.get(f"{site}/api/changes").json()
    assert [(change["kind"], change["story"]) for change in page["changes"]] == [("new", "1")]
    assert requests.get(site + page["next"]).json() == {"changes": [], "next": page["next"]}


def test_bad_requests_are_explained(site):
    for path, status, cause in [
        ("/api/trending?limit=0", 400, "limit"),
        ("/api/trending?offset=99999999", 400, "offset"),
        ("/api/trending?language=French", 400, "language"),
        ("/api/trending?at=yesterday", 400, "not a time"),
        ("/api/trending?at=0001-01-01", 400, "not a time"),
        ("/api/trending?at=2026-01-01&interest=a", 400, "not both"),
        ("/api/search", 400, "q"),
        ("/api/search?q=a%00b", 400, "q"),
        (f"/api/search?q={'a' * 201}", 400, "200"),
        (f"/api/changes?after={2**63}", 400, "after"),
        ("/api/trending?sektion=sport", 400, "sektion: There is no such parameter"),
        ("/api/trending?section=sports", 400, "section"),
        ("/api/trending?tag=a&tag=b", 400, "only once"),
        ("/api/trending?since=2026-02-01&until=2026-01-01", 400, "earlier"),
        ("/api/search?q=a&until=soon", 400, "not a time"),
        ("/api/search?q=a&entity=%00", 400, "entity"),
        ("/api/changes?offset=1", 400, "no such parameter"),
        ("/api/languages?a=1", 400, "no such parameter"),
        ("/api/stories/7?language=en", 400, "no such parameter"),
        ("/feed.atom?tag=a&tag=b", 400, "only once"),
        ("/api/stories/7/articles", 404, "No story"),
        ("/api/stories/7", 404, "No story"),
        ("/api/stories/%00", 404, "No story"),
        ("/?at=yesterday", 400, "not a time"),
        ("/stories/x", 404, "No story"),
    ]:
        response = requests.get(site + path)
        assert response.status_code == status, path
        assert cause in (response.json()["detail"] if path.startswith("/api") else response.text), path
    assert requests.post(f"{site}/api/trending").status_code == 405
    assert requests.head(site).status_code == 200


def test_a_shared_link_opens_whatever_was_added_to_it(database, site):
    set_sagas(database, {add_story(database, "Ferry strike"): 7, add_story(database, "Ferry sinks"): 7})
    add_story(database, "Zoo opens")
    for path in ("/?q=ferry&", "/stories/1?", "/sagas/7?", "/feed.atom?q=ferry&"):
        page = requests.get(f"{site}{path}utm_source=mail&utm_source=&fbclid=%00%FF")
        assert page.ok and "Ferry strike" in page.text, path
        assert not any(word in page.text for word in ("Zoo", "utm_", "fbclid")), path


def test_the_atom_feed_keeps_text_as_text(database, site):
    assert feedparser.parse(requests.get(f"{site}/feed.atom").content).version == "atom10"
    chosen = {"headline": "<u>C & D", "confidence": 0.85}
    add_story(database, "<b>A & B</b>\x1b 地震 ]]>", keywords=['"x"'], events=["<i>one", "two"], chosen=chosen)
    response = requests.get(f"{site}/feed.atom")
    entry = ElementTree.fromstring(response.content).find("{*}entry")
    assert response.headers["content-type"] == "application/atom+xml"
    assert (entry.findtext("{*}title"), entry.findtext("{*}summary")) == ("<b>A & B</b> 地震 ]]>", "<u>C & D")
    assert ["".join(part.itertext()) for part in entry.findall(".//{*}p") + entry.findall(".//{*}li")] == [
        "<u>C & D",
        "<i>one (2026-03-01)",
        "two (first reported 2026-03-02)",
    ]
    assert entry.findtext("{urn:gistline}confidence") == "0.85"
    assert entry.find("{*}link").get("href") == f"{site}/stories/1"


@pytest.mark.parametrize("summary", ["Holt arrested", "Vasque arrested"], ids=["summary", "headline alone"])
def test_the_atom_feed_is_updated_by_a_correction(database, site, summary):
    def updated():
        feed = ElementTree.fromstring(requests.get(f"{site}/feed.atom").content)
        return [datetime.fromisoformat(element.text) for element in feed.iterfind(".//{*}updated")]

    story = add_story(database, "Vasque arrested")
    before = updated()
    update(database, story, summary, headline="Holt arrested")
    assert [new > old for old, new in zip(before, updated(), strict=True)] == [True, True]


def test_loopback_refuses_foreign_host_names(site):
    hosts = {"localhost:1": 200, "[::1]": 200, "news.example": 403, "127.0.0.1.example": 403, "localhost.example": 403}
    assert {host: requests.get(site, headers={"Host": host}).status_code for host in hosts} == hosts


def test_beyond_loopback_it_needs_a_token_or_to_be_made_public(settings, reader):
    for host in ("0.0.0.0", "::"):
        with pytest.raises(GistlineError, match="Set GISTLINE_WEB_TOKEN, or GISTLINE_WEB_PUBLIC=true"):
            web_listener(replace(settings, web_host=host, web_port=0, editor_token="editors"))
    with serving(settings, reader.url, web_host="0.0.0.0", web_public=True) as site:
        assert requests.get(site, headers={"Host": "news.example"}).ok


def test_a_token_guards_all_but_the_health_check(settings, reader):
    with serving(settings, reader.url, web_token="s3:cret") as site:
        for path in ("/", "/api/trending", "/feed.atom", "/openapi.json", "/static/style.css"):
            for wrong in ("", "Bearer s3", "Basic ???", "Basic é", "s3:cret"):
                assert requests.get(site + path, headers={"Authorization": wrong}).status_code == 401
            assert requests.get(site + path, headers={"Authorization": "Bearer s3:cret", "Host": "news.example"}).ok
            assert requests.get(site + path, auth=("anyone", "s3:cret")).ok
        assert requests.get(site).headers["WWW-Authenticate"].startswith("Basic")
        assert requests.get(f"{site}/healthz").ok


def test_a_taken_port_is_explained(settings):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(GistlineError, match="GISTLINE_WEB_PORT"):
        serve(replace(settings, web_port=taken.getsockname()[1]), settings.database_url, threading.Event())


def test_the_server_outlives_its_database(settings):
    postgres = Server(settings.home, settings.socket_folder())
    postgres.start()
    try:
        with serving(settings, postgres.url) as site:
            assert requests.get(f"{site}/api/trending").status_code == 503
            with Database(postgres.url) as database:
                migrate(database)
                add_story(database, "Ferry strike")
            assert summaries(site, "/api/trending") == ["Ferry strike"]
            postgres.stop()
            postgres.start()
            assert summaries(site, "/api/trending") == ["Ferry strike"]
            postgres.stop()
            assert [requests.get(site + path).status_code for path in ("/", "/healthz")] == [503, 200]
            postgres.start()
            assert summaries(site, "/api/trending") == ["Ferry strike"]
    finally:
        postgres.stop()


def test_the_page_offers_each_language_that_has_stories_and_sets_its_direction(database, site):
    add_story(database, "Sturm deckt Dächer ab", language="de")
    add_story(database, "زلزال يضرب بيرو", language="ar")
    page = requests.get(site, {"language": "ar"}).text
    assert ">Deutsch</a>" in page and ">العربية</a>" in page and ">English</a>" not in page
    assert '<h2 lang="ar" dir="rtl">' in page and "Sturm" not in page
