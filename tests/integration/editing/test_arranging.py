"""Edits of which articles a story holds, and of what they weigh."""

import random
from contextlib import suppress

import numpy as np
import pytest
from psycopg2.errors import InsufficientPrivilege

from gistline.domain.errors import GistlineError
from gistline.store import reading_sagas
from gistline.store.database import Database
from gistline.store.migrate import skip_lost_positions
from gistline.stories.decision import Matcher
from gistline.stories.scoring import weights
from tests.commands import wait_for
from tests.dumps import traces
from tests.integration.editing.newsroom import url_as
from tests.integration.reading.archive import column, rows, update
from tests.integration.test_clusterer import deciding_by_keys
from tests.news import OTHER_QUAKE, QUAKE, STRIKE, UNRELATED

SPAM = ("Win free casino coins now", "Claim free casino coins and spins today at the Lucky Lagoon casino.")
COUNTS = "select id, article_count, source_count, first_seen, last_seen, round(heat::numeric, 5) from story order by id"


def test_a_merge_shows_at_once_is_never_split_and_can_be_undone(room, database):
    room.publish(*QUAKE[:2], *STRIKE[:2])
    before, position = rows(database, COUNTS), room.position()
    room.undo(room.edit("merge", story=1, into=3))
    assert rows(database, COUNTS) == before and room.story(1).id == "1" and "Peru" in room.story(1).headline
    assert (1, "merged") in room.changes(position) and (1, "new") not in room.changes(position)
    room.settle()

    merge = room.edit("merge", story=1, into=3)
    assert room.stories() == {3: [1, 2, 3, 4]} and room.story(1).source_count == 4 and room.finds("arequipa") == [3]
    room.publish(STRIKE[2], QUAKE[2])
    room.restart()
    room.correct("a1", text=QUAKE[0][1] + " The president flew in.")
    room.settle()
    assert room.stories() == {3: [1, 2, 3, 4, 5, 6]}
    room.undo(merge)
    assert room.stories() == {1: [1, 2], 3: [3, 4]}
    room.settle()
    assert room.stories() == {1: [1, 2, 6], 3: [3, 4, 5]}


def test_a_moved_article_takes_its_words_along_and_stays_where_it_is_put(room):
    room.publish(*QUAKE[:2], QUAKE[0], STRIKE[0])
    position, first = room.position(), room.edit("move", article="a1")
    new = int(first.into)
    assert room.stories() == {1: [2, 3], 4: [4], new: [1]} and room.story(new).headline == QUAKE[0][0]
    assert {(new, "new"), (1, "updated")} <= set(room.changes(position))
    room.correct("a1", text=QUAKE[0][1] + " More soon.")
    room.publish(QUAKE[2])
    assert [id for id, members in room.stories().items() if {1, 2} & set(members)] in ([1, new], [new, 1])

    room.edit("move", article="a3", into=4)
    assert QUAKE[0][0] not in repr(room.story(1))
    second = room.edit("move", article="a1", into=4)
    with pytest.raises(GistlineError, match=f"Edit {second.id} builds on this one"):
        room.undo(first)
    room.undo(second), room.undo(first)
    assert 1 in room.stories()[1] and room.stories()[4] == [3, 4]


def test_an_article_that_the_clusterer_splits_off_leaves_no_words_for_a_retraction_to_miss(room, database, monkeypatch):
    chances = {(1, 2): 1, (1, 3): 1, (2, 3): 1}
    deciding_by_keys(monkeypatch, chances)
    room.publish(*STRIKE[:2], ("Vasque blamed as Norvale ferry crews strike", STRIKE[2][1]))
    for summary in ("Vasque blamed", "Vasque blamed as Norvale ferry crews strike"):
        update(database, 1, summary, ["Vasque"], ["Norvale", "Ferry", "Vasque"], articles=[3], headline_articles=[3])
    chances.update({(1, 3): 0, (2, 3): 0, (1, 4): 1, (2, 4): 1})
    room.publish(("Norvale ferry crews reject pay offer", "The union said that the strike would go on."), settle=False)
    wait_for(room.clusterer.step, 60)
    assert room.stories() == {1: [1, 2, 4]} and "Vasque" not in repr(room.story(1))
    assert column(database, "select job.version > erased_version from job join story on id = story_id") == [True] * 2
    room.retract("a3")
    wait_for(room.clusterer.step, 60)
    assert traces(database.url, "Vasque") == {}


