from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.domain.coverage import Document
from gistline.languages.scripts import traditional
from gistline.stories.reprints import originals
from gistline.stories.scoring import HALF_LIFE, score, weights
from tests import news

NOW = datetime(2026, 3, 2, tzinfo=UTC)


def documents(reports):
    return [
        Document(key=key, title=title, text=text, published_at=NOW, outlet=str(key))
        for key, (title, text) in enumerate(reports)
    ]


def test_fifty_posts_by_one_site_or_fifty_reprints_lose_to_five_independent_reports():
    five = sum(weights((f"site {number}", number) for number in range(5)))
    assert sum(weights(("site", number) for number in range(50))) < five / 2
    assert sum(weights((f"site {number}", 0) for number in range(50))) < five / 2


@given(st.lists(st.tuples(st.sampled_from("abc"), st.integers(0, 5)), min_size=1))
def test_a_later_article_adds_something_and_changes_no_earlier_weight(articles):
    *earlier, last = weights(articles)
    assert earlier == list(weights(articles[:-1]))
    assert 0 < last <= 1


def test_the_score_halves_with_time_and_a_future_date_gains_nothing():
    story = documents(news.QUAKE)
    assert score(story, NOW + HALF_LIFE) == pytest.approx(1.5)
    assert score(story, NOW - timedelta(days=9)) == pytest.approx(3)


def test_originals_leaves_out_near_copies_only():
    title, text = news.QUAKE[0]
    copies = [("Another title", f"By A. Reed. {text.upper()}"), (title, text.rpartition(" Landslides")[0])]
    kept = originals(documents([*news.QUAKE, *copies, *news.OTHER_QUAKE, *news.MARKETS]))
    assert [document.key for document in kept] == [0, 1, 2, 5, 6, 7, 8]


def test_a_copy_in_the_other_chinese_script_is_a_reprint():
    kept = originals(documents([*news.ZH_QUAKE, tuple(map(traditional, news.ZH_QUAKE[0]))]))
    assert [document.key for document in kept] == [0, 1]


def test_short_texts_are_copies_only_under_the_same_title():
    reports = [(title, "Video.") for title, _ in [*news.UNRELATED, news.UNRELATED[0]]]
    assert [document.key for document in originals(documents(reports))] == [0, 1, 2, 3]
