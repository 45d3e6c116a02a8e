"""Writes stories as the clusterer and the miner do, without their models."""

import json
from datetime import UTC, datetime, timedelta

from gistline.store.sagas import write_sagas

NOW = datetime.now(UTC).replace(microsecond=0)


def ago(hours):
    return NOW - timedelta(hours=hours)


def rows(database, statement, *parameters):
    with database.transaction() as cursor:
        cursor.execute(statement, parameters or None)
        return [tuple(row) for row in cursor.fetchall()] if cursor.description else None


def column(database, statement, *parameters):
    return [row[0] for row in rows(database, statement, *parameters)]


def add_story(database, summary, *, hours=(1,), language="en", keywords=(), events=(), chosen=None, **article):
    """A story with an article from each of `hours` ago. With no summary, it has no result yet.

    `chosen` holds further fields of its `Summary`, and its `subject`.
    The headline is the articles' title, or else the summary.
    """
    with database.transaction() as cursor:
        cursor.execute(
            "insert into story (language, first_seen, last_seen, article_count, source_count, heat)"
            " values (%s, now(), now(), 0, 0, 0) returning id",
            [language],
        )
        story = cursor.fetchone().id
        for hour in hours:
            add_article(cursor, story, hour, **article)
        if summary is not None:
            chosen = {"headline": article.get("title") or summary} | (chosen or {})
            write_result(cursor, story, summary, keywords, events, **chosen)
    return story


def add_article(cursor, story, hours, *, title="", text="", url=None, source=None):
    cursor.execute(
        """
        with added as (
            insert into article (identity, id, title, text, language, published_at, dated, outlet, source, url)
            select name, name, %(title)s, %(text)s, 'en', %(time)s, true,
                coalesce(%(source)s, name), %(source)s, %(url)s
            from concat(%(story)s, '-', (select count(*) from membership where story_id = %(story)s)) name
            returning key
        )
        insert into membership (article_key, story_id, counted_at, weight) select key, %(story)s, %(time)s, 1 from added
        """,
        {"story": story, "time": ago(hours), "title": title, "text": text, "url": url, "source": source},
    )
    _recount(cursor, story)


def _recount(cursor, story):
    cursor.execute(
        """
        update story set (first_seen, last_seen, article_count, source_count) = (
            select min(counted_at), max(counted_at), count(*), count(*) from membership where story_id = id
        ), heat = heat_at(id, 'infinity'), version = version + 1
        where id = %s
        """,
        [story],
    )


def write_result(cursor, story, summary, keywords=(), events=(), subject=None, **chosen):
    """Each event follows the one before, and is quoted from the article of its own number, counting round.

    Every second event has no date.
    """
    cursor.execute("update story set version = version + 1 where id = %s returning version", [story])
    version = cursor.fetchone().version
    cursor.execute("select article_key from membership where story_id = %s order by 1", [story])
    keys = [key for (key,) in cursor]
    chain = {
        "events": [
            {
                "text": text,
                "verb": "do",
                "salience": 1.5,
                "date": None if place % 2 else "2026-03-01",
                "reported_at": "2026-03-02T08:30:00Z",
                "evidence": [{"article": keys[place % len(keys)], "sentence": f"So {text}."}],
            }
            for place, text in enumerate(events)
        ],
        "order": [{"earlier": place, "later": place + 1, "support": 1} for place in range(len(events) - 1)],
    }
    plain = {"text": summary, "method": "extractive", "articles": keys, "headline": summary, "headline_articles": keys}
    cursor.execute(
        "select save_result(%s, %s, %s, %s::text[], %s, %s)",
        [story, version, json.dumps(plain | chosen), list(keywords), json.dumps(chain), json.dumps(subject or {})],
    )


def update(database, story, summary, keywords=(), events=(), **chosen):
    with database.transaction() as cursor:
        write_result(cursor, story, summary, keywords, events, **chosen)


def set_sagas(database, sagas, redirects=None, touched=()):
    with database.transaction() as cursor:
        write_sagas(cursor, "en", sagas, redirects or {}, touched)


def merge(database, story, into):
    with database.transaction() as cursor:
        cursor.execute("select from story where id in (%s, %s) order by id for no key update", [story, into])
        cursor.execute("update membership set story_id = %s where story_id = %s", [into, story])
        _recount(cursor, into)
        cursor.execute("update redirect set story_id = %s where story_id = %s", [into, story])
        cursor.execute("insert into redirect values (%s, %s)", [story, into])
        cursor.execute("delete from story where id = %s", [story])
