"""Edits of what a story says, and of whether it shows."""

from itertools import combinations

import pytest

from gistline.domain.edits import NoSuchTarget
from gistline.domain.errors import GistlineError
from gistline.extractor.service import Extractor
from gistline.runtime.settings import Settings
from gistline.store import edits, migrate
from gistline.store.database import Database
from gistline.store.pruning import prune
from tests.dumps import traces
from tests.integration.editing.newsroom import url_as
from tests.integration.reading.archive import NOW, ago, column, rows, update
from tests.integration.test_chains import FIRE
from tests.integration.test_clusterer import deciding_by_keys
from tests.mining import real_miner
from tests.news import QUAKE, STRIKE, UNRELATED, ZH_QUAKE

HISTORY = "select summary from gistline_api.summary_history"


def words_of(story):
    return story.summary, story.headline, story.section, story.confidence


def chain_of(story):
    return [event.text for event in story.chain]


def test_words_show_at_once_outlast_mining_and_give_way_to_what_was_mined_meanwhile(room, database):
    room.publish(*QUAKE[:2])
    assert [story.id for story in edits.queue(room.editor).stories] == ["1"]
    position = room.position()
    first = room.edit("summary", story=1, text="Tremor in Peru")
    made = [
        room.edit("summary", story=1, text=" Andes  shaken\n"),
        room.edit("headline", story=1, text="Night of fear"),
    ]
    made.append(room.edit("section", story=1, text="disaster"))
    edited = ("Andes shaken", "Night of fear", "disaster", 1)
    assert words_of(room.story(1)) == edited and room.changes(position) == [(1, "updated")]
    assert room.finds("andes") == column(database, "select id from gistline_api.find_stories(in_section => 'disaster')")
    assert room.finds("andes") == [1] and edits.queue(room.editor).stories == [] == column(database, HISTORY)

    update(database, 1, "Peru digs out", subject={"section": "science"}, confidence=0.25)
    assert words_of(room.story(1)) == edited and column(database, HISTORY) == []
    for edit in made:
        room.undo(edit)
    assert words_of(room.story(1)) == ("Tremor in Peru", "Peru digs out", "science", 1)
    undone = room.undo(first)
    assert (undone.editor, undone.undone_by, undone.made_at < undone.undone_at) == ("Ada", "Bo", True)
    assert words_of(room.story(1)) == ("Peru digs out", "Peru digs out", "science", 0.25)
    assert room.finds("andes") == [] and column(database, HISTORY) == ["Peru digs out"]
    assert column(database, "select unedited from result") == [None]


def test_edits_outlast_the_real_miner(room, database):
    stages = (room.clusterer, Extractor(database, Settings()), real_miner(database))

    def publish(*reports):
        room.publish(*reports, settle=False)
        for stage in stages:
            while stage.step():
                pass

    publish(*STRIKE[:2])
    event = room.story(1).chain[0].text
    room.edit("summary", story=1, text="Ferries stay in port")
    hiding = room.edit("hide-event", story=1, text=event)
    publish(STRIKE[2])
    story = room.story(1)
    assert (story.summary, len(story.articles), event in chain_of(story)) == ("Ferries stay in port", 3, False)
    room.undo(hiding)
    assert len(room.story(1).chain) == len(story.chain) + 1


def test_edits_outlast_a_migration_that_has_every_story_made_again(room, database, tmp_path, monkeypatch):
    room.publish(*QUAKE, STRIKE[0])
    room.publish(ZH_QUAKE[0], source="Spam")
    summary = room.edit("summary", story=1, text="Tremor in Peru")
    room.edit("hide-event", story=1, text="buildings collapse")
    room.edit("hide", story=4)
    room.edit("block", source="Spam")
    version = column(database, "select version from result where story_id = 1")

    for path in migrate.MIGRATIONS.glob("*.sql"):
        (tmp_path / path.name).touch()
    (tmp_path / "9000_redo.sql").write_text(
        "alter table result add mood text; update result set summary = 'Redone', summary_method = 'unchecked';"
        " update story set version = version + 1; select redo_stories(array(select id from story))"
    )
    monkeypatch.setattr(migrate, "MIGRATIONS", tmp_path)
    migrate.migrate(database)
    assert room.stories() == {1: [1, 2, 3]} and room.story(1).summary == "Tremor in Peru"

    room.settle()
    assert column(database, "select version from result where story_id = 1") > version
    assert room.stories() == {1: [1, 2, 3]} and room.story(1).summary == "Tremor in Peru"
    assert chain_of(room.story(1)) == [QUAKE[0][0], QUAKE[2][0]]
    room.undo(summary)
    assert room.story(1).summary == QUAKE[0][0]


