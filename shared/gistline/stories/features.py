"""All that the clusterer keeps of an article's text.

That is TF-IDF weights for its title, lead, body, names, numbers and places, and the encoder's vector of its opening.
"""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from gistline.domain.arrays import Floats
from gistline.stories.compiled import compiled
from gistline.stories.description import (
    BACKGROUND_ARTICLES,
    IN_BODY,
    IN_LEAD,
    IN_TITLE,
    IS_DAY,
    IS_NAME,
    IS_NUMBER,
    IS_PLACE,
    Description,
    Hashes,
)
from gistline.stories.hash_table import commonest
from gistline.stories.reprints import Fingerprint

TITLE, LEAD, BODY, NAMES, NUMBERS, PLACES, DAYS, RARE = range(FIELDS := 8)
"""The fields. `RARE` is the part of the body that is seldom in the news. It alone is not scaled to full length."""
UNIT = np.float32(1 / 255)
"""What one step of a stored weight is worth."""
TRAITS, DIMENSIONS = 12, 384
TRAIT_NUMBERS = 8
"""The place among an article's traits of how many figures its title and lead hold, in eighths."""

_COUNTS = struct.Struct("<4I")
"""Of the terms, key terms, hashes of the fingerprint, and passages."""
TRAITS_AT = _COUNTS.size
MEANING_AT = TRAITS_AT + 4 * TRAITS
TERMS_AT = MEANING_AT + DIMENSIONS
TERM_BYTES = 4 + FIELDS

_IDF_EXPONENT = 0.8
_COMMON_IDF, _RARE_IDF = 3, 7
_MEAN_TERMS = 96
_NO_HASHES, _NO_PASSAGES = np.empty(0, np.uint32), np.empty(0, np.int64)


@dataclass(slots=True, eq=False)
class Features:
    """One string of bytes, which is stored as it is, and which compiled loops read as it is."""

    packed: bytes
    """The counts, traits, meaning, terms, weights, key terms, fingerprint and passages."""

    @classmethod
    def of(
        cls,
        terms: Hashes,
        weights: NDArray[np.uint8],
        key_terms: Hashes,
        meaning: NDArray[np.int8],
        fingerprint: Fingerprint = _NO_HASHES,
        passages: NDArray[np.int64] = _NO_PASSAGES,
    ) -> Self:
        counts = _COUNTS.pack(len(terms), len(key_terms), len(fingerprint), len(passages))
        arrays = _traits(weights), meaning, terms, weights, key_terms, fingerprint, passages
        return cls(counts + b"".join([array.tobytes() for array in arrays]))

    @property
    def meaning(self) -> NDArray[np.int8]:
        return np.frombuffer(self.packed, np.int8, DIMENSIONS, MEANING_AT)

    @property
    def terms(self) -> Hashes:
        """Sorted."""
        return np.frombuffer(self.packed, np.uint32, _COUNTS.unpack_from(self.packed)[0], TERMS_AT)

    @property
    def weights(self) -> NDArray[np.uint8]:
        """TF-IDF, a row for each term and a column for each field. A column has a length of 255, or is empty."""
        terms = _COUNTS.unpack_from(self.packed)[0]
        return np.ndarray((terms, FIELDS), np.uint8, self.packed, TERMS_AT + 4 * terms)

    @property
    def key_terms(self) -> Hashes:
        """Those under which it is indexed. A round-up's are inverted, so that only other round-ups find it."""
        terms, keys, _, _ = _COUNTS.unpack_from(self.packed)
        return np.frombuffer(self.packed, np.uint32, keys, TERMS_AT + TERM_BYTES * terms)

    @property
    def fingerprint(self) -> Fingerprint:
        terms, keys, hashes, _ = _COUNTS.unpack_from(self.packed)
        return np.frombuffer(self.packed, np.uint32, hashes, TERMS_AT + TERM_BYTES * terms + 4 * keys)

    @property
    def passages(self) -> NDArray[np.int64]:
        """Its own sentences, and marks for those found to be its outlet's boilerplate."""
        return np.frombuffer(self.packed[len(self.packed) - 8 * _COUNTS.unpack_from(self.packed)[3] :], np.int64)


def weigh(description: Description, articles: int, holders: Floats, most_keys: int) -> Features:
    """Of so many `articles` of its days, `holders` hold each term. So a dominant theme counts for little."""
    idf = np.log((articles + BACKGROUND_ARTICLES + 1) / (holders + description.expected))
    weights, slightness = _weights(description.uses, idf)
    keys = description.terms[slightness.argsort(kind="stable")[: most_keys - len(description.meaning_keys)]]
    keys = np.concatenate([keys, description.meaning_keys]) if len(keys) else keys
    order = description.terms.argsort()
    return Features.of(
        description.terms[order],
        weights.take(order, 0),
        ~keys if description.is_round_up else keys,
        description.meaning,
        description.fingerprint,
        description.passages,
    )


def mean_features(parts: Sequence[Features]) -> Features:
    """Of the articles of a story. Only the weightiest terms are kept, and the keys that most of the articles have."""
    data, starts = joined(parts)
    terms = np.concatenate([part.terms for part in parts])
    if len(parts) > 1:
        terms.sort()
        terms = np.concatenate([terms[:1], terms[1:][terms[1:] != terms[:-1]]])
    weights, slightness, meaning = _mean(data, starts, terms)
    if len(terms) > _MEAN_TERMS:
        kept = np.sort(slightness.argsort(kind="stable")[:_MEAN_TERMS])
        terms, weights = terms[kept], weights[kept]
    return Features.of(terms, weights, common_keys(parts), meaning)


