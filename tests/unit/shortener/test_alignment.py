"""Finding a summary in its source."""

from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gistline.languages.units import units_of
from gistline.shortener.alignment import kept_units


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
    assert kept_units(units_of(source, language), target) == kept


WORDS = st.sampled_from(["the", "mayor", "of", "Kell"])


@given(st.lists(WORDS, min_size=1, max_size=9), st.lists(WORDS, min_size=1, max_size=3))
def test_no_way_to_spell_the_target_has_fewer_gaps(source, target):
    def gaps(kept):
        return sum(after - before > 1 for before, after in pairwise([-1, *kept, len(source)]))

    ways = [kept for kept in combinations(range(len(source)), len(target)) if [source[at] for at in kept] == target]
    found = tuple(kept_units(units_of(" ".join(source), "en"), " ".join(target)))
    assert found in ([kept for kept in ways if gaps(kept) == min(map(gaps, ways))] or [()])
