import json
import random

import psycopg2
import pytest
import requests

from gistline.store import reading, reading_sagas
from tests.commands import Home
from tests.integration.reading.archive import add_article, add_story, ago, column, rows, set_sagas, update

THEN = ago(40).isoformat()
THEFT = "Thieves cut through a roof and steal the Orlan crown"
FUTURE = ("recover", "Recover", "Brandt", "Arrests", "Post", "Trial")
"""Words that were first published after `THEN`."""


@pytest.fixture
def crown(database, reader):
    """Story 1 turns after `THEN`. It shares saga 7 with story 2, which had ended, and story 3, which had not begun."""
    add_story(
        database, None, hours=[50], title="Museum is closed until further notice, its curator says", source="Wire"
    )
    with database.transaction() as cursor:
        add_article(cursor, 1, 60, title=THEFT, source="Wire")
        add_article(cursor, 1, 2, title="Police recover Orlan crown", text="Brandt was glad.", source="Post")
    entities = [{"name": name, "kind": "person", "aliases": []} for name in ("Brandt", "Orlan")]
    chosen = {"articles": [3], "headline_articles": [3], "subject": {"tags": ["Arrests", "Art"], "entities": entities}}
    events = ["Museum closed", "Crown stolen", "Crown recovered"]
    update(database, 1, "Police recover Orlan crown", ["recover", "Orlan crown"], events, confidence=0.9, **chosen)
    add_story(database, "Crown goes on show", hours=[90], chosen={"confidence": 0.8})
    add_story(database, "Trial opens", hours=[1])
    set_sagas(database, {1: 7, 2: 7, 3: 7})
    rows(
        database,
        """update article set tags = array[case key when 3 then 'Arrests' else 'Art' end];
        insert into evidence values (1, 1, 1, 3, 'It was stolen, and is recovered.');
        insert into related_story values (1, 2, 'continues', 1), (3, 1, 'continues', 1)""",
    )
    return reader


def test_sql_gives_the_words_and_counts_of_the_time(crown):
    listed = """select summary, headline, confidence, keywords, tags, source_count, article_count, last_seen,
        more_stories from gistline_api.trending_at(%s)"""
    assert rows(crown, listed, THEN) == [
        ("Orlan crown", THEFT, None, ["Orlan crown"], ["Art"], 1, 2, ago(50), 1),
        ("Crown goes on show", "Crown goes on show", 0.8, [], [], 1, 1, ago(90), 1),
    ]
    assert rows(crown, "select id, saga_id from gistline_api.trending_at(%s)", ago(80)) == [(2, None)]
    today = rows(crown, "select summary, headline, article_count from gistline_api.trending")
    assert rows(crown, "select summary, headline, article_count from gistline_api.trending_at(now())") == today


def test_the_summary_of_then_is_an_earlier_one_or_a_whole_title_and_never_a_retracted_one(database, crown):
    def summary():
        return reading.story(crown, "1", ago(40)).summary

    rows(database, "update article set title = 'Museum shut' where key = 1")
    assert summary() == "Museum shut"
    update(database, 1, "Orlan crown stolen", articles=[2])
    update(database, 1, "Crown recovered", articles=[3], headline_articles=[3])
    assert summary() == "Orlan crown stolen"
    rows(database, "update article set retracted = true where key = 2")
    assert summary() == "Museum shut"


def test_search_and_filters_match_only_what_was_known(crown):
    def found(arguments):
        return column(crown, f"select id from gistline_api.find_stories({arguments}, moment => %s)", THEN)

    known = [
        "'thieves'",
        "'thie'",
        "'roof zebra'",
        "with_entity => 'orlan'",
        "with_tag => 'art'",
        "from_source => 'Wire'",
    ]
    later = ["'recover'", "'crown brandt'", "with_entity => 'Brandt'", "with_tag => 'Arrests'", "from_source => 'Post'"]
    assert [found(arguments) for arguments in known + later] == [[1]] * len(known) + [[]] * len(later)


