"""Text that was retracted or replaced is in no table afterwards."""

import json
from contextlib import ExitStack, closing
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from gistline.checker.checker import Checker
from gistline.cli import status as status_command
from gistline.clusterer.service import Clusterer
from gistline.domain.summary import Summary
from gistline.extractor.service import Extractor
from gistline.ingest.intake import store_all
from gistline.ingest.records import reject
from gistline.languages import LANGUAGES
from gistline.languages.scripts import traditional
from gistline.miner.service import Miner
from gistline.runtime.settings import Settings
from gistline.store import extractions, monitoring, reading, results
from gistline.store.database import Database
from gistline.store.pruning import prune
from gistline.store.service_roles import grant_services
from gistline.summaries.engine import Summarizer
from tests.dumps import traces
from tests.integration.reading.archive import add_story, column, rows, update
from tests.integration.test_intake import send
from tests.unit.ingest.test_identity import CHOIR, FIRE, FIXED, HOME, MORNING, POOL, post
from tests.unit.ingest.tools import checked

WRONG = post(FIRE, "https://alpha.example/r1", id="r1", source="Alpha")
RIGHT = WRONG | {"title": FIXED[0], "text": FIXED[1]}
RETRACTION = {"id": "r1", "source": "Alpha", "retracted": True}
OTHERS = [
    {
        "id": "r2",
        "source": "Beta",
        "published_at": MORNING,
        "title": "Fire destroys Denholt warehouse",
        "text": "A fire destroyed the Marlow Quay warehouse in Denholt on Tuesday night. Firefighters rescued four "
        "workers from the Marlow Quay warehouse. The council closed Harbour Road after the blaze.",
    },
    {
        "id": "r3",
        "source": "Gamma",
        "published_at": MORNING,
        "title": "Four rescued as fire destroys Denholt warehouse",
        "text": "Four workers were rescued when fire tore through a warehouse at Marlow Quay in Denholt. Crews fought "
        "the blaze for six hours. Harbour Road remains shut.",
    },
]
taking_back = pytest.mark.parametrize("change", [RIGHT, RETRACTION], ids=["correction", "retraction"])


def miner_of(database):
    checker = Checker()
    return Miner(database, Summarizer(checker).summarize, checker.check)


class Stages:
    def __init__(self, database, clusterer):
        self.database, self.clusterer = database, clusterer
        self.extractor = Extractor(database, Settings())
        self.miner = miner_of(database)

    def run(self, *records, upto=3):
        send(self.database, *records)
        for stage in (self.clusterer, self.extractor, self.miner)[:upto]:
            while stage.step():
                pass

    def traces(self):
        return traces(self.database.url, "Vasque").get("Vasque", set())

    def story(self):
        [story] = reading.trending(self.database, limit=5)
        return story


@pytest.fixture
def stages(database):
    with closing(Clusterer(database)) as clusterer:
        yield Stages(database, clusterer)


@taking_back
def test_the_text_leaves_every_table_with_the_transaction_that_takes_it_back(stages, database, change):
    stages.run(WRONG, WRONG | {"published_at": "05/03/2026"})
    stages.run(OTHERS[0])
    stages.run(OTHERS[1], upto=2)
    everywhere = {"article", "reject", "result", "summary_history", "search_entry", "evidence", "parse_cache", "job"}
    assert stages.traces() >= everywhere
    id = stages.story().id

    assert send(database, change) == ["retracted" if change is RETRACTION else "corrected"]
    assert stages.traces() == set()
    assert rows(database, "select id::text, up_to_date from gistline_api.stories") == [(id, False)]

    stages.run(upto=1)
    assert monitoring.pending_versions(database, [1]).keys() == {int(id)}
    stages.run()
    assert stages.traces() == set()
    story = stages.story()
    assert (story.id, set(story.articles)) == (id, {"r2", "r3"} if change is RETRACTION else {"r1", "r2", "r3"})
    assert story.chain
    assert column(database, "select summary from summary_history order by version desc limit 1") == [story.summary]
    assert column(database, "select kind from change where kind <> 'updated'") == ["new"]


