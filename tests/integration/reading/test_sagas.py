import random

import pytest
import requests

from gistline.store import reading
from gistline.store.clustering import forget_moved_members
from gistline.store.pruning import prune
from gistline.store.sagas import record_splits, write_sagas
from gistline.store.service_roles import grant_services
from tests.commands import Home
from tests.integration.reading.archive import add_article, add_story, ago, column, merge, rows, set_sagas, update
from tests.integration.reading.conftest import listed

FOLDED = "select id, saga_id, more_stories from gistline_api.trending_folded"
REDIRECTS = "select * from gistline_api.saga_redirects order by old_id"


@pytest.fixture
def affair(database, reader):
    """Stories 1 to 3 are saga 70, and story 4 is in none. The hottest come first in the order 3, 4, 2, 1."""
    add_story(database, "Dam bursts above Orlen", hours=(200, 199, 198, 197), title="Dam bursts above Orlen at dawn")
    add_story(database, "Dam engineer arrested", hours=(50, 49))
    add_story(database, "Orlen dam inquiry opens", hours=(1,))
    add_story(database, "Zoo opens", hours=(2,))
    set_sagas(database, {1: 70, 2: 70, 3: 70})
    return reader


@pytest.fixture
def told(database, reader):
    """Gives the changes since it was last called."""
    position = column(reader, "select coalesce(max(position), 0) from gistline_api.changes")[0]

    def since():
        nonlocal position
        found = rows(
            reader,
            """select position, story_id, coalesce(reason, kind), saga_id, former_saga_id
            from gistline_api.detailed_changes where position > %s order by position""",
            position,
        )
        position = found[-1][0] if found else position
        return sorted((change[1:] for change in found), key=lambda change: change[0])

    return since


def test_a_saga_is_one_row_that_shows_its_hottest_story(database, affair):
    assert rows(affair, FOLDED) == [(3, 70, 2), (4, None, 0)]
    assert [story.saga for story in reading.trending(affair, limit=9)] == ["70", None, "70", "70"]
    with database.transaction() as cursor:
        add_article(cursor, 2, 0)
    assert rows(affair, FOLDED) == [(2, 70, 2), (4, None, 0)]


def test_any_list_folds_to_the_first_story_of_each_saga(database, affair):
    def folded(arguments, *given):
        return rows(
            affair, f"select id, more_stories from gistline_api.find_stories({arguments}, folded => true)", *given
        )

    assert folded("moment => %s", ago(40)) == [(2, 1)]
    assert folded("'engineer'") == folded("until => %s", ago(40)) == [(2, 2)]
    set_sagas(database, {add_story(database, "Dam again", hours=[0.5]): 70 for _ in range(9)})
    assert folded("max_rows => 2") == [(5, 11), (4, 0)]


def test_a_saga_over_http(database, affair, site):
    saga = requests.get(f"{site}/api/sagas/70").json()
    assert (saga["id"], saga["title"], saga["stories"]) == ("70", "Dam bursts above Orlen", ["1", "2", "3"])
    assert saga["timeline"][0] == {"date": str(ago(200).date()), "text": "Dam bursts above Orlen at dawn", "story": "1"}
    assert [point["story"] for point in saga["timeline"]] == saga["stories"]
    assert listed(site, "/api/sagas/70/stories?limit=2") == ["3", "2", "1"]
    assert listed(site, "/api/trending?limit=1") == ["3", "4", "2", "1"]
    assert listed(site, "/api/trending?limit=1&folded=true") == ["3", "4"]

    set_sagas(database, {}, {70: 60})
    assert requests.get(f"{site}/api/sagas/70/stories?limit=1").url == f"{site}/api/sagas/60/stories?limit=1"
    assert requests.get(f"{site}/sagas/70").url == f"{site}/sagas/60"
    last = requests.get(f"{site}/api/changes").json()["changes"][-1]
    assert (last["kind"], last["reason"], last["saga"], last["former_saga"]) == ("updated", "saga_merged", "60", "70")
    rows(database, "delete from story where id < 3")
    assert requests.get(f"{site}/sagas/70").url == f"{site}/stories/3"
    assert requests.get(f"{site}/api/sagas/70").json()["stories"] == ["3"]
    assert {requests.get(site + path).status_code for path in ("/sagas/5", "/api/sagas/x", "/api/sagas/5/stories")} == {
        404
    }


