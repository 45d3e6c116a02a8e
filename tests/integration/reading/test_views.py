import random
import threading

import psycopg2
import pytest

from gistline.domain.errors import GistlineError
from gistline.store import reading
from gistline.store.database import Database
from gistline.store.migrate import migrate
from gistline.store.reader_role import reader_url
from tests.conftest import administer
from tests.integration.reading.archive import NOW, add_article, add_story, ago, column, merge, rows, update


def test_every_view_column_and_function_has_a_comment(database):
    described = rows(
        database,
        """select relname || '.' || attname, col_description(c.oid, attnum), obj_description(c.oid)
           from pg_class c join pg_attribute on attrelid = c.oid where relnamespace = 'gistline_api'::regnamespace
           union all
           select proname, obj_description(oid), 'none'
           from pg_proc where pronamespace = 'gistline_api'::regnamespace""",
    )
    assert len(described) > 70
    assert [name for name, *comments in described if not all(comments)] == []


def test_the_reader_sees_the_views_and_nothing_else(database, reader):
    add_story(database, "Ferry strike ends", hours=(9, 1), events=["crews struck", "crews returned"])
    for view in column(database, "select viewname from pg_views where schemaname = 'gistline_api'"):
        rows(reader, f"select * from gistline_api.{view}")
    tables = column(database, "select tablename from pg_tables where schemaname = 'gistline'")
    for statement in [
        *(f"select from gistline.{table}" for table in tables),
        "delete from gistline_api.changes",
        "update gistline_api.redirects set old_id = 1",
        "create table gistline_api.mine ()",
    ]:
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            rows(reader, statement)


def test_the_reader_of_one_database_cannot_read_another(postgres, database, reader):
    other = reader.url.replace(f"/{column(database, 'select current_database()')[0]}?", "/other?")
    administer(postgres, "create database other template blank")
    with Database(postgres.replace("/postgres?", "/other?")) as owner, Database(other) as stranger:
        reader_url(owner)
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            rows(stranger, "select from gistline_api.stories")


def test_an_owner_who_may_not_create_roles_is_told_what_to_ask_for(postgres):
    administer(postgres, "create role tenant login")
    administer(postgres, "create database managed owner tenant")
    with Database(postgres.replace("gistline@/postgres?", "tenant@/managed?")) as database:
        migrate(database)
        add_story(database, "Ferry strike ends")
        with pytest.raises(GistlineError, match='create role "gistline_reader_managed" login'):
            reader_url(database)
        administer(postgres, "create role gistline_reader_managed login")
        with Database(reader_url(database)) as reader:
            assert column(reader, "select summary from gistline_api.search('ferry')") == ["Ferry strike ends"]


def test_the_reader_has_a_password_only_when_given_one(database):
    def stored(url):
        return column(database, "select rolpassword from pg_authid where rolname = %s", parse(url)["user"])[0]

    parse = psycopg2.extensions.parse_dsn
    with Database(database.url.replace("gistline@", "gistline:owners@") + "&sslmode=disable") as owner:
        url = reader_url(owner)
        assert "owners" not in url and "password" not in parse(url) and stored(url) is None
        url = reader_url(owner, "p@ss/ 'word%")
    assert parse(url)["password"] == "p@ss/ 'word%" and parse(url)["sslmode"] == "disable"
    assert stored(url).startswith("SCRAM-SHA-256$")


def test_a_top_list_reads_only_the_top_of_a_large_archive(database, reader):
    rows(
        database,
        """set local session_replication_role = replica;
        insert into story (id, language, first_seen, last_seen, article_count, source_count, heat, saga_id)
        select n, (array['en', 'zh'])[1 + mod(n, 2)], now(), now(), 1, 1, n, case when mod(n, 5) = 0 then n / 50 end
        from generate_series(1, 8000) n;
        insert into saga (id, language, story_count) select n, 'en', 10 from generate_series(0, 160) n;
        insert into result select id, 1, 'News', 'extractive', '{}', '{}', now(), 'News', '{}' from story;
        analyze story, result, saga""",
    )

    def most_rows(plan):
        return max([plan["Actual Rows"] * plan["Actual Loops"], *map(most_rows, plan.get("Plans", ()))])

    for view in ("trending", "trending_folded"):
        for clauses in (
            "",
            "where language = 'zh'",
            "order by heat desc",
            "where language = 'zh' order by heat desc, id",
        ):
            [[told]] = column(
                reader, f"explain (analyze, format json) select * from gistline_api.{view} {clauses} limit 30"
            )
            assert 30 <= most_rows(told["Plan"]) < 300, (view, clauses)