def test_a_hidden_story_is_in_no_view_and_the_feed_is_told_once(room, database):
    room.publish(*QUAKE[:2], STRIKE[0])
    update(database, 1, "Peru digs out", events=["Houses fall", "Rescuers dig"])
    position, hiding = room.position(), room.edit("hide", story=1)
    room.publish(QUAKE[2])
    assert room.stories() == {3: [3]} and room.story(1) is None and room.finds("peru") == []
    for view in ("articles", "events", "evidence", "event_order", "summary_history"):
        assert rows(database, f"select 1 from gistline_api.{view} where story_id = 1") == []
    assert room.changes(position) == [(1, "removed")]
    assert column(database, "select count(*) from change where position > %s", position) == [1]
    room.undo(hiding)
    assert room.stories() == {1: [1, 2, 4], 3: [3]} and room.story(1).summary == QUAKE[0][0]
    assert room.changes(position) == [(1, "removed"), (1, "updated")]


def test_a_hidden_event_is_followed_through_new_wordings_and_comes_back_whole(room, database):
    room.publish(*QUAKE)
    whole = room.story(1), rows(database, "select * from gistline_api.event_order order by earlier")
    room.undo(room.edit("hide-event", story=1, text="BUILDINGS collapse"))
    assert room.story(1).chain == whole[0].chain
    assert rows(database, "select * from gistline_api.event_order order by earlier") == whole[1]

    room.edit("hide-event", story=1, text="buildings collapse")
    assert chain_of(room.story(1)) == [QUAKE[0][0], QUAKE[2][0]]

    def mine(text, sentence):
        """As `save_result` does, the chain is written before the result."""
        update(database, 1, "Peru", events=["Houses fall", "placeholder"])
        rows(database, "update event set text = %s where position = 1", text)
        rows(database, "update evidence set sentence = %s where position = 1", sentence)
        rows(database, "update result set version = version + 1; update story set version = version + 1")
        return chain_of(room.story(1))

    assert mine("Twelve dead", f"So {QUAKE[1][0]}.") == ["Houses fall"]
    assert mine("Twelve dead", "Twelve are dead.") == mine("A dozen die", "Twelve are dead.") == ["Houses fall"]
    assert mine("Aid arrives", "Aid has arrived.") == ["Houses fall", "Aid arrives"]


def test_a_hidden_event_stays_hidden_when_wholly_other_sentences_retell_it(room, database, monkeypatch):
    deciding_by_keys(monkeypatch, dict.fromkeys(combinations(range(1, 7), 2), 1))

    def publish(*reports):
        for title, text, hours in reports:
            room.publish((title, text), settle=False, published_at=ago(70 - hours).isoformat())
        with Database(url_as(database, "miner")) as own:
            for stage in (room.clusterer, Extractor(database, Settings()), real_miner(own)):
                while stage.step():
                    pass
        return chain_of(room.story(1))

    assert len(publish(*FIRE[:4])) == 2
    hiding = room.edit("hide-event", story=1, text="arrest")
    rows(database, "select take_out('{4}')")  # so that only the edit has the old wording
    assert len(publish(FIRE[4])) == 1
    room.undo(hiding)
    assert "arrested" in chain_of(room.story(1))[1]

    room.edit("hide-event", story=1, text="arrest")
    assert "jailed" in publish((*FIRE[5][:2], 69))[1]


def test_work_that_began_before_an_event_was_hidden_is_done_again(room, database):
    room.publish(*QUAKE)
    rows(database, "select redo_stories('{1}')")
    extractor, miner = Extractor(database, Settings()), real_miner(database)
    extractor.step()
    room.edit("hide-event", story=1, text="buildings collapse")
    miner.step()
    assert chain_of(room.story(1)) == [QUAKE[0][0], QUAKE[2][0]]
    assert (extractor.step(), miner.step()) == (1, 1)
    assert column(database, "select up_to_date from gistline_api.stories") == [True]


@pytest.mark.parametrize("edited", [1, 2])
def test_a_merged_story_has_the_words_of_either(room, monkeypatch, edited):
    deciding_by_keys(monkeypatch, {(2, 3): 1, (1, 3): 0.9})
    room.publish(*STRIKE[:2])
    room.edit("summary", story=edited, text="Ferries stay in port")
    room.publish(STRIKE[2])
    assert room.stories() == {1: [1, 2, 3]} and room.story(2).summary == "Ferries stay in port"


