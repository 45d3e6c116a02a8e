import random
import select
from concurrent.futures import ThreadPoolExecutor

import psycopg2
from typer.testing import CliRunner

from gistline.cli import db
from gistline.store import reading
from gistline.store.database import Database
from tests.integration.reading.archive import add_story, column, merge, rows, update, write_result


def feed(database, after=0):
    return [(c.kind, c.story, c.merged_into) for c in reading.changes(database, after=after, limit=1000)]


def test_the_kinds_of_change(database, reader):
    first, second, unseen = add_story(database, "One"), add_story(database, "Two"), add_story(database, None)
    update(database, first, "One again")
    merge(database, unseen, into=first)
    merge(database, second, into=first)
    rows(database, "delete from story")
    assert feed(reader) == [
        ("new", "1", None),
        ("new", "2", None),
        ("updated", "1", None),
        ("merged", "2", "1"),
        ("removed", "1", None),
    ]


def test_a_listener_that_is_ahead_of_a_restored_feed_misses_no_change(database, reader):
    add_story(database, "One")
    seen = reading.latest_position(reader) + 5000  # The backup lacks these.
    done = CliRunner().invoke(db.app, ["migrate", "--restored"], env={"GISTLINE_DATABASE_URL": database.url})
    assert done.exit_code == 0, done.output
    add_story(database, "Two")
    assert feed(reader, after=seen) == [("new", "2", None)]
    add_story(database, "Three")
    assert feed(reader, after=reading.changes(reader, after=seen, limit=1)[0].position) == [("new", "3", None)]


def test_a_new_headline_alone_is_a_change(database, reader):
    update(database, add_story(database, "Pier crash", title="Man injured"), "Pier crash", headline="Man dies")
    assert feed(reader) == [("new", "1", None), ("updated", "1", None)]


def test_a_story_merged_into_one_with_no_result_stays_visible_and_is_new_once(database, reader):
    older = add_story(database, None)
    newer = add_story(database, "Ferry strike ends", title="Crews go back", chosen={"confidence": 0.9})
    merge(database, newer, into=older)
    story = reading.story(reader, str(newer))
    assert (story.id, story.summary, len(story.articles)) == (str(older), "Ferry strike ends", 2)
    assert (story.headline, story.confidence) == ("Crews go back", 0.9)
    assert rows(reader, "select id, up_to_date from gistline_api.search('ferry')") == [(older, False)]
    update(database, older, "Ferries sail again")
    assert reading.story(reader, str(newer)).summary == "Ferries sail again"
    assert [kind for kind, *_ in feed(reader)] == ["new", "merged", "updated", "updated"]


def test_a_writer_that_began_first_and_commits_last_neither_blocks_nor_is_missed(database, reader):
    slow, quick = add_story(database, None), add_story(database, None)
    with Database(database.url) as other, other.transaction() as cursor:
        write_result(cursor, slow, "Slow")
        rows(database, "set lock_timeout = '2s'")
        update(database, quick, "Quick")
        (change,) = reading.changes(reader, after=0, limit=9)
        assert change.story == str(quick)
    assert feed(reader, after=change.position) == [("new", str(slow), None)]


def test_a_commit_wakes_listeners(database, reader):
    listener = psycopg2.connect(reader.url)
    listener.autocommit = True
    listener.cursor().execute("listen gistline_changes")
    add_story(database, "Ferry strike ends")
    assert select.select([listener], [], [], 20)[0]
    listener.poll()
    assert [notice.channel for notice in listener.notifies] == ["gistline_changes"]
    listener.close()


def test_a_cursor_misses_nothing_among_concurrent_writers(database, reader):
    # Stalls some commits after they have taken their positions, where another could overtake them.
    rows(
        database,
        """create function stall() returns trigger language plpgsql as 'begin perform pg_sleep(0.01); return null; end';
           create trigger stall after insert on change
           for each row when (new.position % 5 = 0) execute function stall()""",
    )

    def write(seed):
        draw, mine = random.Random(seed), []
        with Database(database.url) as writer:
            for _ in range(40):
                action = draw.random() if len(mine) > 1 else 0
                if action < 0.45:
                    mine.append(add_story(writer, draw.choice(["A story", "A story", None])))
                elif action < 0.7:
                    update(writer, draw.choice(mine), "Again")
                elif action < 0.9:
                    merge(writer, mine.pop(), into=draw.choice(mine))
                else:
                    rows(writer, "delete from story where id = %s", mine.pop())

    seen = []
    with ThreadPoolExecutor(5) as pool:
        writers = [pool.submit(write, seed) for seed in range(5)]
        while True:
            finished = all(writer.done() for writer in writers)
            changes = reading.changes(reader, after=seen[-1].position if seen else 0, limit=7)
            seen += changes
            if finished and not changes:
                break
        for writer in writers:
            writer.result()

    assert seen == reading.changes(reader, after=0, limit=10_000)
    assert {change.kind for change in seen} == {"new", "updated", "merged", "removed"}
    mirror = set()
    for change in seen:
        assert (change.story in mirror) == (change.kind != "new")
        mirror = mirror | {change.story} if change.kind in ("new", "updated") else mirror - {change.story}
        mirror |= {change.merged_into} - {None}
    assert mirror == set(column(reader, "select id::text from gistline_api.stories"))