def test_a_story_has_the_json_form(database, reader):
    id = add_story(database, "Ferry strike ends", hours=(12, 24), keywords=["ferry"], events=["a", "b"])
    add_story(database, None)
    (story,) = reading.trending(reader, limit=5, at=NOW)
    assert (story.id, story.summary, story.keywords) == (str(id), "Ferry strike ends", ("ferry",))
    assert (story.score, story.first_seen, story.last_seen) == (pytest.approx(0.75), ago(24), ago(12))
    assert story.articles == (f"{id}-1", f"{id}-0")
    assert [(event.text, event.evidence[0].article) for event in story.chain] == [("a", f"{id}-0"), ("b", f"{id}-1")]
    assert [(str(event.date), event.reported_at.isoformat()) for event in story.chain] == [
        ("2026-03-01", "2026-03-02T08:30:00+00:00"),
        ("None", "2026-03-02T08:30:00+00:00"),
    ]


def test_every_list_has_the_headline_and_the_confidence_after_the_first_columns(database, reader):
    add_story(database, "Ferry strike ends", title="Ferry crews go back to work", chosen={"confidence": 0.7})
    add_story(database, "Ferry sinks", hours=(2,))
    expected = [("Ferry crews go back to work", 0.7), ("Ferry sinks", None)]
    for source in ("stories", "trending", "trending_at(now())", "trending_for('{ferry}')", "search('ferry')"):
        assert [row[15:17] for row in rows(reader, f"select * from gistline_api.{source} order by id")] == expected
    assert [(one.headline, one.confidence) for one in reading.stories_of_articles(database, [1, 2])] == expected
    assert column(reader, "select id from gistline_api.trending where confidence = 0.7") == [1]


@pytest.mark.parametrize("id", ["", "0", "x", "-1", "1 or 1=1", "9" * 30, "١"])
def test_an_unknown_id_gives_no_story(database, id):
    add_story(database, "Ferry strike ends")
    assert reading.story(database, id) is None


def test_trends(database, reader):
    for summary, hours in {"new": (2,), "rising": (30, 8, 2, 1), "fading": (9, 8, 1), "silent": (30,)}.items():
        add_story(database, summary, hours=hours)
    trends = {story.summary: story.trend for story in reading.trending(reader, limit=9)}
    assert trends == {"new": "new", "rising": "rising", "fading": "fading", "silent": "fading"}


def test_stories_that_are_years_old_keep_their_order(database, reader):
    old = 24 * 365 * 8
    for summary, hours in {"third": (old + 30,), "first": (old + 1, old + 2), "second": (old,)}.items():
        add_story(database, summary, hours=hours)
    assert [story.summary for story in reading.trending(reader, limit=9)] == ["first", "second", "third"]
    assert reading.quiet_since(reader, None) == ago(old)
    add_story(database, "today's", language="zh")
    assert (reading.quiet_since(reader, None), reading.quiet_since(reader, "en")) == (None, ago(old))


def test_the_list_at_an_earlier_time_equals_a_plain_sum(database, reader):
    draw = random.Random(1)
    times = {}
    for _ in range(60):
        start, language = draw.uniform(0, 2000), draw.choice(["en", "zh"])
        hours = [start + draw.expovariate(1 / draw.choice([3, 300])) for _ in range(draw.randint(1, 5))]
        times[str(add_story(database, "A story", hours=hours, language=language)), language] = hours
    for at in (*range(0, 3000, 170), 20_000, min(next(iter(times.values())))):
        for wanted in (None, "zh"):
            scores = {
                id: sum(2 ** ((at - hour) / 12) for hour in hours if hour >= at)
                for (id, language), hours in times.items()
                if max(hours) >= at and wanted in (None, language)
            }
            expected = sorted(scores.items(), key=lambda item: -item[1])[:7]
            found = reading.trending(reader, limit=7, at=ago(at), language=wanted)
            assert [(s.id, s.score) for s in found] == [
                (id, pytest.approx(score, rel=1e-6, abs=0)) for id, score in expected
            ]


