import random
import shutil
import threading
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np
import psycopg2
import pytest
from psycopg2.extras import wait_select

from gistline.clusterer import describing, encoder_loader, leadership, page_loader, service, sketch_store, story_store
from gistline.clusterer.service import Clusterer
from gistline.domain.coverage import Document
from gistline.languages import LANGUAGES
from gistline.languages.generic import MULTILINGUAL_ENCODER
from gistline.lexicon.background import background
from gistline.models.encoder import load_encoder
from gistline.models.files import version
from gistline.models.hub import folder_name
from gistline.store import monitoring
from gistline.store.articles import backlog_is_past
from gistline.store.clustering import ArrivalQueue
from gistline.store.pruning import Pruned, prune
from gistline.stories import description, index, sagas
from gistline.stories.decision import Matcher
from gistline.stories.scoring import score
from tests import news
from tests.integration.reading.archive import write_result

START = datetime(2025, 3, 3, 8, tzinfo=UTC)


class System:
    """Writes articles and arrivals as ingest does, and reads the clusterer's tables."""

    def __init__(self, database):
        self.database = database
        self.clusterers = []
        self.clusterer = self.another()
        self.sent = 0

    def another(self, **options):
        self.clusterers.append(Clusterer(self.database, **options))
        return self.clusterers[-1]

    def sql(self, statement, *values):
        with self.database.transaction() as cursor:
            cursor.execute(statement, values)
            return [tuple(row) for row in cursor.fetchall()] if cursor.description else None

    def send(self, *reports, language="en", hours=0, outlet=None):
        for title, text in reports:
            self.sent += 1
            name, moment = str(self.sent), START + timedelta(hours=hours)
            self.sql(
                """with added as (
                    insert into article (identity, id, title, text, language, published_at, dated, outlet)
                    values (%s, %s, %s, %s, %s, %s, true, %s) returning key, language
                ) insert into arrival (article_key, language) select * from added""",
                *(name, name, title, text, language, moment, outlet or name),
            )

    def change(self, key, assignment, *values, languages=("en",)):
        self.sql(f"update article set {assignment} where key = %s", *values, key)
        for language in languages:
            self.sql("insert into arrival (article_key, language) values (%s, %s)", key, language)

    def drain(self):
        while self.clusterer.step():
            pass
        return self.stories()

    def stories(self):
        return dict(self.sql("select story_id, array_agg(article_key order by article_key) from membership group by 1"))

    def clear(self):
        self.clusterer.close()
        self.sql("truncate article, story, saga restart identity cascade")
        self.sent = 0


@pytest.fixture
def system(database):
    system = System(database)
    yield system
    for clusterer in system.clusterers:
        clusterer.close()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_step_writes_stories_and_asks_for_their_refresh(system):
    system.send(*news.QUAKE[:2], outlet="one")
    system.send(news.QUAKE[2], hours=3)
    system.send(*news.ZH_QUAKE, language="zh")
    assert system.clusterer.step() == 5
    assert system.clusterer.step() == 0
    assert system.sql("select id, language, article_count, source_count, last_seen from story order by id") == [
        (1, "en", 3, 2, START + timedelta(hours=3)),
        (4, "zh", 2, 2, START),
    ]
    assert system.sql("select story_id from job order by 1") == [(1,), (4,)]
    assert system.sql("select 1 from arrival") == []


@pytest.fixture
def new_models(own_models):
    """A function that restarts the process, as far as the models go."""

    def restart():
        for cached in (version, background, description._expectations):
            cached.cache_clear()

    yield restart
    restart()


