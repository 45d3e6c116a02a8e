"""Topics that join stretches of a title, or take words from its label."""

from dataclasses import replace

import pytest

from gistline.summaries.checking import SourceSentence
from gistline.summaries.choosing import choose_unchecked
from gistline.summaries.topics import naming
from tests.unit.summaries.stories import assert_one_of, proposal_of, proposed, summarized, summary_of

SPEECH = "Ida Reyes: ‘Nobody in this town has ever really been told the truth about the Kell dam’"


@pytest.mark.parametrize(
    ("title", "topic"),
    [
        (SPEECH, "Ida Reyes (on|and) [the truth about] [the] Kell dam"),
        ("陳大文：大橋收費問題並非一朝一夕形成　亦不是單靠政府就可以解決", "陳大文談大橋收費[問題]"),
    ],
)
def test_words_that_cannot_be_cut_safely_give_their_speaker_and_subject(title, topic):
    assert_one_of(summary_of(title), topic)


def test_a_label_that_names_the_subject_serves_the_summary_and_stays_out_of_the_headline():
    summary = summarized("雲江大橋小巴車禍｜「以為今次死硬」　回想一刻仍手震")
    assert summary.text.startswith("雲江大橋小巴車禍") and "｜" not in summary.text
    assert "車禍" not in summary.headline


def test_a_columns_label_is_not_shown():
    assert "來稿" not in summary_of("來稿｜雲江大橋收費應該檢討　不能再讓市民年年捱貴車")


def test_an_english_label_does_not_cost_the_title_its_first_word():
    assert summary_of("Opinion | Avon council closes Kell harbour") == "Avon council closes Kell harbour"


@pytest.mark.parametrize("title", ["传云江大桥停止收费", "前市长陈大文病逝"])
def test_a_label_does_not_free_a_cut_of_the_hedge_that_opens_the_title(title):
    source = SourceSentence(f"云江交通｜{title}", "zh")
    assert source.allows([(5, len(source.text))])
    assert not source.allows([(6, len(source.text))])


@pytest.mark.parametrize(
    ("sentence", "topic", "passes"),
    [
        (SPEECH, "Ida Reyes on the Kell dam", True),
        (SPEECH, "The Kell dam and Ida Reyes", False),
        (SPEECH, "Ida Reyes against the Kell dam", False),
        (SPEECH, "Ida and town and truth and dam", False),
        ("Dunn denies the theft of harbour funds", "Dunn's theft of harbour funds", False),
        ("云江男子涉盗窃渔船 被捕", "云江男子盗窃渔船案", True),
        ("网传云江大桥坍塌 官方辟谣", "云江大桥坍塌事件", False),
        ("云江大桥 ？？？？？？", "？？？？？？事件", False),
    ],
)
def test_a_topic_keeps_its_sentences_order_adds_only_links_and_names_nothing_denied(sentence, topic, passes):
    assert bool(list(naming(topic, proposal_of(sentence)))) == passes


def test_a_topic_on_show_outlasts_the_summarizer_but_not_its_article():
    topic = "Ida Reyes on the Kell dam"
    assert choose_unchecked(replace(proposed(SPEECH)[1], current=topic), "fallback").text == topic
    assert summary_of("Council drops its plan for the Kell dam", current=topic) != topic
