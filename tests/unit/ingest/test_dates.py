from datetime import UTC, datetime, timedelta, timezone
from email.utils import format_datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.unit.ingest.tools import QUAKE, checked

MOMENT = datetime(2026, 3, 5, 10, 20, tzinfo=UTC)
SHANGHAI = ZoneInfo("Asia/Shanghai")


def dated(value, zone=UTC):
    return checked(QUAKE | {"published_at": value}, zone)


@pytest.mark.parametrize(
    "value",
    [
        "2026-03-05T10:20:00Z",
        "2026-03-05T18:20:00.000+08:00",
        "2026-03-05 05:20:00-0500",
        "2026-03-05 10:20:00 UTC",
        "2026-03-05 18:20 GMT+8",
        "2026/3/5 10:20",
        "2026.03.05 10:20",
        "Thu, 05 Mar 2026 10:20:00 GMT",
        "Thu, 05 Mar 26 05:20:00 EST",
        "Thu, 5 Mar 2026 04:20:00 CST",
        "Thu Mar 05 2026 18:20:00 GMT+0800 (China Standard Time)",
        "March 5, 2026 5:20 a.m. ET",
        "5 March 2026 at 10:20",
        "5-Mar-2026 10:20",
        1772706000,
        1772706000.0,
        "1772706000",
        1772706000000,
        "1772706000000000",
        "20260305102000",
        "2026年3月5日 10:20",
        "2026年03月05日10:20",
        "2026年3月5日 星期四 上午10时20分",
        "２０２６年３月５日　１０：２０",
        "北京时间2026年3月5日 下午6:20",
        {"__type__": "datetime", "__value__": "2026-03-05T10:20:00+00:00"},
    ],
)
def test_every_spelling_is_the_same_instant(value):
    assert dated(value).published_at == MOMENT


@given(st.integers(10**8 * 10, 4 * 10**9), st.integers(-12 * 4, 14 * 4))
def test_any_instant_survives_each_standard_form(seconds, quarters):
    moment = datetime.fromtimestamp(seconds, timezone(timedelta(minutes=15 * quarters)))
    for value in (moment.isoformat(), format_datetime(moment), seconds, seconds * 1000):
        assert dated(value).published_at == moment


@pytest.mark.parametrize("value", ["2026-03-05 18:20", "2026年3月5日 18:20", "Thu, 05 Mar 2026 18:20:00 CST"])
def test_the_setting_gives_the_zone(value):
    assert dated(value, SHANGHAI).published_at == MOMENT


@pytest.mark.parametrize("value", ["25/03/2026", "03/25/2026", "25.3.2026", "3/25/26 0:00"])
def test_a_day_past_twelve_settles_the_order(value):
    assert dated(value).published_at == datetime(2026, 3, 25, tzinfo=UTC)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("05/03/2026", "could be swapped"),
        ("5.3.26 10:20", "could be swapped"),
        ("Thu 03-05-2026", "could be swapped"),
        ("26-03-05", "could be"),
        ("March 5", "lacks its year"),
        ("10:20", "lacks its year"),
        ("2 hours ago", "cannot read"),
        ("2026-02-30", "cannot read"),
        (46086, "cannot read"),
        ("9999-12-31", "outside the years"),
        ("5 March 2026 10:20 IST", "'IST'"),
    ],
)
def test_a_doubtful_date_is_refused_not_guessed(value, cause):
    assert cause in dated(value).cause


@pytest.mark.parametrize("value", [None, "", "None", 0, float("nan"), "0001-01-01T00:00:00Z"])
def test_a_missing_date_is_the_arrival_time_and_marked(value):
    before = datetime.now(UTC)
    article = dated(value)
    assert not article.dated
    assert before <= article.published_at <= datetime.now(UTC)