def test_a_saga_in_the_terminal(affair, settings):
    home = Home(settings.home, database_url=settings.database_url)
    table = home.call("trending").stdout
    assert "+2 more in saga 70" in table and "engineer" not in table
    assert [story["id"] for story in home.stories("trending")] == ["3", "4", "2", "1"]
    assert [(story["id"], story["saga"]) for story in home.stories("trending", "--folded")] == [
        ("3", "70"),
        ("4", None),
    ]
    [saga] = home.stories("saga", 70)
    assert (saga["title"], saga["stories"], len(saga["timeline"])) == ("Dam bursts above Orlen", ["1", "2", "3"], 3)
    assert f"{ago(50).date()} ● Dam engineer arrested [story 2]" in home.call("saga", 70).stdout
    assert "No saga has the id" in home.call("saga", 4, status=2).stderr


def test_a_story_that_cannot_be_shown_does_not_hide_its_saga(database, affair):
    set_sagas(database, {add_story(database, None, hours=(0, 0)): 70})
    assert [id for id, *_ in rows(affair, FOLDED)] == [3, 4]
    rows(database, "update result set summary = '' where story_id = 3; update story set routine = true where id = 2")
    assert [id for id, *_ in rows(affair, FOLDED)] == [4, 1]


def test_a_routine_story_is_found_and_printed_but_never_trends(database, affair):
    rows(database, "update story set routine = true where id = 4")
    for source in ("trending", "trending_folded", "trending_at(now())", "trending_for('{zoo}')"):
        ids = column(affair, f"select id from gistline_api.{source}")
        assert 3 in ids and 4 not in ids, source
    assert column(affair, "select id from gistline_api.search('zoo')") == [4]
    assert reading.story(affair, "4").routine
    assert len(list(reading.stories_of_articles(database, range(99)))) == 4


def test_a_saga_sums_its_stories_and_takes_the_title_of_the_widest(database, affair):
    saga = """select title, story_count, article_count, first_seen, last_seen,
        score / (select sum(score) from gistline_api.stories where saga_id = 70) from gistline_api.sagas"""
    assert rows(affair, saga) == [("Dam bursts above Orlen", 3, 7, ago(200), ago(1), pytest.approx(1))]
    with database.transaction() as cursor:
        add_article(cursor, 2, 0)
        write_sagas(cursor, "en", {}, {}, [2])
    update(database, 1, "Dam bursts above", confidence=0.3)
    update(database, 2, "Dam engineer charged", confidence=0.95)
    assert rows(affair, saga) == [("Dam engineer charged", 3, 8, ago(200), ago(0), pytest.approx(1))]


def test_the_timeline_is_bounded_and_spread_over_the_life_of_the_saga(database, reader):
    busy = [add_story(database, f"Busy {number}", hours=[2000 + number] * 6) for number in range(14)]
    later = [add_story(database, f"Later {hour}", hours=[hour] * 3) for hour in (1000, 500, 10)]
    widest, minor = add_story(database, "Widest", hours=[2001] * 12), add_story(database, "Minor", hours=[700])
    set_sagas(database, dict.fromkeys([*busy, *later, widest, minor], 1))
    timeline = rows(reader, "select story_id, date, text from gistline_api.saga_timeline order by reported_at")
    assert len(timeline) == 12 and minor not in [story for story, *_ in timeline]
    assert timeline[-3:] == [(id, ago(h).date(), f"Later {h}") for id, h in zip(later, (1000, 500, 10), strict=True)]
    assert (widest, ago(2001).date(), "Widest") in timeline


def test_a_turning_point_bears_the_date_of_its_headline(database, affair):
    with database.transaction() as cursor:
        add_article(cursor, 1, 100, title="Dam toll rises to 40")
    update(database, 1, "Dam toll rises", headline="Dam toll rises to 40", headline_articles=[9])
    first = "select reported_at, text from gistline_api.saga_timeline order by 1 limit 1"
    assert rows(affair, first) == [(ago(100), "Dam toll rises to 40")]