def test_features_are_made_again_when_a_user_drops_in_a_model(system, own_models, new_models, monkeypatch):
    def stored():
        return system.sql(
            "select features::text, version from article_features where article_key < 3 order by position"
        )

    def linked():
        return system.sql("select story_id, related_id from related_story")

    system.send(*news.QUAKE[:2], *news.UNRELATED[:3])
    system.send(*news.ZH_QUAKE, language="zh")
    stories, before, links = system.drain(), stored(), linked()

    shutil.copy(Path(__file__).parents[1] / "upgrade/models/background-en.json.gz", own_models)
    system.clusterer.close()
    new_models()
    monkeypatch.setattr(service, "BATCH", 3)
    system.send(news.QUAKE[2], hours=3)
    assert system.clusterer.step() == 3
    system.clusterer.close()  # What it has renewed is kept.
    assert system.clusterer.step() == 2
    assert system.sql("select attempts from arrival") == [(0,)]
    assert (system.stories(), linked()) == (stories, links)
    assert system.sql("select distinct version from article_features where language = 'en'") == [(stored()[0][1],)]
    assert all(old[0] != new[0] and old[1] != new[1] for old, new in zip(before, stored(), strict=True))
    assert system.clusterer.step() == 1
    assert system.stories() == stories | {1: [1, 2, 8]}


def test_a_language_goes_on_when_its_meanings_change_in_size(system):
    """As when it gets a pack of its own. The first story is too old to be read again, and keeps its sketch."""
    system.send(*news.QUAKE[:2], hours=-24 * 20)
    system.send(*news.QUAKE[:2])
    system.drain()
    system.clusterer.close()
    system.sql("update article_features set features = 'of another size', entry = null, version = 'x'")
    system.sql("update story_sketch set version = 'x', sketch = sketch || 'longer'")
    system.send(news.QUAKE[2], hours=3)
    assert system.drain() == {1: [1, 2], 3: [3, 4, 5]}
    assert system.sql("select story_id from story_sketch where version = 'x'") == [(1,)]


def test_the_stored_score_is_that_of_the_pure_function(system):
    articles = [(news.QUAKE[0], 0, "a"), (news.QUAKE[1], 9, "a"), (news.QUAKE[0], 2, "b"), (news.QUAKE[2], 5, "a")]
    for report, hours, outlet in articles:
        system.send(report, hours=hours, outlet=outlet)
        system.drain()
    documents = [
        Document(key=0, title=title, text=text, published_at=START + timedelta(hours=hours), outlet=outlet)
        for (title, text), hours, outlet in articles
    ]
    moment = START + timedelta(hours=20)
    assert system.sql("select score_of(heat, %s) from story", moment) == [(pytest.approx(score(documents, moment)),)]


def test_a_future_date_gains_nothing(system):
    system.send(news.QUAKE[0], hours=24 * 365 * 80)
    system.drain()
    assert system.sql("select score_of(heat, now()) between 0.9 and 1.001 from story") == [(True,)]


def test_batches_restarts_replicas_and_paging_change_nothing(system, monkeypatch):
    """A page of a few articles is full here: it is sampled, and drops its older passages."""
    monkeypatch.setattr(index, "_BLOCK", 4)
    monkeypatch.setattr(index, "_WHOLLY_SAMPLED", 5)
    monkeypatch.setattr(describing, "_LEFT_TO_THE_LEADER", 0)
    chance = random.Random(1)
    reports = [*news.QUAKE, *news.OTHER_QUAKE, *news.STRIKE, *news.MARKETS]
    reports += [(title, text + news.FOOTER) for title, text in news.UNRELATED]
    stream = [(chance.choice(reports), chance.choice([0, 30, 60, 150, 4000]) + chance.random()) for _ in range(50)]

    def outcome():
        return system.sql(
            """select article_key, story_id, reprint_of, weight, md5(features), saga_id
            from membership join article_features using (article_key) join story on id = story_id order by 1"""
        )

    for report, hours in stream:
        system.send(report, hours=hours)
    assert 5 < len(system.drain()) < 45
    whole = outcome()

    system.clear()
    monkeypatch.setattr(page_loader, "_MOST_ARTICLES", 6)
    monkeypatch.setattr(page_loader, "_ENTRIES_AT_ONCE", 3)
    monkeypatch.setattr(page_loader, "_FEATURES_AT_ONCE", 2)
    monkeypatch.setattr(service, "CACHED_ARTICLES", 4)
    helper, described = system.another(), 0
    for report, hours in stream:
        system.send(report, hours=hours)
        if chance.random() < 0.5:
            described += helper.describe()
        if chance.random() < 0.6:
            eventually(lambda: system.drain() and not system.sql("select 1 from arrival"))
        if chance.random() < 0.2:
            system.clusterer.close()
    eventually(lambda: system.drain() and not system.sql("select 1 from arrival"))
    assert described > 20
    assert outcome() == whole


