import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gistline.store import reading
from tests.dumps import traces
from tests.integration.reading.archive import add_article, add_story, column, rows, update

QUAKE, ZH_QUAKE = "Earthquake hits southern Mexico", "墨西哥南部发生7级地震"
CAFE, WHO, TYPHOON = "Beyoncé's café opens in U.S. capital", "WHO warns of measles", "颱風登陸臺灣"


@pytest.fixture
def news(database, reader):
    add_story(database, QUAKE, hours=(1, 2), keywords=["earthquake", "Mexico City"], title="Rescuers dig in Oaxaca")
    add_story(database, ZH_QUAKE, hours=(2,), language="zh", keywords=["墨西哥", "地震", "海啸预警"])
    add_story(database, CAFE, hours=(3,), keywords=["Beyoncé"])
    add_story(database, WHO, hours=(4,), keywords=["measles", "Mexico City", "vaccines"])
    add_story(database, TYPHOON, hours=(5,), language="zh", keywords=["颱風", "iPhone工廠"])
    return reader


def search(database, query, *rest):
    return column(database, f"select summary from gistline_api.search(%s{', %s' * len(rest)})", query, *rest)


def exactly(database, query):
    return column(database, "select summary from gistline_api.find_stories(%s, exact => true)", query)


def test_search(news):
    expected = {
        "EARTHQUAKES in mexico": [QUAKE],
        "mexico": [QUAKE, WHO],
        "oaxaca rescuer": [QUAKE],
        "earthquake peru": [],
        "beyonce cafe": [CAFE],
        "US": [CAFE],
        "u.s.": [CAFE],
        "WHO": [WHO],
        "ｍｅａｓｌｅｓ": [WHO],
        "墨西哥地震": [ZH_QUAKE],
        "墨西哥的地震": [ZH_QUAKE],
        "7级 地震": [ZH_QUAKE],
        "震": [ZH_QUAKE],
        "海嘯": [ZH_QUAKE],
        "南地": [],
        "墨西哥台风": [],
        "台湾台风": [TYPHOON],
        "iphone 工厂": [TYPHOON],
        "": [],
        "!&|:*'\\%": [],
    }
    assert {query: exactly(news, query) for query in expected} == expected
    assert all(search(news, query) == found for query, found in expected.items() if found)
    assert (search(news, "mexico", 1), search(news, "mexico", 9, "zh"), search(news, None)) == ([QUAKE], [], [])


def test_search_follows_updates_and_removals(database, news):
    update(database, 1, "Volcano erupts")
    rows(database, "delete from story where id = 4")
    assert (search(news, "volcano"), search(news, "mexico")) == (["Volcano erupts"], [])


def test_search_follows_the_headline(database, news):
    update(database, 1, QUAKE, headline="Aftershocks rattle Puebla")
    update(database, 2, ZH_QUAKE, headline="瓦哈卡州多处房屋倒塌")
    assert [search(news, query) for query in ("puebla aftershock", "房屋倒塌")] == [[QUAKE], [ZH_QUAKE]]
    update(database, 1, QUAKE)
    assert search(news, "puebla") == []


def test_a_story_that_is_about_the_query_comes_before_hotter_ones_that_mention_it(database, reader):
    place = {"entities": [{"name": "Zembala", "kind": "place", "aliases": ["Zembalan Republic"]}]}
    add_story(database, "By a lead", hours=[1], text="Traders in Zembala were calm. " + "More words. " * 40 + "Buried.")
    add_story(database, "By an event", hours=[2], events=["Troops enter Zembala"])
    add_story(database, "By another title", hours=[3], title="Zembala waits", chosen={"headline": "Army moves"})
    add_story(database, "By an entity", hours=[500], chosen={"subject": place})
    add_story(database, "Zembala long ago", hours=[9000])
    expected = ["By an entity", "Zembala long ago", "By an event", "By another title", "By a lead"]
    assert [search(reader, "zembala", limit) for limit in range(1, 7)] == [expected[:limit] for limit in range(1, 7)]
    assert [search(reader, query) for query in ("republic", "calm traders", "buried")] == [
        ["By an entity"],
        ["By a lead"],
        [],
    ]