def common_keys(parts: Sequence[Features]) -> Hashes:
    """The key terms that most of them have, and as many as the first has."""
    first = parts[0].key_terms
    return commonest(np.concatenate([part.key_terms for part in parts]), len(first)) if len(parts) > 1 else first


def joined(parts: Sequence[Features]) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Their bytes end to end, and where each starts."""
    data = np.frombuffer(b"".join([part.packed for part in parts]), np.uint8)
    return data, _starts(data, len(parts))


@compiled()
def _length(values: NDArray[np.float32 | np.uint8]) -> float:
    squares = 0.0
    for value in values:
        squares += float(value) ** 2
    return float(np.sqrt(squares))


@compiled("const uint8[], int64")
def _starts(data: NDArray[np.uint8], count: int) -> NDArray[np.int64]:
    words, starts = data.view(np.uint32), np.zeros(count, np.int64)
    for number in range(1, count):
        at = starts[number - 1] // 4
        size = TERMS_AT + TERM_BYTES * words[at] + 4 * (words[at + 1] + words[at + 2]) + 8 * words[at + 3]
        starts[number] = starts[number - 1] + size
    return starts


@compiled("const uint16[][], float32[]")
def _weights(uses: NDArray[np.uint16], idf: Floats) -> tuple[NDArray[np.uint8], Floats]:
    """The weights, and for each term a number that is lowest for the weightiest."""
    table, squares = np.zeros((len(idf), FIELDS), np.float32), np.zeros(FIELDS, np.float32)
    for term in range(len(idf)):
        row, rarity = table[term], idf[term] ** _IDF_EXPONENT
        # News puts what matters first, so a term counts less the more terms come before it.
        row[BODY] = row[RARE] = np.log1p(np.float32(uses[IN_BODY, term])) / (1 + term / 60) ** 0.8
        row[TITLE], row[LEAD] = uses[IN_TITLE, term], np.log1p(np.float32(uses[IN_LEAD, term]))
        row[NAMES], row[NUMBERS] = row[BODY] * uses[IS_NAME, term], uses[IS_NUMBER, term]
        row[PLACES], row[DAYS] = uses[IS_PLACE, term], uses[IS_DAY, term]
        for field in range(FIELDS):
            row[field] *= rarity
            squares[field] += row[field] * row[field]
    weights, slightness = np.zeros((len(idf), FIELDS), np.uint8), np.zeros(len(idf), np.float32)
    for term in range(len(idf)):
        row = table[term]
        row[RARE] *= min(max(idf[term] - _COMMON_IDF, 0) / (_RARE_IDF - _COMMON_IDF), 1)
        for field in range(FIELDS):
            row[field] /= max(np.sqrt(squares[field]), 1e-9)
            weights[term, field] = np.ceil(row[field] * np.float32(254.9))
        slightness[term] = -row[LEAD] - 2 * row[BODY]
    return weights, slightness


@compiled("const uint8[], int64[], uint32[]")
def _mean(
    data: NDArray[np.uint8], starts: NDArray[np.int64], terms: Hashes
) -> tuple[NDArray[np.uint8], Floats, NDArray[np.int8]]:
    """`terms` are all of theirs, sorted. Returns the same as `_weights`, and the meaning."""
    words, signed = data.view(np.uint32), data.view(np.int8)
    sums, total = np.zeros((len(terms), FIELDS), np.float32), np.zeros(DIMENSIONS, np.float32)
    for start in starts:
        count, place = words[start // 4], 0
        for own in range(count):
            while terms[place] != words[(start + TERMS_AT) // 4 + own]:
                place += 1
            for field in range(FIELDS):
                sums[place, field] += data[start + TERMS_AT + 4 * count + FIELDS * own + field]
        for dimension, value in enumerate(signed[start + MEANING_AT : start + TERMS_AT]):
            total[dimension] += value
    weights, slightness = np.zeros((len(terms), FIELDS), np.uint8), np.zeros(len(terms), np.float32)
    for field in range(FIELDS):
        scale = np.float32(1 / len(starts) if field == RARE else 255 / (_length(sums[:, field]) + 1e-6))
        for place in range(len(terms)):
            sums[place, field] *= scale
            weights[place, field] = np.ceil(sums[place, field] * np.float32(0.999))
    for place in range(len(terms)):
        slightness[place] = -sums[place, LEAD] - 2 * sums[place, BODY]
    meaning, length = np.zeros(DIMENSIONS, np.int8), _length(total) or 1
    for dimension in range(DIMENSIONS):
        meaning[dimension] = np.rint(total[dimension] * 127 / length)
    return weights, slightness, meaning


@compiled("const uint8[][]")
def _traits(weights: NDArray[np.uint8]) -> Floats:
    """What a decision knows of one side alone: which fields it has, and how much it says."""
    counts, traits = np.zeros(FIELDS, np.float32), np.zeros(TRAITS, np.float32)
    for row in weights:
        for field in range(FIELDS):
            counts[field] += row[field] > 0
    for field in range(FIELDS):
        traits[field] = counts[field] > 0
    traits[TRAIT_NUMBERS] = min(counts[NUMBERS] / 8, 1)
    traits[-3], traits[-2] = np.log1p(counts[BODY]) / 4, np.log1p(counts[TITLE]) / 4
    traits[-1] = _length(weights[:, RARE]) * UNIT
    return traits