def test_idle_pages_leave_memory(system, monkeypatch):
    monkeypatch.setattr(page_loader, "_IDLE_ARRIVALS", 2)
    for month in range(12):
        system.send(news.QUAKE[0], hours=month * 720)
        system.drain()
    assert len(system.clusterer._pages["en"]) == 5


def test_only_the_stories_needed_last_stay_in_memory(system, monkeypatch):
    monkeypatch.setattr(service, "CACHED_ARTICLES", 2)
    system.send(*news.STRIKE[:2], *news.UNRELATED, news.QUAKE[0])
    system.drain()
    system.send(news.STRIKE[2])
    assert system.drain()[1] == [1, 2, 8]
    assert len(system.clusterer._stores["en"].grouper.stories) < 4


def test_the_leader_uses_a_replicas_description_unless_the_text_has_changed(system, monkeypatch):
    monkeypatch.setattr(describing, "_LEFT_TO_THE_LEADER", 1)
    system.send(news.QUAKE[0], *news.STRIKE)
    assert [system.another().describe() for _ in range(2)] == [3, 0]
    system.sql("update article set title = %s, text = %s where key = 4", *news.QUAKE[1])
    failing_on(monkeypatch, news.STRIKE[0][0], AssertionError("described twice"))
    assert system.drain() == {1: [1, 4], 2: [2, 3]}
    assert system.sql("select 1 from arrival_description") == []


def test_the_leader_describes_what_a_replica_failed_on(system, monkeypatch):
    monkeypatch.setattr(describing, "_LEFT_TO_THE_LEADER", 0)
    system.send(*news.STRIKE[:2])
    with monkeypatch.context() as patch, pytest.raises(ValueError, match="odd"):
        failing_on(patch, news.STRIKE[0][0], ValueError("odd"))
        system.another().describe()
    system.send(news.STRIKE[2])
    assert system.drain() == {1: [1, 2, 3]}


def test_replicas_share_the_languages_out_and_take_back_those_of_one_that_leaves(system):
    first, second = system.another(is_replica=True), system.another(is_replica=True)
    system.send(*news.QUAKE[:2])
    system.send(news.ZH_QUAKE[0], language="zh")
    assert [first.step(), second.step(), first.step()] == [3, 0, 0]
    system.send(news.QUAKE[2])
    system.send(news.ZH_QUAKE[1], news.ZH_QUAKE_TRADITIONAL, language="zh")
    assert [first.step(), second.step()] == [1, 2]
    second.close()
    system.send(*news.ZH_OTHER_QUAKE, language="zh")
    eventually(first.step)
    assert system.stories() == {1: [1, 2, 4], 3: [3, 5, 6], 7: [7]}


def test_blocking_a_source_reads_no_page_again(system, monkeypatch):
    system.send(*news.STRIKE[:2], outlet="spam")
    system.send(news.QUAKE[0])
    system.drain()
    system.sql("select make_edit('block', 'Ed', null, null, null, null, 'spam', null, null)")
    monkeypatch.delattr(page_loader.PageLoader, "_read")
    system.send(news.STRIKE[0], news.QUAKE[1])
    assert system.drain() == {3: [3, 5], 4: [4]}


def deciding_by_keys(monkeypatch, chances):
    """Gives the chance that two articles are of one story by their keys. It is 0 for a pair that is not named."""

    def story_chances(_, ours, theirs):
        pairs = [[tuple(sorted((one.key, other.key))) for other in theirs] for one in ours]
        return np.array([[chances.get(pair, 0) for pair in row] for row in pairs], np.float32)

    monkeypatch.setattr(Matcher, "story_chances", story_chances)


