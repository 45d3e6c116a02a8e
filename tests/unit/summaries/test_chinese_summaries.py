"""Chinese summaries of invented titles."""

from dataclasses import replace

import pytest

from tests.mining import coverage
from tests.unit.summaries.stories import assert_one_of, proposed_for, summarizer, summary_of

NEWS = {
    "a second predicate": ("港务局将生产儿童救生衣并交予各间学校", "港务局将生产[儿童]救生衣[[并]交予学校]"),
    "a toll": ("云江码头有观光直升机坠毁一死一伤", "云江[码头][有][观光]直升机坠毁[一死一伤]|[观光]直升机坠毁一死一伤"),
    "a long office": ("云江省农村供销联合社原理事长陈大文被开除党籍", "[原理事长]陈大文被开除党籍"),
    "an amount": ("冰岛渔船出口订单总数回落至660.6万宗", "[冰岛]渔船[出口]订单[总数]回落[至660.6万宗]"),
    "a call": ("全国政协委员陈大文建议：设立渔船保险制度", "[陈大文|[政协]委员]建议[设立]渔船保险[制度]"),
    "a forecast": ("陈大文料云江楼价不会受码头工程拖累而大跌", "陈大文料[云江]楼价不会大跌"),
    "Traditional": ("陳大文料雲江樓價不會受碼頭工程拖累而大跌", "陳大文料[雲江]樓價不會大跌"),
    "two clauses": ("云江市今日正式关闭跨海大桥 市民改乘渡轮", "云江[市][今日][正式]关闭[跨海]大桥"),
    "a plan": ("雲江市政府擬於明年全面關閉大橋", "(雲江[市][政府]|[市]政府)擬[[於]明年][全面]關閉大橋"),
    "an office and a name": ("陈大文同哥伦比亚外长罗德里格通电话", "陈大文同(哥伦比亚外长|罗德里格)通电话"),
}


@pytest.mark.parametrize(("title", "news"), NEWS.values(), ids=NEWS)
def test_a_long_title_keeps_its_news(title, news):
    assert_one_of(summary_of(title), news)


@pytest.mark.parametrize(
    ("title", "news", "topic"),
    [
        (
            "冰岛新冠肺炎确诊病例累计升至40174例",
            "冰岛[新冠[肺炎]][确诊][病例][累计]升至40174例",
            "冰岛新冠肺炎确诊病例",
        ),
        (
            "港务局公布返回云江货轮豁免强制检疫安排",
            "港务局公布[货轮][豁免[强制]]检疫安排",
            "[云江货轮]豁免强制检疫安排|返回云江货轮豁免检疫安排",
        ),
        ("云江采用严格措施做好进港外籍渔船防疫", "云江[严格]做好[进港][外籍]渔船防疫", "进港外籍渔船防疫"),
    ],
)
def test_a_title_that_is_hard_to_cut_gives_its_news_or_its_topic(title, news, topic):
    assert_one_of(summary_of(title), news, topic)


def test_a_lead_stands_in_for_a_missing_title():
    lead = "云江港务局今天宣布关闭跨海大桥，市民需要改乘渡轮。台风预计今晚登陆。"
    assert_one_of(summary_of(("", lead)), "(云江[港务局]|港务局)[今天][宣布]关闭[跨海]大桥")


def with_reprints(titles, reprinted):
    story = coverage(*((title, "", 0) for title in (*titles, *reprinted)), language="zh")
    documents, reprints = story.documents[: len(titles)], story.documents[len(titles) :]
    return proposed_for(replace(story, documents=documents, reprints=reprints))[1]


REPORTS = ("云江大桥因台风关闭", "台风逼近 云江关闭大桥", "云江大桥今晚关闭")


def test_a_reprint_offers_a_title_of_its_own():
    proposal = with_reprints(REPORTS[:2], ["云江跨海大桥封闭避风"])
    assert {one.text: one.article for one in proposal.sentences}["云江跨海大桥封闭避风"] == 2


def test_the_same_title_with_a_site_name_votes_once():
    assert with_reprints(REPORTS, [f"{REPORTS[0]}_云江新闻网", f"快讯：{REPORTS[1]}"]) == with_reprints(REPORTS, [])


def test_retitled_copies_do_not_outvote_independent_reports():
    copies = ["渡轮公司加开夜间航班", "夜间渡轮加班疏导乘客", "乘客改搭加班渡轮过海", "渡轮通宵行驶接载市民"]
    proposal = with_reprints(REPORTS, copies)
    [summary] = summarizer().summarize([proposal])
    assert summary.text in REPORTS and summary.headline in REPORTS
    assert sum(sentence.text in copies for sentence in proposal.sentences) == 1


def test_a_reprint_does_not_bring_back_an_old_toll():
    proposal = with_reprints(["云江沉船致3人死亡", "云江沉船已致5人死亡"], ["渔船夜间倾覆3人遇难"])
    [summary] = summarizer().summarize([proposal])
    assert summary.text == summary.headline == "云江沉船已致5人死亡"
    assert not [candidate for candidate in proposal.candidates if "3人" in candidate.text]
