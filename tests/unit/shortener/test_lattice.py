"""The search for shortenings and topics, against listing every one."""

import math
from itertools import combinations, pairwise

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gistline.checker.checker import checker_name
from gistline.checker.lattice import Lattice, shortenings, topics
from gistline.checker.model import CheckerModel
from gistline.checker.shortening import NEVER, log_total
from gistline.languages.en.unit_rules import EnglishUnits
from gistline.languages.units import Units
from gistline.models.files import find

SIZES = st.lists(st.integers(0, 9), max_size=6).map(lambda sizes: [*sizes, 1])
SEEDS = st.integers(0, 1000)
PLACES = 11
"""More than any sentence here needs, as in a batch with a longer one."""


def random_steps(chance):
    steps = torch.randn(PLACES, PLACES, generator=chance)
    return steps.masked_fill(torch.ones_like(steps, dtype=torch.bool).tril(), NEVER)


def every_path(steps, sizes, limit):
    """The score of each set of units that fits."""
    return {
        kept: sum(float(steps[step]) for step in pairwise([0, *(index + 1 for index in kept), len(sizes) + 1]))
        for number in range(1, len(sizes) + 1)
        for kept in combinations(range(len(sizes)), number)
        if 0 < sum(sizes[index] for index in kept) <= limit
    }


def total_of(scores):
    return math.log(sum(map(math.exp, scores.values())))


@given(st.lists(st.tuples(SIZES, st.integers(1, 12)), min_size=1, max_size=3), SEEDS)
def test_the_total_sums_the_paths_within_each_sentences_own_limit(sentences, seed):
    chance = torch.Generator().manual_seed(seed)
    steps = torch.stack([random_steps(chance) for _ in sentences])
    listed = [total_of(every_path(own, *sentence)) for own, sentence in zip(steps, sentences, strict=True)]
    assert log_total(steps, *zip(*sentences, strict=True)).tolist() == pytest.approx(listed, abs=1e-4)


@given(SIZES, SEEDS)
def test_the_search_finds_the_best_path_for_each_last_unit_and_size_from_the_best(sizes, seed):
    chance, end = torch.Generator().manual_seed(seed), len(sizes) + 2
    units = Units("", "", "en", EnglishUnits(), [(0, 0)] * len(sizes), sizes)
    steps, gains = random_steps(chance), torch.rand(len(sizes), generator=chance).tolist()
    scores, best = every_path(steps, sizes, units.limit), {}
    for kept in sorted(scores, key=lambda kept: scores[kept] + sum(gains[index] for index in kept), reverse=True):
        best.setdefault((kept[-1], sum(sizes[index] for index in kept)), kept)

    found = list(shortenings(Lattice(units, steps[:end, :end].numpy(), total_of(scores), [], None), gains))

    assert [tuple(one.kept) for one in found] == list(best.values())
    assert [one.surprise for one in found] == pytest.approx(
        [total_of(scores) - scores[kept] for kept in best.values()], abs=1e-4
    )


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


@pytest.fixture(scope="module", params=TITLES)
def model(request):
    return CheckerModel.read(find(checker_name(request.param)), request.param)


def test_a_sentence_scores_the_same_alone_and_in_a_batch(model):
    titles = TITLES[model.encoder.language]
    alone, batched = model.lattices(titles[:1])[0], model.lattices(titles[::-1])[1]
    assert alone.steps == pytest.approx(batched.steps, abs=1e-3)
    assert alone.topics == pytest.approx(batched.topics, abs=1e-3)
    assert alone.total == pytest.approx(batched.total, abs=1e-3)


def test_topics_are_unbroken_and_their_chances_sum_to_one(model):
    found = list(topics(model.lattices(TITLES[model.encoder.language])[0]))
    assert all(kept == list(range(kept[0], kept[-1] + 1)) for kept, _ in found)
    assert [one.surprise for one in found] == sorted(one.surprise for one in found)
    assert sum(math.exp(-one.surprise) for one in found) == pytest.approx(1, abs=0.01)


def test_of_a_sentence_too_long_for_the_network_only_the_start_is_cut(model):
    text = ", ".join(TITLES[model.encoder.language] * 8)
    [lattice] = model.lattices([text])
    best = next(shortenings(lattice, [0] * len(lattice.units.spans)))
    assert lattice.units.spans[-1][1] < len(text) / 2
    assert 0 < sum(lattice.units.sizes[index] for index in best.kept) <= lattice.units.limit