def test_a_lone_story_shows_its_corrected_headline_at_once_and_goes_with_a_retraction(stages, database):
    stages.run(WRONG)
    send(database, RIGHT)
    story = stages.story()
    assert (story.summary, story.headline, story.confidence) == (RIGHT["title"], RIGHT["title"], None)
    stages.run()
    assert column(database, "select summary from gistline_api.summary_history") == [stages.story().summary]
    assert stages.story().confidence is not None
    send(database, RETRACTION)
    assert reading.trending(database, limit=5) == []
    assert traces(database.url, "Dana", "Denholt", "alpha.example") == {}


@pytest.mark.parametrize(
    ("wrong", "more"), [("Denholt police arrest Corin Vasque", "z"), ("Denholt warehouse fire kills 6", "1")]
)
def test_a_correction_that_only_lengthens_a_name_or_a_number_erases_the_old_one(stages, database, wrong, more):
    stages.run(WRONG | {"title": wrong, "text": ""})
    assert stages.story().summary == wrong
    send(database, WRONG | {"title": wrong + more, "text": ""})
    story = stages.story()
    assert (story.summary, story.headline) == (wrong + more, wrong + more)
    assert not any(keyword.endswith(wrong.split()[-1]) for keyword in story.keywords)
    assert wrong not in column(database, "select summary from summary_history")


@pytest.fixture
def told(stages, database):
    """A story whose headline is the wrong article's title, and whose summary is another's."""
    stages.run(WRONG, *OTHERS, upto=1)
    [story] = column(database, "select id from story")
    chosen = {"articles": [2], "confidence": 0.9, "headline": WRONG["title"], "headline_articles": [1]}
    update(database, story, OTHERS[0]["title"], **chosen)
    return story


@taking_back
def test_a_headline_is_erased_and_a_summary_from_another_article_stays(stages, database, told, change):
    assert stages.traces() == {"article", "result", "search_entry"}
    [last] = rows(database, "select max(position), (select updated_at from result) from change")
    send(database, change)
    assert stages.traces() == set()
    story = stages.story()
    assert story.headline == (RIGHT if change is RIGHT else OTHERS[0])["title"]
    assert (story.summary, story.confidence) == (OTHERS[0]["title"], 0.9)
    assert {one.kind for one in reading.changes(database, after=last[0], limit=9)} == {"updated"}
    assert reading.update_times(database, [story])[story.id] > last[1]


def test_a_headline_stays_until_the_last_article_that_has_it_is_retracted(stages, database, told):
    rows(database, "update article set title = %s where key = 3", WRONG["title"])
    rows(database, "update result set headline_articles = '{1, 3}'")
    send(database, RETRACTION)
    assert stages.story().headline == WRONG["title"]
    send(database, {"id": "r3", "source": "Gamma", "retracted": True})
    assert stages.traces() == set()


@pytest.mark.parametrize(
    "change", [RETRACTION, WRONG | {"title": f"Police deny that {WRONG['title']}"}], ids=["retraction", "denial"]
)
def test_an_event_and_a_headline_go_with_the_article_whose_words_they_are(stages, database, told, change):
    for position, (key, other) in enumerate([(1, 2), (2, 1)]):
        rows(
            database,
            """insert into event select %s, %s, title, 'do', 1, null, now() from article where key = %s;
            insert into evidence select %s, %s, (key <> %s)::int, key, title from article where key in (%s, %s)""",
            *(told, position, key) * 2,
            key,
            other,
        )
    send(database, change)
    assert column(database, "select text from event") == [OTHERS[0]["title"]]
    assert stages.story().headline == change.get("title", OTHERS[0]["title"])


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("\nDet. Holt found the boat on Monday. It was empty.", "Det. Holt found the boat on Monday"),
        ("渔船周一被找到。船上无人。", "渔船周一被找到"),
        ("word " * 100, "word " * 59 + "word…"),
    ],
)
def test_with_no_title_left_a_first_sentence_stands_in_for_the_headline(database, text, headline):
    add_story(database, "found", hours=(2, 1), chosen={"headline": "Vasque lost", "headline_articles": [1]})
    rows(database, "update article set text = %s, retracted = key = 1; select erase_articles('{1}')", text)
    assert reading.story(database, "1").headline == headline


