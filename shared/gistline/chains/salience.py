"""Weighs events, and chooses as many as can be told safely and without a repeat.

The outcome is the newest later event that made a headline. The toll that stands is never a repeat of an event that
lacks it.
"""

import math
from collections import Counter
from collections.abc import Sequence

from gistline.chains.reports import Reports
from gistline.chains.tolls import TollState
from gistline.chains.wording import Telling, stands_alone
from gistline.lexicon.background import background

MOST_EVENTS = 10
_FIRST_BAR, _BAR_STEP = 0.59, 0.01
"""The least chance of being fit to print for a chain's second event, and how much more each further one needs."""
_REPEAT_OVERLAP = 0.8


def salience(event: Telling, reports: Reports, spread: Counter[str]) -> float:
    """`spread` gives the number of the story's articles that have each term."""
    return _specificity(reports.terms[event.shown], spread, reports.language) * _prominence(event, reports)


def select(saliences: Sequence[float], events: Sequence[Telling], reports: Reports) -> list[int]:
    """The chief news, then the outcome, then the others by salience, for as long as each is likely to be printed."""
    left = list(range(len(events)))
    chosen: list[int] = []

    def chance(number: int) -> float:
        shown = events[number].shown
        novelty = math.prod(_novelty(events[number], events[other], reports) for other in chosen)
        is_current = reports.tolls[shown] is not TollState.OUTDATED or not chosen
        return float(reports.fitness[shown] * novelty * is_current)

    def take(options: Sequence[int]) -> bool:
        if options:
            chosen.append(best := max(options, key=lambda number: saliences[number] * chance(number)))
            left.remove(best)
        return bool(options)

    if take([n for n in left if stands_alone(reports.mentions[events[n].shown].verdict)] or left):
        headlined = [n for n in left if _is_headlined(events[n], reports) and chance(n) >= _FIRST_BAR]
        later = [n for n in headlined if events[n].first_report > events[chosen[0]].first_report]
        take(sorted(later, key=lambda number: events[number].first_report)[-1:])
    while len(chosen) < MOST_EVENTS and take([n for n in left if chance(n) >= _FIRST_BAR + _BAR_STEP * len(chosen)]):
        pass
    return chosen


def _specificity(terms: Sequence[str], spread: Counter[str], language: str) -> float:
    """The paper's salience, frequent in the story and rare elsewhere, by the word: whole mentions seldom recur."""
    idf = background(language).idf
    scores = sorted((1 + math.log(spread[term])) * idf(term) for term in set(terms))
    return math.sqrt(1 + sum(scores[-3:]) / 3)


def _prominence(event: Telling, reports: Reports) -> float:
    """How many outlets report it, and how early in their articles."""
    places: dict[str, int] = {}
    for mention in (reports.mentions[number] for number in event.members):
        places[mention.outlet] = min(mention.place, places.get(mention.outlet, mention.place))
    return float(sum(0.5 + 1 / (1 + place) for place in places.values()) ** 0.8)


def _is_headlined(event: Telling, reports: Reports) -> bool:
    return any(reports.mentions[number].place == 0 for number in event.members)


def _novelty(event: Telling, told: Telling, reports: Reports) -> float:
    """The chance that `event` does not repeat one that is already told."""
    one, other = reports.mentions[event.shown], reports.mentions[told.shown]
    share_words = one.sentence == other.sentence and one.span[0] < other.span[1] and other.span[0] < one.span[1]
    if share_words:
        return 0
    if reports.tolls[event.shown] is TollState.CURRENT and reports.tolls[told.shown] is not TollState.CURRENT:
        return 1  # The toll is news, even in words that say all of the other event again.
    if reports.overlap[event.shown, told.shown] > _REPEAT_OVERLAP:
        return 0
    between = reports.sameness[list(event.members)][:, list(told.members)]
    return float(1 - max(reports.sameness[event.shown, told.shown], between.mean()))