def test_the_stories_of_some_articles_are_scored_as_of_the_newest_of_them(database, monkeypatch):
    monkeypatch.setattr(reading, "_BATCH", 2)
    for summary, hours in {"third": (124, 1), "first": (100, 112), "second": (100,), "other": (2,)}.items():
        add_story(database, summary, hours=hours)
    keys = column(database, "select key from article where published_at < %s", ago(50))
    found = [(story.summary, story.score) for story in reading.stories_of_articles(database, keys)]
    assert found == [("first", pytest.approx(1.5)), ("second", pytest.approx(1)), ("third", pytest.approx(0.25))]
    assert list(reading.stories_of_articles(database, [])) == []


@pytest.mark.parametrize(
    "leave",
    [
        "update article set retracted = true where id = '1-1'",
        "delete from membership where article_key = 2",
        "update membership set story_id = 2 where article_key = 2",
    ],
)
def test_evidence_leaves_with_its_article(database, reader, leave):
    add_story(database, "Ferry strike ends", hours=(3, 2, 1), events=["a", "b", "c"])
    add_story(database, "Another")
    rows(database, leave)
    story = reading.story(reader, "1")
    assert (story.articles, [event.text for event in story.chain]) == (("1-0", "1-2"), ["a", "c"])
    assert column(reader, "select text from gistline_api.events order by position") == ["a", "c"]
    assert rows(reader, "select * from gistline_api.event_order") == []


def test_an_event_leaves_with_the_article_whose_words_it_shows(database, reader):
    add_story(database, "Ferry strike ends", hours=(3, 2, 1), events=["a", "b"])
    rows(database, "insert into evidence values (1, 0, 1, 3, 'Also a.'), (1, 1, 1, 1, 'Also b.')")
    rows(database, "update article set retracted = true where key = 1")
    assert [(event.text, len(event.evidence)) for event in reading.story(reader, "1").chain] == [("b", 1)]
    assert column(reader, "select text from gistline_api.events") == ["b"]


def test_a_merged_id_gives_the_story_that_it_became(database, reader):
    first, second, third = (add_story(database, summary) for summary in ("First", "Second", "Third"))
    merge(database, third, into=second)
    merge(database, second, into=first)
    story = reading.story(reader, str(third))
    assert (story.id, story.summary, len(story.articles)) == (str(first), "First", 3)


def test_links_show_from_both_ends_once(database, reader):
    for summary in ("Quake", "地震", "Aftershock"):
        add_story(database, summary)
    rows(database, "insert into related_story values (1,2,'translation',1), (2,1,'translation',1), (3,1,'continues',1)")
    assert rows(reader, "select story_id, relation, summary from gistline_api.related_stories order by 1, 2") == [
        (1, "continued by", "Aftershock"),
        (1, "translation", "地震"),
        (2, "translation", "Quake"),
        (3, "continues", "Quake"),
    ]


def test_a_story_is_never_read_half_updated(database, reader):
    id = add_story(database, "0", events=["0"] * 3)

    def write():
        for number in map(str, range(1, 120)):
            update(database, id, number, events=[number] * 3)

    writer, cache, seen = threading.Thread(target=write), reading.ContentsCache(), set()
    writer.start()
    while writer.is_alive():
        (story,) = reading.stories(reader, reading.listing(limit=1), cache)
        assert [event.text for event in story.chain] == [story.summary] * 3
        seen.add(story.summary)
    assert len(seen) > 1


def test_an_earlier_summary_leaves_with_the_last_of_its_articles(database, reader):
    id = add_story(database, "Mayor took bribes", hours=(3, 2))
    with database.transaction() as cursor:
        add_article(cursor, id, 1)
    update(database, id, "Mayor opens bridge")
    history = "select summary from gistline_api.summary_history order by version"
    rows(database, "update article set retracted = true where id = '1-0'")
    assert column(reader, history) == ["Mayor took bribes", "Mayor opens bridge"]
    rows(database, "update article set retracted = true where id = '1-1'")
    assert column(reader, history) == ["Mayor opens bridge"]
