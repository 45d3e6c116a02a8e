"""Finding a summary in its source."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.languages.units import units_of
from gistline.shortener.alignment import cut_for


@pytest.mark.parametrize(
    ("source", "target", "language", "kept"),
    [
        pytest.param("the mayor and the council met", "the council met", "en", {3: 0, 4: 0, 5: 0}, id="fewest gaps"),
        pytest.param("The mayor closed it", "Mayor closes", "en", {1: 0, 2: 2}, id="a tense"),
        pytest.param("大桥今日出现裂缝", "大桥现裂缝", "zh", {0: 0, 2: 0, 3: 0}, id="half a word"),
        pytest.param("Avon beats Kell", "Kell beats Avon", "en", {}, id="another order"),
        pytest.param("Dunn says no", "Dunn: no", "en", {}, id="a new mark"),
    ],
)
def test_a_target_is_found_in_its_source(source, target, language, kept):
    assert cut_for(units_of(source, language), target) == (kept, {})


@pytest.mark.parametrize(
    ("source", "target", "language", "links"),
    [
        ("Dunn says the Kell dam is safe", "Dunn on the Kell dam", "en", ["on"]),
        ("Dunn and Reyes drop dam plan", "Dunn and Reyes' dam plan", "en", ["'s"]),
        ("Dunn drops ‘dam’ plan as Kell’s river dries", "Dunn’s plan and Kell’s river", "en", ["'s", "and"]),
        ("陳大文：大橋安全", "陳大文談大橋", "zh", ["谈"]),
        ("云江男子涉盗窃 被捕", "云江男子盗窃案", "zh", ["案"]),
        ("Kell港加價 Avon不滿", "Kell與Avon爭議", "zh", ["与", "争议"]),
    ],
)
def test_a_topic_is_found_with_its_links_and_spelled_again_in_its_sources_script(source, target, language, links):
    units = units_of(source, language)
    cut = cut_for(units, target)
    assert [units.rules.links[link] for link in cut.links.values()] == links
    assert units.spell(list(cut.kept), units.linked(cut.links)) == target


@pytest.mark.parametrize("target", ["与大桥", "大桥与", "大桥事件安全", "大桥与的安全", "大桥及安全"])
def test_only_a_joiner_stands_between_stretches_and_only_an_ending_after_them(target):
    assert not cut_for(units_of("大桥很安全", "zh"), target).kept


WORDS = st.sampled_from(["the", "mayor", "by", "Kell"])


@given(st.lists(WORDS, min_size=1, max_size=9), st.lists(WORDS, min_size=1, max_size=3))
def test_no_way_to_spell_the_target_has_fewer_gaps(source, target):
    def gaps(kept):
        return sum(after - before > 1 for before, after in pairwise([-1, *kept, len(source)]))

    ways = [kept for kept in combinations(range(len(source)), len(target)) if [source[at] for at in kept] == target]
    found = tuple(cut_for(units_of(" ".join(source), "en"), " ".join(target)).kept)
    assert found in ([kept for kept in ways if gaps(kept) == min(map(gaps, ways))] or [()])
