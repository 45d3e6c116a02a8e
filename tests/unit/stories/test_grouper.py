import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.domain.arrival import Arrival
from gistline.languages import LANGUAGES
from gistline.models.encoder import load_encoder
from gistline.stories.decision_file import load_matcher
from gistline.stories.description import Description, describe_all
from gistline.stories.grouping import Grouper
from gistline.stories.postings import GONE
from tests import news

HOUR = 3600
DAY = 24 * HOUR
START = 20_000 * DAY


class Stream:
    def __init__(self, language="en"):
        self.grouper = Grouper(language, load_matcher(language), load_encoder(LANGUAGES[language].encoder).encode)
        self.position = 0

    def send(self, report, *, at=None, key=None, outlet=None, withdrawn=False):
        self.position += 1
        moment = START + (self.position * 600 if at is None else at)
        self.grouper.handle_all(
            [
                Arrival(
                    position=self.position,
                    key=key or self.position,
                    title=report[0],
                    text=report[1],
                    outlet=outlet or f"outlet {self.position}",
                    published=moment,
                    arrived=moment,
                    withdrawn=withdrawn,
                )
            ]
        )

    def send_all(self, reports, **options):
        for report in reports:
            self.send(report, **options)
        return self

    def stories(self):
        return {id: sorted(member.key for member in story.members) for id, story in self.grouper.stories.items()}

    def families(self):
        return {member.key: member.family for story in self.grouper.stories.values() for member in story.members}


def test_reports_of_one_event_meet_and_others_stay_apart():
    stream = Stream().send_all([news.QUAKE[0], news.STRIKE[0], *news.QUAKE[1:], *news.STRIKE[1:]])
    assert stream.stories() == {1: [1, 3, 4], 2: [2, 5, 6]}


def test_a_borrowed_particle_joins_no_titles():
    titles = [("《鬼滅の刃》票房破10億", ""), ("奈雪の茶上市", "")]
    assert Stream("zh").send_all(titles).stories() == {1: [1], 2: [2]}


MILL_AND_RECALL = [
    ("Fire destroys Westmark mill", "A fire destroyed the old mill in Westmark."),
    ("Westmark mill burns down", "The old mill in Westmark burned down overnight."),
    ("Voltara recalls 80,000 scooters", "Voltara recalled 80,000 scooters over battery faults."),
    ("Voltara scooters recalled over batteries", "Voltara is recalling 80,000 electric scooters."),
]
BRIEFING = (
    "Evening briefing: Voltara recall, Westmark mill, and the cup draw",
    "Voltara recalled 80,000 scooters. A fire destroyed the old mill in Westmark. Calder meet Tarnfield in the cup.",
)


@pytest.mark.parametrize("order", [(1, 2, 3, 4, 5, 6), (5, 1, 2, 3, 4, 6), (1, 3, 5, 6, 2, 4)])
def test_a_round_up_joins_no_stories_and_meets_its_own_copy(order):
    stream, reports = Stream(), [*MILL_AND_RECALL, BRIEFING, BRIEFING]
    for key in order:
        stream.send(reports[key - 1], key=key)
    assert sorted(stream.stories().values()) == [[1, 2], [3, 4], [5, 6]]


def test_earthquakes_in_different_places_stay_apart():
    assert Stream().send_all([*news.QUAKE, *news.OTHER_QUAKE]).stories() == {1: [1, 2, 3], 4: [4, 5]}
    assert Stream().send_all([news.QUAKE[0], news.OTHER_QUAKE[0]]).stories() == {1: [1], 2: [2]}
    assert Stream("zh").send_all([*news.ZH_QUAKE, *news.ZH_OTHER_QUAKE]).stories() == {1: [1, 2], 3: [3]}


@pytest.mark.parametrize(("language", "reports"), [("en", news.MARKETS), ("zh", news.ZH_MARKETS)])
def test_each_days_market_report_is_its_own_story(language, reports):
    stream = Stream(language)
    stream.send(reports[0], at=0)
    stream.send(reports[1], at=DAY)
    assert len(stream.stories()) == 2


def test_fires_in_two_small_towns_stay_apart():
    reports = [
        ("青石镇化工厂发生火灾", "15日凌晨，青石镇恒远化工厂发生火灾，造成3名工人受伤。镇政府疏散附近居民800人。"),
        ("临溪市一商场发生火灾", "15日晚，临溪市金桥商场发生火灾，未造成人员伤亡。商场保安疏散顾客2000人。"),
    ]
    assert len(Stream("zh").send_all(reports).stories()) == 2


