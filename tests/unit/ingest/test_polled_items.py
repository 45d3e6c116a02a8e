"""Which sender may correct which article."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.ingest.records import POLLED_FROM
from gistline.ingest.revisions import revise_all
from tests.unit.ingest.tools import QUAKE, STRIKE, checked

LINK = "https://post.example/quake"
ARTICLE = QUAKE | {"url": LINK}
CORRECTION = {"text": QUAKE["text"].replace("four", "nine")}
CRAWLER, OWN_FEED, SISTER_FEED, STRANGER, NEIGHBOUR = (
    {POLLED_FROM: feed} for feed in (None, "post.example/1", "post.example/2", "feeds.example/3", "feeds.example/4")
)


def standing(*records):
    return revise_all(map(checked, records))[0]


@pytest.mark.parametrize("names", [{}, {"id": None}, {"id": LINK}])
@pytest.mark.parametrize(
    ("first", "second", "corrects"),
    [
        (STRANGER, STRANGER, True),
        (STRANGER, OWN_FEED, True),
        (OWN_FEED, SISTER_FEED, True),
        (OWN_FEED, CRAWLER, True),
        (STRANGER, NEIGHBOUR, False),
        (OWN_FEED, STRANGER, False),
        (CRAWLER, OWN_FEED, False),
    ],
)
def test_who_may_correct_an_article(first, second, corrects, names):
    [article] = standing(ARTICLE | names | first, ARTICLE | names | second | CORRECTION)
    assert ("nine" in article.text) == corrects


@pytest.mark.parametrize("outlet", [CRAWLER, OWN_FEED])
def test_a_stranger_that_came_first_loses_the_article_to_its_outlet(outlet):
    stranger = ARTICLE | STRANGER | {"updated_at": "2026-03-06"}
    [article] = standing(stranger, ARTICLE | outlet, stranger | CORRECTION)
    assert article.text == QUAKE["text"]


CHANGES = [
    CORRECTION,
    {"title": STRIKE["title"], "text": STRIKE["text"]},
    {"id": None},
    {"id": LINK},
    {"url": None},
    {"url": "https://feeds.example/quake"},
    {"source": None},
    {"source": LINK},
    {"_feed": "wire"},
    {"updated_at": "2026-03-06"},
    {"published_at": "2026-03-01"},
    {"image": "https://feeds.example/quake.jpg"},
]
records = st.lists(st.sampled_from(CHANGES), max_size=4).map(
    lambda changes: ARTICLE | {name: value for change in changes for name, value in change.items()}
)


@given(records, st.sampled_from([CRAWLER, OWN_FEED, NEIGHBOUR]), st.lists(records, min_size=1, max_size=5))
def test_nothing_that_a_stranger_sends_changes_an_article_on_another_site(first, sender, later):
    first = first | sender | {"url": LINK}
    assert standing(first, *(one | STRANGER for one in later))[0] == checked(first)