def test_merged_sagas_redirect_and_bring_all_of_their_stories(database, affair, told):
    set_sagas(database, {4: 80, add_story(database, "Fifth"): 80, add_story(database, "Sixth"): 90})
    told()
    set_sagas(database, {3: 80}, {90: 80, 80: 70})
    assert told() == [(4, "saga_merged", 70, 80), (5, "saga_merged", 70, 80), (6, "joined_saga", 70, None)]
    set_sagas(database, {}, {70: 60})
    assert rows(affair, REDIRECTS) == [(70, 60, None), (80, 60, None), (90, 60, None)]
    assert rows(affair, "select id, story_count from gistline_api.sagas") == [(60, 6)]


def test_a_saga_that_is_left_with_one_story_leads_to_it(database, affair, told):
    prune(database, ago(100))
    assert (rows(affair, FOLDED)[0], told()) == ((3, 70, 1), [(1, "removed", None, None)])
    merge(database, 2, into=3)
    assert told() == [(2, "merged", None, None), (3, "left_saga", None, 70)]
    assert (rows(affair, FOLDED)[0], rows(affair, REDIRECTS)) == ((3, None, 0), [(70, None, 3)])
    assert [rows(affair, f"select * from gistline_api.{view}") for view in ("sagas", "saga_timeline")] == [[], []]
    merge(database, 3, into=4)
    assert rows(affair, REDIRECTS) == [(70, None, 4)]
    set_sagas(database, {4: 80, add_story(database, "Fifth"): 80})
    assert rows(affair, REDIRECTS) == [(70, 80, None)]


def test_the_feed_tells_what_a_batch_changed_in_the_end(database, affair, told):
    unseen = add_story(database, None)
    set_sagas(database, {1: None, 2: 70, 4: 70, unseen: 70})
    assert told() == [(1, "left_saga", None, 70), (4, "joined_saga", 70, None)]
    update(database, unseen, "Seen at last")
    assert told() == [(unseen, "new", 70, None)]
    with database.transaction() as cursor:
        cursor.execute("delete from story where id in (3, 4, 5)")
        write_sagas(cursor, "en", {1: 70}, {}, [])
    assert [change for change in told() if change[1] != "removed"] == [(1, "joined_saga", 70, None)]
    assert rows(database, "select * from change_note") == []


def test_the_feed_tells_of_a_split_from_both_sides(database, reader):
    whole, part = add_story(database, "Two fires"), add_story(database, None)
    with database.transaction() as cursor:
        record_splits(cursor, [(part, whole)])
    update(database, part, "Second fire")
    feed = """select story_id, kind, reason, split_into, split_from from gistline_api.detailed_changes
        order by position"""
    assert rows(reader, feed)[1:] == [(whole, "updated", "split", part, None), (part, "new", None, None, whole)]


def test_a_mirror_that_follows_the_feed_knows_every_saga(database, reader, told):
    draw, ids, mirror = random.Random(3), [add_story(database, f"Story {n}", hours=[n]) for n in range(24)], {}
    for _ in range(40):
        action = draw.random()
        if action < 0.7:
            sagas = {id: draw.choice([None, *range(1, 7)]) for id in draw.sample(ids, 3)}
            set_sagas(database, sagas, dict([draw.sample(range(1, 7), 2)]) if action < 0.2 else {})
        else:
            merge(database, ids.pop(draw.randrange(len(ids))), into=draw.choice(ids))
        for story, what, saga, _ in told():
            mirror[story] = saga
            if what == "merged":
                del mirror[story]
        every = rows(reader, "select id, saga_id, more_stories from gistline_api.trending")
        sagas = [saga for _, saga, _ in every]
        assert mirror == {id: saga for id, saga, _ in every}
        assert all(more == sagas.count(saga) - 1 > 0 for _, saga, more in every if saga)
        assert rows(reader, FOLDED) == [row for n, row in enumerate(every) if not row[1] or row[1] not in sagas[:n]]


def test_the_role_of_the_clusterer_may_write_sagas(database, affair):
    rows(database, "update article set title = 'A title, which a story needs to outlast a split'")
    with database.transaction() as cursor:
        cursor.execute("create role gistline_clusterer")
        grant_services(cursor)
        cursor.execute("set local role gistline_clusterer; delete from story where id = 1")
        write_sagas(cursor, "en", {4: 80}, {70: 80}, [2])
        record_splits(cursor, [(4, 3)])
        forget_moved_members(cursor, [3])
        cursor.execute("set constraints all immediate; reset role")
        cursor.execute("drop owned by gistline_clusterer; drop role gistline_clusterer")
    assert rows(affair, FOLDED) == [(3, 80, 2)]