@pytest.mark.parametrize(("hidden", "shown"), [(1, {2: [2, 3]}), (2, {1: [1]})])
def test_a_hidden_story_merges_with_no_other(room, monkeypatch, hidden, shown):
    deciding_by_keys(monkeypatch, {(2, 3): 1, (1, 3): 0.9})
    room.publish(*STRIKE[:2])
    room.edit("hide", story=hidden)
    room.publish(STRIKE[2])
    assert room.stories() == shown
    room.correct("a1", text=f"{STRIKE[0][1]} More soon.")
    room.settle()
    assert room.stories() == shown


def test_an_editors_merge_is_hidden_only_if_the_story_that_remains_was(room):
    room.publish(*QUAKE[:2], STRIKE[0])
    room.edit("hide", story=1)
    for story, into, shown in [(1, 3, {3: [1, 2, 3]}), (3, 1, {})]:
        merge = room.edit("merge", story=story, into=into)
        assert room.stories() == shown
        room.undo(merge)
        assert room.stories() == {3: [3]}


def split_off_the_third(room, chances):
    chances.update({(1, 3): 0, (2, 3): 0, (1, 4): 1, (2, 4): 1})
    room.publish(("Norvale ferry crews reject pay offer", "The union said that the Norvale strike would go on."))


def test_the_larger_part_of_a_split_keeps_the_words_and_a_hidden_event_stays_hidden_in_both(room, monkeypatch):
    deciding_by_keys(monkeypatch, chances := {(1, 2): 1, (1, 3): 1, (2, 3): 1})
    room.publish(*STRIKE)
    room.edit("summary", story=1, text="Ferries stay in port")
    room.edit("hide-event", story=1, text=STRIKE[2][0])
    split_off_the_third(room, chances)
    assert room.stories() == {1: [1, 2, 4], 4: [3]} and chain_of(room.story(4)) == []
    assert [room.story(id).summary for id in (1, 4)] == ["Ferries stay in port", STRIKE[2][0]]


def test_no_article_leaves_a_hidden_story_by_a_split_a_correction_or_a_better_match(room, database, monkeypatch):
    deciding_by_keys(monkeypatch, chances := {(1, 2): 1, (1, 3): 1, (2, 3): 1})
    room.publish(*STRIKE)
    room.edit("hide", story=1)
    split_off_the_third(room, chances)
    room.correct("a3", text=f"{STRIKE[2][1]} More soon.")
    chances.update({(5, 6): 1, (3, 5): 0.6, (3, 6): 1})
    room.publish(
        *((title, f"{title}, the union said.") for title in ("Norvale ferry crews vote", "Norvale ferry deal"))
    )
    assert column(database, "select id from gistline_api.articles order by key") == ["a5", "a6"]


@pytest.mark.parametrize(
    ("kind", "text"), [("summary", "Peru unharmed"), ("headline", "Calm"), ("hide-event", "rubble")]
)
def test_an_edit_lasts_but_is_up_for_review_when_later_reports_say_something_new(room, database, kind, text):
    def mine(events=(), by=(1,)):
        update(database, 1, "Peru counts its dead", events=events, articles=[1], headline_articles=by, confidence=0.9)
        queue = edits.queue(room.editor)
        assert [story.id for story in queue.stories] == list(queue.later_reports)
        return queue.later_reports

    room.publish(*QUAKE[:2])
    update(database, 1, "Peru", events=["Houses fall", "Dogs search the rubble"])
    made = room.edit(kind, story=1, text=text)
    room.publish(QUAKE[2])
    assert mine(["Houses fall"]) == mine(by=[2, 3]) == {}
    assert mine(by=[3]) == {"1": "Peru counts its dead"}
    assert mine(["Houses fall", "Dogs search the rubble", "Aid arrives"]) == {"1": "Aid arrives"}
    assert edits.log(room.editor, limit=1)[0].undone_at is None and made.text not in chain_of(room.story(1))
    assert kind == "hide-event" or getattr(room.story(1), kind) == text
    room.edit("summary", story=1, text=room.story(1).summary)
    assert edits.queue(room.editor).stories == []


