"""What the network is to learn of one source: the verdicts, and which units spell its good summaries."""

from collections.abc import Mapping
from typing import NamedTuple

from gistline.languages.grams import grams
from gistline.languages.length import fits
from gistline.shortener.alignment import Cut, cut_for
from gistline.shortener.reading import Sentence

_OVER_LIMIT = 1.2
"""A labeller's summary that is a little too long still shows what may go."""
_WORTH = {"N": 1.0, "n": 0.4, "S": 1.0, "T": 0.2, "s": 0.2}
"""How much a good summary counts as an example of what to propose. Those that a labeller wrote count most."""


Examples = list[tuple[Cut, float]]
"""Good summaries of one source, each with its weight."""


class Lesson(NamedTuple):
    sentence: Sentence
    verdicts: list[tuple[Cut, str]]
    """Each summary, and its letter."""
    news: Examples
    topics: Examples
    limit: int


def lesson_of(sentence: Sentence, letters: Mapping[str, str]) -> Lesson:
    units, verdicts, limit = sentence.units, [], sentence.units.limit
    news, topics = Examples(), Examples()
    for text, letter in letters.items():
        if (units.text.endswith(text) and not fits(text)) or not (cut := cut_for(units, text)).kept:
            continue
        if len(grams(units.spell(list(cut.kept), units.linked(cut.links)))) != len(grams(text)):
            continue  # It cuts within a unit.
        verdicts.append((cut, letter))
        size = sum(units.sizes[index] for index in cut.kept)
        if letter in _WORTH and 0 < size <= _OVER_LIMIT * units.limit and not (letter in "nN" and cut.links):
            (news if letter in "nN" else topics).append((cut, _WORTH[letter]))
            limit = max(limit, size)
    return Lesson(sentence, verdicts, news, topics, limit)
