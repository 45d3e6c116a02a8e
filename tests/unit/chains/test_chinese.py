from datetime import date

import pytest

from gistline.domain.events import Mood
from tests.unit.chains.written import chinese

ARREST = "警方/NN/nsubj>逮捕 {} 逮捕/VV/{} 司机/NN/dobj>逮捕"


def test_ba_and_bei_give_the_same_roles():
    ba = chinese("警方/NN/nsubj>带走 把/BA/aux:ba>带走 司机/NN/dep>带走 带走/VV/ROOT")["带走"]
    bei = chinese("司机/NN/nsubjpass>带走 被/LB/auxpass>带走 警方/NN/nsubj>带走 带走/VV/ROOT")["带走"]
    assert (ba.text, bei.text) == ("警方把司机带走", "司机被警方带走")
    assert (ba.actor, ba.target) == (bei.actor, bei.target) == ("警方", "司机")


def test_serial_verbs_and_a_dropped_subject():
    mentions = chinese(
        """消防员/NN/nsubj>赶到 赶到/VV/ROOT 现场/NN/dobj>赶到 扑灭/VV/conj>赶到 大火/NN/dobj>扑灭 ，/PU/punct>赶到
        随后/AD/advmod>救出 救出/VV/conj>赶到 3/CD/dep>人 人/NN/dobj>救出"""
    )
    assert mentions["扑灭"].text == "消防员赶到现场扑灭大火"
    assert mentions["救出"].text == "消防员救出3人"
    assert mentions["救出"].follows == (mentions["扑灭"].offset,)


def test_a_passive_does_not_borrow_an_agent():
    mentions = chinese(
        ARREST.format("", "ROOT") + " ，/PU/punct>逮捕 被/SB/auxpass>送往 送往/VV/conj>逮捕 医院/NN/dobj>送往"
    )
    assert mentions["送往"].text == "被送往医院"


def test_the_time_leaves_the_clause_and_the_script_stays():
    mentions = chinese(
        """昨日/NT/nmod:tmod>發生 ，/PU/punct>發生 花蓮/NR/nsubj>發生 發生/VV/ROOT 地震/NN/dobj>發生 ，/PU/punct>發生
        造成/VV/conj>發生 9/CD/dep>人 人/NN/nsubj>死亡 死亡/VV/ccomp>造成"""
    )
    assert (mentions["发生"].text, mentions["死亡"].text) == ("花蓮發生地震", "地震造成9人死亡")
    assert mentions["死亡"].period.first == date(2024, 3, 5)


@pytest.mark.parametrize(
    ("word", "mood"),
    [("并未/AD/neg", Mood.NEGATED), ("将/AD/advmod", Mood.PLANNED), ("可能/VV/aux:modal", Mood.SUPPOSED)],
)
def test_mood(word, mood):
    arrest = chinese(ARREST.format(f"{word}>逮捕", "ROOT"))["逮捕"]
    assert arrest.mood is mood
    assert word.partition("/")[0] in arrest.text


def test_jiang_before_a_noun_is_no_plan():
    assert chinese("警方/NN/nsubj>带走 将/AD/advmod>带走 司机/NN/dep>带走 带走/VV/ROOT")["带走"].mood is Mood.HAPPENED


@pytest.mark.parametrize("opening", ["市长/NN/nsubj>否认 否认/VV/ROOT", "如果/CS/advmod>下雨 下雨/VV/ROOT"])
def test_a_denial_or_condition_reaches_past_the_comma(opening):
    root = opening.split()[-1].partition("/")[0]
    assert chinese(f"{opening} ，/PU/punct>{root} " + ARREST.format("", f"ccomp>{root}"))["逮捕"].clarity == 0


def test_what_was_said_keeps_its_speaker():
    mentions = chinese("家属/NN/nsubj>表示 表示/VV/ROOT ，/PU/punct>表示 " + ARREST.format("", "ccomp>表示"))
    assert (mentions["逮捕"].text, mentions["逮捕"].claim) == ("警方逮捕司机", "家属称，警方逮捕司机")
    assert mentions["表示"].clarity == 0
