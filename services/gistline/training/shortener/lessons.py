"""What the network is to learn of one source: the verdicts, and which units spell its good summaries."""

from collections.abc import Mapping
from typing import NamedTuple

from gistline.languages.grams import grams
from gistline.languages.length import fits
from gistline.shortener.alignment import kept_units
from gistline.shortener.reading import Sentence

_OVER_LIMIT = 1.2
"""A labeller's summary that is a little too long still shows what may go."""
_WORTH = {"N": 1.0, "n": 0.4, "T": 1.0, "s": 0.5, "t": 0.15}
"""How much a good summary counts as an example of what to propose. Those that a labeller wrote count most."""


class Lesson(NamedTuple):
    sentence: Sentence
    verdicts: list[tuple[list[int], str]]
    """The kept units of each summary, and its letter."""
    paths: list[tuple[dict[int, int], float]]
    """The units of each summary that gives the news, with their tenses, and its weight."""
    limit: int
    topics: list[tuple[int, int, float]]
    """The first and last units of each, and its weight."""


def lesson_of(sentence: Sentence, letters: Mapping[str, str]) -> Lesson:
    units, verdicts, paths, topics, limit = sentence.units, [], [], [], sentence.units.limit
    for text, letter in letters.items():
        if (text == units.text and not fits(text)) or not (kept := kept_units(units, text)):
            continue
        if len(grams(units.spell(list(kept), {}))) != len(grams(text)):
            continue  # It cuts within a unit.
        verdicts.append((list(kept), letter))
        size = sum(units.sizes[index] for index in kept)
        if letter in "nN" and 0 < size <= _OVER_LIMIT * units.limit:
            paths.append((kept, _WORTH[letter]))
            limit = max(limit, size)
        elif letter in "tsT" and len(units.runs(list(kept))) == 1:
            topics.append((min(kept), max(kept), _WORTH[letter]))
    return Lesson(sentence, verdicts, paths, limit, topics)
