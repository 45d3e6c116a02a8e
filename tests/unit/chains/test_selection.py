"""Whole sentences, and the clauses that may be cut from them."""

import pytest

from gistline.languages import LANGUAGES
from tests.mining import mentions, parse


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Two men killed police Det. Ivo Brandt. |Lt. Gov. Ann Lee and Const. Ray Bo paid tribute."),
        ("en", "Sen. Jo Kim, D-W.Va., met the U.S. Navy at 6:45 p.m. Wednesday. |She left at 10 a.m. Dec. 15."),
        ("en", '"It has to stop!" Marrow said. |"We will rebuild. We always have," she added.'),
        ("zh", "云江发生地震。|3月5日，救援结束。|61人遇难。"),
        ("zh", "市长说：“桥已封闭。3天后重开。”"),
    ],
)
def test_sentences_end_only_where_they_do(language, marked):
    assert list(LANGUAGES[language].sentences(marked.replace("|", ""))) == [one.strip() for one in marked.split("|")]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "VELORA (AP) — |Police arrested a builder."),
        ("en", "WESTMARK/PORT AVERLY, Dec 14 (Wire) - |The mayor condemned the attack."),
        ("en", "[Coast Radio] Port Averly, Velora -- |The harbour reopened."),
        ("en", "KELBY, Ore.—|Crews cleared the road."),
        ("en", "Westmark (CNN) |The mayor resigned."),
        ("en", "(Westmark, VL) – |The mayor resigned."),
        ("en", "Exclusive: |The mayor has resigned."),
        ("en", "|Voltara — Velora's largest firm — recalled its scooters."),
        ("en", "|Chemicals—from dyes to acids—leaked into the river."),
        ("en", "|The final report (FR) – and its annex – came out."),
        ("en", "|NATO-led troops left Velora."),
        ("en", "|Keel: Orlan is still the president"),
        ("de", "KÖLN, 14. Dezember (dpa) - |Ein Sturm traf die Stadt."),
        ("zh", "云江社云江3月5日电（记者李明）|云江发生地震。"),
        ("zh", "《云江日报》3月5日讯 |云江发生地震。"),
        ("zh", "雲江地震｜|救援隊抵達災區。"),
        ("zh", "|《每日電訊》主編辭職。"),
    ],
)
def test_a_dateline_goes_and_a_subject_stays(language, marked):
    assert LANGUAGES[language].dateline.sub("", marked.replace("|", "")) == marked.partition("|")[2]


def clauses(sentence):
    parsed, language = parse(sentence)
    return {sentence[start:end].rstrip(".。") for start, end in LANGUAGES[language].grammar.clauses(parsed)}


@pytest.mark.parametrize(
    ("sentence", "clause"),
    [
        ("A quake struck Velora on Monday, killing 32 people.", "A quake struck Velora on Monday"),
        ("Police arrested the owner after the mill burned down.", "the mill burned down"),
        ("But the ferry crews returned to work, ending the strike.", "the ferry crews returned to work"),
        ("云江发生地震，警方逮捕一名建筑商。", "警方逮捕一名建筑商"),
        ("雲江發生地震，造成32人死亡。", "雲江發生地震"),
    ],
)
def test_a_clause_that_stands_alone_is_found(sentence, clause):
    assert clause in clauses(sentence)


@pytest.mark.parametrize(
    ("sentence", "claim", "guard"),
    [
        ("Troops shelled the town and burned the school, rebels said.", "shelled", "rebels said"),
        ("Rebels claimed that troops entered the town and the mayor fled.", "mayor fled", "claimed"),
        ("Lee denied that the dam collapsed and the valley flooded.", "valley flooded", "denied"),
        ("The plant will close if the union rejects the offer.", "will close", "if the union"),
        ("Reports that a third man had fled to Calder appeared false.", "had fled", "false"),
        ("The driver may have fled, and police closed the road.", "fled", "may"),
        ("The mayor resigned two hours after the dam collapsed.", "two hours", "after"),
        ("家属表示，警方打伤司机，司机已经住院。", "警方打伤", "表示"),
        ("市长否认受贿，公司支付了旅费。", "支付", "否认"),
        ("如果大坝倒塌，全镇居民撤离。", "撤离", "如果"),
        ("大坝已经倒塌，官方称消息不实。", "倒塌", "不实"),
    ],
)
def test_no_clause_leaves_its_speaker_hedge_or_denial_behind(sentence, claim, guard):
    assert all(guard in clause for clause in clauses(sentence) if claim in clause)
    assert any(claim in mention.text for mention in mentions(("", sentence), language=parse(sentence)[1]))


def test_a_round_up_gives_no_mention_but_news_of_a_briefing_does():
    assert not mentions(("Evening briefing: a recall, a fire and the cup draw", "A fire destroyed the old mill."))
    assert not mentions(("今日要聞：工廠大火、電動車召回", "雲江化工廠昨日發生大火。"), language="zh")
    assert mentions(("Mayor walks out of daily briefing on floods", ""))


def test_a_question_or_a_sentence_that_a_feed_cut_off_is_no_mention():
    found = mentions(("Did the mayor take the money?", "The council opened an inquiry. The mayor was seen taking…"))
    assert [mention.text for mention in found] == ["The council opened an inquiry."]


def test_a_sentence_after_the_lead_needs_another_article_to_tell_it_too():
    lead, shared, own = (
        "A fire destroyed the old mill.",
        "Police arrested the night watchman.",
        "Children love the ducks on its pond.",
    )
    reports = ("", f"{lead} {shared} {own}"), ("", "The mill burned down. The night watchman was arrested by police.")
    assert [mention.text for mention in mentions(*reports) if not mention.article] == [lead, shared]
    assert [mention.text for mention in mentions(reports[0])] == [lead, shared, own]
