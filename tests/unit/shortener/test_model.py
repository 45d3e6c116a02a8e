"""The shipped shorteners, on invented titles."""

import math
from dataclasses import astuple

import pytest

from gistline.domain.verdict import Phrase
from gistline.models.files import load
from gistline.shortener.lattice import shortenings, topics
from gistline.shortener.loading import load_reader, load_shortener, shortener_name
from gistline.shortener.model import Shortener, read_network
from gistline.shortener.network import LINKS

TITLES = {
    "en": [
        "Avon council closes Kell harbour after a week of violent storms",
        "Storms batter the coast, and ferries from Avon to Kell stay in port for a third day in a row",
    ],
    "zh": [
        "云江市今日正式关闭跨海大桥 市民改乘渡轮",
        "台风连续第三天吹袭沿岸地区，来往云江与海岭的渡轮全部停航，港口暂停装卸",
    ],
}
NEWS_AND_FRAGMENT = {
    "en": ["Avon council closes Kell harbour", "Council closes Kell harbour after a week of"],
    "zh": ["云江市正式关闭跨海大桥", "正式关闭跨海"],
}
each_language = pytest.mark.parametrize("language", TITLES)


def phrases(language, *texts):
    return [Phrase(language=language, text=text, source=TITLES[language][0]) for text in texts]


@each_language
def test_a_sentence_scores_the_same_alone_and_in_a_batch(language):
    one, other = (Shortener(load(shortener_name(language), read_network), load_reader(language)) for _ in range(2))
    alone, batched = one.lattices(TITLES[language][:1])[0], other.lattices(TITLES[language][::-1])[1]
    for own, same in zip(
        (*alone.news, *alone.topics, alone.links), (*batched.news, *batched.topics, batched.links), strict=True
    ):
        assert own == pytest.approx(same, abs=1e-3)
    asked = phrases(language, *NEWS_AND_FRAGMENT[language])
    longer = Phrase(language=language, text=TITLES[language][1], source=TITLES[language][1])
    for phrase, verdict in zip(asked, other.judge([longer, *asked])[1:], strict=True):
        assert astuple(one.judge([phrase])[0]) == pytest.approx(astuple(verdict), abs=0.0011)


@each_language
def test_it_tells_news_from_a_fragment_and_from_words_that_the_source_lacks(language):
    news, fragment, foreign = load_shortener(language).judge(phrases(language, *NEWS_AND_FRAGMENT[language], "zebra"))
    assert min(news.news, fragment.broken) > 0.8
    assert foreign.broken == 1


@each_language
def test_topics_come_likeliest_first_and_each_link_stands_where_it_may(language):
    [lattice] = load_shortener(language).lattices(TITLES[language][1:])
    found, rules = topics(lattice, [0] * len(lattice.tenses)), lattice.units.rules
    assert len(rules.links) <= LINKS
    assert any(one.links for one in found)
    for kept, links, _ in found:
        assert all(
            rules.links[link] in (rules.endings if unit == kept[-1] else rules.joiners) for unit, link in links.items()
        )
    assert [one.surprise for one in found] == sorted(one.surprise for one in found)
    assert 0.3 < sum(math.exp(-one.surprise) for one in found) <= 1


@each_language
def test_of_a_sentence_too_long_for_the_network_only_the_start_is_cut(language):
    text = ", ".join(TITLES[language] * 8)
    [lattice] = load_shortener(language).lattices([text])
    best = next(shortenings(lattice.units, lattice.news, [0] * len(lattice.units.spans)))
    assert lattice.units.spans[-1][1] < len(text) / 2
    assert 0 < sum(lattice.units.sizes[index] for index in best.kept) <= lattice.units.limit


@each_language
@pytest.mark.parametrize("text", ["", " ", "…", "\x00\u200b", "🙂" * 9, "x" * 300], ids=ascii)
def test_a_sentence_with_no_words_is_no_error(language, text):
    [lattice] = load_shortener(language).lattices([text])
    gains = [0] * len(lattice.tenses)
    assert all(cut.kept for cut in [*shortenings(lattice.units, lattice.news, gains), *topics(lattice, gains)])
    assert load_shortener(language).judge([Phrase(language=language, text="zebra", source=text)])[0].broken == 1
