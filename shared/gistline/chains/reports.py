"""A story's mentions, with all that the steps of mining need to know about them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gistline.chains.comparison import either_side_of_a_turn, mention_signals, pair_signals
from gistline.chains.tolls import TollState, toll_states
from gistline.chains.weights import ChainWeights
from gistline.domain.events import Mention
from gistline.languages import LANGUAGES
from gistline.models.logistic import Numbers, chances


@dataclass(frozen=True, slots=True, kw_only=True)
class Reports:
    """The steps name a mention by its number here."""

    language: str
    mentions: Sequence[Mention]
    terms: Sequence[Sequence[str]]
    verbs: Counter[str]
    """How many articles use each."""
    sameness: Numbers
    """For each pair, the chance that they tell one event."""
    overlap: Numbers
    """For each pair, the share of the shorter one's words that the other has."""
    fitness: Numbers
    """For each, the chance that an editor would print it on this story's timeline."""
    tolls: Sequence[TollState]


def compare(mentions: Sequence[Mention], language: str, weights: ChainWeights) -> Reports:
    pairs = pair_signals(mentions, language)
    sameness = chances(pairs, weights.same)
    np.fill_diagonal(sameness, 1)
    # A lone report of the outcome would look like a stray one, if it were set apart before it is weighed.
    fitness = chances(mention_signals(mentions, pairs, sameness, language), weights.fit)
    may_be_one = ~either_side_of_a_turn(mentions, language)
    return Reports(
        language=language,
        mentions=mentions,
        terms=[LANGUAGES[language].terms(mention.text) for mention in mentions],
        verbs=Counter(verb for _, verb in {(one.article, verb) for one in mentions for verb in one.verbs}),
        sameness=sameness * may_be_one,
        overlap=pairs["contained"] * may_be_one,
        fitness=fitness,
        tolls=toll_states(mentions, language),
    )