def test_a_merge_leaves_a_redirect_to_the_older_story(system, monkeypatch):
    deciding_by_keys(monkeypatch, {(2, 3): 1, (1, 3): 0.9})
    for report in news.STRIKE:
        system.send(report)
        system.drain()
    assert system.stories() == {1: [1, 2, 3]}
    assert system.sql("select id from story") == [(1,)]
    assert system.sql("select old_id, story_id from redirect") == [(2, 1)]


def test_a_split_leaves_the_id_with_the_larger_part_and_the_change_feed_says_so(system, monkeypatch):
    barely = 1.8 * LANGUAGES["en"].tuning.story_bar
    deciding_by_keys(monkeypatch, {(1, 2): 1, (1, 3): barely, (2, 3): barely, (3, 4): 1, (3, 5): 1, (4, 5): 1})
    system.send(*news.QUAKE[:2], *news.OTHER_QUAKE)
    assert system.drain() == {1: [1, 2, 3, 4]}
    system.database.transact(lambda cursor: write_result(cursor, 1, "Earthquake in Peru"))
    system.send(news.QUAKE[2])
    assert system.drain() == {1: [3, 4, 5], 5: [1, 2]}
    assert system.sql("select id, article_count from story order by id") == [(1, 3), (5, 2)]
    assert system.sql("select story_id from job order by 1") == [(1,), (5,)]
    told = "select story_id, kind, split_into from gistline_api.detailed_changes where reason = 'split'"
    assert system.sql(told) == [(1, "updated", 5)]


def test_a_saga_keeps_its_id_and_grows_through_a_restart_and_a_gap_of_months(system):
    def homes():
        return dict(system.sql("select id, saga_id from story where saga_id is not null"))

    system.send(*news.STRIKE[:2], news.QUAKE[0])
    system.send(news.STRIKE_GOES_ON[0], hours=24 * 12)
    system.drain()
    [saga] = set(homes().values())
    assert homes() == {1: saga, 4: saga}
    system.clusterer.close()
    system.send(news.STRIKE_GOES_ON[1], news.UNRELATED[0], hours=24 * 100)
    eventually(lambda: len(system.drain()) == 5)
    assert homes() == {1: saga, 4: saga, 5: saga}
    assert system.sql("select id, story_count, article_count from shown_saga") == [(saga, 3, 4)]


@pytest.mark.parametrize("restarting", [False, True])
def test_lone_reports_push_no_widely_reported_story_out_of_its_saga(system, monkeypatch, restarting):
    def saga():
        return system.sql("select array_agg(s.id order by s.id) from story s join shown_saga g on g.id = saga_id")[0][0]

    def send(*reports, days):
        if restarting:
            system.clusterer.close()
        system.send(*reports, hours=24 * days)
        eventually(lambda: system.drain() and not system.sql("select 1 from arrival"))

    monkeypatch.setattr(sagas, "_PLACED_BETWEEN_TRIMS", 1)
    for module in (sagas, sketch_store):
        monkeypatch.setattr(module, "KEPT_OF_ONE_OUTLET", 1)
    send(*news.STRIKE[:2], days=0)
    send(news.STRIKE_GOES_ON[0], days=12)
    send(*news.UNRELATED[:2], days=50)
    send(news.STRIKE[2], days=0)
    assert not system.clusterer._stores["en"].grouper.sagas.holds(3)
    assert saga() == [1, 3]
    send(news.STRIKE_GOES_ON[1], days=100)
    assert saga() == [1, 3, 7]


def test_a_puzzle_and_a_promotion_are_routine_and_news_is_not(system):
    system.send(*news.ROUTINE, news.QUAKE[0], news.STRIKE[0], *news.MARKETS[:1])
    system.drain()
    assert system.sql("select id from story where routine order by id") == [(1,), (2,)]