def test_a_topic_with_any_link_stays_when_another_article_is_retracted(database):
    add_story(database, "found", hours=(2, 1))
    rows(database, "update article set title = '云江渔船失踪'")
    rules = LANGUAGES["zh"].unit_rules
    topics = [*(f"云江{link}渔船" for link in rules.joiners), *(f"渔船失踪{link}" for link in rules.endings)]
    for topic in [*topics, *map(traditional, topics), "云江与货轮"]:
        assert column(database, "select still_saying(%s, '{1}', '{2}')", topic) == [[] if "货轮" in topic else [1]]


def test_the_miner_favours_the_summary_and_headline_on_show_unless_they_only_stand_in(stages, database):
    def asked_about(method, article):
        rows(database, "update result set summary_method = %s", method)
        stages.run(article)
        return asked[-1].current, asked[-1].current_headline

    def summarize(proposals):
        asked.extend(proposals)
        return [Summary(text="Fire", articles=(1,), method="extractive", headline="A fire", headline_articles=(1,))]

    asked = []
    stages.miner = Miner(database, summarize, lambda phrases: None)
    stages.run(WRONG)
    assert asked_about("extractive", OTHERS[0]) == ("Fire", "A fire")
    assert asked_about("unchecked", OTHERS[1]) == (None, None)


@taking_back
def test_a_story_that_stays_set_aside_is_erased_too(stages, database, change):
    stages.run(WRONG)
    stages.run(*OTHERS, upto=2)
    rows(database, "update job set attempts = 4, error = %s", repr(ValueError(FIRE[0])))
    rows(database, "insert into arrival (article_key, language, attempts, error) values (1, 'en', 3, 'E(Vasque)')")
    stages.run(change, upto=1)
    assert stages.traces() == set()


@taking_back
def test_a_story_that_is_locked_at_the_time_is_erased_by_the_clusterer(stages, database, change):
    stages.run(WRONG, *OTHERS)
    with Database(database.url) as other, other.transaction() as cursor:
        cursor.execute("select from story for no key update")
        send(database, change)
    assert "parse_cache" in stages.traces()
    stages.run(upto=1)
    assert stages.traces() == set()


def test_the_summary_that_a_merged_story_left_to_its_heir_is_erased(stages, database):
    stages.run(WRONG)
    rows(
        database,
        """insert into story (id, language, first_seen, last_seen, article_count, source_count, heat)
        select 99, language, first_seen, last_seen, 1, 1, heat from story;
        update membership set story_id = 99; insert into redirect values (1, 99); delete from story where id = 1""",
    )
    assert (stages.story().id, stages.story().summary) == ("99", WRONG["title"])
    send(database, RIGHT)
    assert stages.traces() == set()


