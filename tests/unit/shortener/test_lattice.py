"""The search for shortenings and topics, against listing every one."""

import math
from itertools import combinations, pairwise

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from gistline.languages.en.unit_rules import EnglishUnits
from gistline.languages.units import Units
from gistline.shortener.lattice import Paths, shortenings
from gistline.shortener.network import NEVER, log_total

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

    found = list(shortenings(units, Paths(steps[:end, :end].numpy(), total_of(scores)), gains))

    assert [tuple(one.kept) for one in found] == list(best.values())
    assert [one.surprise for one in found] == pytest.approx(
        [total_of(scores) - scores[kept] for kept in best.values()], abs=1e-4
    )