def test_every_headline_finds_its_story_until_it_is_retracted(database, news):
    titles = {1: "Rail links cut near Puebla", 2: "瓦哈卡州学校停课"}
    with database.transaction() as cursor:
        for story, title in titles.items():
            add_article(cursor, story, 0, title=title, text="Quarrymen fled.")
    update(database, 1, QUAKE)
    update(database, 2, ZH_QUAKE)
    assert [search(news, query) for query in (*titles.values(), "quarrymen")] == [
        [QUAKE],
        [ZH_QUAKE],
        [QUAKE, ZH_QUAKE],
    ]
    rows(
        database,
        """update article set retracted = true, title = '', text = '' where text <> '';
        select erase_articles(array(select key from article where retracted))""",
    )
    assert traces(database.url, "puebla", "停课", "quarrymen") == {}


def test_an_unfinished_last_word_matches_after_the_whole_ones(database, news):
    add_story(database, "Earth warms", hours=[99], title="Earth warms as minister tenders resignation")
    expected = {
        "oaxa": [QUAKE],
        "mexico meas": [WHO],
        "mexico m": [QUAKE, WHO],
        "the resignat": ["Earth warms"],
        "earth": ["Earth warms", QUAKE],
        "earthx": [],
    }
    assert {query: search(news, query) for query in expected} == expected
    assert exactly(news, "earth") == ["Earth warms"]


def test_numbers_and_hyphens_match_however_they_are_written(database, reader):
    stories = march, virus, joined, zh = (
        "1,080,000 join cease-fire march",
        "Covid-19 ward shuts",
        "COVID19 tests",
        "8万人撤离",
    )
    for hours, summary in enumerate(stories):
        add_story(database, summary, hours=[hours])
    expected = {
        "1080000": [march],
        "1,080,000 ceasefire": [march],
        "cease fire": [march],
        "80,000": [zh],
        "80 000": [zh],
        "covid19": [virus, joined],
        "covid-19": [virus, joined],
    }
    assert {query: exactly(reader, query) for query in expected} == expected


def test_a_query_that_no_story_holds_gives_the_nearest(database, news):
    for hours in range(4):
        add_story(database, "Mexico votes", hours=[hours / 10])
    first = {
        "earthquake peru": QUAKE,
        "mexico beyonce": CAFE,
        "measles warning in southern mexico": WHO,
        "rescuers dig for zebras and llamas in oaxaca": QUAKE,
        "强烈台风袭击台湾": TYPHOON,
    }
    assert {query: search(news, query)[0] for query in first} == first
    assert not any(exactly(news, query) for query in first)
    assert search(news, "zebra llama") == search(news, "mexico beyonce", 9, "zh") == []


def test_search_finds_the_best_matches_at_any_age(database, reader):
    draw = random.Random(2)
    words = ["common"] * 20 + ["usual"] * 5 + ["rare"] + ["filler"] * 20
    for _ in range(150):
        add_story(database, " ".join(draw.sample(words, 3)), hours=[draw.uniform(0, 10 ** draw.uniform(1, 5.5))])
    ranked = rows(reader, "select id, summary from gistline_api.trending")
    for query in ("common", "usual", "rare", "common usual"):
        expected = [id for id, summary in ranked if set(query.split()) <= set(summary.split())]
        for limit in (1, 5, 30, 500):
            assert column(reader, "select id from gistline_api.search(%s, %s)", query, limit) == expected[:limit]


def test_search_finds_the_best_of_a_word_that_was_common_long_ago(database, reader):
    for day in range(0, 160, 4):
        add_story(database, "Quiet day", hours=[24 * day])
    rows(
        database,
        """with old as (
               insert into story (language, first_seen, last_seen, article_count, source_count, heat)
               select 'en', now(), now(), 1, 1, n * 9 from generate_series(1, 400) n returning id
           )
           insert into result select id, 1, 'Plague', 'extractive', '{}', '{}', now(), 'Plague', '{}' from old""",
    )
    for limit in (3, 35, 300):
        assert column(reader, "select id from gistline_api.search('plague', %s)", limit) == [
            *range(440, 440 - limit, -1)
        ]


