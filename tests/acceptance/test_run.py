import subprocess
import sys

import pytest

from gistline.languages.length import fits
from tests.commands import SAMPLE, Home, grouping, sample_articles, write_lines

FIELDS = {
    "id",
    "language",
    "summary",
    "keywords",
    "score",
    "source_count",
    "first_seen",
    "last_seen",
    "articles",
    "chain",
}
MARKS = [
    "Averly",
    "Kestrel",
    "Voltara",
    "Orlan",
    "Calder",
    "Tarnfield",
    "青鸾|青鸞",
    "星槎",
    "青石",
    "金桥",
    "云岭队|雲嶺隊",
    "桐湾",
]


def event_of(article):
    return next(mark for mark in MARKS if any(name in article["text"] for name in mark.split("|")))


def test_the_sample_falls_into_its_events(sample_run):
    _, stories = sample_run
    events = {frozenset(a["id"] for a in sample_articles() if event_of(a) == mark) for mark in MARKS}
    assert grouping(stories) == events


def test_stories_have_the_documented_form(sample_run):
    _, stories = sample_run
    articles = {article["id"]: article for article in sample_articles()}
    for story in stories:
        assert story.keys() >= FIELDS
        assert fits(story["summary"])
        assert story["source_count"] == len({articles[id]["source"] for id in story["articles"]})
        assert bool(story["chain"]) == (len(story["articles"]) > 1)
        for event in story["chain"]:
            assert event["evidence"]
            for quote in event["evidence"]:
                assert quote["article"] in story["articles"]
                assert quote["sentence"] in "{title}\n{text}".format_map(articles[quote["article"]])


def test_a_chain_has_the_toll_though_its_headline_says_the_chief_news_again(sample_run):
    [story] = (story for story in sample_run[1] if "invented-02" in story["articles"])
    first, *later = (event["text"] for event in story["chain"])
    assert "earthquake" in first and "61" not in first
    assert any("61" in text for text in later)


def test_stories_have_their_sections_and_entities(sample_run):
    stories = {id: story for story in sample_run[1] for id in story["articles"]}
    expected = {2: "disaster", 4: "crime", 7: "disaster", 13: "science", 26: "sport"}
    assert {number: stories[f"invented-{number:02}"]["section"] for number in expected} == expected
    assert {"name": "Port Averly", "kind": "place"} in stories["invented-02"]["entities"]


def test_running_a_file_again_changes_nothing(sample_run):
    home, stories = sample_run
    assert home.stories("run", SAMPLE) == stories


def test_trending_and_story_read_what_run_stored(sample_run):
    home, stories = sample_run
    top = home.stories("trending", "--limit", 3)
    assert [story["id"] for story in top] == [story["id"] for story in stories[:3]]
    assert home.stories("story", top[0]["id"])[0]["chain"] == top[0]["chain"]
    assert not home.postgres_is_running()


def test_a_bad_record_is_named_and_the_rest_go_on(home, tmp_path):
    path = tmp_path / "mixed.jsonl"
    path.write_text('{"id": "a", "title": "Council opens a new bridge"}\n{"id": "b", "title"\n{"id": "c"}\n')
    done = home.call("run", path, "--json", status=1)
    assert '"articles":["a"]' in done.stdout
    assert "mixed.jsonl:2" in done.stderr
    assert "mixed.jsonl:3" in done.stderr


def test_a_retraction_leaves_its_story_and_its_evidence(home, tmp_path):
    crown = [article for article in sample_articles() if event_of(article) == "Orlan"]
    [before] = home.stories("run", write_lines(tmp_path / "crown.jsonl", crown))
    quoted = before["chain"][0]["evidence"][0]["article"]
    source = next(article["source"] for article in crown if article["id"] == quoted)
    home.call("run", write_lines(tmp_path / "gone.jsonl", [{"id": quoted, "source": source, "retracted": True}]))
    [after] = home.stories("story", before["id"])
    assert set(after["articles"]) == set(before["articles"]) - {quoted}
    assert after["chain"]
    assert all(quote["article"] != quoted for event in after["chain"] for quote in event["evidence"])


def test_summarize_needs_no_database_and_always_gives_a_chain(home, tmp_path):
    grouped = [article | {"group": event_of(article)} for article in sample_articles()]
    stories = home.stories("summarize", write_lines(tmp_path / "grouped.jsonl", grouped))
    assert {story["group"] for story in stories} == set(MARKS)
    assert all(story["chain"] and fits(story["summary"]) for story in stories)
    assert not home.path.exists()


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["run", "missing.jsonl"], {}, "missing.jsonl"),
        (["trending"], {"web_port": "eighty"}, "GISTLINE_WEB_PORT"),
        (["trending"], {"database_url": "postgresql://me:hunter2@127.0.0.1:1/news"}, "GISTLINE_DATABASE_URL"),
        (["trending"], {"database_url": "postgres:/me:hunter2@nowhere"}, "GISTLINE_DATABASE_URL"),
        (["trending"], {"database_url": "postgresql://me:hunter2/x@127.0.0.1/news"}, "Percent-encode"),
        (["trending"], {"database_url": "postgresql://me:x@hunter2@127.0.0.1/news"}, "Percent-encode"),
        (["publish", SAMPLE], {"broker_url": "amqp://me:hunter2/x@127.0.0.1"}, "Percent-encode"),
        (["up"], {"broker_url": "rabbit:/me:hunter2@nowhere"}, "GISTLINE_BROKER_URL"),
        (["serve", "summarizer"], {"summarizer_address": "0.0.0.0:1"}, "GISTLINE_TLS_CERT"),
        (["publish", SAMPLE], {}, "gistline up"),
    ],
)
def test_a_wrong_call_gets_one_line_with_no_secret(tmp_path, arguments, settings, message):
    stderr = Home(tmp_path / "home", **settings).call(*arguments, status=2).stderr
    assert message in stderr.splitlines()[-1]
    assert "hunter2" not in stderr
    assert "Traceback" not in stderr


def test_the_command_line_imports_no_model():
    code = "import sys, gistline.cli.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"torch", "spacy", "numpy", "celery", "grpc", "fastapi", "rjieba", "simplemma"}