@taking_back
@pytest.mark.parametrize(
    ("module", "name", "upto"), [(extractions, "save_extractions", 2), (results, "save_results", 3)]
)
def test_work_in_flight_is_dropped(stages, database, monkeypatch, change, module, name, upto):
    save = getattr(module, name)

    def overtaken(*arguments):
        send(database, change)
        save(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(module, name, overtaken)
        stages.run(WRONG, *OTHERS, upto=upto)
    assert stages.traces() == set()
    stages.run()
    assert rows(database, "select up_to_date from gistline_api.stories") == [(True,)]


BAD_DATE = {"published_at": "05/03/2026"}


@taking_back
@pytest.mark.parametrize("late", [False, True])
def test_no_reject_keeps_the_text(database, change, late):
    cut_off = json.dumps(WRONG)[:-2]
    refused = [checked(WRONG | BAD_DATE), reject("line 9", "not valid JSON", cut_off)]
    unrelated = checked(post(POOL, id="r1", source="Beta") | BAD_DATE)
    send(database, WRONG)
    for batch in [[unrelated], *([refused, [checked(change)]][:: -1 if late else 1])]:
        list(store_all(database, batch))
    assert column(database, "select record from reject") == [unrelated.record]


def test_a_retraction_erases_an_article_that_was_only_ever_rejected(database):
    send(database, WRONG | BAD_DATE)
    send(database, {"url": WRONG["url"], "retracted": True})
    assert traces(database.url, "Vasque") == {}


def test_a_correction_spares_rejects_that_hold_other_articles(database):
    send(database, WRONG, post(FIRE), WRONG | post(POOL, "https://alpha.example/other", None), post(CHOIR) | BAD_DATE)
    send(database, RIGHT, post(FIXED))
    assert [json.loads(one)["title"] for one in column(database, "select record from reject")] == [POOL[0], CHOIR[0]]
    assert traces(database.url, "Vasque") == {}


def test_a_url_that_spells_the_headline_is_erased(database):
    url = "https://alpha.example/corin-vasque-torched-warehouse"
    assert send(database, post(FIRE, url)) + send(database, {"url": url, "retracted": True}) == ["new", "retracted"]
    assert traces(database.url, "Vasque") == {}


def test_pruning_keeps_a_retraction(stages, database):
    stages.run(WRONG, post(POOL), post(FIRE))
    stages.run({"id": column(database, "select id from article where key = 3")[0], "retracted": True})
    send(database, RETRACTION)
    rows(database, "delete from arrival")
    prune(database, datetime.now(UTC))
    assert column(database, "select retracted from article") == [True, True]
    assert send(database, WRONG, RIGHT, post(FIXED), post(CHOIR, HOME)) == ["unchanged"] * 3 + ["new"]


@pytest.mark.parametrize("done", [1, 2], ids=["extractor", "miner"])
def test_a_story_made_from_half_says_so_until_it_is_made_whole(stages, database, tmp_path, done):
    def problems(*options):
        environment = {"GISTLINE_DATABASE_URL": database.url, "GISTLINE_HOME": str(tmp_path)}
        return json.loads(CliRunner().invoke(status_command.app, ["--json", *options], env=environment).stdout)[
            "problems"
        ]

    stages.run(WRONG, *OTHERS, upto=done)
    rows(database, "update job set attempts = 2")
    stages.run()
    assert column(database, "select partial from gistline_api.trending") == [True]
    assert ["Story 1 was made from half" in problem for problem in problems()] == [True]
    problems("--retry")
    stages.run()
    assert (column(database, "select partial from gistline_api.search('warehouse')"), problems()) == ([False], [])


def test_each_service_has_the_rights_to_do_its_part(database):
    names = ["ingest", "clusterer", "extractor", "miner"]
    try:
        with database.transaction() as cursor:
            cursor.execute("".join(f"create role gistline_{name} login;" for name in names))
            grant_services(cursor)
        with ExitStack() as stack:
            ingest, clusterer, extractor, miner = (
                stack.enter_context(Database(database.url.replace("//gistline@", f"//gistline_{name}@")))
                for name in names
            )
            stages = Stages(ingest, stack.enter_context(closing(Clusterer(clusterer))))
            stages.extractor = Extractor(extractor, Settings())
            stages.miner = miner_of(miner)
            stages.run(WRONG, WRONG | BAD_DATE, *OTHERS)
            stages.run(RIGHT)
            stages.run(RETRACTION)
            assert (monitoring.partial_stories(ingest), monitoring.pending_versions(ingest, [1])) == ([], {})
        assert traces(database.url, "Vasque", "Dana") == {}
        assert rows(database, "select article_count, up_to_date from gistline_api.stories") == [(2, True)]
    finally:
        rows(database, "".join(f"drop owned by gistline_{name}; drop role gistline_{name};" for name in names))