def test_suggestions(news):
    expected = {
        "ea": ["earthquake", QUAKE],
        "Earthqu": ["earthquake", QUAKE],
        "earthx": [],
        "mexico c": ["Mexico City", QUAKE, WHO],
        "mex": ["Mexico City", QUAKE, WHO],
        "measles vacc": [WHO],
        "墨": ["墨西哥", ZH_QUAKE],
        "海啸": ["海啸预警", ZH_QUAKE],
        "台": ["颱風", TYPHOON],
        "e": [],
        "": [],
    }
    assert {prefix: [found.text for found in reading.suggest(news, prefix, None)] for prefix in expected} == expected
    assert [found.story for found in reading.suggest(news, "ea", "en")] == [None, "1"]


def test_summaries_that_show_the_prefix_are_suggested_first(database, reader):
    add_story(database, "Crews end strike", hours=(1,), keywords=["ferry"])
    add_story(database, "Ferry sinks", hours=(9,))
    assert [found.text for found in reading.suggest(reader, "ferry", None)] == ["Ferry sinks", "Crews end strike"]


def test_related_searches(news):
    assert reading.related_searches(news, "mexico", None) == ["Mexico City", "earthquake", "measles", "vaccines"]
    assert reading.related_searches(news, "earthquakes", None) == ["Mexico City"]
    assert reading.related_searches(news, "墨西哥地震", "zh") == ["海啸预警"]


def test_interests_lift_stories_and_hide_none(news):
    def top(interests, limit=9):
        return column(news, "select summary from gistline_api.trending_for(%s::text[], %s)", interests, limit)

    assert top([]) == [QUAKE, ZH_QUAKE, CAFE, WHO, TYPHOON]
    assert top(["台风", "", "!"]) == [TYPHOON, QUAKE, ZH_QUAKE, CAFE, WHO]
    assert top(["beyonce", "measles", "vaccine"], 2) == [WHO, CAFE]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text(st.characters(exclude_categories=["Cs"], min_codepoint=1) | st.sampled_from("ab 的地震'\\:&%")))
def test_any_text_can_be_stored_and_searched(database, reader, text):
    id = add_story(database, f"{text} marker", keywords=[text], title=text)
    found = column(reader, "select id from gistline_api.find_stories(%s, 999, exact => true)", f"{text} marker"[:200])
    assert id in found or len(text) > 190
    search(reader, f"{text} absent words")
    rows(reader, "select * from gistline_api.find_stories(with_tag => %s, in_language => %s)", text, text)
    reading.suggest(reader, text, None)
    reading.related_searches(reader, text, None)


def test_search_in_other_languages(database, news):
    stories = {
        "de": "Ärzte retten Häuser an der Straße",
        "fr": "Une élue arrêtée à l'aéroport d'Orly",
        "ru": "Новый мост открыли в Москве",
        "tr": "İstanbul'da okullar kapandı",
        "ja": "ペルー南部で洪水",
        "ko": "서울에서 폭설",
        "th": "น้ำท่วมหนักในเชียงใหม่",
        "ar": "الزلزال يضرب أنقرة، والمدارس مغلقة",
        "he": "שֶׁלֶג בירושלים",
    }
    for language, summary in stories.items():
        add_story(database, summary, language=language)
    queries = {
        "de": ["haus", "ÄRZTEN", "die strassen"],
        "fr": ["arrêtés", "aeroports", "orly", "l’aéroport"],
        "ru": ["москва", "НОВЫЕ мосты"],
        "tr": ["istanbul okul"],
        "ja": ["ペルー", "ﾍﾟﾙｰ 洪水"],
        "ko": ["서울"],
        "th": ["น้ำท่วม", "เชียงใหม่"],
        "ar": ["انقرة", "زلزال"],
        "he": ["שלג"],
    }
    found = {query: search(news, query) for own in queries.values() for query in own}
    assert found == {query: [stories[language]] for language, own in queries.items() for query in own}
    assert search(news, "haus", 9, "fr") == exactly(news, "haus москва") == []
    assert [one.text for one in reading.suggest(news, "мос", "ru")] == [stories["ru"]]
    assert search(news, "mexico") == [QUAKE, WHO]