def test_an_article_that_another_story_takes_leaves_no_words_either(room, database, monkeypatch):
    chances = {(1, 2): 1, (1, 3): 0.4, (2, 3): 0.4}
    deciding_by_keys(monkeypatch, chances)
    room.publish(*STRIKE[:2], ("Vasque blamed as Norvale ferry crews strike", STRIKE[2][1]))
    for summary in ("Vasque blamed", "Vasque blamed as Norvale ferry crews strike"):
        update(database, 1, summary, ["Vasque"], ["Norvale", "Ferry", "Vasque"], articles=[3], headline_articles=[3])
    chances.update({(4, 5): 1, (3, 4): 0.6, (3, 5): 1})
    later = ("Norvale ferry crews reject pay offer", "Norvale ferry crews vote on a new offer")
    room.publish(*((title, f"{title}, the union said.") for title in later), settle=False)
    wait_for(room.clusterer.step, 60)
    assert room.stories()[1] == [1, 2] and "Vasque" not in repr(room.story(1))
    assert column(database, "select count(*) from gistline_api.detailed_changes where reason = 'split'") == [0]
    assert column(database, "select job.version > erased_version from job join story on id = story_id") == [True] * 2
    room.retract("a3")
    wait_for(room.clusterer.step, 60)
    assert traces(database.url, "Vasque") == {}


def test_merged_sagas_stay_merged_until_that_is_undone(room, database, monkeypatch):
    def saga_chances(_, ours, theirs):
        return np.array(
            [[(one.key in (1, 2)) == (other.key in (1, 2)) for other in theirs] for one in ours], np.float32
        )

    monkeypatch.setattr(Matcher, "saga_chances", saga_chances)
    monkeypatch.setattr("gistline.stories.sagas.Sagas._neighbours", everyone)
    room.publish(QUAKE[0], OTHER_QUAKE[0], STRIKE[0], UNRELATED[0])

    def sagas():
        return column(database, "select saga_id from gistline_api.stories order by id")

    quakes, _, others, _ = before = sagas()
    assert before == [quakes, quakes, others, others] and None is not quakes != others
    position, merge = room.position(), room.edit("merge-sagas", saga=quakes, into=others)
    assert reading_sagas.saga(database, str(quakes)).stories == ("1", "2", "3", "4")
    assert column(database, "select reason from change where position > %s", position) == ["saga_merged"] * 2
    room.publish(QUAKE[1])
    room.restart()
    room.publish(STRIKE[1])
    assert sagas() == [others] * 4

    hiding = room.edit("hide", story=4)
    assert room.story(1).more_stories == 2
    room.undo(hiding), room.undo(merge)
    assert sagas() == before
    room.publish(QUAKE[2])
    assert sagas() == before


def everyone(sagas, sketches):
    """In place of the index, which finds only those that share words."""
    return [one for one in sagas._sketches() if one not in sketches]


@pytest.mark.parametrize("name", ["LUCKY lagoon", "https://www.lagoon.example/offers"])
def test_a_blocked_source_leaves_at_once_stays_out_and_returns_without_what_it_retracted(room, database, name):
    def publish(report, number):
        room.publish(report, source="Lucky Lagoon", url=f"https://win.lagoon.example/{number}")

    publish(("Casino says Peru earthquake killed 12", QUAKE[0][1]), 1)
    publish(SPAM, 2)
    room.publish(QUAKE[1], url="https://not-lagoon.example/3")
    assert room.stories() == {1: [1, 3], 2: [2]} and "Casino" in room.story(1).summary
    position, block = room.position(), room.edit("block", source=name)
    assert room.stories() == {1: [3]} and block.article_count == 2 and room.story(1).source_count == 1
    assert "Casino" not in repr(room.story(1)) + repr(rows(database, "select * from gistline_api.summary_history"))
    assert room.finds("casino") == [] and set(room.changes(position)) == {(2, "removed"), (1, "updated")}
    publish(QUAKE[2], 4)
    room.retract("a2")
    room.settle()
    assert room.stories() == {1: [3]}
    room.undo(block)
    room.settle()
    assert room.stories() == {1: [1, 3, 4]}


def test_a_story_that_a_block_had_emptied_returns_with_its_edits(room, database):
    room.publish(SPAM, STRIKE[0], QUAKE[0], source="Lagoon")
    room.edit("hide", story=1)
    summary = room.edit("summary", story=2, text="Boats lie idle")
    room.edit("section", story=3, text="science")
    block = room.edit("block", source="Lagoon")
    room.publish(QUAKE[1])
    room.undo(block)
    room.settle()
    quake, strike = sorted(room.stories())
    assert room.stories() == {quake: [3, 4], strike: [2]}
    assert (room.story(strike).summary, room.story(quake).section) == ("Boats lie idle", "science")
    room.undo(summary)
    assert room.story(strike).summary == STRIKE[0][0] and rows(database, "select 1 from parked_edit") == []


def test_a_source_is_known_by_the_name_that_readers_see(room, database):
    names = ["www.Spam.example", "Straße  Zeitung", "ÉCHO\u3000日报", "https://news.lagoon.example/", "İzmir Postası"]
    for name in names:
        room.publish(SPAM, source=name)
    shown = column(database, "select source from gistline_api.articles order by key")
    assert [room.edit("block", source=name).article_count for name in shown] == [1] * len(names)