def test_nothing_over_http_tells_of_later_news(crown, site):
    parts = [f"/api/stories/1{part}" for part in ("", "/articles", "/related", "/history")]
    paths = ["/", "/?q=crown", "/stories/1", "/sagas/7", "/api/trending", "/api/search?q=crown", *parts]
    for path in (*paths, "/api/sagas/7", "/api/sagas/7/stories"):
        now, then = requests.get(site + path), requests.get(site + path, {"at": THEN})
        assert any(word in now.text for word in FUTURE), path
        assert then.ok and not any(word in then.text for word in FUTURE), path
        future = requests.get(site + path, {"at": ago(-2).isoformat()})
        assert future.status_code == 400 and "in the future" in future.text, path

    def get(path):
        return requests.get(f"{site}/api/{path}", {"at": THEN}).json()

    story = get("stories/1")
    assert (story["articles"], story["entities"]) == (["1-1", "1-0"], [{"name": "Orlan", "kind": "person"}])
    assert [event["text"] for event in story["chain"]] == ["Museum closed", "Crown stolen"]
    assert get("stories/1/event-order") == [{"earlier": 0, "later": 1, "support": 1}]
    assert get("sagas/7")["stories"] == ["2", "1"]
    assert "begun by then" in get("stories/3")["detail"]


def test_the_terminal_looks_back(crown, settings):
    home = Home(settings.home, database_url=settings.database_url)
    for command in (["trending"], ["search", "crown"], ["story", 1], ["saga", 7]):
        shown = json.dumps(home.stories(*command, "--at", THEN))
        assert "rown" in shown and not any(word in shown for word in FUTURE), command
    assert "in the future" in home.call("trending", "--at", ago(-2).isoformat(), status=2).stderr


def test_sql_refuses_a_future_time_even_with_no_stories(reader):
    for call in ("trending_at(%s)", "story_at(1, %s)"):
        with pytest.raises(psycopg2.errors.InvalidParameterValue, match="future"):
            rows(reader, f"select * from gistline_api.{call}", ago(-1))


def test_the_counts_agree_with_the_articles_at_any_time(database, reader):
    draw = random.Random(5)
    reports = [(draw.uniform(1, 99), f"Outlet {draw.randrange(5)}") for _ in range(15)]
    story = add_story(database, None, hours=())
    with database.transaction() as cursor:
        for hour, source in reports:
            add_article(cursor, story, hour, title=f"At {hour}", source=source)
    update(database, story, "At last", articles=[], headline_articles=[])
    for at in range(10, int(max(reports)[0]), 7):
        known = [report for report in reports if report[0] >= at]
        then = reading.story(reader, "1", ago(at))
        assert (len(then.articles), then.source_count) == (len(known), len({source for _, source in known}))
        assert (then.headline, then.last_seen) == (f"At {min(known)[0]}", ago(min(known)[0]))


def test_an_editors_words_show_unless_they_may_tell_of_later_news_and_a_hidden_story_is_not_counted(database, crown):
    def shown():
        story = reading.story(crown, "1", ago(40))
        return story.summary, story.more_stories

    rows(
        database,
        """insert into edit (kind, text, articles, editor)
        values ('summary', 'Crown gone', '{1,2}', 'Ida'), ('hide', null, '{}', 'Ida');
        insert into edited_story values (1, 1), (2, 2);
        select republish('{1,2}')""",
    )
    assert shown() == ("Crown gone", 0)
    rows(database, "update edit set articles = '{1,2,3}' where id = 1")
    assert shown() == ("Orlan crown", 0)


def test_a_sagas_timeline_does_not_show_an_editors_later_headline(database, crown):
    rows(
        database,
        """insert into edit (kind, text, articles, editor) values ('headline', 'Crown is back', '{1,2,3}', 'Ida');
        insert into edited_story values (1, 1);
        select republish('{1}')""",
    )
    assert "Crown is back" in [point.text for point in reading_sagas.saga(crown, "7").timeline]
    assert [point.text for point in reading_sagas.saga(crown, "7", ago(40)).timeline] == ["Crown goes on show", THEFT]
