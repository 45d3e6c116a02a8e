import re
from dataclasses import replace

import pytest

from gistline.evaluation.examples import coverage_of
from tests.unit.summaries.stories import proposed_for, summary_of

STILL_WRONG = pytest.mark.xfail(reason="the shortener still makes this mistake", strict=True)


@pytest.mark.parametrize(
    ("title", "summary"),
    [
        pytest.param("港务局将生产儿童救生衣并交予各间学校", "港务局将生产儿童救生衣", id="a second predicate"),
        pytest.param("云江码头有观光直升机坠毁一死一伤", "云江码头有观光直升机坠毁", id="a toll"),
        pytest.param("全国政协委员陈大文建议：设立渔船保险制度", "陈大文建议设立渔船保险制度", id="a call"),
        pytest.param("陈大文料云江楼价不会受码头工程拖累而大跌", "陈大文料云江楼价不会大跌", id="a forecast"),
        pytest.param("陳大文料雲江樓價不會受碼頭工程拖累而大跌", "陳大文料雲江樓價不會大跌", id="Traditional"),
    ],
)
def test_a_long_title_keeps_its_news(title, summary):
    assert summary_of(title).replace("：", "") == summary


@pytest.mark.parametrize(
    ("title", "fault"),
    [
        pytest.param("央行重启逆回购 利率调降20个基点 释放信号", "调降基点", id="a measure without its number"),
        pytest.param("云江渡轮客流量已经恢复至去年同期水平", "至同期", id="the same time of no year"),
        pytest.param("港务局：将协助确实有困难的船员逐步有序回国", "：船员", id="a promise taken for a fact"),
        pytest.param("冰岛总统约恩松与挪威首相埃尔娜讨论渔业装备短缺问题", "与讨论", id="both office and name"),
        pytest.param("云江新能源装机容量首次突破3000万千瓦", "云江装机容量", id="a figure of a wider subject"),
        pytest.param("冰岛累计确诊新冠肺炎3447例 或将延长禁令", "确诊新冠肺炎$", id="a count that was the news"),
        pytest.param("云江警方出台涉走私违法犯罪举报奖励办法", "警方出台$", id="a verb without its object"),
        pytest.param("云江检察机关依法对陈大文涉嫌受贿案提起公诉", "机关涉嫌", id="the accuser accused"),
        pytest.param("云江通过法例全面禁食陆上野生动物", "全面野生", id="a verb dropped as a modifier"),
        pytest.param("北京市属公园取消清明假期全部文化活动", "北京属", id="市 inside a word"),
        pytest.param("云江船员补贴每人每月最高达3000元", "最达", id="高 inside a word"),
        pytest.param("云江航运首季盈利按年跌14% 按季升一倍", "% 升一倍", id="two bases of comparison"),
        pytest.param("云江民众误信多晒太阳可以预防新型肺炎", "^多?晒太阳可以", id="a false belief"),
        pytest.param("云江港务局对航运界元老陈大文逝世表示深切哀悼", "局逝世", id="the mourner dead"),
        pytest.param("云江今日没有新增新型肺炎本地确诊个案", "新增个案", id="a negation widened"),
        pytest.param("云江医院再有两名男病人带有罕见真菌 正隔离治疗", "医院正?隔离", id="another's predicate"),
        pytest.param(
            "云江强制市民乘坐渡轮及去超市购物要戴上口罩", "乘坐渡轮$", id="half of a condition", marks=STILL_WRONG
        ),
        pytest.param("冰岛与阿根廷分别出现首宗确诊病例", "冰岛分别", id="each, of one"),
        pytest.param("云江一被告人因购买走私渔船获刑半年", "渔船$", id="a reason alone"),
        pytest.param("52岁男子涉以欺骗手段取得船主财产被捕", "手段$", id="a means alone"),
        pytest.param("云江省农村供销联合社原理事长陈大文被开除党籍", "农村陈", id="half an office"),
        pytest.param("港铁下月起推八达通八折车费优惠", "下推", id="half of 下月"),
        pytest.param("驻冰岛使馆积极为滞留在当地的中国船员提供协助", "^中国船员提供", id="the helped as helper"),
        pytest.param("港务局称今年以来共52艘渔船需接受严格检验 3艘证实超载", "^3艘", id="a count of nothing"),
        pytest.param("云江调查：外籍船员平均薪资水平低于本国人", "^(?:云江调查：)?船员", id="foreign, left out"),
        pytest.param("云江海关已验放出口9441万元防疫物资", "万防疫", id="money taken for a count"),
        pytest.param("云江：中小学幼儿园一律实行封闭管理", "一律$", id="an adverb taken for a noun"),
        pytest.param("港务局：受疫情影响 在港外国船员签证延长90天", "影响$", id="a cause alone"),
    ],
)
def test_a_summary_has_no_known_fault(title, fault):
    assert not re.search(fault, summary_of(title))


def test_a_claim_that_cannot_be_cut_safely_gives_its_topic():
    assert summary_of("港务局公布返回云江货轮豁免强制检疫安排") == "豁免强制检疫安排"


def test_a_topic_is_not_taken_from_a_rumour():
    summary = summary_of("网传云江跨海大桥严重坍塌事故造成沿岸交通全面瘫痪系谣言")
    assert "坍塌" not in summary or "谣" in summary


def with_reprints(titles, reprinted):
    coverage = coverage_of("zh", [(title, "") for title in (*titles, *reprinted)])
    documents, reprints = coverage.documents[: len(titles)], coverage.documents[len(titles) :]
    return proposed_for(replace(coverage, documents=documents, reprints=reprints))[1]


REPORTS = ("云江大桥因台风关闭", "台风逼近 云江关闭大桥", "云江大桥今晚关闭")


def test_a_reprint_offers_a_title_of_its_own():
    proposal = with_reprints(REPORTS[:2], ["云江跨海大桥封闭避风"])
    assert {c.text: c.articles for c in proposal.candidates}["云江跨海大桥封闭避风"] == (2,)


def test_the_same_title_with_a_site_name_votes_once():
    assert with_reprints(REPORTS, [f"{REPORTS[0]}_云江新闻网", f"快讯：{REPORTS[1]}"]) == with_reprints(REPORTS, [])


def test_retitled_copies_do_not_outvote_independent_reports():
    copies = ["渡轮公司加开夜间航班", "夜间渡轮加班疏导乘客", "乘客改搭加班渡轮过海", "渡轮通宵行驶接载市民"]
    proposal = with_reprints(REPORTS, copies)
    assert "大桥" in proposal.candidates[0].text
    assert sum(sentence.text in copies for sentence in proposal.sentences) == 1


def test_a_reprint_does_not_bring_back_an_old_toll():
    proposal = with_reprints(["云江沉船致3人死亡", "云江沉船已致5人死亡"], ["渔船夜间倾覆3人遇难"])
    assert not [candidate for candidate in proposal.candidates if "3人" in candidate.text]
