import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gistline.languages.length import fits
from gistline.languages.units import units_of


def spelled(text, language, *words):
    units = units_of(text, language)
    return units.spell([index for index, word in enumerate(units.words) if word in words], {})


def test_english_names_and_numbers_are_one_unit_and_marks_are_their_own():
    units = units_of("Gov. Dunn's 'anti-flood' plan, at $1,200.50 — in U.S. towns.", "en")
    assert "|".join(units.words) == "Gov.|Dunn's|'|anti-flood|'|plan|,|at|$1,200.50|—|in|U.S.|towns|."
    assert sum(units.sizes) == len(units.text.split())


def test_chinese_numbers_are_one_unit_and_a_space_is_half_a_character():
    units = units_of("云江大桥耗资3.5亿 COVID-19", "zh")
    assert {"3.5亿", " ", "COVID-19"} <= set(units.words)
    assert sum(units.sizes) == 2 * 7 + 12


@pytest.mark.parametrize(
    ("text", "language", "words", "phrase"),
    [
        ("Mayor Dunn of Kell: bridge is safe", "en", ("Dunn", ":", "bridge", "safe"), "Dunn: bridge safe"),
        ("Dunn hails “very good old deal” now", "en", ("Dunn", "hails", "“", "good", "”"), "Dunn hails “good”"),
        ("2020年iPhone降价", "zh", ("2020", "iPhone", "降价"), "2020 iPhone降价"),
        ("大桥今日通车", "zh", ("大桥", "通车"), "大桥通车"),
    ],
)
def test_a_gap_neither_glues_words_nor_loosens_marks(text, language, words, phrase):
    assert spelled(text, language, *words) == phrase


WORDS = {"en": "Dunn|U.S.|says,|'no'|—|&|3%|(sic)|Kell's|end.", "zh": "云江|大桥|3人|死亡| |，|“|”|GDP|雲"}


@pytest.mark.parametrize("language", WORDS)
@settings(max_examples=200, derandomize=True, deadline=None)
@given(data=st.data())
def test_all_units_spell_the_sentence_and_measure_it_as_the_limit_does(language, data):
    words = data.draw(st.lists(st.sampled_from(WORDS[language].split("|")), max_size=10))
    text = " ".join(["Avon", *words, "now"]) if language == "en" else "".join(["今日", *words, "通车"])
    units = units_of(text.replace("  ", " ，"), language)
    assert units.spell(range(len(units.spans)), {}) == units.text
    assert fits(units.text) == (sum(units.sizes) <= units.limit)