def test_retractions_promote_the_reprint_and_then_delete_the_story(system):
    system.send(news.QUAKE[0], hours=1)
    system.send(news.QUAKE[0], hours=0)
    system.drain()
    assert system.sql("select article_key, reprint_of from membership order by 1") == [(1, 2), (2, None)]
    system.clusterer.close()
    system.change(2, "retracted = true, title = '', text = ''")
    eventually(lambda: system.drain() == {1: [1]})
    assert system.sql("select reprint_of, weight from membership") == [(None, 1)]
    assert system.sql("select version, article_count from story") == [(2, 1)]
    system.change(1, "retracted = true, title = '', text = ''")
    system.drain()
    assert system.sql("select 1 from story") == system.sql("select 1 from article_features") == []


def test_a_corrected_date_moves_the_article(system):
    system.send(news.STRIKE[0])
    system.send(news.STRIKE[1], hours=-9000)
    system.drain()
    system.change(2, "published_at = %s", START)
    assert system.drain() == {1: [1, 2]}
    assert system.sql("select old_id, story_id from redirect") == [(2, 1)]


def test_a_correction_into_another_language_moves_the_article(system):
    system.send(*news.ZH_QUAKE, language="zh")
    system.send(news.STRIKE[0])
    system.drain()
    system.change(2, "language = 'en', title = %s, text = %s", *news.STRIKE[1], languages=("en", "zh"))
    assert system.drain() == {1: [1], 3: [2, 3]}
    assert system.sql("select article_count from story order by id") == [(1,), (2,)]


def test_an_arrival_that_commits_late_is_still_handled(system):
    system.send(*news.STRIKE[:2])
    system.sql("delete from arrival where position = 1")
    system.drain()
    system.sql("insert into arrival (position, article_key, language) overriding system value values (1, 1, 'en')")
    assert system.drain() == {2: [1, 2]}


def test_related_stories_are_linked(system):
    system.send(*news.QUAKE, *news.STRIKE)
    system.send(*news.ZH_PERU_QUAKE, language="zh")
    system.drain()
    system.send(*news.STRIKE[1:], hours=240)
    system.drain()
    assert system.sql("select story_id, related_id, relation from related_story order by 1") == [
        (7, 1, "translation"),
        (9, 4, "continues"),
    ]


def test_a_standby_takes_over_where_the_leader_stopped(system):
    system.send(news.STRIKE[0])
    system.drain()
    standby = system.another()
    system.send(news.STRIKE[1])
    assert standby.step() == 0
    system.clusterer.close()
    eventually(standby.step)
    assert system.stories() == {1: [1, 2]}


def test_a_paused_leader_is_replaced_and_writes_nothing_when_it_wakes(system, monkeypatch):
    monkeypatch.setattr(leadership, "SILENCE_SECONDS", 0.5)
    paused, woken, errors = threading.Event(), threading.Event(), []
    save = story_store.StoryStore.save

    def pause_once(self, cursor):
        if not paused.is_set():
            paused.set()
            woken.wait()
        return save(self, cursor)

    def lead():
        while not paused.is_set():
            try:
                system.clusterer.step()
            except psycopg2.Error as error:
                errors.append(error)

    monkeypatch.setattr(story_store.StoryStore, "save", pause_once)
    system.send(news.STRIKE[0])
    leader = threading.Thread(target=lead, daemon=True)
    leader.start()
    assert paused.wait(60)
    monkeypatch.setattr(leadership, "SILENCE_SECONDS", 60)
    eventually(system.another().step)
    woken.set()
    leader.join()
    assert errors
    assert system.sql("select version, article_count from story") == [(1, 1)]


def test_a_leader_paused_while_it_receives_a_result_is_replaced(system, monkeypatch):
    stuck = psycopg2.connect(system.database.url, async_=True)
    wait_select(stuck)
    cursor = stuck.cursor()
    cursor.execute("select pg_advisory_lock(hashtext('gistline.clusterer'), hashtext('en'))")
    wait_select(stuck)
    cursor.execute("select repeat('x', 5000000)")  # never read
    system.send(news.STRIKE[0])
    assert system.clusterer.step() == 0
    monkeypatch.setattr(leadership, "SILENCE_SECONDS", 2)
    eventually(system.clusterer.step)
    stuck.close()


