import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.ingest.revisions import revise_all
from tests.unit.ingest.tools import FLOOD, QUAKE, STRIKE, checked

URL = "https://post.example/news?id=1"
NO_ID = {"title": QUAKE["title"], "url": URL}
WITHDRAWN = {"id": "1", "source": "Harbour Post", "retracted": True}
UPDATED = QUAKE | {"title": "Mexico earthquake toll rises to nine", "text": QUAKE["text"].replace("four", "nine")}
OTHER = STRIKE | {"id": "1", "source": "Harbour Post"}


def settled(*records):
    articles, rejects = revise_all(map(checked, records))
    return [article.title for article in articles], [reject.cause for reject in rejects]


@pytest.mark.parametrize(
    "url",
    [
        f"{URL}&utm_source=feed&utm_medium=rss",
        "https://post.example/news?fbclid=abc&id=1#comments",
        "http://WWW.Post.example:80/news/?id=1",
        "https://post.example/%6Eews?id=1",
    ],
)
def test_spellings_of_one_url_are_one_article(url):
    [article], _ = revise_all([checked(NO_ID), checked(NO_ID | {"url": url})])
    assert article.id == URL


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (NO_ID, NO_ID | {"url": "https://post.example/news?id=2"}),
        (NO_ID | {"url": "https://post.example/#/a/1"}, NO_ID | {"url": "https://post.example/#/a/2"}),
        (NO_ID | {"id": "a"}, NO_ID | {"id": "b"}),
        (QUAKE, QUAKE | {"source": "Valley Times"}),
        ({"title": "Quake hits"}, {"title": "Quake hits", "text": "Four died."}),
    ],
)
def test_these_are_two_articles(one, other):
    titles, causes = settled(one, other, one, other)
    assert (len(titles), causes) == (2, [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (QUAKE, UPDATED),
        (QUAKE, QUAKE | {"text": "Officials have withdrawn their earlier figures."}),
        (QUAKE | {"text": ""}, UPDATED),
        (
            QUAKE,
            UPDATED | {"text": "Nine people died in Oaxaca, Mexico, when an earthquake brought down their houses."},
        ),
        (QUAKE | {"url": URL}, UPDATED | {"url": "https://post.example/toll-rises"}),
        (QUAKE | {"url": URL}, OTHER | {"url": URL}),
        (QUAKE, OTHER | {"published_at": QUAKE["published_at"], "updated_at": "2026-03-06"}),
        (
            FLOOD,
            FLOOD | {"title": "青河暴雨致地铁停运", "text": "特大暴雨袭击青河市，地铁两条线路停运，道路积水严重。"},
        ),
    ],
)
def test_a_changed_version_is_a_correction(old, new):
    [article], rejects = revise_all([checked(old), checked(new)])
    assert (article.title, article.text, rejects) == (new["title"], new["text"], [])


@pytest.mark.parametrize(
    "other",
    [
        OTHER,
        OTHER | {"published_at": QUAKE["published_at"]},
        OTHER | {"updated_at": "2026-03-09"},
        FLOOD | {"id": "1", "source": "harbour post"},
        OTHER | {"title": "Earthquake shakes northern Japan", "text": "Trains stopped in Hokkaido after a tremor."},
    ],
)
def test_another_article_under_the_same_id_is_a_clash(other):
    titles, [cause] = settled(QUAKE, other)
    assert titles == [QUAKE["title"]]
    assert "clash of ids" in cause


VERSIONS = [QUAKE, *(UPDATED | {"title": f"Toll is {day}", "updated_at": f"2026-03-0{day}"} for day in (6, 7))]
VERSIONS.append(QUAKE | {"updated_at": "2026-03-08"})


@given(st.lists(st.sampled_from(VERSIONS), min_size=1))
def test_the_latest_update_wins_in_any_order(sent):
    assert settled(*sent) == ([max(sent, key=VERSIONS.index)["title"]], [])


@given(st.permutations([*VERSIONS, WITHDRAWN]))
def test_a_retraction_wins_in_any_order(sent):
    assert settled(*sent) == ([], [])


@pytest.mark.parametrize("record", [NO_ID, {"title": "Quake hits"}])
def test_the_id_that_gistline_gave_retracts(record):
    assert settled(record, {"id": checked(record).id, "retracted": True}, record) == ([], [])


def test_a_retraction_spares_another_sources_article():
    assert settled(QUAKE, WITHDRAWN | {"source": "Valley Times"}) == ([QUAKE["title"]], [])


def test_an_article_stands_in_each_group_that_it_was_sent_under():
    articles, _ = revise_all(map(checked, [QUAKE | {"group": "a"}, QUAKE | {"group": "b"}, UPDATED]))
    assert [(article.group, article.title) for article in articles] == [(group, UPDATED["title"]) for group in "ab"]
