"""Makes a day of any size from a real stream, for `large_day.py`. The stream's words must have spaces between them.

The stream is folded into one day, each article keeping its time of day. The first round is the stream as it is. Each
further round is a copy that is other news: its outlets and all but the commonest names are new, its figures differ, and
each other term is swapped for one about as common. The articles of one story change alike, so they are still a story.

Describing so many texts would take hours, so a copy's description is made from its original's. Its vector is turned
about the stream's mean, by a rotation that is the same for the whole round. So stories keep their shape, but rounds are
less alike than real news would be.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gistline.boilerplate.recurring import passages_of
from gistline.domain.arrival import Arrival
from gistline.languages import LANGUAGES
from gistline.lexicon.hashing import hashed
from gistline.stories.description import Description, Hashes, keys_of_meaning
from gistline.stories.features import DIMENSIONS
from gistline.stories.meaning import news_opening
from gistline.stories.reprints import fingerprint

DAY = 24 * 3600

_WORD = re.compile(r"([^\W_]+)")
_KEPT_TERMS, _KEPT_NAMES, _FIRST_BAND = 120, 300, 64
_SYLLABLES = [consonant + vowel for consonant in "bdfghjklmnprtvz" for vowel in "aeiou"]


class _Round(NamedTuple):
    pieces: NDArray[np.object_]
    """What stands in it for each of the stream's words, and for what lies between them."""
    terms: Hashes
    """The same for each of the stream's terms."""
    dimensions: NDArray[np.int64]
    signs: NDArray[np.int64]


class MadeDay:
    def __init__(self, stream: Sequence[Arrival], descriptions: Sequence[Description], language: str) -> None:
        self._stream, self._descriptions = stream, descriptions
        self._mean = np.mean([one.meaning for one in descriptions], axis=0, dtype=np.float32)
        self._terms = np.unique(np.concatenate([one.terms for one in descriptions]))
        self._term_numbers = [self._terms.searchsorted(one.terms) for one in descriptions]
        split = [(_WORD.split(one.title), _WORD.split(news_opening(one.title, one.text, language))) for one in stream]
        uses = Counter(chain.from_iterable(chain(*split)))
        numbers = {piece: number for number, piece in enumerate(uses)}
        self._piece_numbers = [[np.array([numbers[piece] for piece in part]) for part in parts] for parts in split]
        self._term_of = {piece: LANGUAGES[language].term(piece) for piece in uses}
        self._kinds = self._by_kind(uses, LANGUAGES[language].stopwords)
        self._round = cache(self._make_round)

    def articles(self, count: int, start: float) -> Iterator[tuple[Arrival, Description]]:
        """In order of publication."""
        turns, numbers = np.divmod(np.arange(count), len(self._stream))
        times = (np.array([one.published for one in self._stream])[numbers] + turns * DAY * 0.618) % DAY
        for made in times.argsort(kind="stable").tolist():
            turn, number, moment = int(turns[made]), int(numbers[made]), start + float(times[made])
            arrival = replace(self._stream[number], published=moment, arrived=moment)
            yield self._copy(arrival, number, turn) if turn else (arrival, self._descriptions[number])

    def _copy(self, arrival: Arrival, number: int, turn: int) -> tuple[Arrival, Description]:
        changes, original = self._round(turn), self._descriptions[number]
        title, text = ("".join(changes.pieces[part].tolist()) for part in self._piece_numbers[number])
        vector = self._mean + (original.meaning - self._mean)[changes.dimensions] * changes.signs
        vector = (vector / np.linalg.norm(vector)).astype(np.float32)
        return replace(arrival, title=title, text=text, outlet=f"{arrival.outlet} {turn}"), replace(
            original,
            terms=changes.terms[self._term_numbers[number]],
            meaning=np.rint(vector * 127).astype(np.int8),
            meaning_keys=keys_of_meaning(vector),
            fingerprint=fingerprint(title, text),
            passages=np.array(list(passages_of(text).values()), np.int64),
        )

    def _by_kind(self, uses: Counter[str], stopwords: frozenset[str]) -> tuple[list[str], list[str], list[str]]:
        """The terms that change, the commonest first: figures, names, and other words."""
        counts, in_lower_case = Counter[str](), Counter[str]()
        for piece, term in self._term_of.items():
            if len(term) > 2 and term.isalnum() and term not in stopwords:
                counts[term] += uses[piece]
                in_lower_case[term] += uses[piece] * piece.islower()
        figures, names, words = kinds = list[str](), list[str](), list[str]()
        for term, count in counts.most_common()[_KEPT_TERMS:]:
            (figures if term[0].isdigit() else names if in_lower_case[term] < 0.2 * count else words).append(term)
        return kinds

    def _make_round(self, turn: int) -> _Round:
        chance, (figures, names, words) = np.random.default_rng(turn), self._kinds
        fresh = chance.choice(_SYLLABLES, (len(names), 5)).tolist()
        swaps = dict(zip(names[_KEPT_NAMES:], map("".join, fresh), strict=False))
        for kind in (figures, names[:_KEPT_NAMES], words):  # Each is shuffled within bands that double in width.
            bands = np.log2(1 + np.arange(len(kind)) // _FIRST_BAND).astype(int)
            swaps.update(zip(kind, [kind[rank] for rank in np.argsort(bands + chance.random(len(kind)))], strict=True))
        pieces = [
            piece if term not in swaps else swaps[term].capitalize() if piece[0].isupper() else swaps[term]
            for piece, term in self._term_of.items()
        ]
        new_terms = dict(zip(hashed(swaps), hashed(swaps.values()), strict=True))
        terms = np.array([new_terms.get(term, term) for term in self._terms.tolist()], np.uint32)
        rotation = chance.permutation(DIMENSIONS), chance.choice([-1, 1], DIMENSIONS)
        return _Round(np.array(pieces, object), terms, *rotation)