def test_a_rising_toll_is_the_same_story():
    stream = Stream()
    stream.send(news.QUAKE[0], at=0)
    text = "The death toll from the earthquake in Peru rose to 57 on Tuesday, with 340 injured, as rescue workers in "
    stream.send(("Peru earthquake toll rises to 57", text + "Arequipa searched the rubble for survivors."), at=DAY)
    assert stream.stories() == {1: [1, 2]}


@pytest.mark.parametrize("outlet", ["courier", None])
@pytest.mark.parametrize("titled", [True, False])
def test_boilerplate_joins_nothing(outlet, titled):
    reports = [(title if titled else "", text + news.FOOTER) for title, text in news.UNRELATED]
    assert len(Stream().send_all(reports, outlet=outlet).stories()) == len(reports)


def test_a_notice_in_place_of_the_text_joins_nothing():
    reports = [(title, news.FOOTER) for title, _ in news.UNRELATED]
    assert len(Stream().send_all(reports, outlet="courier").stories()) == len(reports)


def test_traditional_and_simplified_reports_meet():
    assert Stream("zh").send_all([*news.ZH_QUAKE, news.ZH_QUAKE_TRADITIONAL]).stories() == {1: [1, 2, 3]}


def test_a_near_copy_is_a_reprint_and_an_independent_report_is_not():
    copy = ("Deadly quake in Peru", f"LIMA (Wire) - {news.QUAKE[0][1]} Editing by A. Reed.")
    assert Stream().send_all([news.QUAKE[0], news.QUAKE[1], copy]).families() == {1: 1, 2: 2, 3: 1}


def test_a_late_article_finds_its_story_by_publication_time():
    stream = Stream()
    stream.send(news.STRIKE[0], at=0)
    stream.send(news.STRIKE[1], at=365 * DAY)
    stream.send(news.STRIKE[2], at=2 * HOUR)
    assert stream.stories() == {1: [1, 3], 2: [2]}


def test_a_correction_keeps_the_story_and_its_id():
    stream = Stream().send_all(news.STRIKE[:1])
    stream.send(news.STRIKE[1], key=1)
    assert stream.stories() == {1: [1]}


def test_a_correction_to_another_event_moves_the_article():
    stream = Stream().send_all([*news.STRIKE[:2], *news.QUAKE[:2]])
    stream.send(news.QUAKE[2], key=2)
    assert stream.stories() == {1: [1], 3: [2, 3, 4]}


def test_a_retracted_article_attracts_nothing():
    stream = Stream().send_all(news.STRIKE[:1])
    stream.send(("", ""), key=1, withdrawn=True)
    stream.send(news.STRIKE[1])
    assert stream.stories() == {3: [3]}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_odd_articles_each_get_a_story(language):
    odd = [("", "a" * 1_000_000), ("", "地" * 300_000), ("The", ""), ("!!!", "…"), ("", "1 " * 50_000), ("The", "")]
    stories = Stream(language).send_all(odd).stories()
    assert sorted(key for keys in stories.values() for key in keys) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("report", [news.QUAKE[0], ("", "")])
def test_a_description_survives_storage(report):
    [made] = describe_all([report], "en", load_encoder(LANGUAGES["en"].encoder).encode)
    restored = Description.from_bytes(made.to_bytes())
    assert all(np.array_equal(getattr(restored, name), getattr(made, name)) for name in Description.__slots__)


def test_a_sentence_is_not_boilerplate_for_sharing_32_bits_of_hash_with_another():
    one, other = "The word of the day is plumless.", "The word of the day is buckeroo."
    assert zlib.crc32(one.encode()) == zlib.crc32(other.encode())
    stream = Stream().send_all([(news.UNRELATED[0][0], one), (news.UNRELATED[1][0], other)])
    assert zlib.crc32(b"buckeroo") in stream.grouper.story_of(2).members[-1].features.terms


REPORTS = [*news.QUAKE, *news.STRIKE, *news.MARKETS, ("", "the")]


@given(st.lists(st.tuples(st.integers(1, 6), st.sampled_from(REPORTS), st.integers(0, 9), st.booleans()), max_size=14))
def test_every_standing_article_is_in_exactly_one_story(arrivals):
    stream, standing = Stream(), {}
    for key, report, day, withdrawn in arrivals:
        stream.send(report, key=key, at=day * DAY, withdrawn=withdrawn)
        standing[key] = not withdrawn
    kept = sorted(key for key, stands in standing.items() if stands)
    assert sorted(key for keys in stream.stories().values() for key in keys) == kept
    indexed = [key for page in stream.grouper.pages.values() for key in page.postings.keys[: page.postings.slots]]
    assert sorted(key for key in indexed if key != GONE) == kept