def failing_on(monkeypatch, title, error):
    describe = description.describe

    def fail(*given):
        if given[0] == title:
            raise error
        return describe(*given)

    monkeypatch.setattr(description, "describe", fail)


def step_until_done(system, error):
    def done():
        try:
            system.clusterer.step()
        except error:
            return False
        return not system.sql("select 1 from arrival where attempts < 3")

    eventually(done)


def test_an_article_that_raises_is_set_aside_alone(system, monkeypatch):
    failing_on(monkeypatch, news.QUAKE[0][0], ValueError("odd"))
    system.send(news.STRIKE[0], news.QUAKE[0], news.STRIKE[1])
    step_until_done(system, ValueError)
    assert system.stories() == {1: [1, 3]}
    assert system.sql("select article_key, attempts, error from arrival") == [(2, 3, "ValueError('odd')")]


def test_an_article_that_kills_the_process_is_set_aside_alone(system, monkeypatch):
    failing_on(monkeypatch, news.QUAKE[0][0], SystemExit())
    monkeypatch.setattr(ArrivalQueue, "_refund", lambda *_: None)  # as if it had died
    system.send(news.STRIKE[0], news.QUAKE[0], news.STRIKE[1])
    step_until_done(system, SystemExit)
    assert system.stories() == {1: [1, 3]}
    assert system.sql("select article_key, error from arrival") == [(2, "The clusterer died on it.")]


def test_faults_of_postgres_set_nothing_aside(system, monkeypatch):
    system.send(*news.STRIKE)
    with monkeypatch.context() as patch:
        patch.setattr(
            service,
            "request_refresh",
            lambda cursor, _: cursor.execute("select pg_terminate_backend(pg_backend_pid())"),
        )
        for _ in range(5):
            with pytest.raises(psycopg2.Error):
                eventually(system.clusterer.step)
    assert system.sql("select distinct attempts from arrival") == [(0,)]
    eventually(lambda: system.drain() == {1: [1, 2, 3]})


def test_prune_deletes_whole_old_stories_under_a_running_clusterer(system):
    system.send(*news.STRIKE[:2], news.QUAKE[0])
    system.send(news.QUAKE[1], hours=6)
    system.send(("Titre", "Texte"), language="fr")
    system.sql("delete from arrival where language = 'fr'")
    system.drain()
    system.send(news.STRIKE[2])
    system.sql("insert into reject (place, cause, record, digest, rejected_at) values ('', '', '', 'old', %s)", START)
    system.sql("insert into reject (place, cause, record, digest) values ('', '', '', 'new')")

    assert prune(system.database, START + timedelta(hours=1)) == Pruned(stories=1, articles=3, rejects=1)
    assert system.sql("select key from article order by 1") == [(3,), (4,), (6,)]
    assert system.drain() == {3: [3, 4], 6: [6]}


def test_articles_that_wait_for_the_encoder_hold_up_nothing_and_resume_by_themselves(system, own_models, monkeypatch):
    monkeypatch.setattr(encoder_loader, "RETRY_SECONDS", 0.2)
    load_encoder.cache_clear()
    (damaged := own_models / folder_name(MULTILINGUAL_ENCODER)).unlink()
    damaged.mkdir()
    system.send(*news.DE_STORM, language="de")
    system.send(news.QUAKE[0])
    eventually(lambda: system.drain() == {3: [3]} and monitoring.set_aside(system.database))
    [waiting] = monitoring.set_aside(system.database)
    assert (waiting.item, waiting.error[:11]) == ("2 of the articles in de", "Cannot read")
    assert not system.database.transact(lambda cursor: backlog_is_past(cursor, 1))

    monkeypatch.undo()
    eventually(lambda: system.drain() == {1: [1, 2], 3: [3]})
    assert system.sql("select 1 from arrival") == []
