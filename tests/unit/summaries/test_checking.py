import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.summaries.checking import SourceSentence, supported
from tests.unit.summaries.stories import proposal_of


@pytest.mark.parametrize(
    ("sentence", "summary"),
    [
        ("Mayor Dunn did not take bribes", "Mayor Dunn did take bribes"),
        ("Mayor denies that council hid report", "Council hid report"),
        ("Mayor may close the harbour", "Mayor close the harbour"),
        ("Mayor reportedly quits over budget", "Mayor quits over budget"),
        ("Mayor quits, sources say", "Mayor quits"),
        ("Mayor will quit if budget fails", "Mayor will quit"),
        ("Council hid the report? Mayor answers", "Council hid the report"),
        ("Former mayor arrested in Kell", "Mayor arrested in Kell"),
        ("Avon beats Kell in final", "Kell beats Avon in final"),
        ("Avon beats Kell in final", "Avon beats Dorne in final"),
        ("Harbour repairs cost $4 million", "Harbour repairs cost $4"),
        ("Flood ruins 1,200 homes", "Flood ruins 200 homes"),
        ("Flood ruins up to 90 homes", "Flood ruins 90 homes"),
        ("Dunn: If you cannot back the plan, leave the party", "Dunn: If you cannot back the plan"),
        ("Court must choose between Dunn and the law", "Court must choose between Dunn"),
        ("Is the Kell strike the end of the dispute?", "Is the Kell strike?"),
        ("Bungling shut the harbour, Dunn's rivals say", "Bungling shut the harbour"),
        ("陈大文称若港口关闭 渔民将失业", "陈大文称若渔民将失业"),
        ("渔船倾覆3人遇难", "渔船倾覆3人"),
        ("云江市拟关闭大桥", "云江市关闭大桥"),
        ("雲江市擬關閉大橋", "雲江市關閉大橋"),
        ("云江大桥未发现裂缝", "云江大桥发现裂缝"),
        ("云江大桥坍塌 官方辟谣", "云江大桥坍塌"),
        ("网传，云江大桥坍塌", "云江大桥坍塌"),
        ("机构预测，云江经济收缩6%", "云江经济收缩6%"),
        ("司机被乘客打伤", "司机乘客打伤"),
        ("司机被打伤", "司机打伤"),
        ("若明年疫情未受控　奧運將取消", "奧運將取消"),
        ("警方搗破懷疑無牌酒吧", "警方搗破無牌酒吧"),
        ("Club, accused of hidden spending, denies it", "Hidden spending"),
        ("云江队打海岭队的战术曝光！对手在偷石油", "云江队打海岭队石油"),
        ("大桥维修耗资300万元", "大桥维修耗资300元"),
        ("云江副市长被免职", "云江市长被免职"),
    ],
)
def test_a_shortening_that_changes_the_truth_is_refused(sentence, summary):
    assert not supported(summary, proposal_of(sentence))


@pytest.mark.parametrize(
    ("sentence", "summary"),
    [
        ("Mayor Dunn did not take bribes, court finds", "Dunn did not take bribes"),
        ("Mayor quits, but deputy may stay", "Mayor quits"),
        ("Mayor threatens to quit if budget fails", "Mayor threatens to quit"),
        ("Harbour reopens today. Will ships return?", "Harbour reopens"),
        ("Harbour repairs will cost $4 million this year", "Repairs will cost $4 million"),
        ("云江市拟于下月关闭大桥", "云江市拟关闭大桥"),
        ("云江大桥今日通车 暂不收费", "云江大桥通车"),
    ],
)
def test_a_faithful_shortening_passes(sentence, summary):
    assert supported(summary, proposal_of(sentence))


@pytest.mark.parametrize(
    ("sentence", "topic", "allowed"),
    [
        ("Mayor may cancel the Kell harbour deal", "Kell harbour deal", True),
        ("Mayor may cancel the Kell harbour deal", "cancel the Kell harbour deal", False),
        ("Police deny a shooting at Kell mall", "shooting at Kell mall", False),
        ("Former Kell mayor arrested", "Kell mayor", False),
        ("云江拟取消跨海大桥工程", "跨海大桥工程", True),
        ("云江大桥坍塌事故 官方辟谣", "云江大桥坍塌事故", False),
    ],
)
def test_a_hedge_leaves_a_topic_but_a_denial_does_not(sentence, topic, allowed):
    start = sentence.index(topic)
    assert (
        SourceSentence(sentence, "en" if sentence.isascii() else "zh").allows_topic([(start, start + len(topic))])
        is allowed
    )


def test_a_past_tense_may_become_present_but_a_passive_never_active():
    assert supported("Senate confirms judge", proposal_of("The Senate confirmed the judge.", is_title=False))
    assert not supported("Soldier kills in Kell", proposal_of("A soldier was killed in Kell.", is_title=False))
    assert not supported("Soldier kills in Kell", proposal_of("Soldier killed in Kell"))


def test_a_summary_takes_the_script_and_case_of_its_article():
    assert [*supported("云江大桥通车", proposal_of("雲江大橋今日通車")).values()] == ["雲江大橋通車"]
    assert [*supported("nasa delays launch", proposal_of("NASA delays its launch")).values()] == ["NASA delays launch"]


def test_a_part_of_the_toll_is_not_the_toll():
    proposal = proposal_of("Kell quake kills 61", "Two rescuers killed in Kell quake")
    assert supported("Kell quake kills 61", proposal)
    assert not supported("Two killed in Kell quake", proposal)
    assert supported("Two rescuers killed", proposal_of("Two rescuers killed as Kell toll reaches 61"))


def test_the_newest_toll_wins_even_when_it_is_lower():
    proposal = proposal_of("Kell fire kills 12", "Kell fire kills 12", "Nine dead in Kell fire")
    assert not supported("Kell fire kills 12", proposal)
    assert supported("Nine dead in Kell fire", proposal)


@given(st.lists(st.booleans(), min_size=7, max_size=7))
def test_nothing_after_a_negation_passes_without_it(keeps):
    words = "Avon council will not close Kell harbour".split()
    kept = [word for word, keep in zip(words, keeps, strict=True) if keep]
    drops_the_negation = "not" not in kept and any(keeps[4:])
    assert bool(supported(" ".join(kept), proposal_of(" ".join(words)))) == (bool(kept) and not drops_the_negation)