@pytest.mark.parametrize("space", ["  ", "\xa0", "\u3000"])
def test_an_event_is_hidden_by_its_own_text_whatever_its_spaces(room, database, space):
    room.publish(*QUAKE[:2])
    update(database, 1, "Peru", events=[f"Houses{space}fall", "Houses fall again"])
    room.edit("hide-event", story=1, text=f"Houses{space}fall")
    assert chain_of(room.story(1)) == ["Houses fall again"]


@pytest.mark.parametrize("change", ["retraction", "correction"])
def test_an_editors_words_go_with_the_article_that_they_rest_on(room, database, change):
    room.publish(("Vasque blamed as Norvale ferry crews strike", STRIKE[0][1]), *STRIKE[1:])
    room.undo(room.edit("summary", story=1, text="Vasque did it"))
    room.edit("summary", story=1, text="Norvale sailings halted, says our desk")
    room.edit("headline", story=1, text="Crews blame Vasque")
    room.edit("hide-event", story=1, text="Vasque")
    if change == "retraction":
        room.retract("a1")
    else:
        room.correct("a1", title="Holt blamed as Norvale ferry crews strike")
    assert traces(database.url, "Vasque") == {}
    assert room.story(1).summary == "Norvale sailings halted, says our desk" and "Norvale" in room.story(1).headline
    event, headline, summary, _ = edits.log(room.editor, limit=9)
    assert (event.undone_at, headline.undone_by) == (None, "a change of its articles")
    assert str(headline) == "Set the headline of story 1 to (erased)"
    room.undo(event), room.undo(summary)
    assert traces(database.url, "Vasque") == {} and "Norvale" in room.story(1).summary


def test_chinese_words_and_figures_go_too(room):
    room.publish(*ZH_QUAKE)
    room.edit("summary", story=1, text="大理地震致3人死亡")
    room.edit("headline", story=1, text="大理地震，震源深度8千米")
    room.retract("a1")
    assert room.story(1).headline == ZH_QUAKE[1][0]


def test_no_edit_outlives_a_story_that_was_retracted_or_pruned(room, database):
    room.publish(*UNRELATED[:2])
    room.edit("summary", story=1, text="Zyzzyva")
    room.edit("headline", story=2, text="Quokka")
    room.retract("a1")
    assert room.stories() == {2: [2]}
    room.settle()
    prune(database, NOW)
    assert traces(database.url, "Zyzzyva", "Quokka") == {}


def test_a_refusal_names_its_cause_and_changes_nothing(room):
    room.publish(*QUAKE[:2], STRIKE[0], ZH_QUAKE[0])
    room.publish(UNRELATED[0], id="a1")
    undone = room.undo(room.edit("hide", story=1))
    position = room.position()
    for cause, kind, fields in [
        ("at most 8 words", "summary", {"story": 1, "text": "one two three four five six seven eight nine"}),
        ("under 14 Chinese", "summary", {"story": 4, "text": "震" * 14}),
        ("needs `text`", "summary", {"story": 1, "text": " \n"}),
        ("limit of 300", "headline", {"story": 1, "text": "x" * 301}),
        ("control character", "headline", {"story": 1, "text": "a\x1b[2J\x00"}),
        ("not UTF-8", "headline", {"story": 1, "text": "caf\udce9"}),
        ("is one of politics", "section", {"story": 1, "text": "gossip"}),
        ("takes no `text`", "hide", {"story": 1, "text": "why"}),
        ("not an id", "hide", {"story": 2**63}),
        ("No story has the id 99", "hide", {"story": 99}),
        ("No event", "hide-event", {"story": 1, "text": "volcano"}),
        ("Several events", "hide-event", {"story": 1, "text": "Peru"}),
        ("Both are story 1", "merge", {"story": 1, "into": 1}),
        ("another language", "merge", {"story": 4, "into": 1}),
        ("No saga", "merge-sagas", {"saga": 77, "into": 78}),
        ("alone in story 3", "move", {"article": "a3"}),
        ("Name its source", "move", {"article": "a1", "into": 3}),
        ("No story holds", "move", {"article": "a2", "source": "Outlet 1"}),
        ("from 0 to 100", "weigh", {"source": "Outlet 1", "weight": float("nan")}),
    ]:
        with pytest.raises(GistlineError, match=cause):
            room.edit(kind, **fields)
    with pytest.raises(GistlineError, match="undone already"):
        room.undo(undone)
    with pytest.raises(NoSuchTarget):
        edits.undo(room.editor, "99", "Bo")
    assert room.position() == position and edits.log(room.editor, limit=9) == [undone]