def test_a_story_made_after_a_restore_has_no_id_that_the_lost_hour_may_have_given_out(room, database):
    room.publish(QUAKE[0])
    rows(database, "update article set arrived_at = now() - interval '1 hour'")
    database.transact(skip_lost_positions)
    room.publish(*STRIKE[:2], QUAKE[1])
    [old, new] = sorted(room.stories())
    assert room.stories() == {old: [1, 4], new: [2, 3]} and 3600 * 1000 < new < 3700 * 1000


def test_a_story_that_was_set_aside_is_tried_again_when_an_article_is_moved_out(room, database):
    room.publish(*QUAKE)
    rows(database, "select redo_stories('{1}'); update job set attempts = 4")
    room.edit("move", article="a2")
    assert rows(database, "select set_aside, size from job_state where story_id = 1") == [(False, 2)]


def test_a_weight_holds_for_past_and_future_articles(room):
    def ratio(one, other):
        return room.story(one).score / room.story(other).score

    room.publish(SPAM, source="Loud")
    room.publish(UNRELATED[0])
    position, weighing = room.position(), room.edit("weigh", source="loud", weight=0.25)
    assert ratio(1, 2) == pytest.approx(0.25, rel=0.01) and room.changes(position) == [(1, "updated")]
    room.publish(UNRELATED[1], source="Loud")
    assert ratio(3, 2) == pytest.approx(0.25, rel=0.01)
    silencing = room.edit("weigh", source="Loud", weight=0)
    assert ratio(1, 2) < 0.001 and room.finds("casino") == [1]
    room.undo(silencing), room.undo(weighing)
    assert (ratio(1, 2), ratio(3, 2)) == pytest.approx((1, 1), rel=0.01)


def test_the_editors_role_writes_no_table_and_no_other_role_edits(room, database):
    for statement in ("update edit set editor = ''", "select from article", "select erase_articles('{}')"):
        with pytest.raises(InsufficientPrivilege):
            rows(room.editor, statement)
    with Database(url_as(database, "web")) as web:
        for statement in ("select undo_edit(1, '')", "select make_edit('block', '', null, null, null, '', 'x', '', 1)"):
            with pytest.raises(InsufficientPrivilege):
                rows(web, statement)


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_edits_and_news_leaves_the_counts_weights_and_feed_true(room, database, seed):
    chance, made, reports = random.Random(seed), [], [*QUAKE, *STRIKE, *OTHER_QUAKE, *UNRELATED]
    room.publish(*chance.sample(reports, 6))

    def story():
        return chance.choice(column(database, "select id from story order by id") or [1])

    def article():
        return chance.choice(list(room.sent))

    steps = [
        lambda: room.publish(chance.choice(reports), source=f"Outlet {chance.randint(1, 3)}", settle=False),
        lambda: room.settle(),
        lambda: room.retract(article()) if chance.random() < 0.3 else room.restart(),
        lambda: made.append(room.edit("merge", story=story(), into=story())),
        lambda: made.append(room.edit("move", article=article(), **chance.choice([{}, {"into": story()}]))),
        lambda: made.append(room.edit("hide", story=story())),
        lambda: made.append(room.edit("summary", story=story(), text="Zyzzyva")),
        lambda: made.append(room.edit("block", source=f"Outlet {chance.randint(1, 3)}")),
        lambda: made and room.undo(chance.choice(made)),
    ]
    for step in chance.choices(steps, [3, 2, 1, 2, 3, 1, 1, 1, 3], k=50):
        with suppress(GistlineError):
            step()
        assert_consistent(database)
    for edit in reversed(made):
        with suppress(GistlineError):
            room.undo(edit)
    room.settle()
    assert_consistent(database)
    standing = column(database, "select key from article where not retracted order by key")
    assert column(database, "select key from gistline_api.articles order by key") == standing
    assert rows(database, "select 1 from standing_edit union select 1 from result where summary = 'Zyzzyva'") == []


def assert_consistent(database):
    members = "from membership join article_features using (article_key) where story_id = %s order by counted, position"
    for id, articles, sources in rows(database, "select id, article_count, source_count from story"):
        found = rows(database, f"select outlet, family, weight {members}", id)
        assert (articles, sources) == (len(found), len({outlet for outlet, _, _ in found})) and found
        assert [weight for _, _, weight in found] == pytest.approx(list(weights(one[:2] for one in found)))
    changes = rows(database, "select story_id, kind from change order by position")
    known = {story for story, kind in dict(changes).items() if kind in ("new", "updated")}
    assert known == set(column(database, "select story_id from result where not is_hidden(story_id)"))
    assert all(changes.count(change) == 1 for change in changes if change[1] == "new")
