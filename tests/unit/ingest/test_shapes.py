import base64
import json
from datetime import UTC, datetime

import pytest

from tests.unit.ingest.tools import QUAKE, checked, read

TITLE, URL = QUAKE["title"], "https://www.harbourpost.com/quake"
ONE, TWO = "A strong earthquake destroyed houses in Oaxaca.", "Four people died."
TEXT = f"{ONE}\n{TWO}"
NEWS_API = {
    "source": {"id": None, "name": "Harbour Post"},
    "title": f"{TITLE} - Harbour Post",
    "description": ONE,
    "url": URL,
    "publishedAt": "2026-03-05T10:20:00Z",
    "content": f"{ONE}\r\n{TWO} Resc… [+2219 chars]",
}
OURS = {"title": TITLE, "text": TEXT, "url": URL, "source": "Harbour Post", "published_at": "2026-03-05T10:20:00Z"}
EVENT = {"specversion": "1.0", "id": "e-9", "source": "/crawler", "type": "org.example.article"}
SHAPES = {
    "news-please": (
        {"title": TITLE, "title_rss": "NULL", "maintext": TEXT, "text": "None", "description": "Read it here."}
        | {"date_publish": "2026-03-05 10:20:00", "date_modify": "None", "date_download": "2026-04-01 00:00:00"}
        | {"source_domain": "www.harbourpost.com", "url": URL, "language": "None", "authors": []},
        "harbourpost.com",
    ),
    "newspaper4k": (
        {"title": TITLE, "text": TEXT, "summary": TWO, "publish_date": "2026-03-05T10:20:00", "url": URL}
        | {"meta_site_name": "Harbour Post", "canonical_link": "https://harbourpost.com/?p=1"},
        "Harbour Post",
    ),
    "trafilatura": (
        {"id": None, "title": TITLE, "text": TEXT, "source": URL, "hostname": "harbourpost.com"}
        | {"date": "2026-03-05T10:20:00", "filedate": "2026-04-01"},
        "harbourpost.com",
    ),
    "NewsAPI": ({"status": "ok", "totalResults": 1, "articles": [NEWS_API]}, "Harbour Post"),
    "Fundus": (
        {
            "HarbourPost": [
                {"title": TITLE, "url": URL, "publishing_date": "2026-03-05 11:20:00+01:00"}
                | {"body": {"summary": [ONE], "sections": [{"headline": [], "paragraphs": [TWO]}]}}
            ],
            "ValleyTimes": [],
        },
        "HarbourPost",
    ),
    "GNE": (
        {"title": TITLE, "content": TEXT, "publish_time": "2026年03月05日 10:20", "url": URL, "images": []},
        "harbourpost.com",
    ),
    "Scrapy's item loader": ({name: value.split("\n") for name, value in OURS.items()}, "Harbour Post"),
    "nested envelope": ({"response": {"total": 1, "results": [OURS]}}, "Harbour Post"),
    "CloudEvent": (EVENT | {"data": OURS}, "Harbour Post"),
    "CloudEvent, base64": (
        EVENT | {"data_base64": base64.b64encode(json.dumps(OURS).encode()).decode()},
        "Harbour Post",
    ),
}


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("shape", SHAPES)
def test_each_crawlers_shape_gives_the_same_article(shape, indent, tmp_path):
    value, outlet = SHAPES[shape]
    [article], rejects = read(tmp_path / ("news.json" if indent else "news.jsonl"), json.dumps(value, indent=indent))
    assert not rejects
    assert (article.id, article.title, article.text, article.outlet) == (URL, TITLE, TEXT, outlet.lower())
    assert article.published_at == datetime(2026, 3, 5, 10, 20, tzinfo=UTC)


def test_newsapis_description_makes_up_for_what_it_cut():
    assert checked(NEWS_API | {"content": None}).text == ONE
    assert checked(NEWS_API | {"content": "Rescuers dug thro… [+99 chars]"}).text == f"{ONE}\nRescuers dug"


def test_newsapis_removed_items_and_errors_are_not_articles(tmp_path):
    removed = NEWS_API | {"title": "[Removed]", "content": "[Removed]", "url": "https://removed.com"}
    articles, [reject] = read(tmp_path / "a.json", json.dumps({"status": "ok", "articles": [removed, NEWS_API]}))
    assert len(articles) == 1
    assert "removed" in reject.cause
    _, [reject] = read(tmp_path / "b.json", json.dumps({"status": "error", "message": "Too many requests"}))
    assert "Too many requests" in reject.cause


def test_an_articles_pictures_are_not_articles(tmp_path):
    record = {"images": [{"title": "Rubble"}], "title": TITLE}
    [article], _ = read(tmp_path / "a.json", json.dumps(record, indent=1))
    assert article.title == TITLE


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"id": "1"}, "no title and no text"),
        ({"title": "<p> </p>", "text": "\0"}, "no title and no text"),
        ({"title": {"en": "Quake"}}, "`title` is an object"),
        ({"title": True}, "`title` is true"),
        ({"title": "x" * 4001}, "limit of 4,000"),
        ({"text": "<div>" * 20_001}, "limit of 20,000 tags"),
        ({"id": "1", "retracted": "maybe"}, "true or false"),
        ({"source": "Harbour Post", "retracted": True}, "needs the article's `id`"),
    ],
)
def test_a_reject_names_its_cause_and_keeps_its_record(fields, cause):
    reject = checked(fields)
    assert cause in reject.cause
    assert json.loads(reject.record) == fields


def test_only_web_addresses_are_kept_and_without_their_login():
    assert checked(QUAKE | {"url": "javascript:alert(1)"}).url is None
    assert checked(QUAKE | {"url": "https://me:secret@post.example/a"}).url == "https://post.example/a"


def test_a_flag_named_like_a_date_is_not_one(tmp_path):
    record = {"title": TITLE, "published": True, "updated": False, "date": "2026-03-05"}
    [article], _ = read(tmp_path / "news.jsonl", json.dumps(record))
    assert article.published_at.day == 5
