"""Makes a day of any size from a real stream, for `large_day.py`. The stream's words must have spaces between them.

The stream is folded into one day, each article keeping its time of day. The first round is the stream as it is. Each
further round is a copy that is other news: its outlets and all but the commonest names are new, its figures differ, and
each other word is swapped for one about as common. The articles of one story change alike, so they are still a story.

Encoding so many texts would take hours. A copy's vector is its original's, turned about the stream's mean by a rotation
that is the same for the whole round. So stories keep their shape, but rounds are less alike than real news would be.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gistline.domain.arrays import Floats
from gistline.domain.arrival import Arrival

DAY = 24 * 3600

_WORD = re.compile(r"([^\W_]+)")
_KEPT_WORDS, _KEPT_NAMES = 120, 300
_SYLLABLES = [consonant + vowel for consonant in "bdfghjklmnprtvz" for vowel in "aeiou"]


class MadeDay:
    def __init__(self, stream: Sequence[Arrival], vectors: Floats, start: float) -> None:
        self._stream, self._start = stream, start
        self._mean = vectors.mean(0)
        self._offsets = vectors - self._mean
        self._pieces = [(_WORD.split(one.title), _WORD.split(one.text)) for one in stream]
        uses = Counter(word for title, text in self._pieces for word in title[1::2] + text[1::2])
        lowered = Counter[str]()
        for word, count in uses.items():
            lowered[word.lower()] += count
        ranked = [word for word, _ in lowered.most_common() if len(word) > 2][_KEPT_WORDS:]
        self._figures = [word for word in ranked if word[0].isdigit()]
        self._names = [word for word in ranked if word[0].isalpha() and uses[word] < 0.2 * lowered[word]]
        self._words = [word for word in ranked if word[0].isalpha() and uses[word] >= 0.2 * lowered[word]]
        self._ranks = {
            word: rank for kind in (self._figures, self._names, self._words) for rank, word in enumerate(kind)
        }
        self._kinds = {word: kind for kind in (self._figures, self._names, self._words) for word in kind}
        self._rounds: dict[int, tuple[np.ndarray, np.ndarray]] = {}

    def articles(self, count: int) -> Iterator[tuple[Arrival, Floats]]:
        """In order of publication."""
        rounds, numbers = np.divmod(np.arange(count), len(self._stream))
        times = (np.array([one.published for one in self._stream])[numbers] + rounds * DAY * 0.618) % DAY
        for made in times.argsort(kind="stable").tolist():
            yield self._copy(int(rounds[made]), int(numbers[made]), self._start + float(times[made]))

    def _copy(self, turn: int, number: int, moment: float) -> tuple[Arrival, Floats]:
        arrival, offset = replace(self._stream[number], published=moment, arrived=moment), self._offsets[number]
        if turn:
            title, text = ("".join(self._swap(one, turn) for one in pieces) for pieces in self._pieces[number])
            arrival = replace(arrival, title=title, text=text, outlet=f"{arrival.outlet} {turn}")
            if turn not in self._rounds:
                chance = np.random.default_rng(turn)
                self._rounds[turn] = chance.permutation(len(offset)), chance.choice([-1, 1], len(offset))
            order, signs = self._rounds[turn]
            offset = offset[order] * signs
        vector = (self._mean + offset).astype(np.float32)
        return arrival, vector / np.linalg.norm(vector)

    def _swap(self, piece: str, turn: int) -> str:
        if (rank := self._ranks.get(word := piece.lower())) is None:
            return piece
        kind = self._kinds[word]
        if kind is self._names and rank >= _KEPT_NAMES:
            code = (rank * 1000 + turn) * 1_000_003 % len(_SYLLABLES) ** 5
            other = "".join(_SYLLABLES[code // len(_SYLLABLES) ** place % len(_SYLLABLES)] for place in range(5))
        else:  # A shuffle within the band of ranks from a power of two to the next.
            size = 1 << (rank + 64).bit_length() - 1
            other = kind[(size - 64 + (rank * (2 * turn + 1) + 37 * turn) % size) % len(kind)]
        return other.capitalize() if piece[0].isupper() else other
