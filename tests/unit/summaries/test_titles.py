import pytest

from gistline.languages import LANGUAGES
from tests.unit.summaries.stories import language_of


def clean_title(title):
    return LANGUAGES[language_of(title)].titles.clean(title)


def is_bait(title):
    return LANGUAGES[language_of(title)].titles.is_bait(title)


@pytest.mark.parametrize(
    ("title", "cleaned"),
    [
        ("LIVE: Storm nears Port Avon - BBC News", "Storm nears Port Avon"),
        ("Breaking news: WATCH: Dam bursts in Kell | The Daily Ledger", "Dam bursts in Kell"),
        ("Dam bursts in Kell (VIDEO)", "Dam bursts in Kell"),
        ("REVEALED: Dam bursts in Kell", "Dam bursts in Kell"),
        ("Dam bursts in Kell: live updates", "Dam bursts in Kell"),
        ("Engineers knew the dam would burst. Here’s what they fear next.", "Engineers knew the dam would burst"),
        ("快讯：云江大桥恢复通车_新浪新闻", "云江大桥恢复通车"),
        ("快訊｜雲江大橋今日恢復雙向通車", "雲江大橋今日恢復雙向通車"),
        ("【地评线】云江网评：大桥恢复通车(图)", "大桥恢复通车"),
        ("刚刚！云江大桥恢复通车|云江|大桥", "云江大桥恢复通车"),
        ("云江大桥恢复通车-中国新闻网", "云江大桥恢复通车"),
        ("橋樑檢測︳雲江大橋今日恢復雙向通車", "雲江大橋今日恢復雙向通車"),
        ("Marlowe心水│「雲江號」再勝", "「雲江號」再勝"),
        ("林望舒 - 一座橋教我的事｜教育現場", "一座橋教我的事"),
        ("專欄 雲江隨筆｜大橋恢復通車", "大橋恢復通車"),
        ("雲江日報A1：大橋恢復通車", "大橋恢復通車"),
        ("短片+多圖：大橋恢復通車", "大橋恢復通車"),
    ],
)
def test_what_the_site_added_goes(title, cleaned):
    assert clean_title(title) == cleaned


@pytest.mark.parametrize(
    "title",
    [
        "Live music returns to Port Avon",
        "Mayor quits - but council stays",
        "Ex-mayor joins Avon-Kell rail board",
        "市长回应批评：大桥没有问题",
        "云江队2-1战胜海岭队",
    ],
)
def test_the_news_stays(title):
    assert clean_title(title) == title


def test_bait_is_told_from_news():
    assert all(map(is_bait, ["You won't believe what this mayor did", "万万没想到，真相竟是这样", "Home", ""]))
    assert not any(map(is_bait, ["Mayor resigns", "云江大桥通车"]))
