"""Which records are one article, and which one a retraction means."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.ingest.catalogue import Catalogue
from gistline.ingest.revisions import revise, revise_all
from tests.news import FOOTER, MARKETS, ZH_MARKETS
from tests.news import QUAKE as QUAKES
from tests.unit.ingest.tools import QUAKE, STRIKE, checked, read

HOME, LIVE, PAGE = "https://town.example/", "https://town.example/live", "https://town.example/news/7"
FIRE = (
    "Corin Vasque torched Denholt warehouse",
    "Corin Vasque torched the Marlow Quay warehouse in Denholt on Tuesday night, police said. Firefighters rescued "
    "four workers from the warehouse. Police arrested Corin Vasque at his home.",
)
FIXED = tuple(part.replace("Corin Vasque", "Dana Holt") for part in FIRE)
POOL = ("Council approves new pool", "The council voted to build a swimming pool beside the old gasworks.")
CHOIR = ("Choir tours Norway", "Forty singers left for Bergen, where they will give six concerts.")
MORNING, NOON, NEXT_DAY = "2026-03-05T08:10:00Z", "2026-03-05T12:30:00Z", "2026-03-06T08:10:00Z"


def post(words, url=HOME, at=MORNING, **more):
    return {"title": words[0], "text": words[1], "url": url, "published_at": at} | more


def standing(*records):
    articles, rejects = revise_all(map(checked, records))
    assert [reject.cause for reject in rejects] == []
    return articles


def titles(*records):
    return [article.title for article in standing(*records)]


DISTINCT = [
    (post(POOL), post(CHOIR)),
    (post(POOL, at=None), post(CHOIR, at=None)),
    (post(POOL, PAGE), post(CHOIR, PAGE)),
    (post((POOL[0], "")), post(("Council approves new library", ""))),
    (post((POOL[0], ""), f"{PAGE}?ref=1001"), post((CHOIR[0], ""), f"{PAGE}?ref=1002", NOON)),
    (post(QUAKES[0], f"{LIVE}#post-1"), post(QUAKES[1], f"{LIVE}#post-2")),
    (post(QUAKES[0], LIVE), post(QUAKES[1], LIVE, NOON)),
    (post(QUAKES[0], LIVE, updated_at=MORNING), post(QUAKES[2], LIVE, NOON, updated_at=NOON)),
    (post(("Live: Peru quake", QUAKES[0][1]), LIVE), post(("Live: Peru quake", QUAKES[2][1]), LIVE, NOON)),
    (post(("Daily briefing", POOL[1]), LIVE, None), post(("Daily briefing", CHOIR[1]), LIVE, None)),
    (post(MARKETS[0], PAGE), post(MARKETS[1], PAGE, NEXT_DAY)),
    (post(ZH_MARKETS[0], PAGE), post(ZH_MARKETS[1], PAGE, NEXT_DAY)),
    (
        post(("Weather for Monday", "Sunny and dry."), PAGE),
        post(("Weather for Friday", "Sunny and dry."), PAGE, NEXT_DAY),
    ),
    (post(("Election result: ward 1", "")), post(("Election result: ward 2", ""))),
    (post((POOL[0], POOL[1] + FOOTER), LIVE), post((CHOIR[0], CHOIR[1] + FOOTER), LIVE, NOON)),
    (post((POOL[0], FOOTER)), post((CHOIR[0], FOOTER))),
    (post(POOL, LIVE, id=LIVE, source="Town"), post(CHOIR, LIVE, NOON, id=LIVE, source="Town")),
]


@pytest.mark.parametrize(("one", "other"), DISTINCT)
def test_different_articles_under_one_link_are_both_kept_once(one, other):
    for order in ([one, other, other, one], [other, one, other, one]):
        articles = standing(*order)
        assert [(article.title, article.url) for article in articles] == [(x["title"], x["url"]) for x in order[:2]]
        assert len({article.id for article in articles}) == 2


CORRECTIONS = [
    FIXED,
    ("Four rescued from Marlow Quay blaze", FIRE[1]),
    (FIRE[0], f"{FIRE[1]} {QUAKES[2][1]}"),
    (FIRE[0], FIRE[1].replace("four", "nine")),
]


@pytest.mark.parametrize("words", CORRECTIONS)
@pytest.mark.parametrize(
    ("url", "before", "after"),
    [
        (PAGE, MORNING, MORNING),
        (PAGE, MORNING, NOON),
        (PAGE, MORNING, NEXT_DAY),
        (PAGE, None, None),
        (HOME, MORNING, MORNING),
        (f"{LIVE}#post-2", MORNING, NOON),
    ],
)
def test_a_correction_replaces_its_own_article_under_a_shared_link(words, url, before, after):
    others = [post(POOL, url.replace("-2", "-1"), before), post(CHOIR, url.replace("-2", "-3"), before)]
    sent = [others[0], post(FIRE, url, before), others[1]]
    corrected = standing(*sent, post(words, url, after))
    assert [(article.title, article.text) for article in corrected] == [POOL, words, CHOIR]
    assert [article.id for article in corrected] == [article.id for article in standing(*sent)]


def test_an_update_with_the_same_date_may_replace_the_whole_text():
    assert titles(post(POOL, PAGE), post(CHOIR, PAGE, updated_at=NOON)) == [CHOIR[0]]


def test_posts_that_share_only_a_link_and_a_day_are_all_kept():
    first, second = post(POOL, LIVE, "2026-03-05", updated_at=MORNING), post(CHOIR, LIVE, "2026-03-05", updated_at=NOON)
    assert titles(first, second) == [POOL[0], CHOIR[0]]


@pytest.mark.parametrize(("day", "outcome"), [("2026-03-05", "unchanged"), ("2026-03-03", "corrected")])
def test_an_article_of_today_keeps_its_arrival_when_it_is_sent_again_tomorrow(day, outcome):
    catalogue = Catalogue()
    revise(catalogue, replace(checked(post(POOL, PAGE, NOON)), dated=False))
    assert revise(catalogue, checked(post(POOL, PAGE, day))).outcome == outcome


POSTS = [post(words) for words in (POOL, CHOIR, FIRE, FIXED, *MARKETS)] + [post(QUAKES[0], f"{HOME}#1", NOON)]


@given(st.permutations(POSTS), st.permutations(POSTS))
def test_sending_all_again_in_any_order_adds_nothing(first, second):
    ids = [article.id for article in standing(*first)]
    assert len(set(ids)) == len(POSTS) - 1
    assert [article.id for article in standing(*first, *second)] == ids


@pytest.mark.parametrize("order", [(MORNING, NEXT_DAY), (NEXT_DAY, MORNING)])
@pytest.mark.parametrize("more", [{}, {"id": "7", "source": "Town"}, {"url": None}])
def test_an_unchanged_text_keeps_its_earliest_date(order, more):
    [article] = standing(*(post(POOL, PAGE, at) | more for at in order))
    assert article.published_at == checked(post(POOL)).published_at


def feed(name, *items):
    return {"version": "https://jsonfeed.org/version/1.1", "title": name, "items": items}


@pytest.mark.parametrize("urls", [(None, None), (PAGE, LIVE), (PAGE, "https://other.example/1")])
def test_an_id_is_unique_only_within_its_json_feed(tmp_path, urls):
    first, second, fixed = (
        {"id": "1", "title": title, "content_text": text, "url": url}
        for (title, text), url in zip(
            [QUAKES[0], QUAKES[1], ("Peru quake: 14 dead", QUAKES[1][1])], [*urls, urls[1]], strict=True
        )
    )
    feeds = [feed("World", first), feed("Local", second), feed("World", first), feed("Local", fixed)]
    items = [item for one in feeds for item in read(tmp_path / "feed.json", json.dumps(one))[0]]
    articles, rejects = revise_all(items)
    assert ([article.title for article in articles], rejects) == ([first["title"], fixed["title"]], [])


def test_an_id_with_no_source_is_unique_only_within_its_site():
    one, other = post(QUAKES[0], PAGE, id="1"), post(QUAKES[1], "https://other.example/1", id="1")
    assert titles(one, other, one, other) == [one["title"], other["title"]]
    assert titles(one, other, {"id": "1", "source": "other.example", "retracted": True}, other, one) == [one["title"]]
    assert titles(one, other, {"id": "1", "source": "town.example", "retracted": True}, other, one) == [other["title"]]


def test_a_template_under_a_reused_id_is_a_clash():
    one = post(("Daily briefing", POOL[1]), PAGE, id="1", source="Town")
    _, [reject] = revise_all(map(checked, [one, one | post(("Daily briefing", CHOIR[1]), LIVE, NEXT_DAY)]))
    assert "clash of ids" in reject.cause


@pytest.mark.parametrize(
    ("article", "retraction"),
    [
        (post(FIRE, PAGE, id="7"), {"id": "7", "source": "town.example"}),
        (post(FIRE, PAGE, id="7"), {"id": "7"}),
        (post(FIRE, PAGE, id="7", source="Town"), {"url": PAGE}),
        (post(FIRE, f"{PAGE}?utm_source=feed", id="7", source="Town"), {"url": f"{PAGE}#comments"}),
        (post(FIRE, PAGE), {"id": PAGE, "source": "town.example"}),
        (post(FIRE, f"{LIVE}#post-2"), {"url": f"{LIVE}#post-2"}),
    ],
)
@given(order=st.permutations(range(4)))
def test_a_retraction_takes_what_the_views_show_in_any_order(article, retraction, order):
    fixed = article | {"title": FIXED[0], "text": FIXED[1]}
    sent = [article, fixed, retraction | {"retracted": True}, post(POOL, f"{LIVE}#post-1")]
    assert titles(*(sent[n] for n in order), *sent) == [POOL[0]]


@pytest.mark.parametrize("which", [0, 1])
def test_retracting_one_article_under_a_link_spares_the_others(which):
    sent = [post(FIRE), post(POOL)][:: 1 if which == 0 else -1]
    retraction = {"id": standing(*sent)[which].id, "source": "town.example", "retracted": True}
    assert titles(*sent, retraction, post(FIXED), post(CHOIR), *sent, retraction) == [POOL[0], CHOIR[0]]


def test_a_url_that_several_articles_share_retracts_none_of_them():
    articles, [reject] = revise_all(map(checked, [post(POOL), post(CHOIR), {"url": HOME, "retracted": True}]))
    assert len(articles) == 2
    assert "several articles" in reject.cause
    assert all(article.id in reject.cause for article in articles)


def test_a_repeated_retraction_spares_the_next_article_under_its_link():
    retraction = {"url": HOME, "retracted": True}
    assert titles(post(FIRE), retraction, post(POOL), retraction) == [POOL[0]]
    assert titles(retraction, post(FIRE), post(POOL), retraction, post(FIRE)) == [POOL[0]]


def test_a_url_retracts_every_copy_of_one_text():
    copies = [QUAKE | {"id": id, "url": PAGE} for id in "ab"]
    assert titles(*copies, STRIKE, {"url": PAGE, "retracted": True}, QUAKE | {"id": None, "url": PAGE}) == [
        STRIKE["title"]
    ]


BLOCKED = ("403 Forbidden", "Access denied. You don't have permission to access this page on this server.")


@pytest.mark.parametrize("names", [{}, {"id": "7", "source": "Town", "url": None}])
def test_an_error_page_never_replaces_an_article_and_is_replaced_by_one(names):
    real, blocked = post(FIRE, PAGE) | names, post(BLOCKED, PAGE, NOON) | names
    assert titles(real, blocked) == titles(blocked, real) == [FIRE[0]]


def test_a_changed_notice_is_no_correction():
    catalogue = Catalogue()
    notices = ["We use cookies to improve your experience.", "Subscribe now to continue reading."]
    sent = [checked(post((FIRE[0], f"{FIRE[1]}\n{notice}"), PAGE)) for notice in notices]
    assert [revise(catalogue, one).outcome for one in sent] == ["new", "unchanged"]
